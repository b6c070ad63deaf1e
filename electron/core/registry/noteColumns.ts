import { pickBy } from 'es-toolkit';
import { CRITICAL } from '../../../shared/api/memory.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import { hasColumn } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import type { Columns } from './storedRows.ts';
import { say } from './wordings.ts';

/** Stands for the owner of a private note of 6.5.0 that names no employee, and so reaches no agent. */
const NOBODY = 2 ** 32 - 1;

export const IS_CRITICAL = raw(`kind_key = '${CRITICAL}'`);

export function hasNoteColumn({ coreSchema }: Store, column: string): boolean {
  return hasColumn(coreSchema, TABLES.notes.name, column);
}

/** In 6.5.0 a note for everyone is `shared`, and keeps its author in `user_id`. */
export function ownerIn({ shared, user_id: userId, group_id: groupId }: Columns): number {
  if (shared !== undefined) return shared ? 0 : Number(userId) || NOBODY;
  return Number(userId) || -Number(groupId) || 0;
}

/** The same rule as an expression on the table's columns. */
export function ownerExpression(store: Store): Sql {
  return hasNoteColumn(store, 'shared')
    ? sql`IF(shared, 0, IF(user_id > 0, user_id, ${raw(String(NOBODY))}))`
    : sql`IF(user_id > 0, CAST(user_id AS SIGNED), -CAST(COALESCE(group_id, 0) AS SIGNED))`;
}

/** True for every note that reaches this employee, and for some others. Unlike a test of the owner, it can use the index. */
export function mayReach(store: Store, userId: number): Sql {
  return hasNoteColumn(store, 'shared') ? sql`TRUE` : sql`(user_id IN (0, ${raw(String(userId))}) OR user_id IS NULL)`;
}

/** Whether the store has any critical note that could be this employee's. */
export function hasCriticalNotes(store: Store, userId: number): Sql {
  if (!hasNoteColumn(store, 'kind_key')) return sql`FALSE`;
  return sql`EXISTS (SELECT 1 FROM {DBNICK}_agent_memory WHERE ${mayReach(store, userId)} AND ${IS_CRITICAL})`;
}

export function ownerColumns(ownerId: number): Columns {
  return { user_id: ownerId > 0 ? ownerId : null, group_id: ownerId < 0 ? -ownerId : null };
}

/** What is written for these columns of a note in this version of the store. `authorId` is for a new note. */
export function fitNoteColumns(store: Store, columns: Columns, authorId?: number): Columns {
  const fitted = { ...columns };
  if (Object.keys(columns).some((column) => column !== 'pos')) fitted.edit_time ??= store.now();
  if (hasNoteColumn(store, 'shared') && 'user_id' in columns) {
    fitted.shared = Number(columns.user_id === null);
    if (columns.user_id === null) delete fitted.user_id;
    if (authorId) fitted.user_id ??= authorId;
  }
  const blanks = new Map(Object.values(TABLES.notes.values).map(({ column, blank }) => [column, blank]));
  return pickBy(fitted, (value, column) => {
    if (hasNoteColumn(store, column)) return true;
    if (column === 'pos' || value === (blanks.get(column) ?? null)) return false;
    throw new Refusal('invalid', say.needsNewerTables(`${TABLES.notes.name}.${column}`));
  }) as Columns;
}
