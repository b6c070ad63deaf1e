import { blocks, type Locker, listLocks } from '../../store/locks.ts';
import type { Store } from '../../store/store.ts';

/** Meets the store's real locks, but keeps its own in memory, so that a rehearsal holds nobody up. */
export function pretendLocker(store: Store): Locker {
  let taken: { table: string; userId: number }[] = [];
  return {
    async take(tables, userId) {
      if ([...taken, ...(await listLocks(store))].some((lock) => blocks(lock, tables, userId))) return false;
      for (const table of new Set(tables)) taken.push({ table, userId });
      return true;
    },
    holds: (tables, userId) =>
      tables.every((table) => taken.some((lock) => lock.table === table && lock.userId === userId)),
    async release(tables, userId) {
      const before = taken.length;
      taken = taken.filter((lock) => lock.userId !== userId || !tables.includes(lock.table));
      return before - taken.length;
    },
    async close() {},
  };
}
