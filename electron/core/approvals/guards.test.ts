import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf, checksums, SQL_UNIT } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;
let agent: ReturnType<typeof agentOf>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({
    item: 'id INT PRIMARY KEY, name VARCHAR(40), price INT, made DATETIME(6), pass_code CHAR(32)',
    watched: 'id INT PRIMARY KEY',
    files_item: 'id INT PRIMARY KEY, elem_id INT, file_name CHAR(100), upload_time DATETIME, pos INT',
  });
  await shop.rows('CREATE TRIGGER ms_watch AFTER INSERT ON ms_watched FOR EACH ROW DELETE FROM ms_item');
  tool = await addSqlTool(shop);
  agent = agentOf(shop);
});
afterAll(() => shop.app.close());
beforeEach(async () => {
  await guard({ noAsk: [tool.commands.CmdRun], maxRows: null, isPaused: false });
  await shop.rows('DELETE FROM ms_item');
  await shop.rows('DELETE FROM ms_toolroom_held');
  await shop.rows("INSERT INTO ms_item (id, name, price) VALUES (101, 'Lamp', 10), (102, 'Mug', 20), (103, 'Rug', 30)");
});

const guard = (changes) => shop.owner.call('guards.set', changes);
const ask = (sql: string | string[], who = agent) => who.call('tools.run', tool.request(sql));
const approve = ({ waiting }, revision?: number) =>
  shop.owner.call('approvals.approve', { id: waiting.request, revision });
const status = ({ waiting }, who = agent) => who.call('approvals.status', { id: waiting.request, waitSeconds: 0 });
const prices = async () => (await shop.rows('SELECT price FROM ms_item ORDER BY id')).map(({ price }) => price);
const RAISE = 'UPDATE ms_item SET price = price + 1';

test('a marked command waits, shows its rows, and runs once when two servers approve it together', async () => {
  await guard({ ask: [`${SQL_UNIT.toLowerCase()}.cmdrun`] });
  const held = await ask(RAISE);

  expect(held).toMatchObject({ result: false, verdict: 'waiting', waiting: { changes: { tables: [{ changed: 3 }] } } });
  expect(wordsOf(held)).toContain(`tool_status {"request": ${held.waiting.request}}`);
  expect((await ask(RAISE)).waiting.request).toBe(held.waiting.request);
  expect(await prices()).toEqual([10, 20, 30]);
  expect(await shop.owner.call('guards.get', {})).toMatchObject({ waiting: 1 });
  const [request] = await shop.owner.call('approvals.list', {});
  expect(request).toMatchObject({ login: 'admin', heldBy: 'askFirst', steps: [{ command: 'CmdRun' }] });
  expect(request.changes.tables[0].rows.changed[0]).toMatchObject({ name: 'Lamp', after: { price: '11' } });

  const other = await openApp(shop.folder, {});
  const second = clientOf(other, { userId: 1, door: 'window', client: '', isDirect: true });
  const waited = agent.call('approvals.status', { id: request.id, waitSeconds: 45 });
  const both = await Promise.allSettled(
    [shop.owner, second].map((who) => who.call('approvals.approve', { id: request.id })),
  );
  await other.close();

  expect(both.map((one) => one.status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await prices()).toEqual([11, 21, 31]);
  const { state, outcome } = await waited;
  expect([state, outcome.result]).toEqual(['approved', true]);
  expect(await shop.owner.call('activity.calls', { filter: { id: outcome.written.call } })).toMatchObject([
    { approver: 'admin', door: 'mcp', conversation: 'sample-talk' },
  ]);
  expect(await shop.owner.call('guards.log', {})).toMatchObject([
    { author: 'admin', action: 'ask', subject: `${SQL_UNIT}.CmdRun` },
  ]);
});

test('an approval whose rows have changed since writes nothing, and waits again', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  const held = await ask(`${RAISE} WHERE price < 25`);
  await shop.rows('UPDATE ms_item SET price = 5 WHERE id = 103');

  expect(await approve(held, 1)).toMatchObject({ state: 'waiting' });
  await expect(approve(held, 1)).rejects.toThrow('has changed since you saw it');
  await shop.rows('UPDATE ms_item SET price = 6 WHERE id = 103');
  expect(await approve(held, 2)).toMatchObject({ state: 'waiting' });
  expect(await prices()).toEqual([10, 20, 6]);
  expect(await approve(held, 3)).toMatchObject({ state: 'approved' });
  expect(await prices()).toEqual([11, 21, 7]);
});

test('generated ids, times and passwords are no difference, and attachments are kept', async () => {
  const unit = await sandboxOf(shop).add(
    `$id = $m->SqlGenId('item'); $m->SqlQuery(0, 'INSERT INTO ms_item VALUES (:ID, :NAME, 1, NOW(6), MD5(RAND()))', ['ID' => $id, 'NAME' => "No. $id"]);
    $m->SqlQuery(0, 'UPDATE ms_item SET made = NOW(6) + INTERVAL 7 DAY WHERE id = 101');
    return ['result' => true, 'files' => array_column($mParam['files'], 'id')];`,
    { files: 'files!' },
  );
  await guard({ ask: [`${unit}.CmdTry`] });
  const files = [{ content: Buffer.from('picture'), entry: { entity: 'item', elem_id: 101, real_name: 'a.png' } }];
  const held = await agent.call('tools.run', { unit, command: 'CmdTry', files });
  await shop.rows("UPDATE ms_generator SET gen_value = gen_value + 12 WHERE table_name IN ('item', 'files_item')");

  expect(
    Buffer.from(await shop.owner.call('approvals.attachment', { id: held.waiting.request, index: 0 })).toString(),
  ).toBe('picture');
  expect(await approve(held)).toMatchObject({
    state: 'approved',
    outcome: { files: '[13]', written: { files: { written: 1 } } },
  });
});

test('a random code is no difference, and another date is', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  expect(await approve(await ask('UPDATE ms_item SET name = MD5(RAND())'))).toMatchObject({ state: 'approved' });
  const held = await ask(
    "UPDATE ms_item i JOIN ms_item other ON other.id = 102 SET i.name = '2030-01-01' + INTERVAL other.price DAY WHERE i.id = 101",
  );
  await shop.rows('UPDATE ms_item SET price = 21 WHERE id = 102');
  expect(await approve(held)).toMatchObject({ state: 'waiting' });
});

test('a guarded job that began while nothing could be written does not write when that ends, nor claim to', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  const failing = await agent.call('tools.pool', { steps: [tool.request(RAISE), tool.request('crash')] });
  expect(failing.message).toContain('Nothing was changed');

  await writeFile(join(shop.folder, 'shop.lock'), '');
  const started = ask(['DO GET_LOCK(DATABASE(), 0), SLEEP(2)', RAISE]);
  await expect
    .poll(async () => (await shop.rows('SELECT IS_USED_LOCK(DATABASE()) AS id'))[0].id, { timeout: 30_000 })
    .not.toBeNull();
  await rm(join(shop.folder, 'shop.lock'));
  expect(await started).toMatchObject({ verdict: 'closed' });
  expect(await prices()).toEqual([10, 20, 30]);
});

test('a decline carries its reason, to the employee who asked and nobody else', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  const held = await ask(RAISE);
  expect(await status(held)).toMatchObject({ state: 'waiting' });
  await shop.owner.call('approvals.decline', { id: held.waiting.request, reason: 'Not before May' });

  expect(await status(held)).toMatchObject({ state: 'declined', reason: 'Not before May', decidedBy: 'admin' });
  await expect(approve(held)).rejects.toThrow('declined already');
  await expect(status(held, agentOf(shop, await shop.addUser('other')))).rejects.toThrow('no request');

  const late = await ask(RAISE);
  await shop.rows('UPDATE ms_toolroom_held SET expires_at = 0');
  await expect(approve(late)).rejects.toThrow('has expired');
  expect(await prices()).toEqual([10, 20, 30]);
});

test("an approved call runs under the employee's rights of that moment", async () => {
  const userId = await shop.addUser('clerk');
  const clerk = agentOf(shop, userId);
  await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
  await guard({ ask: [tool.commands.CmdRun] });
  const [first, second] = [await ask(RAISE, clerk), await ask('DELETE FROM ms_item', clerk)];
  await approve(first);
  expect((await status(first, clerk)).outcome.written.tables).toEqual([
    { table: 'item', added: 0, changed: 3, removed: 0 },
  ]);

  await shop.rows('DELETE FROM ms_agent_tool_right');
  expect(await approve(second)).toMatchObject({ outcome: { verdict: 'not_granted' } });
  expect(await prices()).toEqual([11, 21, 31]);
});

test('a mark survives renaming, binds only agents, and does not trouble a person with a refusal', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  expect(await ask('refuse')).toMatchObject({ verdict: 'module_refused' });
  expect(await tool.run(RAISE)).toMatchObject({ result: true });
  await shop.rows(`UPDATE ms_agent_tool_command SET name = 'CmdOther' WHERE id = ${tool.commands.CmdRun}`);
  const renamed = await agent.call('tools.pool', { steps: [{ ...tool.request(RAISE), command: 'cmdother ' }] });
  await shop.rows(`UPDATE ms_agent_tool_command SET name = 'CmdRun' WHERE id = ${tool.commands.CmdRun}`);
  expect(renamed.waiting).toMatchObject({ heldBy: 'askFirst' });
  expect(await prices()).toEqual([11, 21, 31]);
});

test('the row limit counts what would change, and a pool as a whole', async () => {
  await guard({ maxRows: 2 });
  const steps = [101, 102, 103].map((id) => tool.request(`${RAISE} WHERE id = ${id}`));
  expect(await ask('UPDATE ms_item SET price = GREATEST(price, 21)')).toMatchObject({ result: true });
  expect(JSON.parse((await ask('SELECT id FROM ms_item')).detail).seen[0]).toHaveLength(3);
  expect(await ask(RAISE)).toMatchObject({ waiting: { heldBy: 'maxRows' } });
  const pool = await agent.call('tools.pool', { steps });
  expect(await prices()).toEqual([21, 21, 30]);

  expect(await approve(pool)).toMatchObject({ pool: { steps: [{}, {}, { result: true }] } });
  expect(await prices()).toEqual([22, 22, 31]);
  const { pool: ran } = await status(pool);
  await expect(agent.call('undo.run', { of: [ran.written.call] })).rejects.toThrow('more than 2 rows');
});

test('a call that cannot be rehearsed is counted by its record, says so, and can still be approved', async () => {
  await guard({ maxRows: 2 });
  expect(await ask(['SAVEPOINT a', `${RAISE} WHERE id = 101`])).toMatchObject({ result: true });
  expect(await ask(['SAVEPOINT a', RAISE])).toMatchObject({ verdict: 'waiting' });
  const held = await ask('INSERT INTO ms_watched VALUES (1)');
  expect(await prices()).toEqual([11, 20, 30]);
  expect((await shop.owner.call('approvals.list', {})).at(-1)).toMatchObject({
    obstacle: expect.stringContaining('triggers'),
  });
  await approve(held);
  expect(await prices()).toEqual([]);
});

test('pause stops every write of an agent and none of its reads, and no agent can lift a guard', async () => {
  const done = await ask(RAISE);
  await guard({ ask: [tool.commands.CmdRun] });
  const held = await ask('DELETE FROM ms_item');
  await guard({ isPaused: true });
  const sums = await checksums(shop, ['item']);
  const claimingWindow = clientOf(shop.app, { userId: 1, door: 'window', client: '', isDirect: false, scope: 'agent' });

  for (const who of [agent, claimingWindow]) {
    expect(await who.call('tools.run', tool.request(RAISE, true))).toMatchObject({
      result: false,
      message: expect.stringMatching(/^AGENTS_PAUSED/),
    });
    expect((await who.call('tools.pool', { steps: [tool.request(RAISE)], atomic: true })).steps).toMatchObject([
      { verdict: 'closed' },
    ]);
    expect(await ask('SELECT 1', who)).toMatchObject({ result: true });
    await expect(who.call('undo.run', { of: [done.written.call] })).rejects.toThrow('AGENTS_PAUSED');
    await expect(who.call('guards.set', { isPaused: false })).rejects.toThrow('ACCESS_DENIED');
    await expect(who.call('approvals.approve', { id: held.waiting.request })).rejects.toThrow(
      /ACCESS_DENIED|AGENTS_PAUSED/,
    );
  }
  const filing = await sandboxOf(shop).add(`file_put_contents('/store/files/new.txt', ''); return ['result' => true];`);
  expect(await agent.call('tools.run', { unit: filing, command: 'CmdTry' })).toMatchObject({ verdict: 'closed' });
  expect(await checksums(shop, ['item'])).toEqual(sums);
  expect(await tool.run(RAISE)).toMatchObject({ result: true });
});

test("the shop's own gates stop everyone's writes in its words, and reads go on", async () => {
  const done = await tool.run(RAISE);
  const tryAll = async (words: string) => {
    expect(wordsOf(await tool.run(RAISE))).toContain(words);
    await expect(tool.undo(done)).rejects.toThrow(words);
    await expect(shop.owner.call('units.save', { files: [] })).rejects.toThrow(words);
    expect(await tool.run('SELECT 1')).toMatchObject({ result: true });
  };
  await writeFile(join(shop.folder, 'shop.lock'), '');
  await tryAll('SHOP_IS_LOCK');
  await rm(join(shop.folder, 'shop.lock'));

  const { now, config } = shop.store;
  Object.assign(shop.store, {
    now: () => '2026-03-01 05:30:00',
    config: { ...config, MELBIS_BACKUP_TIME_BEGIN: '05:00:00', MELBIS_BACKUP_TIME_END: '05:30:00' },
  });
  await tryAll('BACKUP_TIME: 05:00:00 - 05:30:00');
  shop.store.now = () => '2026-03-01 05:30:01';
  expect(await tool.run(RAISE)).toMatchObject({ result: true });
  Object.assign(shop.store, { now, config });
  expect(await prices()).toEqual([12, 22, 32]);
});
