import type { RegistryLock } from '../../../shared/api/registry.ts';
import { type RegistryTable, TABLES, tablesIn } from '../../../shared/registry/tables.ts';
import { listLocks, releaseAbandonedLocks } from '../locks/locks.ts';
import type { Store } from '../store/store.ts';

/** The bare names of the tables that a save of these holds. Files go with the tools. */
export function tablesToLock(changed: readonly RegistryTable[]): string[] {
  const families = new Set(changed.map((name) => TABLES[name].family));
  return tablesIn(...(families.size > 0 ? families : (['tools'] as const))).map((name) => TABLES[name].name);
}

/** Who has held one of those tables the longest. */
export async function readRegistryLock(store: Store, changed: readonly RegistryTable[]): Promise<RegistryLock | null> {
  await releaseAbandonedLocks(store);
  const lock = (await listLocks(store)).find(({ table }) => tablesToLock(changed).includes(table));
  return lock ? { login: lock.login, operation: lock.operation, since: lock.since } : null;
}
