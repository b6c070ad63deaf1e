import { EventEmitter, once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { overHttp } from '../../shared/transport/overHttp.ts';
import { unwrap } from '../../shared/util/refusal.ts';
import { spawnServer } from '../testing/serverProcess.ts';
import { scratchFolder, startTestStore } from '../testing/testStore.ts';
import { createHost } from './host.ts';
import { serveOnLoopback } from './loopback.ts';

async function newProfile() {
  return join(await scratchFolder(), 'profile.json');
}

function startHost(profileFile: string) {
  const host = createHost({ profileFile });
  onTestFinished(() => host.quit());
  const ask = async (method: string, input: object = {}) => unwrap(await host.send(method, input));
  const open = async (target: object) => {
    await ask('host.open', { target: { kind: 'folder', ...target }, keepSecret: true });
    return (await ask('host.state')).opened.id;
  };
  return { host, ask, open };
}

test('a link lets one browser in, once', async () => {
  const loopback = await serveOnLoopback(startHost(await newProfile()).host);
  onTestFinished(() => loopback.close());
  const [url, link] = loopback.newLink().split('#token=');
  const sendWith = (token: string | null) => overHttp({ url, token, door: 'window', client: 'test' });
  for (const token of [null, link]) expect((await sendWith(token)('host.state', {})).error.code).toBe('signed_out');
  const token = unwrap(await sendWith(null)('auth.redeem', link));
  expect((await sendWith(token)('host.state', {})).ok).toBe(true);
  expect((await sendWith(null)('auth.redeem', link)).ok).toBe(false);
});

test('a tab left on one store cannot reach the next, and drafts stay with their store and person', async () => {
  await using first = await startTestStore();
  await using second = await startTestStore();
  await first.addUser('clerk');
  const { ask, open } = startHost(await newProfile());
  const stale = await open({ folder: first.folder });
  await ask(`${stale}/host.saveEntry`, { name: 'draft', json: '{"a":1}' });
  await expect(ask(`${stale}/host.saveEntry`, { name: '../draft', json: '{}' })).rejects.toThrow('cannot be accepted');

  for (const other of [{ folder: second.folder }, { folder: first.folder, login: 'clerk' }]) {
    expect(await ask(`${await open(other)}/host.entries`)).toEqual({});
    await expect(ask(`${stale}/session.get`)).rejects.toThrow('closed in another tab');
  }
  expect(await ask(`${await open({ folder: ` "${first.folder}" ` })}/host.entries`)).toEqual({ draft: '{"a":1}' });
});

test("last time's store can be given up while its database is silent", async () => {
  await using shop = await startTestStore();
  const profileFile = await newProfile();
  await startHost(profileFile).open({ folder: shop.folder });
  const answered = new EventEmitter();
  const close = vi.fn(async () => {});
  const host = createHost({ profileFile, openApp: () => once(answered, 'now').then(() => ({ ...shop.app, close })) });
  void host.workspace.resume();
  const stop = new AbortController();
  const onProgress = vi.fn();
  const state = host.send('host.state', {}, { signal: stop.signal, onProgress });
  await vi.waitUntil(() => answered.listenerCount('now'), 20_000);
  expect(onProgress).toHaveBeenCalledWith(expect.objectContaining({ name: shop.store.name }));
  stop.abort();
  expect(unwrap(await state)).toMatchObject({ opened: null, problem: null });
  answered.emit('now');
  await host.quit();
  expect(close).toHaveBeenCalledOnce();
});

test('the last store opens again at the next start, unless it takes a password that no keyring holds', async () => {
  await using shop = await startTestStore();
  const profileFile = await newProfile();
  const restart = async () => {
    const { host, ask } = startHost(profileFile);
    await host.workspace.resume();
    return ask('host.state');
  };
  const { open } = startHost(profileFile);
  await open({ folder: shop.folder });
  expect((await restart()).opened.place).toBe(shop.folder);

  await writeFile(join(shop.folder, 'config.json'), '{', { flag: 'a' });
  expect(await restart()).toMatchObject({
    opened: null,
    problem: { message: expect.stringContaining('not whole JSON') },
  });

  await using other = await startTestStore();
  await open({ folder: other.folder, overrides: { password: other.address.password } });
  expect(await readFile(profileFile, 'utf8')).not.toContain(other.address.password);
  expect(await restart()).toMatchObject({
    opened: null,
    problem: null,
    recents: [{ needsSecret: true }, { needsSecret: false }],
  });
});

test('drafts and recent stores are told apart by database', async () => {
  await using live = await startTestStore();
  await using staging = await startTestStore();
  const { ask, open } = startHost(await newProfile());
  const onStaging = { folder: live.folder, overrides: { database: staging.address.database } };
  await ask(`${await open(onStaging)}/host.saveEntry`, { name: 'draft', json: '{"deletes":1}' });

  expect(await ask(`${await open({ folder: live.folder })}/host.entries`)).toEqual({});
  const { recents } = await ask('host.state');
  expect(recents.map(({ place }) => place)).toEqual([live.folder, `${live.folder} (${staging.address.database})`]);
  await ask('host.openRecent', { place: recents[1].place });
  expect(await ask(`${(await ask('host.state')).opened.id}/host.entries`)).toEqual({ draft: '{"deletes":1}' });
});

test.each(['live', 'staging'])("an earlier version's drafts open only where they were made: %s", async (madeOn) => {
  await using shop = await startTestStore();
  await using other = await startTestStore();
  const targets = [{ folder: shop.folder }, { folder: shop.folder, overrides: { database: other.address.database } }];
  const [own, foreign] = madeOn === 'live' ? targets : targets.toReversed();
  const profileFile = await newProfile();
  const recent = { place: shop.folder, name: 'shop', target: { kind: 'folder', ...own }, takesSecret: false };
  await writeFile(profileFile, JSON.stringify({ recents: [recent], lastOpen: shop.folder }));
  await mkdir(join(shop.store.workFolder, 'window/1'), { recursive: true });
  await writeFile(join(shop.store.workFolder, 'window/1/draft.json'), '{"old":1}');
  const { ask, open } = startHost(profileFile);

  expect(await ask(`${await open(foreign)}/host.entries`)).toEqual({});
  expect(await ask(`${await open(own)}/host.entries`)).toEqual({ draft: '{"old":1}' });
  expect((await ask('host.state')).recents).toHaveLength(2);
});

test('a damaged profile is kept beside the one that replaces it', async () => {
  const profileFile = await newProfile();
  await writeFile(profileFile, '{"recents": [{"place": "shop.example');
  const { ask } = startHost(profileFile);
  await ask('host.savePreferences', { language: 'uk', theme: 'dark' });
  expect((await ask('host.state')).preferences.language).toBe('uk');
  expect(await readFile(`${profileFile}.damaged`, 'utf8')).toBe('{"recents": [{"place": "shop.example');
});

test('leaving a server ends the sign-in that a password began', async () => {
  await using shop = await startTestStore();
  const userId = await shop.addUser('clerk');
  const password = await shop.owner.call('people.newPassword', { userId });
  await using server = await spawnServer(shop.folder);
  const { ask, open } = startHost(await newProfile());
  const signIns = async () => (await shop.rows('SELECT 1 FROM ms_toolroom_token')).length;
  const id = await open({ kind: 'server', url: server.url, login: 'clerk', secret: password });
  expect(await signIns()).toBe(1);
  await ask(`${id}/host.close`);
  expect(await signIns()).toBe(0);
});
