import cronstrue from 'cronstrue';
import 'cronstrue/locales/ru.js';
import 'cronstrue/locales/uk.js';
import { attempt, upperFirst } from 'es-toolkit';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { formatAs } from '../../ui/calls/format.ts';
import { t } from './messages.ts';
import { type Times, timesOf } from './times.ts';

const WEEKDAY_NAMES = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'] as const;

/** The parts of the sentence that the controls make. */
export const phrases = {
  every: (every: Times['every']): string => t(`every_${every}`),
  minutes: (count: number): string => (count > 1 ? t('minutes', { count }) : t('minute')),
  hours: (count: number): string => t('hours', { count }),
  weekday: (day: number): string => t(WEEKDAY_NAMES[day] ?? 'sunday'),
  day: (day: string): string => (day === 'L' ? t('lastDay') : t('onDay', { day })),
};

function sentenceOf({ every, minutes, hours, weekday, day, at }: Times): string {
  if (every === 'minutes') return phrases.minutes(minutes);
  if (every === 'hours') return phrases.hours(hours);
  const days = every === 'week' ? [phrases.weekday(weekday)] : every === 'month' ? [phrases.day(day)] : [];
  return [phrases.every(every), ...days, t('at'), at].join(' ');
}

/** The library words only what the controls cannot, since it does not decline Russian and Ukrainian names. */
export function cronInWords(cron: string): string {
  const times = timesOf(cron);
  if (times.every !== 'cron') return upperFirst(sentenceOf(times));
  return attempt(() => cronstrue.toString(cron, { locale: currentLanguage(), use24HourTimeFormat: true }))[1] ?? cron;
}

/** By the store's clock. The year is named only where it is not this one. */
export function storeMoment(at: number, timeZone: string): string {
  const yearOf = (moment: number): string => formatAs(moment, { year: 'numeric', timeZone });
  const year = yearOf(at) === yearOf(Date.now()) ? undefined : 'numeric';
  const day = { weekday: 'short', day: 'numeric', month: 'short', year } as const;
  return formatAs(at, { ...day, hour: '2-digit', minute: '2-digit', timeZone });
}
