import { blocks, isWorkspace, type Locker, listLocks, type TableLock } from '../locks/locks.ts';
import type { Store } from '../store/store.ts';

type Lock = Pick<TableLock, 'table' | 'userId'>;

/** Meets the store's real locks, but keeps its own in memory, so that a rehearsal holds nobody up. */
export function pretendLocker(store: Store, onUse: () => void): Locker {
  let taken: Lock[] = [];
  /** Real locks on workspaces that the module believes it has freed. */
  const freed: Lock[] = [];
  const standing = async (): Promise<TableLock[]> =>
    (await listLocks(store)).filter((lock) => !freed.some((gone) => blocks(gone, [lock.table], lock.userId)));
  return {
    async take(tables, userId) {
      onUse();
      if ([...taken, ...(await standing())].some((lock) => blocks(lock, tables, userId))) return false;
      for (const table of new Set(tables)) taken.push({ table, userId });
      return true;
    },
    holds: (tables, userId) =>
      tables.every((table) => taken.some((lock) => lock.table === table && lock.userId === userId)),
    async release(tables, userId) {
      onUse();
      const isNamed = (lock: Lock): boolean => lock.userId === userId && tables.includes(lock.table);
      const real = tables.some(isWorkspace) ? await standing() : [];
      const workspaces = real.filter((lock) => isNamed(lock) && isWorkspace(lock.table) && lock.operation === '');
      const count = taken.filter(isNamed).length + workspaces.length;
      freed.push(...workspaces);
      taken = taken.filter((lock) => !isNamed(lock));
      return count;
    },
    keepWorkspaces() {},
    async close() {},
  };
}
