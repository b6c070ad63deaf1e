import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Right, rights } from '../../shared/access/rights.ts';
import { api } from '../../shared/api/index.ts';
import type { MethodSpec } from '../../shared/api/method.ts';
import { overHttp } from '../../shared/transport/overHttp.ts';
import { startTestStore, type TestStore } from '../testing/testStore.ts';
import { type StoreServer, startServer } from './server.ts';

const allRights = Object.keys(rights) as Right[];
const allOperations: string[] = [...new Set(Object.values(rights).flat())];

let shop: TestStore;
let server: StoreServer;
const keys = new Map<string, string>();

async function addKeyHolder(login: string, operations: string[], values = {}) {
  const id = await shop.addUser(login, operations, values);
  keys.set(login, (await shop.owner.call('keys.issue', { name: 'test', login })).secret);
  return id;
}

beforeAll(async () => {
  shop = await startTestStore();
  server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
  keys.set('owner', (await shop.owner.call('keys.issue', { name: 'test' })).secret);
  await addKeyHolder('plain', []);
  for (const right of allRights) {
    const granting: readonly string[] = rights[right];
    await addKeyHolder(
      `without_${right}`,
      allOperations.filter((operation) => !granting.includes(operation)),
    );
  }
  await shop.rows(`UPDATE ms_user SET is_blocked = 1 WHERE id = ${await addKeyHolder('blocked', allOperations)}`);
});

afterAll(async () => {
  await server.close();
  await shop.app.close();
});

/** Rights are checked before input, and no method takes a bare text: so `invalid` means admitted, and nothing runs. */
async function knock(method: string, who: string) {
  const send = overHttp({ url: `${server.url}/`, token: keys.get(who) ?? null, door: 'cli', client: 'test' });
  const reply = await send(method, 'not an input');
  return reply.ok ? 'ran' : reply.error.code === 'invalid' ? 'admitted' : reply.error.code;
}

test.each(Object.entries<MethodSpec>(api))('%s admits only those who hold its declared right', async (method, spec) => {
  const needed = spec.right === 'signedIn' ? [] : [spec.right].flat();
  expect(spec.right === 'signedIn' || needed.length > 0, 'declares a right').toBe(true);
  for (const right of needed) expect(allRights).toContain(right);

  expect(await knock(method, 'nobody')).toBe('signed_out');
  expect(await knock(method, 'blocked')).toBe('denied');
  expect(await knock(method, 'plain')).toBe(needed.length === 0 ? 'admitted' : 'denied');
  for (const right of needed) expect(await knock(method, `without_${right}`), `without ${right}`).toBe('denied');
  expect(await knock(method, 'owner')).toBe('admitted');
});

test("the methods of a window's own computer are not served", async () => {
  for (const method of ['host.open', 'host.saveSettings', 'callFolder.read', 'connect.check', 'constructor']) {
    expect(await knock(method, 'owner')).toBe('not_found');
  }
});
