import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { FULL } from '../../testing/full.ts';
import { runCli } from '../../testing/runCli.ts';
import { rowsOf, sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

describe.each(['MyISAM', 'InnoDB'] as const)('rows on %s', (engine) => {
  let shop: TestStore;
  let php: ReturnType<typeof sandboxOf>;

  beforeAll(async () => {
    shop = await startTestStore({ engine, config: { MELBIS_DB_COMMAND: 'SET NAMES utf8' } });
    php = sandboxOf(shop);
    await shop.addTables({
      item: "id INT UNSIGNED PRIMARY KEY, name VARCHAR(200) NOT NULL DEFAULT '', price DECIMAL(10,2) NOT NULL DEFAULT 0, `order` INT",
      coded: 'code CHAR(255) NOT NULL, n INT',
      flags: 'id INT PRIMARY KEY, bits BIT(8), flag BIT(1), day DATE, narrow VARCHAR(9) CHARACTER SET utf8mb3',
      note: 'id BIGINT AUTO_INCREMENT PRIMARY KEY, body TEXT',
      odd: "code BIGINT UNSIGNED, f FLOAT, z INT(4) ZEROFILL, bits BIT(8), bytes BLOB, doc JSON, seen DATETIME, size ENUM('2','1'), `a b` TINYINT(1)",
    });
  });
  afterAll(() => shop.app.close());
  beforeEach(() => shop.rows('DELETE FROM ms_item'));

  test('selects give strings, null and their defaults', async () => {
    expect(
      await php.value(`$none = 'SELECT 1 FROM ms_item'; return [
      $m->SqlSelect(0, 'SELECT 1 AS a, NULL AS b, 2 AS a'), $m->SqlSelect(0, $none), $m->SqlSelectFlat(0, 'SELECT :ON AS a', ['on' => false]), $m->SqlSelectFlat(0, $none),
      $m->SqlSelectValue(0, $none, 7), $m->SqlSelectValue(0, 'SELECT NULL', 'd'), $m->SqlSelectValue(0, 'SELECT 1, NULL, 1', [0, 5, 0]), $m->sqlselectstatic(0, 'SELECT 1 AS a'),
      $m->SqlSelectStaticValue(0, 'SELECT COUNT(*) FROM {DBNICK}_user WHERE login = :L', 9, ['L' => 0])];`),
    ).toEqual([[{ a: '2', b: null }], [], { a: '0' }, [], 7, 'd', ['1', 5, '1'], [{ a: '1' }], '0']);
  });

  test("a large select in the answer keeps its rows when another is made after the module's return", async () => {
    const outcome =
      await php.run(`$large = fn ($letter) => $m->SqlSelect(0, "SELECT REPEAT('$letter', 70000) AS word UNION ALL SELECT '$letter'");
      $later = (function () use ($large) { yield from $large('b'); })();
      register_shutdown_function($large, 'c');
      return ['result' => true, 'tables' => ['first' => $large('a'), 'second' => $later]];`);
    expect([rowsOf(outcome, 'first')[1], rowsOf(outcome, 'second')[1]]).toEqual([{ word: 'a' }, { word: 'b' }]);
  });

  describe('a select whose rows reach PHP in parts', () => {
    const DIGITS = `(${Array.from({ length: 10 }, (_, digit) => `SELECT ${digit} AS d`).join(' UNION ')})`;
    const thousand = (columns: string) => `"SELECT ${columns} FROM ${DIGITS} a, ${DIGITS} b, ${DIGITS} c"`;
    const LAST = 'a.d + b.d + c.d = 27';

    test('keeps bytes that come only in its last part', async () => {
      const select = thousand(`IF(${LAST}, X'ff', REPEAT('x', 500)) AS word`);
      expect(
        await php.value(
          `return array_count_values(array_map(fn ($row) => bin2hex($row['word'][0]), $m->SqlSelect(0, ${select})));`,
        ),
      ).toEqual({ 78: 999, ff: 1 });
    });

    test('gives no rows when the database fails after the first parts', async () => {
      const select = thousand(`REPEAT('x', 500), 18446744073709551615 + (${LAST})`);
      expect(
        await php.value(`try { $got = count($m->SqlSelect(0, ${select})); } catch (\\Throwable $error) { $got = substr($error->getMessage(), 0, 14); }
        return [$got, $m->SqlSelect(0, 'SELECT 1 AS n')];`),
      ).toEqual(['SQL error 1690', [{ n: '1' }]]);
    });

    test('leaves nothing for the next question or call when PHP runs out of memory halfway', async () => {
      const outcome = await php.run(
        `ini_set('memory_limit', '6M');
        register_shutdown_function(function () use ($m) { ini_set('memory_limit', '64M'); echo json_encode($m->SqlSelect(0, 'SELECT 2 AS n')); });
        $m->SqlSelect(0, ${thousand("REPEAT('x', 20000)")});`,
        { inspect: true },
      );
      expect([outcome.text, outcome.inspection.printed]).toEqual([expect.stringContaining('memory'), '[{"n":"2"}]']);
      expect(
        (await php.run(`ini_set('memory_limit', '6M'); $m->SqlSelect(0, ${thousand("REPEAT('x', 20000)")});`)).text,
      ).toContain('memory');
      expect(await php.value("return $m->SqlSelect(0, 'SELECT 3 AS n');")).toEqual([{ n: '3' }]);
    });
  });

  test('no value changes on its way in or out, whatever the column', async () => {
    expect(
      await php.value(`$m->SqlInsert(0, '{DBNICK}_odd', ['code' => 9007199254740993, 'f' => 1.1, 'z' => 7, 'bits' => 5, 'bytes' => "\\x00\\xff'\\\\", 'doc' => '[9007199254740993]',
        'seen' => '2026-03-01 00:30:00', 'size' => 1, 'a b' => true]);
      $row = $m->SqlSelectFlat(0, 'SELECT *, CAST(10.5 AS DECIMAL(5,2)) AS price FROM ms_odd WHERE code = :C', ['c' => 9007199254740993]);
      return ['bytes' => bin2hex($row['bytes'])] + $row;`),
    ).toEqual({
      code: '9007199254740993',
      f: '1.1',
      z: '0007',
      bits: '5',
      bytes: '00ff275c',
      doc: '[9007199254740993]',
      seen: '2026-03-01 00:30:00',
      size: '1',
      'a b': '1',
      price: '10.50',
    });
  });

  test('any text comes back as it was bound, under either way of reading backslashes', async () => {
    const nasty = fc.string({
      unit: fc.constantFrom("'", '"', '\\', '\0', '\n', '?', ':A', '{DBNICK}', '--', '/*', '$&', 'я', '😀', ' ', 'x'),
    });
    const texts = fc.sample(nasty, { seed: 7, numRuns: 150 });
    for (const mode of ['', 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES']) {
      const unit = await php.add(
        `$m->SqlQuery(0, "SET sql_mode = '${mode}'");
        return ['result' => true, 'detail' => array_map(fn ($text) => $m->SqlSelectValue(0, 'SELECT :A AS v', null, ['a' => $text]), $mParam['texts'])];`,
        { texts: 'str/json' },
      );
      expect(JSON.parse((await shop.run(unit, 'CmdTry', { texts })).detail)).toEqual(texts);
    }
  });

  test('insert, update and delete count their rows', async () => {
    expect(
      await php.value(`$t = '{DBNICK}_item'; return [
      $m->SqlInsert(0, $t, ['id' => 1, 'name' => 'a', 'order' => 2]), $m->SqlInsertBlock(0, $t, [['id' => 2, 'name' => 'b'], ['name' => 'b', 'id' => 3]]), $m->SqlInsertBlock(0, $t, []),
      $m->SqlUpdate(0, $t, ['name' => 'b', 'order' => null, 'price' => 4], ['name', 'order']), $m->SqlDelete(0, $t, 'order', null),
      $m->SqlUpdate(0, $t, ['name' => 'b', 'price' => 4], ['name']), $m->SqlAffectedRows(), $m->SqlUpdate(0, $t, ['id' => 9, 'name' => 'x'], 'id'), $m->SqlTableChange(0, $t),
      $m->SqlInsertUpdateBlock(0, $t, [['id' => 3, 'name' => 'c'], ['id' => 4, 'name' => 'd']]),
      $m->SqlUpdateBlock(0, $t, [['id' => 4, 'price' => 1], ['id' => 99, 'price' => 1], ['id' => 4, 'price' => 6]], 'id'),
      $m->SqlDelete(0, $t, 'name', 0), $m->SqlDelete(0, $t, 'id', 1), $m->SqlDelete(0, $t, ['name' => 'b', 'price' => 4])];`),
    ).toEqual([1, 2, 0, 0, 0, 2, 2, 0, false, 3, 1, 0, 1, 1]);
    expect(await shop.rows('SELECT id, name, price FROM ms_item ORDER BY id')).toEqual([
      { id: 3, name: 'c', price: '4.00' },
      { id: 4, name: 'd', price: '6.00' },
    ]);
  });

  test.each([
    [
      `$m->SqlInsertBlock(0, 'ms_item', [['id' => 1], ['id' => 2, 'name' => 'b']]);`,
      'row 2 of the block has other keys',
    ],
    [
      `$m->SqlInsertBlock(0, 'ms_item', [['id' => 1, 'name' => null], ['name' => 'b', 'id' => 2], ['id' => 3, 'price' => 1]]);`,
      'row 3 of the block has other keys',
    ],
    [`$m->SqlInsertBlock(0, 'ms_item', ['id' => 1, 'name' => 'a']);`, 'each row must be an array'],
    [`$m->SqlInsert(0, 'ms_item', ['id' => 1, 'name' => ['a']]);`, 'only single values'],
    [`$m->SqlInsert(0, 'ms_item', ['id' => 1, 'name\`) SELECT 1, (\`x' => 'a']);`, 'Unknown column'],
    [`$m->SqlInsert(0, 'ms_item', ['id' => 1, 'name' => str_repeat('x', 201)]);`, 'Data too long'],
    [`$m->SqlDelete(0, 'ms_item', []);`, 'would delete every row'],
    [`$m->SqlUpdate(0, 'ms_item', ['name' => 'a'], 'id');`, 'the row has no [id]'],
    [`$m->SqlInsert(0, row: ['id' => 1], table: 'ms_item');`, 'by position'],
    [`$m->SqlGenId('unknown');`, 'has no id counter'],
  ])('%s halts with nothing written', async (body, words) => {
    await expect(php.value(body)).rejects.toThrow(words);
    expect(await shop.rows('SELECT * FROM ms_item')).toEqual([]);
  });

  test.each([
    [`['id' => 2, 'price' => '12,50']`, 'at row 2'],
    [`['id' => 1, 'price' => 2]`, 'Duplicate entry'],
  ])('a block that fails at %s leaves none of its rows', async (bad, words) => {
    const failure = await php
      .value(`$m->SqlInsertBlock(0, 'ms_item', [['id' => 1, 'price' => 1], ${bad}]);`)
      .catch(String);
    expect(failure).toContain(words);
    expect(await shop.rows('SELECT id FROM ms_item')).toEqual([]);
  });

  test('50,000 rows go in through one jsonl field', async () => {
    const unit = await php.add(
      `return ['result' => true, 'detail' => [$m->SqlInsertBlock(0, 'ms_item', $mParam['rows'])]];`,
      { rows: 'jsonl!' },
    );
    const rows = Array.from({ length: 50_000 }, (_, id) => ({
      id,
      name: `Sample ${id} ${'x'.repeat(30)}`,
      price: '1.25',
    }));
    expect(await shop.run(unit, 'CmdTry', { rows })).toMatchObject({ detail: '[50000]' });
    expect(await shop.rows('SELECT SUM(price) AS sum FROM ms_item')).toEqual([{ sum: '62500.00' }]);
  });

  test('a long block is checked whole before it is written, and a late failure names its row in the block', async () => {
    const insertEndingWith = (last: string) =>
      php.value(`$rows = array_map(fn ($id) => ['id' => $id, 'name' => str_repeat('x', 200)], range(1, 4000));
        $m->SqlInsertBlock(0, 'ms_item', [...$rows, ${last}]);`);
    await expect(insertEndingWith("['id' => 4001, 'name' => []]")).rejects.toThrow('[name] is an array');
    expect(await shop.rows('SELECT id FROM ms_item')).toEqual([]);

    const failure = await insertEndingWith("['id' => 4001, 'name' => str_repeat('x', 201)]").catch(String);
    expect(failure).toContain("Data too long for column 'name' at row 4001: it is VARCHAR(200)");
    expect(failure).toContain('Nothing was changed');
    expect(await shop.rows('SELECT id FROM ms_item')).toEqual([]);
  });

  test('a key that its column would round names no row', async () => {
    await shop.rows('INSERT INTO ms_item (id) VALUES (1), (2)');
    expect(
      await php.value(`return [$m->SqlUpdate(0, 'ms_item', ['id' => 1.6, 'name' => 'x'], 'id'),
        $m->SqlUpdateBlock(0, 'ms_item', [['id' => 1.6, 'name' => 'x'], ['id' => '1.0', 'name' => 'a'], ['id' => 1, 'name' => 'b']], 'id')];`),
    ).toEqual([0, 1]);
    expect(await shop.rows('SELECT name FROM ms_item ORDER BY id')).toEqual([{ name: 'b' }, { name: '' }]);
  });

  test('a block is updated by a long text key, and a NULL key names no row', async () => {
    await shop.rows("INSERT INTO ms_coded VALUES ('a', 1)");
    expect(
      await php.value(
        `return $m->SqlUpdateBlock(0, 'ms_coded', [['code' => 'a', 'n' => 2], ['code' => null, 'n' => 3]], 'code');`,
      ),
    ).toBe(1);
    expect(await shop.rows('SELECT n FROM ms_coded')).toEqual([{ n: 2 }]);
  });

  test('a bound number goes into a BIT column as that number, and a date must begin with its year', async () => {
    expect(
      await php.value(`$m->SqlQuery(0, 'INSERT INTO ms_flags (id, bits, flag) VALUES (1, :B, :F)', ['B' => 5, 'F' => true]);
        $m->SqlInsert(0, 'ms_flags', ['id' => 2, 'flag' => true, 'day' => '2026-03-01']);
        $m->SqlQuery(0, 'UPDATE ms_flags SET bits = :B WHERE id = 2', ['B' => '200']);
        return $m->SqlSelect(0, 'SELECT bits, flag, day FROM ms_flags ORDER BY id');`),
    ).toEqual([
      { bits: '5', flag: '1', day: null },
      { bits: '200', flag: '1', day: '2026-03-01' },
    ]);
    await php.value(`$m->SqlUpdateBlock(0, 'ms_flags', [['id' => 1, 'flag' => 0], ['id' => 2, 'flag' => 1]], 'id');`);
    expect(await shop.rows('SELECT id FROM ms_flags WHERE flag')).toEqual([{ id: 2 }]);
    await expect(php.value(`$m->SqlUpdate(0, 'ms_flags', ['id' => 1, 'day' => '01.03.26'], 'id');`)).rejects.toThrow(
      'write it as YYYY-MM-DD',
    );
  });

  test('a bound number is computed with exactly, and still matches no word', async () => {
    await shop.rows("INSERT INTO ms_item VALUES (1, 'word', 1.15, 9)");
    const select = (what: string, value: string) =>
      `$m->SqlSelectValue(0, 'SELECT ${what} FROM ms_item', null, ['K' => ${value}, 'L' => 9])`;
    const asked = [
      select('ROUND(price * :K, 2)', '1.1'),
      select('ROUND(price * :K, 2)', "'1.1'"),
      select('ROUND(price * (1 + :K / 100), 2)', '10'),
      select('ROUND(price * IF(id, :K, 1), 2)', '1.1'),
      select('ROUND(price * CASE id WHEN 1 THEN :K END, 2)', '1.1'),
      select('ROUND(price * (SELECT k FROM (SELECT :K AS k) d), 2)', '1.1'),
      select('GREATEST(`order`, :K)', '10'),
      select('1-:K', '-9'),
      select(':L < :K', '10'),
      select('name = :K OR name IN (:K) OR name = IFNULL(:K, 1) OR name = (:K)', '0'),
    ];
    expect(await php.value(`return [${asked}];`)).toEqual([...Array(6).fill('1.27'), '10', '10', '1', '0']);
  });

  test('an emoji is stored whole whatever SET NAMES said, and is a plain miss or refusal on a narrower column', async () => {
    expect(
      await php.value(`$m->SqlQuery(0, 'SET NAMES utf8'); $m->SqlInsert(0, 'ms_item', ['id' => 1, 'name' => 'a😀b']);
        return [$m->SqlSelectValue(0, 'SELECT name FROM ms_item'), $m->SqlSelect(0, 'SELECT id FROM ms_flags WHERE narrow LIKE :Q', ['Q' => '%😀%'])];`),
    ).toEqual(['a😀b', []]);
    await expect(php.value(`$m->SqlInsert(0, 'ms_flags', ['id' => 9, 'narrow' => '😀']);`)).rejects.toThrow(
      'such as an emoji',
    );
  });

  test("ids come from the counter, per user for working tables, and leave the last insert's id alone", async () => {
    await shop.rows("INSERT INTO ms_generator VALUES ('store_clann', 40)");
    expect(
      await php.value(`$m->SqlInsert(0, 'ms_note', ['body' => 'a']); return [$m->SqlGenId('store_clann'), $m->SqlGenIdBlock('store_clann', 2), $m->SqlGenIdBlock('store_clann', 0),
      $m->SqlGenId('u_store', 1), $m->SqlGenIdBlock('u_store', 2, 1), $m->SqlGenId('u_store', 2), $m->SqlLastInsertId(), $m->SqlAffectedRows()];`),
    ).toEqual([41, [42, 43], [], 1, [2, 3], 1, 1, 1]);
  });

  test('a rollback undoes what the engine can undo', async () => {
    await php.value(
      `$m->SqlBegin(0); $m->SqlInsert(0, 'ms_item', ['id' => 1]); $m->SqlCommit(0); $m->SqlBegin(0); $m->SqlInsert(0, 'ms_item', ['id' => 2]); $m->SqlRollback(0);`,
    );
    expect(await shop.rows('SELECT id FROM ms_item')).toHaveLength(engine === 'InnoDB' ? 1 : 2);
  });

  test.runIf(engine === 'MyISAM')('processes adding rows at once never share an id @full', async () => {
    const processes = FULL ? 8 : 3;
    await shop.rows('CREATE TABLE ms_taken (n SERIAL, id INT) ENGINE = MyISAM');
    const unit = await php.add(`$m->SqlInsert(0, 'ms_taken', ['id' => null]);
      while ($m->SqlSelectValue(0, 'SELECT COUNT(*) FROM ms_taken WHERE id IS NULL') < ${processes}) $m->SqlQuery(0, 'DO SLEEP(0.05)');
      for ($i = 0; $i < 100; $i++) $m->SqlInsert(0, 'ms_taken', ['id' => $m->SqlGenId('item')]); return ['result' => true];`);
    const runs = await Promise.all(
      Array.from({ length: processes }, () =>
        runCli(['--store', shop.folder, 'call', unit, 'CmdTry'], { env: { TOOLROOM_TIME_LIMIT: '80' } }),
      ),
    );
    expect(runs.map(({ code }) => code)).toEqual(Array(processes).fill(0));
    expect(await shop.rows('SELECT COUNT(DISTINCT id) AS ids FROM ms_taken')).toEqual([{ ids: `${processes * 100}` }]);
  });
});
