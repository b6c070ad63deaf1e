import type { ActivityFilter, activityApi } from '../../../shared/api/activity.ts';
import type { Sql } from '../database/sql.ts';
import { forceRelease, listLocks, releaseAbandonedLocks } from '../locks/locks.ts';
import type { Context, Handlers } from '../store/context.ts';
import type { Journal } from './journal.ts';
import { readCalls, readChart, readLastWrite, readRefusals, visibleCalls } from './readJournal.ts';

type Parts = { journal: Journal; recovery: { settle(): Promise<void> } };

/** The rows that the actor may see, once this process's latest calls are among them and no dead one shows as running. */
async function currentCalls({ journal, recovery, actor }: Context<Parts>, filter: ActivityFilter): Promise<Sql> {
  await Promise.all([journal.flush(), recovery.settle()]);
  return visibleCalls(actor, filter);
}

function secondsOf(moment: string): number {
  return Date.parse(`${moment.replace(' ', 'T')}Z`) / 1000;
}

export const activityHandlers: Handlers<typeof activityApi, Parts> = {
  'activity.calls': async ({ filter, after, limit }, context) =>
    readCalls(context.store, await currentCalls(context, filter), limit, after),
  'activity.chart': async ({ filter, stepMs }, context) =>
    readChart(context.store, await currentCalls(context, filter), filter.since, stepMs),
  'activity.refusals': async ({ filter }, context) => readRefusals(context.store, await currentCalls(context, filter)),
  'activity.lastWrite': (_input, { store }) => readLastWrite(store),
  async 'activity.locks'(_input, { store }) {
    await releaseAbandonedLocks(store);
    // Both moments are on the store's clock, which the caller's computer does not know.
    const now = secondsOf(store.now());
    return (await listLocks(store)).map((lock) => ({
      ...lock,
      ageSeconds: Math.max(0, now - secondsOf(lock.since) || 0),
    }));
  },

  'activity.releaseLock': (lock, { store }) => forceRelease(store, lock),
};
