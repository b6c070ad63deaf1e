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
import { digestIn, markAgentSave } from '../registry/noteMarks.ts';
import { takeNewIds } from '../schema/newIds.ts';
import { noteKinds } from './noteHeads.ts';
import { ownNote } from './ownNotes.ts';
import { requireMemory } from './visibleNotes.ts';

const NOTES = TABLES.notes.name;

type Given = z.output<(typeof memoryApi)['memory.save']['input']>;

async function noteToChange(context: EngineContext, id: number): Promise<{ name: string } | undefined> {
  const note = await ownNote(context, id);
  if (!note || note.mayChange) return note;
  throw new Refusal(
    'denied',
    `The note [${note.name}] is not known to be written by you or your employee, so it stays as it is - save a new note, or ask the owner to change this one.`,
  );
}

async function requireKnownKind({ store }: EngineContext, kind: string): Promise<void> {
  const kinds = await noteKinds(store);
  if (!kinds.includes(kind))
    throw new Refusal('invalid', `No kind [${kind}] among the notes - the store keeps: ${kinds.join(', ')}.`);
}

/** In 6.5.0 a person's notes have a unique name, and so do those that they wrote for everyone. */
async function requireFreeName(context: EngineContext, name: string, id = 0): Promise<void> {
  const other = await context.store.db.first<{ id: number }>(
    sql`SELECT id FROM {DBNICK}_agent_memory WHERE user_id = ${context.actor.id} AND name = ${name} AND id <> ${id}`,
  );
  if (!other) return;
  throw new Refusal(
    'conflict',
    (await ownNote(context, other.id))?.mayChange
      ? `You have a note [${name}] already, id ${other.id} - save with that id, or choose another name.`
      : `The name [${name}] is taken by a note that you cannot change - choose another name.`,
  );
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
    const known = knownId === undefined ? undefined : await noteToChange(context, knownId);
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
      sql`SELECT ${digestIn(store)} AS digest FROM {DBNICK}_agent_memory WHERE id = ${id}`,
    );
    digest = row?.digest ?? digest;
    return { id, name: values.name ?? known?.name ?? '', saved: known ? ('updated' as const) : ('created' as const) };
  });
  if (done.written) {
    const by = { call: done.written.call, userId: actor.id, client: context.caller.client, at: Date.now() };
    await markAgentSave(store, done.value.id, digest, by);
  }
  return done;
}

export function removeNote(context: EngineContext, id: number | undefined): Promise<Output<'memory.remove'>> {
  requireMemory(context.store);
  if (id === undefined) throw new Refusal('invalid', 'id is required - memory_list shows the number of every note.');
  return writeRecorded(
    context,
    { command: 'memory_remove', params: JSON.stringify({ id }), locks: [NOTES] },
    async (session) => {
      const note = await noteToChange(context, id);
      if (!note) return { id, removed: 0 };
      await session.run(sql`DELETE FROM {DBNICK}_agent_memory WHERE id = ${id}`);
      return { id, name: note.name, removed: 1 };
    },
  );
}
