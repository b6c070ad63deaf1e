import { draggable } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { Box, Stack } from '@mui/material';
import { Bot } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { NoteHead } from '../../../shared/api/memory.ts';
import { markOf, rowOf } from '../../../shared/registry/changeSet.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { KindChip } from '../../model/draft/KindChip.tsx';
import { type Mark, MarkIcon, markStyles } from '../../model/draft/MarkIcon.tsx';
import { t as rowText } from '../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { t } from './messages.ts';

type RowProps = { note: NoteHead; mark: Mark | undefined; owner: string | undefined; mayDrag: boolean };

function NoteRow({ note: { id, name, kind, category, info, savedBy }, mark, owner, mayDrag }: RowProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (element.current && mayDrag)
      return draggable({ element: element.current, getInitialData: () => ({ noteId: id }) });
  }, [id, mayDrag]);
  const details = [owner, category, info].filter(Boolean).join(' · ');
  return (
    <Stack ref={element} sx={{ flex: 1, minWidth: 0, ...markStyles }}>
      <Stack direction="row" sx={{ gap: 0.75, alignItems: 'center', '& > svg': { flex: 'none' } }}>
        <Clipped data-mark={mark} title={name} sx={{ flex: 1 }}>
          {name || rowText('unnamed')}
        </Clipped>
        {savedBy && (
          <Bot size={14} role="img" aria-label={t('byAgent')}>
            <title>{t('byAgent')}</title>
          </Bot>
        )}
        <KindChip kind={kind} />
        {mark && <MarkIcon mark={mark} />}
      </Stack>
      <Clipped title={details} sx={{ fontSize: 12, color: 'text.secondary' }}>
        {details}
      </Clipped>
    </Stack>
  );
}

type Props = {
  notes: readonly NoteHead[];
  activeId: number | undefined;
  /** Given where the notes are of several owners. */
  nameOfOwner?(ownerId: number): string;
  onActivate(note: NoteHead): void;
  onKeyDown(event: KeyboardEvent): void;
};

export function NoteList({ notes, activeId, nameOfOwner, onActivate, onKeyDown }: Props): ReactNode {
  const rows = useDraftChanges();
  const mayEdit = useReadOnlyReason() === null;
  const marks = useMemo(
    () => new Map(rows.filter(({ table }) => table === 'notes').map((one) => [rowOf(one).id, markOf(one)])),
    [rows],
  );
  return (
    <Box onKeyDownCapture={onKeyDown} sx={{ flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' }}>
      <VirtualList
        label={t('notes')}
        items={notes}
        rowHeight={46}
        active={notes.findIndex(({ id }) => id === activeId)}
        onActivate={onActivate}
      >
        {(note) => {
          const mark = marks.get(note.id);
          return (
            <NoteRow
              note={note}
              mark={mark}
              owner={nameOfOwner?.(note.ownerId)}
              mayDrag={mayEdit && mark !== 'deleted'}
            />
          );
        }}
      </VirtualList>
    </Box>
  );
}
