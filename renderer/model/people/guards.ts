import { queryOptions } from '@tanstack/react-query';
import { call } from '../../platform/api.ts';
import { pollUnlessRefused } from './queries.ts';

/** Every process shares the guards, so they are asked for again and again. */
export const guardsQuery = queryOptions({
  queryKey: ['guards'],
  queryFn: () => call('guards.get', {}),
  refetchInterval: pollUnlessRefused,
});
