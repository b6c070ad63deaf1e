import { Refusal } from '../../../shared/util/refusal.ts';
import { say } from './wordings.ts';

/** A moment as the store writes it, `YYYY-MM-DD HH:MM:SS` in the store's own time zone. */
export type Clock = (moment?: Date) => string;

export function storeClock(timeZone: string): Clock {
  // Building the first Intl formatter takes tens of milliseconds, and most stores keep UTC.
  if (timeZone === 'UTC') return (moment = new Date()) => moment.toISOString().slice(0, 19).replace('T', ' ');
  try {
    // Swedish writes dates in the database's own order.
    const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
    return (moment = new Date()) => format.format(moment);
  } catch {
    throw new Refusal('no_connection', say.badTimeZone(timeZone));
  }
}
