import type { z } from 'zod';
import type { Output } from '../../../shared/api/index.ts';
import type { memoryApi } from '../../../shared/api/memory.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { EngineContext } from '../engine/context.ts';
import { writeRecorded } from '../engine/ownWrite.ts';
import { insertion, update } from '../registry/agentRows.ts';
import { fitNoteColumns, hasNoteColumn } from '../registry/noteColumns.ts';
import { isAmong } from '../registry/storedRows.ts';
import { takeNewIds } from '../schema/newIds.ts';
import { DIGEST, noteKinds } from './noteHeads.ts';
import { listVisible, requireMemory } from './visibleNotes.ts';

const NOTES = TABLES.notes.name;
const KEPT_MARKS = 20;

type Given = z.output<(typeof memoryApi)['memory.save']['input']>;

async function ownNote({ store, actor }: EngineContext, id: number): Promise<{ name: string } | undefined> {
  return (await listVisible(store, actor, isAmong('id', [id]))).find(({ level }) => level === 'own');
}

async function requireKnownKind({ store }: EngineContext, kind: string): Promise<void> {
  const kinds = await noteKinds(store);
  if (!kinds.includes(kind))
    throw new Refusal('invalid', `No kind [${kind}] among the notes - the store keeps: ${kinds.join(', ')}.`);
}

/** In 6.5.0 a person's notes have a unique name. */
async function requireFreeName({ store, actor }: EngineContext, name: string, id = 0): Promise<void> {
  const other = await store.db.first<{ id: number }>(
    sql`SELECT id FROM {DBNICK}_agent_memory WHERE user_id = ${actor.id} AND name = ${name} AND id <> ${id}`,
  );
  if (other)
    throw new Refusal(
      'conflict',
      `You have a note [${name}] already, id ${other.id} - save with that id, or choose another name.`,
    );
}

/** Notes down which agent wrote this text of the note. */
async function markAuthor(
  { store, actor, caller }: EngineContext,
  id: number,
  digest: string,
  call: number,
): Promise<void> {
  await store.own.run(sql`
    REPLACE INTO {DBNICK}_toolroom_note_mark (note_id, digest, call_id, user_id, client, at)
    VALUES (${id}, ${digest}, ${call}, ${actor.id}, LEFT(${caller.client}, 100), ${Date.now()})`);
  const marks = await store.own.rows<{ at: string }>(
    sql`SELECT at FROM {DBNICK}_toolroom_note_mark WHERE note_id = ${id} ORDER BY at DESC`,
  );
  const tooOld = marks[KEPT_MARKS]?.at;
  if (tooOld)
    await store.own.run(sql`DELETE FROM {DBNICK}_toolroom_note_mark WHERE note_id = ${id} AND at <= ${tooOld}`);
}

export async function saveNote(context: EngineContext, given: Given): Promise<Output<'memory.save'>> {
  const { store, actor } = context;
  const { id: knownId, ...values } = { ...given, ...(given.name !== undefined && { name: given.name.trim() }) };
  requireMemory(store);
  if (values.name === '' || (knownId === undefined && values.name === undefined))
    throw new Refusal('invalid', 'name is required - a few words that say what the note is.');
  if (values.kind_key !== undefined) await requireKnownKind(context, values.kind_key);
  const columns = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
  if (Object.keys(columns).length === 0)
    throw new Refusal('invalid', 'Nothing to change - memory_save takes name, category, info, body or kind_key.');

  let digest = '0';
  const write = {
    command: 'memory_save',
    params: JSON.stringify({ id: knownId, name: values.name, kind_key: values.kind_key }),
    locks: [NOTES],
  };
  const done = await writeRecorded(context, write, async (session) => {
    const known = knownId === undefined ? undefined : await ownNote(context, knownId);
    if (knownId !== undefined && !known)
      throw new Refusal('not_found', `No note of yours with id ${knownId} - memory_list shows your notes.`);
    if (values.name !== undefined && hasNoteColumn(store, 'shared'))
      await requireFreeName(context, values.name, knownId);
    const id = knownId ?? (await takeNewIds(store, NOTES, 1));
    if (known) await session.run(update(store, NOTES, id, fitNoteColumns(store, columns)));
    else {
      const last = hasNoteColumn(store, 'pos')
        ? await store.db.first<{ pos: unknown }>(
            sql`SELECT MAX(pos) AS pos FROM {DBNICK}_agent_memory WHERE user_id = ${actor.id}`,
          )
        : undefined;
      const blank = { id, user_id: actor.id, kind_key: 'kDefault', body: '', pos: Number(last?.pos ?? 0) + 1 };
      await session.run(insertion(store, NOTES, fitNoteColumns(store, { ...blank, ...columns })));
    }
    const [row] = await session.rows<{ digest: string }>(
      sql`SELECT ${DIGEST} AS digest FROM {DBNICK}_agent_memory WHERE id = ${id}`,
    );
    digest = row?.digest ?? digest;
    return { id, name: values.name ?? known?.name ?? '', saved: known ? ('updated' as const) : ('created' as const) };
  });
  if (done.written) await markAuthor(context, done.value.id, digest, done.written.call);
  return done;
}

export function removeNote(context: EngineContext, id: number | undefined): Promise<Output<'memory.remove'>> {
  requireMemory(context.store);
  if (id === undefined) throw new Refusal('invalid', 'id is required - memory_list shows the number of every note.');
  return writeRecorded(
    context,
    { command: 'memory_remove', params: JSON.stringify({ id }), locks: [NOTES] },
    async (session) => {
      const note = await ownNote(context, id);
      if (!note) return { id, removed: 0 };
      await session.run(sql`DELETE FROM {DBNICK}_agent_memory WHERE id = ${id}`);
      return { id, name: note.name, removed: 1 };
    },
  );
}
