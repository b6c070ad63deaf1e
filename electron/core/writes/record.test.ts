import { chunk } from 'es-toolkit';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FULL } from '../../testing/full.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, checksums } from '../../testing/writes.ts';

const TABLES = {
  item: 'id INT PRIMARY KEY, code VARCHAR(9) UNIQUE, n INT, price DECIMAL(8,2) NOT NULL DEFAULT 1, f FLOAT, bits BIT(4), raw VARBINARY(8), stamp TIMESTAMP NULL',
  note: "id INT AUTO_INCREMENT PRIMARY KEY, n INT, body VARCHAR(20) NOT NULL DEFAULT 'none'",
  pair: 'a VARCHAR(9), b INT, n INT, PRIMARY KEY (a, b)',
  loose: 'n INT, word VARCHAR(9)',
  space: 'user_id INT, id INT NOT NULL, n INT, UNIQUE (user_id, id)',
};
const KEYS = { item: ['id'], note: ['id'], pair: ['a', 'b'], loose: [], space: ['user_id', 'id'] };
const SHOWN = { item: 'id, code, n, price, CONCAT(f) AS f, bits + 0 AS bits, CONCAT("0x", HEX(raw)) AS raw, stamp' };
const ROWS = {
  item: `(1, 'a', 1, 1.15, 1.1, 5, X'00FF', '2026-03-01 10:00:00'), (2, 'b', 2, 2.5, NULL, 0, '', NULL), (3, NULL, 2, 9, 0.25, NULL, NULL, NULL), (5, 'E', NULL, 4, 3, 1, 'x', NULL)`,
  note: `(1, 1, 'one'), (2, 2, 'two'), (4, 2, 'four')`,
  pair: `('a', 1, 1), ('a', 2, 2), ('b', 1, 3)`,
  loose: `(1, 'a'), (1, 'a'), (1, 'A'), (2, NULL), (NULL, 'b')`,
  space: '(1, 1, 1), (1, 2, 2), (2, 1, 3), (NULL, 1, 1), (NULL, 1, 1)',
};

/** `#` is a small number, `$` a short text and `?` a condition. Where the order of rows decides, it is stated. */
const STATEMENTS = [
  'UPDATE ms_item SET price = price * 1.1, n = # WHERE ?',
  "UPDATE ms_item SET f = f + 0.5, bits = #, raw = X'FE00', stamp = '2026-07-01 00:00:00' WHERE ?",
  'UPDATE ms_item SET n = n + 1, price = IFNULL(n, 0) WHERE ? ORDER BY id DESC LIMIT #',
  'UPDATE ms_item SET id = id + # WHERE ? ORDER BY id DESC',
  'UPDATE ms_item SET code = $ WHERE id = #',
  "UPDATE IGNORE ms_item SET code = ELT(id, 'b', 'c', 'a', 'd', 'e') ORDER BY id",
  'UPDATE ms_item SET code = NULL WHERE ?',
  'UPDATE ms_item i JOIN ms_note t ON t.id = i.n SET i.price = t.id + #',
  'UPDATE ms_item i JOIN ms_note t ON t.id = i.id SET i.price = #, body = $',
  'UPDATE ms_item i LEFT JOIN ms_note t ON t.id = i.id SET i.price = #, t.body = $',
  'UPDATE ms_item a JOIN ms_item b ON b.id = a.id + 1 SET a.price = b.id',
  'UPDATE ms_item SET ms_item.n = (SELECT COUNT(*) FROM ms_loose) WHERE id IN (SELECT n FROM ms_loose)',
  'UPDATE ms_note SET n = (@k := IFNULL(@k, 0) + 1) ORDER BY id',
  'UPDATE ms_pair SET n = n + # WHERE ?',
  'UPDATE ms_pair SET b = b + 1 WHERE ? ORDER BY b DESC, a',
  'UPDATE ms_pair SET a = $, b = # WHERE n = # ORDER BY a, b',
  'UPDATE ms_loose SET n = # WHERE ?',
  'UPDATE ms_loose SET word = $, n = n + 1 WHERE ? ORDER BY n, HEX(word) LIMIT #',
  'UPDATE ms_space SET n = # WHERE ?',
  'UPDATE ms_space SET user_id = # WHERE id = # ORDER BY user_id, n',
  'INSERT INTO ms_item (id, code, n) VALUES (#, $, #), (# + 5, NULL, #)',
  'INSERT IGNORE INTO ms_item SET id = #, code = $, price = #.555',
  'INSERT INTO ms_item (id, n) SELECT id + 10, n FROM ms_item WHERE ? ORDER BY id',
  'INSERT INTO ms_item (id, code, n) VALUES (#, $, #) ON DUPLICATE KEY UPDATE n = IFNULL(n, 0) + VALUES(n)',
  'INSERT INTO ms_item (id, n) VALUES (#, #) ON DUPLICATE KEY UPDATE id = id + 20',
  'REPLACE INTO ms_item (id, code) VALUES (#, $)',
  'INSERT INTO ms_note (n) VALUES (#), (#)',
  'INSERT INTO ms_note VALUES (NULL, #, $)',
  'INSERT INTO ms_note () VALUES ()',
  'INSERT INTO ms_note (id, n) VALUES (#, #) ON DUPLICATE KEY UPDATE body = $',
  'INSERT INTO ms_note (n) SELECT n FROM ms_item WHERE ? ORDER BY id',
  'REPLACE ms_pair VALUES ($, #, #)',
  'INSERT INTO ms_loose VALUES (#, $), (1, $)',
  'INSERT INTO ms_loose (n) SELECT n FROM ms_loose WHERE ?',
  'INSERT INTO ms_space VALUES (NULL, #, #), (#, #, 0)',
  'INSERT INTO ms_space VALUES (#, #, #) ON DUPLICATE KEY UPDATE n = 9',
  'DELETE FROM ms_item WHERE ?',
  'DELETE FROM ms_item WHERE ms_item.id > # ORDER BY id LIMIT 1',
  'DELETE t FROM ms_note t LEFT JOIN ms_item i ON i.id = t.id WHERE i.id IS NULL',
  'DELETE ms_item, ms_note FROM ms_item JOIN ms_note USING (id) WHERE id = #',
  'DELETE FROM ms_pair WHERE ?',
  'DELETE FROM ms_loose WHERE ? ORDER BY n, HEX(word) LIMIT #',
  'DELETE FROM ms_space WHERE ?',
  'DELETE i, t FROM ms_item i LEFT JOIN ms_note t ON t.id = i.id WHERE i.id > #',
  'UPDATE ms_note t LEFT JOIN ms_item i ON i.id = t.id SET t.n = #, i.price = 0',
  "UPDATE ms_item SET raw = 'price', code = 'n' ORDER BY n DESC, price LIMIT 1",
  'UPDATE ms_item SET id = (SELECT COUNT(*) + 30 FROM ms_loose) WHERE id = #',
  'UPDATE ms_item i JOIN ms_note t FORCE INDEX (PRIMARY) ON t.id = i.id SET i.n = t.id',
  'INSERT INTO ms_loose (n, word) SELECT id + DAY(CURDATE()) * 0, 1 AS value FROM ms_note AS t WHERE t.id = #',
  'INSERT INTO ms_note (n) SELECT n FROM ms_note FORCE INDEX (PRIMARY) WHERE id = #',
  'INSERT INTO ms_loose (n) SELECT n FROM ms_pair WHERE ? FOR UPDATE',
  'DELETE FROM ms_space WHERE user_id IS NULL',
  'SELECT t.id, MAX(t.n) AS n, COUNT(i.id) AS c FROM ms_note t LEFT JOIN ms_item i ON i.n = t.id GROUP BY t.id ORDER BY t.id',
  'TRUNCATE ms_loose',
  'TRUNCATE TABLE ms_pair',
  'START TRANSACTION',
  'COMMIT',
  'ROLLBACK',
  'SELECT id, code, price, f, bits FROM ms_item WHERE ? ORDER BY id',
  'SELECT COUNT(*) AS c, SUM(i.n) AS s FROM ms_item i JOIN ms_note t ON t.n = i.n JOIN ms_item j ON j.id >= i.id',
  'SELECT n, COUNT(*) AS c FROM ms_loose GROUP BY n ORDER BY n',
  'SELECT ROW_COUNT() > 0 AS wrote',
];
const CONDITIONS = ['TRUE', 'n = #', 'n > #', 'n IS NULL', 'n IN (#, #)', 'n < # OR n IS NULL'];

function filledIn([text, picks]: [string, number[]]) {
  const left = [...picks];
  const pick = (choices: readonly unknown[]) => String(choices[(left.pop() ?? 0) % choices.length]);
  return text
    .replace('?', () => `(${pick(CONDITIONS)})`)
    .replace(/[#$]/g, (mark) => (mark === '#' ? pick([1, 2, 3, 4, 5]) : `'${pick(['a', 'A', 'b', 'c'])}'`));
}

const statement = fc
  .tuple(fc.constantFrom(...STATEMENTS), fc.array(fc.nat(59), { minLength: 9, maxLength: 9 }))
  .map(filledIn);

describe.each(['MyISAM', 'InnoDB'] as const)('the record on %s', (engine) => {
  const names = Object.keys(TABLES).sort();
  let shop: TestStore;
  let tool: Awaited<ReturnType<typeof addSqlTool>>;

  beforeAll(async () => {
    shop = await startTestStore({ engine, config: { MELBIS_TIME_ZONE: 'UTC' } });
    await shop.addTables(TABLES);
    tool = await addSqlTool(shop);
  });
  afterAll(() => shop.app.close());

  async function reset() {
    for (const [name, rows] of Object.entries(ROWS)) {
      await shop.rows(`DELETE FROM ms_${name}`);
      await shop.rows(`INSERT INTO ms_${name} VALUES ${rows}`);
    }
  }

  async function snapshot() {
    const tables = {};
    for (const name of names) {
      const rows = await shop.rows(`SELECT ${SHOWN[name] ?? '*'} FROM ms_${name}`);
      tables[name] = rows.map((row) =>
        Object.fromEntries(Object.entries(row).map(([column, cell]) => [column, cell === null ? null : String(cell)])),
      );
    }
    return tables;
  }

  const lines = (rows) => rows.map((row) => JSON.stringify(row, Object.keys(row).sort())).sort();

  /** Each table's differences, found by comparing all its rows. */
  function fullDiff(before, after) {
    return names.flatMap((table) => {
      const key = KEYS[table];
      const identify = (row) =>
        JSON.stringify(key.length === 0 || key.some((name) => row[name] === null) ? row : key.map((name) => row[name]));
      const removed = [...before[table]];
      const [added, changed] = [[], []];
      for (const row of after[table]) {
        const at = removed.findIndex((old) => identify(old) === identify(row));
        const [old] = at < 0 ? [] : removed.splice(at, 1);
        const differing = Object.keys(row).filter((name) => old?.[name] !== row[name]);
        if (!old) added.push(row);
        else if (differing.length > 0)
          changed.push(Object.fromEntries([...key, ...differing].map((name) => [name, [old[name], row[name]]])));
      }
      const found = { table, added: lines(added), changed: lines(changed), removed: lines(removed) };
      return added.length + changed.length + removed.length > 0 ? [found] : [];
    });
  }

  function asDiff(changes) {
    expect(changes?.unrecorded).toBeUndefined();
    return (changes?.tables ?? [])
      .map(({ table, rows, ...counts }) => {
        expect(counts).toEqual({
          added: rows.added.length,
          changed: rows.changed.length,
          removed: rows.removed.length,
        });
        const changed = rows.changed.map(({ before, after }) =>
          Object.fromEntries(Object.keys(after).map((name) => [name, [before[name], after[name]]])),
        );
        return { table, added: lines(rows.added), changed: lines(changed), removed: lines(rows.removed) };
      })
      .sort((a, b) => a.table.localeCompare(b.table));
  }

  async function check(statements: string[]) {
    await reset();
    const [before, sums] = [await snapshot(), await checksums(shop, names)];
    const rehearsed = await tool.run(statements, { catches: true, rehearse: true });
    expect(await checksums(shop, names)).toEqual(sums);
    const real = await tool.run(statements, { catches: true });
    const diff = fullDiff(before, await snapshot());
    expect(real).toMatchObject({ result: true, changedTables: expect.arrayContaining(diff.map(({ table }) => table)) });
    expect(real.detail).not.toMatch(/SQL error (1064|1100|1054|1146|1137|1099|1055)/);
    expect(asDiff(real.written)).toEqual(diff);
    expect(rehearsed).toMatchObject({ result: true, detail: real.detail });
    expect(asDiff(rehearsed.rehearsal)).toEqual(diff);
    if (!real.written) return;

    const written = await checksums(shop, names);
    const undone = await tool.undo(real);
    expect(undone).toMatchObject({ state: 'done', conflicts: [] });
    expect(fullDiff(before, await snapshot())).toEqual([]);
    expect(await checksums(shop, names)).toEqual(sums);
    expect(await tool.undo(undone)).toMatchObject({ state: 'done' });
    expect(await checksums(shop, names)).toEqual(written);

    expect(await tool.run([...statements, 'crash'], { catches: true })).toMatchObject({ verdict: 'crashed' });
    expect(await checksums(shop, names)).toEqual(written);
  }

  test('holds for each kind of statement, after others have written its tables', { timeout: 600_000 }, async () => {
    const written = ['UPDATE ms_item SET n = 2 WHERE id = 1', "UPDATE ms_note SET body = 'x' WHERE id = 2"];
    const picks = [1, 2, 0, 3, 1, 4, 2, 1, 0];
    for (const some of chunk(STATEMENTS, 3)) {
      const statements = [...written, ...some.map((text) => filledIn([text, picks]))];
      await expect(check(statements), statements.join('; ')).resolves.toBeUndefined();
    }
  });

  test('equals a full diff and the rehearsal, and an undo or a crash restores the checksums @full', {
    timeout: 600_000,
  }, async () => {
    const numRuns = FULL ? 100 : 8;
    await fc.assert(fc.asyncProperty(fc.array(statement, { minLength: 1, maxLength: 8, size: 'max' }), check), {
      seed: Number(process.env.TOOLROOM_SEED ?? 14),
      numRuns,
      endOnFailure: true,
    });
  });
});
