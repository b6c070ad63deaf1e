import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { literal } from '../sql/bind.ts';
import { ModuleConnection } from '../sql/moduleConnection.ts';
import { readShape } from '../sql/tableShape.ts';
import { foreseenPart } from './foreseenPart.ts';
import { regionQuery } from './watch.ts';

const TYPES = [
  'INT',
  'TINYINT UNSIGNED NOT NULL DEFAULT 3',
  'INT(4) ZEROFILL',
  'BIGINT DEFAULT -1',
  'DECIMAL(8,2) NOT NULL DEFAULT 1.5',
  'DECIMAL(30,10)',
  'DECIMAL(5,0)',
  'FLOAT',
  'DATE',
  'DATETIME DEFAULT CURRENT_TIMESTAMP',
  'DATETIME(3)',
  'TIMESTAMP NULL',
  "CHAR(5) NOT NULL DEFAULT 'kOne'",
  "VARCHAR(30) NOT NULL DEFAULT ''",
  'VARCHAR(5)',
  'VARCHAR(40) DEFAULT (UUID())',
  'VARCHAR(30) DEFAULT (id)',
  'VARCHAR(30) CHARACTER SET utf8mb3',
  'VARCHAR(30) CHARACTER SET cp932',
  'BINARY(4)',
  'TEXT',
  'JSON',
  "ENUM('a', 'B')",
];
const TEXTS =
  "|0|-0|007|7|-7|+7| 7|7 |300|1e2|1.5|-1.5|-0.0|1.50|1.555|.5|5.|9007199254740993|a|b|a  |a\t|abcde\r\n|abcde\t|Їжа|😀|∵|¬|\\|'|[1,  2]|too long a word|2026-03-01|2026-3-1|2026-02-30|0000-00-00|2026-03-01 10:00:00|2026-03-01 24:00:00|2026-03-01 10:00:00.5";
const VALUES = [...TEXTS.split('|'), null, 12, 0.1, 1e21, true, Buffer.from('ab'), undefined];

let shop: TestStore;
beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
});
afterAll(() => shop.app.close());

test.each(['STRICT_ALL_TABLES', ''])('a foreseen row is the one that is stored, in the mode [%s]', async (mode) => {
  const connection = new ModuleConnection(shop.store);
  await connection.setUp();
  await connection.send(`SET sql_mode = '${mode}', sql_notes = 0`);
  let foreseenCount = 0;
  for (const type of TYPES) {
    await connection.send(`CREATE TEMPORARY TABLE t (id INT PRIMARY KEY, value ${type}) CHARSET = utf8mb4`);
    const shape = await readShape(connection, 't');
    for (const [id, value] of VALUES.entries()) {
      const row = value === undefined ? { id } : { id, value };
      const [names, cells] = [Object.keys(row), Object.values(row)];
      const part = foreseenPart(shape, { table: 't', names, count: 1, at: (_row, place) => cells[place] });
      const sent =
        part && (await connection.send(`INSERT INTO t (${names}) VALUES (${cells.map(literal)})`).catch(() => {}));
      if (sent?.warnings !== 0) continue;
      foreseenCount++;
      const [stored] = await connection.cells(regionQuery({ ...part, alias: 't', region: `id = ${id}` }));
      expect(part.pairs, `${value} as ${type}`).toEqual([[null, stored]]);
    }
    await connection.send('DROP TEMPORARY TABLE t');
  }
  connection.close();
  expect(foreseenCount).toBeGreaterThan(150);
});

test('a large import is undone whole, whether its rows are foreseen, altered by the database, or cut short', async () => {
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
  await fc.assert(property, { numRuns: 16, seed: 1 });
});
