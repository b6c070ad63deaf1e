import { expect, test } from 'vitest';
import { cronOf, EVERY, FIRST_TIMES, timesOf } from './times.ts';

test('each sentence comes back from its expression', () => {
  const chosen = { ...FIRST_TIMES, at: '07:05', hours: 3, weekday: 0, day: 'L', cron: '0 9,18 * * *' };
  const crons = EVERY.map((every) => cronOf({ ...chosen, every }));
  expect(crons).toEqual([
    '*/15 * * * *',
    '0 */3 * * *',
    '5 7 * * *',
    '5 7 * * 1-5',
    '5 7 * * 0',
    '5 7 L * *',
    '0 9,18 * * *',
  ]);
  expect(crons.map((cron) => timesOf(cron).every)).toEqual(EVERY);
});

test.each(['*/7 * * * *', '0 3 31 * *', '0 3 1 1 *', '0 3 1 * 1', '@daily'])('%s stays as it was typed', (cron) => {
  expect(timesOf(cron)).toMatchObject({ every: 'cron', cron });
});
