import { Alert, Button, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck, RefreshCw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Difference } from '../../../shared/archive/archive.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useRight, useSession } from '../../model/session.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Split } from '../../ui/Split.tsx';
import { DifferenceDetails } from './DifferenceDetails.tsx';
import { DifferenceList } from './DifferenceList.tsx';
import { t } from './messages.ts';
import { comparisonQuery } from './queries.ts';
import { type Opened, useComparison } from './state.ts';
import { useTransfer } from './useTransfer.tsx';
import { Warnings } from './Warnings.tsx';

function useWhyNoFiles(): string | null {
  const { isLiveFolder } = useSession().store;
  if (!useRight('saveModules')) return t('noFileRight');
  return isLiveFolder ? null : t('notLive');
}

export function ComparisonView({ opened }: { opened: Opened }): ReactNode {
  const { data: latest, error, isFetching, refetch } = useQuery(comparisonQuery(opened));
  // What a folder held before it became unreadable is no longer true.
  const data = error ? undefined : latest;
  const ticked = useComparison((state) => state.ticked);
  const [shownId, setShownId] = useState<string>();
  const transfer = useTransfer(opened);
  const readOnlyReason = useReadOnlyReason();
  const mayTransfer = useRight('saveRegistry');
  const whyNoFiles = useWhyNoFiles();

  const differences = data?.differences ?? [];
  const chosen = differences.filter(({ id }) => ticked.has(id));
  const shown = differences.find(({ id }) => id === shownId) ?? differences[0];
  const mayTick = ({ kind }: Difference): boolean => !readOnlyReason && (kind !== 'file' || !whyNoFiles);
  const whyDisabled = readOnlyReason ?? (differences.some(({ kind }) => kind === 'file') && whyNoFiles);
  const facts = data && [data.origin.domain, data.origin.stamp, t('count', { count: differences.length })];
  const list = shown && (
    <DifferenceList differences={differences} shownId={shown.id} onShow={setShownId} mayTick={mayTick} />
  );
  return (
    <>
      <Stack sx={{ flex: 'none', px: 1.5, py: 1, gap: 1, borderBottom: 1, borderColor: 'divider' }}>
        <Stack direction="row" sx={{ pl: 0.5, gap: 1, alignItems: 'center' }}>
          <Typography variant="subtitle2" component="h2" noWrap title={opened.name}>
            {opened.name}
          </Typography>
          <Typography noWrap sx={{ flex: 1, color: 'text.secondary' }}>
            {facts?.filter(Boolean).join(' · ')}
          </Typography>
          <IconAction icon={RefreshCw} label={t('compareAgain')} disabled={isFetching} onClick={() => refetch()} />
          <IconAction icon={X} label={t('closeComparison')} onClick={() => useComparison.setState({ opened: null })} />
          {mayTransfer && (
            <Button
              variant="contained"
              disabled={chosen.length === 0}
              loading={transfer.isRunning}
              onClick={() => data && transfer.start(chosen, data)}
              sx={{ flex: 'none' }}
            >
              {chosen.length === 0 ? t('transfer') : t('transferCount', { count: chosen.length })}
            </Button>
          )}
        </Stack>
        <ErrorNotice error={error} />
        {transfer.status}
        <Warnings warnings={data?.warnings ?? []} />
        {data?.partial && <Typography sx={{ pl: 0.5, color: 'text.secondary' }}>{t('partial')}</Typography>}
        {whyDisabled && (
          <Alert severity="info" role="note">
            {whyDisabled}
          </Alert>
        )}
      </Stack>
      {!data && !error && <Loading />}
      {data && !shown && (
        <EmptyState icon={CircleCheck} title={t('same')}>
          {t(data.partial ? 'samePartial' : 'sameHint')}
        </EmptyState>
      )}
      {shown && (
        <Split
          id="comparison"
          panes={[
            { id: 'list', size: 420, min: 260, content: list },
            { id: 'details', min: 300, content: <DifferenceDetails difference={shown} /> },
          ]}
        />
      )}
    </>
  );
}
