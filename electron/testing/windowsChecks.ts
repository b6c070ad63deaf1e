// Started by scripts/testWindows.ts in an empty folder with a Cyrillic name. Its argument is the address of a new database.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { demoTables } from '../../demo/tables.ts';
import type { Client } from '../client/client.ts';
import { connectToServer } from '../client/remote.ts';
import { Database } from '../core/database/database.ts';
import { sql } from '../core/database/sql.ts';
import { addressFromConfig, readConfig } from '../core/store/config.ts';
import { addTables } from '../core/store/init.ts';
import { startAgent } from './mcpAgent.ts';
import { runCli } from './runCli.ts';
import { spawnServer } from './serverProcess.ts';
import { startWebMock } from './webMock.ts';

const STORE = resolve('Магазин №1');
const FILE = 'sample_agent_files.php';
const CALL = { unit: 'SAMPLE_AGENT_FILES', command: 'CmdFileAdd' };
const CODE = `<?php
namespace SAMPLE_AGENT_FILES;
function CmdFileAdd($mUserId, $mParam) {
    mkdir('/tmp/папка/b', 0777, true);
    file_put_contents('/tmp/папка/b/c.txt', 'in tmp');
    $seen = [file_get_contents('/tmp/папка/b/c.txt')];
    foreach (new \\RecursiveIteratorIterator(new \\RecursiveDirectoryIterator('files', 4096)) as $path => $file)
        if (!str_contains($path, 'копии')) $seen[] = file_get_contents($path);
    is_dir('files/копии/b') || mkdir('files/копии/b', 0777, true);
    file_put_contents('files/копии/b/итог.txt', implode('+', $seen));
    return ['result' => true, 'message' => implode('+', $seen), 'tables' => ['goods' => [['name' => 'Чайник']]]];
}
`;
const ATTACHMENT = { file: 'Накладная №7.txt', entity: 'store', elem_id: 1 };

process.env.TOOLROOM_HOME = resolve('Данные');

async function toolroom(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runCli(['--store', STORE, ...args]);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

let server: Awaited<ReturnType<typeof spawnServer>>;
let key: string;
let owner: Client;

before(async () => {
  assert.equal(process.platform, 'win32');
  await toolroom('init', STORE, '--db', process.argv[2] as string);
  const db = new Database(addressFromConfig(await readConfig(STORE)), 'ms');
  await addTables(db, demoTables);
  await db.run(sql`INSERT INTO {DBNICK}_store (id, name, code_shop, price) VALUES (1, 'Sample kettle', 'Ч-1', 10)`);
  await db.run(sql`INSERT INTO {DBNICK}_topic (id, name) VALUES (1, 'Sample section')`);
  await db.run(sql`INSERT INTO {DBNICK}_topic_store (id, topic_id, store_id) VALUES (1, 1, 1)`);
  await db.close();
  await writeFile(ATTACHMENT.file, 'вложение');
  await writeFile('список.json', JSON.stringify([ATTACHMENT]));
  key = (await toolroom('key', 'issue', 'Ноутбук')).trim();
  server = await spawnServer(STORE);
  owner = await connectToServer({ url: server.url, key }, { door: 'cli', client: 'test' });
});

after(() => server?.stop());

test('the server saves a module and its registry rows', async () => {
  await owner.call('units.save', { files: [{ name: FILE, text: CODE, base: null }] });
  const shared = { id: -1, pos: 0, descr: 'Sample.' };
  await owner.call('registry.save', {
    summary: 'Добавить',
    rows: [
      { table: 'nodes', before: null, after: { ...shared, name: 'Файлы', parentId: 0, folder: false, unit: FILE } },
      { table: 'commands', before: null, after: { ...shared, name: CALL.command, toolId: -1 } },
      {
        table: 'fields',
        before: null,
        after: { ...shared, name: 'files', commandId: -1, type: 'files', required: true, default: '' },
      },
    ],
  });
  assert.equal(await readFile(join(STORE, 'units', FILE), 'utf8'), CODE);
  assert.match(await toolroom('list'), /Файлы/);
});

test('a module reads its attachment and /tmp, and a rehearsal writes nothing', async () => {
  const call = ['call', CALL.unit, CALL.command, '--files-source', 'список.json'];
  assert.match(await toolroom(...call, '--rehearse'), /in tmp\+вложение/);
  assert.deepEqual(await readdir(join(STORE, 'files')), []);

  assert.match(await toolroom(...call, '--out', 'Ответы'), /in tmp\+вложение/);
  assert.equal(await readFile(join(STORE, 'files/копии/b/итог.txt'), 'utf8'), 'in tmp+вложение');
  const [table = ''] = (await readdir('Ответы', { recursive: true })).filter((name) => name.endsWith('.jsonl'));
  assert.match(await readFile(join('Ответы', table), 'utf8'), /Чайник/);
});

test('a crash leaves the files as they were, and an undo brings back those that a call moved and removed', async () => {
  const files = async (): Promise<string[]> => (await readdir(join(STORE, 'files/копии'), { recursive: true })).sort();
  const before = await files();
  const moving = `chdir('files/копии'); copy('b/итог.txt', 'копия.txt'); rename('b/итог.txt', 'новое.txt'); rmdir('b');`;
  const run = async (ending: string) => {
    await writeFile(join(STORE, 'units', FILE), CODE.replace(/mkdir\('\/tmp/, `${moving} ${ending} $&`));
    const files = [{ content: Buffer.from('x'), entry: { ...ATTACHMENT, real_name: 'x.txt' } }];
    return owner.call('tools.run', { ...CALL, files }).finally(() => writeFile(join(STORE, 'units', FILE), CODE));
  };
  assert.equal((await run('exit;')).verdict, 'crashed');
  assert.deepEqual(await files(), before);

  const { written } = await run("return ['result' => true];");
  assert.deepEqual(await files(), ['копия.txt', 'новое.txt']);
  await toolroom('undo', String(written?.call));
  assert.deepEqual(await files(), before);
  assert.equal(await readFile(join(STORE, 'files/копии/b/итог.txt'), 'utf8'), 'in tmp+вложение');
});

test("an agent's attachment waits and is approved, directly and through the server", async () => {
  for (const args of [
    ['--store', STORE, '--as', 'admin'],
    ['--server', server.url],
  ]) {
    const agent = await startAgent(args, args.includes('--server') ? { TOOLROOM_KEY: key } : {});
    try {
      await agent.begin();
      const { text } = await agent.call('tool_run', {
        ...CALL,
        files: [{ ...ATTACHMENT, file: resolve(ATTACHMENT.file) }],
      });
      const { request } = JSON.parse(text).waiting;
      await toolroom('approvals', 'approve', String(request));
      assert.match((await agent.call('tool_status', { request })).text, /in tmp\+вложение/);
    } finally {
      await agent.client.close();
    }
  }
});

test('an export compares as equal to its store', async () => {
  await toolroom('export', '--output', 'Копия инструментов.zip');
  await toolroom('export', '--dir', 'Папка инструментов');
  for (const copy of ['Копия инструментов.zip', 'Папка инструментов'])
    assert.deepEqual(JSON.parse(await toolroom('compare', copy, '--json')).differences, []);
});

test('a price list is imported, read back in SQL, and put back from its history', async (t) => {
  await toolroom('add', 'products');
  await writeFile('Прайс.csv', '\uFEFFАртикул;Цена\r\nЧ-1;12,50\r\n');
  const source = { file: 'Прайс.csv', columns: { code: 'Артикул', price: 'Цена' }, numbers: ['price'] };
  await toolroom('call', 'TOOLROOM_AGENT_PRODUCT', 'CmdPriceImport', '--rows-source', JSON.stringify(source));
  const agent = await startAgent(['--store', STORE, '--as', 'admin']);
  t.after(() => agent.client.close());
  await agent.begin();
  const price = async (): Promise<string> =>
    (await agent.call('engine_db_select', { pool: [{ do: 'select', sql: 'SELECT price FROM {DBNICK}_store' }] })).text;
  assert.match(await price(), /12\.50/);
  const [, call] = /"call":(\d+)/.exec((await agent.call('tool_history', { find: 'kettle' })).text) ?? [];
  await toolroom('undo', String(call), '--only', 'store:1');
  assert.match(await price(), /10\.00/);
});

test('a schedule runs once from the task scheduler or the server, whichever is first', async () => {
  const params = JSON.stringify({ rows: [{ code: 'Ч-1', price: '11.00' }] });
  const call = ['TOOLROOM_AGENT_PRODUCT', 'CmdPriceImport', '--params', params];
  assert.match(await toolroom('schedule', 'add', 'Цены', '--cron', '0 3 1 1 *', ...call), /Цены.*-01-01 03:00:00/);
  const db = new Database(addressFromConfig(await readConfig(STORE)), 'ms');
  await db.run(sql`UPDATE {DBNICK}_toolroom_schedule SET next_at = 0`).finally(() => db.close());
  await toolroom('schedule', 'run-due');
  while (/ running/.test(await toolroom('schedule', 'list')));
  assert.match(await toolroom('schedule', 'list'), /done: call \d+, store: 1 changed/);
  assert.equal((await owner.call('activity.calls', { filter: { door: 'schedule' } })).length, 1);
  const { runners } = await owner.call('schedules.list', {});
  assert.deepEqual(
    runners.map(({ kind }) => kind),
    ['server', 'cron'],
  );
});

test('a tool reaches the web only once its host is allowed, and reads the headers', async () => {
  using mock = await startWebMock();
  const php = `<?php namespace SAMPLE_AGENT_WEB; function CmdSend() {
    curl_setopt($curl = curl_init('${mock.url}/'), CURLOPT_POSTFIELDS, 'Чайник');
    curl_exec($curl);
    return ['result' => true, 'message' => file_get_contents('${mock.url}/xml') ? $http_response_header[0] : ''];
  }`;
  const commands = [{ name: 'CmdSend', descr: 'Sends.', params: [] }];
  const { request } = await owner.call('proposals.propose', {
    unit: 'sample_agent_web',
    name: 'Web',
    descr: 'Sends.',
    commands,
    php,
  });
  await toolroom('approvals', 'approve', String(request));
  const send = () => runCli(['--store', STORE, 'call', 'SAMPLE_AGENT_WEB', 'CmdSend']);
  assert.match(JSON.stringify(await send()), /may not reach/);
  await toolroom('web', 'allow', 'SAMPLE_AGENT_WEB', mock.host);
  assert.match((await send()).stdout, /HTTP\/1.1 200 OK/);
  assert.deepEqual(mock.sends(), [{ method: 'POST', url: '/', body: 'Чайник' }]);
});

test('a save waits for another program to let go of the file', async () => {
  const path = join(STORE, 'units', FILE);
  const holding = `fs.openSync(process.argv[1]); console.log('open'); setTimeout(() => {}, 3000)`;
  const scanner = spawn(process.execPath, ['-e', holding, path]);
  await once(scanner.stdout, 'readable');
  await writeFile('other', '');
  await assert.rejects(rename('other', path), { code: 'EPERM' });
  await owner.call('units.save', { files: [{ name: FILE, text: `${CODE}// changed\n`, base: CODE }] });
  assert.match(await readFile(path, 'utf8'), /changed/);
});
