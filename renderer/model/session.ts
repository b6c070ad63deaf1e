import { queryOptions, useQuery } from '@tanstack/react-query';
import { holds, type Right } from '../../shared/access/rights.ts';
import type { Session } from '../../shared/api/session.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { call } from '../platform/api.ts';
import { queryClient } from '../platform/queryClient.ts';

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

/** The session's query has failed in a way that only signing in again can mend. */
export function isShutOut(error: unknown): error is Refusal {
  return error instanceof Refusal && ['signed_out', 'denied'].includes(error.code);
}
