import { expect, test } from 'vitest';
import { runDue } from '../../electron/core/schedules/runner.ts';
import { startDemoStore } from '../../electron/testing/demoStore.ts';
import { addSchedules } from '../samples/schedules.ts';

test('the sample schedules change nothing until they are asked to, and then take rates and prices', async () => {
  await using shop = await startDemoStore({}, 210);
  await addSchedules(shop.app);
  expect(await runDue(shop.app, { clock: async () => Date.now() + 7 * 24 * 3_600_000 })).toEqual([]);
  const list = async () => (await shop.owner.call('schedules.list', {})).schedules;
  for (const { name } of await list()) await shop.owner.call('schedules.runNow', { name });
  expect((await list()).map(({ lastRun }) => lastRun)).toMatchObject([
    { verdict: 'done', written: { tables: [{ table: 'currency' }] } },
    {
      verdict: 'done',
      reason: '',
      answer: expect.stringContaining('1 unmatched'),
      written: { tables: [{ table: 'store', changed: 6 }] },
    },
  ]);
});
