import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { agentOf } from '../../testing/writes.ts';

let shop: TestStore;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({ store: 'id INT PRIMARY KEY, name VARCHAR(40)' });
  await shop.rows("INSERT INTO ms_store VALUES (1, 'Sample wok')");
});
afterAll(() => shop.app.close());

test('an approver reads all of a long SQL call, and the journal keeps it masked for those who see the call', async () => {
  const ids = Array.from({ length: 3000 }, (_, at) => at + 1);
  const sql = `UPDATE ms_store SET name = 'token=sample1 x' WHERE id IN (${ids}) AND name <> 'the end'`;
  const params = JSON.stringify({ pool: [{ do: 'modify', sql }] });
  const { waiting } = await agentOf(shop).call('queries.execute', { params });
  const id = waiting?.request ?? 0;
  expect(await shop.owner.call('sqlText.ofRequest', { id })).toEqual([{ step: 1, params }]);

  await shop.owner.call('approvals.approve', { id });
  expect(await shop.owner.call('sqlText.ofRequest', { id })).toEqual([]);
  const entries = await shop.owner.call('activity.calls', {});
  expect(entries.map(({ verdict }) => verdict)).toEqual(['done', 'waiting']);
  const clerk = shop.as(await shop.addUser('clerk'));
  for (const { id: call } of entries) {
    const kept = await shop.owner.call('sqlText.ofCall', { call });
    expect(kept).toEqual({ params: params.replace('sample1', '•••'), isCut: false });
    expect(await clerk.call('sqlText.ofCall', { call })).toBeNull();
  }
});
