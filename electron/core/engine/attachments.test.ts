import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { columnTypes } from '../schema/coreTables.ts';

const { id, reference, count, chars, moment, flag } = columnTypes;
let shop: TestStore;
let php: ReturnType<typeof sandboxOf>;

beforeAll(async () => {
  shop = await startTestStore();
  php = sandboxOf(shop);
  await shop.addTables({
    brand: `id ${id}`,
    key_value: `id ${id}, key_code ${chars(100)}, key_name ${chars(100)}, pos ${count}`,
    files_brand: `id ${id}, elem_id ${reference}, kind_key ${chars(100)}, file_name ${chars(100)}, file_size ${count}, upload_time ${moment}, upload_ok ${flag}, real_name ${chars(255)}, pos ${count}`,
  });
  await shop.insert('brand', {});
  await shop.insert('key_value', { key_code: 'FILES_BRAND', key_name: 'kBase' });
});
afterAll(() => shop.app.close());

const filesOnDisk = async () =>
  (await readdir(shop.store.filesFolder, { recursive: true })).filter((name) => name.includes('files_brand'));
const traces = async () => [await shop.rows('SELECT id FROM ms_files_brand'), await filesOnDisk()];
let before: unknown;
beforeEach(async () => {
  before = await traces();
});

const photo = (entry = {}) => ({
  content: Buffer.from('picture'),
  entry: { entity: 'brand', elem_id: 1, real_name: 'Logo.PNG', ...entry },
});
const send = async (body: string, files: ReturnType<typeof photo>[], more = {}) =>
  shop.run(await php.add(body, { files: 'files!' }), 'CmdTry', {}, { files, ...more });
const KEEP = `return ['result' => true, 'detail' => $mParam['files'], 'message' => file_get_contents($mParam['files'][0]['disk']), 'files' => array_column($mParam['files'], 'id')];`;

test('files and rows are laid out before the module, under names that cannot escape or run', async () => {
  const outcome = await send(KEEP, [photo({ alt: 'A logo', disk: '/etc' }), photo({ real_name: '..\\../shell.php' })]);

  expect(outcome).toMatchObject({ result: true, message: 'picture', files: '[1,2]', changedTables: ['files_brand'] });
  const [first, second] = JSON.parse(outcome.detail);
  expect(first).toMatchObject({
    entity: 'brand',
    id: 1,
    elem_id: 1,
    kind_key: 'kBase',
    real_name: 'Logo.PNG',
    size: 7,
    pos: 1,
    alt: 'A logo',
  });
  expect(first.path).toMatch(/^files\/\d{4}\/\d\d_\d\d\/\d\d_\d\d\/$/);
  expect(second).toMatchObject({ file_name: 'files_brand_1_2', real_name: 'shell.php', pos: 2 });
  expect(await readFile(join(shop.folder, first.path, 'files_brand_1_1.png'), 'utf8')).toBe('picture');
  expect(await shop.rows('SELECT file_size, upload_ok FROM ms_files_brand WHERE id = 1')).toEqual([
    { file_size: 7, upload_ok: 1 },
  ]);
});

test('files that the answer does not name are swept, and the message says so', async () => {
  expect(wordsOf(await send(`return ['result' => false, 'message' => 'No.'];`, [photo(), photo()]))).toBe(
    'No. The 2 file(s) sent with this call are gone: the command [CmdTry] did not take them.',
  );
  expect(await traces()).toEqual(before);
});

test('files are swept after a crash inside a transaction, a cancel and a rehearsal', async () => {
  await send(`$m->SqlBegin(0); $m->SqlQuery(0, 'UPDATE ms_files_brand SET pos = 9'); exit;`, [photo()]);
  const cancel = new AbortController();
  const running = shop.owner.call(
    'tools.run',
    { unit: await php.add('while (true);', { files: 'files' }), command: 'CmdTry', files: [photo()] },
    { signal: cancel.signal },
  );
  await expect.poll(traces).not.toEqual(before);
  cancel.abort();
  expect(await running).toMatchObject({ verdict: 'cancelled' });
  expect(await send(KEEP, [photo()], { rehearse: true })).toMatchObject({
    message: 'picture',
    rehearsal: { tables: [{ table: 'files_brand', added: 1 }], files: { written: 1 } },
  });
  expect(await traces()).toEqual(before);
});

test("a workspace's attachment belongs to its own person's row", async () => {
  await shop.addTables({
    u_brand: `user_id ${reference}, id ${count}, UNIQUE (user_id, id)`,
    u_files_brand: `user_id ${reference}, id ${count}, elem_id ${reference}, file_name ${chars(100)}, pos ${count}, UNIQUE (user_id, id)`,
  });
  await shop.rows('INSERT INTO ms_u_brand VALUES (1, 1), (2, 2)');
  await shop.rows("INSERT INTO ms_u_files_brand VALUES (2, 1, 1, 'theirs', 7)");
  await shop.rows("INSERT INTO ms_oper_block (table_name, user_id) VALUES ('u_files_brand', 1)");

  expect(wordsOf(await send(KEEP, [photo({ entity: 'u_brand', elem_id: 2 })]))).toContain('Element not found');
  await send(`return ['result' => false];`, [photo({ entity: 'u_brand' })]);
  await send(KEEP, [photo({ entity: 'u_brand' })]);

  expect(await shop.rows('SELECT user_id, file_name, pos FROM ms_u_files_brand ORDER BY user_id')).toEqual([
    { user_id: 1, file_name: 'u_files_brand_1_2.png', pos: 1 },
    { user_id: 2, file_name: 'theirs', pos: 7 },
  ]);
  await shop.rows('DELETE FROM ms_oper_block');
});

test.each(['x.php', 'a/x.PHP.jpg', '.htaccess', 'a/.user.ini', 'web.config'])(
  'a module cannot lay %s in files/',
  async (name) => {
    const outcome = await send(`@mkdir('/store/files/a'); file_put_contents('/store/files/${name}', 'x'); ${KEEP}`, [
      photo(),
    ]);
    expect(wordsOf(outcome)).toContain('which a web server could run or obey');
    expect(await traces()).toEqual(before);
    expect(await readdir(shop.store.filesFolder)).not.toContain(name.split('/')[0]);
  },
);

test.each([
  [[], 'The command [CmdTry] carries the files themselves - '],
  [[photo(), photo({ entity: 'brand`; --' })], 'Unknown element entity: brand`; --'],
  [[photo({ elem_id: 99 })], 'Element not found: brand id 99'],
  [[photo({ elem_id: '1 OR 1' })], 'Element not found'],
  [[photo({ kind_key: 'kOdd' })], 'No group [kOdd]'],
  [Array.from({ length: 201 }, () => photo()), '200 files at most'],
])('bad attachments are refused before any is written (%#)', async (files, words) => {
  expect(await send(KEEP, files)).toMatchObject({
    result: false,
    verdict: 'bad_files',
    message: expect.stringContaining(words),
  });
  expect(await traces()).toEqual(before);
});

test('a command without files, a busy table and a folder that may be a copy all refuse them', async () => {
  expect(wordsOf(await php.run(KEEP, { files: [photo()] }))).toMatch(/^The command \[CmdTry\] takes no files/);
  await shop.rows("INSERT INTO ms_oper_block (table_name, user_id) VALUES ('files_brand', 7)");
  expect(wordsOf(await send(KEEP, [photo()]))).toContain('The table files_brand is in work right now');
  await shop.rows('DELETE FROM ms_oper_block');
  shop.store.isHostOverridden = true;
  expect(wordsOf(await send(KEEP, [photo()]))).toContain('may be only a copy');
  expect(await traces()).toEqual(before);
});
