import { queryOptions, useQuery } from '@tanstack/react-query';
import { chunk } from 'es-toolkit';
import type { Unit, Units } from '../../../shared/units/unit.ts';
import { UNITS_AT_ONCE, withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { call } from '../../platform/api.ts';
import { queryClient } from '../../platform/queryClient.ts';
import { unitsQueries } from '../queryGroups.ts';
import { useRight } from '../session.ts';
import { filesOfUnit } from './unsaved.ts';

type SavedUnits = { stamps: Record<string, string>; units: Units; names: string[] };

const INDEX_KEY = [...unitsQueries.queryKey, 'index'];

/** A file's saved text with plain line ends, or null where there is no such file. */
export function fileQuery(name: string) {
  return queryOptions({
    queryKey: [...unitsQueries.queryKey, 'file', name],
    queryFn: async ({ signal }) => {
      const text = await call('units.read', { name }, { signal });
      return text === null ? null : withPlainLineEnds(text);
    },
  });
}

/** Asks only for what changed since the last answer, which is also how a change on disk is noticed. */
async function refreshIndex(): Promise<SavedUnits> {
  const last = queryClient.getQueryData<SavedUnits>(INDEX_KEY);
  const stamps = await call('units.stamps', {});
  const changed = Object.keys(stamps).filter((name) => stamps[name] !== last?.stamps[name]);
  const gone = last?.names.filter((name) => !(name in stamps)) ?? [];
  if (last && changed.length + gone.length === 0) return last;
  const units = new Map<string, Unit>(last?.units);
  for (const names of chunk(changed, UNITS_AT_ONCE)) {
    for (const unit of await call('units.describe', { names })) units.set(unit.name, unit);
  }
  for (const name of gone) units.delete(name);
  const touched = new Set<unknown>([...changed, ...gone].flatMap(filesOfUnit));
  void queryClient.invalidateQueries({
    queryKey: unitsQueries.queryKey,
    // A key names one file or, for the rights that modules need, several. The first answer is no change to those.
    predicate: ({ queryKey: [, , files] }) =>
      (last && Array.isArray(files) ? files : [files]).some((name) => touched.has(name)),
  });
  return { stamps, units, names: Object.keys(stamps) };
}

export const unitIndexQuery = queryOptions({ queryKey: INDEX_KEY, queryFn: refreshIndex, structuralSharing: false });

/** The modules and libraries in `units/`. Undefined until they are known, or without the right to read them. */
export function useUnitNames(): string[] | undefined {
  return useQuery({ ...unitIndexQuery, enabled: useRight('readModules') }).data?.names;
}

export const storeTablesQuery = queryOptions({
  queryKey: [...unitsQueries.queryKey, 'tables'],
  queryFn: () => call('units.tables', {}),
  staleTime: 60_000,
});
