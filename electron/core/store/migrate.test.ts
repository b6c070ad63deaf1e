import { afterAll, expect, test } from 'vitest';
import { startTestStore } from '../../testing/testStore.ts';
import { Database } from '../database/database.ts';
import { sql } from '../database/sql.ts';
import { migrateState } from './migrate.ts';
import { migrations } from './migrations/index.ts';
import { openStore } from './store.ts';

const shop = await startTestStore();
afterAll(() => shop.app.close());

async function definitions() {
  const tables = (await shop.rows("SHOW TABLES LIKE 'ms_toolroom%'")).flatMap(Object.values);
  return Promise.all(tables.map((name) => shop.rows(`SHOW CREATE TABLE ${name}`)));
}

test('every migration can be run again, as after a kill before its version was written', async () => {
  const before = await definitions();
  expect(before.length).toBeGreaterThan(8);
  await shop.rows('DELETE FROM ms_toolroom_version');
  expect(await migrateState(shop.db)).toBe(true);
  expect(await definitions()).toEqual(before);
});

test('processes that start at once run a migration once, and an older Toolroom then refuses the store', async () => {
  const statements = [
    'CREATE TABLE {DBNICK}_sample (id INT)',
    'ALTER TABLE {DBNICK}_sample ADD name TEXT, ADD KEY by_id (id)',
    'INSERT INTO {DBNICK}_sample (id) VALUES (1)',
  ];
  await shop.rows('CREATE TABLE ms_sample (id INT, name TEXT, KEY by_id (id))');
  const processes = Array.from({ length: 5 }, () => new Database(shop.address, 'ms'));

  await Promise.all(
    processes.map((db) => migrateState(db, [...migrations, [999, statements]]).finally(() => db.close())),
  );

  expect(await shop.rows('SELECT id FROM ms_sample')).toEqual([{ id: 1 }]);
  await expect(migrateState(shop.db)).rejects.toThrow('A newer Toolroom');
});

test("a login that may not make Toolroom's tables finds them empty, and is refused a write", async () => {
  await shop.rows('DROP TABLE ms_toolroom_version, ms_toolroom_key');
  const user = shop.address.database;
  const account = `'${user}'@'${shop.address.socket ? 'localhost' : '%'}'`;
  await shop.rows(`CREATE USER ${account} IDENTIFIED BY 'sample'`);
  await shop.rows(`GRANT SELECT ON ${user}.* TO ${account}`);
  const { own, close } = await openStore(shop.folder, { user, password: 'sample' });

  expect(await own.rows(sql`SELECT * FROM {DBNICK}_toolroom_key`)).toEqual([]);
  await expect(own.run(sql`DELETE FROM {DBNICK}_toolroom_key`)).rejects.toThrow('can only be browsed');
  await close();
});
