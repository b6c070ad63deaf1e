import { Alert, Button, FormControlLabel, Switch, Tooltip } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CirclePause, CirclePlay } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useActions } from '../model/actions.ts';
import { navigate } from '../model/navigation.ts';
import { guardsQuery } from '../model/people/guards.ts';
import { currentSession, useRight, useSession } from '../model/session.ts';
import { call } from '../platform/api.ts';
import { notify } from '../platform/notify.tsx';
import { invalidate } from '../platform/queryClient.ts';
import { t } from './messages.ts';

/** `setPaused` is absent for those who may only see the pause. */
function usePause(): { isPaused: boolean; setPaused?(isPaused: boolean): void } {
  const { hasState } = useSession().store;
  const mayPause = useRight('saveRegistry') && hasState;
  const isPaused = useQuery(guardsQuery).data?.isPaused ?? false;
  const { mutate } = useMutation({
    mutationFn: (next: boolean) => call('guards.set', { isPaused: next }),
    onSettled: () => invalidate(guardsQuery),
  });
  return { isPaused, setPaused: mayPause ? mutate : undefined };
}

export function PauseSwitch(): ReactNode {
  const { isPaused, setPaused } = usePause();
  const toggle = (): void => setPaused?.(!isPaused);
  const [label, icon] = isPaused ? [t('resumeAgents'), CirclePlay] : [t('pauseAgents'), CirclePause];
  useActions([{ id: 'agents.pause', label, icon, disabled: !setPaused, run: toggle }]);
  if (!setPaused) return null;
  return (
    <Tooltip title={t('pauseHint')} describeChild>
      <FormControlLabel
        label={t('pauseAgents')}
        control={<Switch color="warning" checked={isPaused} onChange={toggle} />}
        slotProps={{ typography: { noWrap: true, sx: { fontSize: 12 } } }}
        sx={{ flex: 'none', m: 0, px: 0.5, gap: 0.25, color: isPaused ? 'warning.main' : 'text.secondary' }}
      />
    </Tooltip>
  );
}

export function PauseBanner(): ReactNode {
  const { isPaused, setPaused } = usePause();
  if (!isPaused) return null;
  const resume = setPaused && (
    <Button color="inherit" onClick={() => setPaused(false)}>
      {t('resumeAgents')}
    </Button>
  );
  return (
    <Alert
      severity="warning"
      square
      role="status"
      icon={<CirclePause />}
      action={resume}
      sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
    >
      {t('paused')}
    </Alert>
  );
}

function showWaiting(): void {
  focus();
  navigate({ screen: 'approvals' });
}

/** A browser takes this question only from a click. */
export function askToNotify(): void {
  if (globalThis.Notification?.permission === 'default') void Notification.requestPermission();
}

/** The number of agents' requests that wait for this person. Each new one is announced, in the window or outside it. */
export function useWaitingCount(): number {
  const { data } = useQuery({ ...guardsQuery, refetchIntervalInBackground: true });
  const newest = data?.newestWaiting;
  const announced = useRef(newest);
  useEffect(() => {
    announced.current ??= newest;
    if (newest === undefined || newest <= (announced.current ?? 0)) return;
    announced.current = newest;
    if (document.hasFocus() || globalThis.Notification?.permission !== 'granted') {
      notify(t('newRequest'), { tone: 'info', action: { label: t('show'), run: showWaiting } });
    } else {
      const { name } = currentSession().store;
      new Notification(name, { body: t('newRequest'), tag: `request ${name} ${newest}` }).onclick = showWaiting;
    }
  }, [newest]);
  return data?.waiting ?? 0;
}
