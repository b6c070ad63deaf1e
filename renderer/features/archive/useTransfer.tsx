import { Alert, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { countBy, difference, sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Comparison, Difference } from '../../../shared/archive/archive.ts';
import { currentSession } from '../../model/session.ts';
import { notify } from '../../platform/notify.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { t } from './messages.ts';
import { refreshAfterTransfer, revertTransfer, transferArchive } from './queries.ts';
import { type Opened, ofSource, useComparison, useHasUnsavedEdits } from './state.ts';

/** The files of the tools being added that the store lacks, and that are not chosen. */
function filesLeftOut(chosen: readonly Difference[], all: readonly Difference[]): string[] {
  const units = new Set(chosen.flatMap(({ kind, change, unit }) => (kind === 'tool' && change === 'add' ? unit : [])));
  return difference(all, chosen).flatMap(({ file, change, unit }) =>
    file && change === 'add' && units.has(unit) ? file : [],
  );
}

function confirmTransfer(
  chosen: readonly Difference[],
  all: readonly Difference[],
  hasUnsaved: boolean,
  origin: string,
): Promise<boolean> {
  const leftOut = filesLeftOut(chosen, all);
  const addsCommands = chosen.some(({ kind, change }) => change === 'add' && (kind === 'tool' || kind === 'command'));
  const { add = 0, change = 0, remove = 0 } = countBy(chosen, (one) => one.change);
  const grants = sumBy(chosen, (one) => one.grants ?? 0);
  const here = currentSession().store.name;
  const isForeign = origin !== '' && origin !== here;
  const lines = [
    isForeign && t('transferForeign', { origin, here }),
    t('transferTotals', { add, change, remove }),
    leftOut.length > 0 && ofSource('transferNoModule', { files: leftOut.join(', ') }),
    addsCommands && ofSource('transferUngranted'),
    grants > 0 && t('transferGrants', { count: grants }),
    chosen.some((one) => one.kind === 'file' && one.change !== 'remove') && ofSource('transferCode'),
    hasUnsaved && t('transferUnsaved'),
  ];
  return confirm({
    title: t('transferQuestion', { count: chosen.length }),
    body: lines.filter(Boolean).join('\n\n'),
    confirmLabel: t('transfer'),
    danger: remove > 0 || leftOut.length > 0,
  });
}

type Transfer = {
  start(chosen: readonly Difference[], comparison: Comparison): Promise<void>;
  isRunning: boolean;
  status: ReactNode;
};

/** Starts a transfer; `status` shows its refusal, or its result with the way back. */
export function useTransfer({ name, read }: Opened): Transfer {
  const hasUnsaved = useHasUnsavedEdits();
  const transfer = useMutation({
    meta: { showsError: true },
    mutationFn: async (differences: string[]) =>
      transferArchive({ source: await read(), differences, summary: t('summary', { name }) }),
    onSuccess: () => useComparison.setState({ ticked: new Set() }),
    onSettled: refreshAfterTransfer,
  });
  const revert = useMutation({
    mutationFn: (id: number) => revertTransfer({ id, summary: t('revertSummary', { name }) }),
    onSuccess() {
      transfer.reset();
      notify(t('reverted'));
    },
    onSettled: refreshAfterTransfer,
  });
  const { changeSetId, transferred = 0, afterWriteError } = transfer.data ?? {};
  const revertButton = changeSetId && (
    <Button color="inherit" loading={revert.isPending} onClick={() => revert.mutate(changeSetId)}>
      {t('revert')}
    </Button>
  );
  return {
    async start(chosen, { differences, origin }) {
      if (await confirmTransfer(chosen, differences, hasUnsaved, origin.domain))
        transfer.mutate(chosen.map(({ id }) => id));
    },
    isRunning: transfer.isPending,
    status: (
      <>
        <ErrorNotice error={transfer.error ?? afterWriteError} sx={{ maxHeight: 200, overflow: 'auto' }} />
        {transfer.data && (
          <Alert role="status" action={revertButton}>
            {t('transferred', { count: transferred })}
          </Alert>
        )}
      </>
    ),
  };
}
