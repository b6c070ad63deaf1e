import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { createHost } from '../electron/host/host.ts';
import { serveOnLoopback } from '../electron/host/loopback.ts';
import { exportOf } from '../electron/testing/archives.ts';
import { addSampleRows, saveEdit } from '../electron/testing/sampleRegistry.ts';
import { expect, goTo, test } from './fixtures.ts';

const node = (page: Page, name: string) => page.getByRole('treeitem').filter({ hasText: name });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const description = (page: Page) => page.getByLabel('Tool description');

test.beforeEach(({ store }) => saveEdit(store, addSampleRows).then(() => {}));

test('what is drafted in each of two tabs is there on reopening', async ({ page, store, openWindow }) => {
  await openWindow(store);
  const [second] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
  await node(second, 'Orders').click();
  await node(page, 'Bins').click();
  await description(page).fill('From the first tab');
  await expect(second.getByText('1 unsaved change')).toBeVisible();
  await description(second).fill('From the second tab');
  await second.waitForFunction(() => !document.documentElement.dataset.saving);
  await second.close();

  await openWindow(store);

  await expect(page.getByText('2 unsaved changes')).toBeVisible();
});

test('a second Toolroom on this computer adds to the same draft', async ({ page, context, store, openWindow }) => {
  await openWindow(store);
  const host = createHost({ profileFile: join(store.folder, 'profile.json') });
  const loopback = await serveOnLoopback(host);
  await host.workspace.open({ kind: 'folder', folder: store.folder }, false);
  const second = await context.newPage();
  await second.goto(loopback.newLink());
  await node(second, 'Orders').click();
  const turnTo = async (next: Page, from: Page) => {
    await from.waitForFunction(() => !document.documentElement.dataset.saving);
    await next.evaluate(() => dispatchEvent(new Event('focus')));
  };

  await node(page, 'Bins').click();
  await description(page).fill('From the first');
  await turnTo(second, page);
  await expect(second.getByText('1 unsaved change')).toBeVisible();
  await description(second).fill('From the second');
  await turnTo(page, second);

  await expect(page.getByText('2 unsaved changes')).toBeVisible();
  await second.close();
  await loopback.close();
});

test('what a second tab drafts during a save is still a draft after it', async ({ page, store, openWindow }) => {
  await openWindow(store);
  const [second] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
  await node(second, 'Orders').click();
  await node(page, 'Bins').click();
  await description(page).fill('Saved');
  await page.route('**/registry.save', async (route) => {
    await description(second).fill('Typed meanwhile');
    await expect(page.getByText('2 unsaved changes').first()).toBeAttached();
    await route.continue();
  });

  await page.keyboard.press('ControlOrMeta+s');
  await page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();

  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(second.getByText('1 unsaved change')).toBeVisible();
  await expect(description(second)).toHaveValue('Typed meanwhile');
  expect(await store.rows("SELECT name FROM ms_agent_tool WHERE descr IN ('Saved', 'Typed meanwhile')")).toEqual([
    { name: 'Bins' },
  ]);
});

test("another program's edit shows by itself, and its line ends are no change", async ({ page, store, openWindow }) => {
  await openWindow(store);
  await node(page, 'Bins').click();

  await store.rows("UPDATE ms_agent_tool SET descr = 'One\\r\\nTwo' WHERE name = 'Bins'");

  await expect(description(page)).toHaveValue('One\nTwo', { timeout: 20_000 });
  await description(page).fill('One\nTwo!');
  await expect(page.getByText('1 unsaved change')).toBeVisible();
  await description(page).fill('One\nTwo');
  await expect(page.getByText('unsaved change')).toBeHidden();
});

test('the filter gives way to the row that Ctrl+K chose', async ({ page, store, openWindow }) => {
  await openWindow(store);
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('bins');
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('Orders');
  await page.keyboard.press('Enter');

  await expect(node(page, 'Orders')).toHaveAttribute('aria-selected', 'true');
});

test("the review states new fields' defaults, asks before altering other changes, and leaves the focus on the screen", async ({
  page,
  store,
  openWindow,
}) => {
  await openWindow(store);
  await node(page, 'Bins').click();
  await page.keyboard.press('Control+d');
  await button(page, 'Review and save').click();
  await expect(page.getByRole('dialog')).toContainText('size (Type: int; Default: 5)');
  await button(page, 'Leave out: New tool Bins 2').click();
  await expect(page.getByRole('dialog').last()).toContainText('• New command CmdAdd');
  await page.getByRole('dialog').last().getByRole('button', { name: 'Cancel' }).click();

  await button(page, 'Save').click();

  await expect(page.getByRole('tree')).toBeFocused();
  await expect(node(page, 'Bins 2').getByTitle('Bins 2')).toBeVisible();
});

test('a revert into a deleted folder offers to bring the folder back', async ({ page, store, openWindow }) => {
  await saveEdit(store, ({ nodes }) => nodes.splice(2, 1));
  await saveEdit(store, ({ nodes }) => {
    Object.assign(nodes[1] ?? {}, { parentId: 0 });
    nodes.shift();
  });
  await openWindow(store);
  await goTo(page, 'History');
  await page.getByRole('option').nth(1).click();
  await button(page, 'Revert…').click();
  await expect(page.getByRole('group', { name: 'Shelves' })).toContainText('Bring back Stock');
  await button(page, 'Use mine').click();
  await button(page, 'Revert').click();

  await expect(page.getByRole('option')).toHaveCount(4);
  const { nodes } = await store.owner.call('registry.get', {});
  expect(nodes).toContainEqual(expect.objectContaining({ name: 'Shelves', parentId: 1 }));
});

test('History shows who changed a guard', async ({ page, store, openWindow }) => {
  await store.owner.call('guards.set', { ask: [2], maxRows: 50 });
  await openWindow(store);
  await goTo(page, 'History');
  await page.getByRole('tab', { name: 'Guards' }).click();

  await expect(page.getByRole('row', { name: /admin.*SHOP_AGENT_BINS.CmdAdd now asks first/ })).toBeVisible();
});

test("a transfer's confirmation says that the archive is another store's", async ({ page, store, openWindow }) => {
  store.store.name = 'other_shop';
  const buffer = Buffer.from(await exportOf(store));
  await saveEdit(store, ({ nodes }) => Object.assign(nodes[1] ?? {}, { descr: 'Reworded' }));
  await openWindow(store);
  await goTo(page, 'Backup');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: /Compare with an archive/ }).click(),
  ]);
  await chooser.setFiles({ name: 'other.zip', mimeType: 'application/zip', buffer });
  await page.getByRole('listbox').press('Space');
  await page.getByRole('button', { name: /^Transfer/ }).click();

  await expect(page.getByRole('dialog')).toContainText('This archive was made from “other_shop”');
});
