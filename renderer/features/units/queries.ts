import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { unitsQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';

export const versionQuery = (name: string, id: string) =>
  queryOptions({
    queryKey: [...unitsQueries.queryKey, 'version', id],
    queryFn: async ({ signal }) => withPlainLineEnds(await call('units.version', { name, id }, { signal })),
    placeholderData: keepPreviousData,
  });

export const versionsQuery = (files: readonly [{ name: string }, { name: string }]) =>
  queryOptions({
    queryKey: [...unitsQueries.queryKey, 'versions', files[0].name],
    queryFn: async () => {
      const lists = files.map(async ({ name }) =>
        (await call('units.versions', { name })).map((one) => ({ ...one, name })),
      );
      return (await Promise.all(lists))
        .flat()
        .sort((one, other) => other.time.localeCompare(one.time) || Number(other.id) - Number(one.id));
    },
  });

export const analysisQuery = (name: string, text: string) =>
  queryOptions({
    queryKey: ['analysis', name, text],
    queryFn: () => call('units.analyse', { name, text }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
  });

export const saveFiles = callOf('units.save');

export async function addTableLibrary(): Promise<void> {
  await call('units.addTableLibrary', {});
  await invalidate(unitsQueries);
}
