import { appendFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import type { Locator, Page } from '@playwright/test';
import { dataPath, shippedPath } from '../../electron/base/paths.ts';
import { connectDirect } from '../../electron/client/direct.ts';
import { writeXlsx } from '../../shared/sheets/writeXlsx.ts';
import { chooseTool, consoleOf, dropFile } from '../consolePane.ts';
import { expect, goTo, SMALLEST, screenshots, test } from '../fixtures.ts';

const SAMPLE_CALLS: [login: string, unit: string, command: string, params: object][] = [
  ['manager', 'TOOLROOM_AGENT_PRODUCT', 'CmdTopicList', {}],
  ['trainee', 'MELBIS_AGENT_CURRENCY', 'CmdList', {}],
  ['editor', 'MELBIS_AGENT_CURRENCY', 'CmdList', {}],
  ['manager', 'MELBIS_AGENT_CURRENCY', 'CmdUpdate', { id: 3, rate: 41.75 }],
  ['manager', 'MELBIS_AGENT_CURRENCY', 'CmdUpdate', { id: 3, multiplex: 41.75 }],
];

/** For screens that would be half empty in a full window. */
const COMPACT = { width: 1200, height: 720 };

const PRICE_LIST = [
  ['Sample price list'],
  [],
  ['Article', 'Name', 'Price', 'In stock'],
  ['SAMPLE-00101', 'Steel tray, white', '18.50', '40'],
  ['SAMPLE-00102', 'Bamboo shelving kit, black', '495.00', '6'],
  ['SAMPLE-00103', 'Walnut desk, grey', 'on request', '2'],
  ['SAMPLE-99999', 'Enamel mug', '7.00', '120'],
];

const agentOf = (folder: string, login: string) =>
  connectDirect({ folder, login }, { door: 'mcp', client: 'Sample agent' });

/** A repricing that is marked "Ask first", and the manual's own example of a proposal. */
async function makeSampleRequests(folder: string) {
  const [unit, command] = ['TOOLROOM_AGENT_PRODUCT', 'CmdReprice'];
  const owner = await connectDirect({ folder }, { door: 'cli', client: 'Sample agent' });
  await owner.call('guards.set', { ask: [`${unit}.${command}`] });
  await owner.close();
  const manager = await agentOf(folder, 'manager');
  const query = { store: { field: 'id', op: 'in', value: [7, 8, 9] } };
  await manager.call('tools.run', { unit, command, params: JSON.stringify({ query, percent: 7 }) });
  await manager.close();
  const agent = await agentOf(folder, 'developer');
  const example = JSON.parse(/```json\n(.*?)```/s.exec(await agent.call('proposals.guide', {}))?.[1] ?? '');
  await agent.call('proposals.propose', { ...example, try: [{ command: 'CmdLow', params: '{"below": 1}' }] });
  await agent.close();
}

async function makeSampleCalls(folder: string) {
  for (const [login, unit, command, params] of SAMPLE_CALLS) {
    const client = await agentOf(folder, login);
    await client.call('tools.run', { unit, command, params: JSON.stringify(params) });
    await client.close();
  }
}

test("the manual's pictures", async ({ page, openWindow }) => {
  test.setTimeout(600_000);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const picture = async (name: string, part: Page | Locator = page) => {
    await page.mouse.move(0, 0);
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    // Monaco colours its text a moment after showing it.
    await page.waitForTimeout(1000);
    // Square corners, or a dialog's own picture would show the backdrop behind them.
    const style = part === page ? '' : '[role=dialog] { border-radius: 0 !important }';
    await part.screenshot({ path: shippedPath(`docs/images/${name}.png`), animations: 'disabled', style });
    await screenshots(page, name);
  };
  const inSize = async (size: { width: number; height: number }, work: () => Promise<void>) => {
    const usual = page.viewportSize() ?? size;
    await page.setViewportSize(size);
    await work();
    await page.setViewportSize(usual);
  };
  const console = consoleOf(page);
  const dialog = page.getByRole('dialog');

  await openWindow();
  await inSize(SMALLEST, () => picture('start'));
  await page.getByRole('button', { name: 'Open the demo store' }).click();
  await page.getByRole('treeitem', { name: 'Currencies' }).click({ timeout: 90_000 });
  await makeSampleCalls(dataPath('demo'));

  await page.getByRole('option', { name: 'CmdUpdate' }).click();
  await console.field('id').fill('3');
  await console.field('multiplex').fill('42.25');
  await console.rehearse();
  await picture('tools');

  await page.getByRole('tab', { name: 'Module' }).click();
  await expect(page.locator('.view-lines')).toContainText('CmdUpdate');
  await console.chooseCommand('CmdList');
  await console.rehearse();
  await picture('module');

  await goTo(page, 'Activity');
  await expect(page.getByText('Conversation of manager').first()).toBeVisible();
  await page.locator('tbody tr').filter({ hasText: 'CmdPriceImport' }).click();
  await expect(button('Undo…')).toBeVisible();
  await picture('activity');
  await button('Undo…').click();
  await expect(dialog).toContainText('17.90');
  await picture('undo');
  await page.keyboard.press('Escape');

  await button('Find a product or order').click();
  await page.keyboard.type('SAMPLE-00101');
  await page.getByRole('option', { name: /^Sample steel tray 101/ }).click();
  await expect(button('Put back…')).toBeVisible();
  await picture('history', dialog.last());
  await page.keyboard.press('Escape');

  await makeSampleRequests(dataPath('demo'));
  await goTo(page, 'Waiting');
  await inSize(COMPACT, async () => {
    await page.getByRole('button', { name: /CmdReprice/ }).click();
    await expect(button('Approve and run')).toBeVisible();
    await expect(page.getByText('is waiting for your decision')).toHaveCount(0, { timeout: 30_000 });
    await picture('waiting');
    await page.getByRole('button', { name: /^New tool: / }).click();
    await expect(button('Publish')).toBeVisible();
    await picture('proposal');
  });

  await goTo(page, 'Tools');
  await page.getByRole('tab', { name: 'Commands' }).click();
  await chooseTool(page, 'Products');
  await page.getByRole('option', { name: 'CmdPriceImport' }).click();
  await dropFile(page, console.field('rows'), 'sample-list.xlsx', Buffer.from(writeXlsx(PRICE_LIST)));
  await expect(dialog.getByRole('status')).toContainText('Rows taken');
  await picture('price-columns', dialog);
  await button('Use these columns').click();
  await console.rehearse();
  await picture('price-list', console.pane);

  await appendFile(dataPath('demo/units/melbis_agent_currency.php'), '\n// A sample edit, made in this store.\n');
  await goTo(page, 'Backup');
  await page.getByRole('button', { name: 'Compare with the shipped tools' }).click();
  await page.getByRole('option', { name: 'File melbis_agent_currency.php' }).click();
  await expect(page.getByText('A sample edit').first()).toBeVisible();
  await inSize(COMPACT, () => picture('backup'));

  await goTo(page, 'Connect');
  await page.getByRole('combobox', { name: 'Employee' }).click();
  await page.getByRole('option', { name: /manager/ }).click();
  await page.getByRole('combobox', { name: 'Client' }).click();
  await page.getByRole('option', { name: 'Claude Desktop' }).click();
  await button('Check connection').click();
  await expect(page.getByText('Connected as')).toBeVisible();
  // This computer's folders and certificates would mean nothing to a reader.
  await page.getByRole('region', { name: 'Configuration' }).evaluate(
    (block, [installation, data]) => {
      block.textContent = block.textContent
        .replaceAll(installation, '/opt/toolroom')
        .replaceAll(data, '/srv/toolroom')
        .replace(/ *"NODE_EXTRA_CA_CERTS".*\n/, '');
    },
    [shippedPath(), dataPath()],
  );
  await page.getByText(/^2\. Add this to/).evaluate((heading, home) => {
    heading.textContent = heading.textContent.replace(home, '~');
  }, homedir());
  await inSize(COMPACT, () => picture('connect'));

  await goTo(page, 'Access');
  await page.getByRole('gridcell', { name: 'CmdList, Trainees' }).first().click();
  await picture('access');

  await goTo(page, 'Tools');
  await chooseTool(page, 'Currencies');
  await page.getByRole('option', { name: 'CmdUpdate' }).click();
  await page
    .getByRole('row')
    .filter({ has: button('Select or drag name') })
    .getByLabel('Required')
    .check();
  await button('Review and save').click();
  await expect(dialog).toContainText('refused');
  await picture('review', dialog);
});
