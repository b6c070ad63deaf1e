import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { connectToServer } from '../client/remote.ts';
import { connectAgent, startAgent } from '../testing/mcpAgent.ts';
import { runCli } from '../testing/runCli.ts';
import { startTestStore, type TestStore } from '../testing/testStore.ts';
import { type StoreServer, startServer } from './server.ts';

const unit = 'ACME_AGENT_BIN';

let shop: TestStore;
let server: StoreServer;
let key: string;

const toolroom = (...args: string[]) => runCli(['--store', shop.folder, ...args]);
const asAgent = (...args: string[]) => runCli(['--server', server.url, ...args], { env: { TOOLROOM_KEY: key } });
const sizes = async () => (await shop.rows('SELECT size FROM ms_bin ORDER BY id')).map(({ size }) => size);

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({ bin: 'id INT PRIMARY KEY, size INT' });
  await shop.rows('INSERT INTO ms_bin VALUES (1, 0), (2, 0)');
  await shop.addTool('acme_agent_bin', {
    commands: { CmdGrow: {}, CmdList: {} },
    php: `function CmdGrow() { MELBIS()->SqlQuery(0, 'UPDATE {DBNICK}_bin SET size = size + 1'); return ['result' => true, 'message' => 'Grown']; }
      function CmdList() { return ['result' => true, 'tables' => ['bin' => MELBIS()->SqlSelect(0, 'SELECT * FROM {DBNICK}_bin')]]; }`,
  });
  server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
  key = (await shop.owner.call('keys.issue', { name: "The owner's agent", scope: 'agent' })).secret;
});

afterEach(async () => {
  await shop.owner.call('guards.set', { noAsk: [`${unit}.CmdGrow`], maxRows: null, isPaused: false });
  await shop.rows('UPDATE ms_bin SET size = 0');
});

afterAll(async () => {
  await server.close();
  await shop.app.close();
});

async function throughMcp(starting: ReturnType<typeof connectAgent | typeof startAgent>) {
  const agent = await starting;
  await agent.begin();
  return {
    call: async (command: string) => (await agent.call('tool_run', { unit, command })).text,
    close: () => agent.client.close(),
  };
}

describe.each([
  ['MCP on stdio', () => throughMcp(startAgent(['--server', server.url], { TOOLROOM_KEY: key }))],
  ['MCP on stdio, with no server', () => throughMcp(startAgent(['--store', shop.folder, '--as', 'admin']))],
  ['MCP over HTTP', () => throughMcp(connectAgent(server.url, key))],
  [
    'the API, as the window',
    async () => {
      const client = await connectToServer({ url: server.url, key }, { door: 'window', client: 'Toolroom' });
      return { call: async (command: string) => JSON.stringify(await client.call('tools.run', { unit, command })) };
    },
  ],
  ['the CLI', async () => ({ call: async (command: string) => (await asAgent('call', unit, command)).stdout })],
])("the owner's own agent, through %s", (_door, open) => {
  let door: { call(command: string): Promise<string>; close?(): Promise<void> };
  beforeAll(async () => {
    door = await open();
  });
  afterAll(() => door.close?.());

  test.each([
    ['ask first', { ask: [`${unit}.CmdGrow`] }],
    ['a row limit', { maxRows: 1 }],
  ])('is held by %s until a person approves', async (_guard, guards) => {
    await shop.owner.call('guards.set', guards);
    const id = JSON.parse(await door.call('CmdGrow')).waiting.request;
    expect(await sizes()).toEqual([0, 0]);
    await shop.owner.call('approvals.approve', { id });
    expect(await sizes()).toEqual([1, 1]);
  });

  test('only reads during a pause', async () => {
    await shop.owner.call('guards.set', { isPaused: true });
    expect(await door.call('CmdGrow')).toMatch(/pause/i);
    expect(await door.call('CmdList')).toContain('"result":true');
    expect(await sizes()).toEqual([0, 0]);
  });
});

test('a request made by URL belongs to its key, and ends with it', async () => {
  await shop.owner.call('guards.set', { ask: [`${unit}.CmdGrow`] });
  const other = await shop.owner.call('keys.issue', { name: 'A lost laptop', scope: 'agent' });
  const askWith = async (secret: string) => {
    const door = await throughMcp(connectAgent(server.url, secret));
    return JSON.parse(await door.call('CmdGrow').finally(door.close)).waiting.request;
  };
  const [lost, kept] = [await askWith(other.secret), await askWith(key)];
  await shop.owner.call('keys.revoke', { id: other.id });

  await expect(shop.owner.call('approvals.approve', { id: lost })).rejects.toThrow('was revoked');
  expect(await sizes()).toEqual([0, 0]);
  await shop.owner.call('approvals.approve', { id: kept });
  expect(await sizes()).toEqual([1, 1]);
});

test('a person guards, decides and undoes at the terminal, where an agent does none of it', async () => {
  const guarded = await toolroom('guard', '--ask', `${unit}.CmdGrow`, '--no-ask', `${unit}.CmdList`, '--max-rows', '5');
  expect(JSON.parse(guarded.stdout)).toEqual({
    paused: false,
    maxRows: 5,
    askFirst: [`${unit}.CmdGrow`],
    askForSql: true,
  });
  await using agent = await connectAgent(server.url, key);
  await agent.begin();
  const ask = async () => (await agent.call('tool_run', { unit, command: 'CmdGrow' })).json.waiting.request;

  const declined = await ask();
  const { stdout: listed } = await toolroom('approvals', 'list');
  expect(listed).toMatch(new RegExp(`^${declined}\\t.*bin: 2 changed`));
  expect(listed).toContain('changed\tbin\t{"id":"2"}\t\tsize: 0 → 1');
  for (const args of [
    ['approvals', 'approve', `${declined}`],
    ['guard', '--max-rows', 'off'],
    ['key', 'issue', 'more'],
  ])
    expect(await asAgent(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining('ACCESS_DENIED') });
  await toolroom('approvals', 'decline', `${declined}`, '--reason', 'Not today');
  expect(await agent.call('tool_status', { request: declined })).toMatchObject({
    isError: true,
    text: expect.stringContaining('Not today'),
  });

  const request = await ask();
  const status = agent.call('tool_status', { request });
  expect(await toolroom('approvals', 'approve', `${request}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Grown'),
  });
  const { written } = (await status).json;
  const { calls } = JSON.parse((await toolroom('activity', '--json')).stdout);
  expect(calls).toContainEqual(
    expect.objectContaining({ id: written.call, unit, command: 'CmdGrow', outcome: 'done' }),
  );

  await shop.rows('UPDATE ms_bin SET size = 7 WHERE id = 2');
  expect(await toolroom('undo', `${written.call}`)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('now 7'),
  });
  expect((await toolroom('undo', `${written.call}`, '--skip-conflicts', '--rehearse')).code).toBe(0);
  expect(await sizes()).toEqual([1, 7]);
  expect((await toolroom('undo', `${written.call}`, '--skip-conflicts')).code).toBe(0);
  expect(await sizes()).toEqual([0, 7]);
});
