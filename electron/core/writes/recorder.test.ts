import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { UNSEEN_TRIGGERS } from '../../../shared/writes/changes.ts';
import { clientOf } from '../../client/direct.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, checksums } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';
import { ModuleConnection } from '../sql/moduleConnection.ts';
import { Halt, Session } from '../sql/session.ts';
import { SpareConnections } from '../sql/spareConnections.ts';
import { CallRecord } from './callRecord.ts';
import { Recorder } from './recorder.ts';

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;
let other: ModuleConnection;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({
    item: 'id INT PRIMARY KEY, code VARCHAR(9) UNIQUE, price DECIMAL(8,2), stock INT DEFAULT 0',
    sale: 'id INT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(20)',
    paper: 'id INT PRIMARY KEY, content LONGBLOB, body LONGTEXT, doc JSON',
  });
  tool = await addSqlTool(shop);
  other = new ModuleConnection(shop.store);
  await other.setUp();
  await other.send('CREATE VIEW ms_cheap AS SELECT * FROM ms_item WHERE price < 20');
  await other.send(
    "CREATE FUNCTION ms_sell() RETURNS INT DETERMINISTIC BEGIN INSERT INTO ms_sale (body) VALUES ('sold'); RETURN 1; END",
  );
  await other.send('CREATE VIEW ms_selling AS SELECT ms_sell() AS sold');
});
afterAll(async () => {
  other.close();
  await shop.app.close();
});
beforeEach(async () => {
  for (const table of ['item', 'sale', 'paper']) await other.send(`TRUNCATE ms_${table}`);
  await other.send("INSERT INTO ms_item VALUES (1, 'a', 10, 100), (2, 'b', 20, 100), (3, 'c', 30, 100)");
});

const items = async () => (await other.cells('SELECT id, price, stock FROM ms_item ORDER BY id')).join(' ');

/** What the guards are asked about a statement, which they then stop. */
async function planOf(sql: string) {
  const record = new CallRecord();
  const spares = new SpareConnections(shop.store);
  const sums = await checksums(shop, ['item', 'sale']);
  let planned: object | undefined;
  const allow = async (write) => {
    planned = write.changes ? { ...write, changes: await write.changes('ms_item') } : write;
    throw new Halt('waiting', 'stopped');
  };
  const rules = { prepare: async () => {}, allow };
  const session = new Session(shop.store, spares, (catalog) => new Recorder(shop.store, catalog, record, rules));
  const error = await session.send(sql).then(
    () => undefined,
    ({ errno }) => errno,
  );
  await session.end();
  await spares.close();
  expect([record.hasPending, record.notes.unrecorded, await checksums(shop, ['item', 'sale'])]).toEqual([
    false,
    [],
    sums,
  ]);
  return planned ?? { error };
}

const upsert = (rows: string, set: string) =>
  `INSERT INTO ms_item (id, price) VALUES ${rows} ON DUPLICATE KEY UPDATE ${set}`;

test.each([
  ['UPDATE ms_item SET price = 20', { rows: 2, tables: ['ms_item'] }],
  [
    "UPDATE ms_item SET code = UCASE(code) WHERE LCASE(code) = 'b'",
    { rows: 1, changes: [{ id: '2', after: { code: 'B' } }] },
  ],
  [
    'UPDATE ms_item SET price = RAND() WHERE id = 1',
    { changes: [{ before: { price: '10.00' }, after: { price: undefined } }] },
  ],
  ['DELETE duplicate FROM ms_item a JOIN ms_item duplicate ON duplicate.id > a.id', { rows: 2 }],
  [
    upsert('(1, 10), (2, 21), (4, 1)', 'price = VALUES(price)'),
    { rows: 2, changes: [{ id: '2' }, { before: null, after: { id: '4' } }] },
  ],
  [
    'INSERT INTO ms_item (id, stock) SELECT id + 5, 1 FROM ms_item LIMIT 1',
    { changes: [{ after: { id: '6', stock: '1' } }] },
  ],
  ['UPDATE ms_cheap SET price = 0', { unrecordable: 'a write to the view ms_cheap' }],
  ['SELECT ms_sell /* now */ ()', { unrecordable: 'the function ms_sell' }],
  ['SELECT ms_sell 1.e()', { unrecordable: 'a statement that Toolroom cannot read' }],
  ['SELECT * FROM ms_selling', { unrecordable: 'the function ms_sell' }],
  ['DELETE FROM ms_item /*! WHERE id = 1 */', { unrecordable: 'a statement that Toolroom cannot read' }],
  ['DROP TABLE IF EXISTS ms_none /*!, ms_item */', { unrecordable: 'a DROP statement' }],
  ['SET @a = 1, GLOBAL sort_buffer_size = @@GLOBAL.sort_buffer_size', { unrecordable: 'a SET statement' }],
  ['UPDATE ms_item SET prize = 1', { error: 1054 }],
  ['DELETE FROM ms_none', { error: 1146 }],
  ['REMOVE ms_item', { error: 1064 }],
  ['SELECT * FROM ms_cheap', { error: undefined }],
])('before %s is sent, the guards know what it is', async (sql, planned) => {
  expect(await planOf(sql)).toMatchObject(planned);
  if ('unrecordable' in planned)
    expect(await tool.run(sql, { rehearse: true })).toMatchObject({ verdict: 'not_rehearsable' });
});

test('a module is told of its own last statement', async () => {
  const found = await sandboxOf(shop).value(`$m->SqlQuery(0, "INSERT IGNORE INTO ms_item (id) VALUES (1)");
    return [$m->SqlSelect(0, 'SHOW WARNINGS'), $m->SqlQuery(0, 'DELETE FROM ms_sale'), $m->SqlSelect(0, 'SHOW WARNINGS')];`);
  expect(found).toMatchObject([[{ Level: 'Warning', Code: '1062' }], 0, []]);
  const { detail } = await tool.run(['SELECT SQL_CALC_FOUND_ROWS id FROM ms_item LIMIT 1', 'SELECT FOUND_ROWS()']);
  expect(JSON.parse(detail).seen[1]).toEqual([{ 'FOUND_ROWS()': '3' }]);
});

test('values of more than half a packet come back', async () => {
  const bytes = Math.round(Math.min(other.packetBytes, 2 ** 24) * 0.55);
  await other.send(`INSERT INTO ms_paper VALUES (1, REPEAT(X'FF', ${bytes}), REPEAT('Ї''', 200000), NULL)`);
  const sums = await checksums(shop, ['paper']);
  expect(await tool.undo(await tool.run('DELETE FROM ms_paper'))).toMatchObject({ state: 'done' });
  expect(await checksums(shop, ['paper'])).toEqual(sums);
  await tool.run(["UPDATE ms_paper SET content = '', body = ''", 'crash']);
  expect(await checksums(shop, ['paper'])).toEqual(sums);
});

test('a decimal inside JSON comes back, or the write is not sent', async () => {
  await other.send("INSERT INTO ms_paper (id, doc) VALUES (1, JSON_OBJECT('a', JSON_ARRAY(12.35)))");
  const stored = () => other.cells("SELECT doc, JSON_TYPE(JSON_EXTRACT(doc, '$.a[0]')) FROM ms_paper");
  const before = await stored();
  const call = await tool.run('DELETE FROM ms_paper');
  if (other.isMariaDb) await tool.undo(call);
  else expect(wordsOf(call)).toContain('ms_paper.doc holds a decimal');
  expect(await stored()).toEqual(before);
  await other.send("UPDATE ms_paper SET doc = CONCAT('[', doc, ']')");
  await other.send("UPDATE ms_paper SET doc = JSON_EXTRACT(doc, '$[0]')");
  expect(await tool.run('DELETE FROM ms_paper')).toMatchObject({ verdict: 'done' });
});

/** Loses the call's connection just after its statement has run, and lets the shop write before the recovery. */
async function cutAfter(sql: string, ...shopWrites: string[]) {
  const { send } = ModuleConnection.prototype;
  using _spy = vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(async function (text, onPart) {
    const result = await send.call(this, text, onPart);
    if (text !== sql) return result;
    await this.kill();
    for (const write of shopWrites) await other.send(write);
    throw new Error('Connection lost');
  });
  return wordsOf(await tool.run(sql));
}

test.each([
  upsert('(1, 11), (2, 22), (4, 44)', 'price = VALUES(price)'),
  upsert('(1, 11), (1, 12), (4, 44)', 'price = VALUES(price)'),
  upsert('(1, 11), (4, 44)', 'id = VALUES(id), price = price + VALUES(price)'),
  'UPDATE ms_item SET id = id + 10 WHERE id = 2',
])('the recovery from %s leaves a later sale and a later row', async (sql) => {
  await cutAfter(
    sql,
    'UPDATE ms_item SET stock = stock - 3 WHERE id = 1',
    'INSERT INTO ms_item VALUES (5, NULL, 5, 5)',
  );
  expect(await items()).toBe('1,10.00,97 2,20.00,100 3,30.00,100 5,5.00,5');
});

test('the recovery says what it cannot tell from the work of others, and leaves it', async () => {
  const words = await cutAfter(
    'UPDATE ms_item SET stock = stock + 50',
    'UPDATE ms_item SET stock = stock - 1 WHERE id = 1',
  );
  expect(words).toContain('some rows of ms_item that the call or someone else wrote');
  expect(await items()).toBe('1,10.00,149 2,20.00,100 3,30.00,100');

  await cutAfter(
    "INSERT INTO ms_sale (body) VALUES ('call') ON DUPLICATE KEY UPDATE id = id + 1",
    "INSERT INTO ms_sale (body) VALUES ('shop')",
  );
  expect((await other.cells('SELECT body FROM ms_sale')).flat()).toContain('shop');
});

test.each([
  'INSERT INTO ms_item (id) VALUES (7)',
  upsert('(1, 11), (7, 1)', 'price = 0'),
  'REPLACE ms_item (id) VALUES (7)',
  'DELETE FROM ms_item WHERE id = 1',
])('rows that the server counts for %s and the record lacks are reported', async (sql) => {
  const { send } = ModuleConnection.prototype;
  using _spy = vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(function (text, onPart) {
    return send.call(this, text === sql ? text.replace('(7', '(8').replace('= 1', '< 3') : text, onPart);
  });
  expect((await tool.run(sql)).written.unrecorded).toEqual(['some rows of ms_item']);
});

test("a crash's answer names a trigger, and what a trigger set in the row itself is recorded", async () => {
  await other.send(
    'CREATE TRIGGER ms_restock BEFORE UPDATE ON ms_item FOR EACH ROW SET NEW.stock = IF(NEW.price = 0, 0, NEW.stock)',
  );
  const before = await items();
  const [crashed, afterCrash] = [await tool.run(['UPDATE ms_item SET price = 0', 'crash']), await items()];
  const unfired = await tool.run('DELETE FROM ms_item');
  await other.send('DROP TRIGGER ms_restock');
  expect(wordsOf(crashed)).toContain('the trigger ms_restock');
  expect(afterCrash).toBe(before);
  expect(unfired.written.unrecorded).toBeUndefined();
});

test('a rollback and an undo name a trigger that only they fire', async () => {
  await other.send(
    "CREATE TRIGGER ms_gone AFTER DELETE ON ms_item FOR EACH ROW INSERT INTO ms_sale (body) VALUES ('gone')",
  );
  const add = 'INSERT INTO ms_item (id) VALUES (4)';
  const [crashed, undone] = [await tool.run([add, 'crash']), await tool.undo(await tool.run(add))];
  await other.send('DROP TRIGGER ms_gone');
  expect(wordsOf(crashed)).toContain('except for the trigger ms_gone');
  expect(undone.changes.unrecorded).toEqual(['the trigger ms_gone']);
});

test('a login that cannot see triggers says so, in a rehearsal too', async () => {
  const user = `u${randomUUID().slice(0, 8)}`;
  await other.send(`CREATE USER ${user}@localhost IDENTIFIED BY 'sample'`);
  await other.send(
    `GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP, LOCK TABLES, CREATE TEMPORARY TABLES ON ${shop.address.database}.* TO ${user}@localhost`,
  );
  const app = await openApp(shop.folder, { user, password: 'sample' });
  const { call } = clientOf(app, { userId: 1, door: 'cli', client: 'sample', isDirect: true });
  const request = tool.request('UPDATE ms_item SET price = 0');
  const [rehearsed, real] = [await call('tools.run', { ...request, rehearse: true }), await call('tools.run', request)];
  await app.close();
  await other.send(`DROP USER ${user}@localhost`);
  expect([rehearsed.rehearsal.unrecorded, real.written.unrecorded]).toEqual([[UNSEEN_TRIGGERS], [UNSEEN_TRIGGERS]]);
});

test('while a backup blocks the record, the call lets go of its tables, and then goes on', async () => {
  const { send } = ModuleConnection.prototype;
  let backup: Promise<string> | undefined;
  using _spy = vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(async function (text, onPart) {
    const result = await send.call(this, text, onPart);
    if (backup || !text.startsWith('LOCK TABLES `ms_item`')) return result;
    // Like a backup, it holds the record's table while it waits for the call's.
    await other.send('LOCK TABLES ms_toolroom_part READ');
    backup = shop
      .rows('SELECT SUM(price) AS sum FROM ms_item')
      .then(([{ sum }]) => other.send('UNLOCK TABLES').then(() => sum));
    return result;
  });
  const call = await tool.run('UPDATE ms_item SET price = price + 1');
  expect([await backup, call.written.tables[0].changed]).toEqual(['60.00', 3]);
  expect(await items()).toBe('1,11.00,100 2,21.00,100 3,31.00,100');
});

test('a large import is undone whole, whether its rows are stored as given, altered by the database, or cut short', async () => {
  const columns = "id INT PRIMARY KEY, code VARCHAR(9), price DECIMAL(8,2), kind CHAR(9) NOT NULL DEFAULT 'kOne'";
  await shop.addTables({ plain: columns, watched: columns });
  await shop.rows('CREATE TRIGGER upper_code BEFORE INSERT ON ms_watched FOR EACH ROW SET NEW.code = UPPER(NEW.code)');
  const odd = fc.constantFrom('', "['price' => '1.555']", "['code' => 'too long a word']", "['id' => 1]");
  const php = sandboxOf(shop);
  const property = fc.asyncProperty(
    fc.constantFrom('plain', 'watched'),
    odd,
    fc.nat(1499),
    async (table, cells, at) => {
      const { written } = await php.run(`$m->SqlQuery(0, "SET sql_mode = ''");
      $rows = array_map(fn ($id) => ['id' => $id, 'code' => "c$id", 'price' => $id / 2], range(1, 1500));
      $rows[${at}] = array_replace($rows[${at}], ${cells || '[]'});
      try { $m->SqlInsertBlock(0, '{DBNICK}_${table}', $rows); } catch (\\Throwable) {}
      return ['result' => true];`);
      const [{ count }] = await shop.rows(`SELECT COUNT(*) AS count FROM ms_${table}`);

      expect(written.tables).toMatchObject([{ added: Number(count) }]);
      expect(await shop.owner.call('undo.run', { of: [written.call] })).toMatchObject({ state: 'done' });
      expect(await shop.rows(`SELECT id FROM ms_${table}`)).toEqual([]);
    },
  );
  await fc.assert(property, { numRuns: 6, seed: 1 });
});
