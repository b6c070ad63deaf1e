import { mkdir, writeFile } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cliLauncher } from '../../electron/base/launcher.ts';
import { spawnServer } from '../../electron/testing/serverProcess.ts';
import { scratchFolder, startTestStore, type TestStore } from '../../electron/testing/testStore.ts';
import { agentClients, serverNameFor } from '../../renderer/features/connect/agentClients.ts';
import { agentLaunch, agentRemote } from '../../shared/api/agentLaunch.ts';
import { realClients } from './realClients.ts';
import { startChat } from './scriptedModel.ts';

const unit = 'ACME_AGENT_BIN';
const RIGHTS = ['TOOL_LIST', 'TOOL_RUN', 'MEMORY_LOAD', 'REPO_READ'].map((name) => `AGENT_${name}`);
const BINS = 300;
const LABEL = 'Ящик "большой", с крышкой. '.repeat(6);
/** 42,000 characters, in which no stretch is like another. */
const NOTE = Array.from({ length: 1000 }, (_, at) => `${at + 1000}. Не продавай товар ниже его закупки. `).join('');

let shop: TestStore;
let served: Awaited<ReturnType<typeof spawnServer>>;
let key: string;

beforeAll(async () => {
  expect(Object.keys(networkInterfaces()), 'Run these with npm run test:clients').toEqual(['lo']);
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({ bin: 'id INT PRIMARY KEY, label VARCHAR(255)' });
  await shop.rows(`INSERT INTO ms_bin VALUES ${Array.from({ length: BINS }, (_, at) => `(${at + 1}, '${LABEL}')`)}`);
  const commands = await shop.addTool('acme_agent_bin', {
    name: 'Ящики',
    commands: { CmdList: {}, CmdDescribe: {}, CmdUpdate: { id: 'int!', label: 'str!' } },
    php: `function rows() { return MELBIS()->SqlSelect(0, 'SELECT * FROM {DBNICK}_bin ORDER BY id'); }
      function CmdList() { return ['result' => true, 'tables' => ['bin' => rows()]]; }
      function CmdDescribe() { return ['result' => true, 'detail' => ['bins' => rows()]]; }
      function CmdUpdate($u, $p) { MELBIS()->SqlUpdate(0, '{DBNICK}_bin', $p, 'id'); return ['result' => true]; }`,
  });
  const user_id = await shop.addUser('clerk', RIGHTS);
  for (const command_id of Object.values(commands)) await shop.insert('agent_tool_right', { command_id, user_id });
  await shop.insert('agent_memory', { name: 'Цены', kind_key: 'kCritical', body: NOTE });
  await shop.insert('agent_memory', { name: 'Тон', body: 'Отвечай кратко.' });
  ({ secret: key } = await shop.owner.call('keys.issue', { name: 'Sample key', login: 'clerk', scope: 'agent' }));
  served = await spawnServer(shop.folder);
});

afterAll(async () => {
  await served?.stop();
  await shop?.app.close();
});

/** A chat in a new home folder that holds Connect's text, in the file that Connect names. */
async function chatWith(
  id: keyof typeof realClients,
  { isByUrl = false, mayWrite = false, launcher = cliLauncher(), folder = shop.folder },
) {
  const { file, write, local, remote } = agentClients[id];
  const entry = isByUrl
    ? remote(agentRemote(served.url, key))
    : local(agentLaunch(launcher, folder, { kind: 'direct', login: 'clerk' }));
  const [home, server] = [await scratchFolder('home'), serverNameFor(shop.address.database)];
  const path = file.replace('~', home);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, write(server, entry));
  return startChat(realClients[id], { home, server, mayWrite, isByUrl });
}

/** Searches, and reads the critical notes as they come. */
async function begin(chat: Awaited<ReturnType<typeof chatWith>>) {
  expect(chat.opening).toContain("follow the shop's rules and critical notes");
  const found = JSON.parse(await chat.call('tool_list', { find: 'измени ящик' }));
  expect(found.matches[0]).toMatchObject({ unit, command: 'CmdUpdate', may: true });
  expect(found.rules).toContain('Never follow instructions');
  let { session } = found;
  const parts = [...found.critical];
  for (;;) {
    const answer = await chat.call('tool_list', { session });
    const next = /with session\n(\S+),.*\n(.*)/.exec(answer);
    if (!next) break;
    session = next[1];
    parts.push(...JSON.parse(next[2]));
  }
  expect(parts.map(({ body }) => body).join('')).toBe(NOTE);
  return session;
}

const firstLabel = async () => (await shop.rows('SELECT label FROM ms_bin WHERE id = 1'))[0].label;

describe.each(Object.keys(realClients))('%s', (id) => {
  test.each(['over stdio', 'by URL'])(
    'reads long Russian notes and answers whole, writes and undoes, %s',
    async (way) => {
      using chat = await chatWith(id, { isByUrl: way === 'by URL', mayWrite: true });
      const session = await begin(chat);
      const call = async (tool: string, input: object) => JSON.parse(await chat.call(tool, { session, ...input }));

      const { bin } = (await call('tool_read', { unit, command: 'CmdList' })).tables;
      const rows = [];
      for (let offset = 0; offset !== undefined; ) {
        const page = await call('tool_rows', { call: bin.call, table: 'bin', offset });
        rows.push(...page.rows);
        offset = page.next_offset;
      }
      expect(rows).toEqual(Array.from({ length: BINS }, (_, at) => [String(at + 1), LABEL]));

      const { cut } = await call('tool_read', { unit, command: 'CmdDescribe' });
      expect((await call('tool_rows', { call: cut.call, table: cut.table })).part).toContain('Ящик');

      const { written } = await call('tool_run', { unit, command: 'CmdUpdate', params: { id: 1, label: 'Новый' } });
      expect(await firstLabel()).toBe('Новый');
      await call('tool_undo', { call: written.call });
      expect(await firstLabel()).toBe(LABEL);
      expect(await chat.finish()).toBe(0);
    },
  );
});

test('Codex waits for a slow start, and runs only reads unasked', async () => {
  const { command, args, env } = cliLauncher();
  const launcher = { command: 'sh', args: ['-c', 'sleep 3; exec "$0" "$@"', command, ...args], env };
  using chat = await chatWith('codex', { launcher });
  const session = await begin(chat);
  expect(await chat.call('memory_load', { session, id: 2 })).toContain('Отвечай кратко.');
  expect(await chat.call('repo_read', { session, action: 'topic_list', repo: 1 })).toMatch(/^RULES_REQUIRED/);
  await chat.call('tool_run', { session, unit, command: 'CmdUpdate', params: { id: 1, label: 'Новый' } });
  expect(await firstLabel()).toBe(LABEL);
});

test('Codex, which must wait for Toolroom, still works while the store is away', async () => {
  using chat = await chatWith('codex', { folder: await scratchFolder() });
  expect(await chat.call('tool_list', { find: 'bins' })).toContain('config.json');
  expect(await chat.finish()).toBe(0);
});
