import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fillDemo } from '../demo/fillDemo.ts';
import { startStockStore } from '../demo/tests/stockStore.ts';
import { startServer } from '../electron/server/server.ts';
import { differencesOf, inBrief, withFiles } from '../electron/testing/archives.ts';
import { scratchFolder } from '../electron/testing/testStore.ts';
import { expect, expectAccessible, goTo, screenshots, test } from './fixtures.ts';
import { loadRegistryDump, smallScreenshot } from './shots.ts';

test('an export brings back a deleted command, and the transfer is reverted @full', async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store, { goods: 1 });
  await rm(join(store.store.unitsFolder, 'melbis_agent_task.php'));
  await openWindow(store);
  const dialog = page.getByRole('dialog');
  const compareWith = async (buffer: Buffer) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Compare with an archive' }).click();
    await (await chooser).setFiles({ name: 'monday.zip', mimeType: 'application/zip', buffer });
  };

  await goTo(page, 'Access');
  await page.getByRole('gridcell', { name: 'CmdList, Trainees' }).first().click();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('export backup');
  await page.keyboard.press('Enter');
  const download = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Export what is saved' }).click();
  const archive = await readFile(await (await download).path());
  await expect(page.getByRole('alert')).toContainText('without code: melbis_agent_task.php');
  await screenshots(page, 'backup-export');

  const module = await readFile(join(store.store.unitsFolder, 'melbis_agent_currency.php'), 'utf8');
  await store.writeUnit(
    'melbis_agent_currency.php',
    module.replace('\nfunction', '\n// Edited in the store.\nfunction'),
  );
  await store.rows("DELETE FROM {DBNICK}_agent_tool_command WHERE name = 'CmdPos' ORDER BY id LIMIT 1");
  await store.rows("UPDATE {DBNICK}_agent_tool SET descr = 'Reworded.' WHERE unit = 'melbis_agent_user.php'");
  await compareWith(archive.subarray(0, 500));
  await expect(page.getByRole('alert').last()).toContainText('The archive is damaged');
  await compareWith(archive);
  const transfer = page.getByRole('button', { name: /^Transfer/ });
  await expect(page.getByText('3 differences')).toBeVisible();
  await expect(transfer).toBeDisabled();
  await page.getByRole('option', { name: 'File melbis_agent_currency.php' }).click();
  await expect(page.getByText('Edited in the store').first()).toBeVisible();
  await screenshots(page, 'backup');
  for (const key of ['ArrowUp', 'Space']) await page.keyboard.press(key);
  await expect(page.getByRole('option', { selected: true })).toHaveText('Command CmdPos only in the archive');
  await screenshots(page, 'backup-command');
  await expectAccessible(page);

  await transfer.click();
  await dialog.getByRole('button', { name: 'Transfer' }).click();
  await expect(page.getByText('2 differences')).toBeVisible();
  expect((await differencesOf(store, archive)).map(inBrief)).toEqual([
    'change file melbis_agent_currency.php',
    'change tool melbis_agent_user.php',
  ]);
  await page.getByRole('button', { name: 'Revert' }).click();
  await expect(page.getByText('3 differences')).toBeVisible();

  const tick = async (name: string) => {
    await page.getByRole('option', { name }).click();
    await page.keyboard.press('Space');
  };
  await compareWith(Buffer.from(withFiles(archive, { 'units/melbis_inc_agent_table.php': '<?php\n' })));
  await tick('File melbis_inc_agent_table.php');
  await transfer.click();
  await dialog.getByRole('button', { name: 'Transfer' }).click();
  await expect(page.getByText('would lose Read, which units/melbis_agent_currency.php calls')).toBeVisible();

  await store.rows("DELETE FROM {DBNICK}_agent_tool WHERE name = 'Currencies'");
  await rm(join(store.store.unitsFolder, 'melbis_agent_currency.php'));
  await compareWith(archive);
  await tick('Tool melbis_agent_currency.php');
  await transfer.click();
  await expect(dialog).toContainText(/will not work without them: melbis_agent_currency.php.*holds no grants/s);
  await screenshots(page, 'backup-restore');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await tick('File melbis_agent_currency.php');
  await transfer.click();
  await dialog.getByRole('button', { name: 'Transfer' }).click();
  await expect(page.getByText('1 difference', { exact: false })).toBeVisible();
  expect(await store.run('MELBIS_AGENT_CURRENCY', 'CmdList')).toMatchObject({ verdict: 'done' });

  await page.getByRole('button', { name: 'Close the comparison' }).click();
  await page.getByRole('button', { name: 'Compare with the shipped tools' }).click();
  await expect(page.getByRole('option', { name: 'melbis_agent_task.php only in the archive' })).toBeVisible();
});

test('one button adds Orders and Products to a stock store, and offers to grant them', async ({ page, openWindow }) => {
  await using shop = await startStockStore({ engine: 'MyISAM' }, 20);
  await openWindow(shop);
  const add = page.getByRole('button', { name: 'Add Orders and Products' });
  await expect(add).toBeVisible();
  await screenshots(page, 'add-button');
  await smallScreenshot(page, 'add-button');
  await add.click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('group', { name: 'Orders' }).getByRole('combobox').fill('Managers');
  await page.getByRole('option', { name: /^Managers/ }).click();
  await expectAccessible(page);
  await screenshots(page, 'add-offer');
  await dialog.getByRole('button', { name: 'Review the grants' }).click();
  await screenshots(page, 'add-review');
  await dialog.getByRole('button', { name: /^Save/ }).click();
  await expect(dialog).toBeHidden();
  await expect(add).toBeHidden();
  expect(await shop.tool('ORDER', 'manager')('CmdFind')).toMatchObject({ result: true });
  expect(await shop.tool('PRODUCT', 'manager')('CmdQuery')).toMatchObject({ result: false });
});

test('some tools go to a folder, and an edit made there is transferred @full', async ({ page, store, openWindow }) => {
  await fillDemo(store.store, { goods: 1 });
  await loadRegistryDump(store);
  await openWindow(store);
  const folder = join(await scratchFolder(), 'shop-tools');
  const dialog = page.getByRole('dialog');
  const exportCurrencies = async () => {
    await goTo(page, 'Backup');
    await page.getByRole('button', { name: 'Export to a folder' }).click();
    await dialog.getByRole('combobox', { name: 'Tools' }).fill('Curr');
    await page.keyboard.press('Enter');
  };

  await exportCurrencies();
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(store.folder);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText("the store's own modules lie there");
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await screenshots(page, 'folder-export');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByText(/Tools: 1\..*partial set/)).toBeVisible();
  await screenshots(page, 'folder-exported');
  await smallScreenshot(page, 'folder-screen');

  await page.getByRole('button', { name: 'Compare with a folder' }).click();
  await dialog.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByText('No differences')).toBeVisible();
  const file = join(folder, 'tools/melbis_agent_currency.json');
  await writeFile(file, (await readFile(file, 'utf8')).replace('"descr": "', '$&Edited in git. '));
  await page.getByRole('button', { name: 'Compare again' }).click();
  await page.getByRole('option', { name: 'Tool melbis_agent_currency.php' }).click();
  await page.keyboard.press('Space');
  await expect(page.getByText('Edited in git').first()).toBeVisible();
  await screenshots(page, 'folder-compare');
  await page.getByRole('button', { name: /^Transfer/ }).click();
  await dialog.getByRole('button', { name: 'Transfer' }).click();
  await expect(page.getByText('No differences')).toBeVisible();
  expect(await store.rows("SELECT id FROM {DBNICK}_agent_tool WHERE descr LIKE 'Edited in git%'")).toHaveLength(1);

  const server = await startServer(store.app, { host: '127.0.0.1', port: 0 });
  const { secret } = await store.owner.call('keys.issue', { name: 'test' });
  // The system's folder dialog cannot be driven, so it answers with the browser's own private folder.
  await page.addInitScript((key) => {
    sessionStorage.setItem('toolroom.token', key);
    Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() });
  }, secret);
  try {
    await page.goto(server.url);
    await exportCurrencies();
    await dialog.getByRole('button', { name: 'Choose the folder' }).click();
    await expect(page.getByText(/Tools: 1\./)).toBeVisible();
    await store.rows("UPDATE {DBNICK}_agent_tool SET descr = 'Reworded.'");
    await page.getByRole('button', { name: 'Compare with a folder' }).click();
    await expect(page.getByRole('option', { name: 'Tool melbis_agent_currency.php' })).toBeVisible();
  } finally {
    await server.close();
  }
});
