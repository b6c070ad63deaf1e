import type { Page } from '@playwright/test';
import { startTestStore } from '../electron/testing/testStore.ts';
import { addSqlTool, agentOf } from '../electron/testing/writes.ts';
import { chooseTool, consoleOf } from './consolePane.ts';
import {
  expect,
  expectAccessible,
  goTo,
  screenshots,
  sharedStore,
  smallScreenshot,
  switchLanguage,
  test,
} from './fixtures.ts';

let tool: Awaited<ReturnType<typeof addSqlTool>>;

const shop = sharedStore(async () => {
  const store = await startTestStore({ engine: 'MyISAM' });
  await store.addTables({ store: 'id INT PRIMARY KEY, name VARCHAR(40), price DECIMAL(8,2)' });
  tool = await addSqlTool(store);
  return store;
});

test.beforeEach(async () => {
  await shop.app.journal.flush();
  for (const table of ['store', 'toolroom_call']) await shop.rows(`DELETE FROM ms_${table}`);
  await shop.rows(
    `INSERT INTO ms_store VALUES ${Array.from({ length: 130 }, (_, at) => `(${at + 1}, 'Sample tea ${at + 1}', 10)`)}`,
  );
});

const setPrice = (id: number, price: number) => `UPDATE ms_store SET price = ${price} WHERE id = ${id}`;
const prices = async () =>
  (await shop.rows('SELECT price FROM ms_store WHERE id <= 3 ORDER BY id')).map(({ price }) => Number(price));
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const calls = (page: Page) => page.getByRole('table', { name: 'Calls' }).locator('tbody tr:has(td)');

async function confirmUndo(page: Page, name = 'Undo') {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('a call shows every row that it changed by name, and is undone and redone', async ({ page, openWindow }) => {
  await tool.run('UPDATE ms_store SET price = 0');
  await tool.run('SELECT 1');
  await openWindow(shop);
  await goTo(page, 'Activity');
  await button(page, 'Changed something').click();
  await expect(calls(page)).toHaveText([/Products \(130\): price/]);
  await calls(page).click();
  const rows = page.getByRole('region', { name: 'What it changed' });
  await expect(rows.getByRole('group')).toContainText(/Price.*130 fell.*130 became empty or zero.*-100%/);
  await expect(rows.getByRole('listitem').first()).toHaveText(/^Sample tea 1\s+Price 10.00 → 0.00/);
  await screenshots(page, 'activity-changes');
  await expectAccessible(page);
  await rows.getByRole('checkbox', { name: 'Select Sample tea 2', exact: true }).check();
  await button(page, 'Next page').click();
  await expect(rows).toContainText('26–50 of 130');
  await rows.getByRole('searchbox').fill('tea 130');
  await rows.getByRole('checkbox', { name: 'Select Sample tea 130' }).check();
  await button(page, 'Put back the selected (2)…').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
  await confirmUndo(page, 'Put back');
  expect(await prices()).toEqual([0, 10, 0]);
  await expect(calls(page).last()).toContainText('128 of 130 stayed');
  await screenshots(page, 'activity-stayed');

  await button(page, 'Undo the rest…').click();
  await expect(page.getByRole('dialog')).toContainText('0.00 → 10.00');
  expect(await prices()).toEqual([0, 10, 0]);
  await confirmUndo(page);
  expect(await prices()).toEqual([10, 10, 10]);
  await expect(calls(page)).toHaveText([/Products \(128\)/, /Products \(2\)/, /Undone by admin/]);
  await button(page, 'Show the undo').click();
  await button(page, 'Undo…').click();
  await confirmUndo(page);
  expect(await prices()).toEqual([0, 10, 0]);
  await smallScreenshot(page, 'activity-changes', () => page.locator('tbody tr').first().click());
});

test('undoing a conversation leaves later work alone, once a person has chosen to', async ({ page, openWindow }) => {
  const agent = agentOf(shop);
  await agent.call('tools.run', tool.request(setPrice(1, 11)));
  await tool.run(setPrice(3, 13));
  await agent.call('tools.run', tool.request([setPrice(2, 12), "INSERT INTO ms_store VALUES (200, 'Sample mug', 4)"]));
  await openWindow(shop);
  await goTo(page, 'Activity');
  await expect(
    page.getByRole('rowgroup').filter({ hasText: 'Conversation of admin' }).getByRole('checkbox'),
  ).toHaveCount(2);
  await smallScreenshot(page, 'activity-conversation');
  await button(page, 'Undo all…').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Products: 2 changed');

  await shop.rows(setPrice(2, 99));
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expect(dialog.getByRole('listitem').first()).toContainText(
    /Sample tea 2.*was 10.00, the call left 12.00, now 99.00/,
  );
  await expect(dialog.getByRole('button', { name: 'Undo' })).toBeDisabled();
  expect(await prices()).toEqual([11, 99, 13]);
  await screenshots(page, 'activity-conflict');
  await expectAccessible(page);
  await dialog.getByRole('checkbox').check();
  await confirmUndo(page);
  await expect(page.getByText('Undone in part. ')).toBeVisible();
  await screenshots(page, 'activity-partly-undone');
  expect(await prices()).toEqual([10, 99, 13]);
});

test('only the ticked calls are undone', async ({ page, openWindow }) => {
  for (const id of [1, 2, 3]) await tool.run(setPrice(id, 20));
  await openWindow(shop);
  await goTo(page, 'Activity');
  for (const at of [0, 2]) await calls(page).nth(at).getByRole('checkbox').check();
  await button(page, 'Undo 2 calls…').click();
  await confirmUndo(page);
  expect(await prices()).toEqual([10, 20, 10]);
});

test('an owner finds one product by name and puts just that back, in Ukrainian', async ({ page, openWindow }) => {
  await shop.rows("UPDATE ms_store SET name = 'Чавунний вок', price = 557.99 WHERE id = 2");
  await agentOf(shop).call('tools.run', tool.request('UPDATE ms_store SET price = 9.90 WHERE id <= 60'));
  await tool.run('DELETE FROM ms_store WHERE id = 77');
  await openWindow(shop);
  await switchLanguage(page, 'uk');
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('вок');
  await page.getByRole('option', { name: /^Чавунний вок/ }).click();
  const entries = page.getByRole('list', { name: 'Історія' }).getByRole('listitem');
  await expect(entries).toHaveText([/admin.*Ціна 557.99 → 9.90/]);
  await screenshots(page, 'activity-history');
  await expectAccessible(page);
  await button(page, 'Повернути…').click();
  await expect(page.getByRole('dialog', { name: 'Повернути «Чавунний вок» як було?' })).toContainText('9.90 → 557.99');
  await screenshots(page, 'activity-put-back');
  await button(page, 'Повернути').click();
  await expect(entries).toHaveText([/Ціна 9.90 → 557.99/, /557.99 → 9.90.*Повернуто/]);
  expect(await prices()).toEqual([9.9, 557.99, 9.9]);

  await button(page, 'Закрити').click();
  await goTo(page, 'Журнал');
  await expect(page.getByRole('table', { name: 'Виклики' })).toContainText(
    /Чавунний вок: ціна 9.90 → 557.99.*Sample tea 77: видалено.*Лишилося 59 із 60/,
  );
  await page.getByRole('searchbox').fill('tea 77');
  await expect(button(page, 'Sample tea 77')).toBeVisible();
  await screenshots(page, 'activity-found');
  await button(page, 'Знайти товар або замовлення').click();
  await page.getByRole('dialog').getByRole('combobox').fill('tea 77');
  await page.getByRole('option', { name: /Sample tea 77.*видалено/ }).click();
  await expect(entries).toHaveText([/видалено.*Повернути…/]);
});

test('the owner sets how long calls can be undone', async ({ page, openWindow }) => {
  await openWindow(shop);
  await goTo(page, 'Activity');
  await button(page, 'Undo: 30 days').click();
  await page.getByRole('spinbutton', { name: 'Days' }).fill('7');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Undo: 7 days')).toBeVisible();
  expect(await shop.owner.call('undo.limits', {})).toMatchObject({ days: 7 });
});

test('a run in the console is undone right there', async ({ page, openWindow }) => {
  await openWindow(shop);
  await chooseTool(page, '.*sql');
  const con = consoleOf(page);
  await con.field('sql').fill(setPrice(1, 5));
  await con.run();
  await expect(con.answer).toContainText('10.00 → 5.00');
  await smallScreenshot(page, 'console-written');
  await con.button('Undo…').click();
  await confirmUndo(page);
  await expect(con.answer).toContainText('Undone by admin');
  expect(await prices()).toEqual([10, 10, 10]);
});

test('an employee sees only counts, and cannot skip a conflict', async ({ page, openWindow }) => {
  const userId = await shop.addUser('clerk');
  await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
  await tool.run([setPrice(1, 11), setPrice(2, 12)], { userId });
  await shop.rows(setPrice(2, 99));
  await openWindow(shop, { login: 'clerk' });
  await goTo(page, 'Activity');
  await calls(page).click();
  await expect(page.getByRole('region', { name: 'What it changed' })).toContainText(
    /Products: 2 changed.*shown to the owner/,
  );
  await button(page, 'Undo…').click();
  await expect(page.getByRole('dialog')).toContainText('Ask the owner');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('a call is in the list while it is still writing', async ({ page, openWindow }) => {
  await openWindow(shop);
  await goTo(page, 'Activity');
  const stop = new AbortController();
  const request = tool.request([setPrice(1, 11), 'SELECT SLEEP(25)']);
  const running = shop.owner.call('tools.run', request, { signal: stop.signal }).catch(() => {});
  await expect(calls(page)).toContainText('Running');
  await calls(page).click();
  await expect(page.getByRole('region', { name: 'The call' })).toContainText('still at work');
  await expect(button(page, 'Undo…')).toBeHidden();
  stop.abort();
  await running;
  await expect(page.getByRole('region', { name: 'The call' })).toContainText('Cancelled');
  expect(await prices()).toEqual([10, 10, 10]);
});

test('the steps of an atomic pool lead to its changes, and share its fate', async ({ page, openWindow }) => {
  const pool = (...statements: string[]) =>
    agentOf(shop).call('tools.pool', { steps: statements.map((sql) => tool.request(sql)), atomic: true });
  await pool(setPrice(1, 1), setPrice(2, 2));
  await pool(setPrice(3, 3), 'refuse');
  await openWindow(shop);
  await goTo(page, 'Activity');
  const failed = [/CmdRun.*Command refused/, /CmdRun.*Taken back/, /Several calls.*Command refused/];
  await expect(calls(page)).toHaveText([...failed, /CmdRun.*Done/, /CmdRun.*Done/, /Several calls.*Done/]);
  await calls(page).nth(3).click();
  await screenshots(page, 'activity-pool');
  await button(page, 'Show them as one').click();
  await button(page, 'Undo…').click();
  await confirmUndo(page);
  expect(await prices()).toEqual([10, 10, 10]);
  await page.getByRole('button', { name: 'Close' }).first().click();
  await expect(calls(page)).toHaveText([/Undo of 1 call/, ...failed, ...Array(3).fill(/Undone by admin/)]);
  expect(await shop.owner.call('activity.refusals', {})).toMatchObject([{ count: 1, latest: { command: 'CmdRun' } }]);
});
