import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/testStore.ts';
import { parseDatabaseUrl, readConfig, withOverrides } from './config.ts';

async function configOf(text: string) {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'config.json'), text);
  return readConfig(folder);
}

test('null is left out, digits are a text, and missing constants get their shipped values', async () => {
  expect(
    await configOf(
      '\uFEFF{"MELBIS_DB_USER_NAME": "a",\r\n"MELBIS_DB_NAME": 12, "MELBIS_DB_USER_PASS": null, "MELBIS_LANG": "uk"}',
    ),
  ).toMatchObject({
    MELBIS_DB_NAME: '12',
    MELBIS_DB_USER_PASS: '',
    MELBIS_LANG: 'uk',
    MELBIS_DB_ENGINE_TEMP: 'Memory',
  });
});

test.each([
  ['{"MELBIS_DB_USER_PASS": "secret",}', 'it is not whole JSON'],
  ['{"MELBIS_DB_USER_PASS": "secret"}', 'MELBIS_DB_NAME must be there'],
  ['{"MELBIS_DB_USER_PASS": "secret\\u0000"}', 'MELBIS_DB_USER_PASS holds a zero character'],
])('%s is refused without its password', async (text, cause) => {
  const { message } = await configOf(text).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('secret');
});

test.each(['tls=1', 'sslmode=require', 'ssl-mode=VERIFY_IDENTITY', 'ssl=true', 'useSSL=true', 'tls=1&ssl=0'])(
  'a URL with %s asks for TLS',
  (query) => expect(parseDatabaseUrl(`mysql://a:b@db/shop?${query}`).tls).toBe(true),
);

test.each([
  ['sslmod=require', 'the key sslmod'],
  ['tls=maybe', 'neither 1 nor 0'],
  ['ssl-ca=/no/such.pem', 'such.pem'],
])('a URL with %s is refused', (query, cause) => {
  expect(() => parseDatabaseUrl(`mysql://a:b@db/shop?${query}`)).toThrow(cause);
});

test.each([
  [{ port: 3307 }, { host: 'far' }, { host: 'far', port: 3307 }],
  [{ port: 3307 }, { host: ' far:3310 ' }, { host: 'far', port: 3310 }],
  [{}, { host: '[::1]:3310' }, { host: '::1', port: 3310 }],
  [{}, { host: '::1' }, { host: '::1' }],
  [{ socket: '/run/db' }, { host: 'far' }, { host: 'far' }],
  [{ socket: '/run/db' }, { port: 3310 }, { host: 'db', port: 3310 }],
  [{ socket: '/run/db' }, { host: '' }, { host: 'db', socket: '/run/db' }],
])('%j overridden by %j', (configured, overrides, expected) => {
  const login = { user: 'a', password: 'b' };
  expect(withOverrides({ ...login, host: 'db', ...configured }, overrides)).toEqual({ ...login, ...expected });
});
