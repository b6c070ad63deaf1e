import { Alert, Box, Button, Checkbox, FormControlLabel, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { UndoResult } from '../../../shared/api/undo.ts';
import { withoutSends } from '../../../shared/web/requests.ts';
import { isUnchanged } from '../../../shared/writes/changes.ts';
import { withoutUnseenTriggers } from '../../../shared/writes/unseenTriggers.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { notify } from '../../platform/notify.tsx';
import { queryClient } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { ChangesView } from './ChangesView.tsx';
import { describeChanges, hostsSentTo } from './describe.ts';
import { t } from './messages.ts';
import { Note } from './Note.tsx';
import { invalidateAfterWrite, undoCalls, undoPreviewQuery } from './queries.ts';
import type { UndoQuestion } from './state.ts';

function keptOf({ things, conflictCount }: UndoResult): number {
  return things?.kept ?? conflictCount;
}

function announce(result: UndoResult): void {
  const { changes, warning } = result;
  const { unrecorded, ...recorded } = withoutUnseenTriggers(changes);
  const kept = keptOf(result);
  const isWhole = !unrecorded && kept === 0 && !isUnchanged(recorded);
  const text = isUnchanged(recorded)
    ? t('nothingUndoneNotice')
    : t(isWhole ? 'undoneNotice' : 'partlyUndoneNotice', { changes: describeChanges(withoutSends(changes)) });
  const hosts = hostsSentTo(changes);
  const lines = [text, hosts && t('sent', { hosts }), kept > 0 && t('stayedNotice', { count: kept }), warning].filter(
    Boolean,
  );
  notify(lines.join('\n'), { tone: warning || !isWhole ? 'warning' : 'success' });
}

function titleOf({ of, only, name }: UndoQuestion, plan: UndoResult | undefined): string {
  if (only) return name ? t('putBackOneTitle', { name }) : t('putBackTitle', { count: only.length });
  if (!Array.isArray(of)) return t('undoConversationTitle');
  const count = plan?.calls.length ?? of.length;
  return t(count === 1 ? 'undoOneTitle' : 'undoManyTitle', { count });
}

/** Shows what will go back and what conflicts. It takes back the calls that it showed, and skips only conflicts that it showed. */
export function UndoDialog({ onClose, ...question }: UndoQuestion & { onClose(): void }): ReactNode {
  const { of, only, onDone } = question;
  const previewQuery = undoPreviewQuery({ of, only });
  const preview = useQuery(previewQuery);
  const maySkip = useRight('saveModules');
  const [skipsConflicts, setSkipsConflicts] = useState(false);
  const undoing = useMutation({
    mutationFn: ({ calls, conflictIds = [] }: UndoResult) =>
      undoCalls({ of: calls, only, skipConflicts: skipsConflicts && conflictIds }),
    async onSuccess(result) {
      setSkipsConflicts(false);
      if (result.state !== 'done') return void queryClient.setQueryData(previewQuery.queryKey, result);
      await invalidateAfterWrite();
      announce(result);
      onDone?.();
      onClose();
    },
    meta: { showsError: true },
  });
  const plan = preview.data;
  const hasConflicts = Boolean(plan?.conflictCount);
  const hasWork = plan !== undefined && !isUnchanged(withoutUnseenTriggers(plan.changes));
  const isReady = hasWork && (!hasConflicts || skipsConflicts);
  const actions = (
    <>
      <Button variant="outlined" autoFocus disabled={undoing.isPending} onClick={onClose}>
        {common('cancel')}
      </Button>
      <Button type="submit" variant="contained" disabled={!isReady} loading={undoing.isPending}>
        {t(only ? 'putBack' : 'undo')}
      </Button>
    </>
  );
  const skip = <Checkbox checked={skipsConflicts} onChange={(_event, on) => setSkipsConflicts(on)} />;
  const outcome = (
    <>
      {hasConflicts &&
        hasWork &&
        (maySkip ? <FormControlLabel label={t('skipConflicts')} control={skip} /> : <Note>{t('askOwner')}</Note>)}
      {undoing.data?.state === 'conflicts' && <Alert severity="info">{t('newConflicts')}</Alert>}
      <ErrorNotice error={undoing.error} />
    </>
  );
  const unchosen = plan?.things?.unchosen ?? 0;
  return (
    <FormDialog
      title={titleOf(question, plan)}
      actions={actions}
      outcome={outcome}
      onSubmit={() => isReady && !undoing.isPending && undoing.mutate(plan)}
      onClose={() => undoing.isPending || onClose()}
    >
      <ErrorNotice error={preview.error} onRetry={preview.refetch} />
      {preview.isPending && <Loading />}
      {plan && hasConflicts && (
        <Alert severity="warning">
          {hasWork ? t('keptCount', { count: keptOf(plan) }) : `${t('keptAll')} ${t('undoLaterFirst')}`}
        </Alert>
      )}
      {plan?.callsNotKept ? <Alert severity="warning">{t('callsNotKept', { count: plan.callsNotKept })}</Alert> : null}
      {plan && (
        <Box component="section" aria-label={t('goesBack')}>
          <Typography sx={{ color: 'text.secondary' }}>{t('goesBack')}</Typography>
          <ChangesView
            key={preview.dataUpdatedAt}
            changes={plan.changes}
            source={plan.calls.length > 0 ? { undo: plan.calls, only } : undefined}
            version={preview.dataUpdatedAt}
          />
          {unchosen > 0 && <Note>{t('unchosen', { count: unchosen })}</Note>}
        </Box>
      )}
    </FormDialog>
  );
}
