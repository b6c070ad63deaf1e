/** A time as the controls spell it. Each kind uses only some of the values, and the others wait for a change of kind. */
export type Times = {
  every: (typeof EVERY)[number];
  minutes: number;
  hours: number;
  /** `HH:MM` */
  at: string;
  /** 0 is Sunday. */
  weekday: number;
  /** `L` is the last. */
  day: string;
  cron: string;
};

export const EVERY = ['minutes', 'hours', 'day', 'workday', 'week', 'month', 'cron'] as const;
/** Only these divide an hour and a day evenly. */
export const MINUTES = [1, 5, 10, 15, 20, 30];
export const HOURS = [1, 2, 3, 4, 6, 8, 12];
export const WEEKDAYS = [1, 2, 3, 4, 5, 6, 0];
/** Those that every month has. */
export const DAYS = [...Array.from({ length: 28 }, (_, at) => String(at + 1)), 'L'];

export const FIRST_TIMES: Times = { every: 'day', minutes: 15, hours: 1, at: '06:00', weekday: 1, day: '1', cron: '' };

function stepOf(count: number): string {
  return count === 1 ? '*' : `*/${count}`;
}

/** Empty while the time of day is not filled in. */
export function cronOf({ every, minutes, hours, at, weekday, day, cron }: Times): string {
  if (every === 'cron') return cron.trim();
  if (every === 'minutes') return `${stepOf(minutes)} * * * *`;
  if (every === 'hours') return `0 ${stepOf(hours)} * * *`;
  const days = { day: '* * *', workday: '* * 1-5', week: `* * ${weekday}`, month: `${day} * *` }[every];
  return at && `${Number(at.slice(3, 5))} ${Number(at.slice(0, 2))} ${days}`;
}

/** The controls that spell exactly this expression, or else the expression itself. */
export function timesOf(cron: string): Times {
  const [minute = '', hour = '', day = '', , weekday = ''] = cron.split(' ');
  const among = <T>(choices: readonly T[], value: T, fallback: T): T => (choices.includes(value) ? value : fallback);
  const countOf = (step: string): number => (step === '*' ? 1 : Number(step.slice(2)));
  const at = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  const read = {
    minutes: among(MINUTES, countOf(minute), FIRST_TIMES.minutes),
    hours: among(HOURS, countOf(hour), FIRST_TIMES.hours),
    at: /^\d\d:\d\d$/.test(at) ? at : FIRST_TIMES.at,
    weekday: among(WEEKDAYS, Number(weekday), FIRST_TIMES.weekday),
    day: among(DAYS, day, FIRST_TIMES.day),
    cron,
  };
  return { ...read, every: EVERY.find((every) => cronOf({ ...read, every }) === cron) ?? 'cron' };
}
