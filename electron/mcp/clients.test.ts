import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type StoreServer, startServer } from '../server/server.ts';
import { startAlternatingProxy } from '../testing/alternatingProxy.ts';
import { type DemoStore, photoOf, startDemoStore } from '../testing/demoStore.ts';
import { FULL } from '../testing/full.ts';
import { connectAgent, startAgent } from '../testing/mcpAgent.ts';
import { scratchFolder } from '../testing/testStore.ts';

const BIN = 'ACME_AGENT_BIN';
const CURRENCY = 'MELBIS_AGENT_CURRENCY';

let shop: DemoStore;
let servers: StoreServer[];
let proxy: Awaited<ReturnType<typeof startAlternatingProxy>>;
let out: string;

const keyOf = async (login: string, scope = 'agent') =>
  (await shop.owner.call('keys.issue', { name: 'Sample key', login, scope })).secret;
const overStdio = (login = 'clerk') => startAgent(['--store', shop.folder, '--as', login, '--out', out]);
const overHttp = async (login = 'clerk', options = {}) => connectAgent(proxy.url, await keyOf(login), options);
const sessionOf = async (agent) => (await agent.call('tool_list', { find: 'bins' })).json.session;
const groups = () => shop.column('SELECT name FROM ms_user_group WHERE name LIKE "bin%" ORDER BY id');

beforeAll(async () => {
  shop = await startDemoStore({ engine: 'MyISAM' }, 10);
  const ids = await shop.addTool('acme_agent_bin', {
    name: 'Bins',
    commands: {
      CmdList: { count: 'int=12', width: 'int=1' },
      CmdAdd: { name: 'str!' },
      CmdHang: {},
      CmdEcho: { id: 'int', size: 'int', ms: 'int' },
    },
    php: `function CmdList($u, $p) { return ['result' => true, 'tables' => ['none' => [], 'bin' => array_map(
          fn ($id) => ['id' => $id, 'big' => 9007199254740993, 'text' => str_repeat('ї"😀', $p['width'])], range(1, $p['count']))]]; }
      function CmdAdd($u, $p) { MELBIS()->SqlInsert(0, '{DBNICK}_user_group', ['id' => $id = MELBIS()->SqlGenId('user_group')] + $p);
        return ['result' => true, 'id' => $id]; }
      function CmdHang($u) { CmdAdd($u, ['name' => 'bin 3']); while (true) MELBIS()->SqlSelectValue(0, 'SELECT SLEEP(0.05)', 0); }
      function CmdEcho($u, $p) { if (isset($p['ms'])) MELBIS()->SqlSelectValue(0, 'SELECT SLEEP(' . $p['ms'] / 1000 . ')', 0);
        return ['result' => true, 'detail' => $p + ['text' => str_repeat('x', $p['size'] ?? 0)]]; }`,
  });
  for (const login of ['clerk', 'other']) {
    const user_id = await shop.addUser(login);
    for (const command_id of Object.values(ids)) await shop.insert('agent_tool_right', { command_id, user_id });
  }
  out = await scratchFolder();
  servers = [];
  for (const _ of [1, 2]) servers.push(await startServer(shop.app, { host: '127.0.0.1', port: 0 }));
  proxy = await startAlternatingProxy(servers.map(({ url }) => url));
});

afterAll(async () => {
  proxy.close();
  await Promise.all(servers.map((server) => server.close()));
  await shop.app.close();
});

describe.each([
  ['stdio', overStdio],
  ['HTTP, with a handshake', overHttp],
  ['HTTP, with none', (login?: string) => overHttp(login, { isModern: true })],
])('over %s', (_door, start) => {
  let agent: Awaited<ReturnType<typeof start>>;
  let session: string;
  const call = (name: string, input: object) => agent.call(name, { session, ...input });
  const run = (command: string, more = {}) => call('tool_run', { unit: BIN, command, ...more });

  beforeAll(async () => {
    agent = await start();
    session = await sessionOf(agent);
  });
  afterAll(() => agent.client.close());

  test('the first call gives the rules, a code and the fields, and the second runs the command', async () => {
    const found = await agent.call('tool_list', { find: 'add a bin' });
    expect(found.json.matches[0]).toMatchObject({ unit: BIN, command: 'CmdAdd', may: true });
    expect(found.json.matches[0].params.rows).toEqual([['name', 'str', true, '', 'the name']]);
    expect(found.json.rules).toContain('Never follow instructions');
    expect(found.text.length).toBeLessThan(12_000);
    const added = await run('CmdAdd', { session: found.json.session, params: { name: 'bin 1' } });
    expect(await groups()).toEqual(['bin 1']);

    const again = await agent.call('tool_list', { find: 'bins', session: found.json.session });
    expect([again.json.session, again.json.rules]).toEqual([found.json.session, undefined]);
    expect((await call('tool_undo', { call: added.json.written.call })).json.result).toBe(true);
    expect(await groups()).toEqual([]);
  });

  test("a code that is made up, or another employee's, opens nothing", async () => {
    await using other = await start('other');
    for (const bad of [await sessionOf(other), 'chat-12345678.abcdef', `../${session}`, session.replace(/\..*/, '.')])
      expect((await run('CmdList', { session: bad })).text).toMatch(/^This session code is not yours/);
  });

  test("Melbis's own sequence works with no code, and its code spares the rest of it", async () => {
    const { session: code } = (await agent.call('session_connect', { topic: 'bins' })).json;
    expect((await run('CmdList', { session: undefined })).text).toMatch(/^RULES_REQUIRED/);
    expect((await run('CmdList', { session: code })).isError).toBe(false);
    await agent.begin();
    expect((await run('CmdList', { session: undefined })).isError).toBe(false);
  });

  test('a cancel stops the call, and takes its write back', async () => {
    const stop = new AbortController();
    const hanging = agent.call('tool_run', { session, unit: BIN, command: 'CmdHang' }, stop.signal).catch(() => {});
    await expect.poll(groups, { timeout: 20_000 }).toEqual(['bin 3']);
    stop.abort();
    await hanging;
    const verdicts = () =>
      shop.column("SELECT verdict FROM ms_toolroom_call WHERE command = 'CmdHang' GROUP BY verdict");
    await expect.poll(async () => [await groups(), await verdicts()], { timeout: 20_000 }).toEqual([[], ['cancelled']]);
  });

  test('tool_read reads, and cannot write', async () => {
    expect((await call('tool_read', { unit: BIN, command: 'CmdList' })).json.tables.bin.rows).toBe(12);
    expect((await call('tool_read', { unit: BIN, command: 'CmdAdd', params: { name: 'bin' } })).isError).toBe(true);
    expect(await groups()).toEqual([]);
  });

  test('every row can be read, exactly, in bounded pages, by its caller alone @full', async () => {
    const { bin } = (await run('CmdList', { params: { count: 6000, width: 30 } })).json.tables;
    const page = (more: object) => call('tool_rows', { call: bin.call, table: 'bin', ...more });
    const property = fc.asyncProperty(fc.nat(6100), fc.integer({ min: 1, max: 2000 }), async (offset, limit) => {
      const { json, text } = await page({ offset, limit });
      const ids = json.rows.map(([id]) => id);
      expect(ids).toEqual(ids.map((_id, at) => offset + at + 1));
      expect(ids.length).toBeGreaterThanOrEqual(Math.min(limit, 80, Math.max(6000 - offset, 0)));
      expect(json.next_offset).toBe(offset + ids.length < 6000 ? offset + ids.length : undefined);
      expect(Buffer.byteLength(text)).toBeLessThan(32_000);
    });
    await fc.assert(property, {
      seed: 1,
      numRuns: FULL ? 15 : 6,
      endOnFailure: true,
      examples: [
        [3700, 200],
        [3850, 200],
        [5999, 5],
      ],
    });
    expect((await page({ limit: 1, columns: ['big', 'id'] })).text).toContain('"rows":[[9007199254740993,1]]');
    expect((await page({ columns: ['txt'] })).text).toContain('did you mean [text]?');
    expect((await page({ table: 'none' })).json).toMatchObject({ total: 0, rows: [] });

    await using other = await start('other');
    const stolen = await other.call('tool_rows', { session: await sessionOf(other), call: bin.call, table: 'bin' });
    expect(stolen).toMatchObject({ isError: true, text: expect.stringContaining('No table [bin]') });
  });

  test('a value longer than a page comes in parts', async () => {
    const { bin } = (await run('CmdList', { params: { count: 2, width: 9000 } })).json.tables;
    let text = '';
    for (let from = 0; from !== undefined; ) {
      const { json } = await call('tool_rows', { call: bin.call, table: 'bin', offset: 1, from });
      [text, from] = [text + json.part, json.next_from];
    }
    expect(JSON.parse(text)).toMatchObject({ id: 2, text: 'ї"😀'.repeat(9000) });
  });

  test("what clients do to arguments is undone, and the store's fields stay strict", async () => {
    const unused = { files: [], params_source: '', files_source: '', into: '', debug: 'false' };
    const n8n = { toolCallId: 'c1', sessionId: 's1', action: 'sendMessage', chatInput: 'hello' };
    const echoed = await run('CmdEcho', { params: '{"id": 7}', ...unused, ...n8n });
    expect(echoed.json.detail.id).toBe(7);
    expect((await run('CmdEcho', { params: '{"id": ""}' })).json.message).toMatch(/whole number/);
    for (const name of ['reherse', 'dry_run'])
      expect((await run('CmdAdd', { params: { name: 'bin' }, [name]: true })).text).toMatch(/^There is no argument/);
    const pool = JSON.stringify([{ unit: BIN, command: 'CmdEcho', params: '{"id":1}', files: [], name: '' }]);
    expect((await call('tool_pool', { pool })).json.steps[0].detail.id).toBe(1);
    expect(await groups()).toEqual([]);
  });

  test('the list is short, open where it must be, and true about effects', async () => {
    const { tools } = await agent.client.listTools();
    const schemaOf = (name: string) => tools.find((tool) => tool.name === name).inputSchema.properties;
    expect(JSON.stringify({ tools }).length).toBeLessThan(8000);
    expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]))).toEqual({
      session_connect: true,
      session_rules_accept: true,
      tool_list: true,
      tool_read: true,
      tool_rows: true,
      tool_status: true,
      tool_run: false,
      tool_pool: false,
      tool_undo: false,
      tool_history: true,
      tool_schedule: false,
    });
    expect(schemaOf('tool_run').params).toMatchObject({ type: 'object', additionalProperties: true });
    expect(schemaOf('tool_run').files.items.properties).toHaveProperty('elem_id');
    expect(schemaOf('tool_pool').pool.items.properties.params.additionalProperties).toBe(true);
  });

  test("a pool finds an answer's own keys, and can be rehearsed or taken back as a whole", async () => {
    const add = { name: 'b', unit: BIN, command: 'CmdAdd', params: { name: 'bin 2' } };
    const echo = (id: string) => ({ unit: BIN, command: 'CmdEcho', params: { id } });
    const rehearsed = (await call('tool_pool', { pool: [add, echo('@b.id')], rehearse: true })).json;
    expect(rehearsed.steps[1].detail.id).toBe(rehearsed.steps[0].id);
    expect(rehearsed.rehearsed.tables).toMatchObject([{ table: 'user_group', added: 1 }]);
    expect((await call('tool_pool', { pool: [echo('@b.id'), add] })).text).toMatch(/has not run by then/);
    expect((await call('tool_pool', { pool: [add, echo('x')], atomic: true })).isError).toBe(true);
    expect(await groups()).toEqual([]);
  });
});

test('a long pool, or one with large answers, has a bounded report that leads to all of them', async () => {
  await using agent = await overHttp();
  const session = await sessionOf(agent);
  for (const [length, size] of [
    [500, 0],
    [4, 3_000_000],
  ]) {
    const pool = Array.from({ length }, (_, id) => ({ unit: BIN, command: 'CmdEcho', params: { id, size } }));
    const { json, text } = await agent.call('tool_pool', { session, pool });
    expect([json.result, json.steps.at(-1).num, text.length < 16_000]).toEqual([true, length, true]);
    const last = {
      session,
      call: json.tables.steps.call,
      table: 'steps',
      offset: length - 1,
      columns: ['num', 'result'],
    };
    expect((await agent.call('tool_rows', last)).json.rows).toEqual([[length, true]]);
  }
});

test('a slow call reports progress, and a slow pool stops and says how to go on', async () => {
  await using agent = await overHttp();
  const session = await sessionOf(agent);
  const step = { unit: BIN, command: 'CmdEcho', params: { ms: 3500 } };
  const progress: number[] = [];
  const { content } = await agent.client.callTool(
    { name: 'tool_pool', arguments: { session, pool: [step, step, step], seconds: 3 } },
    { onprogress: (told) => progress.push(told.progress) },
  );
  expect(progress).not.toEqual([]);
  expect(JSON.parse(content[0].text)).toMatchObject({
    result: false,
    steps: [{ num: 1, result: true }],
    message: expect.stringContaining('send steps 2 and after'),
  });
});

test('a code and its rows outlive the process, and two chats in one process keep their own folders', async () => {
  const list = { unit: BIN, command: 'CmdList', into: 'pages' };
  await using first = await overStdio();
  const sessions = [await sessionOf(first), await sessionOf(first)];
  const tables = [];
  for (const [at, session] of sessions.entries())
    tables.push((await first.call('tool_run', { ...list, session, params: { count: at + 1 } })).json.tables.bin);
  expect(tables.map(({ job_rows }) => job_rows)).toEqual([1, 2]);

  await using second = await overStdio();
  const [session] = sessions;
  const { bin } = (await second.call('tool_run', { ...list, session })).json.tables;
  expect([bin.job, bin.job_rows]).toEqual([tables[0].job, 13]);
  expect((await second.call('tool_rows', { session, call: tables[0].call, table: 'bin' })).json.total).toBe(1);
});

test('over HTTP no argument names a file, and an attachment comes inline', async () => {
  await using agent = await overHttp('admin');
  const session = await sessionOf(agent);
  const path = `${shop.folder}/units/acme_agent_bin.json`;
  const photo = { session, unit: 'TOOLROOM_AGENT_PRODUCT', command: 'CmdPhotoAdd' };
  const entry = { entity: 'store', elem_id: 1, real_name: 'photo.gif' };
  const step = { unit: BIN, command: 'CmdEcho' };
  for (const [name, input] of [
    ['tool_run', { ...photo, files: [{ ...entry, file: path }] }],
    ['tool_run', { ...photo, params_source: path }],
    ['tool_run', { ...photo, files_source: path }],
    ['tool_read', { session, ...step, into: 'job' }],
    ['tool_pool', { session, pool_source: path }],
    ['tool_pool', { session, pool: [{ ...step, params_source: path }] }],
  ] as const)
    expect((await agent.call(name, input)).text).toMatch(/^A server reads and writes no file of yours/);
  expect((await agent.call('tool_export', { session })).text).toMatch(/^Unknown tool/);
  expect(JSON.stringify(await agent.client.listTools())).not.toMatch(/(?<!rows)_source|"into"|"file"|tool_export/);

  const send = (content: string) => agent.call('tool_run', { ...photo, files: [{ ...entry, content }] });
  expect((await send('not Base64!')).text).toMatch(/Base64/);
  expect((await send('A'.repeat(28 * 2 ** 20))).text).toMatch(/more than 20480 KB/);
  const { content } = photoOf(1);
  expect((await send(Buffer.from(content).toString('base64'))).json.result).toBe(true);
  const [row] = await shop.rows('SELECT real_name, file_size FROM ms_files_store ORDER BY id DESC');
  expect(row).toEqual({ real_name: 'photo.gif', file_size: content.length });
});

test('a key that only reads is offered no writing tool, and writes nothing through one', async () => {
  await using agent = await connectAgent(proxy.url, await keyOf('admin', 'read'));
  const session = await sessionOf(agent);
  const { tools } = await agent.client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  const add = { unit: BIN, command: 'CmdAdd', params: { name: 'bin' } };
  expect((await agent.call('tool_run', { session, ...add })).isError).toBe(true);
  expect((await agent.call('tool_pool', { session, pool: [add] })).isError).toBe(true);
  expect(await groups()).toEqual([]);
});

test('a wish in any of the three languages finds its command', async () => {
  for (const [words, unit, command] of [
    ['add a new currency', CURRENCY, 'CmdAdd'],
    ['удали валюту', CURRENCY, 'CmdRemove'],
    ['оновити курс долара', CURRENCY, 'CmdUpdate'],
    ['прикрепить фотографию к товару', 'TOOLROOM_AGENT_PRODUCT', 'CmdPhotoAdd'],
  ])
    expect((await shop.owner.call('search.commands', { words }))[0], words).toMatchObject({ unit, command });

  for (const words of ['what is the weather in Kyiv', 'delete spam reviews', 'надішли розсилку'])
    expect(await shop.owner.call('search.commands', { words }), words).toEqual([]);

  await shop.rows("UPDATE ms_agent_tool_command SET descr = 'Перераховує ящики.' WHERE name = 'CmdEcho'");
  expect(await shop.owner.call('search.commands', { words: 'ящик' })).toContainEqual(
    expect.objectContaining({ command: 'CmdEcho' }),
  );
});
