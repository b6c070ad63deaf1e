import type { ActivityFilter } from '../../../shared/api/activity.ts';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { navigate } from '../../model/navigation.ts';
import { persisted } from '../../platform/persisted.ts';
import { closeChangeDialogs } from '../undo/state.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** How far back each period reaches, and how long one bar of its chart is. */
export const PERIODS = {
  hour: { lengthMs: HOUR, stepMs: MINUTE },
  day: { lengthMs: DAY, stepMs: 30 * MINUTE },
  week: { lengthMs: 7 * DAY, stepMs: 3 * HOUR },
  month: { lengthMs: 30 * DAY, stepMs: 12 * HOUR },
  always: { lengthMs: Number.POSITIVE_INFINITY, stepMs: DAY },
};

export type Period = keyof typeof PERIODS;

export const VERDICTS = [
  'done',
  'running',
  'waiting',
  'asked_to_apply',
  'not_granted',
  'no_right',
  'bad_fields',
  'bad_files',
  'unknown_tool',
  'unknown_command',
  'module_refused',
  'not_rehearsable',
  'not_read_only',
  'closed',
  'interrupted',
  'crashed',
  'timed_out',
  'cancelled',
] as const satisfies readonly Verdict[];

const NOT_FAILED: readonly Verdict[] = ['done', 'running', 'waiting', 'asked_to_apply'];

export type Filters = Pick<
  ActivityFilter,
  'userId' | 'door' | 'unit' | 'command' | 'rehearsed' | 'text' | 'conversation' | 'hasWritten' | 'id'
> & {
  period: Period;
  outcome?: Verdict | 'notDone';
  /** One bar of the chart. */
  stretch?: { since: number; until: number };
};

export type ActivityTab = 'calls' | 'refusals' | 'schedules' | 'locks';

/** The filters are stored under the name `choices`. */
export const useActivity = persisted<{ tab: ActivityTab; choices: Filters }>('activity', {
  tab: 'calls',
  choices: { period: 'day' },
});

export function setFilters(changes: Partial<Filters>): void {
  useActivity.setState(({ choices }) => ({ choices: { ...choices, ...changes } }));
}

/** Goes to one call or one conversation, from anywhere. */
export function showCalls(filter: Pick<Filters, 'id' | 'conversation'>): void {
  useActivity.setState({ tab: 'calls', choices: { period: 'always', ...filter } });
  closeChangeDialogs();
  navigate({ screen: 'activity' });
}

export function showSchedules(): void {
  useActivity.setState({ tab: 'schedules' });
  navigate({ screen: 'activity' });
}

export function hasFilters({ period: _period, ...narrowing }: Filters): boolean {
  return Object.values(narrowing).some((value) => value !== undefined && value !== '');
}

export function clearFilters(): void {
  useActivity.setState(({ choices }) => ({ choices: { period: choices.period } }));
}

/** Computed at each request, so that the period moves on. It starts where a bar does, by this computer's clock. */
export function filterOf({ period, outcome, stretch, ...rest }: Filters): ActivityFilter & { since: number } {
  const { lengthMs, stepMs } = PERIODS[period];
  const midnight = new Date().setHours(0, 0, 0, 0);
  const since = midnight + Math.ceil((Math.max(0, Date.now() - lengthMs) - midnight) / stepMs) * stepMs;
  const verdicts =
    outcome === 'notDone' ? VERDICTS.filter((verdict) => !NOT_FAILED.includes(verdict)) : outcome && [outcome];
  return { ...rest, verdicts, since, ...stretch };
}
