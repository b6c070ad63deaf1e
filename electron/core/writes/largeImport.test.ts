import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
});
afterAll(() => shop.app.close());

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
  await fc.assert(property, { numRuns: 16, seed: 1 });
});
