import { queryOptions } from '@tanstack/react-query';
import type { ThingId } from '../../../shared/writes/things.ts';
import { guardsQuery } from '../../model/people/guards.ts';
import { historyQueries, unitsQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate, queryClient } from '../../platform/queryClient.ts';
import { schedulesQuery } from '../schedules/queries.ts';
import { invalidateAfterWrite } from '../undo/queries.ts';

export const requestsQuery = queryOptions({
  queryKey: ['approvals'],
  queryFn: () => call('approvals.list', {}),
  refetchInterval: 5000,
  staleTime: 0,
});

export const attachmentQuery = (id: number, index: number) =>
  queryOptions({
    queryKey: ['approvalAttachment', id, index],
    queryFn: async ({ signal }) => new Uint8Array(await call('approvals.attachment', { id, index }, { signal })),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

export const requestSqlQuery = (id: number) =>
  queryOptions({
    queryKey: ['approvalSql', id],
    queryFn: ({ signal }) => call('sqlText.ofRequest', { id }, { signal }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

export const thingQuery = (thing: ThingId) =>
  queryOptions({
    queryKey: ['thing', thing],
    queryFn: async () => (await call('history.ofThing', { ...thing, limit: 1 })).thing,
    gcTime: 0,
  });

export const readAttachment = (id: number, index: number) => queryClient.fetchQuery(attachmentQuery(id, index));

export const approve = callOf('approvals.approve');
export const decline = callOf('approvals.decline');

export async function invalidateAfterDecision(): Promise<void> {
  await Promise.all([
    invalidate(requestsQuery, guardsQuery, schedulesQuery, historyQueries, unitsQueries),
    invalidateAfterWrite(),
  ]);
}
