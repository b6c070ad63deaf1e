import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isRecord } from '../../shared/registry/fields.ts';
import { readAttachments, readListSource } from '../client/sources.ts';
import { type StoreServer, startServer } from '../server/server.ts';
import { connectAgent, startAgent } from '../testing/mcpAgent.ts';
import { scratchFolder, startTestStore, type TestStore } from '../testing/testStore.ts';
import { shortenReply } from './shortenReply.ts';
import { tidyLine } from './tidyMessage.ts';

const BIN = 'ACME_AGENT_BIN';
const RIGHTS = ['TOOL_LIST', 'TOOL_RUN', 'MEMORY_LIST', 'MEMORY_LOAD', 'REPO_READ'].map((name) => `AGENT_${name}`);

let shop: TestStore;
let server: StoreServer;
let out: string;

const bytesOf = (text: string) => Buffer.byteLength(JSON.stringify(text));
const keyOf = async (login = 'clerk') => (await shop.owner.call('keys.issue', { name: 'Sample key', login })).secret;
const overHttp = async (login?: string) => connectAgent(server.url, await keyOf(login));
const overStdio = (login = 'clerk') => startAgent(['--store', shop.folder, '--as', login, '--out', out]);

beforeAll(async () => {
  shop = await startTestStore();
  await shop.addTables({ bin: 'id INT PRIMARY KEY' });
  const ids = await shop.addTool('acme_agent_bin', {
    name: 'Bins',
    commands: { CmdList: {}, CmdAdd: { id: 'int!', words: 'int=0' }, CmdCrash: {} },
    php: `function CmdList() { return ['result' => true, 'tables' => ['none' => [], 'bin' => array_map(
          fn ($id) => ['id' => $id, 'text' => str_repeat('ящик "№" ', 20)], range(1, 400))]]; }
      function CmdAdd($u, $p) { MELBIS()->SqlQuery(0, 'INSERT INTO {DBNICK}_bin VALUES (' . $p['id'] . ')');
        return ['result' => true, 'message' => $p['id'] == 17 ? 'Odd one' : '1 bin added',
          'detail' => ['id' => $p['id'], 'text' => str_repeat('ящик ', $p['words'])]]; }
      function CmdCrash() { throw new \\Exception(str_repeat("ящик\\n", 9000)); }`,
  });
  const user_id = await shop.addUser('clerk', RIGHTS);
  for (const command_id of Object.values(ids)) await shop.insert('agent_tool_right', { command_id, user_id });
  out = await scratchFolder();
  server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
});

afterAll(async () => {
  await server.close();
  await shop.app.close();
});

describe.each([
  ['stdio', overStdio],
  ['HTTP', overHttp],
])('over %s', (_door, start) => {
  let agent: Awaited<ReturnType<typeof start>>;
  let session: string;
  /** Every answer of this file must pass under every client's cut. */
  const call = async (name: string, input: object) => {
    const answer = await agent.call(name, { session, ...input });
    expect(bytesOf(answer.text)).toBeLessThanOrEqual(32_000);
    return answer;
  };

  beforeAll(async () => {
    agent = await start();
    session = (await agent.call('tool_list', { find: 'bins' })).json.session;
  });
  afterAll(async () => {
    await agent.client.close();
    await shop.rows('DELETE FROM ms_bin');
  });

  test('a call that forgets the code of a search is told to send it', async () => {
    expect((await call('tool_list', { session: undefined })).text).toMatch(/^Send session/);
  });

  test('Russian rows come in pages that skip none, and an empty table names no place', async () => {
    const { bin, none } = (await call('tool_read', { unit: BIN, command: 'CmdList', wait_for_previous: true })).json
      .tables;
    expect(none).toEqual({ rows: 0, head: [] });
    const ids = [];
    for (let offset = 0; offset !== undefined; ) {
      const { json } = await call('tool_rows', { call: bin.call, table: 'bin', offset });
      ids.push(...json.rows.map(([id]) => id));
      offset = json.next_offset;
    }
    expect(ids).toEqual(Array.from({ length: 400 }, (_, at) => at + 1));
  });

  test('a long answer keeps what the call did, says what is cut, and can be read whole', async () => {
    const { json } = await call('tool_run', { unit: BIN, command: 'CmdAdd', params: { id: 1000, words: 9000 } });
    expect(json).toMatchObject({ result: true, detail: { id: 1000 }, written: { call: expect.any(Number) } });
    expect(json.cut.keys).toEqual(['detail']);
    let text = '';
    for (let from = 0; from !== undefined; ) {
      const page = (await call('tool_rows', { call: json.cut.call, table: json.cut.table, from })).json;
      [text, from] = [text + page.part, page.next_from];
    }
    expect(JSON.parse(text).detail.text).toBe('ящик '.repeat(9000));
    expect((await call('tool_run', { unit: BIN, command: 'CmdCrash' })).text.split('\n').length).toBeLessThan(2000);
  });

  test('a large pool shrinks to its totals and the steps that differ', async () => {
    const pool = Array.from({ length: 30 }, (_, at) => ({
      unit: BIN,
      command: 'CmdAdd',
      params: { id: at + 1, words: 35 },
    }));
    const { json, text } = await call('tool_pool', { pool });
    expect(json.steps.map(({ num, message, alike }) => [num, message, alike])).toEqual([
      [1, '1 bin added', 27],
      [17, 'Odd one', undefined],
      [30, '1 bin added', undefined],
    ]);
    expect(json.totals).toMatchObject({ steps: 30, succeeded: 30 });
    expect(json.written.tables).toMatchObject([{ table: 'bin', added: 30 }]);
    expect(text.length).toBeLessThan(2600);
  });

  describe('long critical notes', () => {
    const bodies = ['Не продавай ниже себестоимости. '.repeat(1000), 'Скидки — с разрешения. '.repeat(450), 'Кратко.'];
    const add = { unit: BIN, command: 'CmdAdd', params: { id: 2000 } };
    const joined = (parts) => parts.map(({ body }) => body).join('');
    const ids: number[] = [];

    beforeAll(async () => {
      for (const [pos, body] of bodies.entries())
        ids.push(await shop.insert('agent_memory', { name: `Note ${pos}`, pos, kind_key: 'kCritical', body }));
    });
    afterAll(() => shop.rows('DELETE FROM ms_agent_memory'));

    test('come in parts, and nothing runs before the last', async () => {
      const found = (await call('tool_list', { find: 'add a bin', session: undefined })).json;
      expect([found.matches[0].command, found.next]).toEqual(['CmdAdd', expect.stringContaining('More critical')]);
      const parts = [...found.critical];
      for (let code = found.session; ; ) {
        const { text, isError } = await call('tool_run', { ...add, session: code });
        if (!isError) break;
        expect(await shop.rows('SELECT id FROM ms_bin WHERE id = 2000')).toEqual([]);
        code = /session\n(\S+),/.exec(text)[1];
        parts.push(...JSON.parse(text.split('\n').at(-1)));
      }
      expect(joined(parts)).toBe(bodies.join(''));
    });

    test('come in refusals to an agent that sends no code and may not load notes', async () => {
      const login = `plain${ids[0]}`;
      await shop.addUser(login);
      await using plain = await start(login);
      await plain.call('session_connect', { topic: 'notes' });
      const parts = [];
      for (;;) {
        const { text } = await plain.call('tool_list');
        if (text.startsWith('RULES_REQUIRED')) break;
        parts.push(...JSON.parse(text.split('\n').at(-1)));
      }
      expect(joined(parts)).toBe(bodies.join(''));
    });

    test('count as loaded only page by page', async () => {
      const plain = (name: string, input = {}) => call(name, { ...input, session: undefined });
      await plain('session_connect', { topic: 'notes' });
      const parts = [];
      for (let page = 1; page !== undefined; ) {
        expect((await plain('tool_list')).text).toContain('call memory_load with ids');
        const { json } = await plain('memory_load', { ids, page });
        parts.push(...json.notes);
        page = json.next_page;
      }
      expect(joined(parts)).toBe(bodies.join(''));
      expect((await plain('tool_list')).text).toMatch(/^RULES_REQUIRED/);
    });
  });
});

test('a long list of notes is paged by its size, and reads that may run unasked write only in their own folder', async () => {
  const rows = Array.from({ length: 200 }, (_, at) => `(${at + 100}, 'Note ${at}', REPEAT('я', 250), 'Text')`);
  await shop.rows(`INSERT INTO ms_agent_memory (id, name, info, body) VALUES ${rows}`);
  await using agent = await overStdio();
  const { session } = (await agent.call('tool_list', { find: 'bins' })).json;
  const ids = new Set();
  while (ids.size < 200) {
    const { json } = await agent.call('memory_list', { session, offset: ids.size });
    expect([json.cut, json.notes.rows.length > 0]).toEqual([undefined, true]);
    for (const [id] of json.notes.rows) ids.add(id);
  }

  const { tools } = await agent.client.listTools();
  const reads = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
  expect(reads).toEqual(expect.arrayContaining(['memory_load', 'repo_read']));
  const load = (output: string) => agent.call('memory_load', { session, id: 100, output });
  expect(await readFile((await load('notes')).json.notes[0].file, 'utf8')).toBe('Text');
  expect((await load(await scratchFolder())).text).toMatch(/^output is a folder inside/);
  expect(agent.client.getInstructions()).toMatch(/follow the shop's rules and critical notes/);
});

test('a client that takes only JSON, or writes null for what it leaves out, is answered', async () => {
  const Authorization = `Bearer ${await keyOf()}`;
  const post = (Accept: string, message: object) =>
    fetch(`${server.url}/mcp`, {
      method: 'POST',
      headers: { Authorization, Accept, 'Content-Type': 'application/json' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 7, ...message }),
    });
  for (const accept of ['application/json', '*/*'])
    for (const params of [null, { cursor: null }, []])
      expect((await (await post(accept, { method: 'tools/list', params })).json()).result.tools).not.toEqual([]);
  expect(await (await post('text/event-stream', { method: 'ping' })).text()).toMatch(/^event: message/);
  const textOf = async (params: unknown) =>
    (await (await post('application/json', { method: 'tools/call', params })).json()).result.content[0].text;
  expect(await textOf({ name: 'session_connect', arguments: null })).toMatch(/^topic is required/);
  expect(await textOf(null)).toMatch(/^Unknown tool/);

  await using agent = await overStdio();
  const { content } = await agent.client.callTool({ name: 'session_connect', arguments: null });
  expect(content[0].text).toMatch(/^topic is required/);
  const line = '{"method":"tools/call","params":{"name":"a","_meta":null,"arguments":{"id":9007199254740993}}}\n';
  expect(String(tidyLine(Buffer.from(line)))).toBe(line.replace('"_meta":null,', ''));
});

test('an attachment may be named by path, and a list of them may have one a line', async () => {
  const disk = { baseFolder: out };
  await writeFile(join(out, 'a.gif'), 'GIF');
  await writeFile(
    join(out, 'list.jsonl'),
    '\uFEFF{"path": "a.gif", "elem_id": 1}\r\n\r\n{"file": "a.gif", "path": "kept"}\r\n',
  );
  const files = await readAttachments(await readListSource(disk, 'list.jsonl', 'entries'), disk);
  expect(files.map(({ entry, content }) => [entry, Buffer.from(content).toString()])).toEqual([
    [{ real_name: 'a.gif', elem_id: 1 }, 'GIF'],
    [{ real_name: 'a.gif', path: 'kept' }, 'GIF'],
  ]);
  await expect(readAttachments([{ path: join(out, 'a.gif') }], undefined)).rejects.toThrow('no file of yours');
});

test('an answer of any shape fits, and keeps what the call did', async () => {
  const grow = fc.constantFrom(
    (value) => Array(3000).fill(value),
    (value) => JSON.stringify(value).repeat(3000),
    (value) => Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`"ключ" ${at}`, value])),
    (value) => ({ ['я'.repeat(40_000)]: value }),
  );
  const small = fc.jsonValue({ maxDepth: 1, stringUnit: 'binary' });
  const property = fc.asyncProperty(small, grow, grow, async (value, first, second) => {
    const [written, more] = [{ call: 7 }, second(value)];
    const text = JSON.stringify({ result: true, detail: first(value), ...(isRecord(more) ? more : { more }), written });
    const reply = await shortenReply({ askedAt: 0 }, { text, isError: false });
    expect(bytesOf(reply.text)).toBeLessThanOrEqual(32_000);
    expect(JSON.parse(reply.text)).toMatchObject({ result: true, written });
  });
  await fc.assert(property, { seed: 1, numRuns: 12, endOnFailure: true });
});
