import '../electron/base/wasmFlags.ts';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { type App, openApp } from '../electron/core/api/app.ts';
import { createHost } from '../electron/host/host.ts';
import { type Loopback, serveOnLoopback } from '../electron/host/loopback.ts';
import { scratchFolder, startTestStore, type TestStore, type TestStoreOptions } from '../electron/testing/testStore.ts';

export * from './shots.ts';
export { expect };

type Fixtures = {
  storeOptions: TestStoreOptions;
  /** An empty real store, as `toolroom init` makes it. */
  store: TestStore;
  /** Opens the built window on a store, or on the first screen. A second call restarts the host on another port. */
  openWindow(store?: { folder: string }, options?: { login?: string }): Promise<void>;
};

/** The browser keeps compiled code by its address, so a worker's tests start on one port while that is free. */
let usualPort = 0;

const sharedApps = new Map<string, App>();

/** PHP starts only in a test that calls it, and a shared store's stays warm from one test to the next. */
async function openQuickly(...[folder, overrides]: Parameters<typeof openApp>): Promise<App> {
  const shared = overrides ? undefined : sharedApps.get(folder);
  const app = shared ? { ...shared, close: async () => {} } : await openApp(folder, overrides);
  app.php.warmUp = () => {};
  return app;
}

export const test = base.extend<Fixtures>({
  storeOptions: [{}, { option: true }],

  store: async ({ storeOptions }, use) => {
    const store = await startTestStore(storeOptions);
    await use(store);
    await store.app.close();
  },

  openWindow: async ({ page }, use) => {
    const profileFile = join(await scratchFolder('profile'), 'profile.json');
    const crashes: Error[] = [];
    page.on('pageerror', (error) => crashes.push(error));
    let loopback: Loopback | undefined;
    await use(async (store, { login } = {}) => {
      if (loopback) {
        await page.waitForFunction(() => !document.documentElement.dataset.saving);
        await page.goto('about:blank');
        await loopback.close();
      }
      const host = createHost({ profileFile, openApp: openQuickly });
      const anyPort = () => serveOnLoopback(host);
      loopback = await (loopback ? anyPort() : serveOnLoopback(host, usualPort).catch(anyPort));
      usualPort ||= Number(new URL(loopback.newLink()).port);
      if (store) await host.workspace.open({ kind: 'folder', folder: store.folder, login }, false);
      else void host.workspace.resume();
      await page.goto(loopback.newLink());
      await expect(page.locator('main')).toBeVisible();
    });
    // Closing the host cuts off whatever the page is still loading, such as Monaco's worker.
    page.removeAllListeners('pageerror');
    await loopback?.close();
    for (const { store } of sharedApps.values()) {
      await rm(join(store.workFolder, 'window'), { recursive: true, force: true });
    }
    expect(crashes, 'uncaught errors in the page').toEqual([]);
  },
});

/**
 * One store for all the tests of a file or a `describe`, to be used inside them. Each test starts with no drafts or
 * layout, but sees what earlier ones saved.
 */
export function sharedStore<Store extends TestStore>(start: () => Promise<Store>): Store {
  const shared = {} as Store;
  test.beforeAll(async () => {
    Object.assign(shared, await start());
    sharedApps.set(shared.folder, shared.app);
  });
  test.afterAll(async () => {
    sharedApps.delete(shared.folder);
    await shared.app.close();
  });
  return shared;
}

/** Goes to a screen by its name on the rail. */
export async function goTo(page: Page, screen: string) {
  await page.getByRole('navigation').getByRole('button', { name: screen }).click();
}
