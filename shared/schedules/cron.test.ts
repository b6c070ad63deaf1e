import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextTime, nextTimes } from './cron.ts';

const times = (cron: string, after: string, count: number) =>
  nextTimes(cron, 'Europe/Kyiv', Date.parse(after), count).map((at) => new Date(at).toISOString().slice(5, 16));

test('a fixed time comes once on both days that the clocks change, and every hour follows the real hours', () => {
  expect(times('30 3 * * *', '2027-03-27T12:00Z', 2)).toEqual(['03-28T01:00', '03-29T00:30']);
  expect(times('30 3,15 * * *', '2027-10-30T20:00Z', 2)).toEqual(['10-31T00:30', '10-31T13:30']);
  expect(times('0 * * * *', '2027-10-30T23:30Z', 3)).toEqual(['10-31T00:00', '10-31T01:00', '10-31T02:00']);
});

test('a daily time comes on each day of the week around a change, whenever the runner looks', () => {
  const changes = [
    ['Europe/Kyiv', '2027-03-25'],
    ['Europe/Kyiv', '2027-10-28'],
    ['America/New_York', '2027-11-04'],
    ['Australia/Lord_Howe', '2027-04-01'],
  ];
  const cases = [fc.constantFrom(...changes), fc.nat(4), fc.nat(59), fc.nat(7_200_000)] as const;
  const property = fc.property(...cases, ([timeZone, from], hour, minute, lateMs) => {
    let at = Date.parse(from);
    const days = Array.from({ length: 6 }, () => {
      at = nextTime(`${minute} ${hour} * * *`, timeZone, at + lateMs);
      return Date.parse(new Date(at).toLocaleDateString('sv', { timeZone })) / 86_400_000;
    });
    expect(days.map((day) => day - days[0])).toEqual([0, 1, 2, 3, 4, 5]);
  });
  fc.assert(property, { seed: 14, numRuns: 60 });
});

test.each(['daily', '* * * * * *', '61 * * * *', '2030-05-05T00:00:00', '0 0 31 2 *'])('%s is refused', (cron) => {
  expect(() => nextTime(cron, 'UTC', 0)).toThrow(/Give the minute|never comes/);
});
