import { Alert, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { needsAttention, type Schedule } from '../../shared/api/schedules.ts';
import { showSchedules } from '../features/activity/filters.ts';
import { t } from '../features/schedules/messages.ts';
import { schedulesQuery } from '../features/schedules/queries.ts';
import { useActions } from '../model/actions.ts';
import { pollUnlessRefused } from '../model/people/queries.ts';
import { formatList } from '../platform/format.ts';
import { persisted } from '../platform/persisted.ts';

const NAMED = 3;
const POLL_MS = 30_000;

/** The runs that this person has hidden the banner for. */
const useHidden = persisted<{ runs: string[] }>('hiddenRuns', { runs: [] });

const isWaiting = ({ lastRun }: Schedule): boolean => lastRun?.request?.state === 'waiting';
const keyOf = ({ lastRun }: Schedule): string => `${lastRun?.id} ${lastRun?.request?.state}`;

function sentence(key: 'someFailed' | 'someWait', schedules: readonly Schedule[]): string {
  const names = schedules.slice(0, NAMED).map(({ name }) => t('quoted', { name }));
  const rest = schedules.length > NAMED ? [t('others', { count: schedules.length - NAMED })] : [];
  return schedules.length > 0 ? t(key, { names: formatList([...names, ...rest]) }) : '';
}

/** Puts a failed or held run in plain sight, on every screen. */
export function SchedulesBanner(): ReactNode {
  const { data } = useQuery({ ...schedulesQuery, refetchInterval: (query) => pollUnlessRefused(query) && POLL_MS });
  const schedules = data?.schedules ?? [];
  useActions([{ id: 'schedules.show', label: t('title'), icon: CalendarClock, run: showSchedules }]);
  const hidden = useHidden((state) => state.runs);
  const troubled = schedules.filter(({ lastRun }) => lastRun && needsAttention(lastRun));
  const shown = troubled.filter((schedule) => !hidden.includes(keyOf(schedule)));
  if (shown.length === 0) return null;
  const failed = shown.filter((schedule) => !isWaiting(schedule));
  return (
    <Alert
      severity={failed.length > 0 ? 'error' : 'warning'}
      square
      role="status"
      icon={<CalendarClock />}
      action={
        <>
          <Button color="inherit" onClick={showSchedules}>
            {t('show')}
          </Button>
          <Button color="inherit" onClick={() => useHidden.setState({ runs: troubled.map(keyOf) })}>
            {t('hide')}
          </Button>
        </>
      }
      sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
    >
      {sentence('someFailed', failed)} {sentence('someWait', shown.filter(isWaiting))}
    </Alert>
  );
}
