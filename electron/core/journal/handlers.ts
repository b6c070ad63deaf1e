import type { activityApi } from '../../../shared/api/activity.ts';
import type { Context, Handlers } from '../store/context.ts';
import { forceRelease, listLocks, releaseAbandonedLocks } from '../store/locks.ts';
import type { Journal } from './journal.ts';
import { readCalls, readChart, readRefusals, visibleCalls } from './readJournal.ts';

type Parts = { journal: Journal; recovery: { settle(): Promise<void> } };

/** Reads the journal with this process's latest calls in it, and no dead one shown as running. */
async function fromJournal<Row>({ journal, recovery }: Context<Parts>, read: () => Promise<Row[]>): Promise<Row[]> {
  await Promise.all([journal.flush(), recovery.settle()]);
  return read();
}

function secondsOf(moment: string): number {
  return Date.parse(`${moment.replace(' ', 'T')}Z`) / 1000;
}

export const activityHandlers: Handlers<typeof activityApi, Parts> = {
  'activity.calls': ({ filter, after, limit }, context) =>
    fromJournal(context, () => readCalls(context.store, visibleCalls(context.actor, filter), limit, after)),

  'activity.chart': ({ filter, stepMs }, context) =>
    fromJournal(context, () => readChart(context.store, visibleCalls(context.actor, filter), filter.since, stepMs)),

  'activity.refusals': ({ filter }, context) =>
    fromJournal(context, () => readRefusals(context.store, visibleCalls(context.actor, filter))),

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
