import { useQueries, useQuery } from '@tanstack/react-query';
import { uniq } from 'es-toolkit';
import { holds } from '../../../shared/access/rights.ts';
import { loadedWith } from '../../../shared/units/unit.ts';
import { type Address, callContract, findCallTarget, findTool } from '../../model/draft/callTarget.ts';
import { registryQuery, useSavedRegistry } from '../../model/draft/registry.ts';
import { currentSession, useRight } from '../../model/session.ts';
import { fileQuery, unitIndexQuery } from '../../model/units/queries.ts';
import { codeToRehearse, filesOfUnit, useUnsaved } from '../../model/units/unsaved.ts';
import { queryClient } from '../../platform/queryClient.ts';
import type { Basis } from './outdated.ts';
import { lastWriteQuery } from './queries.ts';

type Code = Record<string, string>;

/** The index has a file read again when it changes on disk. */
const savedText = (name: string) => ({ ...fileQuery(name), staleTime: Number.POSITIVE_INFINITY });

/** The modules, libraries and manifests that a call loads. None for a person who may not read them. */
function filesOf({ unit }: Address): string[] {
  const registry = queryClient.getQueryData(registryQuery.queryKey);
  const units = queryClient.getQueryData(unitIndexQuery.queryKey)?.units;
  const tool = registry && findTool(registry, unit);
  return tool && units ? loadedWith(tool.unit, units).flatMap(filesOfUnit) : [];
}

function basisOf(address: Address, unsaved: Code): Basis {
  const registry = queryClient.getQueryData(registryQuery.queryKey);
  const target = registry && findCallTarget(registry, address);
  const textOf = (name: string): string | null | undefined =>
    unsaved[name] ?? queryClient.getQueryData(fileQuery(name).queryKey);
  return {
    contract: target ? callContract(registry, target.commandId) : '',
    code: Object.fromEntries(filesOf(address).map((name) => [name, textOf(name)])),
    lastWrite: queryClient.getQueryData(lastWriteQuery.queryKey),
  };
}

/**
 * The bases of calls that start now. The store is asked, since the window hears of a change only seconds later. What
 * cannot be read is left out, so the result goes out of date once it can.
 */
export async function takeBases(addresses: readonly Address[], unsaved: Code): Promise<Basis[]> {
  const readCode = async (): Promise<void> => {
    if (!holds(currentSession().actor, 'readModules')) return;
    await queryClient.prefetchQuery({ ...unitIndexQuery, staleTime: 0 });
    await Promise.all(uniq(addresses.flatMap(filesOf)).map((name) => queryClient.prefetchQuery(savedText(name))));
  };
  await Promise.all([readCode(), queryClient.prefetchQuery(lastWriteQuery)]);
  return addresses.map((address) => basisOf(address, unsaved));
}

/** Gives the basis that a rehearsal of one of these commands would have now, and draws again when that changes. */
export function useBasisOf(addresses: readonly Address[]): (address: Address, unsaved?: Code) => Basis {
  useSavedRegistry();
  useUnsaved((state) => state.files);
  useQuery({ ...unitIndexQuery, enabled: useRight('readModules'), notifyOnChangeProps: ['data'] });
  useQuery({ ...lastWriteQuery, enabled: addresses.length > 0, notifyOnChangeProps: ['data'] });
  const files = uniq(addresses.flatMap(filesOf));
  useQueries({ queries: files.map((name) => ({ ...savedText(name), notifyOnChangeProps: ['data' as const] })) });
  return (address, unsaved = codeToRehearse()) => basisOf(address, unsaved);
}
