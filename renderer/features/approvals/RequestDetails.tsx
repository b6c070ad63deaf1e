import { Alert, Box, Button, Stack, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { HeldRequest, RequestStatus } from '../../../shared/api/approvals.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { ChangesView, Note } from '../undo/ChangesView.tsx';
import { columnWord } from '../undo/shopWords.ts';
import { UndoOffer } from '../undo/UndoOffer.tsx';
import { t } from './messages.ts';
import { approve, decline, invalidateAfterDecision } from './queries.ts';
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

/** How the approved call ended. Of a pool, that is how its last step did. */
function Result({ outcome, pool, undo }: RequestStatus): ReactNode {
  if (undo?.written) return <UndoOffer call={undo.written.call} />;
  const last = outcome ?? pool?.steps.at(-1);
  const effects = outcome ?? pool;
  if (!last) return null;
  return (
    <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
      <VerdictMark verdict={last.verdict} />
      <Box sx={{ flex: 1, maxHeight: 80, overflow: 'auto' }}>
        {[last.kind === 'answer' ? last.message : last.text, pool?.message, effects?.afterWriteError]
          .filter(Boolean)
          .join(' ')}
      </Box>
      {effects?.written && <UndoOffer call={effects.written.call} />}
    </Stack>
  );
}

export function stateOf({ state, decidedBy = '' }: HeldRequest): string {
  return t(state, { login: decidedBy });
}

/** Give it a new key for a new request. */
export function RequestDetails({ request }: { request: HeldRequest }): ReactNode {
  const { id, revision, state, steps, changes } = request;
  const [firstRevision] = useState(revision);
  const [isDeclining, setDeclining] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const approving = useMutation({
    mutationFn: () => approve({ id, revision }),
    onSettled: invalidateAfterDecision,
    meta: { showsError: true },
  });
  const isWaiting = state === 'waiting';
  const facts = [t('askedBy', { login: request.login }), request.client, formatMoment(request.at)];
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
          <div>
            <Typography component="h3" variant="subtitle1">
              {t(isWaiting ? 'wouldChange' : 'asShown')}
            </Typography>
            {changes ? (
              <ChangesView key={revision} changes={changes} />
            ) : (
              <Alert severity="warning">{t('obstacle', { cause: request.obstacle ?? '' })}</Alert>
            )}
          </div>
          {isWaiting && request.random && (
            <Alert severity="warning">
              {t('random', { columns: request.random.map((name) => columnWord(name.replace(/^.*\./, ''))).join(', ') })}
            </Alert>
          )}
          {(showsAll ? steps : steps.slice(0, FIRST_STEPS)).map((step, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the steps never change, and may repeat.
            <Step key={at} request={request} step={step} />
          ))}
          {!showsAll && steps.length > FIRST_STEPS && (
            <Button onClick={() => setShowsAll(true)}>{t('allSteps', { count: steps.length })}</Button>
          )}
        </Stack>
      </Box>
      <Stack sx={{ flex: 'none', px: 2, py: 1, gap: 1, borderTop: 1, borderColor: 'divider' }}>
        {isWaiting && revision !== firstRevision && <Alert severity="warning">{t('rowsChanged')}</Alert>}
        <ErrorNotice error={approving.error} />
        {isWaiting ? (
          <Stack direction="row" sx={{ gap: 1 }}>
            {/* A double click must not approve rows that came up after the first. */}
            <Button
              variant="contained"
              loading={approving.isPending}
              onClick={(event) => event.detail < 2 && approving.mutate()}
            >
              {t('approve')}
            </Button>
            <Button variant="outlined" color="error" disabled={approving.isPending} onClick={() => setDeclining(true)}>
              {t('declineAsks')}
            </Button>
          </Stack>
        ) : (
          <Typography role="status" sx={{ fontWeight: 500 }}>
            {[stateOf(request), request.reason].filter(Boolean).join(': ')}
          </Typography>
        )}
        {approving.data && <Result {...approving.data} />}
      </Stack>
      {isDeclining && <DeclineDialog id={id} onClose={() => setDeclining(false)} />}
    </Stack>
  );
}
