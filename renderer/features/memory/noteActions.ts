import { ArrowDown, ArrowUp, CopyPlus, FolderInput, Trash2, Undo2 } from 'lucide-react';
import type { NoteHead } from '../../../shared/api/memory.ts';
import { changeKey, rowKey } from '../../../shared/registry/changeSet.ts';
import type { Action } from '../../model/actions.ts';
import { discardChanges } from '../../model/draft/draft.ts';
import { useDraft } from '../../model/draft/draftState.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { common } from '../../platform/common.ts';
import { t } from './messages.ts';
import { deleteNote, moveNote } from './notes.ts';

type Scope = {
  note: NoteHead;
  /** Those among which it can be moved up and down. */
  siblings: readonly NoteHead[];
  askForOwner(action: 'move' | 'copy'): void;
};

export function noteActions({ note, siblings, askForOwner }: Scope): Action[] {
  const change = useDraft.getState().rows.find((one) => changeKey(one) === rowKey('notes', note.id));
  const isDeleted = change?.after === null;
  const at = siblings.indexOf(note);
  const step = (direction: -1 | 1): Pick<Action, 'disabled' | 'run'> => ({
    disabled: isDeleted || at < 0 || !siblings[at + direction],
    run: () => moveNote(note.id, note.ownerId, siblings[direction < 0 ? at - 1 : at + 2]?.id),
  });
  return [
    { id: 'up', label: rowText('moveUp'), icon: ArrowUp, shortcut: 'Alt+ArrowUp', ...step(-1) },
    { id: 'down', label: rowText('moveDown'), icon: ArrowDown, shortcut: 'Alt+ArrowDown', ...step(1) },
    {
      id: 'move',
      label: rowText('moveTo'),
      icon: FolderInput,
      shortcut: 'Alt+KeyM',
      disabled: isDeleted,
      run: () => askForOwner('move'),
    },
    {
      id: 'copy',
      label: t('copyTo'),
      icon: CopyPlus,
      shortcut: '$mod+KeyD',
      disabled: isDeleted,
      run: () => askForOwner('copy'),
    },
    {
      id: 'discard',
      label: rowText(isDeleted ? 'restore' : 'discard'),
      icon: Undo2,
      disabled: !change,
      run: () => discardChanges('notes', [{ id: note.id }]),
    },
    {
      id: 'delete',
      label: common('delete'),
      icon: Trash2,
      shortcut: 'Delete',
      disabled: isDeleted,
      run: () => deleteNote(note.id),
    },
  ];
}
