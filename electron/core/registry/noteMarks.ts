import { type AgentMark, CRITICAL } from '../../../shared/api/memory.ts';
import { type RowChange, rowOf, setValues } from '../../../shared/registry/changeSet.ts';
import { type Queryable, raw, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { hasNoteColumn } from './noteColumns.ts';
import { isAmong } from './storedRows.ts';

// The store's tables do not say who wrote a note, so each save through Toolroom leaves a mark on the text that it wrote.

const KEPT_MARKS = 20;

/** A checksum of a note's texts and of its being critical, by which a mark follows them through undo and revert. */
export function digestIn(store: Store): Sql {
  const isCritical = hasNoteColumn(store, 'kind_key') ? sql`NULLIF(kind_key = ${CRITICAL}, 0)` : sql`NULL`;
  return sql`CRC32(CONCAT_WS('|', name, info, body, ${isCritical}))`;
}

/** Who last saved each note's present text, where that is known. `call` is 0 for a person's save in the window. */
export async function readMarks(store: Store, ids?: readonly number[]): Promise<Map<number, AgentMark>> {
  const rows = await store.own.rows<AgentMark & { id: number }>(sql`
    SELECT m.note_id AS id, m.call_id AS \`call\`, m.user_id AS userId, m.client, m.at
    FROM {DBNICK}_toolroom_note_mark m LEFT JOIN {DBNICK}_toolroom_call c ON c.id = m.call_id
    WHERE ${ids ? isAmong('note_id', ids) : raw('TRUE')} AND c.undone_by IS NULL
      AND m.digest = (SELECT ${digestIn(store)} FROM {DBNICK}_agent_memory n WHERE n.id = m.note_id)
    ORDER BY m.at, m.call_id`);
  return new Map(rows.map(({ id, call, at, ...rest }) => [id, { ...rest, call: Number(call), at: Number(at) }]));
}

export async function markAgentSave(store: Store, id: number, digest: string, by: AgentMark): Promise<void> {
  await store.own.run(sql`
    REPLACE INTO {DBNICK}_toolroom_note_mark (note_id, digest, call_id, user_id, client, at)
    VALUES (${id}, ${digest}, ${by.call}, ${by.userId}, LEFT(${by.client}, 100), ${by.at})`);
  const marks = await store.own.rows<{ at: string }>(
    sql`SELECT at FROM {DBNICK}_toolroom_note_mark WHERE note_id = ${id} ORDER BY at DESC`,
  );
  const tooOld = marks[KEPT_MARKS]?.at;
  if (tooOld)
    await store.own.run(sql`DELETE FROM {DBNICK}_toolroom_note_mark WHERE note_id = ${id} AND at <= ${tooOld}`);
}

/** Whoever changes more of a note than its order becomes its author. */
export async function markPersonSave(
  store: Store,
  db: Queryable,
  userId: number,
  rows: readonly RowChange[],
): Promise<void> {
  const ids = rows
    .filter((change) => change.table === 'notes' && Object.keys(setValues(change)).some((key) => key !== 'pos'))
    .map((change) => rowOf(change).id);
  if (ids.length === 0) return;
  await db.run(sql`
    REPLACE INTO {DBNICK}_toolroom_note_mark (note_id, digest, call_id, user_id, client, at)
    SELECT id, ${digestIn(store)}, 0, ${userId}, '', ${Date.now()} FROM {DBNICK}_agent_memory WHERE ${isAmong('id', ids)}`);
}
