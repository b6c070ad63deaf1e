import { Ellipsis, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { NoteHead } from '../../../shared/api/memory.ts';
import { type Action, runListKey, useActions } from '../../model/actions.ts';
import { ActionMenu, type MenuPlace, placeOfMenu } from '../../model/draft/ActionMenu.tsx';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useSelection } from '../../model/draft/reveal.ts';
import { useSession } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { QuickPick } from '../../ui/QuickPick.tsx';
import { t } from './messages.ts';
import { NoteList } from './NoteList.tsx';
import { noteActions } from './noteActions.ts';
import { addNote, copyNote, moveNote } from './notes.ts';
import type { Owner } from './owners.ts';

/** Without `ownerId`, the notes are a search's, of any owner. */
type Props = { notes: readonly NoteHead[]; note: NoteHead | undefined; owners: Owner[]; ownerId: number | undefined };

export function NotesPane({ notes, note, owners, ownerId }: Props): ReactNode {
  const isReadOnly = useReadOnlyReason() !== null;
  const isOrdered = useSession().store.tables.memory === 'full' && ownerId !== undefined;
  const [menuAt, setMenuAt] = useState<MenuPlace>();
  const [asking, askForOwner] = useState<'move' | 'copy'>();
  const adding = { label: t('newNote'), icon: Plus, disabled: isReadOnly || ownerId === undefined };
  const add = (): Promise<void> => addNote(ownerId ?? 0);
  useActions([{ id: 'memory.new', ...adding, run: add }]);

  const actions = (): Action[] => {
    const siblings = isOrdered ? notes.filter(({ category }) => category === note?.category) : [];
    return note && !isReadOnly ? noteActions({ note, siblings, askForOwner }) : [];
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!runListKey(actions(), event.nativeEvent)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const buttons = (
    <>
      <IconAction {...adding} onClick={add} />
      <IconAction
        icon={Ellipsis}
        label={t('noteActions')}
        disabled={isReadOnly || !note}
        onClick={(event) => setMenuAt(placeOfMenu(event))}
      />
    </>
  );
  const nameOfOwner = (id: number): string => owners.find((owner) => owner.id === id)?.name ?? '';
  return (
    <Pane title={t(ownerId === undefined ? 'found' : 'notes')} actions={buttons}>
      {notes.length === 0 ? (
        <EmptyState title={ownerId === undefined ? common('noMatch') : t('noNotes')} />
      ) : (
        <NoteList
          notes={notes}
          activeId={note?.id}
          nameOfOwner={ownerId === undefined ? nameOfOwner : undefined}
          onActivate={({ id }) => useSelection.setState({ noteId: id })}
          onKeyDown={onKeyDown}
        />
      )}
      {menuAt && <ActionMenu at={menuAt} actions={actions()} onClose={() => setMenuAt(undefined)} />}
      {asking && note && (
        <QuickPick
          label={t(asking === 'move' ? 'moveToWhom' : 'copyToWhom')}
          choices={owners.map(({ id, name, login, icon }) => ({
            key: String(id),
            label: name,
            place: login,
            icon,
            run: () => (asking === 'move' ? moveNote : copyNote)(note.id, id),
          }))}
          onClose={() => askForOwner(undefined)}
        />
      )}
    </Pane>
  );
}
