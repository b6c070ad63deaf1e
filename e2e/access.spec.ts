import { readFile } from 'node:fs/promises';
import { fillDemo } from '../demo/fillDemo.ts';
import { expect, expectAccessible, goTo, screenshots, test } from './fixtures.ts';

test('the owner adds an employee, grants a tool in bulk, fixes what stops them and sees what they see', async ({
  page,
  store,
  openWindow,
}) => {
  const php = "function CmdAdd($u) { return ['result' => MELBIS()->SysOperRight($u, 'PUT_BRAND')]; }";
  await store.addTool('shop_agent_brand', { name: '=Brands', commands: { CmdList: {}, CmdAdd: {} }, php });
  await openWindow(store);
  await goTo(page, 'Access');
  const dialog = page.getByRole('dialog');
  const cell = (name: string) => page.getByRole('gridcell', { name });

  await page.getByRole('tab', { name: 'People', exact: true }).click();
  await page.getByRole('button', { name: 'New group' }).click();
  await dialog.getByLabel('Name').fill('Sales');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await page.getByRole('button', { name: 'New employee' }).click();
  await dialog.getByLabel('Name').fill('Sample clerk');
  await dialog.getByLabel('Login').fill('ADMIN');
  await dialog.getByLabel('Group', { exact: true }).selectOption('Sales');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('is taken');
  await screenshots(page, 'access-employee');
  await dialog.getByLabel('Login').fill('clerk');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'New password' }).click();
  await expect(dialog.getByRole('region', { name: 'New password' })).toHaveText(/^\w{16}$/);
  await dialog.getByRole('button', { name: 'Close' }).click();

  await page.getByRole('tab', { name: 'Commands' }).click();
  await expect(page.getByRole('rowheader', { name: 'CmdAdd' })).toContainText('also needs PUT_BRAND');
  await cell('=Brands, Administrators').click({ position: { x: 4, y: 4 } });
  for (const key of ['ArrowRight', 'Space', 'End', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await expect(cell('CmdList, Sales')).toHaveAttribute('title', 'own grant · not saved yet');
  const details = page.getByRole('status').filter({ hasText: 'Sample clerk · =Brands · CmdAdd' });
  await expect(details).toContainText('through the group Sales');
  await screenshots(page, 'access-flags');
  await details.getByRole('button', { name: 'Give the rights' }).click();
  await details.getByRole('button', { name: 'Give the right', exact: true }).click();
  await expect(cell('CmdAdd, Sample clerk')).toHaveAttribute('title', 'through the group Sales');
  expect(await store.rows('SELECT id FROM {DBNICK}_agent_tool_right')).toEqual([]);

  await page.keyboard.press('Control+s');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog).toBeHidden();
  await expect(cell('CmdList, Sales')).toHaveAttribute('title', 'own grant');
  expect(await store.rows('SELECT group_id FROM {DBNICK}_agent_tool_right')).toEqual([
    { group_id: 2 },
    { group_id: 2 },
  ]);

  await page.getByRole('searchbox', { name: 'Find a tool or command' }).fill('brand add');
  await page.getByRole('searchbox', { name: 'Find a person or group' }).fill('sales');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  expect((await readFile(await (await download).path(), 'utf8')).split('\r\n')).toEqual([
    '\uFEFFTool,Address,Command,also needs,Sales (group),Sample clerk (clerk)',
    "'=Brands,SHOP_AGENT_BRAND,CmdAdd,PUT_BRAND,own grant,through the group Sales",
    '',
  ]);

  await page.getByRole('button', { name: 'View as…' }).click();
  await dialog.getByRole('combobox', { name: 'Choose an employee' }).fill('clerk');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('region')).toHaveText(await store.as(2).call('tools.list', {}));
  await screenshots(page, 'access-view-as');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Back to my own view' }).click();

  await page.getByRole('tab', { name: 'Changes to people' }).click();
  await expect(page.getByRole('listbox').getByRole('option').first()).toContainText('admin Gave PUT_BRAND to clerk');
  await screenshots(page, 'access-log');
});

test('a new employee gets three commands, and their agent connects', async ({ page, store, openWindow }) => {
  await fillDemo(store.store, { goods: 1 });
  await openWindow(store);
  const dialog = page.getByRole('dialog');
  await page.getByRole('treeitem').first().click();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('new employee');
  await page.keyboard.press('Enter');
  await dialog.getByLabel('Name').fill('Sample clerk');
  await dialog.getByLabel('Login').fill('clerk');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await screenshots(page, 'access-newcomer');

  await page.getByRole('button', { name: 'Choose commands' }).click();
  await expect(page.getByRole('columnheader')).toHaveText(['Command', /Sample clerk/]);
  await page.getByRole('gridcell', { name: 'CmdList, Sample clerk' }).first().click();
  for (const key of ['ArrowDown', 'Space', 'ArrowDown', 'Space', 'Control+s']) await page.keyboard.press(key);
  await expect(dialog).toContainText('Sample clerk will gain 3 commands');
  await screenshots(page, 'review-newcomer');
  await dialog.getByRole('button', { name: 'Give the rights' }).click();
  await expect(dialog).not.toContainText('AGENT_TOOL_RUN');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog).toBeHidden();

  await goTo(page, 'Connect');
  await page.getByRole('combobox', { name: 'Employee' }).click();
  await page.getByRole('option', { name: 'Sample clerk' }).click();
  await page.getByRole('button', { name: 'Check connection' }).click();
  await expect(page.getByText(/Connected as clerk.*may call 3 commands/)).toBeVisible({ timeout: 30_000 });
});

test('a blocked holder is flagged, and without the rights the screen is read-only and says why', async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store, { goods: 1 });
  await openWindow(store);
  await goTo(page, 'Access');
  await expect(page.getByRole('gridcell', { name: 'CmdList, Sample developer' }).first()).toHaveAttribute(
    'title',
    /PUT_AGENT_OPTION/,
  );
  await screenshots(page, 'access');
  await expectAccessible(page);
  await page.getByRole('button', { name: /needs? attention/ }).click();
  await page.getByRole('option', { name: 'Sample former employee' }).click();
  await expect(page.getByText('has commands, but is blocked')).toBeVisible();
  await screenshots(page, 'access-people');
  await expectAccessible(page);

  await openWindow(store, { login: 'manager' });
  await goTo(page, 'Access');
  await expect(page.getByRole('main').getByRole('note')).toContainText('PUT_AGENT_OPTION');
  const cell = page.getByRole('gridcell', { name: 'CmdList, Trainees' }).first();
  await cell.click();
  await expect(page.getByRole('status').filter({ hasText: 'Trainees' })).toContainText('not granted');
  await expect(cell).toHaveAttribute('aria-readonly', 'true');
  await page.getByRole('tab', { name: 'People', exact: true }).click();
  await expect(page.getByRole('main').getByRole('note')).toContainText('PUT_USERS');
  await expect(page.getByRole('button', { name: 'New employee' })).toBeDisabled();
});
