import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { overHttp } from '../../shared/transport/overHttp.ts';
import { startTestStore, type TestStore } from '../testing/testStore.ts';
import { type StoreServer, startServer } from './server.ts';
import { Turns } from './turns.ts';

let shop: TestStore;
let server: StoreServer;

beforeAll(async () => {
  shop = await startTestStore();
  server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
});

afterAll(async () => {
  await server.close();
  await shop.app.close();
});

async function senderFor(userId: number) {
  const { secret } = await shop.as(userId).call('keys.issue', { name: 'test' });
  return overHttp({ url: `${server.url}/`, token: secret, door: 'cli', client: 'test' });
}

const emptyRows = (length: number) => ({ summary: '', rows: Array(length).fill({}) });

test('a flood of rows is denied unread, and with the right is refused unchecked', async () => {
  const [plain, owner] = [await senderFor(await shop.addUser('plain', [])), await senderFor(1)];
  expect((await plain('registry.save', emptyRows(1_000_000))).error.code).toBe('denied');
  expect((await owner('registry.save', emptyRows(1_000_000))).error.message).toMatch(/100000 entries at most/);
  expect((await plain('keys.issue', { name: [emptyRows(3_000_000)] })).error.message).toMatch(/2000000 values/);
  const { message } = (await owner('registry.save', emptyRows(100_000))).error;
  expect([message.includes('rows[0]'), message.includes('rows[1]')]).toEqual([true, false]);
});

test('a request that is refused unread does not cost the next one its connection', async () => {
  const plain = await senderFor(await shop.addUser('unread', []));
  for (const _round of Array(6)) {
    expect((await plain('registry.save', emptyRows(300_000))).error.code).toBe('denied');
    await sleep(20);
    expect((await plain('session.get', {})).ok).toBe(true);
  }
});

test("one person's slow calls queue up to a bound, and keep nobody else waiting", async () => {
  await shop.addTables({ gate: 'is_open INT' });
  const { CmdWait } = await shop.addTool('acme_agent_slow', {
    commands: { CmdWait: {}, CmdQuick: {} },
    php: `function CmdQuick() { return ['result' => true]; }
      function CmdWait() {
        while (!MELBIS()->SqlSelectValue(0, 'SELECT (SELECT COUNT(*) FROM {DBNICK}_gate) + SLEEP(0.05)', 0));
        return ['result' => true];
      }`,
  });
  const userId = await shop.addUser('eager');
  await shop.insert('agent_tool_right', { command_id: CmdWait, user_id: userId });
  const [eager, owner] = [await senderFor(userId), await senderFor(1)];
  const ends: string[] = [];
  const calls = Array.from({ length: 120 }, async () => {
    const reply = await eager('tools.run', { unit: 'ACME_AGENT_SLOW', command: 'CmdWait' });
    ends.push(reply.ok ? reply.value.verdict : reply.error.code);
  });
  await expect.poll(() => ends, { timeout: 20_000 }).toEqual(Array(14).fill('busy'));

  expect((await owner('tools.run', { unit: 'ACME_AGENT_SLOW', command: 'CmdQuick' })).value).toMatchObject({
    verdict: 'done',
  });
  expect((await eager('session.get', {})).ok).toBe(true);
  await shop.rows('INSERT INTO ms_gate VALUES (1)');
  await Promise.all(calls);
  expect(ends).toContain('done');
});

test('turns never exceed the capacity but for a lone request, and everyone gets one', async () => {
  const requests = fc.array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 15 })), { maxLength: 40 });
  const property = fc.asyncProperty(requests, fc.scheduler(), async (list, scheduler) => {
    const turns = new Turns(10);
    const held = new Set<{ weight: number }>();
    const all = list.map(async ([userId, weight]) => {
      const end = await turns.take(userId, weight);
      const own = { weight };
      held.add(own);
      if (held.size > 1) expect([...held].reduce((sum, other) => sum + other.weight, 0)).toBeLessThanOrEqual(10);
      await scheduler.schedule(Promise.resolve());
      held.delete(own);
      end();
    });
    await scheduler.waitFor(Promise.all(all));
  });
  await fc.assert(property, { seed: 1 });
});

test('a wait for a turn ends in "busy"', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const turns = new Turns(1);
  await turns.take(1, 1);
  const waiting = turns.take(2, 1).catch((error) => error.code);
  vi.advanceTimersByTime(30_000);
  vi.useRealTimers();
  expect(await waiting).toBe('busy');
});
