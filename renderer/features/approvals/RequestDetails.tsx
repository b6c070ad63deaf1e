import { Alert, Box, Button, Checkbox, FormControlLabel, Stack, TextField, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Access, userHolder } from '../../../shared/access/access.ts';
import type { HeldRequest, RequestStatus } from '../../../shared/api/approvals.ts';
import { isSqlCall } from '../../../shared/api/sqlText.ts';
import { obstacleInWords } from '../../../shared/words/reasons.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { showCalls } from '../activity/filters.ts';
import { t as proposalText } from '../proposals/messages.ts';
import { ProposalView } from '../proposals/ProposalView.tsx';
import { t as scheduleText } from '../schedules/messages.ts';
import { NextRuns } from '../schedules/NextRuns.tsx';
import { Runner } from '../schedules/Runner.tsx';
import { cronInWords } from '../schedules/words.ts';
import { stateOf } from '../undo/CallMarks.tsx';
import { ChangesView } from '../undo/ChangesView.tsx';
import { Note } from '../undo/Note.tsx';
import { AgentsText, Reason } from '../undo/Reason.tsx';
import { CallSql, SqlSteps } from '../undo/SqlSteps.tsx';
import { columnWord } from '../undo/shopWords.ts';
import { TenseContext } from '../undo/state.ts';
import { UndoOffer } from '../undo/UndoOffer.tsx';
import { t as webText } from '../web/messages.ts';
import { WebSection } from '../web/WebRequests.tsx';
import { t } from './messages.ts';
import { approve, decline, invalidateAfterDecision, requestSqlQuery } from './queries.ts';
import { Step } from './Step.tsx';

const FIRST_STEPS = 5;

function DeclineDialog({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const declining = useMutation({
    mutationFn: () => decline({ id, reason: reason.trim() }),
    onSettled: invalidateAfterDecision,
    onSuccess: onClose,
    meta: { showsError: true },
  });
  return (
    <FormDialog
      title={t('declineTitle')}
      submit={{ children: t('decline'), color: 'error', loading: declining.isPending }}
      outcome={<ErrorNotice error={declining.error} />}
      onSubmit={() => declining.mutate()}
      onClose={onClose}
    >
      <TextField
        autoFocus
        label={t('reason')}
        helperText={t('reasonHint')}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
        slotProps={{ htmlInput: { maxLength: 1000 } }}
      />
    </FormDialog>
  );
}

/** How the approved call ended. `status` is the approval's own answer, which only the window that approved has. */
function Result({ ranAs, status }: Pick<HeldRequest, 'ranAs'> & { status?: RequestStatus }): ReactNode {
  const last = status?.outcome ?? status?.pool?.steps.at(-1);
  const verdict = ranAs?.verdict ?? last?.verdict;
  if (!verdict) return null;
  const text = ranAs?.reason || (last?.kind === 'crash' ? last.text : last?.message) || '';
  return (
    <Stack direction="row" sx={{ alignItems: 'baseline', gap: 1 }}>
      <VerdictMark verdict={verdict} />
      <Box sx={{ flex: 1, maxHeight: 100, overflow: 'auto' }}>
        <Reason verdict={verdict} text={text} />
        {(status?.outcome ?? status?.pool)?.afterWriteError}
      </Box>
      {ranAs?.written && <UndoOffer call={ranAs.call} />}
    </Stack>
  );
}

/** What a request would change or, once it has run, what it really did. */
function RequestChanges({ id, revision, state, changes, obstacle = '', ranAs }: HeldRequest): ReactNode {
  const shown = ranAs ? ranAs.written : changes;
  const version = `${revision} ${state}`;
  return (
    <div>
      <Typography component="h3" variant="subtitle1">
        {t(state === 'waiting' ? 'wouldChange' : ranAs ? 'didChange' : 'asShown')}
      </Typography>
      {shown ? (
        <TenseContext value={state === 'waiting' ? 'will_' : ''}>
          <ChangesView key={version} changes={shown} source={{ request: id }} version={version} />
        </TenseContext>
      ) : ranAs ? (
        t('changedNothing')
      ) : (
        <Alert severity="warning">
          {t('obstacle', { cause: obstacleInWords(obstacle, currentLanguage()) })}
          <AgentsText text={obstacle} />
        </Alert>
      )}
    </div>
  );
}

/** Give it a new key for a new request. */
export function RequestDetails({ request }: { request: HeldRequest }): ReactNode {
  const { id, revision, state, steps, askedAs, ranAs, proposal, schedule } = request;
  const [firstRevision] = useState(revision);
  const [isDeclining, setDeclining] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const [grants, setGrants] = useState(false);
  const addsCommands = proposal?.tools.some((tool) => tool.commands.some(({ change }) => change === 'added')) ?? false;
  const people = useQuery({ ...peopleQuery, enabled: addsCommands }).data;
  const mayGrant = addsCommands && people && !new Access(people, []).hasEveryCommand(userHolder(request.userId));
  const approving = useMutation({
    mutationFn: () => approve({ id, revision, grants }),
    onSettled: invalidateAfterDecision,
    meta: { showsError: true },
  });
  const isWaiting = state === 'waiting';
  const sql = useQuery({ ...requestSqlQuery(id), enabled: isWaiting });
  const call = ranAs?.call ?? askedAs?.call;
  const commands = steps.filter((step) => !isSqlCall(step));
  const { login } = request;
  const asker =
    askedAs?.door === 'schedule' ? [scheduleText('askedBy', { login })] : [t('askedBy', { login }), askedAs?.topic];
  const facts = [...asker, request.client, formatMoment(request.at)];
  return (
    <Stack component="section" aria-label={t('request')} sx={{ flex: 1, minHeight: 0, overflowWrap: 'anywhere' }}>
      <Box tabIndex={0} sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
        <Stack sx={{ p: 2, gap: 2, maxWidth: 860 }}>
          <div>
            <Typography>{facts.filter(Boolean).join(' · ')}</Typography>
            <Note>
              {t(request.heldBy)} {isWaiting && t('expires', { when: formatMoment(request.expiresAt) })}
            </Note>
          </div>
          {isWaiting
            ? sql.data?.map(({ step, params }) => (
                <div key={step}>
                  <Typography component="h3" variant="subtitle1">
                    {steps.length > 1 && `${step}. `}SQL
                  </Typography>
                  <SqlSteps params={params} isCut={false} />
                </div>
              ))
            : steps.filter(isSqlCall).map((step, at) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: the steps never change, and may repeat.
                <CallSql key={at} call={steps.length === 1 ? call : undefined} start={step} />
              ))}
          {schedule && (
            <div>
              <Typography component="h3" variant="subtitle1">
                {scheduleText('asked', { name: schedule.name })}
              </Typography>
              {isWaiting ? <NextRuns {...schedule} now={Date.now()} /> : cronInWords(schedule.cron)}
            </div>
          )}
          {schedule && isWaiting && <Runner />}
          {proposal ? (
            <ProposalView request={request} proposal={proposal} />
          ) : (
            !schedule && <RequestChanges {...request} />
          )}
          {!ranAs?.written && <WebSection requests={request.web} />}
          {isWaiting && request.web?.some(({ isSend, state }) => isSend && state === 'unsent') && (
            <Note>{webText('approvalCovers')}</Note>
          )}
          {isWaiting && request.random && (
            <Alert severity="warning">
              {t('random', { columns: request.random.map((name) => columnWord(name.replace(/^.*\./, ''))).join(', ') })}
            </Alert>
          )}
          {(showsAll ? commands : commands.slice(0, FIRST_STEPS)).map((step, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the steps never change, and may repeat.
            <Step key={at} request={request} step={step} />
          ))}
          {!showsAll && commands.length > FIRST_STEPS && (
            <Button onClick={() => setShowsAll(true)}>{t('allSteps', { count: steps.length })}</Button>
          )}
        </Stack>
      </Box>
      <Stack sx={{ flex: 'none', px: 2, py: 1, gap: 1, borderTop: 1, borderColor: 'divider' }}>
        {isWaiting && revision !== firstRevision && <Alert severity="warning">{t('rowsChanged')}</Alert>}
        <ErrorNotice error={approving.error} />
        {isWaiting && <ErrorNotice error={sql.error} onRetry={sql.refetch} />}
        {isWaiting && mayGrant && (
          <FormControlLabel
            sx={{ alignSelf: 'flex-end', mr: 0 }}
            label={proposalText('grant', { login: request.login })}
            control={<Checkbox checked={grants} onChange={(_event, isOn) => setGrants(isOn)} />}
          />
        )}
        {isWaiting ? (
          // On the right, clear of the notices in the window's left corner.
          <Stack direction="row" sx={{ gap: 1, justifyContent: 'flex-end' }}>
            {/* A double click must not approve rows that came up after the first. */}
            <Button
              variant="contained"
              disabled={!sql.data}
              loading={approving.isPending}
              onClick={(event) => event.detail < 2 && approving.mutate()}
            >
              {proposal ? proposalText('publish') : schedule ? scheduleText('add') : t('approve')}
            </Button>
            <Button variant="outlined" color="error" disabled={approving.isPending} onClick={() => setDeclining(true)}>
              {t('declineAsks')}
            </Button>
          </Stack>
        ) : (
          <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
            <Typography role="status" sx={{ flex: 1, fontWeight: 500 }}>
              {[stateOf(request), state === 'declined' && request.reason].filter(Boolean).join(': ')}
            </Typography>
            {call !== undefined && <Button onClick={() => showCalls({ id: call })}>{t('showInActivity')}</Button>}
          </Stack>
        )}
        {proposal && state === 'approved' && <Note>{proposalText('published')}</Note>}
        {!isWaiting && <Result ranAs={ranAs} status={approving.data} />}
      </Stack>
      {isDeclining && <DeclineDialog id={id} onClose={() => setDeclining(false)} />}
    </Stack>
  );
}
