import { Database } from '../electron/core/database/database.ts';
import { raw } from '../electron/core/database/sql.ts';
import { createOtherShop } from '../electron/testing/otherShops.ts';
import { consoleOf } from './consolePane.ts';
import { expect, expectAccessible, goTo, screenshots, smallScreenshot, test } from './fixtures.ts';

test("another shop's owner adds Toolroom, tries SQL, and chooses what it may see @full", async ({
  page,
  openWindow,
}) => {
  const address = await createOtherShop();
  const inDatabase = <T>(work: (db: Database) => Promise<T>) => {
    const db = new Database(address, '');
    return work(db).finally(() => db.close());
  };
  const price = () => inDatabase(async (db) => (await db.first(raw('SELECT price FROM oc_product LIMIT 1')))?.price);
  const dialog = page.getByRole('dialog');
  await openWindow();
  await smallScreenshot(page, 'any-start');
  await page.getByRole('button', { name: 'Add Toolroom to a database' }).click();
  await dialog.getByLabel('Host').fill(address.socket ?? `${address.host}:${address.port}`);
  await dialog.getByLabel('Database', { exact: true }).fill(address.database);
  await dialog.getByLabel('Database user').fill(address.user);
  await dialog.getByLabel('Database password').fill('wrong');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('refused the user name or password');
  await screenshots(page, 'any-add');
  await dialog.getByLabel('Database password').fill(address.password);
  await dialog.getByRole('button', { name: 'Add and open' }).click();

  const con = consoleOf(page);
  const write = async (sql: string) => {
    await con.field('SQL to try').focus();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(sql);
  };
  await con.tab('SQL');
  await inDatabase((db) => db.run(raw("INSERT INTO tr2_user (id, login) VALUES (2, 'clerk')")));
  await write('SELECT order_id, store_name, shipping_city FROM oc_order');
  await con.button('Run').click();
  await expect(con.answer.getByRole('tabpanel')).toContainText('Sample shop');
  await expect(con.answer).toContainText('Hidden, and read as •••: oc_order.shipping_city');
  await screenshots(page, 'any-select');
  await smallScreenshot(page, 'any-select');
  await con.tab('Agent’s view');
  await expect(con.agentText).toContainText('"store_name":"Sample shop","shipping_city":"•••"');

  await write('UPDATE oc_product SET price = price * 2');
  await con.button('Rehearse').click();
  await expect(con.answer).toContainText('3 changed');
  expect(await price()).toBe('30.0000');
  await con.button('Run…').click();
  await expect(dialog.getByRole('status')).toContainText('3 changed');
  await screenshots(page, 'any-run');
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  await expect.poll(price).toBe('60.0000');
  await expect(con.answer.getByRole('button', { name: /^Undo/ })).toBeVisible();
  await screenshots(page, 'any-ran');
  await con.answer.getByRole('button', { name: /^Undo/ }).click();
  await dialog.getByRole('button', { name: /^Undo/ }).click();
  await expect.poll(price).toBe('30.0000');

  await goTo(page, 'Access');
  await page.getByRole('tab', { name: 'Guards' }).click();
  await page.getByLabel('SQL changes ask first').click();
  await expect(page.getByLabel('SQL changes ask first')).not.toBeChecked();
  await screenshots(page, 'any-guards');
  await page.getByRole('tab', { name: 'Hidden columns' }).click();
  await expect(page.getByRole('option', { name: /oc_cart session_id/ })).toContainText('Always hidden');
  await screenshots(page, 'any-hidden');
  await smallScreenshot(page, 'any-hidden');
  await page.getByRole('searchbox').fill('oc_order city');
  await page.getByRole('option').locator('[data-tick]').click();
  await dialog.getByRole('button', { name: 'Open it' }).click();
  await expect(page.getByRole('option')).toContainText('Opened');
  await expectAccessible(page);

  await goTo(page, 'Activity');
  await page
    .getByRole('row')
    .filter({ hasText: /engine_db_select|SELECT/ })
    .click();
  await page.getByRole('button', { name: 'Open in the console' }).click();
  await con.button('Run').click();
  await expect(con.agentText).toContainText('"shipping_city":"PLANTED"');

  await con.callAs('clerk');
  await con.button('Run').click();
  await expect(con.pane.getByRole('alert')).toContainText('AGENT_ENGINE_DB_SELECT');
});
