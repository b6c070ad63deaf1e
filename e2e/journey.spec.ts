import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { dataPath } from '../electron/base/paths.ts';
import { runCli } from '../electron/testing/runCli.ts';
import { consoleOf } from './consolePane.ts';
import { expect, goTo, test } from './fixtures.ts';

// On one line, so that the editor has nothing to indent.
const MODULE =
  '<?php namespace SHOP_AGENT_RATES; function CmdCount($mUserId, $mParam) { ' +
  "$rows = MELBIS()->SqlSelect(__LINE__, 'SELECT id FROM {DBNICK}_currency WHERE id >= :FROM', $mParam); " +
  "return ['result' => true, 'message' => count($rows) . ' currencies']; }";

test('from the first screen to an export: a new tool is refused to one employee and answers another @full', async ({
  page,
  openWindow,
}) => {
  test.slow();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const console = consoleOf(page);

  await test.step('open the demo', async () => {
    await openWindow();
    await page.getByRole('button', { name: 'Open the demo store' }).click();
    await expect(page.getByRole('treeitem', { name: 'Currencies' })).toBeVisible({ timeout: 90_000 });
  });

  await test.step('describe a tool, a command and a field, and grant the command', async () => {
    await button('New tool').click();
    await page.getByLabel('Tool name').fill('Rates');
    await page.getByLabel('Tool description').fill('Counts currencies.');
    await button('New command').click();
    await page.getByLabel('Command name').fill('CmdCount');
    await button('New field').click();
    await page.keyboard.type('from');
    await page.getByRole('row').getByLabel('Type').selectOption('int');
    await page.getByRole('row').getByLabel('Required').check();
    await page.getByRole('combobox', { name: 'Grant to a group or person' }).fill('manager');
    await page
      .getByRole('option', { name: /\bmanager\b/ })
      .last()
      .click();
    await button('Review and save').click();
    await expect(page.getByRole('dialog')).toContainText('CmdCount');
    await button('Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('write its module', async () => {
    await page.getByRole('tab', { name: 'Module' }).click();
    await button('Start from a skeleton').click();
    await page.getByRole('textbox', { name: 'Code of shop_agent_rates.php' }).focus();
    await page.keyboard.press('ControlOrMeta+a');
    await page.evaluate((text) => navigator.clipboard.writeText(text), MODULE);
    await page.keyboard.press('ControlOrMeta+v');
    await button('Save module').click();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  });

  await test.step('call it as two employees', async () => {
    await console.field('from').fill('2');
    await console.callAs('trainee');
    await console.run();
    await expect(console.agentText).toContainText(/"result": ?false.*CmdCount/s);
    await console.callAs('manager');
    await console.run();
    await expect(console.agentText).toContainText(/"result": ?true, ?"message": ?"2 currencies"/);
  });

  await test.step('the terminal gets the same answer', async () => {
    const call = ['call', 'SHOP_AGENT_RATES', 'CmdCount', '--params', '{"from":2}', '--store', dataPath('demo')];
    expect((await runCli([...call, '--as', 'manager'])).stdout).toContain('2 currencies');
  });

  await test.step('after a restart, the export holds it', async () => {
    await openWindow();
    await expect(page.getByRole('treeitem', { name: 'Rates' })).toBeVisible();
    await goTo(page, 'Backup');
    const [download] = await Promise.all([page.waitForEvent('download'), button('Export').click()]);
    const files = unzipSync(await readFile(await download.path()));
    const text = (name: string) => new TextDecoder().decode(files[name]);
    expect(text('units/shop_agent_rates.php')).toBe(MODULE);
    expect(text('tools/shop_agent_rates.json')).toMatch(/CmdCount.*"from"/s);
  });
});
