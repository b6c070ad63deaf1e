import { round } from 'es-toolkit';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { formatNumber } from '../../platform/format.ts';
import { t } from './messages.ts';

const formats = new Map<string, Intl.DateTimeFormat>();

/** A moment in this computer's time zone. Formatters are kept, since making one costs more than drawing a row. */
export function formatAs(at: number, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([currentLanguage(), options]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(currentLanguage(), { ...options, hourCycle: 'h23' });
  formats.set(key, format);
  return format.format(at);
}

/** The time, with the day unless it is today. */
export function formatMoment(at: number): string {
  const isToday = new Date(at).toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return formatAs(at, { ...day, hour: '2-digit', minute: '2-digit', second: '2-digit' });
}

export function formatMs(ms: number): string {
  if (ms >= 1000) return t('seconds', { value: formatNumber(round(ms / 1000, 1)) });
  return t('milliseconds', { value: formatNumber(round(ms, ms < 10 ? 1 : 0)) });
}

/** The telling end of an address: `CURRENCY` of `MELBIS_AGENT_CURRENCY`. */
export function entityOf(unit: string): string {
  return unit.replace(/^.*?_AGENT_(?=.)/, '');
}
