import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { fillDemo } from '../demo/fillDemo.ts';
import { startTestStore } from '../electron/testing/testStore.ts';
import { addSqlTool, agentOf } from '../electron/testing/writes.ts';
import { expect, expectAccessible, goTo, screenshots, sharedStore, smallScreenshot, test } from './fixtures.ts';

let tool: Awaited<ReturnType<typeof addSqlTool>>;

const shop = sharedStore(async () => {
  const store = await startTestStore({ engine: 'MyISAM' });
  await fillDemo(store.store, { goods: 5 });
  tool = await addSqlTool(store);
  const ask = ['MELBIS_AGENT_CURRENCY.CmdUpdate', 'TOOLROOM_AGENT_PRODUCT.CmdPhotoAdd', 'SAMPLE_AGENT_SQL.CmdRun'];
  await store.owner.call('guards.set', { ask });
  return store;
});

const rename = (name: string) => ({
  unit: 'MELBIS_AGENT_CURRENCY',
  command: 'CmdUpdate',
  params: JSON.stringify({ id: 2, name }),
});
const nameNow = async () => (await shop.rows('SELECT name FROM ms_currency WHERE id = 2'))[0]?.name;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Has an agent make a call that is held, and opens its request. */
async function hold(
  page: Page,
  openWindow: (store: typeof shop) => Promise<void>,
  call: ReturnType<typeof rename> & { files?: object[] },
) {
  const { waiting } = await agentOf(shop).call('tools.run', call as never);
  await openWindow(shop);
  await goTo(page, 'Waiting');
  await page.getByRole('list', { name: 'Waiting' }).getByRole('button').last().click();
  return { id: waiting?.request ?? 0, request: page.getByRole('region', { name: 'The request' }) };
}

test('an approval whose rows have changed writes nothing, and shows the new ones', async ({ page, openWindow }) => {
  const before = await nameNow();
  const { request } = await hold(page, openWindow, rename('Asked'));
  await expect(request).toContainText(`${before} → Asked`);
  await screenshots(page, 'approvals');
  await smallScreenshot(page, 'approvals');
  await expectAccessible(page);

  await shop.rows("UPDATE ms_currency SET name = 'Theirs' WHERE id = 2");
  await button(page, 'Approve and run').click();
  await expect(request).toContainText(/Other values than before.*Theirs → Asked.*Nothing was written/);
  expect(await nameNow()).toBe('Theirs');
  await button(page, 'Approve and run').click();
  await expect(request).toContainText('Approved by admin');
  await expect(button(page, 'Undo…')).toBeVisible();
  expect(await nameNow()).toBe('Asked');
  await screenshots(page, 'approvals-done');
  await goTo(page, 'Activity');
  await expect(page.getByRole('table', { name: 'Calls' })).toContainText('approved by admin');
});

test('a declined request carries its reason to the agent', async ({ page, openWindow }) => {
  const { id, request } = await hold(page, openWindow, rename('Unwanted'));
  await button(page, 'Decline…').click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Keep the name');
  await page.keyboard.press('Enter');
  await expect(request).toContainText('Declined by admin: Keep the name');
  expect(await agentOf(shop).call('approvals.status', { id })).toMatchObject({
    state: 'declined',
    reason: 'Keep the name',
  });
  expect(await nameNow()).not.toBe('Unwanted');
  await button(page, 'Show in Activity').click();
  const call = page.getByRole('region', { name: 'The call' });
  await expect(call).toContainText(/Declined by admin.*Keep the name.*marked “Ask first”/);
  await expect(call.getByText('Tell the person')).toBeHidden();
  await screenshots(page, 'activity-declined');
  await button(page, 'Show the request').click();
  await expect(request).toContainText('Declined by admin');
});

test('an attachment can be looked at before it is approved', async ({ page, openWindow }) => {
  await page.setContent('<body style="background: red">');
  const content = new Uint8Array(await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 20 } }));
  const files = [{ content, entry: { real_name: 'Фото.png', entity: 'store', elem_id: 1 } }];
  const { request } = await hold(page, openWindow, {
    unit: 'TOOLROOM_AGENT_PRODUCT',
    command: 'CmdPhotoAdd',
    params: '{}',
    files,
  });
  await expect(request).toContainText(String((await shop.rows('SELECT name FROM ms_store WHERE id = 1'))[0]?.name));
  const picture = request.getByRole('img', { name: 'Фото.png' });
  const drawnHeight = (canvas: HTMLCanvasElement) => createImageBitmap(canvas).then(({ height }) => height);
  await expect.poll(() => picture.evaluate(drawnHeight)).toBe(128);
  await screenshots(page, 'approvals-files');
  const download = page.waitForEvent('download');
  await button(page, 'Фото.png').click();
  expect(await readFile(await (await download).path())).toEqual(Buffer.from(content));
});

test('a call that cannot be rehearsed says so, and can be approved', async ({ page, openWindow }) => {
  const { request } = await hold(page, openWindow, tool.request('CREATE TABLE ms_made (id INT)'));
  await expect(request).toContainText(/cannot be shown beforehand.*cannot be undone: the SQL command CREATE/);
  await button(page, 'Approve and run').click();
  await expect(request).toContainText('Approved by admin');
  expect(await shop.rows('SELECT * FROM ms_made')).toEqual([]);
});

test('a held pool says which call a field comes from', async ({ page, openWindow }) => {
  const step = (command: string, params: object) => ({ ...rename(''), command, params: JSON.stringify(params) });
  const steps = [
    { ...step('CmdAdd', { name: '@no.step' }), name: 'franc' },
    step('CmdUpdate', { id: '@Franc.id', multiplex: 47 }),
  ];
  await agentOf(shop).call('tools.pool', { steps, atomic: true });
  await openWindow(shop);
  await goTo(page, 'Waiting');
  await page.getByRole('button', { name: '2 calls as one' }).click();
  await expect(page.getByRole('region', { name: 'The request' })).toContainText(
    /1\. Currencies · CmdAdd.*@no\.step.*2\. Currencies · CmdUpdate.*id from the answer of call 1/,
  );
  await screenshots(page, 'approvals-pool');
  await button(page, 'Approve and run').click();
  await button(page, 'Undo…').waitFor();
  expect(await shop.rows('SELECT name FROM ms_currency WHERE multiplex = 47')).toEqual([{ name: '@no.step' }]);
  const [second, first, pool] = await shop.owner.call('activity.calls', {});
  expect([first?.poolId, second?.poolId]).toEqual([pool?.id, pool?.id]);
});

test('held SQL is shown whole, above its rows in the shop’s words @full', async ({ page, openWindow }) => {
  const ids = Array.from({ length: 600 }, (_, at) => at + 1);
  const sql = `UPDATE {DBNICK}_store SET price = price * :by, intro = '<p>On <b>sale</b></p>', no_visible = 1,\n  price_curr_id = 2 WHERE id IN (${ids.join(', ')}) AND name <> 'the end'`;
  const pool = [
    { do: 'modify', sql, params: { by: 0.5 } },
    { do: 'modify', sql: 'DELETE FROM {DBNICK}_topic_store WHERE store_id = 1' },
  ];
  await agentOf(shop).call('queries.execute', { params: JSON.stringify({ pool }) });
  await openWindow(shop);
  await goTo(page, 'Waiting');
  await page.getByRole('button', { name: 'Change with SQL' }).click();
  const statement = page.getByRole('region', { name: 'SQL of step 1' });
  await expect(statement).toContainText(/'the end'\s+-- :by = 0.5$/);
  const things = page.getByRole('region', { name: 'The request' }).getByRole('listitem');
  await expect(things.first()).toContainText(/→ On sale.*Hidden no → yes/);
  await things.last().scrollIntoViewIfNeeded();
  await screenshots(page, 'approvals-sql');
  await expectAccessible(page);
  await button(page, 'Approve and run').click();
  await button(page, 'Show in Activity').click();
  await expect(page.getByRole('region', { name: 'The call' }).locator(statement)).toContainText("'the end'");
  await smallScreenshot(page, 'activity-sql');
});

test('an owner reads a proposed tool without its PHP, publishes it and grants it @full', async ({
  page,
  openWindow,
}) => {
  const agent = agentOf(shop, await shop.addUser('author', ['AGENT_TOOL_RUN', 'SCRIPTS_PHP_SAVE']));
  const guide = await agent.call('proposals.guide', {});
  const example = JSON.parse(/```json\n(.*?)```/s.exec(guide)?.[1] ?? '');
  const tries = example.try.map(({ command, params }) => ({ command, params: JSON.stringify(params ?? {}) }));
  await agent.call('proposals.propose', { ...example, try: tries });
  await openWindow(shop);
  await goTo(page, 'Waiting');
  await page
    .getByRole('list', { name: 'Waiting' })
    .getByRole('button', { name: /^New tool/ })
    .click();
  const request = page.getByRole('region', { name: 'The request' });
  await expect(request).toContainText(/CmdLow.*Reads: Product.*Changes: None found.*Rows returned/);
  await screenshots(page, 'proposal');
  await smallScreenshot(page, 'proposal');
  await expectAccessible(page);

  await button(page, 'Show the code and fields').click();
  await expect(request).toContainText('namespace');
  await screenshots(page, 'proposal-diff');
  await page.getByRole('checkbox', { name: /call its new commands/ }).check();
  await button(page, 'Publish').click();
  await expect(request).toContainText('Published.');
  await screenshots(page, 'proposal-published');
  expect(await agent.call('tools.run', { unit: example.unit, command: 'CmdLow', params: '{}' })).toMatchObject({
    verdict: 'done',
  });
  await goTo(page, 'History');
  await expect(page.getByRole('main')).toContainText(example.name);
});
