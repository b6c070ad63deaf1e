import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { decodeFrames, pack, REQUEST_TYPE } from '../../shared/transport/frames.ts';
import { sql } from '../core/database/sql.ts';
import { isListed } from '../core/keys/addressList.ts';
import { runCli } from '../testing/runCli.ts';
import { spawnServer } from '../testing/serverProcess.ts';
import { scratchFolder, startTestStore, type TestStore } from '../testing/testStore.ts';
import { Exposure } from './exposure.ts';
import { type StoreServer, startServer } from './server.ts';

const LOOPBACK = { host: '127.0.0.1', port: 0 };
const PUBLIC = 'tools.example.com';
const md5 = (text: string) => createHash('md5').update(text).digest('hex');

type Answer = { token: string; code: string; message: string; actor?: { login: string } };

let shop: TestStore;
let local: StoreServer;
let proxied: StoreServer;
let clerkId: number;

/** Through node:http, since fetch does not let a caller name the Host as a proxy does. */
function post(server: StoreServer, method: string, input: unknown, headers: Record<string, string> = {}) {
  return new Promise<Answer>((resolve, reject) => {
    const options = { method: 'POST', headers: { 'Content-Type': REQUEST_TYPE, ...headers } };
    httpRequest(`${server.url}/api/${method}`, options, async (response) => {
      for await (const { reply } of decodeFrames(ReadableStream.from(response))) {
        if (reply) resolve((reply.ok ? reply.value : reply.error) as Answer);
      }
    })
      .on('error', reject)
      .end(pack(input));
  });
}

const from = (address: string) => ({ Host: PUBLIC, 'X-Forwarded-For': address, 'X-Forwarded-Proto': 'https' });
const signIn = (server: StoreServer, login: string, password: string, headers = {}) =>
  post(server, 'auth.signIn', { login, password }, headers);
const whoIs = async (server: StoreServer, token: string, headers = {}) => {
  const answer = await post(server, 'session.get', {}, { Authorization: `Bearer ${token}`, ...headers });
  return answer.actor?.login ?? answer.code;
};
const setPassword = (id: number, password: string) =>
  shop.db.run(sql`UPDATE {DBNICK}_user SET pass_code = ${md5(password)}, is_blocked = 0 WHERE id = ${id}`);

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  clerkId = await shop.addUser('clerk');
  await shop.addUser('keyless');
  await shop.addUser('blank', [], { pass_code: md5('') });
  await shop.addUser('personnel', ['PUT_USERS', 'PUT_AGENT_OPTION']);
  await setPassword(1, 'admin');
  local = await startServer(shop.app, LOOPBACK);
  proxied = await startServer(shop.app, { ...LOOPBACK, proxies: [`https://${PUBLIC}`] });
});

beforeEach(async () => {
  await setPassword(clerkId, 'пароль 1');
  await shop.db.run(sql`DELETE FROM {DBNICK}_toolroom_attempt`);
});

afterAll(async () => {
  await Promise.all([local.close(), proxied.close()]);
  await shop.app.close();
});

describe('passwords', () => {
  test('a session works on every server of the store, until its holder signs out', async () => {
    const { token } = await signIn(local, ' Clerk ', 'пароль 1');
    expect(await whoIs(local, token)).toBe('clerk');
    expect(await whoIs(proxied, token, from('203.0.113.1'))).toBe('clerk');
    expect(JSON.stringify(await shop.rows('SELECT * FROM ms_toolroom_token'))).not.toContain(token.slice(4));

    await post(proxied, 'auth.signOut', {}, { Authorization: `Bearer ${token}` });
    expect(await whoIs(local, token)).toBe('signed_out');
  });

  test.each([
    ['a new password', "UPDATE ms_user SET pass_code = REPEAT('a', 32) WHERE login = 'clerk'", 'signed_out'],
    ['its expiry', 'UPDATE ms_toolroom_token SET expires_at = 1', 'signed_out'],
    ['a block', "UPDATE ms_user SET is_blocked = 1 WHERE login = 'clerk'", 'signed_out'],
  ])('%s ends a session', async (_cause, statement, code) => {
    const { token } = await signIn(local, 'clerk', 'пароль 1');
    await shop.rows(statement);
    expect(await whoIs(local, token)).toBe(code);
  });

  test('a wrong password, an unknown login and an account without a password get one answer', async () => {
    const wrong = await signIn(local, 'clerk', 'other');
    expect(wrong.message).toMatch(/password is wrong/);
    expect(await signIn(local, 'nobody', 'other')).toEqual(wrong);
    expect(await signIn(local, 'keyless', 'other')).toEqual(wrong);
    expect(await post(local, 'auth.signIn', { login: 'clerk', password: 0 })).toMatchObject({ code: 'invalid' });
  });

  test.each([
    ['admin', 'admin'],
    ['blank', ''],
  ])('%s never signs in with "%s", since a forwarded port looks like loopback', async (login, password) => {
    for (const answer of [signIn(local, login, password), signIn(proxied, login, password, from('203.0.113.1'))])
      expect((await answer).message).toMatch(/factory password.*toolroom key issue/);
    expect((await signIn(local, login, password, { 'X-Forwarded-For': '203.0.113.1' })).message).toMatch(/--proxy/);
  });

  test('five failures, however parallel and however spelled, stop that account at that address only', async () => {
    const guesses = ['clerk', 'CLERK', 'Clerk ', 'clerk', 'cLerk', 'clerk', 'clerk', 'clerk'].map((login, at) =>
      signIn(proxied, login, 'other', from(`198.51.100.${at}, 203.0.113.1`)),
    );
    const codes = (await Promise.all(guesses)).map(({ code }) => code);
    expect(codes.filter((code) => code === 'signed_out')).toHaveLength(5);

    expect((await signIn(proxied, 'clerk', 'пароль 1', from('203.0.113.1'))).message).toMatch(/again in 15 minute/);
    expect(await signIn(proxied, 'clerk', 'пароль 1', from('203.0.113.2'))).toHaveProperty('token');
    await shop.rows('UPDATE ms_toolroom_attempt SET expire = 1');
    expect(await signIn(proxied, 'clerk', 'пароль 1', from('203.0.113.1'))).toHaveProperty('token');
  });

  test('failures count for an address across logins, and for an account across addresses; successes do not', async () => {
    for (let at = 0; at < 35; at++) expect(await signIn(local, 'clerk', 'пароль 1')).toHaveProperty('token');
    for (let at = 0; at < 30; at++) expect((await signIn(local, `user${at}`, 'other')).code).toBe('signed_out');
    expect((await signIn(local, 'clerk', 'пароль 1')).code).toBe('busy');

    for (let at = 0; at < 100; at++) await signIn(proxied, 'clerk', 'other', from(`203.0.113.${at}`));
    expect((await signIn(proxied, 'clerk', 'other', from('203.0.113.200'))).code).toBe('busy');
  });

  test('a store of the newer version takes keys only', async () => {
    await using newer = await startTestStore({ version: '520' });
    const server = await startServer(newer.app, LOOPBACK);
    const { secret } = await newer.owner.call('keys.issue', { name: 'test' });
    expect((await signIn(server, 'admin', 'admin')).message).toMatch(/personal key/);
    expect(await whoIs(server, secret)).toBe('admin');
    await server.close();
  });
});

describe('keys', () => {
  test('a key is stored hashed, records its use, and stops at once when revoked', async () => {
    const { id, secret } = await shop.owner.call('keys.issue', { name: 'Laptop', login: 'clerk' });
    const listed = async () => (await shop.as(clerkId).call('keys.list', {})).find((key) => key.id === id);
    expect(await listed()).toMatchObject({ name: 'Laptop', issuer: 'admin', hint: secret.slice(-4), usedAt: null });
    expect(JSON.stringify(await shop.rows('SELECT * FROM ms_toolroom_key'))).not.toContain(secret.slice(4, 20));

    expect(await whoIs(proxied, secret)).toBe('clerk');
    expect((await listed())?.usedAt).toMatch(/^20/);
    await shop.as(clerkId).call('keys.revoke', { id });
    expect(await whoIs(proxied, secret)).toBe('signed_out');
  });

  test("nobody but the owner issues, sees or revokes another's key", async () => {
    const personnel = shop.as(Number((await shop.rows("SELECT id FROM ms_user WHERE login = 'personnel'"))[0]?.id));
    const { id, secret } = await shop.as(clerkId).call('keys.issue', { name: 'Own' });
    for (const login of ['admin', 'clerk']) {
      await expect(personnel.call('keys.issue', { name: 'x', login })).rejects.toThrow(/Only the owner/);
    }
    expect(await personnel.call('keys.list', {})).toEqual([]);
    await expect(personnel.call('keys.revoke', { id })).rejects.toThrow(/no key/);
    expect(await whoIs(local, secret)).toBe('clerk');
  });

  test('wrong keys are limited without stopping a good one from the same address', async () => {
    const { secret } = await shop.owner.call('keys.issue', { name: 'Good' });
    const codes = [];
    for (let at = 0; at < 11; at++) codes.push(await whoIs(local, `trk_${at}`));
    expect(codes.slice(-2)).toEqual(['signed_out', 'busy']);
    expect(await whoIs(local, secret)).toBe('admin');
  });

  test('the CLI issues directly, then lists and revokes through the server', async () => {
    const issued = await runCli(['--store', shop.folder, 'key', 'issue', 'Терминал', '--for', 'keyless']);
    const reader = await runCli(['--store', shop.folder, 'key', 'issue', 'Reader', '--scope', 'read']);
    expect((await shop.owner.call('keys.list', {}))[0]).toMatchObject({
      scope: 'read',
      hint: reader.stdout.trim().slice(-4),
    });
    const env = { TOOLROOM_KEY: issued.stdout };
    const { keys } = JSON.parse((await runCli(['--server', local.url, 'key', 'list', '--json'], { env })).stdout);
    expect(keys).toMatchObject([{ login: 'keyless', name: 'Терминал' }]);

    expect((await runCli(['--server', local.url, 'key', 'revoke', String(keys[0].id)], { env })).code).toBe(0);
    expect(await runCli(['--server', local.url, 'key', 'list'], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('unknown or revoked'),
    });
  });
});

describe('the end of a sign-in', () => {
  const holdings = async () => [
    (await signIn(local, 'clerk', 'пароль 1')).token,
    (await shop.as(clerkId).call('keys.issue', { name: 'Own' })).secret,
  ];
  const holders = (secrets: string[]) => Promise.all(secrets.map((secret) => whoIs(local, secret)));
  const byAnotherProgram = (change: string) => async () => {
    await shop.rows(`UPDATE ms_user SET ${change} WHERE id = ${clerkId}`);
    await (await startServer(shop.app, LOOPBACK)).close();
  };

  test.each([
    ["someone else's reset", () => shop.owner.call('people.newPassword', { userId: clerkId })],
    ['a block', () => shop.owner.call('people.setBlocked', { userIds: [clerkId], blocked: true })],
    ["another program's reset", byAnotherProgram("pass_code = REPEAT('b', 32)")],
    ["another program's block", byAnotherProgram('is_blocked = 1')],
  ])('%s ends sessions and keys, even when it is taken back', async (_cause, change) => {
    const secrets = await holdings();
    expect(await holders(secrets)).toEqual(['clerk', 'clerk']);
    await change();
    await setPassword(clerkId, 'пароль 1');
    expect(await holders(secrets)).toEqual(['signed_out', 'signed_out']);
    expect(await shop.as(clerkId).call('keys.list', {})).toEqual([]);
  });

  test("one's own new password keeps one's keys", async () => {
    const userId = await shop.addUser('chief', ['PUT_USERS']);
    const { secret } = await shop.as(userId).call('keys.issue', { name: 'Own' });
    await shop.as(userId).call('people.newPassword', { userId });
    expect(await whoIs(local, secret)).toBe('chief');
  });

  test('a key from before seals keeps working, and from then on ends like any other', async () => {
    const [, secret] = await holdings();
    await shop.rows('UPDATE ms_toolroom_key SET password_seal = NULL');
    expect(await whoIs(local, secret)).toBe('clerk');
    await setPassword(clerkId, 'another');
    expect(await whoIs(local, secret)).toBe('signed_out');
  });

  test('a request that was begun before the reset issues no key after it', async () => {
    const [token] = await holdings();
    const body = pack({ name: 'Late' });
    const headers = { 'Content-Type': REQUEST_TYPE, Authorization: `Bearer ${token}`, 'Content-Length': body.length };
    const slow = httpRequest(`${local.url}/api/keys.issue`, { method: 'POST', headers });
    const answered = once(slow, 'response');
    slow.flushHeaders();
    await setTimeout(600);
    await shop.owner.call('people.newPassword', { userId: clerkId });
    slow.end(body);
    expect(await text((await answered)[0])).toContain('signed_out');
    expect(await shop.as(clerkId).call('keys.list', {})).toEqual([]);
  });
});

describe("the store's list of addresses", () => {
  test.each([
    ['', '198.51.100.1', true],
    ['203.0.113.7, 10.1.16-31.*', '203.0.113.7', true],
    ['203.0.113.7, 10.1.16-31.*', '::ffff:10.1.31.200', true],
    [' 10.1.16 - 31.* ,\r\n', '10.1.16.0', true],
    ['203.0.113.7, 10.1.16-31.*', '10.1.32.1', false],
    ['203.0.113.7', '203.0.113.70', false],
    ['*.*.*.*', '2001:db8::1', false],
    ['2001:DB8::1', '2001:db8::1', true],
    ['10.1', '10.1.0.0', false],
  ])('[%s] and %s', (list, address, isIn) => expect(isListed(list, address)).toBe(isIn));

  test('it stops passwords and keys, but for the administrators', async () => {
    const keyOf = async (login: string) => (await shop.owner.call('keys.issue', { name: 'test', login })).secret;
    await shop.addUser('deputy', [], { group_id: 1 });
    const file = join(shop.folder, 'config.json');
    const config = readFileSync(file, 'utf8');
    writeFileSync(file, JSON.stringify({ ...JSON.parse(config), MELBIS_IP_LIST: '203.0.113.1-9' }));
    onTestFinished(() => {
      writeFileSync(file, config);
      shop.store.config.MELBIS_IP_LIST = '';
    });
    await (await startServer(shop.app, LOOPBACK)).close();

    expect(await whoIs(proxied, await keyOf('clerk'), from('203.0.113.9'))).toBe('clerk');
    expect(await whoIs(proxied, await keyOf('clerk'), from('203.0.113.10'))).toBe('denied');
    expect((await signIn(proxied, 'clerk', 'пароль 1', from('203.0.113.10'))).message).toMatch(/^IP_BLOCKED/);
    expect(await whoIs(proxied, await keyOf('deputy'), from('203.0.113.10'))).toBe('deputy');
    expect((await shop.as(clerkId).call('session.get', {})).actor.login).toBe('clerk');
  });
});

describe('exposure', () => {
  test('beyond loopback it takes TLS or a proxy whose address is encrypted', () => {
    for (const host of ['127.0.0.1', 'localhost', '::1']) expect(() => new Exposure({ host })).not.toThrow();
    for (const host of ['0.0.0.0', '::', '', PUBLIC]) expect(() => new Exposure({ host })).toThrow(/--tls-cert/);
    expect(() => new Exposure({ host: '0.0.0.0', proxies: [`http://${PUBLIC}`] })).toThrow(/not be encrypted/);
    expect(() => new Exposure({ host: '0.0.0.0', tls: { cert: 'x', key: 'y' } })).toThrow(/matching pair/);
  });

  test('a tunnel vouches for no header', () => {
    const tunnel = new Exposure({ host: '0.0.0.0', proxies: ['http://localhost:8640'] });
    const headers = new Headers({ 'X-Forwarded-For': '203.0.113.1' });
    expect(tunnel.addressOf({ address: '127.0.0.1', headers })).toBe('127.0.0.1');
  });

  test('a foreign Host or Origin, and plain http to the proxy, are refused even with a good key', async () => {
    const { secret } = await shop.owner.call('keys.issue', { name: 'test' });
    expect(await whoIs(proxied, secret, { Host: PUBLIC, Origin: `https://${PUBLIC}` })).toBe('admin');
    expect(await whoIs(local, secret, { Host: PUBLIC })).toBe('denied');
    expect(await whoIs(proxied, secret, { Host: 'other.example.com' })).toBe('denied');
    expect(await whoIs(proxied, secret, { Host: PUBLIC, Origin: 'https://other.example.com' })).toBe('denied');
    expect(await whoIs(proxied, secret, { Host: PUBLIC, 'X-Forwarded-Proto': 'http' })).toBe('denied');
  });

  test('with its own certificate it speaks TLS, to a client that trusts it', async () => {
    const folder = await scratchFolder('tls');
    const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
    const names = `subjectAltName=IP:127.0.0.1,DNS:${PUBLIC}`;
    const make = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext'.split(' ');
    execFileSync('openssl', [...make, names, '-out', cert, '-keyout', key], { stdio: 'ignore' });
    await using server = await spawnServer(shop.folder, ['--tls-cert', cert, '--tls-key', key]);
    const env = { TOOLROOM_KEY: (await shop.owner.call('keys.issue', { name: 'Over TLS' })).secret };
    const list = ['--server', server.url, 'key', 'list'];

    expect(server.url).toMatch(/^https:/);
    expect((await runCli(list, { env: { ...env, NODE_EXTRA_CA_CERTS: cert } })).stdout).toContain('Over TLS');
    expect(await runCli(list, { env })).toMatchObject({ code: 2, stderr: expect.stringContaining('self-signed') });
    const exposure = new Exposure({ host: '0.0.0.0', tls: { cert: readFileSync(cert), key: readFileSync(key) } });
    expect([`${PUBLIC}:8640`, 'other.example.com'].map((host) => exposure.allowsHost(host))).toEqual([true, false]);
    expect(await server.stop()).toBe(0);
  });
});
