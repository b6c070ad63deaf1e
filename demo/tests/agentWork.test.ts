import { expect, test } from 'vitest';
import { startDemoStore } from '../../electron/testing/demoStore.ts';
import { addAgentWork, renewSampleRequest } from '../samples/agentWork.ts';

test('the samples are a conversation to undo, and a request that is renewed until someone decides it', async () => {
  await using shop = await startDemoStore();
  const prices = () => shop.column('SELECT price FROM ms_store WHERE id IN (101, 102, 103) ORDER BY id');
  const before = await prices();
  await addAgentWork(shop.app);
  expect(await prices()).toEqual(['17.90', '479.00', '149.90']);
  const written = await shop.column(
    "SELECT id FROM ms_toolroom_call WHERE conversation = 'sample-manager' AND written IS NOT NULL",
  );
  expect(written).toHaveLength(2);
  await shop.owner.call('undo.run', { of: written.map(Number) });
  expect(await prices()).toEqual(before);

  const statesAfterADay = async () => {
    await shop.rows('UPDATE ms_toolroom_held SET expires_at = 1');
    await renewSampleRequest(shop.app);
    await renewSampleRequest(shop.app);
    return (await shop.owner.call('approvals.list', {})).map(({ state }) => state);
  };
  expect(await statesAfterADay()).toEqual(['waiting', 'expired']);
  const guarded = ['MELBIS_AGENT_KEY_VALUE.CmdValueRemove'];
  await shop.owner.call('guards.set', { noAsk: guarded });
  expect(await statesAfterADay()).toEqual(['expired', 'expired']);
  await shop.owner.call('guards.set', { ask: guarded });
  await renewSampleRequest(shop.app);
  await shop.owner.call('approvals.decline', { id: 3 });
  expect(await statesAfterADay()).toEqual(['declined', 'expired', 'expired']);
  expect(await shop.column("SELECT COUNT(*) FROM ms_key_value WHERE key_name = 'kPriority3'")).toEqual(['1']);
});
