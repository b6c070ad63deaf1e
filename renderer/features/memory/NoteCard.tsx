import { Box, MenuItem, Stack, TextField, type TextFieldProps, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Bot } from 'lucide-react';
import { type ReactNode, useId, useRef } from 'react';
import { CRITICAL, type NoteHead } from '../../../shared/api/memory.ts';
import { changeOf, rowOf } from '../../../shared/registry/changeSet.ts';
import { toTables } from '../../../shared/registry/registryEdits.ts';
import { standingProblems } from '../../../shared/registry/saveProblems.ts';
import type { ValueKey } from '../../../shared/registry/tables.ts';
import { withLineEndsOf } from '../../../shared/units/unitText.ts';
import { Card, DeletionNotice } from '../../model/draft/Card.tsx';
import { editRows, useDraftChanges } from '../../model/draft/draft.ts';
import { undoInDraft } from '../../model/draft/keys.ts';
import { kindLabel, ownerLabel, valueLabel } from '../../model/draft/labels.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { problemText } from '../../model/draft/problemText.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useRevealedFocus } from '../../model/draft/reveal.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import { formatAs } from '../../ui/calls/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { UndoButton } from '../undo/CallMarks.tsx';
import { HiddenFrom } from './HiddenFrom.tsx';
import { t } from './messages.ts';
import { NoteBody } from './NoteBody.tsx';
import { type Note, useWholeNote } from './notes.ts';
import { headsQuery } from './queries.ts';

function Origin({ head: { savedBy, editTime } }: { head: NoteHead }): ReactNode {
  const people = useQuery(peopleQuery).data;
  if (!savedBy)
    return (
      editTime && (
        <Typography variant="caption" sx={{ color: 'text.secondary' }}>
          {t('editedAt', { time: editTime })}
        </Typography>
      )
    );
  const time = formatAs(savedBy.at, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <Stack
      direction="row"
      sx={{
        p: 1,
        gap: 1,
        alignItems: 'center',
        borderRadius: 1,
        bgcolor: 'background.chrome',
        '& > :is(svg, button)': { flex: 'none' },
      }}
    >
      <Bot size={16} />
      <Box sx={{ flex: 1, overflowWrap: 'anywhere' }}>
        {t('savedBy', { name: ownerLabel(savedBy.userId, people), client: savedBy.client, time })}
      </Box>
      <UndoButton call={savedBy.call} />
    </Stack>
  );
}

function NoteForm({ note, head, isDeleted }: { note: Note; head: NoteHead; isDeleted: boolean }): ReactNode {
  const { notes = [], kinds = [], canHide } = useQuery(headsQuery).data ?? {};
  const isFull = useSession().store.tables.memory === 'full';
  const readOnly = useReadOnlyReason() !== null || isDeleted;
  const nameInput = useRef<HTMLInputElement>(null);
  useRevealedFocus('notes', note.id, nameInput);
  const categoriesId = useId();
  const problems = standingProblems(toTables([]), 'notes', [note]);
  const problemOf = (key: string): string | undefined => problems.filter((one) => one.key === key).map(problemText)[0];
  const set = (key: ValueKey<'notes'>, value: string): void =>
    editRows(
      rowText('stepEdit', { name: note.name }),
      [changeOf('notes', note, { ...note, [key]: value })],
      `note ${note.id} ${key}`,
    );
  const field = (key: ValueKey<'notes'>, hint?: string, list?: string): TextFieldProps => ({
    fullWidth: true,
    label: valueLabel(key),
    value: note[key],
    onChange: ({ target }) => set(key, target.value),
    onKeyDown: undoInDraft,
    error: problemOf(key) !== undefined,
    helperText: problemOf(key) ?? hint,
    autoComplete: 'off',
    slotProps: { htmlInput: { readOnly, list } },
  });
  return (
    <>
      <Origin head={head} />
      <TextField {...field('name')} inputRef={nameInput} />
      <TextField {...field('info', t('infoHint'))} />
      {isFull && (
        <Stack direction="row" sx={{ gap: 1.5 }}>
          <TextField
            select
            disabled={readOnly}
            {...field('kind', note.kind === CRITICAL ? t('criticalHint') : undefined)}
            slotProps={{}}
          >
            {[...new Set([...kinds, note.kind])].map((kind) => (
              <MenuItem key={kind} value={kind}>
                {kindLabel(kind)}
              </MenuItem>
            ))}
          </TextField>
          <TextField {...field('category', undefined, categoriesId)} />
          <datalist id={categoriesId}>
            {[...new Set(notes.map(({ category }) => category))].slice(0, 200).map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </Stack>
      )}
      <NoteBody
        body={note.body}
        isHtml={isFull}
        problem={problemOf('body')}
        onChange={readOnly ? undefined : (body) => set('body', withLineEndsOf(note.body, body))}
      />
      {canHide && (note.ownerId <= 0 || note.hiddenFrom !== '') && (
        <HiddenFrom
          value={note.hiddenFrom}
          problem={problemOf('hiddenFrom')}
          onChange={readOnly ? undefined : (value) => set('hiddenFrom', value)}
        />
      )}
    </>
  );
}

export function NoteCard({ head }: { head: NoteHead }): ReactNode {
  const { note, error } = useWholeNote(head.id);
  const isDeleted = useDraftChanges().some((one) => one.table === 'notes' && !one.after && rowOf(one).id === head.id);
  return (
    <Card>
      {isDeleted && <DeletionNotice table="notes" row={{ id: head.id }} />}
      <ErrorNotice error={error} />
      {note ? <NoteForm note={note} head={head} isDeleted={isDeleted} /> : !error && <Loading />}
    </Card>
  );
}
