import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { shippedPath } from '../electron/base/paths.ts';
import type { TestStore } from '../electron/testing/testStore.ts';

const AXE = shippedPath('node_modules/axe-core/axe.min.js');

/** The desktop window's least size. */
export const SMALLEST = { width: 960, height: 600 };

async function inBothSchemes(page: Page, work: (scheme: string) => Promise<unknown>) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-scheme', colorScheme);
    await work(colorScheme);
  }
}

/** As a change of the system's language would. The window is drawn anew, so a component's own state is lost. */
export async function switchLanguage(page: Page, language: 'en' | 'ru' | 'uk') {
  await page.evaluate((tag) => {
    Object.defineProperty(navigator, 'languages', { value: [tag], configurable: true });
    dispatchEvent(new Event('languagechange'));
  }, language);
  await expect(page.locator('html')).toHaveAttribute('lang', language);
}

/** Writes `<name>-light.png` and `<name>-dark.png` into the folder that `TOOLROOM_SHOTS` names, if it names one. */
export async function screenshots(page: Page, name: string) {
  const folder = process.env.TOOLROOM_SHOTS;
  if (!folder) return;
  await inBothSchemes(page, (scheme) =>
    page.screenshot({ path: join(folder, `${name}-${scheme}.png`), animations: 'disabled' }),
  );
}

/**
 * Writes `<name>-small.png` there: the smallest window, dark, in Ukrainian. The change of language closes dialogs, so
 * `prepare` may open one for the picture.
 */
export async function smallScreenshot(page: Page, name: string, prepare?: () => Promise<unknown>) {
  const [folder, size] = [process.env.TOOLROOM_SHOTS, page.viewportSize()];
  if (!folder || !size) return;
  await page.setViewportSize(SMALLEST);
  await page.emulateMedia({ colorScheme: 'dark' });
  await switchLanguage(page, 'uk');
  await prepare?.();
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(folder, `${name}-small.png`), animations: 'disabled' });
  await switchLanguage(page, 'en');
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize(size);
}

/** Replaces the store's registry with the SQL dump that `TOOLROOM_REGISTRY` names, if it names one. */
export async function loadRegistryDump(store: TestStore) {
  const file = process.env.TOOLROOM_REGISTRY;
  if (!file) return;
  for (const part of ['_right', '_param', '_command', '']) await store.rows(`DELETE FROM {DBNICK}_agent_tool${part}`);
  for (const [statement] of (await readFile(file, 'utf8')).matchAll(/^(INSERT|UPDATE) .*?(?=;\r?$)/gms)) {
    await store.rows(statement);
  }
}

/** Fails on any serious or critical axe finding, in light or dark. */
export async function expectAccessible(page: Page) {
  // The builder would send all of axe to the page twice for each run.
  if (!(await page.evaluate('window.axe !== undefined'))) await page.evaluate(await readFile(AXE, 'utf8'));
  await inBothSchemes(page, async (scheme) => {
    // The schemes differ only in colour, so the other rules run once.
    const runOnly = scheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    const axe = new AxeBuilder({ page, axeSource: ';' }).options({ runOnly, resultTypes: ['violations'] });
    const { violations } = await axe.setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
    expect(serious, `axe findings in ${scheme}`).toEqual([]);
  });
}
