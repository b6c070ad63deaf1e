import { readFile, stat } from 'node:fs/promises';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { overHttp } from '../../../shared/transport/overHttp.ts';
import { callsOver } from '../../client/client.ts';
import { startServer } from '../../server/server.ts';
import { connectAgent, startAgent } from '../../testing/mcpAgent.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { KnownSecrets } from './knownSecrets.ts';

const HASH = '5f4dcc3b5aa765d61d8327deb882cf99';
const COURIER_KEY = 'courier/0123456789abcdef';
const STORED = new RegExp(
  [HASH.slice(0, 16), 's4lt', 'reset-77', '0123456789abcdef', 'mail-secret', 'ftp-secret'].join('|'),
);
const PERSONAL = /Sample Buyer|buyer@a\.example|555-01/;

const shop = await startTestStore({ engine: 'MyISAM', config: { COURIER: COURIER_KEY, SHOP_TOWN: 'Sampleton' } });
await shop.addTables({
  client:
    'id INT PRIMARY KEY, name TEXT, email TEXT, phone TEXT, pass CHAR(32), salt CHAR(4), code CHAR(8), discount INT, UNIQUE KEY once (pass)',
  sample_setting: 'id INT PRIMARY KEY, code TEXT, value_txt TEXT',
});
const BUYER = `INSERT IGNORE INTO ms_client VALUES (1, 'Sample Buyer', 'buyer@a.example', '555-01', '${HASH}', 's4lt', 'reset-77', 0)`;
await shop.rows(BUYER);
await shop.rows(`INSERT INTO ms_sample_setting VALUES
  (1, 'SMTP_PASSWORD', 'mail-secret'), (2, 'FEED', 'ftp://sample:ftp-secret@a.example/'), (3, 'TOWN', 'Sampleton')`);
const { CmdPassword } = await shop.addTool('acme_any', {
  commands: { CmdSelect: { sql: 'str!' }, CmdWrite: { sql: 'str!' }, CmdTell: {}, CmdThrow: {}, CmdPassword: {} },
  php: `
    function CmdSelect($u, $p) { return ['result' => true, 'tables' => ['rows' => MELBIS()->SqlSelect(__LINE__, $p['sql'])]]; }
    function CmdWrite($u, $p) { MELBIS()->SqlQuery(__LINE__, $p['sql']); return ['result' => true]; }
    function CmdTell() {
      $pass = MELBIS()->SqlSelectValue(__LINE__, 'SELECT pass FROM ms_client');
      $detail = ['p' => $pass, 'url' => 'https://a.example/?k=' . urlencode(COURIER), 'body' => json_encode([COURIER])];
      return ['result' => true, 'message' => SHOP_TOWN . ': ' . COURIER, 'detail' => $detail, 'own' => [$pass => 1]];
    }
    function CmdThrow() { throw new \\Exception('Refused ' . substr(COURIER, 0, 20) . '...'); }
    function CmdPassword() {
      MELBIS()->SqlQuery(__LINE__, "UPDATE ms_client SET pass = MD5(CONCAT(pass, 'made-just-now')) WHERE id = 1");
      return ['result' => true, 'message' => 'It is made-just-now', 'detail' => ['password' => 'made-just-now']];
    }`,
});
const server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
afterAll(async () => {
  await server.close();
  await shop.app.close();
});

const issue = async (scope) => (await shop.owner.call('keys.issue', { name: scope, scope })).secret;
const apiOf = (key) => callsOver(overHttp({ url: `${server.url}/`, token: key, door: 'cli', client: 'test' }));
const key = await issue('agent');
const api = apiOf(key);
const call = (command, params = {}, rest = {}) => ({
  unit: 'ACME_ANY',
  command,
  params: JSON.stringify(params),
  ...rest,
});
/** All of a result, with its tables as text. */
const textOf = (result) =>
  JSON.stringify(result, function (name, value) {
    return name === 'jsonl' ? Buffer.from(this[name]).toString() : value;
  });

test.each([
  ['SELECT * FROM ms_client', 'Sample Buyer'],
  ['SELECT pass AS p, salt AS s, discount FROM ms_client', 'discount'],
  ["SELECT CONCAT(id, ':', pass) AS line FROM ms_client", '1:•••'],
  [
    "SELECT IFNULL(salt, '') s, CONCAT('is ', MAX(c.code)) c FROM ms_sample_setting, ms_client c GROUP BY salt",
    'is •••',
  ],
  ['SELECT name FROM ms_client UNION SELECT pass FROM ms_client', 'Sample Buyer'],
  ['SELECT * FROM (SELECT id, pass AS p FROM ms_client LIMIT 5) inside', '•••'],
  ['SELECT * FROM ms_sample_setting', 'Sampleton'],
  ['SELECT value_txt AS v FROM ms_sample_setting', 'ftp://sample:•••@a.example/'],
])('%s gives no stored secret', async (sql, kept) => {
  const text = textOf(await api('tools.run', call('CmdSelect', { sql })));
  expect(text).not.toMatch(STORED);
  expect(text).toContain(kept);
});

test("a message, a detail, a crash and the server's error hide secrets, for a person's console too", async () => {
  const told = await shop.run('ACME_ANY', 'CmdTell');
  expect(told.message).toBe('Sampleton: •••');
  expect(textOf(told)).not.toMatch(STORED);
  expect((await shop.run('ACME_ANY', 'CmdThrow')).text).toContain('Refused ••• in');
  const copy = 'INSERT INTO ms_client (id, pass) SELECT 2, pass FROM ms_client';
  for (const rehearse of [true, false]) {
    const { text } = await shop.run('ACME_ANY', 'CmdWrite', { sql: copy }, { rehearse });
    expect(text).toContain("Duplicate entry '•••'");
  }
});

test('a rehearsal that has written to a table still hides its secrets', async () => {
  const steps = [
    call('CmdWrite', { sql: 'UPDATE ms_client SET discount = 1' }),
    call('CmdSelect', { sql: 'SELECT c.*, pass AS p FROM ms_client c' }),
  ];
  const text = textOf(await api('tools.pool', { steps, rehearse: true }));
  expect(text).toContain('Sample Buyer');
  expect(text).not.toMatch(STORED);
});

test("an agent's key gets keys and changed values of what it wrote and undid, and a person gets the rows", async () => {
  const remove = call('CmdWrite', { sql: 'DELETE FROM ms_client WHERE id = 1' });
  expect(textOf(await shop.owner.call('tools.run', { ...remove, rehearse: true }))).toMatch(PERSONAL);
  const results = [
    await api('tools.run', { ...remove, rehearse: true }),
    await api('tools.pool', { steps: [remove], rehearse: true }),
  ];
  const { written } = await api('tools.run', remove);
  expect(written.tables[0].rows.removed).toEqual([{ id: '1' }]);
  for (const rehearse of [true, false]) results.push(await api('undo.run', { of: [written.call], rehearse }));

  const changed = await api('tools.run', call('CmdWrite', { sql: 'UPDATE ms_client SET discount = 5' }));
  expect(changed.written.tables[0].rows.changed).toEqual([
    { before: { id: '1', discount: '0' }, after: { id: '1', discount: '5' } },
  ]);
  await shop.rows('UPDATE ms_client SET discount = 7');
  const conflicted = await api('undo.run', { of: [changed.written.call] });
  expect(conflicted.conflicts).toMatchObject([{ table: 'client', key: { id: '1' } }]);
  for (const pattern of [PERSONAL, STORED]) expect(textOf([...results, conflicted])).not.toMatch(pattern);
});

test("over MCP the head, the table's private file and tool_rows hide them", async () => {
  await using near = await startAgent(['--store', shop.folder, '--as', 'admin']);
  await using far = await connectAgent(server.url, key);
  for (const agent of [near, far]) {
    await agent.begin();
    const run = (command, sql, rest) => agent.call('tool_run', { unit: 'ACME_ANY', command, params: { sql }, ...rest });
    const answer = await run('CmdSelect', 'SELECT * FROM ms_client');
    const { file, call } = answer.json.tables.rows;
    const texts = [answer.text, (await agent.call('tool_rows', { call, table: 'rows' })).text];
    if (agent === near) {
      texts.push(await readFile(file, 'utf8'));
      if (process.platform !== 'win32') expect((await stat(file)).mode & 0o777).toBe(0o600);
    }
    for (const text of texts) expect([text.includes('Sample Buyer'), STORED.test(text)]).toEqual([true, false]);
    expect((await run('CmdWrite', 'DELETE FROM ms_client', { rehearse: true })).text).not.toMatch(PERSONAL);
  }
});

test('a password that a module has just made reaches its caller', async () => {
  expect(await api('tools.run', call('CmdPassword'))).toMatchObject({ detail: '{"password":"made-just-now"}' });
});

test('after an approval that password goes once, to the key that asked, and is not kept', async () => {
  await shop.owner.call('guards.set', { ask: [CmdPassword] });
  const { request: id } = (await api('tools.run', call('CmdPassword'))).waiting;
  const [{ revision }] = await shop.owner.call('approvals.list', {});
  const others = [await shop.owner.call('approvals.approve', { id, revision })];
  for (const scope of ['read', 'agent']) others.push(await apiOf(await issue(scope))('approvals.status', { id }));
  expect(others).toMatchObject(Array(3).fill({ state: 'approved', outcome: { result: true } }));
  expect(textOf(others)).not.toContain('made-just-now');

  const fetched = await Promise.all([1, 2, 3].map(() => api('approvals.status', { id })));
  expect(fetched.filter((status) => textOf(status).includes('made-just-now'))).toHaveLength(1);
  expect(await shop.rows("SELECT owner FROM ms_toolroom_blob WHERE bytes LIKE '%made-just-now%'")).toEqual([]);
});

test.each(['•••', 'ftp://sample:•••@a.example/'])('%s is not written back over the secret', async (sql) => {
  expect(await api('tools.run', call('CmdWrite', { sql }))).toMatchObject({ verdict: 'bad_fields' });
});

test('a known value goes from any JSON, which stays JSON with its other values', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), fc.array(fc.integer()), (start, ids) => {
    const secret = `${start}-hunter2-hunter2`;
    const secrets = new KnownSecrets();
    secrets.add(secret);
    const line = Buffer.from(`${JSON.stringify({ a: secret, b: [`<${secret}>`], ids })}\n`);
    expect(JSON.parse(Buffer.from(secrets.hideInLines(line)).toString())).toEqual({ a: '•••', b: ['<•••>'], ids });
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('beside a secret column that is too large to read, a computed text is hidden whole', async () => {
  await shop.addTables({ crowd: 'id INT PRIMARY KEY, salt CHAR(8)' });
  const digits = `(${Array.from({ length: 47 }, (_, n) => `SELECT ${n} n`).join(' UNION ')})`;
  const id = 'a.n * 2209 + b.n * 47 + c.n';
  await shop.rows(`INSERT INTO ms_crowd SELECT ${id}, CONCAT('s', ${id}) FROM ${digits} a, ${digits} b, ${digits} c`);
  const sql = "SELECT CONCAT('is ', salt) AS line FROM ms_crowd WHERE id = 103822";
  expect(textOf(await api('tools.run', call('CmdSelect', { sql })))).toContain('line\\":\\"•••');
});
