import { Cron } from 'croner';
import { attempt } from 'es-toolkit';
import { Refusal } from '../util/refusal.ts';
import { say } from './wordings.ts';

/**
 * The next times after a moment, in milliseconds since 1970. A fixed time that a change of the clocks skips comes right
 * after the change, and one that it repeats comes only once. Times such as "every hour" follow the real hours.
 */
export function nextTimes(cron: string, timeZone: string, after: number, count: number): number[] {
  const options = { timezone: timeZone, mode: '5-part', fixedTimeRule: 'no-wildcard' } as const;
  // The library would take a text with a colon for a single date.
  const [, times] = attempt(() => !cron.includes(':') && new Cron(cron, options).nextRuns(count, new Date(after)));
  if (!times) throw new Refusal('invalid', say.badCron(cron));
  if (times.length === 0) throw new Refusal('invalid', say.neverComes(cron));
  return times.map((time) => time.getTime());
}

export function nextTime(cron: string, timeZone: string, after: number): number {
  return nextTimes(cron, timeZone, after, 1)[0] as number;
}
