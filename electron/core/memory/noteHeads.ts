import type { Output } from '../../../shared/api/index.ts';
import { type AgentMark, CRITICAL, type NoteHead } from '../../../shared/api/memory.ts';
import { inOrder } from '../../../shared/registry/changeSet.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { identifier, list, sql } from '../database/sql.ts';
import { featureTables } from '../registry/featureTables.ts';
import { hasNoteColumn } from '../registry/noteColumns.ts';
import { type Columns, toRows } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';

const STANDARD_KINDS = [CRITICAL, 'kDirect', 'kSkill', 'kDefault'];

/** A checksum of a note's texts, which moving the note leaves as it is. */
export const DIGEST = sql`CRC32(CONCAT_WS('|', name, info, body))`;

/** The standard kinds, then the store's own. */
export async function noteKinds(store: Store): Promise<string[]> {
  if (featureTables(store).memory !== 'full') return ['kDefault'];
  const own = store.coreSchema.has('key_value')
    ? await store.db.rows<{ kind: string }>(
        sql`SELECT key_name AS kind FROM {DBNICK}_key_value WHERE key_code = 'AGENT_MEMORY_KIND_KEY' ORDER BY pos, id`,
      )
    : [];
  return [...new Set([...STANDARD_KINDS, ...own.map(({ kind }) => kind)])];
}

export async function readHeads(store: Store): Promise<Output<'memory.heads'>> {
  const columns = store.coreSchema.get(TABLES.notes.name)?.filter(({ name }) => name !== 'body') ?? [];
  const [stored, marks, kinds] = await Promise.all([
    store.db.rows<Columns>(sql`SELECT ${list(columns.map(({ name }) => identifier(name)))} FROM {DBNICK}_agent_memory`),
    store.own.rows<AgentMark & { id: number }>(sql`
      SELECT n.id, m.call_id AS \`call\`, m.user_id AS userId, m.client, m.at
      FROM {DBNICK}_toolroom_note_mark m JOIN {DBNICK}_agent_memory n ON n.id = m.note_id WHERE m.digest = ${DIGEST}`),
    noteKinds(store),
  ]);
  const markOf = new Map(
    marks.map(({ id, call, at, ...rest }) => [id, { ...rest, call: Number(call), at: Number(at) }]),
  );
  const notes = toRows('notes', stored)
    .map(({ body, ...note }, at) => ({ ...note, editTime: String(stored[at]?.edit_time) }))
    .sort(inOrder)
    .map((note) => ({ ...note, savedBy: markOf.get(note.id) }) as NoteHead);
  return { notes, kinds, canHide: hasNoteColumn(store, 'for_skip') };
}
