import { fillDemo } from '../demo/fillDemo.ts';
import { consoleOf } from './consolePane.ts';
import { expect, expectAccessible, goTo, screenshots, test } from './fixtures.ts';

const CURRENCIES = 'MELBIS_AGENT_CURRENCY';

test('an owner finds calls, cures refusals and releases a lock; an employee sees only their own @full', async ({
  page,
  store,
  openWindow,
}) => {
  const { users } = await fillDemo(store.store, { goods: 5 });
  for (let made = 0; made < 55; made++) await store.run(CURRENCIES, 'CmdList', {}, { userId: users.manager });
  await store.rows('UPDATE ms_toolroom_call SET at = at - id * id * 20000');
  await store.run(CURRENCIES, 'CmdAdd', { name: 'Lek', password: 'hunter2' }, { userId: users.manager });
  for (const name of ['Lev', 'Leu']) await store.run(CURRENCIES, 'CmdAdd', { name }, { userId: users.editor });
  await store.app.journal.flush();
  const since = store.store.now(new Date(Date.now() - 3.5 * 3_600_000));
  await store.rows(`INSERT INTO ms_oper_block VALUES ('brand', NULL, ${users.editor}, '${since}', 1)`);
  await openWindow(store);
  await goTo(page, 'Activity');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const calls = page.getByRole('table', { name: 'Calls' }).locator('tbody tr');

  await expect(page.getByRole('figure', { name: 'Calls' })).toContainText(/Calls 58\s*Refused or failed 3/);
  await expect(calls).toHaveCount(50);
  await calls.nth(2).click();
  await expect(page.getByRole('region', { name: 'Fields' })).toContainText('"password": "•••"');
  await screenshots(page, 'activity');
  await expectAccessible(page);
  await button('Older').click();
  await expect(calls).toHaveCount(8);
  await page.getByRole('combobox', { name: 'Employee' }).fill('editor');
  await page.keyboard.press('Enter');
  await expect(calls).toHaveCount(2);
  await page.getByRole('searchbox').fill('leu');
  await expect(calls).toHaveCount(1);
  await button('Clear filters').click();

  await page.getByRole('tab', { name: 'Refusals' }).click();
  const causes = page.getByRole('list', { name: 'Refusals' }).getByRole('listitem');
  await expect(causes).toHaveText([/Not granted.*2 calls/, /Bad fields.*1 call/]);
  await screenshots(page, 'activity-refusals');
  await button('Grant to editor').click();
  await causes.last().getByRole('button', { name: 'Open in the console' }).click();
  const con = consoleOf(page);
  await expect(con.field('name')).toHaveValue('Lek');
  await expect(con.field('password')).toBeHidden();
  await expect(con.pane.getByRole('combobox', { name: 'Call as' })).toHaveText('manager');
  await expect(con.pane).toContainText('This command has unsaved changes');
  await screenshots(page, 'console-draft');
  await con.button('Review').click();
  await page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();
  await expect(con.pane).not.toContainText('unsaved changes');
  await goTo(page, 'Activity');
  await expect(causes.first()).toContainText('Granted since');

  await button('1 lock').click();
  await expect(page.getByRole('row', { name: /brand/ })).toContainText(/editor.*3 hours/);
  await screenshots(page, 'activity-locks');
  await button('Release…').click();
  expect(await store.rows('SELECT 1 FROM ms_oper_block')).toHaveLength(1);
  await button('Release').click();
  await expect(button('No locks')).toBeVisible();
  expect(await store.rows('SELECT 1 FROM ms_oper_block')).toEqual([]);

  await openWindow(store, { login: 'editor' });
  await goTo(page, 'Activity');
  await expect(calls).toHaveText([/editor.*was not granted/, /editor.*was not granted/]);
});
