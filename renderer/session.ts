import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Session } from '../shared/api/session.ts';
import { holds, type Right } from '../shared/rights.ts';
import { call } from './api.ts';
import { queryClient } from './queryClient.ts';

/** Loaded before the frame is shown, and kept through a lost connection. */
export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: () => call('session.get', {}),
  gcTime: Number.POSITIVE_INFINITY,
  refetchOnMount: false,
});

export function currentSession(): Session {
  return queryClient.getQueryData(sessionQuery.queryKey) as Session;
}

export function useSession(): Session {
  return useQuery(sessionQuery).data as Session;
}

export function useRight(right: Right): boolean {
  return holds(useSession().actor, right);
}
