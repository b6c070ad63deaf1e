import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { createHost } from '../electron/host/host.ts';
import { type Loopback, serveOnLoopback } from '../electron/host/loopback.ts';
import { scratchFolder, startTestStore, type TestStore, type TestStoreOptions } from '../electron/testing/testStore.ts';

export { expect };

type Fixtures = {
  storeOptions: TestStoreOptions;
  /** An empty real store, as `toolroom init` makes it. */
  store: TestStore;
  /** Opens the built window on a store, or on the first screen. A second call restarts the host on another port. */
  openWindow(store?: { folder: string }, options?: { login?: string }): Promise<void>;
};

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
      if (loopback) await page.waitForFunction(() => !document.documentElement.dataset.saving);
      await page.goto('about:blank');
      await loopback?.close();
      const host = createHost({ profileFile });
      loopback = await serveOnLoopback(host);
      await (store
        ? host.workspace.open({ kind: 'folder', folder: store.folder, login }, false)
        : host.workspace.resume());
      await page.goto(loopback.newLink());
      await expect(page.locator('main')).toBeVisible();
    });
    await loopback?.close();
    expect(crashes, 'uncaught errors in the page').toEqual([]);
  },
});

/** Goes to a screen by its name on the rail. */
export async function goTo(page: Page, screen: string) {
  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: screen }).click();
}

async function inBothSchemes(page: Page, work: (scheme: string) => Promise<unknown>) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-scheme', colorScheme);
    await work(colorScheme);
  }
}

/** Writes `<name>-light.png` and `<name>-dark.png` into the folder that `TOOLROOM_SHOTS` names, if it names one. */
export async function screenshots(page: Page, name: string) {
  const folder = process.env.TOOLROOM_SHOTS;
  if (!folder) return;
  await inBothSchemes(page, (scheme) =>
    page.screenshot({ path: join(folder, `${name}-${scheme}.png`), animations: 'disabled' }),
  );
}

/** Fails on any serious or critical axe finding, in light or dark. */
export async function expectAccessible(page: Page) {
  await inBothSchemes(page, async (scheme) => {
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
    expect(serious, `axe findings in ${scheme}`).toEqual([]);
  });
}
