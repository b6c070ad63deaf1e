import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../../shared/util/refusal.ts';
import { blocks, LockHolder, type LockingStore, listLocks, releaseAbandonedLocks } from './locks.ts';
import { say } from './wordings.ts';

const ATTEMPTS = 20;
const PAUSE_MS = 100;

/** Runs `work` under the tables' `oper_block` locks. Another save is waited for briefly, and an open window is not. */
export async function withTables<T>(
  store: LockingStore,
  userId: number,
  tables: readonly string[],
  work: () => Promise<T>,
): Promise<T> {
  const holder = new LockHolder(store);
  try {
    await releaseAbandonedLocks(store);
    for (let attempt = 1; !(await holder.take(tables, userId)); attempt++) {
      const lock = (await listLocks(store)).find((held) => blocks(held, tables, userId));
      if (lock && (lock.operation !== '' || attempt >= ATTEMPTS)) {
        throw new Refusal('busy', say.tableInWork(lock.table, lock.login, lock.since));
      }
      await sleep(PAUSE_MS);
    }
    return await work();
  } finally {
    await holder.close();
  }
}
