import { afterAll, expect, test } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { restoreOldStore } from '../../testing/oldStore.ts';
import { scratchFolder } from '../../testing/testStore.ts';
import { openApp } from '../api/app.ts';
import { raw } from '../database/sql.ts';

const folder = await scratchFolder('store');
await restoreOldStore('tables8', folder);
const app = await openApp(folder, {});
const owner = clientOf(app, { userId: 1, door: 'cli', client: 'test', isDirect: true });
const rows = async (text: string) => (await app.store.db.rows(raw(text))).map((row) => Object.values(row).join(' '));
// The fixture's records and requests must not age.
await app.store.db.run(raw(`UPDATE ms_toolroom_call SET at = ${Date.now()}`));
await app.store.db.run(raw(`UPDATE ms_toolroom_held SET expires_at = ${Date.now() + 3_600_000}`));
afterAll(() => app.close());

test("version 8's records undo, and so does the record of an undo", async () => {
  for (const call of [1, 3]) expect(await owner.call('undo.run', { of: [call] })).toMatchObject({ state: 'done' });

  expect(
    await rows('SELECT id, name, price, HEX(photo), made, ratio FROM ms_item WHERE id NOT IN (4, 5, 7) ORDER BY id'),
  ).toEqual(['1 Лампа 10.50 00FF80 2020-01-02 03:04:05 0.1', '2 Mug 20.00   ']);
  expect(await rows('SELECT * FROM ms_tag')).toEqual(['1 new', '1 new']);
});

test("version 8's waiting call and pool are shown, and run", async () => {
  expect(await owner.call('approvals.list', {})).toMatchObject([
    { id: 1, state: 'waiting', changes: { tables: [{ changed: 1 }] } },
    { id: 2, state: 'waiting', changes: { tables: [{ changed: 1, added: 1 }] } },
  ]);
  for (const id of [1, 2]) expect(await owner.call('approvals.approve', { id })).toMatchObject({ state: 'approved' });

  expect(await rows('SELECT name, price FROM ms_item WHERE id IN (4, 5, 7) ORDER BY id')).toEqual([
    'Vase 41.00',
    'Wok 55.00',
    'Pan ',
  ]);
});

test("version 8's records are in a thing's history", async () => {
  await app.thingIndex.catchUp(60_000);
  const { things } = await owner.call('history.find', { text: 'лампа' });
  const { entries } = await owner.call('history.ofThing', { table: things[0].table, id: things[0].id });

  expect(entries.at(-1)).toMatchObject({ call: { id: 1 }, change: { name: 'Лампа' } });
});
