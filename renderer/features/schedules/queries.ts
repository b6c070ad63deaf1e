import { queryOptions } from '@tanstack/react-query';
import { guardsQuery } from '../../model/people/guards.ts';
import { pollUnlessRefused } from '../../model/people/queries.ts';
import { call, callOf, host, hostKind, hostOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { invalidateAfterWrite } from '../undo/queries.ts';

/** Other processes make the runs, so it is asked for again and again. */
export const schedulesQuery = queryOptions({
  queryKey: ['schedules'],
  queryFn: () => call('schedules.list', {}),
  refetchInterval: pollUnlessRefused,
  staleTime: 0,
});

export const keeperQuery = queryOptions({
  queryKey: ['keeper'],
  queryFn: () => (hostKind === 'server' ? null : host('host.keeper', {})),
});

export const runCall = callOf('tools.run');
export const addSchedule = callOf('schedules.add');
export const changeSchedule = callOf('schedules.change');
export const removeSchedule = callOf('schedules.remove');
export const setKeeper = hostOf('host.setKeeper');

export async function runNow(name: string): Promise<void> {
  await call('schedules.runNow', { name }).finally(() =>
    Promise.all([invalidate(schedulesQuery, guardsQuery), invalidateAfterWrite()]),
  );
}
