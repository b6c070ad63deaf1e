import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { readHistory } from '../../client/historyView.ts';
import { undoMessage } from '../../client/undoView.ts';
import { startServer } from '../../server/server.ts';
import { FULL } from '../../testing/full.ts';
import { connectAgent } from '../../testing/mcpAgent.ts';
import { runCli } from '../../testing/runCli.ts';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf } from '../../testing/writes.ts';
import { sweep } from '../things/indexRows.ts';
import { dropRecord } from '../writes/retention.ts';

const TABLES = {
  currency: 'id INT PRIMARY KEY, name CHAR(9)',
  topic: 'id INT PRIMARY KEY, name CHAR(20)',
  key_value: 'id INT PRIMARY KEY, key_code CHAR(40), key_name CHAR(20), value_txt TEXT',
  store: `id INT PRIMARY KEY, name CHAR(40), code_shop CHAR(20), price DECIMAL(10,2), price_curr_id INT, status_key CHAR(20),
    update_time DATETIME, KEY (code_shop)`,
  topic_store: 'id INT PRIMARY KEY, topic_id INT, store_id INT, note INT, KEY (store_id)',
  files_store: 'id INT PRIMARY KEY, elem_id INT, file_name CHAR(20)',
  visit: 'page CHAR(9), token CHAR(9)',
  link: 'token CHAR(9) PRIMARY KEY, uses INT',
  caller: 'phone BIGINT PRIMARY KEY, calls INT',
  orders: 'id INT PRIMARY KEY, code CHAR(9)',
  orders_version: 'id INT PRIMARY KEY, order_id INT, total_sum INT',
  client: 'id INT PRIMARY KEY, login CHAR(40), pass CHAR(32), discount INT',
  client_field: 'id INT PRIMARY KEY, client_id INT, field_id INT, value_txt TEXT, KEY (client_id)',
};

const ROWS = [
  "currency VALUES (1, 'UAH'), (2, 'USD')",
  "topic VALUES (1, 'Kitchen'), (2, 'Garden')",
  "key_value VALUES (1, 'STORE_STATUS_KEY', 'kExist', 'In stock'), (2, 'STORE_STATUS_KEY', 'kAbsent', 'Out of stock')",
  `store VALUES (1, 'Cast iron wok', 'WK-28', 557.99, 1, 'kExist', NULL), (2, 'Чавунна сковорідка', 'PN-24', 100, 1, 'kExist', NULL),
    (3, 'Mug', 'MG-1', 20, 1, 'kExist', NULL), (4, 'Rake', 'RK-1', 40, 1, 'kExist', NULL)`,
  'topic_store VALUES (1, 1, 1, 0), (2, 1, 2, 0), (3, 1, 3, 0), (4, 2, 4, 0)',
  "orders VALUES (1, 'A-1042')",
  'orders_version VALUES (1, 1, 70)',
  "client VALUES (1, 'sample@example.com', 'abc', 0)",
];

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;

async function reset() {
  for (const table of Object.keys(TABLES)) await shop.rows(`DELETE FROM ms_${table}`);
  for (const rows of ROWS) await shop.rows(`INSERT INTO ms_${rows}`);
}

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables(TABLES);
  tool = await addSqlTool(shop);
});
afterAll(() => shop.app.close());
beforeEach(async () => {
  await shop.owner.call('guards.set', { noAsk: [tool.commands.CmdRun], maxRows: null });
  await shop.app.journal.flush();
  await shop.app.thingIndex.catchUp(60_000);
  for (const table of ['call', 'part', 'thing', 'thing_call', 'unasked'])
    await shop.rows(`DELETE FROM ms_toolroom_${table}`);
  await reset();
});

const product = (id: number) => ({ table: 'store', id: String(id) });
const setPrice = (id: number, price: number) => `UPDATE ms_store SET price = ${price} WHERE id = ${id}`;
const RAISE = 'UPDATE ms_store SET price = price + 1';
const prices = async () =>
  (await shop.rows('SELECT price FROM ms_store ORDER BY id')).map(({ price }) => Number(price));
const view = (source, more = {}) => shop.owner.call('changes.view', { source, ...more });

/** The owner's client, once every call is in the index however slow the machine is. */
async function indexed(client = shop.owner) {
  await shop.app.thingIndex.catchUp(60_000);
  return client;
}
const find = async (text: string, who?) =>
  (await (await indexed(who)).call('history.find', { text, isThorough: true })).things;
const historyOf = async (thing, who?) => (await (await indexed(who)).call('history.ofThing', thing)).entries;
const entryOf = async ({ written }) =>
  (await (await indexed()).call('activity.calls', { filter: { id: written.call } }))[0];

describe('finding', () => {
  test('a thing is found by its name, an older name, its article, number or id, deleted or never changed', async () => {
    await tool.run([
      "UPDATE ms_store SET name = 'Steel wok' WHERE id = 1",
      'UPDATE ms_orders_version SET total_sum = 9',
    ]);
    await tool.run(['DELETE FROM ms_store WHERE id = 2', 'DELETE FROM ms_topic_store WHERE store_id = 2']);

    const wok = { ...product(1), name: 'Steel wok', code: 'WK-28', isGone: false, changedAt: expect.any(Number) };
    for (const text of ['WOK', 'iron cast', 'wk-28']) expect(await find(text), text).toEqual([wok]);
    for (const text of ['ЧАВУННА', '#2'])
      expect((await find(text))[0]).toMatchObject({ ...product(2), name: 'Чавунна сковорідка', isGone: true });
    expect(await find('1042')).toMatchObject([{ table: 'orders', id: '1', name: 'A-1042' }]);
    expect(await find('rake')).toEqual([{ ...product(4), name: 'Rake', code: 'RK-1', isGone: false }]);
    for (const text of ['%', "'; --", '{DBNICK}', 'abc', '😀', '002']) expect(await find(text), text).toEqual([]);
  });

  test('a customer is found by a detail, but not by an agent, and goes by the first where there is no login', async () => {
    await tool.run([
      "INSERT INTO ms_client VALUES (2, '', '', 0)",
      `INSERT INTO ms_client_field VALUES (1, 2, 2, '5 Sample Street'), (2, 2, 1, 'Олена Зразок'), (3, 1, 1, 'Іван Зразок'),
        (4, NULL, 1, 'Зразок')`,
    ]);
    expect(await find('sample street')).toMatchObject([{ table: 'client', id: '2', name: 'Олена Зразок' }]);
    expect(await find('іван')).toMatchObject([{ name: 'sample@example.com' }]);
    expect(await find('зразок')).toHaveLength(2);
    expect(await find('зразок', agentOf(shop))).toEqual([]);
  });

  test('a history says who changed what, in names, and whether it can be put back', async () => {
    const agent = agentOf(shop, 1, 'prices-sept.0a1b2c3d');
    const first = await agent.call(
      'tools.run',
      tool.request("UPDATE ms_store SET price = 9.9, price_curr_id = 2, status_key = 'kAbsent', update_time = NOW()"),
    );
    const moved = await tool.run('UPDATE ms_topic_store SET topic_id = 2 WHERE id = 1');
    await tool.run(setPrice(2, 5));

    const entries = await historyOf(product(1));
    expect(entries).toMatchObject([
      { call: { id: moved.written.call }, putBack: 'yes' },
      { call: { id: first.written.call, topic: 'prices-sept', login: 'admin' }, putBack: 'yes' },
    ]);
    expect(entries[0].change.rows).toMatchObject([
      { table: 'topic_store', values: [{ before: { name: 'Kitchen' }, after: { name: 'Garden' } }] },
    ]);
    expect(entries[1].change.rows[0].values).toMatchObject([
      { column: 'price', before: { text: '557.99' }, after: { text: '9.90' } },
      { column: 'price_curr_id', before: { name: 'UAH' }, after: { name: 'USD' } },
      { column: 'status_key', before: { name: 'In stock' }, after: { name: 'Out of stock' } },
      { column: 'update_time', isStamp: true },
    ]);
    expect((await historyOf(product(2))).map(({ putBack }) => putBack)).toEqual(['yes', 'changedSince']);
    expect(await historyOf({ ...product(1), before: moved.written.call })).toHaveLength(1);

    await tool.undo(first, { only: [product(1)] });
    expect((await historyOf(product(1))).map(({ putBack }) => putBack)).toEqual(['yes', 'yes', 'undone']);
    expect((await historyOf(product(3))).map(({ putBack }) => putBack)).toEqual(['yes']);
  });

  test('a row that moves between two things is in the history of both', async () => {
    const call = await tool.run(['UPDATE ms_topic_store SET store_id = 2 WHERE id = 1', setPrice(3, 1)]);
    for (const id of [1, 2]) expect(await historyOf(product(id))).toHaveLength(1);

    await tool.undo(call, { only: [product(2)] });
    expect(await shop.rows('SELECT store_id FROM ms_topic_store WHERE id = 1')).toEqual([{ store_id: 1 }]);
    expect(await entryOf(call)).toMatchObject({ partlyUndone: { things: 2, stayed: 1 } });
  });

  test('a deleted thing is forgotten with its record', async () => {
    const { written } = await tool.run('DELETE FROM ms_store WHERE id = 3');
    expect(await find('mug')).toHaveLength(1);
    await dropRecord(shop.db, written.call);
    expect(await find('mug')).toEqual([]);
    await sweep(shop.store);
    expect(await shop.rows('SELECT * FROM ms_toolroom_thing')).toEqual([]);
  });

  test('an employee finds only what their own calls changed, without values, and an agent sees no person', async () => {
    const userId = await shop.addUser('clerk');
    await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
    const clerk = shop.as(userId);
    const own = await tool.run(setPrice(1, 777), { userId });
    await tool.run([setPrice(1, 888), setPrice(3, 1)]);
    await tool.run("UPDATE ms_client SET login = 'other@example.com', pass = 'xyz', discount = 5");

    expect(await find('mug', clerk)).toEqual([]);
    expect(await find('wok', clerk)).toMatchObject([product(1)]);
    expect(await historyOf(product(1), clerk)).toMatchObject([{ call: { id: own.written.call } }]);
    const seen = [
      await readHistory(agentOf(shop, userId) as never, { find: 'wok' }),
      await readHistory(agentOf(shop, userId) as never, { since: '2020-01-01' }),
      await clerk.call('history.ofThing', product(3)),
      await clerk.call('changes.view', { source: { call: own.written.call } }),
      (await clerk.call('activity.calls', {})).map(({ line }) => line),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/557\.99|777\.00|888\.00|Mug/);

    const agent = agentOf(shop);
    expect(await find('example.com', agent)).toEqual([]);
    const told = JSON.stringify([
      await historyOf({ table: 'client', id: '1' }, agent),
      await agent.call('history.since', { since: 0 }),
    ]);
    expect(told).toContain('{"column":"discount","before":{"text":"0"},"after":{"text":"5"}}');
    expect(told).not.toMatch(/example\.com|xyz/);
  });

  test('an agent finds a change and puts it back in two calls', async () => {
    await tool.run(RAISE);
    await using server = await startServer(shop.app, { host: '127.0.0.1', port: 0 }).then((started) => ({
      ...started,
      [Symbol.asyncDispose]: () => started.close(),
    }));
    const agent = await connectAgent(server.url, (await shop.owner.call('keys.issue', { name: 'Sample key' })).secret);
    const { session } = (await agent.call('tool_list', { find: 'sql' })).json;

    const [{ table, id, history }] = (await agent.call('tool_history', { session, find: 'wok' })).json.things;
    expect(history).toMatchObject([{ by: 'admin', changes: ['price 557.99 → 558.99'], put_back: 'yes' }]);
    expect((await agent.call('tool_undo', { session, call: history[0].call, only: [] })).text).toContain(
      'only is empty',
    );
    await agent.call('tool_undo', { session, call: history[0].call, only: [{ table, id }] });
    expect(await prices()).toEqual([557.99, 101, 21, 41]);

    expect((await agent.call('tool_history', { session, since: '2020-01-01' })).json.calls).toMatchObject([
      { command: 'tool_undo', thing: { name: 'Cast iron wok' } },
      { changes: ['4 of store', 'store.price'], undone: 'in part' },
    ]);
    expect((await agent.call('tool_history', { session, since: 'yesterday' })).text).toContain('since is a date');
    expect((await agent.call('tool_history', { session, table: 'store' })).text).toContain('Give one of these');
    await agent.client.close();
  });

  test.runIf(FULL)('the command line finds a change and puts it back @full', async () => {
    const { written } = await tool.run(RAISE);
    const cli = (...args: string[]) => runCli(['--store', shop.folder, ...args]);

    expect((await cli('history', 'wok')).stdout).toMatch(
      /^store:1\tCast iron wok.*\n.*price 557.99 → 558.99\tput back: yes/,
    );
    expect((await cli('undo', `${written.call}`, '--only', 'store:1')).stdout).toContain('3 other thing(s) stay');
    expect(await prices()).toEqual([557.99, 101, 21, 41]);
  });
});

describe('undoing in part', () => {
  test('the rest goes back later, whatever has become of what went first, and each undo can be undone', async () => {
    const call = await tool.run(RAISE);
    const first = await tool.undo(call, { only: [product(1)] });
    expect(first).toMatchObject({ things: { back: 1, kept: 0, unchosen: 3 } });
    expect(undoMessage(first)).toContain('Undone in part');
    expect(await entryOf(call)).toMatchObject({ undoneBy: undefined, partlyUndone: { things: 4, stayed: 3 } });
    expect(await view({ call: call.written.call }, { marked: 'undone' })).toMatchObject({ things: [product(1)] });
    await expect(tool.undo(call, { only: [product(1)] })).rejects.toThrow('put back already');
    await expect(tool.undo(call, { only: [product(9)] })).rejects.toThrow('store:9 is not among');

    await shop.rows(setPrice(1, 558.99));
    const rest = await tool.undo(call);
    expect(await prices()).toEqual([558.99, 100, 20, 40]);
    expect(await entryOf(call)).toMatchObject({ undoneBy: rest.written.call, partlyUndone: undefined });

    await tool.undo(rest, { only: [product(2)] });
    expect(await entryOf(call)).toMatchObject({ undoneBy: undefined, partlyUndone: { stayed: 1 } });
    await tool.undo(rest);
    expect(await entryOf(call)).toMatchObject({ partlyUndone: { stayed: 3 } });
    expect(await prices()).toEqual([558.99, 101, 21, 41]);
  });

  test("a product's photos go back with it, and the others' later", async () => {
    const call = await sandboxOf(shop).run(`foreach ([1, 2] as $id) {
      $m->SqlQuery(0, "INSERT INTO ms_files_store VALUES ($id, $id, '$id.jpg')");
      file_put_contents("/store/files/$id.jpg", 'photo');
    } return ['result' => true];`);
    const photos = async () => (await readdir(shop.store.filesFolder)).filter((name) => name.endsWith('.jpg'));
    expect(await historyOf(product(1))).toMatchObject([{ change: { files: [{ path: '1.jpg', kind: 'added' }] } }]);

    await tool.undo(call, { only: [product(1)] });
    expect(await photos()).toEqual(['2.jpg']);
    await writeFile(join(shop.store.filesFolder, '1.jpg'), 'photo');
    await tool.undo(call);
    expect([await photos(), await shop.rows('SELECT * FROM ms_files_store')]).toEqual([['1.jpg'], []]);
  });

  test('a row without a key can be ticked, by an id that tells nothing of it', async () => {
    const call = await tool.run("INSERT INTO ms_visit VALUES ('home', 'hush'), ('cart', 'hush')");
    const { things } = await view({ call: call.written.call }, { find: 'home' });
    expect(JSON.stringify(things)).not.toContain('hush');
    const only = things.map(({ table, id }) => ({ table, id }));
    expect(await historyOf(only[0])).toMatchObject([{ change: { kind: 'added' } }]);

    await tool.undo(call, { only });
    expect(await shop.rows('SELECT page FROM ms_visit')).toEqual([{ page: 'cart' }]);
  });

  test("a key that is a secret is nobody's id, and a hidden one is not an agent's", async () => {
    const call = await tool.run("INSERT INTO ms_link VALUES ('hush', 1), ('shush', 2)");
    const { things } = await view({ call: call.written.call });
    const only = things.slice(0, 1).map(({ table, id }) => ({ table, id }));
    const entries = await historyOf(only[0]);
    expect([entries.length, await find('hush')]).toEqual([1, []]);
    await tool.undo(call, { only });
    expect(await shop.rows('SELECT uses FROM ms_link')).toEqual([{ uses: 2 }]);
    expect(
      JSON.stringify([things, entries[0].change, await shop.rows('SELECT id FROM ms_toolroom_thing')]),
    ).not.toContain('hush');

    await tool.run('INSERT INTO ms_caller VALUES (380001112233, 1)');
    const { calls } = await (await indexed(agentOf(shop))).call('history.since', { since: 0 });
    expect(calls[0].line.things).toEqual([{ table: 'caller', count: 1 }]);
    expect(JSON.stringify(calls)).not.toContain('380001112233');
  });

  test('a conflict that the person has not seen is a new question', async () => {
    const call = await tool.run(`${RAISE}, price_curr_id = 2`);
    await shop.rows(setPrice(2, 7));
    const { conflictIds } = await tool.undo(call, { rehearse: true });
    expect(await view({ undo: [call.written.call] })).toMatchObject({
      marked: { kept: 1 },
      things: [{ ...product(2), rows: [], conflicts: [{ values: [{ now: '7.00' }] }] }, {}, {}, {}],
    });
    await shop.rows(setPrice(3, 8));

    const asked = await tool.undo(call, { skipConflicts: conflictIds });
    expect([asked.state, await prices()]).toEqual(['conflicts', [558.99, 7, 8, 41]]);
    expect(await tool.undo(call, { skipConflicts: asked.conflictIds })).toMatchObject({ things: { back: 2, kept: 2 } });
    expect(await entryOf(call)).toMatchObject({ partlyUndone: { things: 4, stayed: 2 } });
    expect(await prices()).toEqual([557.99, 7, 8, 40]);
  });

  test('the guards count just the chosen things, and a held undo runs for just those', async () => {
    const agent = agentOf(shop);
    const of = [(await tool.run(RAISE)).written.call];
    await shop.owner.call('guards.set', { maxRows: 1 });
    expect(await agent.call('undo.run', { of, only: [product(1)] })).toMatchObject({ state: 'done' });

    const { waiting } = await agent.call('undo.run', { of, only: [product(2), product(3)] });
    expect(await view({ request: waiting.request })).toMatchObject({ found: 2 });
    await shop.owner.call('approvals.approve', { id: waiting.request });
    expect(await prices()).toEqual([557.99, 100, 20, 41]);
  });

  test('undoing a conversation takes back its undos of other calls too', async () => {
    const agent = agentOf(shop, 1, 'tidy.00000000');
    const earlier = await tool.run(setPrice(1, 1));
    const own = await agent.call('tools.run', tool.request(setPrice(2, 2)));
    await agent.call('undo.run', { of: [earlier.written.call] });
    const undone = await agent.call('undo.run', { of: [own.written.call] });
    await agent.call('undo.run', { of: [undone.written.call] });
    const of = { conversation: 'tidy.00000000' };
    expect(await shop.owner.call('activity.conversation', of)).toMatchObject({ topic: 'tidy', calls: 4, undoable: 2 });

    await shop.owner.call('undo.run', { of });
    expect(await prices()).toEqual([1, 100, 20, 40]);
    expect(await shop.owner.call('activity.conversation', of)).toMatchObject({ undoable: 0 });
  });

  test('a plain pool that stops halfway has one number, which undoes it in part or whole', async () => {
    const steps = [setPrice(1, 1), setPrice(2, 2), setPrice(1, 3), 'crash', setPrice(4, 4)].map((sql) =>
      tool.request(sql),
    );
    const pool = await shop.owner.call('tools.pool', { steps });
    expect(pool.written).toMatchObject({ tables: [{ table: 'store', changed: 2 }] });
    expect(await entryOf(pool)).toMatchObject({ isKept: true, line: { things: [{ table: 'store', count: 2 }] } });

    await tool.undo(pool, { only: [product(1)] });
    expect(await prices()).toEqual([557.99, 2, 20, 40]);
    expect(await entryOf(pool)).toMatchObject({ partlyUndone: { things: 2, stayed: 1 } });
    const rest = await tool.undo(pool);
    expect([rest.calls, await prices()]).toEqual([[pool.written.call], [557.99, 100, 20, 40]]);
    expect(await entryOf(pool)).toMatchObject({ undoneBy: rest.written.call });
  });

  test('undoing any subset of things, in any order, leaves each wholly before or wholly after @full', async () => {
    const edits = [
      (id) => [`UPDATE ms_store SET price = price * 2, price_curr_id = 2, update_time = NOW() WHERE id = ${id}`],
      (id) => [`UPDATE ms_topic_store SET note = note + 1 WHERE store_id = ${id}`],
      (id) => [`REPLACE INTO ms_topic_store SELECT ${id + 10}, 2, id, 0 FROM ms_store WHERE id = ${id}`],
      (id) => [`DELETE FROM ms_topic_store WHERE store_id = ${id}`, `DELETE FROM ms_store WHERE id = ${id}`],
      (id) => [
        `REPLACE INTO ms_store (id, name, price) VALUES (${id}, 'New', 1)`,
        `REPLACE INTO ms_topic_store VALUES (${id}, 2, ${id}, 5)`,
      ],
    ];
    const IDS = [1, 2, 3, 4, 5, 6];
    const states = async () => {
      const rows = [
        ...(await shop.rows('SELECT id AS thing, s.* FROM ms_store s')),
        ...(await shop.rows('SELECT store_id AS thing, t.* FROM ms_topic_store t ORDER BY id')),
      ];
      return new Map(IDS.map((id) => [id, JSON.stringify(rows.filter(({ thing }) => thing === id))]));
    };
    const ids = fc.constantFrom(...IDS);
    const work = fc.array(fc.tuple(fc.constantFrom(...edits), ids), { minLength: 4, maxLength: 10 });
    const turns = fc.array(fc.record({ picked: fc.shuffledSubarray(IDS), isRedone: fc.boolean() }), {
      minLength: 2,
      maxLength: 4,
    });
    const property = fc.asyncProperty(work, turns, async (steps, undos) => {
      await reset();
      const before = await states();
      const call = await tool.run(steps.flatMap(([edit, id]) => edit(id)));
      const after = await states();
      const changed = IDS.filter((id) => before.get(id) !== after.get(id));
      const staying = new Set(changed);
      for (const { picked, isRedone } of undos) {
        const chosen = picked.filter((id) => staying.has(id));
        if (chosen.length === 0) continue;
        const undo = await tool.undo(call, { only: chosen.map(product) });
        const redone = isRedone ? chosen.slice(0, 1) : [];
        if (isRedone) await tool.undo(undo, { only: redone.map(product) });
        for (const id of chosen) if (!redone.includes(id)) staying.delete(id);
        expect(await states()).toEqual(new Map(IDS.map((id) => [id, (staying.has(id) ? after : before).get(id)])));
        const { partlyUndone, undoneBy } = await entryOf(call);
        expect(partlyUndone?.stayed ?? (undoneBy ? 0 : changed.length)).toBe(staying.size);
      }
      if (staying.size > 0) await tool.undo(call);
      expect(await states()).toEqual(before);
    });
    await fc.assert(property, { seed: 26, numRuns: FULL ? 40 : 3 });
  }, 300_000);
});

describe('the view of changes', () => {
  test('a large change has its shape and its largest moves, and every row can be found', async () => {
    const many = Array.from({ length: 300 }, (_, at) => `(${at + 10}, 'Sample ${at + 10}', 100)`);
    await shop.rows(`INSERT INTO ms_store (id, name, price) VALUES ${many}`);
    const call = await tool.run([
      RAISE,
      setPrice(1, 9.9),
      setPrice(200, 0),
      'INSERT INTO ms_topic_store VALUES (9, 2, 300, 0)',
    ]);
    const source = { call: call.written.call };

    const { shape, found, things, line } = await view(source, { limit: 2 });
    expect(shape).toMatchObject([{ column: 'price', changed: 304, rose: 302, fell: 2, emptied: 1 }]);
    expect(shape[0].largest.slice(0, 2)).toMatchObject([
      { thing: { name: 'Sample 200' }, ratio: -1 },
      { thing: { name: 'Cast iron wok' }, before: '557.99', after: '9.90' },
    ]);
    expect([found, things.map(({ id }) => id)]).toEqual([304, ['200', '1']]);
    expect((await entryOf(call)).line).toEqual(line);
    expect((await view(source, { skip: 300 })).things).toHaveLength(4);
    expect(await view(source, { column: { table: 'store', column: 'price', move: 'fell' } })).toMatchObject({
      found: 2,
    });
    expect((await view(source, { find: 'garden sample' })).things).toMatchObject([
      { id: '300', rows: [{ table: 'store' }, { kind: 'added', name: 'Garden' }] },
    ]);
    expect((await view(source, { thing: product(300), skip: 1 })).things[0].rows).toMatchObject([{ kind: 'added' }]);
  });

  test("a call's line has its one thing, and no secret", async () => {
    expect((await entryOf(await tool.run(setPrice(1, 9.9)))).line.only).toMatchObject({
      name: 'Cast iron wok',
      rows: [{ values: [{ column: 'price', before: { text: '557.99' }, after: { text: '9.90' } }] }],
    });
    const { line } = await entryOf(await tool.run("UPDATE ms_client SET pass = 'xyz'"));
    expect(line.only.rows[0].values).toMatchObject([{ before: { text: '•••' }, after: { text: '•••' } }]);
  });

  test('a rehearsal and a request mark what differs from their last showing', async () => {
    const statement = `${RAISE} WHERE price < 200 AND status_key = 'kExist'`;
    const rehearse = async () => (await tool.run(statement, { rehearse: true, keepsPrediction: true })).prediction;
    await shop.owner.call('guards.set', { ask: [tool.commands.CmdRun] });
    const { waiting } = await agentOf(shop).call('tools.run', tool.request(statement));
    const earlier = await rehearse();
    await shop.rows('UPDATE ms_store SET price = ELT(id, 5, 300, 21, 40)');
    await shop.owner.call('approvals.approve', { id: waiting.request });

    for (const source of [{ request: waiting.request }, { rehearsal: await rehearse(), earlier }]) {
      const { things, counts } = await view(source);
      const marks = Object.fromEntries(things.map(({ id, differs }) => [id, differs]));
      expect([marks, counts.tables[0].changed]).toEqual([{ 1: 'new', 2: 'dropped', 3: 'other', 4: undefined }, 3]);
    }
  });

  test('a request and its entries lead to each other, and say what really happened', async () => {
    const userId = await shop.addUser('helper');
    await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
    await shop.owner.call('guards.set', { ask: [tool.commands.CmdRun] });
    const agent = agentOf(shop, userId);
    const ask = async (id: number) => (await agent.call('tools.run', tool.request(setPrice(id, 1)))).waiting.request;
    const [approved, lost] = [await ask(1), await ask(2)];
    const steps = [3, 4].map((id) => tool.request(setPrice(id, 1)));
    const declined = (await agent.call('tools.pool', { steps })).waiting.request;
    await shop.owner.call('approvals.approve', { id: approved });
    await shop.owner.call('approvals.decline', { id: declined, reason: 'Too cheap' });
    await shop.rows(`DELETE FROM ms_agent_tool_right WHERE user_id = ${userId}`);
    await shop.owner.call('approvals.approve', { id: lost });

    const requests = await shop.owner.call('approvals.list', {});
    const [ran, failed, refused] = [approved, lost, declined].map((id) =>
      requests.find((request) => request.id === id),
    );
    expect(ran.ranAs).toMatchObject({ verdict: 'done', written: { tables: [{ changed: 1 }] } });
    expect(failed).toMatchObject({ state: 'failed', ranAs: { verdict: 'not_granted', written: undefined } });
    expect(await entryOf({ written: ran.askedAs })).toMatchObject({
      request: { state: 'approved', ranAs: ran.ranAs.call },
    });
    expect(await entryOf({ written: refused.askedAs })).toMatchObject({
      command: 'tool_pool',
      request: { id: declined, state: 'declined', reason: 'Too cheap' },
    });
    expect(await view({ request: declined })).toMatchObject({
      rows: 'first',
      things: [{ name: 'Mug' }, { name: 'Rake' }],
    });
  });
});
