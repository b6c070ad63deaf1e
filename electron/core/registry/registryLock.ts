import type { RegistryLock } from '../../../shared/api/registry.ts';
import { listLocks, releaseAbandonedLocks } from '../store/locks.ts';
import type { Store } from '../store/store.ts';
import { TABLE_NAMES } from './storedRows.ts';

/** Who has held one of the registry's tables the longest. */
export async function readRegistryLock(store: Store): Promise<RegistryLock | null> {
  await releaseAbandonedLocks(store);
  const lock = (await listLocks(store)).find(({ table }) => Object.values(TABLE_NAMES).includes(table));
  return lock ? { login: lock.login, operation: lock.operation, since: lock.since } : null;
}
