import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool } from '../../testing/writes.ts';

describe.each(['MyISAM', 'InnoDB'] as const)('a rehearsal on %s', (engine) => {
  let shop: TestStore;
  let php: ReturnType<typeof sandboxOf>;
  let before: unknown;

  const state = async () => {
    const tables = (await shop.rows('SHOW TABLES'))
      .flatMap(Object.values)
      .filter((name) => !/toolroom|agent_tool|generator$|bumping|named/.test(name));
    return {
      sums: await shop.rows(`CHECKSUM TABLE ${tables}`),
      counter: await shop.rows("SELECT gen_value FROM ms_generator WHERE table_name = 'item'"),
      shapes: [await shop.rows('SHOW CREATE TABLE ms_note'), await shop.rows('SHOW CREATE TABLE ms_item')],
      files: [
        await readdir(shop.store.filesFolder, { recursive: true }),
        await readFile(join(shop.store.filesFolder, 'old/a.txt'), 'utf8'),
      ],
    };
  };
  const rehearse = (body: string, more = {}) =>
    php.run(`${body} return ['result' => true, 'detail' => $seen ?? []];`, { rehearse: true, ...more });

  beforeAll(async () => {
    shop = await startTestStore({ engine });
    php = sandboxOf(shop);
    await shop.addTables({
      item: 'id INT UNSIGNED PRIMARY KEY, name VARCHAR(20), twice INT AS (id * 2) VIRTUAL',
      note: 'id INT AUTO_INCREMENT PRIMARY KEY, body TEXT',
      pair: 'a VARCHAR(9), b INT, PRIMARY KEY (a, b)',
      loose: 'n INT',
      watched: 'n INT',
    });
    await shop.rows("INSERT INTO ms_item (id, name) VALUES (101, 'usd'), (102, 'eur')");
    await shop.rows("INSERT INTO ms_note VALUES (1, 'a'), (9, 'b')");
    await shop.rows('DELETE FROM ms_note WHERE id = 9');
    await shop.rows('INSERT INTO ms_loose VALUES (1), (1), (2)');
    await shop.rows(`INSERT INTO ms_pair VALUES ${Array.from({ length: 3000 }, (_, b) => `('k${b % 70}', ${b})`)}`);
    await shop.rows('CREATE TRIGGER ms_watch AFTER INSERT ON ms_watched FOR EACH ROW INSERT INTO ms_loose VALUES (0)');
    await shop.rows(
      'CREATE FUNCTION ms_bump() RETURNS INT DETERMINISTIC BEGIN INSERT INTO ms_loose VALUES (5); RETURN 1; END',
    );
    await shop.rows('CREATE VIEW ms_named AS SELECT * FROM ms_item');
    await shop.rows('CREATE VIEW bumping AS SELECT ms_bump() AS n');
    await mkdir(join(shop.store.filesFolder, 'old'));
    await writeFile(join(shop.store.filesFolder, 'old/a.txt'), 'kept');
    await writeFile(join(shop.store.filesFolder, 'old/b.txt'), 'kept');
    before = await state();
  });
  afterEach(async () => expect(await state()).toEqual(before));
  afterAll(() => shop.app.close());

  test('shows the rows that would be added, changed and removed, and the module sees its own writes', async () => {
    const outcome =
      await rehearse(`$m->SqlTableLock(0, 'item', 1); $m->SqlInsert(0, 'ms_item', ['id' => $m->SqlGenId('item'), 'name' => 'new']);
      $m->SqlUpdate(0, 'ms_item', ['id' => 101, 'name' => 'USD'], 'id'); $m->SqlDelete(0, 'ms_item', 'id', 102); $m->SqlInsert(0, 'ms_note', ['body' => 'c']);
      $seen = [$m->SqlLastInsertId(), $m->SqlSelectValue(0, 'SELECT SUM(twice) FROM ms_item FOR UPDATE'), $m->SqlTableLock(0, 'item', 1, 1)];`);
    expect(outcome).toMatchObject({ result: true, detail: '[10,"204",false]', changedTables: [] });
    expect(outcome.rehearsal?.tables).toMatchObject([
      {
        table: 'item',
        added: 1,
        changed: 1,
        removed: 1,
        rows: {
          added: [{ id: '1', name: 'new' }],
          changed: [{ before: { id: '101', name: 'usd' }, after: { id: '101', name: 'USD' } }],
          removed: [{ id: '102', name: 'eur' }],
        },
      },
      {
        table: 'note',
        added: 1,
        changed: 0,
        removed: 0,
        rows: { added: [{ id: '10', body: 'c' }], changed: [], removed: [] },
      },
    ]);
  });

  test('compares tables with a joint key or none', async () => {
    const outcome = await rehearse(
      `$m->SqlQuery(0, 'DELETE FROM ms_pair WHERE b < 150'); $m->SqlQuery(0, 'UPDATE ms_loose SET n = 3 WHERE n = 1 LIMIT 1'); $seen = [$m->SqlSelectValue(0, 'SELECT COUNT(*) FROM ms_pair')];`,
    );
    expect(outcome).toMatchObject({
      detail: '["2850"]',
      rehearsal: { tables: [{ removed: 150, added: 0 }, { rows: { added: [{ n: '3' }], removed: [{ n: '1' }] } }] },
    });
    expect(outcome.rehearsal?.tables[0].rows?.removed).toHaveLength(100);
  });

  test("a block of rows in a module's own temporary table is seen, and is taken back by a rollback", async () => {
    const outcome = await rehearse(`$m->SqlQuery(0, 'CREATE TEMPORARY TABLE own (n INT) ENGINE = InnoDB');
      $m->SqlInsertBlock(0, 'own', [['n' => 1], ['n' => 2]]);
      $m->SqlQuery(0, 'BEGIN'); $m->SqlInsertBlock(0, 'own', [['n' => 4]]); $m->SqlQuery(0, 'ROLLBACK');
      $seen = [$m->SqlSelectValue(0, 'SELECT SUM(n) FROM own')];`);
    expect(outcome).toMatchObject({ result: true, detail: '["3"]' });
  });

  test("a module's own temporary tables, joined updates and TRUNCATE work", async () => {
    const outcome =
      await rehearse(`$m->SqlQuery(0, 'DROP TABLE IF EXISTS picked'); $m->SqlQuery(0, 'CREATE TEMPORARY TABLE picked ENGINE = Memory SELECT id FROM ms_item WHERE id = 101');
      $m->SqlQuery(0, 'ALTER TABLE picked ADD KEY (id)'); $m->SqlQuery(0, 'SET @mark = 1, SESSION group_concat_max_len = 9000');
      $m->SqlQuery(0, "UPDATE ms_item i JOIN picked p ON p.id = i.id JOIN ms_note n ON n.id = 1 SET i.name = n.body"); $m->SqlQuery(0, 'DROP TEMPORARY TABLE IF EXISTS picked, ms_item');
      $m->SqlUpdateBlock(0, 'ms_item', [['id' => 102, 'name' => 'b']], 'id'); $m->SqlQuery(0, 'TRUNCATE ms_loose');`);
    expect(outcome).toMatchObject({
      result: true,
      rehearsal: {
        tables: [
          { table: 'item', changed: 2 },
          { table: 'loose', removed: 3 },
        ],
      },
    });
  });

  test('begin, commit and rollback do what they would do for real', async () => {
    const outcome = await rehearse(`$add = fn ($id) => $m->SqlInsert(0, 'ms_item', ['id' => $id]);
      $m->SqlBegin(0); $add(1); $m->SqlQuery(0, 'COMMIT'); $m->SqlBegin(0); $add(2); $m->SqlRollback(0); $m->SqlQuery(0, 'BEGIN'); $add(3);`);
    expect(outcome.rehearsal?.tables[0].rows?.added.map(({ id }) => id)).toEqual(
      engine === 'InnoDB' ? ['1'] : ['1', '2', '3'],
    );
  });

  test('a workspace that an earlier call opened stays open, although the module frees it', async () => {
    await shop.rows("INSERT INTO ms_oper_block VALUES ('u_item', NULL, 1, '2026-01-05 09:00:00', 1)");
    const outcome = await rehearse(
      `$take = fn () => $m->SqlTableLock(0, 'u_item', 1, 1); $seen = [$take(), $m->SqlTableUnlock(0, 'u_item', 1), $take()];`,
    );
    expect(outcome).toMatchObject({ detail: '[false,1,true]' });
    expect(await shop.rows('SELECT table_name FROM ms_oper_block')).toHaveLength(1);
    await shop.rows('DELETE FROM ms_oper_block');
  });

  test('files go to a scratch layer', async () => {
    const outcome =
      await rehearse(`chdir('/store/files'); file_put_contents('old/a.txt', '+', FILE_APPEND); mkdir('new'); rename('old/b.txt', 'new/b.txt');
      $seen = [file_get_contents('old/a.txt'), glob('*/*')];`);
    expect(outcome).toMatchObject({
      detail: '["kept+",["new/b.txt","old/a.txt"]]',
      rehearsal: { files: { written: 2, removed: 1 } },
    });
  });

  test.each([
    'START TRANSACTION READ WRITE',
    'SET SESSION TRANSACTION READ WRITE',
    'SET @a = 1, @@session.transaction_read_only = 0',
    'SET @a = 1 /*!, tx_read_only = 0 */',
    '/*!50000 DELETE FROM ms_item */',
    "PREPARE s FROM 'DELETE FROM ms_item'",
    'DROP TABLE ms_item',
    'ALTER TABLE ms_item ADD extra INT',
    'CREATE TABLE ms_fresh (id INT)',
    'RENAME TABLE ms_item TO ms_other',
    'CREATE TEMPORARY TABLE t (n INT) ENGINE = MERGE UNION = (ms_loose) INSERT_METHOD = LAST',
    'CREATE TEMPORARY TABLE t SELECT ms_bump()',
    'CREATE TEMPORARY TABLE t SELECT n FROM bumping',
    'SELECT ms_bump()',
    'INSERT INTO ms_watched VALUES (1)',
  ])('%s is refused with the reason, even when the module catches it', async (sql) => {
    const outcome = await rehearse(
      `foreach (["${sql}", 'DELETE FROM ms_note'] as $sql) try { $m->SqlQuery(0, $sql); } catch (\\Throwable) {}`,
    );
    expect(outcome).toMatchObject({ result: false, verdict: 'not_rehearsable' });
    expect(wordsOf(outcome)).toMatch(/^This call cannot be rehearsed: it /);
  });

  test("the shop's own writes meanwhile are not taken for the rehearsal's", async () => {
    const running = rehearse(`$m->SqlDelete(0, 'ms_item', 'id', 101); $m->SqlQuery(0, "DO GET_LOCK(DATABASE(), 0)");
      while (!$m->SqlSelectValue(0, 'SELECT COUNT(*) FROM ms_loose WHERE n = 77')) $m->SqlQuery(0, 'DO SLEEP(0.02)');`);
    await expect
      .poll(async () => (await shop.rows('SELECT IS_USED_LOCK(DATABASE()) AS id'))[0].id, { timeout: 20_000 })
      .not.toBeNull();
    await shop.rows('INSERT INTO ms_item (id) VALUES (500)');
    await shop.rows('INSERT INTO ms_loose VALUES (77)');
    expect((await running).rehearsal?.tables).toMatchObject([{ table: 'item', added: 0, changed: 0, removed: 1 }]);
    await shop.rows('DELETE FROM ms_item WHERE id = 500');
    await shop.rows('DELETE FROM ms_loose WHERE n = 77');
  });

  test.each([
    [
      'UPDATE ms_item SET name = NULL',
      'DELETE FROM ms_note WHERE id + 100 IN (SELECT id FROM ms_named WHERE name IS NULL)',
      'through the view',
    ],
    ['UPDATE ms_item SET name = NULL', 'DELETE FROM ms_named', 'a write to the view'],
    ['LOCK TABLES ms_item WRITE', 'DELETE FROM ms_note', 'while LOCK TABLES holds others'],
  ])('%s and then %s is refused, and not predicted wrongly', async (first, second, words) => {
    expect(wordsOf(await rehearse(`$m->SqlQuery(0, '${first}'); $m->SqlQuery(0, '${second}');`))).toContain(words);
  });

  test("MariaDB's SET STATEMENT, which MySQL does not know, runs on neither", async () => {
    const outcome = await rehearse(`$m->SqlQuery(0, 'SET STATEMENT tx_read_only = 0 FOR DELETE FROM ms_item');`);
    expect(wordsOf(outcome)).toMatch(/cannot be rehearsed|SQL error 1064/);
  });

  test('grouping by a key settles the other columns', async () => {
    const outcome = await rehearse(
      `$m->SqlDelete(0, 'ms_item', 'id', 101); $seen = $m->SqlSelect(0, 'SELECT name, COUNT(*) AS c FROM ms_item GROUP BY id');`,
    );
    expect(outcome).toMatchObject({ detail: '[{"name":"eur","c":"1"}]' });
  });

  test('a syntax error is one, and ROW_COUNT() is of the module’s own statement', async () => {
    expect(wordsOf(await rehearse(`$m->SqlQuery(0, 'SELEC 1');`))).toContain('SQL error 1064');
    const outcome = await rehearse(
      `$m->SqlQuery(0, 'DELETE FROM ms_item'); $m->SqlQuery(0, 'UPDATE ms_note SET body = ROW_COUNT()');`,
    );
    expect(outcome.rehearsal?.tables[1].rows?.changed).toMatchObject([{ after: { body: '2' } }]);
  });

  test('a write, a join and a read by key touch only the rows that they need', async () => {
    const outcome =
      await rehearse(`$m->SqlQuery(0, "UPDATE ms_item i JOIN ms_pair p ON p.a = 'k1' AND p.b = 1 SET i.name = p.a");
      $m->SqlDelete(0, 'ms_pair', ['a' => 'k2', 'b' => 2]); $m->SqlSelect(0, "SELECT * FROM ms_pair WHERE a = 'k3' AND b = 3");
      $m->SqlSelect(0, "SELECT p.*, n.body FROM ms_pair p JOIN ms_note n ON n.id = p.b WHERE p.a = 'k1' AND p.b = 1");
      $seen = [(int) $m->SqlSelectFlat(0, "SHOW SESSION STATUS LIKE 'Handler_write'")['Value']];`);
    expect(outcome.rehearsal?.tables).toMatchObject([{ changed: 2 }, { removed: 1 }]);
    expect(JSON.parse(outcome.detail)[0]).toBeLessThan(1000);
  });

  test('a pool is rehearsed as a whole, each step seeing the ones before', async () => {
    const unit =
      await php.add(`$m->SqlQuery(0, 'CREATE TEMPORARY TABLE own (n INT)'); $m->SqlInsert(0, 'ms_item', ['id' => $m->SqlGenId('item')]);
      file_put_contents('/store/files/old/a.txt', '+', FILE_APPEND); @unlink('/store/files/old/b.txt');
      return ['result' => true, 'detail' => [$m->SqlSelectValue(0, 'SELECT COUNT(*) FROM ms_item'), file_get_contents('/store/files/old/a.txt'), file_exists('/store/files/old/b.txt')]];`);
    const step = { unit, command: 'CmdTry' };
    expect(await shop.owner.call('tools.pool', { steps: [step, step], rehearse: true })).toMatchObject({
      steps: [{ detail: '["3","kept+",false]' }, { detail: '["4","kept++",false]' }],
      rehearsal: { tables: [{ table: 'item', added: 2 }], files: { written: 1, removed: 1 } },
    });
  });

  test('a call that may only read keeps its temporary tables, and is stopped at a write', async () => {
    const read = (body: string) => php.run(`${body} return ['result' => true];`, { readOnly: true });
    expect(
      await read(
        `$m->SqlQuery(0, 'CREATE TEMPORARY TABLE own SELECT id FROM ms_item'); $m->SqlQuery(0, 'DELETE FROM own');`,
      ),
    ).toMatchObject({ result: true });
    expect(await read(`try { $m->SqlDelete(0, 'ms_item', 'id', 101); } catch (\\Throwable) {}`)).toMatchObject({
      verdict: 'not_read_only',
    });
    expect(await read(`$m->SqlSelect(0, 'SELECT * FROM bumping');`)).toMatchObject({ verdict: 'not_read_only' });
    expect(await read(`unlink('/store/files/old/a.txt');`)).toMatchObject({ verdict: 'crashed' });
  });

  test('a read copies nothing', async () => {
    const outcome = await rehearse(
      `$m->SqlSelect(0, 'SELECT * FROM ms_item'); $seen = [$m->SqlSelectValue(0, 'SHOW CREATE TABLE ms_item', ['', ''])[1]];`,
    );
    expect(outcome).toMatchObject({ detail: expect.stringContaining('CREATE TABLE'), rehearsal: { tables: [] } });
  });

  test('an employee without the module-save right gets counts and no rows', async () => {
    const userId = await shop.addUser('keeper', ['AGENT_TOOL_RUN', 'PUT_AGENT_OPTION']);
    before = await state();
    expect((await rehearse(`$m->SqlDelete(0, 'ms_item', 'id', 101);`, { userId })).rehearsal?.tables).toEqual([
      { table: 'item', added: 0, changed: 0, removed: 1 },
    ]);
  });
});

test('a write is rehearsed, recorded and undone under the ANSI mode', async () => {
  await using shop = await startTestStore({ engine: 'MyISAM', config: { MELBIS_DB_COMMAND: "SET sql_mode = 'ANSI'" } });
  await shop.addTables({ note: 'id INT AUTO_INCREMENT PRIMARY KEY, body TEXT' });
  await shop.rows("INSERT INTO ms_note VALUES (7, 'a')");
  const tool = await addSqlTool(shop);
  const sql = "INSERT INTO ms_note (body) SELECT body || 'b' FROM ms_note";
  const tables = [{ rows: { added: [{ id: '8', body: 'ab' }] } }];

  expect((await tool.run(sql, { rehearse: true })).rehearsal).toMatchObject({ tables });
  const real = await tool.run(sql);
  expect(real.written).toMatchObject({ tables });
  await tool.undo(real);
  expect(await shop.rows('SELECT id FROM ms_note')).toEqual([{ id: 7 }]);
});
