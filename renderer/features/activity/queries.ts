import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import type { RecordLimits } from '../../../shared/api/writes.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { type Filters, filterOf, PERIODS } from './filters.ts';

export const PAGE_ROWS = 50;

const LIVE_MS = 5000;

type Polling = {
  refetchInterval: number | false;
  staleTime: number;
  gcTime: number;
  placeholderData: typeof keepPreviousData;
};

/** Only short periods follow the journal by themselves: a long one would keep the shop's database counting. */
function polling({ period }: Filters): Polling {
  const refetchInterval = period === 'hour' || period === 'day' ? LIVE_MS : false;
  return { refetchInterval, staleTime: 0, gcTime: 60_000, placeholderData: keepPreviousData };
}

/** Asks for one row more than a page, to know whether another page follows. */
export const callsQuery = (choices: Filters, after?: Pick<JournalEntry, 'at' | 'id'>) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'calls', choices, after],
    queryFn: () => call('activity.calls', { filter: filterOf(choices), after, limit: PAGE_ROWS + 1 }),
    ...polling(choices),
  });

export const chartQuery = ({ stretch: _stretch, ...choices }: Filters) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'chart', choices],
    async queryFn() {
      const [filter, { stepMs }] = [filterOf(choices), PERIODS[choices.period]];
      const buckets = await call('activity.chart', { filter, stepMs });
      const since = choices.period === 'always' ? (buckets[0]?.at ?? Date.now()) : filter.since;
      return {
        buckets,
        since,
        stepMs,
        steps: Math.floor((Math.max(Date.now(), buckets.at(-1)?.at ?? 0) - since) / stepMs) + 1,
      };
    },
    ...polling(choices),
  });

export const refusalsQuery = (choices: Filters) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'refusals', choices],
    queryFn: () => call('activity.refusals', { filter: filterOf(choices) }),
    ...polling(choices),
  });

export const locksQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'locks'],
  queryFn: () => call('activity.locks', {}),
  refetchInterval: 3 * LIVE_MS,
  staleTime: 0,
});

export const releaseLock = callOf('activity.releaseLock');

export const limitsQuery = queryOptions({ queryKey: ['recordLimits'], queryFn: () => call('writes.limits', {}) });

export async function setLimits(limits: RecordLimits): Promise<void> {
  await call('writes.setLimits', limits);
  await invalidate(limitsQuery);
  await invalidate(activityQueries);
}
