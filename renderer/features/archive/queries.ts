import { queryOptions } from '@tanstack/react-query';
import { registryQuery } from '../../model/draft/registry.ts';
import { archiveQueries, historyQueries, toolsQueries, unitsQueries } from '../../model/queryGroups.ts';
import { sessionQuery } from '../../model/session.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import type { Opened } from './state.ts';

export const comparisonQuery = (opened: Opened) =>
  queryOptions({
    queryKey: [...archiveQueries.queryKey, opened.key],
    queryFn: async ({ signal }) => call('archive.compare', { source: await opened.read() }, { signal }),
    gcTime: 0,
    // A folder is edited and pulled outside the window.
    refetchOnWindowFocus: opened.isFolder && 'always',
  });

export const exportArchive = callOf('archive.export');
export const transferArchive = callOf('archive.transfer');
export const revertTransfer = callOf('history.revert');
export const addShopTools = callOf('archive.add');

export function refreshAfterTransfer(): Promise<void> {
  return invalidate(archiveQueries, registryQuery, historyQueries, unitsQueries, toolsQueries, sessionQuery);
}
