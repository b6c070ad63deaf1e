import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import which from 'which';
import { changesView } from '../../../shared/call/agentView.ts';
import { SAMPLE_HOST } from '../../../shared/web/hosts.ts';
import { clientOf } from '../../client/direct.ts';
import { undoMessage } from '../../client/undoView.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { startWebMock, type WebMock } from '../../testing/webMock.ts';
import { agentOf } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';
import { download } from './download.ts';

const KEY = 'sample key/42';
let shop: TestStore;
let mock: WebMock;
let agent: ReturnType<typeof agentOf>;

beforeAll(async () => {
  mock = await startWebMock();
  shop = await startTestStore({ engine: 'MyISAM', config: { COURIER: KEY } });
  agent = agentOf(shop);
  await shop.addTables({ parcel: 'id INT PRIMARY KEY, note TEXT' });
});
afterAll(async () => {
  mock[Symbol.dispose]();
  await shop[Symbol.asyncDispose]();
});
beforeEach(async () => {
  mock.received.length = 0;
  await shop.rows('DELETE FROM ms_parcel');
  await shop.rows('DELETE FROM ms_toolroom_unasked');
  await shop.rows("INSERT INTO ms_parcel VALUES (1, ''), (2, '')");
  await shop.owner.call('guards.set', { maxRows: null, isPaused: false });
});

const POST = "$post('/parcels', 'one');";
const WRITE = "$m->SqlQuery(0, 'UPDATE {DBNICK}_parcel SET note = :NOTE', ['note' => $note ?? 'sent']);";

/** A tool that may reach the mock. Its code has `$get(path)` and `$post(path, body)`. */
async function toolOf(body: string, maySend = false) {
  const unit = await sandboxOf(shop).add(`$get = fn ($path) => file_get_contents('${mock.url}' . $path);
    $post = function ($path, $body) {
      curl_setopt_array($curl = curl_init('${mock.url}' . $path), [CURLOPT_POSTFIELDS => $body, CURLOPT_RETURNTRANSFER => 1]);
      return curl_exec($curl);
    };
    ${body}
    return ['result' => true];`);
  await shop.owner.call('web.allow', { unit, host: mock.host, maySend });
  const call = { unit, command: 'CmdTry' };
  return {
    unit,
    run: (rest = {}) => shop.owner.call('tools.run', { ...call, ...rest }),
    ask: (rest = {}) => agent.call('tools.run', { ...call, ...rest }),
    entries: () => shop.owner.call('activity.calls', { filter: { unit } }),
  };
}

const approve = ({ waiting }) => shop.owner.call('approvals.approve', { id: waiting.request });
const notes = async () => (await shop.rows('SELECT note FROM ms_parcel')).map(({ note }) => note);

test('a tool reaches only its own hosts, at each redirect too, and only a person lists them', async () => {
  using other = await startWebMock();
  const tool = await toolOf(`${WRITE} try { $get('/go?to=${other.url}/'); } catch (\\Throwable) {}`);
  await shop.owner.call('web.allow', { unit: (await toolOf('')).unit, host: other.host });
  const line = { unit: tool.unit, host: other.host };

  const refused = await tool.run();
  expect(wordsOf(refused)).toContain(`toolroom web allow ${tool.unit} ${other.host}`);
  expect(refused.web).toMatchObject([{ status: 302 }, { state: 'refused', lacks: line }]);
  await expect(agent.call('web.allow', line)).rejects.toMatchObject({ code: 'denied' });
  expect([other.received, await notes()]).toEqual([[], ['', '']]);

  await shop.owner.call('web.allow', line);
  expect([(await tool.run()).verdict, other.received.length]).toEqual(['done', 1]);
  await shop.owner.call('web.deny', line);
  expect([(await tool.run()).verdict, other.received.length]).toEqual(['crashed', 1]);
  await expect(shop.owner.call('web.allow', { unit: 'nobody', host: other.host })).rejects.toThrow('no tool NOBODY');
});

test('requests are listed without secrets, and an agent learns only their hosts', async () => {
  const tool = await toolOf("$get('/bot' . rawurlencode(COURIER) . '/a?c=' . urlencode(COURIER) . '&key=abc&day=7');");
  const listed = [{ method: 'GET', url: `${mock.url}/bot•••/a?c=•••&key=•••&day=7`, status: 200 }];
  expect((await tool.run()).web).toMatchObject(listed);
  expect((await tool.ask()).web).toMatchObject([{ url: mock.url }]);
  expect(await tool.entries()).toMatchObject([{ web: listed }, { web: listed }]);
  expect(decodeURIComponent(mock.received[0].url)).toContain(KEY);
});

test.each([
  [
    "json_encode(['auth' => COURIER, 'password' => 'p4ss', 'city' => 'Львів'])",
    '{"auth":"•••","password":"•••","city":"Львів"}',
  ],
  ["http_build_query(['a' => COURIER, 'sig' => 'abc', 'n' => 7])", 'a=•••&sig=•••&n=7'],
  ['"label\\0bytes"', 'label…'],
  ["str_repeat('x', 1998) . COURIER", `${'x'.repeat(1998)}••…`],
])('the approver, and not the agent, sees the masked body %s', async (php, body) => {
  const held = await (await toolOf(`$post('/parcels', ${php});`)).ask();
  const request = (await shop.owner.call('approvals.list', {})).find(({ id }) => id === held.waiting?.request);
  expect(request?.web).toMatchObject([{ state: 'unsent', body }]);
  expect(held.web).toEqual([{ method: 'POST', url: mock.url, isSend: true, state: 'unsent' }]);
});

test('a module that refuses after its send tells the agent that a new call would send again', async () => {
  const tool = await toolOf(`${POST} return ['result' => false, 'message' => 'Timed out'];`, true);
  expect(changesView((await tool.ask()).written)).toMatchObject({
    note: `It sent a POST request to ${mock.host}, which cannot be taken back, and a new call would send again.`,
  });
});

test('a name is looked up only in the family that IPRESOLVE asks for', async () => {
  const named = mock.host.replace('127.0.0.1', 'localhost');
  const toolFor = (family) =>
    toolOf(`curl_setopt($c = curl_init('${named}'), CURLOPT_IPRESOLVE, CURL_IPRESOLVE_${family}); curl_exec($c);`);
  for (const family of ['V4', 'V6']) {
    const tool = await toolFor(family);
    await shop.owner.call('web.allow', { unit: tool.unit, host: named });
    await tool.run();
    // The mock listens on IPv4 alone.
    expect(mock.received).toHaveLength(1);
  }
});

test('a key that is put into config.json of an open store reaches the next call, and is hidden', async () => {
  const file = join(shop.store.folder, 'config.json');
  const before = readFileSync(file, 'utf8');
  const tool = await toolOf("$get('/' . LATE_KEY); return ['result' => true, 'message' => 'Used ' . LATE_KEY];");
  const withKey = (key) => JSON.stringify({ ...JSON.parse(before), LATE_KEY: key });
  for (const text of [withKey('first-sample-1'), withKey('second-sample-2'), '{"half saved']) {
    writeFileSync(file, text);
    expect(await tool.run()).toMatchObject({ message: 'Used •••', web: [{ url: `${mock.url}/•••` }] });
  }
  expect(mock.received.map(({ url }) => url)).toEqual(['/first-sample-1', '/second-sample-2', '/second-sample-2']);
  writeFileSync(file, before);
  expect(wordsOf(await tool.run())).toContain('Undefined constant');
});

test.each([
  ["curl_setopt(curl_init(), CURLOPT_COOKIEJAR, '/tmp/jar');", 'CURLOPT_COOKIEJAR is not supported'],
  ['curl_setopt(curl_init(), CURLOPT_HTTPAUTH, CURLAUTH_NTLM);', 'CURLOPT_HTTPAUTH with this value'],
  ["stream_context_set_default(['http' => ['proxy' => 'x']]); $get('/');", 'http.proxy is not supported'],
  [`stream_context_set_default(['http' => ['user_agent' => "a\\r\\nB: c"]]); $get('/');`, 'line break'],
  ["$get('/status?is=404');", 'HTTP request failed! HTTP/1.1 404'],
  [
    "curl_setopt($c = curl_init($url . '/packed?by=gzip&size=17000000'), CURLOPT_ENCODING, ''); curl_exec($c);",
    'larger than 32 MB',
  ],
])('%s is refused by name', async (body, words) => {
  expect(wordsOf(await (await toolOf(`$url = '${mock.url}'; ${body}`)).run())).toContain(words);
});

test.skipIf(!which.sync('openssl', { nothrow: true }))(
  'HTTPS sends only to a host whose certificate is trusted',
  async () => {
    const path = join(shop.store.unitsFolder, 'sample.pem');
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
    const key = spawnSync('openssl', [...request.split(' '), '-out', path]).stdout;
    using secure = await startWebMock({ key, cert: readFileSync(path) });
    const { unit, run } = await toolOf(`
    foreach ([[], [CURLOPT_CAINFO => __DIR__ . '/sample.pem'], [CURLOPT_SSL_VERIFYPEER => false]] as $options) {
      curl_setopt_array($curl = curl_init('https://localhost:${secure.port}/xml'), $options + [CURLOPT_POSTFIELDS => 'a']);
      curl_exec($curl);
      $errors[] = curl_errno($curl);
    }
    return ['result' => true, 'message' => implode(' ', $errors)];`);
    await shop.owner.call('web.allow', { unit, host: `localhost:${secure.port}` });
    const outcome = await run();
    expect([wordsOf(outcome), secure.sends().length]).toEqual(['60 0 0', 2]);
    expect(outcome.web.map(({ state }) => state)).toEqual(['unsent', 'answered', 'answered']);
  },
);

test('nothing is sent in a rehearsal, a read or a pause, even if the module catches the error', async () => {
  const tool = await toolOf(`for ($n = 0; $n < 2; $n++) try { ${POST} } catch (\\Throwable) {}`, true);
  expect((await tool.run({ rehearse: true })).verdict).toBe('not_rehearsable');
  expect((await tool.ask({ readOnly: true })).verdict).toBe('not_read_only');
  await shop.owner.call('guards.set', { isPaused: true });
  expect((await tool.ask()).verdict).toBe('closed');
  expect(mock.received).toEqual([]);
});

test.each([
  ['no guard', null, false, 'unrecordable', 0],
  ['a row limit', 100, false, 'unrecordable', 0],
  ['a row limit that it passes after sending', 1, true, 'maxRows', 1],
])('under %s, a call that posts waits, and sends one request in all', async (_, maxRows, maySend, heldBy, early) => {
  await shop.owner.call('guards.set', { maxRows });
  const tool = await toolOf(`$get('/xml'); $note = $post('/count', 'one'); ${WRITE}`, maySend);
  const held = await tool.ask();
  expect([held.waiting?.heldBy, mock.sends().length, await notes()]).toEqual([heldBy, early, ['', '']]);
  expect(/already sent/.test(wordsOf(held))).toBe(maySend);
  expect(/Nothing was changed/.test(wordsOf(held))).toBe(!maySend);
  expect((await tool.ask()).waiting?.request).toBe(held.waiting?.request);
  const before = mock.received.length;

  expect(await approve(held)).toMatchObject({ state: 'approved' });
  expect([mock.sends().length, mock.received.length - before]).toEqual([1, 1 - early]);
  expect(await notes()).toEqual(Array(2).fill(maySend ? '2' : '3'));
});

test('a trusted tool sends once under a row limit, and an undo says what it cannot take back', async () => {
  await shop.owner.call('guards.set', { maxRows: 1000 });
  const { written } = await (await toolOf(`$get('/xml'); ${POST} ${WRITE}`, true)).ask();
  expect(mock.received.map(({ method }) => method)).toEqual(['GET', 'POST']);
  expect(undoMessage(await shop.owner.call('undo.run', { of: [written.call] }))).toMatch(
    new RegExp(`^Undone in part.*a POST request to ${mock.host}`),
  );
  expect(await notes()).toEqual(['', '']);
});

test('a call that was held after sending fails rather than send something else', async () => {
  await shop.owner.call('guards.set', { maxRows: 1 });
  const held = await (await toolOf(`$post('/parcels', uniqid()); ${WRITE}`, true)).ask();
  expect(await approve(held)).toMatchObject({ state: 'failed' });
  expect([mock.sends().length, await notes()]).toEqual([1, ['', '']]);
});

test('the run after an approval or a rehearsal uses the answers that were shown', async () => {
  await shop.owner.call('guards.set', { maxRows: 1 });
  const tool = await toolOf(`$note = $get('/count') . $get('/count'); ${WRITE}`);
  await approve(await tool.ask());
  expect([await notes(), mock.received.length]).toEqual([['12', '12'], 2]);
  const { prediction } = await tool.run({ rehearse: true, keepsPrediction: true });
  expect((await tool.run({ asPredicted: prediction })).web).toMatchObject([{ state: 'kept' }, { state: 'kept' }]);
  expect([await notes(), mock.received.length]).toEqual([['34', '34'], 4]);
});

test('a call that is over the row limit before its send waits without sending', async () => {
  await shop.owner.call('guards.set', { maxRows: 1 });
  const held = await (await toolOf(`${WRITE} ${POST}`, true)).ask();
  expect([held.waiting?.heldBy, mock.received]).toEqual(['maxRows', []]);
});

test('a request that is shown again keeps the answers that its new rows rest on', async () => {
  await shop.owner.call('guards.set', { maxRows: 1 });
  const tool = await toolOf(
    `$note = $get('/count?of=' . count($m->SqlSelect(0, 'SELECT id FROM {DBNICK}_parcel'))); ${WRITE}`,
  );
  const { request: id } = (await tool.ask()).waiting;
  await shop.rows("INSERT INTO ms_parcel VALUES (3, '')");
  expect(await shop.owner.call('approvals.approve', { id })).toMatchObject({ state: 'waiting' });
  expect(await shop.owner.call('approvals.approve', { id, revision: 2 })).toMatchObject({ state: 'approved' });
  expect([await notes(), mock.received.length]).toEqual([['2', '2', '2'], 2]);
});

test('a request that was held after sending says so when it fails early or is declined', async () => {
  await shop.owner.call('guards.set', { maxRows: 2 });
  const tool = await toolOf(
    `$m->SqlQuery(0, "INSERT INTO {DBNICK}_parcel VALUES (3, '')");
    $m->SqlQuery(0, "INSERT INTO {DBNICK}_parcel VALUES (4, '')"); ${POST} ${WRITE}`,
    true,
  );
  const sent = `a POST request to ${mock.host}`;
  const { request: id } = (await tool.ask()).waiting;
  await shop.owner.call('approvals.decline', { id });
  expect(await agent.call('approvals.status', { id })).toMatchObject({ state: 'declined', sent: [sent] });

  const held = await tool.ask();
  await shop.rows("INSERT INTO ms_parcel VALUES (4, '')");
  expect(wordsOf((await approve(held)).outcome)).toContain(`It had already sent ${sent}`);

  const sendsFirst = await toolOf(`${POST} ${WRITE}`, true);
  const again = await sendsFirst.ask();
  await shop.owner.call('web.deny', { unit: sendsFirst.unit, host: mock.host });
  expect(wordsOf((await approve(again)).outcome)).toContain(`It had already sent ${sent}`);
});

test.each([
  "$get('/status?is=404&key=typed-in&c=' . urlencode(COURIER));",
  "@$get('/a b?key=typed-in'); return ['result' => false, 'message' => error_get_last()['message']];",
  "simplexml_load_file($url . '/status?is=200&key=typed-in');",
])('an error names only the host of its address: %s', async (body) => {
  const tool = await toolOf(`$url = '${mock.url}'; ${body}`);
  const told = [wordsOf(await tool.ask()), (await tool.entries())[0].reason];
  for (const words of told) expect(words).toContain(mock.url);
  expect(told.join()).not.toMatch(/typed-in|sample.key/);
});

test("a pool's rehearsed step reads afresh after a send", async () => {
  const { unit } = await toolOf("return ['result' => true, 'message' => $get('/count')];");
  const units = [unit, (await toolOf(POST)).unit, unit];
  const steps = units.map((unit, at) => ({ unit, command: 'CmdTry', rehearse: at === 2 }));
  const pool = await shop.owner.call('tools.pool', { steps, atomic: true });
  expect(pool.steps.map(wordsOf)).toEqual(['1', '', '3']);
});

test('a form whose file is missing is not sent', async () => {
  const tool = await toolOf(`$curl = curl_init('${mock.url}');
    curl_setopt($curl, CURLOPT_POSTFIELDS, ['label' => new \\CURLFile('/tmp/none')]);
    return ['result' => @curl_exec($curl), 'message' => curl_errno($curl)];`);
  expect([wordsOf(await tool.run()), mock.received]).toEqual(['26', []]);
});

test('a call keeps its share of the row limit while it waits for a host', async () => {
  await shop.owner.call('guards.set', { maxRows: 2 });
  const { unit } = await toolOf(`${WRITE} $post('/silent', 'one');`, true);
  const other = await toolOf(`$m->SqlQuery(0, "INSERT INTO {DBNICK}_parcel VALUES (3, '')");`);
  const stop = new AbortController();
  const running = agent.call('tools.run', { unit, command: 'CmdTry' }, { signal: stop.signal });
  await expect.poll(() => mock.sends(), { timeout: 30_000 }).toHaveLength(1);
  const { waiting } = await other.ask();
  stop.abort();
  await running;
  expect(waiting?.heldBy).toBe('maxRows');
});

test.each([
  [`${WRITE} ${POST} throw new \\Exception('oops');`, 'crashed', 'answered'],
  [`${WRITE} $post('/silent', 'one');`, 'cancelled', 'open'],
])('a call that breaks off after a send says that it was sent: %s', async (body, verdict, state) => {
  const tool = await toolOf(body);
  const stop = new AbortController();
  const running = shop.owner.call('tools.run', { unit: tool.unit, command: 'CmdTry' }, { signal: stop.signal });
  await expect.poll(() => mock.sends(), { timeout: 30_000 }).toHaveLength(1);
  if (verdict === 'cancelled') stop.abort();
  const words = wordsOf(await running);
  expect(words).toContain(`It had already sent a POST request to ${mock.host}`);
  expect(words).not.toContain('Nothing was changed');
  expect(await tool.entries()).toMatchObject([
    { verdict, web: [{ state }], written: { unrecorded: [expect.any(String)] } },
  ]);
  expect(await notes()).toEqual(['', '']);
});

test('a pool that is held between two sends makes each of them once', async () => {
  const tools = [await toolOf(POST, true), await toolOf(`${WRITE} $post('/parcels', 'two');`)];
  const steps = tools.map(({ unit }) => ({ unit, command: 'CmdTry' }));
  const held = await agent.call('tools.pool', { steps, atomic: true });
  expect(JSON.stringify(held.steps)).toContain('already sent');
  expect(await approve(held)).toMatchObject({ state: 'approved' });
  expect([mock.sends().map(({ body }) => body), await notes()]).toEqual([
    ['one', 'two'],
    ['sent', 'sent'],
  ]);
});

test('an approved call that is cut off after sending says so, and cannot be approved again', async () => {
  const tool = await toolOf(`${WRITE} $post('/silent', 'one');`);
  const held = await tool.ask();
  using relay = await startRelay(shop.address);
  const doomed = await openApp(shop.folder, relay.overrides);
  const approving = clientOf(doomed, { userId: 1, door: 'window', client: '', isDirect: true })
    .call('approvals.approve', { id: held.waiting.request })
    .catch(() => {});
  await expect.poll(() => mock.sends(), { timeout: 30_000 }).toHaveLength(1);
  relay[Symbol.dispose]();

  await expect
    .poll(async () => (await tool.entries())[0], { timeout: 30_000 })
    .toMatchObject({
      verdict: 'interrupted',
      web: [{ method: 'POST', state: 'open' }],
      written: { unrecorded: [`a POST request to ${mock.host}`] },
    });
  await doomed.close();
  await approving;
  await expect(approve(held)).rejects.toThrow('approved already');
  expect([mock.sends().length, await notes()]).toEqual([1, ['', '']]);
});

test("a proposal's tries reach no host, and its review names those that it will", async () => {
  const { unit } = await toolOf('');
  const php = `<?php namespace ${unit}; function CmdTry() { file_get_contents('${mock.url}/?' . COURIER); curl_init('https://bank.example/rates'); }`;
  const { tries, request } = await agent.call('proposals.propose', { unit, php, try: [{ command: 'CmdTry' }] });
  expect([tries[0].verdict, mock.received]).toEqual(['not_rehearsable', []]);
  const { proposal } = (await shop.owner.call('approvals.list', {})).find(({ id }) => id === request);
  expect(proposal.hosts).toEqual([
    { unit, host: mock.host, access: 'read' },
    { unit, host: 'bank.example', access: 'none' },
  ]);
});

test('Check names a host that is not allowed, until it is', async () => {
  const { unit } = await toolOf(`curl_init("https://bank.example/$userId"); $space = 'http://www.w3.org/2005/Atom';`);
  const found = async () =>
    (await shop.owner.call('units.check', {})).filter((one) => one.unit === unit && one.code === 'hostNotAllowed');
  expect(await found()).toMatchObject([{ fixes: [{ kind: 'allowHost', unit, host: 'bank.example' }] }]);
  await shop.owner.call('web.allow', { unit, host: 'bank.example' });
  expect(await found()).toEqual([]);
});

test("a file comes only from a tool's host, such as the demo's samples", async () => {
  const { unit } = await toolOf('');
  const fetch = (name: string) => download(shop, unit, `https://${SAMPLE_HOST}/${name}`, 1000);
  await expect(fetch('rates.json')).rejects.toThrow('may not reach');
  await shop.owner.call('web.allow', { unit, host: SAMPLE_HOST });
  expect(Buffer.from((await fetch('rates.json')).content).toString()).toContain('Sample rates');
  await expect(fetch('..%2FwebHosts.ts')).rejects.toThrow('404');
});
