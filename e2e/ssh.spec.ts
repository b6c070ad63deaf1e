import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { connectOverSsh } from '../electron/ssh/connect.ts';
import { photoOf, startDemoStore } from '../electron/testing/demoStore.ts';
import { type SshHost, startSshHost } from '../electron/testing/sshHost.ts';
import { chooseTool, consoleOf, dropFile } from './consolePane.ts';
import { expect, expectAccessible, goTo, screenshots, sharedStore, smallScreenshot, test } from './fixtures.ts';

test.skip(process.platform !== 'linux', 'The host is a Linux one.');

const shop = sharedStore(() => startDemoStore());
let host: SshHost;
test.beforeAll(async () => {
  host = await startSshHost();
});
test.afterAll(() => host[Symbol.dispose]());

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function submitForm(page: Page) {
  await page.getByRole('button', { name: 'Open over SSH' }).click();
  await page.getByLabel('Host').fill('127.0.0.1');
  await page.getByLabel('Port').fill(String(host.wire.port));
  await page.getByLabel('User').fill(host.user);
  await button(page, 'Key file').click();
  await page.getByLabel('Key file').fill(host.keyFile);
  await page.getByLabel('Store folder').fill(shop.folder);
  await page.keyboard.press('Enter');
}

test('over SSH: trust the host, edit, grant, save a module, call with a photo, undo and export @full', async ({
  page,
  openWindow,
}) => {
  test.slow();
  const console = consoleOf(page);
  const photos = async () => ({
    rows: (await shop.rows('SELECT id FROM ms_files_store')).length,
    files: (await readdir(join(shop.folder, 'files'), { recursive: true })).filter((name) => name.endsWith('.gif'))
      .length,
  });

  await test.step('open', async () => {
    await openWindow();
    await submitForm(page);
    await expect(page.getByRole('alert')).toContainText(host.fingerprint);
    await screenshots(page, 'ssh-trust');
    await expectAccessible(page);
    await button(page, 'Trust this host').click();
    await expect(page.locator('[aria-current=step]')).toContainText('Copy Toolroom');
    await expect(page.getByRole('treeitem', { name: 'Currencies' })).toBeVisible({ timeout: 90_000 });
  });

  await test.step('edit and grant', async () => {
    await chooseTool(page, 'Currencies');
    await page.getByLabel('Tool name').fill('Rates');
    await button(page, 'New command').click();
    await page.getByLabel('Command name').fill('CmdCount');
    await page.getByRole('combobox', { name: 'Grant to a group or person' }).fill('manager');
    await page
      .getByRole('option', { name: /\bmanager\b/ })
      .last()
      .click();
    await button(page, 'Review and save').click();
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    const granted = `SELECT t.name FROM ms_agent_tool t JOIN ms_agent_tool_command c ON c.tool_id = t.id
      JOIN ms_agent_tool_right r ON r.command_id = c.id WHERE c.name = 'CmdCount'`;
    expect(await shop.column(granted)).toEqual(['Rates']);
  });

  await test.step('save a module', async () => {
    await page.getByRole('tab', { name: 'Module' }).click();
    await page.getByRole('textbox', { name: 'Code of melbis_agent_currency.php' }).focus();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.insertText('// Saved over SSH');
    await button(page, 'Save module').click();
    await expect
      .poll(() => readFile(join(shop.folder, 'units/melbis_agent_currency.php'), 'utf8'))
      .toContain('over SSH');
  });

  const before = await photos();
  await test.step('call with a photo', async () => {
    await chooseTool(page, 'Products');
    await console.chooseCommand('CmdPhotoAdd');
    await dropFile(
      page,
      console.button('Drop files here, or choose them'),
      'Фото.gif',
      Buffer.from(photoOf(1).content),
    );
    await console.field('elem_id').fill('1');
    await console.run();
    expect(await photos()).toEqual({ rows: before.rows + 1, files: before.files + 1 });
  });

  await test.step('undo', async () => {
    await goTo(page, 'Activity');
    await button(page, 'Changed something').click();
    await page
      .getByRole('row', { name: /CmdPhotoAdd/ })
      .first()
      .click();
    await button(page, 'Undo…').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
    await expect.poll(photos).toEqual(before);
  });

  await test.step('after a restart, export', async () => {
    await openWindow();
    await goTo(page, 'Backup');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
    const files = unzipSync(await readFile(await download.path()));
    expect(new TextDecoder().decode(files['units/melbis_agent_currency.php'])).toContain('over SSH');
  });

  await test.step('after a restart with a silent host, cancel', async () => {
    host.wire.isSilent = true;
    await Promise.all([
      openWindow(),
      page
        .getByRole('dialog', { name: /^Opening/ })
        .getByText('Cancel')
        .click(),
    ]);
    await expect(page.getByRole('list', { name: 'Recent stores' })).toBeVisible();
    host.wire.isSilent = false;
  });
});

test('over SSH: a draft outlives a dropped link, an agent is set up, and Toolroom is removed @full', async ({
  page,
  openWindow,
}) => {
  await host.trust();
  await openWindow();
  await smallScreenshot(page, 'ssh-form', () => page.getByRole('button', { name: 'SSH' }).first().click());
  await submitForm(page);
  await expect(page.getByRole('navigation')).toBeVisible({ timeout: 90_000 });
  await goTo(page, 'Tools');
  await chooseTool(page, 'Products');
  await page.getByRole('tab', { name: 'Commands' }).click();
  await page.getByText('About this tool').click();
  await page.getByLabel('Tool name').fill('Goods');

  host.wire.isDown = true;
  host.wire.cut();
  await goTo(page, 'History');
  await expect(page.locator('footer')).toContainText('Connection lost');
  await screenshots(page, 'ssh-lost');
  host.wire.isDown = false;
  await expect(page.locator('footer')).toContainText(`127.0.0.1:${host.wire.port}`);
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await shop.column("SELECT name FROM ms_agent_tool WHERE name = 'Goods'")).toHaveLength(1);

  await page.keyboard.press('Control+,');
  await page.getByLabel('Memory limit').fill('256');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Settings saved')).toBeVisible();

  await host.addCrontab();
  await goTo(page, 'Activity');
  await page.getByRole('tab', { name: 'Schedules' }).click();
  await expect(page.getByRole('main')).toContainText('Schedules run only while Toolroom is open');
  await screenshots(page, 'ssh-keeper-off');
  await page.getByLabel('Keep Toolroom running on the host').click();
  await expect(page.getByRole('main')).toContainText('Toolroom on the host runs the schedules', { timeout: 60_000 });
  await smallScreenshot(page, 'ssh-keeper-on');

  await goTo(page, 'Connect');
  await expect(page.getByRole('main')).toContainText(
    new RegExp(`--ssh.*${host.address}.*--ssh-key.*mcp.*--store`, 's'),
  );

  const recent = page.getByRole('list', { name: 'Recent stores' }).getByText(`ssh://${host.address}`);
  const remove = async () => {
    await page.getByRole('button', { name: /^Store:/ }).click({ timeout: 60_000 });
    await page.getByRole('menuitem', { name: 'Remove Toolroom from the host' }).click();
    await button(page, 'Remove').click();
  };
  const target = { address: host.address, keyFile: host.keyFile, folder: shop.folder };
  const agent = await connectOverSsh(target, { door: 'mcp', client: 'test' });
  await remove();
  await expect(page.getByRole('alert').filter({ hasText: 'still using Toolroom' })).toBeVisible({ timeout: 60_000 });
  await agent.close();

  host.wire.isSilent = true;
  await recent.click();
  await expect(page.getByRole('dialog').locator('[aria-current=step]')).toHaveText('Sign in');
  await screenshots(page, 'ssh-silent');
  await smallScreenshot(page, 'ssh-silent');
  await button(page, 'Cancel').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  host.wire.isSilent = false;

  await recent.click();
  await remove();
  await expect(recent).toBeVisible();
  await smallScreenshot(page, 'ssh-recent');
  expect(existsSync(host.guestHome)).toBe(false);
  expect(await host.guests()).toEqual([]);
});
