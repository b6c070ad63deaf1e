import { Alert, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, TextField } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useEffect, useMemo } from 'react';
import { MAX_SUMMARY } from '../../../shared/api/registry.ts';
import { type RowChange, rowKey, type TableRow } from '../../../shared/registry/changeSet.ts';
import { findConflicts } from '../../../shared/registry/conflicts.ts';
import { findProblems } from '../../../shared/registry/saveProblems.ts';
import { withoutChanges } from '../../../shared/registry/takeBack.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { problemText } from '../../model/draft/problemText.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { notesQueries, registryQuery, useSavedRegistry, useStoredFor } from '../../model/draft/registry.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { historyQueries } from '../../model/queryGroups.ts';
import { common } from '../../platform/common.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { ChangeList } from './ChangeList.tsx';
import { Conflicts } from './Conflicts.tsx';
import { type ChangeLine, describeChanges, fullName, namesFor, otherLinesAltered, summarize } from './changeLines.ts';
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

/** A save removes the button that opened the review, and draws new rows anew under their real ids. */
function focusScreenIfLost(): void {
  if (document.activeElement !== document.body) return;
  document
    .querySelector<HTMLElement>(
      'main [tabindex="0"]:is([role="tree"], [role="option"], [role="grid"], [role="gridcell"])',
    )
    ?.focus();
}

/** Lists changes with their impact, and the conflicts and problems that must be settled before a save. */
export function ReviewDialog(props: Props): ReactNode {
  const { rows, onRows, note, restored, files, onShow, onClose } = props;
  // Conflicts show against the store as it is now, and the save looks once more.
  useQuery({ ...registryQuery, refetchOnMount: 'always' });
  const stored = useStoredFor(rows);
  const saved = useSavedRegistry();
  const current = stored ?? saved;
  const people = useQuery(peopleQuery).data;
  const lock = useLockText(rows, LOCK_CHECK_MS);
  const readOnly = useReadOnlyReason();
  const names = useMemo(() => namesFor(rows, [current], people), [rows, current, people]);
  const groups = useMemo(() => describeChanges(rows, names), [rows, names]);
  const conflicts = useMemo(() => (stored ? findConflicts(stored, rows) : []), [stored, rows]);
  const problems = useMemo(() => {
    const undecided = new Set(conflicts.map(({ table, row }) => rowKey(table, row.id)));
    return findProblems(current, rows, restored).filter(({ table, row }) => !undecided.has(rowKey(table, row.id)));
  }, [current, rows, restored, conflicts]);
  useEffect(() => () => void setTimeout(focusScreenIfLost), []);
  const saving = useMutation({
    mutationFn: () => props.save(note.trim() || summarize(groups)),
    onError: () => invalidate(registryQuery, notesQueries, historyQueries),
  });

  const whyDisabled = readOnly ?? (saving.isPending ? null : lock);
  const isBlocked =
    !stored || whyDisabled !== null || conflicts.length + problems.length > 0 || files?.isUndecided === true;
  const isEmpty = rows.length === 0 && !files;
  const isExplained =
    isBlocked && saving.error instanceof Refusal && ['conflict', 'invalid', 'busy'].includes(saving.error.code);
  const change = (next: RowChange[]): void => {
    saving.reset();
    onRows(next);
  };
  const leaveOut = async (targets: readonly TableRow[], line?: ChangeLine): Promise<void> => {
    const next = withoutChanges(current, rows, targets);
    const others = line ? otherLinesAltered(groups, line, rows, next) : [];
    const body = [t('leaveOutTooHint'), ...others.map(({ text }) => `• ${text}`)].join('\n');
    if (others.length === 0 || (await confirm({ title: t('leaveOutToo'), body, confirmLabel: t('skip') })))
      change(next);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!saving.isPending) saving.mutate();
  };

  return (
    <Dialog open fullWidth maxWidth="md" onClose={() => !saving.isPending && onClose()}>
      <Box component="form" sx={{ display: 'contents' }} onSubmit={submit}>
        <DialogTitle>{props.title}</DialogTitle>
        <DialogContent tabIndex={0} inert={saving.isPending} sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}>
          {whyDisabled && <Alert severity="warning">{whyDisabled}</Alert>}
          {conflicts.length > 0 && (
            <Conflicts conflicts={conflicts} current={current} rows={rows} names={names} onRows={change} />
          )}
          {problems.length > 0 && (
            <Section title={t('problems')}>
              <Paged items={problems}>
                {(problem) => (
                  <Alert
                    key={`${rowKey(problem.table, problem.row.id)} ${problem.key} ${problem.code}`}
                    severity="error"
                    action={
                      <Button color="inherit" onClick={() => (onShow ? onShow(problem) : leaveOut([problem]))}>
                        {t(onShow ? 'show' : 'skip')}
                      </Button>
                    }
                  >
                    <b>{fullName(names, problem)}</b> {problemText(problem)}
                  </Alert>
                )}
              </Paged>
            </Section>
          )}
          <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)', gap: 3 }}>
            <Section title={t('changes')}>
              {isEmpty && t('nothingLeft')}
              <ChangeList groups={groups} onDiscard={(line) => leaveOut(line.rows, line)} />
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
          <Button type="submit" variant="contained" loading={saving.isPending} disabled={isBlocked || isEmpty}>
            {props.saveLabel}
          </Button>
        </DialogActions>
      </Box>
    </Dialog>
  );
}
