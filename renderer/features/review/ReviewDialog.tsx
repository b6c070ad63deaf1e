import { Alert, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, TextField } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useMemo } from 'react';
import { MAX_SUMMARY } from '../../../shared/api/registry.ts';
import { type RowChange, rowKey } from '../../../shared/registry/changeSet.ts';
import { findConflicts, resolveConflict, withoutChanges } from '../../../shared/registry/conflicts.ts';
import type { TableRow } from '../../../shared/registry/registryEdits.ts';
import { findProblems } from '../../../shared/registry/saveProblems.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { problemText } from '../../model/draft/problemText.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { registryQuery, useSavedRegistry } from '../../model/draft/registry.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { historyQueries } from '../../model/queryGroups.ts';
import { common } from '../../platform/common.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { ChangeList } from './ChangeList.tsx';
import { ConflictCard, conflictVersions } from './ConflictCard.tsx';
import { describeChanges, fullName, rowFinder, summarize } from './changeLines.ts';
import { ImpactSections } from './ImpactSections.tsx';
import { t } from './messages.ts';
import { useLockText } from './queries.ts';
import { Paged, Section } from './Section.tsx';

const LOCK_CHECK_MS = 2000;

type Props = {
  title: string;
  saveLabel: string;
  rows: RowChange[];
  onRows(rows: RowChange[]): void;
  note: string;
  onNote(note: string): void;
  /** For a revert: the changes that put back what was stored before. */
  restored?: RowChange[];
  /** For a revert: what it does to files, and whether a choice about one is still open. */
  files?: { view: ReactNode; isUndecided: boolean };
  /** Goes to a row that cannot be saved. */
  onShow?(row: TableRow): void;
  extraAction?: ReactNode;
  save(summary: string): Promise<void>;
  onClose(): void;
};

/** Changes in words with their impact, and all that stands between them and the store. */
export function ReviewDialog(props: Props): ReactNode {
  const { rows, onRows, note, restored, files, onShow, onClose } = props;
  // Conflicts show against the store as it is now, and the save looks once more.
  useQuery({ ...registryQuery, refetchOnMount: 'always' });
  const current = useSavedRegistry();
  const people = useQuery(peopleQuery).data;
  const lock = useLockText(LOCK_CHECK_MS);
  const readOnly = useReadOnlyReason();
  const find = useMemo(() => rowFinder(rows, current), [rows, current]);
  const groups = useMemo(() => describeChanges(rows, find, people), [rows, find, people]);
  const conflicts = useMemo(() => findConflicts(current, rows), [current, rows]);
  const problems = useMemo(() => findProblems(current, rows, restored), [current, rows, restored]);
  const saving = useMutation({
    mutationFn: () => props.save((note.trim() || summarize(groups)).slice(0, MAX_SUMMARY)),
    onError: () => invalidate(registryQuery, historyQueries),
  });

  const obstacle = readOnly ?? (saving.isPending ? null : lock);
  const isStopped = obstacle !== null || conflicts.length + problems.length > 0 || files?.isUndecided === true;
  const isEmpty = rows.length === 0 && !files;
  const isExplained =
    isStopped && saving.error instanceof Refusal && ['conflict', 'invalid', 'busy'].includes(saving.error.code);
  const change = (next: RowChange[]): void => {
    saving.reset();
    onRows(next);
  };
  const discard = (targets: readonly TableRow[]): void => change(withoutChanges(current, rows, targets));
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!saving.isPending) saving.mutate();
  };

  return (
    <Dialog open fullWidth maxWidth="md" onClose={() => !saving.isPending && onClose()}>
      <Box component="form" sx={{ display: 'contents' }} onSubmit={submit}>
        <DialogTitle>{props.title}</DialogTitle>
        <DialogContent tabIndex={0} inert={saving.isPending} sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}>
          {obstacle && <Alert severity="warning">{obstacle}</Alert>}
          {conflicts.length > 0 && (
            <Section title={t('conflicts')}>
              <Paged items={conflicts}>
                {(conflict) => (
                  <ConflictCard
                    key={`${rowKey(conflict.table, conflict.row.id)} ${conflict.kind === 'value' ? conflict.key : conflict.kind}`}
                    {...conflictVersions(conflict, current, find)}
                    onChoose={(side) => change(resolveConflict(current, rows, conflict, side))}
                  />
                )}
              </Paged>
            </Section>
          )}
          {problems.length > 0 && (
            <Section title={t('problems')}>
              <Paged items={problems}>
                {(problem) => (
                  <Alert
                    key={`${rowKey(problem.table, problem.row.id)} ${problem.key} ${problem.code}`}
                    severity="error"
                    action={
                      <Button color="inherit" onClick={() => (onShow ? onShow(problem) : discard([problem]))}>
                        {t(onShow ? 'show' : 'skip')}
                      </Button>
                    }
                  >
                    <b>{fullName(find, problem)}</b> {problemText(problem)}
                  </Alert>
                )}
              </Paged>
            </Section>
          )}
          <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)', gap: 3 }}>
            <Section title={t('changes')}>
              {isEmpty && t('nothingLeft')}
              <ChangeList groups={groups} onDiscard={(line) => discard(line.rows)} />
              {files?.view}
            </Section>
            <Stack sx={{ gap: 2 }}>
              <ImpactSections current={current} rows={rows} />
            </Stack>
          </Box>
        </DialogContent>
        <ErrorNotice error={!isExplained && saving.error} sx={{ mx: 2.5, mb: 1.5, maxHeight: 160, overflow: 'auto' }} />
        <DialogActions>
          {props.extraAction}
          <TextField
            autoFocus
            fullWidth
            value={note}
            placeholder={t('note')}
            onChange={({ target }) => props.onNote(target.value)}
            slotProps={{ htmlInput: { 'aria-label': t('note'), maxLength: MAX_SUMMARY } }}
          />
          <Button variant="outlined" disabled={saving.isPending} onClick={onClose}>
            {common('cancel')}
          </Button>
          <Button type="submit" variant="contained" loading={saving.isPending} disabled={isStopped || isEmpty}>
            {props.saveLabel}
          </Button>
        </DialogActions>
      </Box>
    </Dialog>
  );
}
