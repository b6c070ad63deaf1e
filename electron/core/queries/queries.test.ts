import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startAgent } from '../../testing/mcpAgent.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { agentOf, checksums } from '../../testing/writes.ts';
import { raw } from '../database/sql.ts';

let shop: TestStore;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({
    brand: 'id INT PRIMARY KEY, name VARCHAR(40)',
    store: 'id INT PRIMARY KEY, name VARCHAR(40), price DECIMAL(9,2), brand_id INT',
    topic:
      'id INT PRIMARY KEY, name VARCHAR(40), tindex INT DEFAULT 0, tlevel INT DEFAULT 0, absindex INT DEFAULT 0, folder INT DEFAULT 0',
    orders: 'id INT PRIMARY KEY, version_id INT',
    orders_version: 'id INT PRIMARY KEY, order_id INT',
    topic_store: 'id INT PRIMARY KEY, topic_id INT, store_id INT',
  });
});
afterAll(() => shop.app.close());
beforeEach(async () => {
  await shop.owner.call('guards.set', { noAsk: ['engine_db_execute'] });
  await shop.rows('DELETE FROM ms_store');
  await shop.rows("INSERT INTO ms_store VALUES (101, 'Wok', 10.10, 1), (102, 'Mug', 20, 2)");
});

const execute = (pool, who = agentOf(shop), more = {}) =>
  who.call('queries.execute', { params: JSON.stringify({ pool }), ...more });
const modify = (sql, params?) => ({ do: 'modify', sql, params });
const prices = async () => (await shop.rows('SELECT price FROM ms_store ORDER BY id')).map(({ price }) => price);
const RAISE = modify('UPDATE {DBNICK}_store SET price = price * :by', { BY: 1.1 });

test('over MCP an agent finds SQL, reads the schema and many rows, and its write waits, runs and is undone', async () => {
  await shop.owner.call('guards.set', { ask: ['engine_db_execute'] });
  await using agent = await startAgent(['--store', shop.folder, '--as', 'admin']);
  const { session, next } = (await agent.call('tool_list', { find: 'what sold best' })).json;
  const call = async (name, input) => (await agent.call(name, { ...input, session })).json;
  expect(next).toContain('engine_db_select');
  const table = await call('engine_db_tables', { name: 'store' });
  expect(table).toMatchObject({
    name: 'ms_store',
    engine: 'MyISAM',
    gen: true,
    referred_by: ['ms_topic_store.store_id'],
  });
  expect(table.columns.rows[3]).toEqual(expect.arrayContaining(['Brand', 'ms_brand.id']));
  const orders = await call('engine_db_tables', { name: 'orders' });
  expect(orders).toMatchObject({
    note: expect.stringContaining('current'),
    referred_by: ['ms_orders_version.order_id'],
  });
  expect(orders.columns.rows[1]).toContain('ms_orders_version.id');
  const mistake = async (sql, params?) =>
    (await call('engine_db_select', { pool: [{ do: 'select', sql, params }] })).message;
  expect(await mistake('SELECT id FROM store')).toContain('needs its prefix: write ms_store');
  expect(await mistake('SELECT 1 IN (:IDS)', { IDS: [1] })).toContain('For a list');
  expect((await call('engine_db_tables', {})).means).toMatchObject({ ms_topic_store: 'Products in sections' });

  const many =
    'WITH RECURSIVE n AS (SELECT 1 AS k UNION ALL SELECT k + 1 FROM n WHERE k < 80) SELECT a.k, b.k FROM n a, n b';
  const read = await call('engine_db_select', {
    pool: [
      { do: 'select', sql: 'SELECT name, price FROM ms_store WHERE id = :id', params: { id: 101 } },
      { do: 'select', name: 'many', sql: many, big: true },
    ],
  });
  expect(read).toMatchObject({
    ok: true,
    steps: [{ num: 1, rows: 1, data: [{ name: 'Wok', price: '10.10' }] }, { rows: 6400 }],
  });
  expect(JSON.stringify(await call('tool_rows', { call: read.steps[1].call, table: 'many', limit: 1 }))).toContain(
    'k_2',
  );
  expect((await call('engine_db_select', { pool: [{ do: 'select', sql: many }] })).message).toContain('big: true');
  expect((await call('engine_db_select', { pool: [RAISE] })).message).toContain('engine_db_execute');

  const { waiting } = await call('engine_db_execute', { pool: [RAISE] });
  expect(await prices()).toEqual(['10.10', '20.00']);
  await shop.owner.call('approvals.approve', { id: waiting.request });
  const done = await call('tool_status', { request: waiting.request });
  expect([done.ok, done.steps[0].affected, await prices()]).toEqual([true, 2, ['11.11', '22.00']]);
  expect(await call('tool_undo', { call: done.written.call })).toHaveProperty('waiting');
  await shop.owner.call('undo.run', { of: [done.written.call] });
  expect(await prices()).toEqual(['10.10', '20.00']);
});

test('steps lend their ids, are rehearsed as they run, and are one undo', async () => {
  const tables = ['store', 'topic', 'topic_store'];
  const sums = await checksums(shop, tables);
  const pool = [
    { do: 'lock', tables: ['_topic', 'ms_topic_store'] },
    { do: 'tree_add', name: 'top', table: 'topic', parent_id: 0 },
    { do: 'tree_add', name: 'inner', table: 'topic', parent_id: '@top' },
    { do: 'tree_add', name: 'other', table: 'topic', parent_id: '@top' },
    { do: 'tree_up', table: 'topic', id: '@other' },
    { do: 'tree_move', table: 'topic', id: '@inner', parent_id: 0 },
    { do: 'tree_remove', table: 'topic', id: '@other' },
    { do: 'generate', name: 'link', table: 'topic_store' },
    {
      do: 'insert',
      table: 'topic_store',
      rows: [
        { id: '@link', topic_id: '@inner', store_id: 101 },
        { id: 900, topic_id: '@other', store_id: 102 },
      ],
    },
    { do: 'dependent', table: 'store', ids: [101] },
    { do: 'unlock' },
    { do: 'clear_dependent', table: 'topic' },
  ];
  const rehearsed = await execute(pool, agentOf(shop), { rehearse: true });
  expect(await checksums(shop, tables)).toEqual(sums);
  const done = await execute(pool);

  expect(done.message).toBe('');
  expect(JSON.parse(done.detail).steps.slice(9)).toMatchObject([
    { count: { topic_store: 1 } },
    {},
    { cleared: { topic_store: 1 } },
  ]);
  expect(done.written.tables).toEqual(rehearsed.rehearsal.tables);
  expect(await shop.rows('SELECT * FROM ms_topic_store')).toEqual([{ id: 1, topic_id: 2, store_id: 101 }]);
  await agentOf(shop).call('undo.run', { of: [done.written.call] });
  expect(await checksums(shop, tables)).toEqual(sums);
});

test.each([
  ['SELECT nothing FROM ms_store', 'select', 'Unknown column'],
  ['ALTER TABLE ms_store ADD extra INT', 'modify', 'could not be undone'],
  ['TRUNCATE ms_store', 'modify', 'could not be undone'],
  ['DELETE FROM ms_store; DELETE FROM ms_brand', 'modify', 'one statement'],
  ['DELETE FROM ms_toolroom_ask_first', 'modify', 'closed to SQL'],
  ['INSERT INTO ms_agent_tool_right (id, command_id, user_id) VALUES (1, 1, 2)', 'modify', 'may not write'],
])('a pool is all or nothing when it meets %s', async (sql, kind, words) => {
  const { result, message } = await execute([RAISE, { do: kind, sql }]);
  expect([result, await prices()]).toEqual([false, ['10.10', '20.00']]);
  expect(message).toMatch(new RegExp(`^Step 2: .*${words}.*Nothing was changed`));
});

test('each tool needs its own right and no other, and the people rule holds', async () => {
  const reader = agentOf(shop, await shop.addUser('reader', ['AGENT_ENGINE_DB_SELECT', 'AGENT_TOOL_RUN']));
  const params = JSON.stringify({ pool: [RAISE] });
  await expect(execute([RAISE], reader)).rejects.toThrow('AGENT_ENGINE_DB_EXECUTE');
  await expect(reader.call('tools.run', { unit: '', command: 'engine_db_execute', params })).rejects.toThrow(
    'AGENT_ENGINE_DB_EXECUTE',
  );
  const writer = agentOf(shop, await shop.addUser('writer', ['AGENT_ENGINE_DB_EXECUTE']));
  expect(await execute([modify('UPDATE ms_user SET is_blocked = 1 WHERE id = 1')], writer)).toMatchObject({
    verdict: 'no_right',
  });

  const { written } = await execute([RAISE], writer);
  expect(await writer.call('undo.run', { of: [written.call] })).toMatchObject({ state: 'done' });
});

test('a cancelled read stops on the server too', async () => {
  const stop = new AbortController();
  const params = JSON.stringify({ pool: [{ do: 'select', sql: 'SELECT SLEEP(60) AS slow FROM ms_store' }] });
  const reading = shop.owner.call('queries.select', { params }, { signal: stop.signal }).catch(() => {});
  const running = async () =>
    (
      await shop.db.rows(
        raw("SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'SELECT SLEEP%'"),
      )
    ).length;
  await expect.poll(running, { timeout: 30_000 }).toBe(1);
  stop.abort();
  await reading;
  await expect.poll(running, { timeout: 30_000 }).toBe(0);
});

test('a pool of quick steps ends at the time limit, and is taken back', async () => {
  const { settings } = shop.store;
  const { timeLimitSeconds } = settings;
  settings.timeLimitSeconds = 0.5;
  const sums = await checksums(shop, ['store']);
  const pool = [modify('UPDATE ms_store SET price = 1'), ...Array(50).fill({ do: 'select', sql: 'SELECT SLEEP(0.1)' })];
  const { verdict } = await execute(pool).finally(() => Object.assign(settings, { timeLimitSeconds }));
  expect([verdict, await checksums(shop, ['store'])]).toEqual(['timed_out', sums]);
});
