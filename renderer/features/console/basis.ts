import { useQuery } from '@tanstack/react-query';
import { loadedWith } from '../../../shared/units/unit.ts';
import { type Address, callContract, findCallTarget, findTool } from '../../model/draft/callTarget.ts';
import { registryQuery, useSavedRegistry } from '../../model/draft/registry.ts';
import { useRight } from '../../model/session.ts';
import { unitIndexQuery } from '../../model/units/queries.ts';
import { filesOfUnit, useUnsaved } from '../../model/units/unsaved.ts';
import { queryClient } from '../../platform/queryClient.ts';

/** A text that changes whenever the saved command or its code does. A result with another basis is out of date. */
export function basisOf(address: Address): string {
  const registry = queryClient.getQueryData(registryQuery.queryKey);
  const target = registry && findCallTarget(registry, address);
  if (!registry || !target) return '';
  const index = queryClient.getQueryData(unitIndexQuery.queryKey);
  const { files } = useUnsaved.getState();
  const code = loadedWith(findTool(registry, address.unit)?.unit ?? '', index?.units ?? new Map()).map((unit) => [
    index?.stamps[unit],
    filesOfUnit(unit).map((name) => files[name]?.text),
  ]);
  return JSON.stringify([callContract(registry, target.commandId), code]);
}

/** `basisOf`, for a component that must be drawn again when it changes. */
export function useBasisOf(): typeof basisOf {
  useSavedRegistry();
  useUnsaved((state) => state.files);
  useQuery({ ...unitIndexQuery, enabled: useRight('readModules'), notifyOnChangeProps: ['data'] });
  return basisOf;
}
