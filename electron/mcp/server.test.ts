import { copyFile, mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAgent } from '../testing/mcpAgent.ts';
import { runCli } from '../testing/runCli.ts';
import { scratchFolder, startTestStore, type TestStore } from '../testing/testStore.ts';

let shop: TestStore;
let agent: Awaited<ReturnType<typeof startAgent>>;
let out: string;
let userId: number;

const BIN = 'ACME_AGENT_BIN';
const run = (command: string, more = {}) => agent.call('tool_run', { unit: BIN, command, ...more });
const groups = () => shop.rows('SELECT name FROM ms_user_group WHERE id > 1');

beforeAll(async () => {
  shop = await startTestStore();
  userId = await shop.addUser('clerk');
  const ids = await shop.addTool('acme_agent_bin', {
    commands: {
      CmdList: { count: 'int=2' },
      CmdAdd: { name: 'str!' },
      CmdEcho: { id: 'int', any: 'json' },
      CmdWait: {},
    },
    php: `function CmdList($u, $p) { echo "noise\\n"; return ['result' => true, 'tables' => ['bin' => array_map(fn ($id) => ['id' => $id], range(1, $p['count']))]]; }
      function CmdAdd($u, $p) { MELBIS()->SqlInsert(0, '{DBNICK}_user_group', ['id' => $id = MELBIS()->SqlGenId('user_group')] + $p);
        return ['result' => true, 'detail' => ['id' => $id, 'big' => [9007199254740993]]]; }
      function CmdEcho($u, $p) { return ['result' => true, 'detail' => $p]; }
      function CmdWait() { MELBIS()->SqlTableLock(0, 'bin'); while (true); }`,
  });
  for (const command_id of Object.values(ids)) await shop.insert('agent_tool_right', { command_id, user_id: userId });
  out = join(await scratchFolder(), 'My Shop', 'Магазин');
  agent = await startAgent(['--store', shop.folder, '--as', 'clerk', '--out', out]);
});
afterAll(async () => {
  await agent.client.close();
  await shop.app.close();
});

test('the gates come in order: connect, then the rules, which a reconnect resets', async () => {
  expect(await agent.call('tool_list')).toMatchObject({
    isError: true,
    text: 'Not connected. Call "session_connect" first.',
  });
  expect((await agent.call('session_connect')).text).toMatch(/^topic is required/);
  expect((await agent.call('session_connect', { topic: '../x' })).text).toMatch(/^topic \[\.\.\/x\] is not one word/);
  const session = await agent.begin('prices');
  expect(session).toMatchObject({
    user: { login: 'clerk' },
    tools: 1,
    folder: join(out, 'mcp/sample_agent/prices'),
    granted: [
      'tool_list',
      'tool_read',
      'tool_run',
      'tool_rows',
      'tool_pool',
      'tool_undo',
      'tool_history',
      'tool_status',
      'tool_schedule',
    ],
  });
  expect((await agent.call('tool_list')).isError).toBe(false);

  await agent.call('session_connect', { topic: 'prices' });
  expect((await run('CmdList')).text).toMatch(
    /^RULES_REQUIRED: the rules of tool_run are not accepted.*--- tool\.md ---\n# /s,
  );
  expect((await agent.call('session_rules_accept', { tool: 'tool_run', code: 'wrong' })).text).toMatch(
    /^RULES_REQUIRED/,
  );
  expect((await agent.call('session_rules_accept', { tool: 'session_connect', code: 'x' })).text).toMatch(/^NO_RULES/);
  await agent.begin('prices');
});

test('rows go to a file that each call overwrites, and into a job that only grows', async () => {
  const first = await run('CmdList', { params: { count: 5000 }, into: 'all' });
  const second = await run('CmdList', { into: 'all' });

  const folder = join(out, 'mcp/sample_agent/prices/tables');
  expect(second.json.tables.bin).toEqual({
    rows: 2,
    file: join(folder, `${BIN}.CmdList.bin.jsonl`),
    call: expect.any(String),
    head: ['{"id":1}', '{"id":2}'],
    job: join(folder, 'all.bin.jsonl'),
    job_rows: 5002,
  });
  expect(await readFile(second.json.tables.bin.file, 'utf8')).toBe('{"id":1}\n{"id":2}\n');
  expect(first.text.length).toBeLessThan(second.text.length + 40);
});

test('calls that overlap never share a file, in one process or several', async () => {
  const counts = [1, 2, 3, 4];
  const viaCli = async (count: number) => {
    const args = ['--store', shop.folder, 'call', BIN, 'CmdList', '--params', JSON.stringify({ count }), '--out', out];
    return JSON.parse((await runCli(args)).stdout);
  };
  for (const call of [async (count: number) => (await run('CmdList', { params: { count } })).json, viaCli]) {
    const answers = await Promise.all(counts.map(call));
    const texts = await Promise.all(answers.map(({ tables }) => readFile(tables.bin.file, 'utf8')));
    expect(texts.map((text) => text.split('\n').length - 1)).toEqual(counts);
  }
});

test("the store's configuration and Toolroom's own data and keys are never sent", async () => {
  const config = join(shop.folder, 'config.json');
  const { secret } = await shop.owner.call('keys.issue', { name: 'test' });
  const own = join(shop.store.workFolder, 'Settings.json');
  await mkdir(shop.store.workFolder, { recursive: true });
  await writeFile(own, '{}');
  await symlink(own, join(out, 'link.jpg'));
  await copyFile(config, join(out, 'copy.jpg'));
  await writeFile(join(out, 'wide.txt'), `\uFEFF${await readFile(config, 'utf8')}`, 'utf16le');
  await writeFile(join(out, 'mcp.json'), JSON.stringify({ env: { TOOLROOM_KEY: secret } }));
  for (const file of [config, own, 'link.jpg', 'copy.jpg', 'wide.txt', 'mcp.json']) {
    for (const more of [{ files: [{ file, entity: 'store', elem_id: 1 }] }, { params_source: file }])
      expect((await run('CmdEcho', more)).text, file).toContain('so it is never sent');
  }
  await writeFile(join(shop.store.workFolder, 'mine.json'), '{"id": 1}');
  expect((await run('CmdEcho', { params_source: join(shop.store.workFolder, 'mine.json') })).isError).toBe(false);
});

test('a name that differs by an invisible character is suggested', async () => {
  await writeFile(join(out, 'Shot 1.02\u202fPM.png'), '');
  const { text } = await run('CmdEcho', { files: [{ file: 'Shot 1.02 PM.png' }] });
  expect(text).toContain(`Did you mean ${join(out, 'Shot 1.02\u202fPM.png')}?`);
  expect(text).toContain('Shot 1.02\\u202fPM.png');
});

test('a message past the limit is refused, and the next one is served', async () => {
  await expect(run('CmdEcho', { params: { any: ['x'.repeat(130 * 2 ** 20)] } })).rejects.toThrow(/larger than 128 MB/);
  expect((await run('CmdEcho')).isError).toBe(false);
});

test('fields come from a file as Windows saves it', async () => {
  await writeFile(join(out, 'fields.json'), '\uFEFF{\r\n"id": "9007199254740993"\r\n}\r\n\r\n');
  expect((await run('CmdEcho', { params_source: 'fields.json' })).text).toContain('"detail":{"id":9007199254740993}');
});

test.each([
  [{ unit: null }, 'unit is required'],
  [{ command: '' }, 'command is required'],
  [{ into: '../up' }, 'into is the bare name of a job'],
  [{ params: [1] }, 'params is an object of fields'],
  [{ files: {} }, 'files is a list of entries'],
  [{ files: [{ entity: 'store' }] }, 'Every entry needs file - a path on this machine.'],
  [{ params: {}, params_source: 'a' }, 'params or params_source, not both'],
  [{ params_source: 'none.json' }, 'No such file: '],
  [{ params: { name: 'x' }, rehearsal: true }, 'There is no argument [rehearsal] - did you mean [rehearse]?'],
  [{ params: { name: 2 ** 53 } }, 'send it as text'],
])('%j is refused, and nothing runs', async (more, words) => {
  expect(await run('CmdAdd', more)).toMatchObject({ isError: true, text: expect.stringContaining(words) });
  expect(await groups()).toEqual([]);
});

test.each([
  [Buffer.from('\uFEFF{}', 'utf16le'), 'is not utf-8 text - save it in utf-8.'],
  ['', 'is not whole json'],
  ['{"name": ', 'is not whole json'],
  ['[1]', 'holds no object of fields'],
])('a bad params_source names its cause (%#)', async (content, words) => {
  await writeFile(join(out, 'bad.json'), content);
  expect((await run('CmdAdd', { params_source: 'bad.json' })).text).toContain(words);
});

const add = { unit: BIN, command: 'CmdAdd', params: { name: 'a' } };

test.each([
  [[], 'pool is required'],
  [[add, 5], 'Step 2 is not an object'],
  [[add, { unit: BIN }], 'Step 2 needs unit and command'],
  [[add, { ...add, files: [{}] }], 'Step 2 carries files'],
  [[{ ...add, name: 'a.b' }], 'The name of step 1 carries a dot'],
  [
    [
      { ...add, name: 'A' },
      { ...add, name: 'a' },
    ],
    'Two steps are named [a]',
  ],
  [[add, { ...add, params: undefined, params_source: 'none.json' }], 'No such file'],
])('a pool is checked whole before any step runs (%#)', async (pool, words) => {
  expect(await agent.call('tool_pool', { pool })).toMatchObject({
    isError: true,
    text: expect.stringContaining(words),
  });
  expect(await groups()).toEqual([]);
});

test('a rehearsal says so and writes nothing', async () => {
  expect((await run('CmdAdd', { params: { name: 'a' }, rehearse: true })).json.rehearsed.tables).toEqual([
    { table: 'user_group', added: 1, changed: 0, removed: 0 },
  ]);
  expect(await groups()).toEqual([]);
});

test('a pool passes details on, and stops at the first step that fails, keeping earlier writes', async () => {
  const pool = [
    { ...add, name: 'new' },
    { unit: BIN, command: 'CmdEcho', params: { id: '@new.big.0', any: [{ id: '@NEW.id' }, '@other.id'] } },
    { unit: BIN, command: 'CmdList' },
    { unit: BIN, command: 'CmdEcho', params: { id: '@new.missing' } },
    add,
  ];
  const { json, text, isError } = await agent.call('tool_pool', { pool });

  expect([isError, json.result, json.steps.length]).toEqual([true, false, 4]);
  expect(text).toContain('"detail":{"id":9007199254740993,"any":[{"id":2},"@other.id"]}');
  expect(json.steps[2].tables.bin.file).toMatch(/step3\.ACME_AGENT_BIN\.CmdList\.bin\.jsonl$/);
  expect(json.steps[3]).toEqual({
    num: 4,
    name: '',
    unit: BIN,
    command: 'CmdEcho',
    result: false,
    message: '@new.missing names a field the detail of that step does not have.',
  });
  expect(await groups()).toHaveLength(1);
});

test('cancelling a call stops it and frees its lock', async () => {
  const cancel = new AbortController();
  const locks = () => shop.rows('SELECT table_name FROM ms_oper_block');
  const waiting = agent.call('tool_run', { unit: BIN, command: 'CmdWait' }, cancel.signal).catch(() => 'cancelled');
  await expect.poll(locks, { timeout: 20_000 }).toHaveLength(1);
  cancel.abort();
  expect(await waiting).toBe('cancelled');
  await expect.poll(locks, { timeout: 20_000 }).toEqual([]);
});

test('the locks of a killed process are freed by the next call', async () => {
  await using doomed = await startAgent(['--store', shop.folder, '--as', 'clerk']);
  await doomed.begin();
  doomed.call('tool_run', { unit: BIN, command: 'CmdWait' }).catch(() => {});
  await expect.poll(() => shop.rows('SELECT 1 FROM ms_oper_block'), { timeout: 20_000 }).toHaveLength(1);
  process.kill(doomed.transport.pid as number, 'SIGKILL');
  await expect
    .poll(() => run('CmdEcho').then(() => shop.rows('SELECT 1 FROM ms_oper_block')), { timeout: 20_000 })
    .toEqual([]);
});

test('the tools and a 145-command registry fit in 12,500 characters, and a new tool is in the next list', async () => {
  for (let tool = 0; tool < 20; tool++) {
    const commands = Object.fromEntries(
      Array.from({ length: tool < 5 ? 8 : 7 }, (_, at) => [`CmdSampleName${at}`, {}]),
    );
    await shop.addTool(`sample_agent_tool${tool}`, { name: 'Sample folder -> Sample tool', commands });
  }
  await shop.rows(`UPDATE ms_agent_tool SET descr = REPEAT('Long sample words ', 40)`);
  const listed = await agent.call('tool_list');
  expect(listed.json.tools.rows).toHaveLength(21);
  expect(JSON.stringify(await agent.client.listTools()).length + listed.text.length).toBeLessThan(12_500);
});

test('a revoked grant, a revoked operation and a block each take effect on the next call', async () => {
  await shop.rows('DELETE FROM ms_agent_tool_right');
  expect((await run('CmdEcho')).json.message).toContain('is not granted to you');
  await shop.rows('DELETE FROM ms_oper_right');
  expect((await run('CmdEcho')).text).toMatch(/^ACCESS_DENIED: this user may not run AGENT_TOOL_RUN\./);
  expect((await agent.call('tool_list')).text).toMatch(/^ACCESS_DENIED: this user may not run AGENT_TOOL_LIST\./);
  await shop.rows(`UPDATE ms_user SET is_blocked = 1 WHERE id = ${userId}`);
  expect((await agent.call('tool_list')).text).toContain('is blocked');
});
