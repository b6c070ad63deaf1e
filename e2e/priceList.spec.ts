import { readFile } from 'node:fs/promises';
import { fillDemo } from '../demo/fillDemo.ts';
import { agentOf } from '../electron/testing/writes.ts';
import { writeXlsx } from '../shared/sheets/writeXlsx.ts';
import { chooseTool, consoleOf, dropFile } from './consolePane.ts';
import { expect, expectAccessible, goTo, screenshots, smallScreenshot, test } from './fixtures.ts';

const listOf = (price: string) =>
  Buffer.from(
    writeXlsx([
      ['Образец прайс-листа'],
      [],
      ['Артикул', 'Наименование', 'Цена', 'Розница'],
      ['Чайники'],
      ['SAMPLE-00001', 'Чайник стальной, 1,7 л', '50', price],
      ['SAMPLE-00002', 'Чайник стеклянный', '50', 'по запросу'],
      ['NONE-1', 'Кружка', '5', '7'],
      ['Итого', '', '105', '7'],
    ]),
  );

test("an owner loads a price list, and the supplier's next one is one drop @full", async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store, { goods: 3 });
  await store.rows('UPDATE ms_store SET price = 1500');
  const prices = async () => (await store.rows('SELECT price FROM ms_store ORDER BY id')).map(({ price }) => price);
  await openWindow(store);
  const con = consoleOf(page);
  const dialog = page.getByRole('dialog');
  await chooseTool(page, 'Products');
  await con.chooseCommand('CmdPriceImport');

  await dropFile(page, con.field('rows'), 'март.xlsx', listOf('1,800'));
  const takeAs = (header: string) => dialog.getByRole('combobox', { name: `Take ${header} as` });
  await expect(takeAs('Артикул')).toHaveValue('code');
  await expect(takeAs('Цена')).toHaveValue('price');
  await takeAs('Розница').click();
  await page.getByRole('option', { name: /^price/ }).click();
  await expect(dialog).toContainText('Two columns are taken as price');
  await takeAs('Цена').fill('');
  await expect(dialog).toContainText('may mean 1.8 or 1800');
  await dialog.getByRole('combobox', { name: '1,800 means' }).click();
  await page.getByRole('option', { name: '1800' }).click();
  await expect(dialog.getByRole('status')).toContainText('Rows taken: 2.');
  await screenshots(page, 'price-list-columns');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Use these columns' }).click();

  await expect(con.fieldRow('rows')).toContainText('март.xlsx · 2 rows');
  await con.rehearse();
  await expect(con.answer).toContainText('1800.00');
  await screenshots(page, 'price-list-rehearsed');
  await con.button('Did not match: 1').click();
  await expect(con.answer.getByRole('row', { name: /NONE-1/ })).toContainText('7');
  await con.button('Passed over: 4').click();
  await expect(con.answer.getByRole('row', { name: /по запросу/ })).toContainText('6no number');
  const download = page.waitForEvent('download');
  await con.button('Save these rows for Excel').click();
  const content = await readFile(await (await download).path());
  expect(await store.owner.call('sheets.preview', { name: 'saved', content })).toMatchObject({
    columns: ['row', 'why', 'text'],
  });
  await screenshots(page, 'price-list-passed');
  await con.run();
  expect(await prices()).toEqual(['1800.00', '1500.00', '1500.00']);

  await con.button('Save this call').click();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await con.fieldRow('rows').getByRole('button', { name: 'Do not send' }).click();
  await con.tab('Saved calls');
  await con.pane.getByText('product CmdPriceImport').click();
  await expect(con.fieldRow('rows')).toContainText('Розница → price');

  await dropFile(page, con.button('Columns…'), 'апрель.xlsx', listOf('1 900,50'));
  await expect(con.fieldRow('rows')).toContainText('апрель.xlsx · 2 rows');
  await con.run();
  expect(await prices()).toEqual(['1900.50', '1500.00', '1500.00']);
  await smallScreenshot(page, 'price-list', () => page.getByRole('button', { name: 'Стовпці…' }).click());

  await store.owner.call('guards.set', { ask: ['TOOLROOM_AGENT_PRODUCT.CmdPriceImport'] });
  const mapping = { columns: { code: 'Артикул', price: 'Розница' }, numbers: ['price'] };
  const rowsSource = { name: 'май.xlsx', content: listOf('2000'), ...mapping };
  await agentOf(store).call('tools.run', { unit: 'TOOLROOM_AGENT_PRODUCT', command: 'CmdPriceImport', rowsSource });
  await openWindow(store);
  await goTo(page, 'Waiting');
  await page.getByRole('list', { name: 'Waiting' }).getByRole('button').last().click();
  await expect(page.getByRole('region', { name: 'The request' })).toContainText('май.xlsxRows taken: 2.');
  await screenshots(page, 'price-list-waiting');
});
