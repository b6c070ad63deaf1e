import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { notesQueries } from '../../model/draft/registry.ts';
import { call } from '../../platform/api.ts';

export const headsQuery = queryOptions({
  queryKey: [...notesQueries.queryKey, 'heads'],
  queryFn: () => call('memory.heads', {}),
});

export const searchQuery = (find: string) =>
  queryOptions({
    queryKey: [...notesQueries.queryKey, 'search', find],
    queryFn: ({ signal }) => call('memory.search', { find }, { signal }),
    enabled: find !== '',
    placeholderData: keepPreviousData,
  });
