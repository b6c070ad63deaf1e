import type { Registry } from '../../shared/registry.ts';
import { sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { hasUnfinishedSave, whileSettled } from './recovery.ts';
import { readStoredRows, toRegistry } from './storedRows.ts';

/** The number of the last save that began, or undefined while one is unfinished. */
async function lastSave(store: Store): Promise<number | undefined> {
  if (!store.hasState) return 0;
  const row = await store.db.first<{ id: number | null; unfinished: unknown }>(
    sql`SELECT MAX(id) AS id, ${hasUnfinishedSave(store)} AS unfinished FROM {DBNICK}_toolroom_change_set`,
  );
  return Number(row?.unfinished) ? undefined : Number(row?.id);
}

/** The registry wholly before or wholly after any save. It takes no lock unless a save comes in its way. */
export async function readRegistry(store: Store): Promise<Registry> {
  const last = await lastSave(store);
  if (last !== undefined) {
    const stored = await readStoredRows(store);
    if ((await lastSave(store)) === last) return toRegistry(stored);
  }
  return toRegistry(await whileSettled(store, () => readStoredRows(store)));
}
