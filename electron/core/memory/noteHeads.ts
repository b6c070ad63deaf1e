import type { Output } from '../../../shared/api/index.ts';
import { type AgentMark, CRITICAL, type NoteHead } from '../../../shared/api/memory.ts';
import { inOrder } from '../../../shared/registry/changeSet.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { identifier, list, sql } from '../database/sql.ts';
import { featureTables } from '../registry/featureTables.ts';
import { hasNoteColumn } from '../registry/noteColumns.ts';
import { readMarks } from '../registry/noteMarks.ts';
import { type Columns, toRows } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';

const STANDARD_KINDS = [CRITICAL, 'kDirect', 'kSkill', 'kDefault'];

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
    readMarks(store),
    noteKinds(store),
  ]);
  const agentMark = (id: number): AgentMark | undefined => (marks.get(id)?.call ? marks.get(id) : undefined);
  const notes = toRows('notes', stored)
    .map(({ body, ...note }, at) => ({ ...note, editTime: String(stored[at]?.edit_time) }))
    .sort(inOrder)
    .map((note) => ({ ...note, savedBy: agentMark(note.id) }) as NoteHead);
  return { notes, kinds, canHide: hasNoteColumn(store, 'for_skip') };
}
