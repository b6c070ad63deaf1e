import { afterAll, expect, test } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { runCli } from '../../testing/runCli.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { openApp } from '../api/app.ts';
import { findLostTables } from '../store/lostTables.ts';
import { migrations } from '../store/migrations/index.ts';
import { openStore } from '../store/store.ts';

const NEEDED = 'SELECT,INSERT,UPDATE,DELETE,LOCK TABLES,CREATE TEMPORARY TABLES,TRIGGER,CREATE,ALTER,DROP'.split(',');

const shop = await startTestStore({ engine: 'MyISAM' });
afterAll(() => shop.app.close());
await shop.addTables({ bin: 'id INT PRIMARY KEY, n INT' });
await shop.rows('INSERT INTO ms_bin VALUES (1, 0), (2, 0)');
const { CmdAdd } = await shop.addTool('acme_bin', {
  commands: { CmdAdd: { crash: 'int=0' } },
  php: `function CmdAdd($u, $p) {
    MELBIS()->SqlTableLock(__LINE__, 'ms_bin', $u);
    MELBIS()->SqlQuery(__LINE__, 'INSERT INTO ms_bin SELECT 1, 1 ON DUPLICATE KEY UPDATE n = n + 1');
    MELBIS()->SysTableColumns('bin');
    if ($p['crash']) throw new \\Exception('Sample');
    return ['result' => true];
  }`,
});
const ADD = { unit: 'ACME_BIN', command: 'CmdAdd' };
const count = async () => (await shop.rows('SELECT n FROM ms_bin WHERE id = 1'))[0].n;

let logins = 0;
async function loginWith(privileges, limit = 0) {
  const user = `${shop.address.database}_${logins++}`;
  const account = `'${user}'@'${shop.address.socket ? 'localhost' : '%'}'`;
  await shop.rows(`CREATE USER ${account} IDENTIFIED BY 'sample' WITH MAX_USER_CONNECTIONS ${limit}`);
  await shop.rows(`GRANT ${privileges} ON ${shop.address.database}.* TO ${account}`);
  return { user, password: 'sample' };
}

async function open(login = {}) {
  const app = await openApp(shop.folder, login);
  const callAs = (door) => clientOf(app, { userId: 1, door, client: 'test', isDirect: true }).call;
  return { call: callAs('cli'), agent: callAs('mcp'), [Symbol.asyncDispose]: () => app.close() };
}

test.each(NEEDED.slice(1))('a login without %s is told so, with a GRANT that mends it', async (privilege) => {
  await using store = await open(await loginWith(NEEDED.filter((name) => name !== privilege)));
  const problems = await store.call('session.hostProblems', {});
  expect(problems).toMatchObject([{ message: { en: expect.stringContaining(`privileges: ${privilege}.`) } }]);
  await shop.rows(problems[0].statement);
  expect(await store.call('session.hostProblems', {})).toEqual([]);
});

test('check and a failed call name the privilege, and nothing is written', async () => {
  const login = await loginWith(NEEDED.filter((name) => !/TABLES/.test(name)));
  const before = await count();
  await using store = await open(login);
  expect(JSON.stringify(await store.call('tools.run', ADD))).toContain('lacks the LOCK TABLES privilege');
  const rehearsed = await store.call('tools.run', { ...ADD, rehearse: true });
  expect(JSON.stringify(rehearsed)).toContain('lacks the CREATE TEMPORARY TABLES privilege');
  expect(await count()).toBe(before);

  const { socket, port, database } = shop.address;
  const url = `mysql://${login.user}:sample@${socket ? `localhost/${database}?socket=${socket}` : `127.0.0.1:${port}/${database}`}`;
  const { code, stdout } = await runCli(['check', '--store', shop.folder], { env: { TOOLROOM_DB_URL: url } });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^database: error: .*LOCK TABLES, CREATE TEMPORARY TABLES\..*\n.*GRANT SELECT, /);
  expect(stdout.match(/GRANT SELECT/g)).toHaveLength(1);
});

test.each([3, 5])('with %i connections, calls at once, a crash, undo, approval and saving all work', async (limit) => {
  await using store = await open(await loginWith(NEEDED, limit));
  expect(await store.call('session.hostProblems', {})).toMatchObject([{ code: 'connectionLimit', level: 'warning' }]);
  const before = await count();
  const calls = [1, 2, 3, 4].map(() => store.call('tools.run', ADD));
  const reads = [1, 2, 3, 4].map(() => store.call('registry.get', {}));
  const [outcomes] = await Promise.all([Promise.all(calls), ...reads]);
  expect(outcomes.map((outcome) => outcome.text ?? outcome.verdict)).toEqual(Array(4).fill('done'));
  expect((await store.call('tools.run', { ...ADD, params: '{"crash":1}' })).text).toContain('Nothing was changed');
  expect(await count()).toBe(before + 4);
  await store.call('undo.run', { of: outcomes.map(({ written }) => written.call) });
  expect(await count()).toBe(before);

  await shop.rows(`INSERT INTO ms_toolroom_ask_first VALUES (${CmdAdd})`);
  const { waiting } = await store.agent('tools.run', ADD);
  await shop.rows('DELETE FROM ms_toolroom_ask_first');
  expect(await store.call('approvals.approve', { id: waiting.request, revision: 1 })).toMatchObject({
    state: 'approved',
  });
  expect(await count()).toBe(before + 1);
  await store.call('units.save', { files: [{ name: `sample_${limit}.php`, base: null, text: '<?php\n' }] });
});

test('a lost record is not undone as if it were empty, and lost guards pause the agents', async () => {
  const { written } = await shop.run(ADD.unit, ADD.command);
  await shop.rows('DROP TABLE ms_toolroom_part, ms_toolroom_ask_first');
  {
    await using browsed = await open(await loginWith(['SELECT']));
    const [{ message }] = await browsed.call('session.hostProblems', {});
    expect(message.en).toContain('has no ms_toolroom_part, ms_toolroom_ask_first');
  }
  await using store = await open();
  expect(await store.call('session.hostProblems', {})).toMatchObject([{ code: 'remadeTables', level: 'warning' }]);
  await expect(store.call('undo.run', { of: [written.call] })).rejects.toThrow(/no longer kept/);
  expect(await store.agent('tools.run', ADD)).toMatchObject({ verdict: 'closed' });
  expect(await store.call('tools.run', ADD)).toMatchObject({ verdict: 'done' });
});

test("any of Toolroom's tables is made again as it was, and a new call takes no old call's number", async () => {
  const { written } = await shop.run(ADD.unit, ADD.command);
  const tables = (await shop.rows("SHOW TABLES LIKE 'ms_toolroom%'")).flatMap(Object.values);
  const definitionOf = async (table) =>
    (await shop.rows(`SHOW CREATE TABLE ${table}`))[0]['Create Table'].replace(/ AUTO_INCREMENT=\d+/, '');
  for (const table of tables.sort()) {
    const before = await definitionOf(table);
    await shop.rows(`DROP TABLE ${table}`);
    await (await openStore(shop.folder, {})).close();
    expect(await definitionOf(table)).toBe(before);
  }
  expect(await findLostTables(shop.db, migrations)).toEqual([]);
  expect((await shop.run(ADD.unit, ADD.command)).written.call).toBeGreaterThan(written.call);
});
