import { Box, Button, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { isSqlCall } from '../../../shared/api/sqlText.ts';
import { indentJson } from '../../../shared/util/exactJson.ts';
import { withoutSends } from '../../../shared/web/requests.ts';
import { isUnchanged, NO_CHANGES } from '../../../shared/writes/changes.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { formatAs, formatMs } from '../../ui/calls/format.ts';
import { RehearsedMark } from '../../ui/calls/VerdictMark.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { commandOf, isUndoable, UndoButton, UndoneMark, whoOf } from '../undo/CallMarks.tsx';
import { ChangesView } from '../undo/ChangesView.tsx';
import { Note } from '../undo/Note.tsx';
import { entryQuery } from '../undo/queries.ts';
import { Reason } from '../undo/Reason.tsx';
import { CallSql } from '../undo/SqlSteps.tsx';
import { showRequest } from '../undo/state.ts';
import { AllowOffer, WebSection } from '../web/WebRequests.tsx';
import { CallActions } from './CallActions.tsx';
import { Standing } from './CallRows.tsx';
import { t } from './messages.ts';

/** `readAt` is when the entry was last read. A running call's changes are read again with it. */
function Written({ entry, readAt }: { entry: JournalEntry; readAt: number }): ReactNode {
  const { id, written = NO_CHANGES, verdict, isKept, undoneBy, partlyUndone } = entry;
  const isRunning = verdict === 'running';
  const isGone = !isKept && !isUnchanged(withoutSends(written));
  return (
    <Box component="section" aria-label={t('changes')}>
      <ChangesView
        changes={written}
        source={isKept || isRunning ? { call: id } : undefined}
        version={isRunning ? readAt : (undoneBy ?? partlyUndone?.by)}
        undoableCall={isUndoable(entry) ? id : undefined}
      />
      {isRunning ? <Note>{t('stillRunning')}</Note> : isGone && <Note>{t('noLongerKept')}</Note>}
    </Box>
  );
}

/** Leads to another entry, if the person may see it. */
function CallLink({
  id,
  label,
  onChoose,
}: {
  id?: number;
  label: string;
  onChoose(entry: JournalEntry): void;
}): ReactNode {
  const entry = useQuery({ ...entryQuery(id ?? 0), enabled: id !== undefined }).data;
  return (
    entry && (
      <Button variant="outlined" onClick={() => onChoose(entry)}>
        {label}
      </Button>
    )
  );
}

type Props = { chosen: JournalEntry; onChoose(entry: JournalEntry | null): void };

/** Give it a new key for a new call. */
export function CallDetails({ chosen, onChoose }: Props): ReactNode {
  const { data, dataUpdatedAt } = useQuery(entryQuery(chosen.id));
  const entry = data ?? chosen;
  const { request, partlyUndone } = entry;
  const [mayAct, mayDecide] = [useRight('viewRegistry'), useRight('saveRegistry')];
  const facts = [
    [t('approver'), entry.approver],
    [t('door'), t(entry.door)],
    [t('client'), entry.client],
    [t('tool'), entry.unit],
    [t('took'), formatMs(entry.ms)],
    [t('attachments'), entry.attachments],
  ].filter(([, value]) => value);
  return (
    <Pane title={t('oneCall')} actions={<IconAction icon={X} label={common('close')} onClick={() => onChoose(null)} />}>
      <Stack component="section" aria-label={t('oneCall')} sx={{ p: 1.5, gap: 1.25, overflowWrap: 'anywhere' }}>
        <div>
          <b>{commandOf(entry)}</b> · {whoOf(entry)} ·{' '}
          {formatAs(entry.at, { dateStyle: 'medium', timeStyle: 'medium' })}
        </div>
        <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
          <Standing entry={entry} />
          {entry.rehearsed && entry.verdict !== 'not_rehearsable' && <RehearsedMark />}
          <UndoneMark entry={entry} />
        </Stack>
        {request?.state === 'declined' && request.reason && <q>{request.reason}</q>}
        <Reason verdict={entry.verdict} text={entry.reason} />
        {entry.poolId && !entry.written && <Note>{t('poolStepHint')}</Note>}
        <Stack
          direction="row"
          sx={{ flexWrap: 'wrap', alignItems: 'center', gap: 0.75, '&:empty': { display: 'none' } }}
        >
          {isUndoable(entry) && <UndoButton call={entry.id} isRest={partlyUndone !== undefined} />}
          <CallLink id={entry.poolId} label={t('showPool')} onChoose={onChoose} />
          <CallLink id={entry.undoneBy ?? partlyUndone?.by} label={t('showUndo')} onChoose={onChoose} />
          {request?.ranAs !== entry.id && <CallLink id={request?.ranAs} label={t('showRun')} onChoose={onChoose} />}
          {request && mayDecide && (
            <Button variant="outlined" onClick={() => showRequest(request.id)}>
              {t('showRequest')}
            </Button>
          )}
          <AllowOffer requests={entry.web} />
          {mayAct && <CallActions entry={entry} />}
        </Stack>
        {isSqlCall(entry) && <CallSql call={entry.id} start={entry} />}
        {(entry.written || entry.verdict === 'running') && (
          <Written key={entry.verdict} entry={entry} readAt={dataUpdatedAt} />
        )}
        <WebSection requests={entry.web} />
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
        {!isSqlCall(entry) && (
          <CodeBlock label={t('fields')} text={entry.isCut ? `${entry.params}…` : indentJson(entry.params)} />
        )}
      </Stack>
    </Pane>
  );
}
