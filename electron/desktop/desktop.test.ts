import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { unwrap } from '../../shared/util/refusal.ts';
import { shippedPath } from '../base/paths.ts';
import { electronStandIn } from '../testing/electronStandIn.ts';
import { scratchFolder, startTestStore } from '../testing/testStore.ts';

const PAGE = { url: 'app://toolroom/', parent: null };
const { api, window, loadPreload } = electronStandIn();
const require = createRequire(import.meta.url);
require.cache[require.resolve('electron')] = { exports: api, loaded: true };

let home: string;
let shop: Awaited<ReturnType<typeof startTestStore>>;
let bridge: ReturnType<typeof loadPreload>[string];

const ask = async (method: string, input: object = {}) =>
  unwrap(await bridge.send(randomUUID(), method, input, () => {}));
const askStore = async (method: string, input: object = {}) =>
  ask(`${(await ask('host.state')).opened.id}/${method}`, input);
const menuItem = (label: string) =>
  api.Menu.setApplicationMenu.mock.lastCall[0]
    .flatMap((menu) => menu.submenu ?? [])
    .find((item) => item.label === label);

beforeAll(async () => {
  home = await scratchFolder('home');
  vi.stubEnv('TOOLROOM_HOME', home);
  shop = await startTestStore();
  require(shippedPath());
  expect(api.protocol.registerSchemesAsPrivileged).toHaveBeenCalledWith([
    { scheme: 'app', privileges: expect.objectContaining({ standard: true, secure: true }) },
  ]);
  expect(api.BrowserWindow).not.toHaveBeenCalled();
  api.app.emit('ready');
  await vi.waitFor(() => expect(window.loadURL).toHaveBeenCalledWith(PAGE.url), 20_000);
  bridge = loadPreload(PAGE).toolroom;
});

afterAll(() => shop.app.close());

test('the window is sandboxed, goes nowhere and is granted nothing but copying', () => {
  expect(api.BrowserWindow.mock.calls[0][0]).toMatchObject({
    windowStatePersistence: true,
    webPreferences: { contextIsolation: true, sandbox: true, nodeIntegration: false },
  });
  expect(window.webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' });
  const isStopped = (url: string) => {
    const event = { url, preventDefault: vi.fn() };
    window.webContents.emit('will-navigate', event);
    return event.preventDefault.mock.calls.length > 0;
  };
  expect([PAGE.url, 'https://example.com/', 'file:///dropped.html'].map(isStopped)).toEqual([false, true, true]);
  const check = api.session.defaultSession.setPermissionCheckHandler.mock.lastCall[0];
  expect([PAGE.url, 'https://example.com'].map((url) => check(null, 'clipboard-read', url))).toEqual([true, false]);
  expect(check(null, 'media', PAGE.url)).toBe(false);
  expect(check(null, 'clipboard-sanitized-write', PAGE.url)).toBe(true);
  expect(check(null, 'clipboard-sanitized-write', 'https://example.com')).toBe(false);
});

test("the page's scheme serves nothing outside the bundle", async () => {
  const serve = api.protocol.handle.mock.lastCall[1];
  for (const url of ['app://toolroom/assets/..%2F..%2Fcli.js', 'app://toolroom/../cli.js', 'app://other/']) {
    expect((await serve({ url })).status).toBe(404);
  }
});

test('only the top frame of the own page is answered, and it gets nothing of IPC itself', async () => {
  for (const frame of [null, { url: 'app://other/', parent: null }, { ...PAGE, parent: {} }]) {
    const reply = await loadPreload(frame).toolroom.send('1', 'host.state', {}, () => {});
    expect(reply).toMatchObject({ ok: false, error: { code: 'denied' } });
  }
  expect(Object.keys(bridge)).toEqual(['send', 'cancel', 'onAction']);
  const heard = vi.fn();
  bridge.onAction(heard);
  menuItem('Store Settings…').click();
  expect(heard.mock.calls).toEqual([['store.settings']]);
});

test('a password is saved only through the keyring, and opens the store again', async () => {
  const target = { kind: 'folder', folder: shop.folder, overrides: { password: shop.address.password } };
  await ask('host.open', { target, keepSecret: true });
  const profile = await readFile(join(home, 'profile.json'), 'utf8');
  expect(profile).toContain('sealedSecret');
  expect(profile).not.toContain(shop.address.password);

  await askStore('host.close');
  await ask('host.openRecent', { place: shop.folder });
  expect(await askStore('session.get')).toMatchObject({ actor: { login: 'admin' } });
});

test.runIf(process.platform === 'linux')("a password under Chromium's fallback key is not saved", async () => {
  api.safeStorage.encryptStringAsync.mockResolvedValueOnce(Buffer.from('v10 weak'));
  await ask('host.openRecent', { place: shop.folder });
  expect((await ask('host.state')).recents).toMatchObject([{ needsSecret: true }]);
});

test('native dialogs pick a folder and save a file', async () => {
  api.dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
  expect(await ask('host.pickFolder')).toBeNull();
  const filePath = join(home, 'tools.zip');
  api.dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath });
  expect(await ask('host.saveFile', { name: 'tools.zip', content: Uint8Array.of(9, 1, 2).subarray(1) })).toBe(true);
  expect([...(await readFile(filePath))]).toEqual([1, 2]);
});

test('the menu opens the log, and follows the language and theme', async () => {
  await menuItem('Open the Log').click();
  expect(api.shell.openPath).toHaveBeenCalledWith(join(home, 'toolroom.log'));
  await ask('host.savePreferences', { language: 'uk', theme: 'dark' });
  expect(menuItem('Вставити')).toMatchObject({ role: 'paste' });
  expect(api.nativeTheme.themeSource).toBe('dark');
});

test('a second start raises the window, and a crashed page is loaded again once', () => {
  api.app.emit('second-instance');
  expect(window.restore).toHaveBeenCalled();
  expect(window.focus).toHaveBeenCalled();
  for (let crash = 0; crash < 2; crash++) window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
  expect(window.reload).toHaveBeenCalledOnce();
});

test('the page has the window raised for a click on a notification', async () => {
  window.restore.mockClear();
  window.focus.mockClear();
  await ask('host.raise');
  expect([window.restore.mock.calls.length, window.focus.mock.calls.length]).toEqual([1, 1]);
});

test('quitting waits until the store is closed', async () => {
  const event = { preventDefault: vi.fn() };
  api.app.emit('will-quit', event);
  expect(event.preventDefault).toHaveBeenCalled();
  await vi.waitFor(() => expect(api.app.exit).toHaveBeenCalled(), 20_000);
  expect((await ask('host.state')).opened).toBeNull();
});
