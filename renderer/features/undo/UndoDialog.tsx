import { Alert, Box, Button, Checkbox, FormControlLabel, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { UndoResult } from '../../../shared/api/undo.ts';
import { type Conflict, isUnchanged } from '../../../shared/writes/changes.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { notify } from '../../platform/notify.tsx';
import { queryClient } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { ChangesView, Note, RowName } from './ChangesView.tsx';
import { describeChanges } from './describe.ts';
import { t } from './messages.ts';
import { invalidateAfterWrite, type UndoSubject, undoCalls, undoPreviewQuery } from './queries.ts';
import { RowList, Value } from './RowValuesView.tsx';
import { columnWord, tableWord } from './shopWords.ts';

function ConflictRow({ conflict }: { conflict: Conflict }): ReactNode {
  const { kind, table, key, name, other = '', values = [] } = conflict;
  return (
    <li>
      <div>
        <small>{table ? tableWord(table) : t('files')}</small> <RowName table={table} name={name} rowKey={key} />
      </div>
      <div>
        <span>{t(`conflict_${kind}`, { other: tableWord(other || table) })}</span>
        {values.map(({ column, before, after, now }) => (
          <span key={column}>
            <small>
              {columnWord(column)}: {t('wasBefore')}
            </small>{' '}
            <Value value={before} other={now} />
            <small>, {t('leftByCall')}</small> <Value value={after} other={now} />
            <small>, {t('isNow')}</small>{' '}
            <b>
              <Value value={now} other={after} />
            </b>
          </span>
        ))}
      </div>
    </li>
  );
}

function Conflicts({ conflicts, conflictCount }: UndoResult): ReactNode {
  return (
    <Box component="section" aria-label={t('conflicts')}>
      <Alert severity="warning" sx={{ mb: 1 }}>
        {t('conflictCount', { count: conflictCount })}
      </Alert>
      <RowList>
        {conflicts.map((conflict, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row may conflict twice, and a table may have no key.
          <ConflictRow key={at} conflict={conflict} />
        ))}
      </RowList>
      {conflicts.length > 0 && conflicts.length < conflictCount && (
        <Note>{t('firstShown', { count: conflicts.length })}</Note>
      )}
    </Box>
  );
}

/** Shows what will go back and what conflicts, and takes back exactly the calls that it showed. */
export function UndoDialog({ of, onClose }: { of: UndoSubject; onClose(): void }): ReactNode {
  const preview = useQuery(undoPreviewQuery(of));
  const maySkip = useRight('saveModules');
  const [skipConflicts, setSkipConflicts] = useState(false);
  const undoing = useMutation({
    mutationFn: (calls: number[]) => undoCalls({ of: calls, skipConflicts }),
    async onSuccess(result) {
      const { state, changes, conflictCount, warning } = result;
      if (state !== 'done') return void queryClient.setQueryData(undoPreviewQuery(of).queryKey, result);
      await invalidateAfterWrite();
      const { unrecorded, ...recorded } = changes;
      const isWhole = !unrecorded && conflictCount === 0 && !isUnchanged(recorded);
      const text = isUnchanged(recorded)
        ? t('nothingUndoneNotice')
        : t(isWhole ? 'undoneNotice' : 'partlyUndoneNotice', { changes: describeChanges(changes) });
      notify(warning ? `${text}\n${warning}` : text, { tone: warning || !isWhole ? 'warning' : 'success' });
      onClose();
    },
    meta: { showsError: true },
  });
  const plan = preview.data;
  const hasConflicts = Boolean(plan?.conflictCount);
  const isReady = plan && !isUnchanged(plan.changes) && (!hasConflicts || skipConflicts);
  const actions = (
    <>
      <Button variant="outlined" autoFocus disabled={undoing.isPending} onClick={onClose}>
        {common('cancel')}
      </Button>
      <Button type="submit" variant="contained" disabled={!isReady} loading={undoing.isPending}>
        {t('undo')}
      </Button>
    </>
  );
  const skip = <Checkbox checked={skipConflicts} onChange={(_event, on) => setSkipConflicts(on)} />;
  const outcome = (
    <>
      {hasConflicts &&
        (maySkip ? <FormControlLabel label={t('skipConflicts')} control={skip} /> : <Note>{t('askOwner')}</Note>)}
      {undoing.data?.state === 'conflicts' && <Alert severity="info">{t('newConflicts')}</Alert>}
      <ErrorNotice error={undoing.error} />
    </>
  );
  const count = plan?.calls.length ?? (Array.isArray(of) ? of.length : 0);
  const callsTitle = t(count === 1 ? 'undoOneTitle' : 'undoManyTitle', { count });
  return (
    <FormDialog
      title={Array.isArray(of) ? callsTitle : t('undoConversationTitle')}
      actions={actions}
      outcome={outcome}
      onSubmit={() => isReady && !undoing.isPending && undoing.mutate(plan.calls)}
      onClose={() => undoing.isPending || onClose()}
    >
      <ErrorNotice error={preview.error} onRetry={preview.refetch} />
      {preview.isPending && <Loading />}
      {plan && hasConflicts && <Conflicts {...plan} />}
      {plan && (
        <Box component="section" aria-label={t('goesBack')}>
          <Typography sx={{ color: 'text.secondary', mb: 0.5 }}>{t('goesBack')}</Typography>
          <ChangesView key={preview.dataUpdatedAt} changes={plan.changes} />
        </Box>
      )}
    </FormDialog>
  );
}
