import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import { historyQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';

export const entryQuery = (id: number) =>
  queryOptions({ queryKey: [...historyQueries.queryKey, id], queryFn: () => call('history.get', { id }) });

export const entriesQuery = infiniteQueryOptions({
  queryKey: [...historyQueries.queryKey, 'list'],
  queryFn: ({ pageParam }) => call('history.list', { beforeId: pageParam }),
  initialPageParam: undefined as number | undefined,
  getNextPageParam: ({ entries, hasMore }) => (hasMore ? entries.at(-1)?.id : undefined),
  staleTime: 0,
});

export const revertEntry = callOf('history.revert');

export const guardLogQuery = queryOptions({
  queryKey: [...historyQueries.queryKey, 'guards'],
  queryFn: () => call('guards.log', {}),
  refetchInterval: 5000,
  staleTime: 0,
});
