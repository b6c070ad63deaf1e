import { Alert, FormControlLabel, Switch } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRight, useSession } from '../../model/session.ts';
import { hostKind } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { t } from './messages.ts';
import { keeperQuery, schedulesQuery, setKeeper } from './queries.ts';

/** Says what will make the runs once this window has closed. Only a runner that was heard from lately is named. */
export function Runner(): ReactNode {
  const { store, isDirect } = useSession();
  const maySwitch = useRight('saveRegistry');
  const list = useQuery(schedulesQuery);
  const keeper = useQuery(keeperQuery);
  const switching = useMutation({
    mutationFn: (isOn: boolean) => setKeeper({ isOn }),
    onSettled: () => invalidate(keeperQuery, schedulesQuery),
    meta: { showsError: true },
  });
  if (!list.data || list.isError || keeper.isPending) return null;
  const [runner] = list.data.runners;
  const isOverSsh = typeof keeper.data === 'boolean';
  const runsHere = isDirect && hostKind !== 'server' && store.isLiveFolder;
  const advice = isOverSsh ? '' : ` ${t('otherRunners')}`;
  const absence = keeper.data ? t('keeperSilent') : t(runsHere ? 'onlyWindow' : 'noRunner') + advice;
  return (
    <>
      <Alert
        role="status"
        severity={runner ? (runner.kind === 'cron' ? 'info' : 'success') : 'warning'}
        sx={{ flex: 'none' }}
      >
        {runner ? t(`runner_${runner.kind}`, { minutes: Math.ceil((runner.secondsAgo + 1) / 60) }) : absence}
        {isOverSsh && maySwitch && (
          <FormControlLabel
            label={t('keepRunning')}
            disabled={switching.isPending}
            control={<Switch checked={keeper.data === true} onChange={(_event, isOn) => switching.mutate(isOn)} />}
            sx={{ display: 'flex', width: 'fit-content', m: 0, mt: 0.5, gap: 0.5 }}
          />
        )}
      </Alert>
      <ErrorNotice error={switching.error ?? keeper.error} />
    </>
  );
}
