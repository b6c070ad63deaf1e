import { holds } from '../../../shared/access/rights.ts';
import type { ActivityFilter, activityApi } from '../../../shared/api/activity.ts';
import type { Sql } from '../database/sql.ts';
import { forceRelease, listLocks, releaseAbandonedLocks } from '../locks/locks.ts';
import type { Context, Handlers } from '../store/context.ts';
import { readConversation } from './conversation.ts';
import type { Journal } from './journal.ts';
import {
  readCalls,
  readChart,
  readLastWrite,
  readRefusals,
  searchCalls,
  visibleCalls,
  withLines,
  withWebRequests,
} from './readJournal.ts';
import { inLane } from './slowReads.ts';

type Parts = {
  journal: Journal;
  recovery: { settle(): Promise<void> };
  thingIndex: { catchUp(ms: number): Promise<number> };
};

/** A large call's line comes with a later look. */
const WAIT_FOR_LINES_MS = 300;

/** The rows that the actor may see, once this process's latest calls are among them and no dead one shows as running. */
async function currentCalls({ journal, recovery, actor }: Context<Parts>, filter: ActivityFilter): Promise<Sql> {
  await Promise.all([journal.flush(), recovery.settle()]);
  return visibleCalls(actor, filter);
}

function secondsOf(moment: string): number {
  return Date.parse(`${moment.replace(' ', 'T')}Z`) / 1000;
}

export const activityHandlers: Handlers<typeof activityApi, Parts> = {
  async 'activity.calls'({ filter, after, limit }, context) {
    const { store, actor, thingIndex } = context;
    const chosen = await currentCalls(context, filter);
    const found = await (filter.text
      ? inLane(context, 'journal', () => searchCalls(store, chosen, limit, after))
      : readCalls(store, chosen, limit, after));
    const calls = await withWebRequests(store, found, holds(actor, 'saveModules'));
    const lined = await withLines(store, calls, holds(actor, 'saveModules'));
    if (lined.every(({ isKept, line }) => line || !isKept)) return lined;
    await thingIndex.catchUp(WAIT_FOR_LINES_MS);
    return withLines(store, calls, holds(actor, 'saveModules'));
  },
  async 'activity.chart'({ filter, stepMs }, context) {
    const chosen = await currentCalls(context, filter);
    return inLane(context, 'journal', () => readChart(context.store, chosen, filter.since, stepMs));
  },
  async 'activity.refusals'({ filter }, context) {
    const chosen = await currentCalls(context, filter);
    return inLane(context, 'journal', () => readRefusals(context.store, chosen));
  },
  async 'activity.conversation'({ conversation }, { store, actor, journal }) {
    await journal.flush();
    return readConversation(store, actor, conversation);
  },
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
