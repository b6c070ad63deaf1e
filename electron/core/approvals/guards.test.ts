import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { undoView } from '../../client/undoView.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf, checksums, SQL_UNIT } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';
import { raw } from '../database/sql.ts';
import { LockHolder } from '../locks/locks.ts';
import { ModuleConnection } from '../sql/moduleConnection.ts';
import { pack } from '../writes/parts.ts';
import { isAsPredicted } from '../writes/prediction.ts';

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
  await shop.rows('DELETE FROM ms_toolroom_unasked');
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
  await expect(approve(held)).rejects.toThrow('--revision 2');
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
  expect(await started).toMatchObject({ verdict: 'waiting' });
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
  expect(await approve(second)).toMatchObject({ state: 'failed', outcome: { verdict: 'not_granted' } });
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
  const undo = await agent.call('undo.run', { of: [ran.written.call] });
  expect([undo.waiting.heldBy, await prices()]).toEqual(['maxRows', [22, 22, 31]]);
  expect(await approve(undo)).toMatchObject({ state: 'approved', undo: { state: 'done' } });
  expect(await prices()).toEqual([21, 21, 30]);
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
    expect(await who.call('tools.run', { ...tool.request('SELECT 1'), command: 'CmdOther' })).toMatchObject({
      result: true,
    });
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
  // The zone's offset is found by asking about a given moment.
  const stoppedAt = (time: string) => (moment?: Date) => (moment ? now(moment) : time);
  Object.assign(shop.store, {
    now: stoppedAt('2026-03-01 05:30:00'),
    config: { ...config, MELBIS_BACKUP_TIME_BEGIN: '05:00:00', MELBIS_BACKUP_TIME_END: '05:30:00' },
  });
  await tryAll('BACKUP_TIME: 05:00:00 - 05:30:00');
  shop.store.now = stoppedAt('2026-03-01 05:30:01');
  expect(await tool.run(RAISE)).toMatchObject({ result: true });
  Object.assign(shop.store, { now, config });
  expect(await prices()).toEqual([12, 22, 32]);
});

/** The modules' writes that reach a real table, whether or not their rows stay. */
async function statementsSentDuring(work: () => Promise<unknown>) {
  const sent: string[] = [];
  const { send } = ModuleConnection.prototype;
  const spy = vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(function (sql, ...rest) {
    if (/^(UPDATE|DELETE FROM|INSERT INTO) `?ms_(item|user)\b/.test(sql)) sent.push(sql);
    return send.call(this, sql, ...rest);
  });
  await work().finally(() => spy.mockRestore());
  return sent;
}

async function moduleRunsDuring(work: () => Promise<unknown>) {
  const spy = vi.spyOn(shop.app.php, 'run');
  await work();
  const { length } = spy.mock.calls;
  spy.mockRestore();
  return length;
}

test('until approval an agent reads nothing that a marked command returns, however it asks', async () => {
  const unit = await sandboxOf(shop).add(
    `$rows = $m->SqlSelect(0, 'SELECT name FROM ms_item');
    return ['result' => true, 'message' => 'Lamp', 'detail' => $rows[0], 'tables' => ['item' => $rows], 'own' => 'Lamp'];`,
  );
  await guard({ ask: [`${unit}.CmdTry`] });
  const call = { unit, command: 'CmdTry' };
  const echo = { ...tool.request(''), command: 'CmdOther', params: '{"sql": ["@first.name"]}' };
  const steps = [{ ...call, name: 'first' }, echo];
  const answers = [
    await agent.call('tools.run', { ...call, readOnly: true }),
    await agent.call('tools.run', { ...call, rehearse: true }),
    await agent.call('tools.pool', { steps, rehearse: true }),
    await agent.call('tools.pool', { steps: [{ ...steps[0], rehearse: true }, echo], atomic: true }),
  ];
  await guard({ isPaused: true });
  answers.push(await agent.call('tools.run', call));

  expect(inspect(answers, { depth: null })).not.toMatch(/Lamp|jsonl/);
  expect(answers[1]).toMatchObject({ result: true });
  await approve(answers[0]);
  expect((await status(answers[0])).outcome).toMatchObject({ detail: '{"name":"Lamp"}', tables: [{ rows: 3 }] });
});

test('a call that cannot be rehearsed stops before the statement that would pass the limit', async () => {
  await guard({ maxRows: 2 });
  const sent = await statementsSentDuring(() => ask(['SAVEPOINT a', RAISE]));
  const held = await ask(['SAVEPOINT a', RAISE]);
  expect([held.waiting.heldBy, sent]).toEqual(['maxRows', []]);
  await approve(held);
  expect(await prices()).toEqual([11, 21, 31]);
});

test("the limit counts files, and all that one employee's agents changed in ten minutes, also at once", async () => {
  await guard({ maxRows: 2 });
  const raise = (id) => ask(`${RAISE} WHERE id = ${id}`);
  const verdicts = (await Promise.all([101, 102, 103, 101, 102].map(raise))).map(({ verdict }) => verdict);
  const done = verdicts.filter((verdict) => verdict === 'done').length;
  expect([1, 2]).toContain(done);
  expect((await prices()).reduce((sum, price) => sum + price)).toBe(60 + done);
  expect(await ask(`${RAISE} WHERE id > 101`)).toMatchObject({ verdict: 'waiting' });

  await shop.rows('UPDATE ms_toolroom_unasked SET at = at - 600001');
  const filing = await sandboxOf(shop).add(
    `foreach ([1, 2, 3] as $n) file_put_contents("/store/files/limit$n.txt", 'x'); return ['result' => true];`,
  );
  expect(await agent.call('tools.run', { unit: filing, command: 'CmdTry' })).toMatchObject({ verdict: 'waiting' });
  // A row that is written three times is one row.
  expect(await ask(Array(3).fill(`${RAISE} WHERE id = 103`))).toMatchObject({ verdict: 'done' });
});

test('a pause stops a running call before its next statement, and takes back its earlier ones', async () => {
  const door = await shop.db.hold();
  await door.run(raw("DO GET_LOCK(CONCAT(DATABASE(), 'door'), 0)"));
  const running = ask([RAISE, "DO GET_LOCK(CONCAT(DATABASE(), 'door'), 60)", 'UPDATE ms_item SET price = 0']);
  await expect.poll(prices, { timeout: 30_000 }).toEqual([11, 21, 31]);
  await guard({ isPaused: true });
  const sent = await statementsSentDuring(async () => {
    door.destroy();
    expect(wordsOf(await running)).toMatch(/^AGENTS_PAUSED.*Nothing was changed/);
  });
  expect(sent.filter((sql) => sql.includes('price = 0'))).toEqual([]);
  expect(await prices()).toEqual([10, 20, 30]);
});

test('an approval that meets a held table names its holder, and the request stays', async () => {
  const unit = await sandboxOf(shop).add(
    `if (!$m->SqlTableLock(0, ['{DBNICK}_item'], $userId, 1)) return ['result' => false, 'message' => 'Busy'];
    $m->SqlQuery(0, '${RAISE}'); return ['result' => true];`,
  );
  await guard({ ask: [`${unit}.CmdTry`] });
  const held = await agent.call('tools.run', { unit, command: 'CmdTry' });
  const colleague = new LockHolder(shop.store);
  await colleague.take(['item'], await shop.addUser('colleague'));
  for (const _ of [1, 2]) await expect(approve(held)).rejects.toThrow('colleague has held the table item');
  await colleague.close();

  expect(await approve(held)).toMatchObject({ state: 'approved' });
  expect(await prices()).toEqual([11, 21, 31]);
});

test('an approval sends no statement that was not shown, and runs the module once more than the rehearsal', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  const byRate =
    'UPDATE ms_item i JOIN ms_item rate ON rate.id = 103 SET i.price = i.price * rate.price / 7, i.made = NOW() WHERE i.id = 101';
  expect(await moduleRunsDuring(async () => approve(await ask(byRate)))).toBe(2);
  expect(await prices()).toEqual([43, 20, 30]);
  expect(await moduleRunsDuring(async () => approve(await ask('INSERT INTO ms_item (id) VALUES (104)')))).toBe(3);

  const held = await ask(byRate);
  await shop.rows('UPDATE ms_item SET price = 0 WHERE id = 103');
  expect(
    await statementsSentDuring(async () => expect(await approve(held)).toMatchObject({ state: 'waiting' })),
  ).toEqual([]);
});

test('a request that was shown as changing nothing waits again when it would do what cannot be undone', async () => {
  const unit = await sandboxOf(shop).add(
    `if ($m->SqlSelect(0, 'SELECT id FROM ms_item WHERE price = 0')) $m->SqlQuery(0, 'CREATE TABLE ms_unshown (id INT)');
    return ['result' => true];`,
  );
  await guard({ ask: [`${unit}.CmdTry`] });
  const held = await agent.call('tools.run', { unit, command: 'CmdTry' });
  await shop.rows('UPDATE ms_item SET price = 0');

  expect([(await approve(held)).state, await shop.rows("SHOW TABLES LIKE 'ms_unshown'")]).toEqual(['waiting', []]);
  expect(await approve(held, 2)).toMatchObject({ state: 'approved' });
});

test('under a row limit an update waits for its trigger, even if it leaves its own row as it is', async () => {
  await shop.addTables({ touched: 'id INT PRIMARY KEY, state INT' });
  await shop.rows('INSERT INTO ms_touched VALUES (1, 0)');
  await shop.rows('CREATE TRIGGER ms_touch AFTER UPDATE ON ms_touched FOR EACH ROW DELETE FROM ms_item');
  await guard({ maxRows: 2 });
  expect([(await ask('UPDATE ms_touched SET state = 0')).verdict, await prices()]).toEqual(['waiting', [10, 20, 30]]);
});

test('an approved pool whose later step meets a held table names its holder too', async () => {
  const unit = await sandboxOf(
    shop,
  ).add(`if (!$m->SqlTableLock(0, ['{DBNICK}_watched'], $userId, 1)) return ['result' => false];
    $m->SqlQuery(0, 'DELETE FROM ms_item WHERE id = 103'); return ['result' => true];`);
  await guard({ ask: [tool.commands.CmdRun] });
  const held = await agent.call('tools.pool', { steps: [tool.request(RAISE), { unit, command: 'CmdTry' }] });
  const colleague = new LockHolder(shop.store);
  await colleague.take(['watched'], await shop.addUser('neighbour'));
  await expect(approve(held).finally(() => colleague.close())).rejects.toThrow('neighbour has held the table watched');

  expect([(await approve(held)).state, await prices()]).toEqual(['approved', [11, 21]]);
});

test('a login that cannot see triggers holds no more calls, loses no request and undoes whole', async () => {
  const user = `u${randomUUID().slice(0, 8)}`;
  await shop.rows(`CREATE USER ${user}@localhost IDENTIFIED BY 'sample'`);
  await shop.rows(
    `GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP, LOCK TABLES, CREATE TEMPORARY TABLES ON ${shop.address.database}.* TO ${user}@localhost`,
  );
  const unit = await sandboxOf(shop).add(
    `$m->SqlQuery(0, 'SAVEPOINT a'); $m->SqlQuery(0, '${RAISE}');
    if (!$m->SqlTableLock(0, ['{DBNICK}_watched'], $userId, 1)) throw new \\RuntimeException('Busy');
    return ['result' => true];`,
  );
  await guard({ ask: [tool.commands.CmdRun, `${unit}.CmdTry`] });
  const app = await openApp(shop.folder, { user, password: 'sample' });
  onTestFinished(async () => {
    await app.close();
    await shop.rows(`DROP USER ${user}@localhost`);
  });
  const doorOf = (door) => clientOf(app, { userId: 1, door, client: '', isDirect: true });
  const [asker, owner] = [doorOf('mcp'), doorOf('window')];
  expect.soft((await ask([`${RAISE} WHERE id = 0`, 'refuse'], asker)).verdict).toBe('module_refused');

  const { waiting } = await asker.call('tools.run', { unit, command: 'CmdTry' });
  const colleague = new LockHolder(shop.store);
  await colleague.take(['watched'], await shop.addUser('holder'));
  const approving = () => owner.call('approvals.approve', { id: waiting.request });
  await expect(approving().finally(() => colleague.close())).rejects.toThrow('holder has held the table watched');

  const { outcome } = await approving();
  expect(undoView(await owner.call('undo.run', { of: [outcome.written.call] }))).toMatchObject({
    message: expect.stringMatching(/^Undone\. .*TRIGGER privilege/),
  });
  expect(await prices()).toEqual([10, 20, 30]);
});

test('the approver is told which values cannot be compared', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  await ask("UPDATE ms_item SET price = price * 1000 * RAND(), name = 'New'");
  expect(await shop.owner.call('approvals.list', {})).toMatchObject([{ random: ['ms_item.price'] }]);
});

test('revoking a key ends its requests', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  const { id: keyId } = await shop.owner.call('keys.issue', { name: 'Sample', scope: 'agent' });
  const keyed = clientOf(shop.app, { userId: 1, door: 'mcp', client: '', isDirect: false, scope: 'agent', keyId });
  const held = await ask(RAISE, keyed);
  await shop.owner.call('keys.revoke', { id: keyId });

  expect(await shop.owner.call('guards.get', {})).toMatchObject({ waiting: 0 });
  await expect(approve(held)).rejects.toThrow('was revoked');
  expect(await prices()).toEqual([10, 20, 30]);
});

test("a module's write to the owner's password is refused before it is sent", async () => {
  const userId = await shop.addUser('manager', ['AGENT_TOOL_RUN', 'PUT_USERS']);
  const groupId = await shop.insert('user_group', { name: 'Sample developers' });
  await shop.insert('agent_tool_right', { command_id: tool.commands.CmdOther, group_id: groupId });
  await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
  const sent = await statementsSentDuring(async () => {
    for (const sql of [
      "UPDATE ms_user SET pass_code = MD5('new') WHERE id = 1",
      'UPDATE ms_user SET pass_code = MD5(RAND())',
      "INSERT INTO ms_user (id, login) VALUES (1, 'admin') ON DUPLICATE KEY UPDATE pass_code = MD5('new')",
      'DELETE FROM ms_user WHERE id = 1',
      `INSERT INTO ms_user (id, login, group_id) VALUES (901, 'mine', ${groupId})`,
      `INSERT INTO ms_user (id, login, group_id) SELECT 901, 'mine', id FROM ms_user_group WHERE id = ${groupId}`,
    ])
      expect(await tool.run(sql, { userId })).toMatchObject({ verdict: 'no_right' });
  });
  expect(sent).toEqual([]);
  for (const sql of [
    "UPDATE ms_user SET name = 'Sample', login = login",
    "INSERT INTO ms_user (id, login) VALUES (900, 'new')",
  ])
    expect(await tool.run(sql, { userId })).toMatchObject({ verdict: 'done' });
});

test("an agent may undo its own undo, and a person's only with approval", async () => {
  const own = await agent.call('undo.run', { of: [(await ask(RAISE)).written.call] });
  const redone = await agent.call('undo.run', { of: [own.written.call] });
  const owners = await tool.undo(redone);
  const held = await agent.call('undo.run', { of: [owners.written.call] });
  expect([held.state, held.waiting.heldBy, await prices()]).toEqual(['waiting', 'personsUndo', [10, 20, 30]]);

  await approve(held);
  expect([(await status(held)).undo.state, await prices()]).toEqual(['done', [11, 21, 31]]);
});

test("with no guard on, an agent's work that cannot be undone waits, and runs once when approved", async () => {
  const held = await ask([RAISE, 'CREATE TABLE ms_made (id INT)']);
  expect([held.waiting.heldBy, await prices(), await shop.rows("SHOW TABLES LIKE 'ms_made'")]).toEqual([
    'unrecordable',
    [10, 20, 30],
    [],
  ]);
  await approve(held);
  expect([await prices(), (await shop.rows("SHOW TABLES LIKE 'ms_made'")).length]).toEqual([[11, 21, 31], 1]);
});

test('an attachment that is no picture, video or document waits, whatever its name', async () => {
  const unit = await sandboxOf(shop).add(
    `return ['result' => true, 'files' => array_column($mParam['files'], 'id')];`,
    {
      files: 'files!',
    },
  );
  const attach = (content) =>
    agent.call('tools.run', {
      unit,
      command: 'CmdTry',
      files: [{ content, entry: { entity: 'item', elem_id: 101, real_name: 'a.png' } }],
    });
  expect(await attach(Buffer.from('export TOKEN=abc'))).toMatchObject({ waiting: { heldBy: 'attachment' } });
  expect(await attach(Buffer.from('%PDF-1.4 sample'))).toMatchObject({
    result: true,
    written: { files: { written: 1 } },
  });
});

test("a person's run does what its rehearsal showed, or shows the new rows", async () => {
  const { prediction } = await tool.run(`${RAISE} WHERE price < 25`, { rehearse: true, keepsPrediction: true });
  await shop.rows('UPDATE ms_item SET price = 5 WHERE id = 103');
  const stale = await tool.run(`${RAISE} WHERE price < 25`, { asPredicted: prediction });
  expect(stale).toMatchObject({ verdict: 'changed_since', rehearsal: { tables: [{ changed: 3 }] } });
  expect(await prices()).toEqual([10, 20, 5]);
  expect(await tool.run(`${RAISE} WHERE price < 25`, { asPredicted: stale.prediction })).toMatchObject({
    result: true,
  });
  expect(await prices()).toEqual([11, 21, 6]);

  const halfWay = await tool.run([RAISE, 'INSERT INTO ms_watched VALUES (2)'], { asPredicted: prediction });
  expect(halfWay).toMatchObject({ verdict: 'changed_since', message: expect.stringContaining('triggers') });
  expect([halfWay.rehearsal, await prices()]).toEqual([undefined, [11, 21, 6]]);
});

test.each([
  ['a CALL', 'CALL ms_count()'],
  ['a trigger', 'INSERT INTO ms_counting VALUES (1)'],
])('an approval that is cut off after %s cannot be given again', async (_, statement) => {
  await shop.rows('DROP TABLE IF EXISTS ms_counting');
  await shop.rows('DROP PROCEDURE IF EXISTS ms_count');
  await shop.addTables({ counting: 'id INT PRIMARY KEY' });
  await shop.rows(`CREATE TRIGGER ms_counts AFTER INSERT ON ms_counting FOR EACH ROW ${RAISE}`);
  await shop.rows(`CREATE PROCEDURE ms_count() ${RAISE}`);
  await guard({ ask: [tool.commands.CmdRun] });
  const held = await ask([statement, "DO GET_LOCK(CONCAT(DATABASE(), 'cut'), 60)"]);
  const door = await shop.db.hold();
  await door.run(raw("DO GET_LOCK(CONCAT(DATABASE(), 'cut'), 60)"));
  using relay = await startRelay(shop.address);
  const doomed = await openApp(shop.folder, relay.overrides);
  const approving = clientOf(doomed, { userId: 1, door: 'window', client: '', isDirect: true })
    .call('approvals.approve', { id: held.waiting.request })
    .catch(() => {});
  await expect.poll(prices, { timeout: 30_000 }).toEqual([11, 21, 31]);
  expect(await status(held)).toMatchObject({ state: 'waiting' });
  relay[Symbol.dispose]();
  door.destroy();
  await approving;
  await doomed.close();

  await expect.poll(() => status(held), { timeout: 30_000 }).toMatchObject({ state: 'failed', decidedBy: 'admin' });
  await expect(approve(held)).rejects.toThrow('approved already');
  expect(await prices()).toEqual([11, 21, 31]);
});

test('a call that has fired a trigger makes no request, whose approval would fire it again', async () => {
  const refused = await ask(['INSERT INTO ms_watched VALUES (7)', 'CREATE TABLE ms_never (id INT)']);
  expect(wordsOf(refused)).toMatch(/Ask first.*except for the trigger ms_watch/);
  expect([refused.verdict, await shop.owner.call('approvals.list', {})]).toEqual(['closed', []]);
});

test('under a row limit an undo that fires a trigger waits, as a write does', async () => {
  await shop.rows('INSERT INTO ms_watched VALUES (8)');
  const { written } = await ask('DELETE FROM ms_watched WHERE id = 8');
  await guard({ maxRows: 100 });
  const held = await agent.call('undo.run', { of: [written.call] });
  expect([held.waiting?.heldBy, (await approve(held)).state]).toEqual(['maxRows', 'approved']);
});

test("an agent's module changes grants, or what a right means, only with approval", async () => {
  for (const sql of [
    `INSERT INTO ms_agent_tool_right (id, command_id, user_id) VALUES (900, ${tool.commands.CmdRun}, 2)`,
    "UPDATE ms_oper SET command = 'PUT_AGENT_OPTION' WHERE command = 'AGENT_TOOL_RUN'",
  ])
    expect(await ask(sql)).toMatchObject({ waiting: { heldBy: 'registry' } });
});

test('a date that was not shown, or that was edited since, is a difference', async () => {
  await guard({ ask: [tool.commands.CmdRun] });
  const unshown = await ask(
    "UPDATE ms_item SET price = 1, made = IF(name = 'Late', '2031-01-01', made) WHERE id = 101",
  );
  const edited = await ask("UPDATE ms_item SET made = '2030-01-01' WHERE id = 102");
  await shop.rows("UPDATE ms_item SET name = 'Late', made = IF(id = 102, '2032-01-01', made)");
  expect([(await approve(unshown)).state, (await approve(edited)).state]).toEqual(['waiting', 'waiting']);
});

test.each([
  ['2030-01-01 10:00:00', '2030-01-02 11:00:00', 25, true],
  ['2030-01-01', '2030-01-02', 25, true],
  ['2030-01-08 10:00:00', '2030-01-08 11:00:00', 1, true],
  ['2030-01-08 10:00:00', '2030-01-09 11:00:00', 25, false],
  ['2030-01-08', '2030-01-09', 25, false],
])('shown on 2030-01-01 at 10:00 as %s, and %s after %i hours: the same is %s', (shown, found, hours, isSame) => {
  const run = (ends, after) => ({
    at: Date.UTC(2030, 0, 1, 10 + after),
    ids: [],
    files: '',
    rows: pack({ sale: [{ id: '1', before: { ends: null }, after: { ends } }] }),
  });
  expect(isAsPredicted(run(shown, 0), run(found, hours))).toBe(isSame);
});
