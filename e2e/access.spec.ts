import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { startDemoStore } from '../electron/testing/demoStore.ts';
import { expect, goTo, sharedStore, test } from './fixtures.ts';
import { expectAccessible, screenshots } from './shots.ts';

const shop = sharedStore(() => startDemoStore({}, 1));

const AGENT = ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN'];
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function commandId(unit: string, name: string) {
  const [id] = await shop.column(`SELECT c.id FROM ms_agent_tool_command c JOIN ms_agent_tool t ON t.id = c.tool_id
    WHERE t.unit = 'melbis_agent_${unit}.php' AND c.name = '${name}'`);
  return Number(id);
}

/** An employee who is granted the list of currencies, whose module checks GET_CURRENCY. */
async function addCurrencyReader(login: string, operations = AGENT) {
  const id = await shop.addUser(login, operations);
  await shop.insert('agent_tool_right', { command_id: await commandId('currency', 'CmdList'), user_id: id });
  return id;
}

async function showMatrix(page: Page, commands: string, people: string) {
  await goTo(page, 'Access');
  await page.getByRole('searchbox', { name: 'Find a tool or command' }).fill(commands);
  await page.getByRole('searchbox', { name: 'Find a person or group' }).fill(people);
}

async function showPerson(page: Page, name: string) {
  await goTo(page, 'Access');
  await page.getByRole('tab', { name: 'People', exact: true }).click();
  await page.getByRole('searchbox', { name: 'Find a person or group' }).fill(name);
}

async function tickRight(page: Page, code: string) {
  await page.getByRole('searchbox', { name: 'Find a right' }).fill(code);
  await page.getByRole('option', { name: code }).locator('[data-tick]').click();
}

async function exportCsv(page: Page) {
  const download = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  return (await readFile(await (await download).path(), 'utf8')).split('\r\n');
}

test('an employee is added under a free login, and gets a password', async ({ page, openWindow }) => {
  await openWindow(shop);
  await showPerson(page, '');
  const dialog = page.getByRole('dialog');
  await button(page, 'New employee').click();
  await dialog.getByLabel('Name').fill('Sample clerk');
  await dialog.getByLabel('Login').fill('ADMIN');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('is taken');
  await dialog.getByLabel('Login').fill('clerk');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Sample clerk' })).toBeVisible();
  await button(page, 'New password').click();
  await expect(dialog).toContainText('Their keys end too');
  await dialog.getByRole('button', { name: 'New password' }).click();
  await expect(dialog.getByRole('region', { name: 'New password' })).toHaveText(/^\w{16}$/);
  await dialog.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('tab', { name: 'Changes to people' }).click();
  await expect(page.getByRole('option').first()).toContainText('admin Made a new password for clerk');
});

test('a new group is the one selected, and unblocking it names who returns', async ({ page, openWindow }) => {
  await openWindow(shop);
  await showPerson(page, '');
  await button(page, 'New group').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Packers');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('option', { name: 'Packers', selected: true })).toBeVisible();

  const [{ id }] = await shop.rows("SELECT id FROM ms_user_group WHERE name = 'Packers'");
  await shop.addUser('leaver', [], { group_id: id, is_blocked: 1 });
  await button(page, 'Unblock its members').click();
  await expect(page.getByRole('dialog')).toContainText('• Sample leaver (leaver)');
});

test('Ctrl+Z after ticking a right leaves the draft, and names its last change', async ({ page, openWindow }) => {
  await shop.addUser('ticked', []);
  await openWindow(shop);
  await showMatrix(page, 'currency CmdList', 'ticked');
  await page.getByRole('gridcell', { name: 'CmdList, Sample ticked' }).click();
  await showPerson(page, 'ticked');
  await tickRight(page, 'GET_CURRENCY');
  await expect(page.getByText('Sample ticked now holds')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(page.getByText('The last one is “Grant to Sample ticked”')).toBeVisible();
  await expect(page.getByText('1 unsaved change')).toBeVisible();
});

test('the review says that a right on a catalog section is missing, and gives it', async ({ page, openWindow }) => {
  const userId = await shop.addUser('pricer', AGENT);
  await openWindow(shop);
  await showMatrix(page, 'CmdPriceImport', 'pricer');
  await page.getByRole('gridcell', { name: 'CmdPriceImport, Sample pricer' }).click();
  await page.keyboard.press('Control+s');
  const review = page.getByRole('dialog');
  await expect(review).toContainText('until Sample pricer has “Change prices in a catalog section”');
  await button(page, 'Choose sections…').click();
  await page.getByRole('option', { name: 'All sections' }).locator('[data-tick]').click();
  await expect(page.getByRole('option', { name: 'All sections', selected: true })).toBeVisible();
  await screenshots(page, 'access-catalog');
  await page.keyboard.press('Escape');
  await expect(review).not.toContainText('Calls are refused');
  expect(await shop.rows(`SELECT DISTINCT for_price, for_frame FROM ms_topic_right WHERE user_id = ${userId}`)).toEqual(
    [{ for_price: 1, for_frame: 0 }],
  );
});

test('the review gives a group all that its new tool needs in one step, and a leaver keeps none of it', async ({
  page,
  openWindow,
}) => {
  const groupId = await shop.insert('user_group', { name: 'Cashiers' });
  const userId = await shop.addUser('cashier', [], { group_id: groupId });
  await openWindow(shop);
  await showMatrix(page, 'currency', 'cashiers');
  await page.getByRole('gridcell', { name: 'Currencies, Cashiers' }).click({ position: { x: 4, y: 4 } });
  await page.keyboard.press('Space');
  await expect(page.getByRole('gridcell', { name: 'CmdList, Cashiers' })).toHaveAttribute(
    'title',
    'own grant · not saved yet',
  );
  await page.keyboard.press('Control+s');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(
    'until the group Cashiers has “Agent lists the tools”, “Agent calls granted commands”, “View currencies”, “Change currencies”',
  );
  await expect(dialog).not.toContainText('full control');
  await screenshots(page, 'review-newcomer');
  await button(page, 'Give the rights').click();
  await expect(dialog).not.toContainText('Calls are refused');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog).toBeHidden();

  expect(await shop.run('melbis_agent_currency', 'CmdList', {}, { userId })).toMatchObject({ verdict: 'done' });
  expect(await shop.column(`SELECT id FROM ms_oper_right WHERE user_id = ${userId}`)).toEqual([]);
});

test('the review warns that a command which writes people is full control', async ({ page, openWindow }) => {
  await openWindow(shop);
  await showMatrix(page, 'agent_user CmdUpdate', 'trainees');
  await page.getByRole('gridcell', { name: 'CmdUpdate, Trainees' }).click();
  await page.keyboard.press('Control+s');
  await expect(page.getByRole('dialog')).toContainText(/This amounts to full control of the store.*: CmdUpdate/);
});

test('the CSV, View as and Connect all say that a module’s own right is missing', async ({ page, openWindow }) => {
  await addCurrencyReader('reader');
  await openWindow(shop);
  await showMatrix(page, 'currency CmdList', 'reader');
  const [heading, line] = await exportCsv(page);
  expect(heading).toBe('\uFEFFTool,Address,Command,Also needs,Ask first,Sample reader (reader)');
  expect(line).toMatch(/CmdList,View currencies \(GET_CURRENCY\),,Refused: .* has “View currencies”\. \(own grant\)$/);

  await button(page, 'View as…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Choose an employee' }).fill('reader');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('Their agent can call 0 now');
  await dialog.getByRole('button', { name: 'Back to my own view' }).click();

  await goTo(page, 'Connect');
  await page.getByRole('combobox', { name: 'Employee' }).click();
  await page.getByRole('option', { name: 'Sample reader' }).click();
  await expect(page.getByRole('alert')).toContainText('may call now: 0 of 1. The rest also need “View currencies”');
});

test('View as is a readable list, with the agent’s own text a click away', async ({ page, openWindow }) => {
  const userId = await addCurrencyReader('viewed', [...AGENT, 'GET_CURRENCY', 'PUT_GIFT_CARD']);
  await openWindow(shop);
  await button(page, 'View as…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Choose an employee' }).fill('viewed');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('option', { name: 'Works CmdList' })).toBeVisible();
  await screenshots(page, 'access-view-as');
  await expectAccessible(page);
  await dialog.getByRole('tab', { name: 'Rights' }).click();
  await expect(dialog.getByText('The right PUT_GIFT_CARD', { exact: true })).toBeVisible();
  await dialog.getByRole('tab', { name: 'What the agent reads' }).click();
  await expect(dialog.getByRole('region')).toHaveText(await shop.as(userId).call('tools.list', {}));
});

test('a person who no longer needs attention stays selected', async ({ page, openWindow }) => {
  const userId = await addCurrencyReader('fixed');
  await openWindow(shop);
  await goTo(page, 'Access');
  await page.getByRole('button', { name: /needs? attention/ }).click();
  await page.getByRole('option', { name: 'Sample fixed' }).click();
  await screenshots(page, 'access-people');
  await expectAccessible(page);
  await button(page, 'Give the right').click();
  await expect(page.getByText('Calls are refused')).toBeHidden();
  await tickRight(page, 'PUT_CURRENCY');
  await expect(page.getByText('Sample fixed now holds “Change currencies”')).toBeVisible();
  expect(await shop.column(`SELECT id FROM ms_oper_right WHERE user_id = ${userId}`)).toHaveLength(4);
});

test('a colleague’s regrouping is in the CSV at once, and on screen unasked', async ({ page, openWindow }) => {
  const id = await shop.addUser('mover', []);
  const regroup = (groupId: number | null) => shop.owner.call('people.updateUser', { id, changes: { groupId } });
  await openWindow(shop);
  await showMatrix(page, 'currency CmdList', 'mover');
  const cell = page.getByRole('gridcell', { name: 'CmdList, Sample mover' });
  await expect(cell).toHaveAttribute('title', 'not granted');
  await regroup(shop.groups.managers);
  expect((await exportCsv(page))[1]).toMatch(/,through the group Managers$/);
  await regroup(null);
  await expect(cell).toHaveAttribute('title', 'not granted');
});

test('changing a login warns of the agent’s configuration', async ({ page, openWindow }) => {
  await openWindow(shop);
  await showPerson(page, 'Sample trainee');
  await button(page, 'Edit').click();
  await page.getByLabel('Login').fill('junior');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('the login trainee will stop working');
});

test('dropping one’s own right to change people asks first', async ({ page, openWindow }) => {
  const userId = await shop.addUser('chief', ['PUT_USERS', 'GET_AGENT_OPTION']);
  await openWindow(shop, { login: 'chief' });
  await showPerson(page, 'chief');
  await tickRight(page, 'PUT_USERS');
  await expect(page.getByRole('dialog')).toContainText(/Give up your own rights\?.*Change employees and groups/s);
  await button(page, 'Cancel').click();
  expect(await shop.column(`SELECT id FROM ms_oper_right WHERE user_id = ${userId}`)).toHaveLength(2);
});

test('without the rights the screen is read-only, and says why', async ({ page, openWindow }) => {
  await openWindow(shop, { login: 'manager' });
  await showMatrix(page, 'agent_user CmdUpdate', 'trainees');
  const cell = page.getByRole('gridcell', { name: 'CmdUpdate, Trainees' });
  await cell.click();
  await expect(page.getByRole('status').filter({ hasText: 'Trainees' })).toContainText('not granted');
  await expect(cell).toHaveAttribute('aria-readonly', 'true');
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'People', exact: true }).click();
  await expect(page.getByRole('main').getByRole('note')).toContainText('Change employees and groups');
  await expect(button(page, 'New employee')).toBeDisabled();
});

test('a command is marked to ask first in the matrix, at once, and unmarked beside its grants', async ({
  page,
  openWindow,
}) => {
  const id = await commandId('currency', 'CmdPos');
  const marked = async () => (await shop.owner.call('guards.get', {})).askFirst;
  await openWindow(shop);
  await showMatrix(page, 'currency CmdPos', '');
  await page.getByRole('gridcell', { name: 'CmdPos: Ask first' }).locator('[data-tick]').click();
  await expect.poll(marked).toContain(id);
  await expect(button(page, 'Review and save')).toBeHidden();

  await page.keyboard.press('Control+k');
  await page.keyboard.type('currencies CmdPos');
  await page.getByRole('option', { name: 'CmdPos' }).first().click();
  await page.getByRole('checkbox', { name: 'Ask first', checked: true }).click();
  await expect.poll(marked).not.toContain(id);
});

test('every deleting command is listed, and those left ticked are marked in one step', async ({ page, openWindow }) => {
  await openWindow(shop);
  await goTo(page, 'Access');
  await page.getByRole('tab', { name: 'Guards' }).click();
  await button(page, 'Mark all that delete…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('option', { name: 'CmdAdd Its code can delete rows' }).locator('[data-tick]').click();
  await screenshots(page, 'access-deleting');
  await dialog.getByRole('button', { name: /^Mark \d/ }).click();
  await expect(page.getByRole('listbox', { name: 'Ask first' })).toContainText('CmdValueRemove');
  const { askFirst } = await shop.owner.call('guards.get', {});
  expect(askFirst).toContain(await commandId('currency', 'CmdRemove'));
  expect(askFirst).not.toContain(await commandId('currency', 'CmdUpdate'));
  expect(askFirst).not.toContain(await commandId('user', 'CmdAdd'));
  await expectAccessible(page);
});

test('the row limit takes a whole number, and nothing turns it off', async ({ page, openWindow }) => {
  const saved = async () => (await shop.owner.call('guards.get', {})).maxRows;
  await openWindow(shop);
  await goTo(page, 'Access');
  await page.getByRole('tab', { name: 'Guards' }).click();
  const field = page.getByRole('textbox', { name: 'Row limit' });
  await field.fill('1.5');
  await expect(button(page, 'Save')).toBeDisabled();
  await field.fill('1 000');
  await field.press('Enter');
  await expect(field).toHaveValue('1000');
  expect(await saved()).toBe(1000);
  await field.fill('');
  await field.press('Enter');
  await expect.poll(saved).toBeNull();
});

test('a section’s flags are granted in the same matrix, with the rights that they need', async ({
  page,
  openWindow,
}) => {
  const sectionId = await shop.insert('agent_repo', { name: 'Handbook' });
  await shop.insert('user_group', { name: 'Archivists' });
  await openWindow(shop);
  await showMatrix(page, 'handbook', 'archivists');
  await page.getByRole('gridcell', { name: 'Read records, Archivists' }).click();
  await screenshots(page, 'access-sections');
  await page.keyboard.press('Control+s');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Archivists has “Agent lists the repository”, “Agent reads the repository”.');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog).toBeHidden();
  expect(
    await shop.rows(`SELECT store_read, store_write FROM ms_agent_repo_right WHERE repo_id = ${sectionId}`),
  ).toEqual([{ store_read: 1, store_write: 0 }]);
});
