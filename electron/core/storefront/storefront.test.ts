import { once } from 'node:events';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { type DemoStore, startDemoStore } from '../../testing/demoStore.ts';
import { runCli } from '../../testing/runCli.ts';
import { changesBy } from '../../testing/sampleRegistry.ts';
import { sandboxOf } from '../../testing/sandbox.ts';
import { hasNativePhp, startStandInSite } from '../../testing/standInSite.ts';
import { queueStale } from './afterWrite.ts';
import { keepRefreshing } from './refresh.ts';
import { parseSetting, siteOf } from './site.ts';

let shop: DemoStore;

beforeAll(async () => {
  shop = await startDemoStore({ engine: 'MyISAM', config: { MELBIS_CACHE: true } });
});
afterAll(() => shop.app.close());

const status = () => shop.owner.call('storefront.get', {});
const choose = (setting: string) => shop.owner.call('storefront.set', { setting });

async function setPrice(price: string, options = {}) {
  const rows = [{ code_shop: 'SAMPLE-00001', price }];
  const outcome = await shop.run('TOOLROOM_AGENT_PRODUCT', 'CmdPriceImport', { rows, max_change: 100_000 }, options);
  expect(outcome).toMatchObject({ result: true });
  return outcome.afterWriteError;
}

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}

test('a stock store needs no setting, and a store that caches nothing needs no site', () => {
  const stock = { config: shop.store.config, address: { ...shop.address, host: 'db' } };
  expect(siteOf(stock, '')).toEqual({ address: 'http://web/', isWanted: true });
  expect(siteOf(stock, 'https://shop.example/').address).toBe('https://shop.example/');
  expect(siteOf(stock, 'off').isWanted).toBe(false);
  expect(siteOf({ ...stock, config: { ...stock.config, MELBIS_CACHE: false } }, '').isWanted).toBe(false);
});

test('an address is a plain web address, and only the owner names it', async () => {
  expect(['HTTPS://Shop.example', 'http://shop.example:81/a/index.php#top', 'OFF'].map(parseSetting)).toEqual([
    'https://shop.example/',
    'http://shop.example:81/a/',
    'off',
  ]);
  for (const text of ['shop.example', 'ftp://shop.example', 'https://a:b@shop.example', 'https://shop.example/?a=1'])
    expect(() => parseSetting(text)).toThrow("Name the storefront's home page");
  const remote = clientOf(shop.app, { userId: shop.users.developer, door: 'window', client: 'test', isDirect: false });
  await expect(remote.call('storefront.set', { setting: 'off' })).rejects.toThrow('Only the owner');
});

test('with no address a write is queued, and its answer says so', async () => {
  expect(await setPrice('1.00')).toContain('toolroom settings --storefront URL');
  expect(await status()).toEqual({ setting: '', address: null, problem: 'noAddress', waiting: ['store'] });
});

test('a write through a view is queued, although no record names its table', async () => {
  await shop.rows('DELETE FROM ms_toolroom_stale');
  await shop.rows('CREATE VIEW priced AS SELECT id, price FROM ms_store');
  await sandboxOf(shop).value(`$m->SqlQuery(0, 'UPDATE priced SET price = price + 1 LIMIT 1');`);
  expect((await status()).waiting).toContain('store');
});

test('a registry save and a call that was taken back are queued too', async () => {
  await shop.rows('DELETE FROM ms_toolroom_stale');
  const rows = changesBy(await shop.owner.call('registry.get', {}), ({ fields }) => {
    fields[0].descr += '!';
  });
  await shop.owner.call('registry.save', { summary: '', rows });
  expect((await status()).waiting).toEqual(['agent_tool_param']);
  await sandboxOf(shop).run(
    `$m->SqlQuery(__LINE__, 'UPDATE ms_store SET price = price + 1'); throw new Exception('x');`,
  );
  expect((await status()).waiting).toContain('store');
  await shop.rows("DELETE FROM ms_toolroom_stale WHERE table_name <> 'store'");
});

test('no other page passes for a refresh, and no redirect is followed', async () => {
  const asked: string[] = [];
  let body = '';
  await using site = await serve((request, response) => {
    asked.push(String(request.url));
    response.writeHead(body ? 200 : 302, { location: '/elsewhere' }).end(body);
  });
  expect(await choose(site.url)).toMatchObject({ problem: 'wrongAnswer', waiting: ['store'] });
  body = await readFile(join(shop.store.unitsFolder, 'toolroom_refresh.php'), 'utf8');
  expect(await setPrice('2.00')).toContain('another page');
  body = 'Toolroom refreshed 1 table(s)';
  expect(await setPrice('3.00')).toContain('a copy of the store');
  expect(new Set(asked)).toEqual(new Set(['/?mod=toolroom_refresh']));
  await choose('off');
  expect(await setPrice('4.00')).toBeUndefined();
});

describe.skipIf(!hasNativePhp)('on native PHP', () => {
  let site: Awaited<ReturnType<typeof startStandInSite>>;
  beforeAll(async () => {
    site = await startStandInSite(shop.folder);
  });
  beforeEach(async () => expect(await choose(site.url)).toMatchObject({ problem: null, waiting: [] }));
  afterAll(() => site.stop());

  test("an agent's price shows on the next page, where SQL from outside does not", async () => {
    const before = await site.page();
    await shop.rows('UPDATE ms_store SET price = 5 WHERE id = 1');
    expect(await setPrice('6.00', { rehearse: true })).toBeUndefined();
    expect(await site.page()).toBe(before);
    expect(await setPrice('7.00')).toBeUndefined();
    expect(await site.page()).toBe('7.00');
  });

  test('an undo shows too', async () => {
    const before = await site.page();
    const { written } = await shop.run('TOOLROOM_AGENT_PRODUCT', 'CmdPriceImport', {
      rows: [{ code_shop: 'SAMPLE-00001', price: '70.00' }],
      max_change: 100_000,
    });
    expect(await site.page()).toBe('70.00');
    await shop.owner.call('undo.run', { of: [written?.call ?? 0] });
    expect(await site.page()).toBe(before);
  });

  test('a change to people shows too', async () => {
    expect(await site.page('?blocked')).not.toContain('trainee');
    await shop.owner.call('people.setBlocked', { userIds: [shop.users.trainee], blocked: true });
    expect(await site.page('?blocked')).toContain('trainee');
  });

  test('writes at once each end with a fresh page', async () => {
    const warnings = await Promise.all(
      ['11.00', '12.00', '13.00', '14.00'].map((price) => setPrice(price).finally(site.page)),
    );
    expect(warnings.filter(Boolean)).toEqual([]);
    expect([await site.page()]).toEqual(await shop.column('SELECT price FROM ms_store WHERE id = 1'));
  });

  test('what a broken site missed is delivered later, past a table that has gone and a module that was removed', async () => {
    await site.page();
    await shop.addTables({ bin: 'id INT' });
    await writeFile(join(shop.folder, 'broken'), '');
    await queueStale(shop.store, ['bin', 'never_was']);
    expect(await setPrice('8.00')).toContain('another page');
    expect(await status()).toMatchObject({ problem: 'wrongAnswer', waiting: ['bin', 'store'] });

    await shop.rows('DROP TABLE ms_bin');
    const stop = keepRefreshing(shop.store, 20);
    await Promise.all(['broken', 'units/toolroom_refresh.php'].map((name) => rm(join(shop.folder, name))));
    await expect.poll(status, { timeout: 30_000 }).toMatchObject({ problem: null, waiting: [] });
    await stop();
    expect(await site.page()).toBe('8.00');
  });

  test('the next process delivers what a killed one queued, and the module is no finding', async () => {
    await site.page();
    await shop.rows('UPDATE ms_store SET price = 9 WHERE id = 1');
    await queueStale(shop.store, ['store']);
    expect(await runCli(['check', '--store', shop.folder])).toMatchObject({
      code: 0,
      stdout: expect.not.stringContaining('toolroom_refresh'),
    });
    expect(await site.page()).toBe('9.00');
  });

  test('a site that is down is named in the answer', async () => {
    await site.stop();
    expect(await setPrice('10.00')).toContain('does not answer');
    expect(await status()).toMatchObject({ problem: 'unreachable', waiting: ['store'] });
  });
});
