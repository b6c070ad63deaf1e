import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { range } from 'es-toolkit';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pack, REQUEST_TYPE } from '../../shared/transport/frames.ts';
import { clientOf } from '../client/direct.ts';
import { connectToServer } from '../client/remote.ts';
import { openApp } from '../core/api/app.ts';
import { startRelay } from '../testing/databaseRelay.ts';
import { answerOf, type DemoStore, photoOf, startDemoStore } from '../testing/demoStore.ts';
import { FULL } from '../testing/full.ts';
import { startAgent } from '../testing/mcpAgent.ts';
import { CLI } from '../testing/runCli.ts';
import { spawnServer } from '../testing/serverProcess.ts';
import { scratchFolder } from '../testing/testStore.ts';

/** Holds the currency table until the test opens the gate. By the time the lock shows, its own SQL has begun. */
const HOLDER = `
function CmdHold($mUserId, $mParam) {
  MELBIS()->SqlSelectValue(__LINE__, 'SELECT 1', 0);
  MELBIS()->SqlTableLock(__LINE__, ['{DBNICK}_currency'], $mUserId);
  while (!MELBIS()->SqlSelectValue(__LINE__, 'SELECT COUNT(*) FROM {DBNICK}_gate WHERE SLEEP(0.02) = 0', 0));
  return ['result' => true, 'message' => 'Finished'];
}`;

let shop: DemoStore;
let key: string;
let first: Awaited<ReturnType<typeof spawnServer>>;
let second: typeof first;

const connect = (url: string) => connectToServer({ url, key }, { door: 'mcp', client: 'test' });

async function run(url: string, unit: string, command: string, params: object) {
  const client = await connect(url);
  return answerOf(await client.call('tools.run', { unit, command, params: JSON.stringify(params) }));
}

/** As an agent would: a call that was turned away as busy wrote nothing, and is made again. */
async function insist(...call: Parameters<typeof run>) {
  for (let attempt = 1; ; attempt++) {
    const answer = await run(...call).catch((error) =>
      error.code === 'busy' ? { result: false } : Promise.reject(error),
    );
    if (answer.result || attempt === 10) return answer;
  }
}

const addCurrency = (url: string, name: string) => run(url, 'MELBIS_AGENT_CURRENCY', 'CmdAdd', { name });
const locks = () =>
  shop.column('SELECT table_name FROM ms_oper_block UNION ALL SELECT table_name FROM ms_toolroom_lock');

/** Passes calls to the first server and everything else to the second. */
async function startProxy() {
  const proxy = createServer((asked, answer) => {
    const { url } = asked.url?.endsWith('tools.run') ? first : second;
    const passed = request(url + asked.url, { method: 'POST', headers: asked.headers, agent: false }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    asked.pipe(passed.on('error', () => {}));
    answer.on('close', () => passed.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(proxy, { url: `http://127.0.0.1:${proxy.address().port}` });
}

async function startHolding(url: string, signal?: AbortSignal) {
  const ended = (await connect(url))
    .call('tools.run', { unit: 'ACME_AGENT_HOLDER', command: 'CmdHold' }, { signal })
    .then(answerOf, (error: Error) => error);
  await expect.poll(locks, { timeout: 30_000 }).toEqual(['currency', 'currency']);
  return { ended };
}

beforeAll(async () => {
  shop = await startDemoStore({ engine: 'MyISAM' }, 10);
  await shop.addTables({ gate: 'is_open INT' });
  await shop.addTool('acme_agent_holder', { commands: { CmdHold: {} }, php: HOLDER });
  key = (await shop.owner.call('keys.issue', { name: 'test' })).secret;
  [first, second] = await Promise.all([spawnServer(shop.folder), spawnServer(shop.folder)]);
});

afterAll(async () => {
  await Promise.all([first.stop(), second.stop()]);
  await shop.app.close();
});

test.runIf(FULL)('two servers give 50 concurrent callers no lost write, shared id or leftover lock @full', async () => {
  const callers = range(50).map(async (number) => {
    const [one, other] = number % 2 ? [first.url, second.url] : [second.url, first.url];
    const added = await insist(one, 'MELBIS_AGENT_CURRENCY', 'CmdAdd', { name: `caller ${number}` });
    const changed = await insist(other, 'MELBIS_AGENT_CURRENCY', 'CmdUpdate', {
      id: added.detail.id,
      skey: `C${number}`,
    });
    const noted = await insist(one, 'MELBIS_AGENT_TASK', 'CmdNoteAdd', { task_id: 1, content: `caller ${number}` });
    expect([added, changed, noted]).toMatchObject(Array(3).fill({ result: true }));
    return { id: added.detail.id, name: `caller ${number}`, skey: `C${number}`, note: noted.detail.id };
  });
  const told = (await Promise.all(callers)).sort((a, b) => a.id - b.id);

  expect(
    await shop.rows(`
      SELECT c.id, c.name, c.skey, n.id AS note FROM ms_currency c JOIN ms_user_task_note n ON n.content = c.name ORDER BY c.id`),
  ).toEqual(told);
  expect(await locks()).toEqual([]);
});

test('a write that is sent again to another server is not run again', async () => {
  const headers = { 'Content-Type': REQUEST_TYPE, Authorization: `Bearer ${key}`, 'Toolroom-Request': randomUUID() };
  const body = pack({ unit: 'MELBIS_AGENT_CURRENCY', command: 'CmdAdd', params: '{"name":"Resent"}' });
  const post = async (url: string) => (await fetch(`${url}/api/tools.run`, { method: 'POST', headers, body })).text();
  const answers = await Promise.all([post(first.url), post(second.url)]);
  expect(answers.filter((text) => text.includes('check whether it was made'))).toHaveLength(1);
  expect(await shop.rows("SELECT id FROM ms_currency WHERE name = 'Resent'")).toHaveLength(1);
});

test('an agent lists, attaches, pools and exports through one server, and the other sees its file', async () => {
  const out = await scratchFolder();
  await writeFile(join(out, 'photo.gif'), photoOf(1).content);
  await using agent = await startAgent(['--server', first.url, '--out', out], { TOOLROOM_KEY: key });
  await agent.begin();
  const unit = 'TOOLROOM_AGENT_PRODUCT';
  expect((await agent.call('tool_list')).text).toContain(unit);
  const files = [{ file: 'photo.gif', entity: 'store', elem_id: 1 }];
  expect((await agent.call('tool_run', { unit, command: 'CmdPhotoAdd', files })).json).toMatchObject({ result: true });
  const { steps } = (await agent.call('tool_pool', { pool: [{ unit, command: 'CmdQuery' }] })).json;
  expect(await readFile(steps[0].tables.files_store.file, 'utf8')).toContain('photo.gif');
  const { file, bytes } = (await agent.call('tool_export', { output: 'tools.zip' })).json;
  expect([file, (await readFile(file)).length]).toEqual([join(out, 'tools.zip'), bytes]);

  const page = await run(second.url, unit, 'CmdQuery', {});
  expect(page.tables.files_store).toMatchObject([{ elem_id: '1', file_size: String(photoOf(1).content.length) }]);
});

test('a call outlives a dropped connection, and is stopped by a cancel that another server hears', async () => {
  const verdicts = () => shop.column("SELECT verdict FROM ms_toolroom_call WHERE unit LIKE '%HOLDER' ORDER BY id");
  await using proxy = await startProxy();
  const { ended } = await startHolding(proxy.url);
  proxy.closeAllConnections();
  expect((await ended).message).toMatch(/check whether it was made/);
  await run(first.url, 'MELBIS_AGENT_CURRENCY', 'CmdList', {});
  await shop.rows('INSERT INTO ms_gate VALUES (1)');
  await expect.poll(verdicts, { timeout: 30_000 }).toEqual(['done']);
  await shop.rows('DELETE FROM ms_gate');

  const stop = new AbortController();
  const cancelled = await startHolding(proxy.url, stop.signal);
  stop.abort();
  expect((await cancelled.ended).message).toBe('Cancelled.');
  await expect.poll(verdicts, { timeout: 30_000 }).toEqual(['done', 'cancelled']);
  expect(await locks()).toEqual([]);
});

test('a database that goes away in mid-call is named, and then the next call finds no table busy', async () => {
  using relay = await startRelay(shop.address);
  const app = await openApp(shop.folder, relay.overrides);
  onTestFinished(() => app.close());
  const client = clientOf(app, { userId: 1, door: 'cli', client: 'test', isDirect: true });
  const ended = client.call('tools.run', { unit: 'ACME_AGENT_HOLDER', command: 'CmdHold' });
  await expect.poll(locks, { timeout: 30_000 }).toEqual(['currency', 'currency']);
  relay.cutAfter(0);
  expect(await ended).toMatchObject({ verdict: 'crashed', text: expect.stringMatching(/connection/i) });

  relay.cutAfter(Number.POSITIVE_INFINITY);
  const added = await client.call('tools.run', {
    unit: 'MELBIS_AGENT_CURRENCY',
    command: 'CmdAdd',
    params: '{"name":"Lek"}',
  });
  expect(added).toMatchObject({ verdict: 'done' });
  expect(await locks()).toEqual([]);
});

test.runIf(FULL)(
  'SIGTERM ends a call whose database has gone silent, and the next call finds no table busy @full',
  async () => {
    using relay = await startRelay(shop.address);
    const { user, password, host, port, database } = { ...shop.address, ...relay.overrides };
    const env = { ...process.env, TOOLROOM_DB_URL: `mysql://${user}:${password}@${host}:${port}/${database}` };
    const child = spawn(process.execPath, [CLI, '--store', shop.folder, 'call', 'ACME_AGENT_HOLDER', 'CmdHold'], {
      env,
    });
    await expect.poll(locks, { timeout: 30_000 }).toEqual(['currency', 'currency']);
    relay.goSilent({ newOnesToo: true });
    child.kill();
    expect((await once(child, 'exit'))[1]).toBeNull();
    relay[Symbol.dispose]();
    expect(await insist(second.url, 'MELBIS_AGENT_CURRENCY', 'CmdAdd', { name: 'after the silence' })).toMatchObject({
      result: true,
    });
  },
  90_000,
);

test('a server killed in mid-call leaves no table busy', async () => {
  const { ended } = await startHolding(first.url);
  await first.stop('SIGKILL');
  expect((await ended).message).toMatch(/check whether it was made/);

  expect(await addCurrency(second.url, 'after the kill')).toMatchObject({ result: true });
  expect(await locks()).toEqual([]);
});

test('a server that starts again frees the locks that it left, before any call', async () => {
  first = await spawnServer(shop.folder);
  await startHolding(first.url);
  await first.stop('SIGKILL');
  first = await spawnServer(shop.folder);
  expect(await locks()).toEqual([]);
});

test('a server told to stop turns new calls away, and finishes the running one', async () => {
  const { ended } = await startHolding(second.url);
  const stopped = second.stop();
  const list = () => run(second.url, 'MELBIS_AGENT_CURRENCY', 'CmdList', {}).catch((error: Error) => error);
  await expect.poll(async () => (await list()).message, { timeout: 20_000 }).toMatch(/is stopping/);
  await shop.rows('INSERT INTO ms_gate VALUES (1)');

  expect((await ended).message).toBe('Finished');
  expect(await stopped).toBe(0);
  expect(await locks()).toEqual([]);
});
