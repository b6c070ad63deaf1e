import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { NoteHead } from '../../../shared/api/memory.ts';
import {
  applyChanges,
  changeOf,
  findRow,
  type RowChange,
  rowOf,
  setValues,
} from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { childrenOf, toTables } from '../../../shared/registry/registryEdits.ts';
import { type RowOf, valuesOf } from '../../../shared/registry/tables.ts';
import { withoutDeletions } from '../../../shared/registry/takeBack.ts';
import { editRows, useDraftChanges } from '../../model/draft/draft.ts';
import { useDraft } from '../../model/draft/draftState.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { rememberLast, wholeNotesQuery } from '../../model/draft/registry.ts';
import { revealNote } from '../../model/draft/reveal.ts';
import { newRowId, placeRows, uniqueNamer } from '../../model/draft/rowEdits.ts';
import { common } from '../../platform/common.ts';
import { queryClient } from '../../platform/queryClient.ts';
import { t } from './messages.ts';
import { headsQuery } from './queries.ts';

// Lists hold notes without their bodies. A change holds whole notes, so an action reads those that it touches.

export type Note = RowOf<'notes'>;

const NO_HEADS: NoteHead[] = [];

function withDraft(notes: readonly (Note | NoteHead)[], rows: readonly RowChange[]): Registry {
  return applyChanges(
    { ...toTables([]), notes: notes as Note[] },
    withoutDeletions(rows.filter(({ table }) => table === 'notes')),
  );
}

const headsWithDraft = rememberLast(withDraft);

function savedHeads(): NoteHead[] {
  return queryClient.getQueryData(headsQuery.queryKey)?.notes ?? NO_HEADS;
}

function shownHeads(): Registry {
  return headsWithDraft(savedHeads(), useDraft.getState().rows);
}

/** With the draft's changes, and with the notes that it deletes. */
export function useShownHeads(): readonly NoteHead[] {
  const { notes } = headsWithDraft(useQuery(headsQuery).data?.notes ?? NO_HEADS, useDraftChanges());
  return notes as unknown as NoteHead[];
}

/** Undefined until it is read, and for a note that is gone. */
export function useWholeNote(id: number): { note: Note | undefined; error: Error | null } {
  const { data, error } = useQuery({ ...wholeNotesQuery([id]), enabled: id > 0 });
  const rows = useDraftChanges();
  return {
    note: useMemo(() => findRow(withDraft(data ?? [], rows), 'notes', id) as Note | undefined, [data, rows, id]),
    error,
  };
}

async function wholeNotes(ids: number[]): Promise<Registry> {
  const saved = ids.filter((id) => id > 0);
  return withDraft(
    saved.length > 0 ? await queryClient.fetchQuery(wholeNotesQuery(saved)) : [],
    useDraft.getState().rows,
  );
}

/** Makes changes that were worked out on notes without bodies, after reading the whole notes. */
async function editListed(label: string, changes: readonly RowChange[]): Promise<void> {
  const whole = await wholeNotes(changes.filter(({ before }) => before).map((change) => rowOf(change).id));
  editRows(
    label,
    changes.flatMap((change) => {
      const row = findRow(whole, 'notes', rowOf(change).id);
      if (!change.before) return change;
      return row ? changeOf('notes', row, change.after && { ...row, ...setValues(change) }) : [];
    }),
  );
}

async function addTo(ownerId: number, label: string, values: Partial<Note> & { name: string }): Promise<void> {
  const heads = shownHeads();
  const name = uniqueNamer(childrenOf(heads, 'notes', ownerId).map((note) => note.name))(values.name, ' ');
  const note = { ...valuesOf('notes', { ...values, name }), id: newRowId() };
  await editListed(label, placeRows(heads, 'notes', [note], { parentId: ownerId }));
  revealNote({ id: note.id, ownerId }, { focus: true });
}

export function addNote(ownerId: number): Promise<void> {
  return addTo(ownerId, t('newNote'), { name: t('newNote') });
}

export async function copyNote(id: number, ownerId: number): Promise<void> {
  const note = findRow(await wholeNotes([id]), 'notes', id) as Note | undefined;
  if (note) await addTo(ownerId, t('stepCopy'), note);
}

/** Puts a note before another one of this owner's, or last. */
export async function moveNote(id: number, ownerId: number, beforeId?: number): Promise<void> {
  const heads = shownHeads();
  const note = findRow(heads, 'notes', id);
  if (!note) return;
  const saved = withDraft(savedHeads(), []);
  await editListed(rowText('stepMove'), placeRows(heads, 'notes', [note], { parentId: ownerId, beforeId }, saved));
  revealNote({ id, ownerId });
}

export function deleteNote(id: number): Promise<void> {
  return editListed(common('delete'), [changeOf('notes', { id }, null)]);
}
