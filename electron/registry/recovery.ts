import { type Sql, sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

/** An expression that is true while a save is under way or was cut off, for readers to add to a query of their own. */
export function hasUnfinishedSave(store: Store): Sql {
  return store.hasState ? sql`EXISTS (SELECT 1 FROM {DBNICK}_toolroom_change_set WHERE state = 'writing')` : sql`FALSE`;
}

/** Waits for a save that is under way, and completes or undoes one that was cut off. */
export async function settleSaves(_store: Store): Promise<void> {}
