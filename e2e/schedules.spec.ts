import { fillDemo } from '../demo/fillDemo.ts';
import { agentOf } from '../electron/testing/writes.ts';
import { SAMPLE_HOST } from '../shared/web/hosts.ts';
import { chooseTool, consoleOf, dropFile } from './consolePane.ts';
import { expect, expectAccessible, goTo, screenshots, smallScreenshot, switchLanguage, test } from './fixtures.ts';

test.use({ storeOptions: { config: { MELBIS_TIME_ZONE: 'Asia/Tokyo' } } });

test('an owner schedules a call, sees a held and a failed run, and starts what an agent asked for @full', async ({
  page,
  store,
  openWindow,
}) => {
  await fillDemo(store.store, { goods: 210 });
  const schedules = async () => (await store.owner.call('schedules.list', {})).schedules;
  const prices = (code: string) => ({
    call: {
      unit: 'TOOLROOM_AGENT_PRODUCT',
      command: 'CmdPriceImport',
      params: JSON.stringify({ rows: [{ code, price: '9.90' }], max_change: 1000 }),
    },
  });
  await store.owner.call('guards.set', { maxRows: 0 });
  await store.owner.call('schedules.add', { name: 'Sample prices', cron: '0 3 1 1 *', work: prices('SAMPLE-00001') });
  await store.owner.call('schedules.runNow', { name: 'Sample prices' });
  await agentOf(store).call('schedules.propose', {
    name: 'Asked',
    cron: '0 9,18 * * 1-5',
    work: prices('SAMPLE-00002'),
  });
  await openWindow(store);
  const banner = page.getByRole('status').filter({ hasText: 'A scheduled run' });
  await expect(banner).toContainText('waits for approval: “Sample prices”');

  await chooseTool(page, 'Currencies');
  await consoleOf(page).chooseCommand('CmdList');
  await page.getByRole('button', { name: 'Run this every…' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Rates');
  await dialog.getByRole('combobox', { name: 'How often' }).click();
  await page.getByRole('option', { name: 'every month' }).click();
  await dialog.getByLabel('Time of day').fill('07:30');
  await expect(dialog.getByRole('listitem')).toHaveText([/ 1\b.*07:30/, / 1\b.*07:30/, / 1\b.*07:30/]);
  await expect(dialog).toContainText('Nothing is known to run them once you close it');
  await screenshots(page, 'schedule-add');
  await dialog.getByRole('button', { name: 'Start the schedule' }).click();
  await expect(dialog).toBeHidden();
  expect(new Date((await schedules())[0].nextAt).toISOString()).toContain('T22:30');
  await smallScreenshot(page, 'schedule-add', () =>
    page.getByRole('button', { name: 'Запускати за розкладом…' }).click(),
  );

  await goTo(page, 'Waiting');
  await page.getByRole('button', { name: 'Schedule “Asked”' }).click();
  await expect(page.getByRole('region', { name: 'Request' })).toContainText(
    'At 09:00 and 18:00, Monday through Friday',
  );
  await screenshots(page, 'schedule-asked');
  await page.getByRole('button', { name: 'Start the schedule' }).click();
  await banner.getByRole('button', { name: 'Show' }).click();
  const row = (name: string) => page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
  await store.owner.call('guards.set', { isPaused: true });
  await row('Asked').getByRole('button', { name: 'Run now' }).click();
  await expect(banner).toContainText('did not succeed: “Asked”');
  await store.owner.call('guards.set', { isPaused: false });
  await row('Rates').getByRole('button', { name: 'Run now' }).click();
  await expect(row('Rates')).toContainText('Done');
  await row('Rates').getByRole('switch').click();
  await expect(row('Rates')).toContainText('Paused');
  await screenshots(page, 'schedules');
  await smallScreenshot(page, 'schedules');
  await expectAccessible(page);

  await row('Rates').getByRole('button', { name: 'Change the time…' }).click();
  await dialog.getByRole('combobox', { name: 'How often' }).click();
  await page.getByRole('option', { name: 'cron' }).click();
  await expect(dialog.getByLabel('Cron expression')).toHaveValue('30 7 1 * *');
  await dialog.getByLabel('Cron expression').fill('0 0 31 2 *');
  await expect(dialog).toContainText('never comes');
  await dialog.getByLabel('Cron expression').fill('0 4 * * *');
  await screenshots(page, 'schedule-time');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(row('Rates')).toContainText('Every day at 04:00');
  await switchLanguage(page, 'ru');
  await expect(row('Rates')).toContainText('Каждый день в 04:00');
  await screenshots(page, 'schedules-ru');
  await switchLanguage(page, 'en');

  await row('Asked').getByRole('button', { name: 'Remove' }).click();
  await dialog.getByRole('button', { name: 'Remove' }).click();
  await row('Sample prices').getByRole('button', { name: 'Show in Waiting' }).click();
  await page.getByRole('button', { name: 'Approve and run' }).click();
  await expect(banner).toBeHidden();
  await goTo(page, 'Activity');
  await row('Sample prices').getByRole('button', { name: 'Show the call' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Calls' })).toContainText('Schedule');
  expect((await schedules()).map(({ name }) => name)).toEqual(['Rates', 'Sample prices']);

  await store.owner.call('guards.set', { maxRows: null });
  await store.owner.call('web.deny', { unit: 'TOOLROOM_AGENT_PRODUCT', host: SAMPLE_HOST });
  await goTo(page, 'Tools');
  await chooseTool(page, 'Products');
  const con = consoleOf(page);
  await con.chooseCommand('CmdPriceImport');
  await dropFile(page, con.field('rows'), 'last-week.csv', Buffer.from('Article;Retail price\nS-1201;20,50\n'));
  await dialog.getByRole('button', { name: 'Use these columns' }).click();
  await con.field('match_by').fill('code_prov');
  await page.getByRole('button', { name: 'Run this every…' }).click();
  await dialog.getByLabel('Address of the file').fill(`https://${SAMPLE_HOST}/prices.csv`);
  await dialog.getByRole('button', { name: 'Try the address' }).click();
  await expect(dialog.getByRole('alert')).toContainText('may not reach');
  await screenshots(page, 'schedule-url');
  await dialog.getByRole('button', { name: `Allow ${SAMPLE_HOST}…` }).click();
  await page.getByRole('button', { name: 'Allow', exact: true }).click();
  await expect(page.getByText(`${SAMPLE_HOST} is allowed`)).toBeVisible();
  await dialog.getByRole('button', { name: 'Try the address' }).click();
  await expect(dialog.getByRole('alert')).toContainText('6 product(s) changed');
  await screenshots(page, 'schedule-tried');
  await dialog.getByLabel('Address of the file').fill(`https://${SAMPLE_HOST}/price.csv`);
  await dialog.getByRole('button', { name: 'Try the address' }).click();
  await expect(dialog.getByRole('alert')).toContainText('404');
  await expect(dialog.getByRole('button', { name: 'Start it anyway' })).toBeVisible();
  await screenshots(page, 'schedule-not-found');
  await dialog.getByLabel('Address of the file').fill(`https://${SAMPLE_HOST}/prices.csv`);
  await dialog.getByRole('button', { name: 'Try the address' }).click();
  await dialog.getByRole('button', { name: 'Start the schedule' }).click();
  await expect(dialog).toBeHidden();
  // The window itself makes a run that is due.
  await store.rows("UPDATE ms_toolroom_schedule SET next_at = 0 WHERE name LIKE 'product%'");
  await goTo(page, 'Activity');
  await page.getByRole('tab', { name: 'Schedules' }).click();
  await expect(row('product CmdPriceImport')).toContainText('Products: 6 changed', { timeout: 40_000 });
  await expect(row('product CmdPriceImport')).toContainText('1 unmatched');
  await store.owner.call('undo.run', { of: [(await schedules())[0].lastRun.call] });
  await expect(row('product CmdPriceImport')).toContainText('Undone by', { timeout: 20_000 });
  await screenshots(page, 'schedules-undone');
  await smallScreenshot(page, 'schedules-undone');
});
