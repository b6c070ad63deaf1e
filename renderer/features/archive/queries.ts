import { queryOptions } from '@tanstack/react-query';
import { archiveQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import type { Opened } from './state.ts';

export const comparisonQuery = (opened: Opened) =>
  queryOptions({
    queryKey: [...archiveQueries.queryKey, opened.key],
    queryFn: ({ signal }) => call('archive.compare', { source: opened.source }, { signal }),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });

export const exportArchive = callOf('archive.export');
export const transferArchive = callOf('archive.transfer');
export const revertTransfer = callOf('history.revert');
