import { expect, test } from 'vitest';
import { startTestStore } from '../../testing/testStore.ts';
import { migrateState } from './migrate.ts';

test("a store at version 1 gains the newer tables and keeps its rows; a newer Toolroom's store is refused", async () => {
  await using shop = await startTestStore();
  await shop.owner.call('keys.issue', { name: 'kept' });
  await shop.rows('DROP TABLE ms_toolroom_cancel');
  await shop.rows('DELETE FROM ms_toolroom_version');

  expect(await migrateState(shop.db)).toBe(true);

  expect(await shop.rows('SELECT * FROM ms_toolroom_cancel')).toEqual([]);
  expect(await shop.owner.call('keys.list', {})).toMatchObject([{ name: 'kept' }]);
  await shop.rows('INSERT INTO ms_toolroom_version VALUES (99)');
  await expect(migrateState(shop.db)).rejects.toThrow('A newer Toolroom');
});
