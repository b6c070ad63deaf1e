import { Alert, Button, FormControlLabel, Switch, Tooltip } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CirclePause, CirclePlay } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../model/actions.ts';
import { guardsQuery } from '../model/people/guards.ts';
import { useRight, useSession } from '../model/session.ts';
import { call } from '../platform/api.ts';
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
