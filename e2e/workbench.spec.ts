import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { fillDemo } from '../demo/fillDemo.ts';
import { shippedPath } from '../electron/base/paths.ts';
import type { TestStore } from '../electron/testing/testStore.ts';
import { consoleOf } from './consolePane.ts';
import { expect, expectAccessible, screenshots, test } from './fixtures.ts';

const CURRENCY = 'melbis_agent_currency.php';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const code = (page: Page) => page.getByRole('tabpanel', { name: /\.php$/ }).locator('.view-lines');
const problems = (page: Page) => page.getByRole('list', { name: 'Problems of this file' });
const onDisk = (store: TestStore, name: string) => readFile(join(store.folder, 'units', name), 'utf8');

async function openFile(page: Page, name: string) {
  await page.getByRole('tab', { name: 'Module' }).click();
  await button(page, 'Open a module or library').click();
  await page.getByRole('combobox', { name: 'Open a module or library' }).fill(name);
  await page.getByRole('option', { name }).click();
  await expect(page.getByRole('tabpanel', { name })).toBeVisible();
}

/** Types at the end of the line that holds this text. */
async function typeAfter(page: Page, line: string, text: string) {
  await code(page).locator('.view-line', { hasText: line }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

async function complete(page: Page, typed: string, offered: string) {
  await page.keyboard.type(typed);
  await expect(page.locator('.suggest-widget.visible .monaco-list-row.focused')).toContainText(offered);
  await page.keyboard.press('Tab');
}

test('broken code stays a draft through a restart; repaired, it saves, runs, and can be taken back', async ({
  page,
  store,
  openWindow,
}) => {
  await store.addTool('acme_say', { commands: { CmdSay: {} } });
  const lines = [
    '<?php',
    'namespace ACME_SAY;',
    'function CmdSay($u, $p) {',
    "$word = 'old';",
    "return ['result' => true, 'message' => $word]; }",
  ];
  const original = lines.join('\r\n');
  await store.writeUnit('acme_say.php', `\uFEFF${original}`);
  await openWindow(store);
  await openFile(page, 'acme_say.php');

  await typeAfter(page, "'old'", ' $word = 40 + ;');
  await expect(problems(page)).toContainText('syntax error');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert').filter({ hasText: 'was not saved' })).toContainText('line 4');
  expect(await onDisk(store, 'acme_say.php')).toBe(`\uFEFF${original}`);
  await screenshots(page, 'module-refused');

  await openWindow(store);
  await expect(button(page, '1 unsaved module')).toBeVisible();
  await typeAfter(page, '40 +', '');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('2;');
  await store.writeUnit('acme_say.php', `${original} // theirs`);
  await page.keyboard.press('ControlOrMeta+s');
  await button(page, 'Compare and choose').click();
  await expect(page.getByRole('dialog')).toContainText('// theirs');
  await screenshots(page, 'module-conflict');
  await button(page, 'Keep mine').click();
  await typeAfter(page, '40 +', '');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('region', { name: 'What the agent reads' })).toContainText('"42"');
  await button(page, 'Save module').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  expect(await onDisk(store, 'acme_say.php')).toBe(original.replace("'old';", "'old'; $word = 40 + 2;"));
  expect(await store.run('ACME_SAY', 'CmdSay')).toMatchObject({ message: '42' });

  await button(page, 'Versions').click();
  await button(page, /found on disk/).click();
  await expect(page.locator('.monaco-diff-editor')).toContainText('// theirs');
  await screenshots(page, 'module-versions');
  await expectAccessible(page);
  await button(page, 'Restore to the editor').click();
  await button(page, 'Save module').click();
  await expect.poll(() => onDisk(store, 'acme_say.php')).toBe(`${original} // theirs`);

  await store.writeUnit('acme_say.php', `${original} // later`);
  await expect(code(page)).toContainText('// later', { timeout: 20_000 });
});

test('the editor knows fields, methods, libraries and tables, and fixes what Check finds @full', async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store);
  const manifest = JSON.parse(await onDisk(store, 'melbis_agent_currency.json'));
  await openWindow(store);
  await expect(button(page, 'No problems')).toBeVisible();
  await openFile(page, CURRENCY);

  await typeAfter(page, 'function CmdAdd', '');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await complete(page, 'MELBIS()->SqlSelectV', 'SqlSelectValue');
  await complete(page, '(1, "FROM {DBNICK}_curr', 'currency');
  await complete(page, ' WHERE prov', 'provider_id');
  await complete(page, '", $mParam[\'mult', 'multiplex');
  await page.keyboard.type("']);");
  await page.keyboard.press('Enter');
  await complete(page, 'TABLE\\TreeSh', 'TreeShift');
  await page.keyboard.type("($mParam['nmae'], $mParam['colour'], SYS\\TablesLock([]));");

  await expect(problems(page).getByRole('listitem')).toHaveCount(3);
  // The list of problems has covered the line.
  await page.keyboard.press('ArrowDown');
  await expect(page.locator('.squiggly-warning')).toHaveCount(2);
  await code(page).getByText("'multiplex'").first().hover();
  await expect(page.locator('.monaco-hover:not(.hidden)')).toContainText('float');
  await screenshots(page, 'module');
  await page.mouse.move(0, 0);
  await expectAccessible(page);

  await code(page).getByText("'nmae'").click();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('Change to name');
  await page.keyboard.press('Enter');
  await button(page, 'Declare the field colour').click();
  await button(page, 'Use the library SYS').click();
  await expect(problems(page)).toHaveCount(0);
  await expect(code(page)).toContainText('use MELBIS_INC_AGENT_SYSTEM as SYS;');

  await button(page, 'Manifest').click();
  await expect(page.getByRole('checkbox', { name: /melbis_inc_agent_system/ })).toBeChecked();
  await page.getByRole('textbox', { name: 'Description' }).fill('Rates');
  await screenshots(page, 'module-manifest');
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  const saved = await onDisk(store, CURRENCY);
  expect(saved).toContain(`->SqlSelectValue(1, "FROM {DBNICK}_currency WHERE provider_id", $mParam['multiplex']);`);
  expect(saved).toContain("TABLE\\TreeShift($mParam['name'], $mParam['colour']");
  expect(JSON.parse(await onDisk(store, 'melbis_agent_currency.json'))).toEqual({
    ...manifest,
    description: 'Rates',
    includes: [...manifest.includes, 'melbis_inc_agent_system.php=1'],
  });

  await button(page, 'Code').click();
  await page.locator('.codelens-decoration a', { hasText: 'Try' }).nth(1).click();
  const consolePane = page.getByRole('region', { name: 'Console' });
  await expect(consolePane.getByRole('textbox', { name: 'multiplex', exact: true })).toBeVisible();

  await typeAfter(page, 'TreeShift', '');
  // Past the alias, which leads to the library's top.
  for (const key of ['Home', ...Array(8).fill('ArrowRight'), 'F12']) await page.keyboard.press(key);
  await expect(page.getByRole('tab', { name: 'melbis_inc_agent_table.php', selected: true })).toBeVisible();
  await expect(code(page)).toContainText('function TreeShift(');
  await screenshots(page, 'module-library');
  await button(page, 'Manifest').click();
  await page.getByRole('textbox', { name: 'Alias' }).fill('ROWS');
  await openFile(page, CURRENCY);
  await expect(problems(page)).toContainText('melbis_inc_agent_table.php publishes ROWS');
  await page.getByRole('tab', { name: 'melbis_inc_agent_table.php' }).click();

  await page.keyboard.press('ControlOrMeta+p');
  await screenshots(page, 'module-open');
  await expectAccessible(page);
  await page.getByRole('option', { name: CURRENCY }).click();
  await expect(page.getByRole('textbox', { name: `Code of ${CURRENCY}` })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('a tool whose module is absent says so, and one started from a table runs', async ({
  page,
  store,
  openWindow,
}) => {
  await store.addTables({
    bin: 'id INT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY, name CHAR(30) NOT NULL, size INT, secret CHAR(9)',
  });
  await store.addTool('acme_agent_bin', { commands: {} });
  await store.addTool('acme_agent_old', { commands: { CmdUpdate: { size: 'int=big' }, CmdRemove: {} }, php: '' });
  await openWindow(store);
  await button(page, '4 errors, 2 warnings').click();
  await screenshots(page, 'problems');
  await expectAccessible(page);
  await button(page, /acme_agent_bin.php does not exist/).click();
  await expect(page.getByText('This tool has no module')).toBeVisible();
  await screenshots(page, 'module-absent');

  await button(page, 'Start from a table').click();
  await page.getByRole('combobox', { name: 'Table' }).fill('bin');
  await page.getByRole('option', { name: 'bin' }).click();
  await expect(page.getByRole('dialog')).toContainText('Left out as secret');
  await screenshots(page, 'module-from-table');
  await button(page, 'Create').click();
  await expect(button(page, '3 errors, 2 warnings')).toBeVisible();
  await screenshots(page, 'module-made');
  await button(page, 'Save module').click();
  await button(page, /Review and save/).click();
  await page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  expect(await store.run('ACME_AGENT_BIN', 'CmdAdd', { name: 'Top', size: 3 })).toMatchObject({ result: true });
  expect(await store.rows('SELECT id, name, size FROM {DBNICK}_bin')).toEqual([{ id: 1, name: 'Top', size: 3 }]);
});

test("the manual's stock tool is registered by quick fixes, crashes, is mended and becomes a test", async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store, { goods: 20 });
  await store.addTool('acme_agent_stock', { name: 'Stock', commands: { CmdLow: { below: 'int=3' } } });
  const manual = await readFile(shippedPath('docs/modules.md'), 'utf8');
  const blocks = [...manual.matchAll(/```php\n(.*?)```/gs)].map(([, block]) => block?.replace(/^ {3}/gm, ''));
  const stock = () => store.rows('SELECT how FROM ms_store WHERE id = 5');
  const [before] = await stock();
  const con = consoleOf(page);
  await openWindow(store);
  await page.getByRole('treeitem', { name: 'Stock' }).click();
  await page.getByRole('tab', { name: 'Module' }).click();
  await button(page, 'Start from a skeleton').click();
  await expect(code(page)).toContainText('CmdLow is not written yet');
  await expect(page.getByRole('textbox', { name: /^Code of/ })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+a');
  await page.evaluate((text) => navigator.clipboard.writeText(text), blocks.slice(0, 2).join('\n'));
  await page.keyboard.press('ControlOrMeta+v');
  await button(page, 'Save module').click();

  for (const fix of ['Register CmdAdjust', 'Declare the field id', 'Declare the field by'])
    await button(page, fix).click();
  await code(page).getByText('CmdAdjust').click();
  await page.keyboard.press('F6');
  await expect(con.pane).toContainText('Save this command to call it');
  await page.locator('.codelens-decoration a:visible', { hasText: '2 fields' }).click();
  for (const index of [0, 1]) {
    await page.getByRole('row').getByLabel('Type').nth(index).selectOption('int');
    await page.getByRole('row').getByLabel('Required').nth(index).check();
  }
  await con.button('Review').click();
  await page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();
  await con.field('id').fill('5');
  await con.field('by').fill('10');
  await con.answered(() => page.keyboard.press('ControlOrMeta+Enter'));
  await expect(con.answer).toContainText('Undefined array key "stock"');
  await con.pane.getByRole('button', { name: /acme_agent_stock.php:\d+/ }).click();
  await expect(page.getByRole('textbox', { name: /^Code of/ })).toBeFocused();
  await screenshots(page, 'manual-crash');

  // The first press stops where the line wraps.
  for (let presses = 0; presses < 2; presses++) await page.keyboard.press('Shift+End');
  await page.keyboard.insertText("return ['result' => true, 'message' => 'The stock was ' . $row['how']];");
  await con.answered(() => page.keyboard.press('ControlOrMeta+Enter'));
  await expect(con.answer).toContainText(`${before?.how} → ${Number(before?.how) + 10}`);
  await screenshots(page, 'manual-mended');
  await con.button('Save this call').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await con.tab('Saved calls');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(con.pane).toContainText('1 passed, 0 failed');
  expect(await stock()).toEqual([before]);
});
