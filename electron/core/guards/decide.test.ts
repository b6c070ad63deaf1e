import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { FULL } from '../../testing/full.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool } from '../../testing/writes.ts';

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({ item: 'id INT PRIMARY KEY, name CHAR(9), price INT' });
  await shop.rows("INSERT INTO ms_item VALUES (1, 'Lamp', 0), (2, 'Mug', 0)");
  await shop.rows('CREATE PROCEDURE raise_all() UPDATE ms_item SET price = price + 1');
  tool = await addSqlTool(shop);
});
afterAll(() => shop.app.close());

const WORK = {
  read: 'SELECT name FROM ms_item',
  oneRow: 'UPDATE ms_item SET price = price + 1 WHERE id = 1',
  twoRows: 'UPDATE ms_item SET price = price + 1',
  unrecordable: 'CALL raise_all()',
};

const MODES = {
  run: (who, call) => who.call('tools.run', call),
  pool: (who, call) => who.call('tools.pool', { steps: [call] }),
  atomic: (who, call) => who.call('tools.pool', { steps: [call], atomic: true }),
  read: (who, call) => who.call('tools.run', { ...call, readOnly: true }),
  rehearse: (who, call) => who.call('tools.run', { ...call, rehearse: true }),
};

// One letter for each kind of work above. a: answered, w: written, h: held, x: refused, -: rehearsed with no answer.
const EXPECTED = {
  none: { person: 'awww', agent: 'awwh', reading: 'axxx', rehearsing: 'aaax' },
  askFirst: { person: 'awww', agent: 'hhhh', reading: 'hxxx', rehearsing: '---x' },
  maxRows: { person: 'awww', agent: 'awhh', reading: 'axxx', rehearsing: 'aaax' },
  paused: { person: 'awww', agent: 'axxx', reading: 'axxx', rehearsing: 'aaax' },
  'askFirst paused': { person: 'awww', agent: 'hxxx', reading: 'hxxx', rehearsing: '---x' },
  closed: { person: 'axxx', agent: 'axxx', reading: 'axxx', rehearsing: 'aaax' },
};

const CALLERS = ['window', 'cli', 'mcp']
  .flatMap((door) => ['full', 'agent', 'read'].map((scope) => ({ door, scope })))
  .filter(({ door, scope }) => FULL || ['window full', 'mcp full', 'cli read'].includes(`${door} ${scope}`));

const total = async () => (await shop.rows('SELECT SUM(price) AS sum FROM ms_item'))[0].sum;

async function letterFor(asking) {
  await shop.rows('DELETE FROM ms_toolroom_unasked');
  const before = await total();
  const answer = await asking();
  const step = answer.steps?.[0] ?? answer;
  if ((await total()) !== before) return step.result ? 'w' : '!';
  if (answer.waiting ?? step.waiting) return inspect(answer, { depth: null }).includes('Lamp') ? '!' : 'h';
  return !step.result ? 'x' : step.detail.includes('seen') ? 'a' : '-';
}

describe.each(Object.entries(EXPECTED))('with the guard %s', (guard, expected) => {
  beforeAll(async () => {
    await shop.owner.call('guards.set', {
      [guard.includes('askFirst') ? 'ask' : 'noAsk']: [tool.commands.CmdRun],
      maxRows: guard === 'maxRows' ? 1 : null,
      isPaused: guard.includes('paused'),
    });
    const lock = join(shop.folder, 'shop.lock');
    await (guard === 'closed' ? writeFile(lock, '') : rm(lock, { force: true }));
  });

  test.each(CALLERS)('a $scope key at the door $door @full', async (caller) => {
    const who = clientOf(shop.app, { ...caller, userId: 1, client: 'test', isDirect: false });
    const isPerson = caller.scope === 'full' && caller.door !== 'mcp';
    const { reading, rehearsing } = isPerson ? EXPECTED.none : expected;
    const running = isPerson ? expected.person : caller.scope === 'read' ? reading : expected.agent;
    const found = {};
    for (const [mode, ask] of Object.entries(MODES)) {
      found[mode] = '';
      for (const sql of Object.values(WORK)) found[mode] += await letterFor(() => ask(who, tool.request(sql)));
    }
    expect(found).toEqual({ run: running, pool: running, atomic: running, read: reading, rehearse: rehearsing });
  });
});
