import { infiniteQueryOptions, keepPreviousData, queryOptions } from '@tanstack/react-query';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import type { RecordLimits } from '../../../shared/api/undo.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { type Filters, filterOf, hasFilters, PERIODS } from './filters.ts';

export const PAGE_ROWS = 50;

const LIVE_MS = 5000;

const SLOW_MS = 60_000;

/** A long period is polled seldom: going through it again and again would load the shop's database. */
const polling = ({ period }: Filters, isCheap = false) => ({
  refetchInterval: period === 'hour' || period === 'day' || isCheap ? LIVE_MS : SLOW_MS,
  staleTime: 0,
  gcTime: 60_000,
  placeholderData: keepPreviousData,
});

/** Asks for one row more than a page, to know whether another page follows. */
export const callsQuery = (filters: Filters, after?: Pick<JournalEntry, 'at' | 'id'>) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'calls', filters, after],
    queryFn: () => call('activity.calls', { filter: filterOf(filters), after, limit: PAGE_ROWS + 1 }),
    ...polling(filters, !hasFilters(filters) || Boolean(filters.conversation || filters.id)),
  });

export const chartQuery = ({ stretch: _stretch, ...filters }: Filters) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'chart', filters],
    async queryFn() {
      const [filter, { stepMs }] = [filterOf(filters), PERIODS[filters.period]];
      const buckets = await call('activity.chart', { filter, stepMs });
      const since = filters.period === 'always' ? (buckets[0]?.at ?? Date.now()) : filter.since;
      const until = Math.max(Date.now(), buckets.at(-1)?.at ?? 0);
      return { buckets, since, stepMs, steps: Math.floor((until - since) / stepMs) + 1 };
    },
    ...polling(filters),
  });

export const refusalsQuery = (filters: Filters) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'refusals', filters],
    queryFn: () => call('activity.refusals', { filter: filterOf(filters) }),
    ...polling(filters),
  });

export const conversationQuery = (conversation: string) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'conversation', conversation],
    queryFn: () => call('activity.conversation', { conversation }),
  });

export const historyQuery = (thing: ThingId) =>
  infiniteQueryOptions({
    queryKey: [...activityQueries.queryKey, 'history', thing],
    queryFn: ({ pageParam, signal }) => call('history.ofThing', { ...thing, before: pageParam }, { signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ entries, hasMore }) => (hasMore ? entries.at(-1)?.call.id : undefined),
    refetchInterval: LIVE_MS,
    staleTime: 0,
    gcTime: 0,
  });

export const locksQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'locks'],
  queryFn: () => call('activity.locks', {}),
  refetchInterval: 3 * LIVE_MS,
  staleTime: 0,
});

export const releaseLock = callOf('activity.releaseLock');

export const limitsQuery = queryOptions({ queryKey: ['recordLimits'], queryFn: () => call('undo.limits', {}) });

export async function setLimits(limits: RecordLimits): Promise<void> {
  await call('undo.setLimits', limits);
  await invalidate(limitsQuery, activityQueries);
}
