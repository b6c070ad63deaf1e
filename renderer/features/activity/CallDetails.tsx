import { Box, Button, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { indentJson } from '../../../shared/util/exactJson.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { formatAs, formatMs } from '../../ui/calls/format.ts';
import { RehearsedMark, VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { commandOf, isUndoable, UndoButton, UndoneMark, whoOf } from '../undo/CallMarks.tsx';
import { ChangesView, Note } from '../undo/ChangesView.tsx';
import { entryQuery, writtenQuery } from '../undo/queries.ts';
import { CallActions } from './CallActions.tsx';
import { t } from './messages.ts';

function Written({ entry: { id, written, verdict, isKept } }: { entry: JournalEntry }): ReactNode {
  const isRunning = verdict === 'running';
  const { data, error, refetch } = useQuery({
    ...writtenQuery(id),
    enabled: isKept || isRunning,
    staleTime: 0,
    refetchInterval: isRunning && 5000,
  });
  const changes = data ?? written;
  return (
    <Box component="section" aria-label={t('changes')}>
      <ErrorNotice error={error} onRetry={refetch} />
      {changes && <ChangesView changes={changes} call={id} />}
      {isRunning ? <Note>{t('stillRunning')}</Note> : !isKept && <Note>{t('noLongerKept')}</Note>}
    </Box>
  );
}

type Props = { chosen: JournalEntry; onChoose(entry: JournalEntry | undefined): void };

/** Give it a new key for a new call. */
export function CallDetails({ chosen, onChoose }: Props): ReactNode {
  const entry = useQuery(entryQuery(chosen.id)).data ?? chosen;
  const undo = useQuery({ ...entryQuery(entry.undoneBy ?? 0), enabled: entry.undoneBy !== undefined }).data;
  const pool = useQuery({ ...entryQuery(entry.poolId ?? 0), enabled: entry.poolId !== undefined }).data;
  const mayAct = useRight('viewRegistry');
  const reason = entry.verdict === 'interrupted' ? t('wasInterrupted') : entry.reason;
  const facts = [
    [t('approver'), entry.approver],
    [t('door'), t(entry.door)],
    [t('client'), entry.client],
    [t('tool'), entry.unit],
    [t('took'), formatMs(entry.ms)],
    [t('attachments'), entry.attachments],
  ].filter(([, value]) => value);
  return (
    <Pane
      title={t('oneCall')}
      actions={<IconAction icon={X} label={common('close')} onClick={() => onChoose(undefined)} />}
    >
      <Stack component="section" aria-label={t('oneCall')} sx={{ p: 1.5, gap: 1.25, overflowWrap: 'anywhere' }}>
        <div>
          <b>{commandOf(entry)}</b> · {whoOf(entry)} ·{' '}
          {formatAs(entry.at, { dateStyle: 'medium', timeStyle: 'medium' })}
        </div>
        <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
          <VerdictMark verdict={entry.verdict} />
          {entry.rehearsed && <RehearsedMark />}
          <UndoneMark entry={entry} />
        </Stack>
        {reason && <Typography>{reason}</Typography>}
        {entry.poolId && <Note>{t('poolStepHint')}</Note>}
        <Stack
          direction="row"
          sx={{ flexWrap: 'wrap', alignItems: 'center', gap: 0.75, '&:empty': { display: 'none' } }}
        >
          {isUndoable(entry) && <UndoButton call={entry.id} />}
          {pool && (
            <Button variant="outlined" onClick={() => onChoose(pool)}>
              {t('showPool')}
            </Button>
          )}
          {undo && (
            <Button variant="outlined" onClick={() => onChoose(undo)}>
              {t('showUndo')}
            </Button>
          )}
          {mayAct && <CallActions entry={entry} />}
        </Stack>
        {(entry.written || entry.verdict === 'running') && <Written key={entry.verdict} entry={entry} />}
        <Box
          component="dl"
          sx={{
            m: 0,
            display: 'grid',
            gridTemplateColumns: 'max-content 1fr',
            columnGap: 2,
            '& dt': { color: 'text.secondary' },
            '& dd': { m: 0 },
          }}
        >
          {facts.map(([label, value]) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </Box>
        <CodeBlock label={t('fields')} text={entry.isCut ? `${entry.params}…` : indentJson(entry.params)} />
      </Stack>
    </Pane>
  );
}
