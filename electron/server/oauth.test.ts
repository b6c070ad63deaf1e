import { createHash } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { overHttp } from '../../shared/transport/overHttp.ts';
import { startTestStore, type TestStore } from '../testing/testStore.ts';
import { Exposure } from './exposure.ts';
import { type StoreServer, startServer } from './server.ts';

const BACK = 'https://client.example.com/back';
const VERIFIER = 'v'.repeat(50);

let shop: TestStore;
let server: StoreServer;
let client_id: string;
let people = 0;

const post = (path: string, body: string | Record<string, string>, headers = {}) =>
  fetch(server.url + path, {
    method: 'POST',
    body: typeof body === 'string' ? body : new URLSearchParams(body),
    headers,
    redirect: 'manual',
  });
const register = (...redirect_uris: string[]) =>
  post('/oauth/register', JSON.stringify({ client_name: 'Sample', redirect_uris }));
const token = async (fields: object) => (await post('/oauth/token', { client_id, ...fields })).json();
const trade = (code: string, more = {}) =>
  token({ grant_type: 'authorization_code', code, code_verifier: VERIFIER, redirect_uri: BACK, ...more });
const refresh = (refresh_token: string, more = {}) => token({ grant_type: 'refresh_token', refresh_token, ...more });

function ping(secret?: string, headers = {}, body = '{"jsonrpc":"2.0","id":1,"method":"ping"}') {
  const usual = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
  return post('/mcp', body, { ...usual, ...(secret && { Authorization: `Bearer ${secret}` }), ...headers });
}

function authorizePath(more = {}) {
  const code_challenge = createHash('sha256').update(VERIFIER).digest('base64url');
  const query = { client_id, redirect_uri: BACK, response_type: 'code', code_challenge, code_challenge_method: 'S256' };
  return `/oauth/authorize?${new URLSearchParams({ ...query, resource: `${server.url}/mcp`, ...more })}`;
}

async function signInAsNewPerson(path: string, scope = 'full') {
  const userId = await shop.addUser(`person${++people}`);
  const { secret } = await shop.as(userId).call('keys.issue', { name: 'Own', scope });
  const page = await (await post(path, { key: secret })).text();
  return { userId, page, ticket: /trt_\w+/.exec(page)?.[0] ?? '' };
}

async function consent({ asked = {}, answer = {} } = {}) {
  const { userId, ticket } = await signInAsNewPerson(authorizePath(asked));
  const response = await post(authorizePath(asked), { ticket, decision: 'allow', scope: 'agent', ...answer });
  return { userId, ...Object.fromEntries(new URL(response.headers.get('Location')).searchParams) };
}

beforeAll(async () => {
  shop = await startTestStore();
  server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
  ({ client_id } = await (await register(BACK, 'http://localhost:1000/back')).json());
});

afterAll(async () => {
  await server.close();
  await shop.app.close();
});

test('a request with no key is told where to sign in, under the name that it used', async () => {
  const response = await ping();
  const metadata = /resource_metadata="(.*?)"/.exec(response.headers.get('WWW-Authenticate'))?.[1];
  expect(response.status).toBe(401);
  expect(await (await fetch(metadata)).json()).toMatchObject({
    resource: `${server.url}/mcp`,
    authorization_servers: [server.url],
  });
  const proxied = new Exposure({ host: '0.0.0.0', proxies: ['https://tools.example.com:8443'] });
  expect(proxied.originOf(new Headers({ Host: 'tools.example.com' }))).toBe('https://tools.example.com:8443');
});

test('a foreign page, broken JSON and a flood of objects are turned away', async () => {
  const { secret } = await shop.owner.call('keys.issue', { name: 'test' });
  expect((await ping(secret)).status).toBe(200);
  expect((await ping(secret, { Origin: 'https://other.example.com' })).status).toBe(403);
  expect((await ping(secret, {}, '{"jsonrpc"')).status).toBe(400);
  expect((await ping(secret, {}, `[${'{},'.repeat(600_000)}{}]`)).status).toBe(413);
});

test.each(['http://client.example.com/back', 'javascript:alert(1)', `${BACK}#x`, 'nonsense'])(
  '%s cannot be registered',
  async (uri) => expect(await (await register(uri)).json()).toMatchObject({ error: 'invalid_redirect_uri' }),
);

test.each([
  { client_id: 'unknown' },
  { redirect_uri: `${BACK}/more` },
  { redirect_uri: 'http://localhost:2000/other' },
  { code_challenge: '' },
  { code_challenge_method: 'plain' },
  { response_type: 'token' },
  { resource: 'https://other.example.com/mcp' },
])('a request with %j gets a page, and no redirect', async (more) => {
  const response = await fetch(server.url + authorizePath(more), { redirect: 'manual' });
  expect([response.status, await response.text()]).toEqual([
    400,
    expect.stringContaining(Object.keys(more)[0].replace('_method', '')),
  ]);
});

test("the page speaks the person's language, and a loopback client may take any port", async () => {
  const path = authorizePath({ redirect_uri: 'http://localhost:2000/back' });
  const response = await fetch(server.url + path, { headers: { 'Accept-Language': 'de, uk-UA;q=0.9, en;q=0.8' } });
  expect(await response.text()).toContain('Увійдіть, щоб підключити Sample');
  expect(response.headers.get('Content-Security-Policy')).toContain("frame-ancestors 'none'");
});

test("consent takes a person's own sign-in, for this very request", async () => {
  expect(await signInAsNewPerson(authorizePath(), 'agent')).toMatchObject({ ticket: '' });
  expect(await (await post(authorizePath(), { login: 'admin', password: 'admin' })).text()).toContain(
    'factory password',
  );
  const { ticket } = await signInAsNewPerson(authorizePath());
  expect((await post(authorizePath({ state: 'other' }), { ticket, decision: 'allow' })).status).toBe(400);
  const denied = await consent({ asked: { state: 'a b' }, answer: { decision: 'deny' } });
  expect(denied).toEqual({ userId: denied.userId, error: 'access_denied', state: 'a b', iss: server.url });
});

test('a code works once, for its own client, verifier and address', async () => {
  const other = (await (await register(BACK)).json()).client_id;
  for (const wrong of [
    { code_verifier: 'w'.repeat(50) },
    { client_id: other },
    { redirect_uri: `${BACK}2` },
    { resource: BACK },
  ])
    expect(await trade((await consent()).code, wrong)).toEqual(
      expect.objectContaining({ error: expect.stringMatching(/^invalid_/) }),
    );
  const { code } = await consent();
  const answers = await Promise.all([trade(code), trade(code)]);
  expect(answers.map(({ error }) => error).sort()).toEqual(['invalid_grant', undefined]);
});

test('a grant is as wide as both the client and the person said, and its token opens only /mcp', async () => {
  for (const narrowed of [{ asked: { scope: 'read' } }, { answer: { scope: 'read' } }, { answer: { scope: 'full' } }]) {
    const { code, userId } = await consent(narrowed);
    const { access_token, refresh_token, scope } = await trade(code);
    expect([scope, (await shop.as(userId).call('keys.list', {}))[0].scope]).toEqual(['read', 'read']);
    expect([(await ping(access_token)).status, (await ping(refresh_token)).status]).toEqual([200, 401]);
    const send = overHttp({ url: `${server.url}/`, token: access_token, door: 'window', client: '' });
    expect((await send('session.get', {})).error.code).toBe('signed_out');
    expect((await refresh(refresh_token, { scope: 'agent' })).scope).toBe('read');
  }
});

test('calls that refresh side by side all go on, and the old token ends within a minute', async () => {
  const { refresh_token } = await trade((await consent()).code);
  const answers = await Promise.all([1, 2, 3].map(() => refresh(refresh_token)));
  for (const { access_token } of answers) expect((await ping(access_token)).status).toBe(200);
  await shop.rows('UPDATE ms_toolroom_token SET expires_at = expires_at - 60000');
  expect((await refresh(refresh_token)).error).toBe('invalid_grant');
  for (const next of answers) expect((await refresh(next.refresh_token)).scope).toBe('agent');
});

test('a double click allows once, and an answer cannot be changed', async () => {
  const { ticket, userId } = await signInAsNewPerson(authorizePath());
  const press = (decision: string) => post(authorizePath(), { ticket, decision, scope: 'agent' });
  const clicks = [...(await Promise.all([press('allow'), press('allow')])), await press('allow')];
  const [back, ...others] = new Set(clicks.map(({ headers }) => headers.get('Location')));
  expect(others).toEqual([]);
  const code = new URL(back).searchParams.get('code');
  expect((await trade(code)).scope).toBe('agent');
  for (const decision of ['allow', 'deny'])
    expect(await (await press(decision)).text()).toContain('allowed it already');
  expect((await trade(code)).error).toBe('invalid_grant');
  expect((await shop.as(userId).call('keys.list', {})).map(({ name }) => name)).toEqual(['Sample', 'Own']);
});

test('a block ends a grant for good', async () => {
  const { code, userId } = await consent();
  const { access_token, refresh_token } = await trade(code);
  for (const blocked of [true, false]) await shop.owner.call('people.setBlocked', { userIds: [userId], blocked });
  expect([(await ping(access_token)).status, (await refresh(refresh_token)).error]).toEqual([401, 'invalid_grant']);
});
