import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { mapValues } from 'es-toolkit';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fillDemo } from '../../../demo/fillDemo.ts';
import { readCallFiles, removeCall } from '../../../shared/savedCalls/folder.ts';
import { formatSavedCall, parseSavedCall } from '../../../shared/savedCalls/format.ts';
import { shippedPath } from '../../base/paths.ts';
import { runCli } from '../../testing/runCli.ts';
import { scratchFolder, startTestStore, type TestStore } from '../../testing/testStore.ts';
import { callFolderHandlers } from './callFolderHandlers.ts';
import { diskFolder } from './diskFolder.ts';

const PHP = `
function CmdList($mUserId, $mParam) {
  return ['result' => true, 'message' => 'The bins', 'tables' => ['bin' => [['id' => 1], ['id' => 2]]],
    'detail' => ['asked' => $mParam, 'price' => 10.5]];
}
function CmdAdd($mUserId, $mParam) {
  MELBIS()->SqlQuery(__LINE__, 'INSERT INTO {DBNICK}_bin VALUES (7)');
  return ['result' => true, 'message' => 'Added'];
}
function CmdBreak($mUserId, $mParam) { throw new \\Exception('out of bins'); }`;

let shop: TestStore;

beforeAll(async () => {
  shop = await startTestStore();
  await shop.addTables({ bin: 'id INT PRIMARY KEY' });
  await shop.addTool('acme_agent_bin', { commands: { CmdList: { id: 'int' }, CmdAdd: {}, CmdBreak: {} }, php: PHP });
  await shop.addUser('dana');
});

afterAll(() => shop.app.close());

const call = (command: string, rest: object = {}) => JSON.stringify({ unit: 'ACME_AGENT_BIN', command, ...rest });

async function folderWith(files: Record<string, string | Buffer>) {
  const folder = await scratchFolder('calls');
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

const testFolder = (folder: string, ...flags: string[]) => runCli(['test', folder, '--store', shop.folder, ...flags]);

test('calls are rehearsed unless --run is given', async () => {
  const expectations = { message: 'bins', detail: { asked: { id: 3 } }, rows: { bin: { min: 1 } }, changes: {} };
  const folder = await folderWith({
    '10-add.call.json': call('CmdAdd', { expect: { changes: { bin: { added: 1 } } } }),
    '9-list.call.json': `\uFEFF${call('CmdList', { params: { id: 3 }, expect: expectations })}\r\n`,
    'staff/denied.call.json': call('CmdAdd', { as: 'Dana', expect: { result: false, message: 'not granted' } }),
    'package.json': '{}',
    '.git/old.call.json': '',
  });

  const rehearsed = await testFolder(folder);
  expect(rehearsed.stdout).toBe(
    'pass  9-list.call.json\npass  10-add.call.json\npass  staff/denied.call.json\n\n' +
      '3 passed, 0 failed. Rehearsed: nothing was written.\n',
  );
  expect([rehearsed.code, await shop.rows('SELECT * FROM ms_bin')]).toEqual([0, []]);

  expect((await testFolder(folder, '--run')).code).toBe(0);
  expect(await shop.rows('SELECT * FROM ms_bin')).toEqual([{ id: 7 }]);
  await shop.rows('DELETE FROM ms_bin');
});

test('every unmet expectation and unreadable file is named, and the rest still run', async () => {
  const folder = await folderWith({
    'a.call.json': `{"unit": "ACME_AGENT_BIN", "command": "CmdList", "params": {"id": "9007199254740993"}, "expect": {
      "message": "shelves", "detail": {"asked": {"id": 9007199254740992}, "price": 10.50}, "rows": {"bin": 3, "box": 0}}}`,
    'b.call.json': call('CmdAdd', { expect: { changes: {} } }),
    'c.call.json': call('CmdBreak', { expect: { result: false } }),
    'd.call.json': call('CmdList', { expect: { reslt: false } }),
    'e.call.json': '{\n"unit": }',
    'f.call.json': Buffer.from(call('CmdList'), 'utf16le'),
    'g.call.json': call('CmdList', { as: 'nobody' }),
    'h.call.json': call('CmdList', { files: [{ file: 'link/config.json' }] }),
    'i.call.json': call('CmdList'),
  });
  await symlink(shop.folder, join(folder, 'link'));

  const { code, stdout } = await testFolder(folder, '--json');

  expect(JSON.parse(stdout).results.map((result) => result.failures)).toEqual([
    [
      'message: expected "shelves", got "The bins"',
      'detail.asked.id: expected 9007199254740992, got 9007199254740993',
      'rows.bin: expected 3, got 2',
      'rows.box: expected 0, got nothing',
    ],
    ['changes.bin: expected nothing, got {"added":1}'],
    ...['out of bins', '"reslt"', 'line 2, column 9', 'not utf-8', 'no login [nobody]', 'outside the folder'].map(
      (cause) => [expect.stringContaining(cause)],
    ),
    [],
  ]);
  expect(code).toBe(1);
});

test('a folder that is missing or holds no calls is wrong usage', async () => {
  const empty = await folderWith({});
  expect(await testFolder(empty)).toMatchObject({ code: 2, stderr: expect.stringContaining('holds no *.call.json') });
  expect(await testFolder(join(empty, 'x'))).toMatchObject({ code: 2, stderr: expect.stringContaining('no folder') });
});

test("the window writes a call with its digits into this computer's folder, and never into the store's", async () => {
  const context = { opened: () => ({ client: shop.owner }) };
  const host = mapValues(callFolderHandlers, (handle) => (input) => handle(input, context));
  const text = formatSavedCall(parseSavedCall('{"unit": "A", "command": "B", "params": {"price": 10.50}}'));
  const file = { path: 'one.call.json', content: new TextEncoder().encode(text) };

  await host['callFolder.write']({ folder: null, ...file });

  const { folder, paths } = await host['callFolder.list']({ folder: null });
  expect(await readFile(join(folder, paths[0]), 'utf8')).toContain('"params": {\n    "price": 10.50\n  }');
  await expect(host['callFolder.write']({ folder: join(shop.folder, 'calls'), ...file })).rejects.toThrow('web');
  await expect(host['callFolder.write']({ folder: null, ...file, path: '../x.call.json' })).rejects.toThrow('outside');
});

test("the demo's saved calls pass on the demo, and notice a wrong conversion", async () => {
  await using demo = await startTestStore();
  await fillDemo(demo.store, { goods: 20 });

  const { code, stdout } = await runCli(['test', shippedPath('demo', 'calls'), '--store', demo.folder]);

  expect(stdout).toMatch(/^[1-9]\d* passed, 0 failed/m);
  expect(code).toBe(0);

  await demo.rows("UPDATE {DBNICK}_currency SET division = 0 WHERE skey = 'UAH'");
  const broken = await runCli(['test', shippedPath('demo', 'calls'), '--store', demo.folder]);
  expect(broken.stdout).toContain('detail.total_sum: expected 330.28');
});

test('a deleted call takes its attachments along, but not one that another call names', async () => {
  const callWith = (...files: string[]) =>
    JSON.stringify({ unit: 'A', command: 'B', files: files.map((file) => ({ file })) });
  const place = await folderWith({
    'a.call.json': callWith('a.files/1.gif', 'photo.gif'),
    'b.call.json': callWith('b.files/1.gif'),
    'c.call.json': callWith('b.files/1.gif'),
    ...Object.fromEntries(['a.files/1.gif', 'b.files/1.gif', 'photo.gif'].map((name) => [name, 'GIF'])),
  });
  const folder = diskFolder(place);
  for (const file of (await readCallFiles(folder)).slice(0, 2)) await removeCall(folder, file);
  expect((await readdir(place)).sort()).toEqual(['b.files', 'c.call.json', 'photo.gif']);
});

test('a mask is never written in place of a secret', async () => {
  const call = { unit: 'ACME_AGENT_BIN', command: 'CmdAdd', params: { password: '•••' } };
  const place = await folderWith({ 'a.call.json': JSON.stringify(call) });
  const { stdout } = await testFolder(place, '--run');
  expect(stdout).toContain('in place of a secret');
});
