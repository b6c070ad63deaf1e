import { startTestStore } from '../electron/testing/testStore.ts';
import { addSqlTool, agentOf } from '../electron/testing/writes.ts';
import { expect, expectAccessible, goTo, screenshots, sharedStore, smallScreenshot, test } from './fixtures.ts';

const shop = sharedStore(async () => {
  const store = await startTestStore();
  await store.addUser('viewer', ['GET_AGENT_OPTION']);
  return { ...store, tool: await addSqlTool(store) };
});
const agentWrites = () =>
  agentOf(shop).call('tools.run', shop.tool.request("UPDATE {DBNICK}_user SET name = CONCAT(name, '!') WHERE id = 1"));

test('one switch pauses agents, and everyone sees that it is on', async ({ page, openWindow }) => {
  const banner = page.getByText('Agents are paused');
  await openWindow(shop);
  await page.getByLabel('Pause agents').click();
  await expect(banner).toBeVisible();
  expect(await agentWrites()).toMatchObject({ result: false });
  await screenshots(page, 'paused');
  await smallScreenshot(page, 'paused');
  await expectAccessible(page);

  await openWindow(shop, { login: 'viewer' });
  await expect(banner).toBeVisible();
  await expect(page.getByLabel('Pause agents')).toBeHidden();

  await openWindow(shop);
  await page.getByRole('button', { name: 'Resume agents' }).click();
  await expect(banner).toBeHidden();
  expect(await agentWrites()).toMatchObject({ result: true });
});

test('a new request is counted on the rail, and announced outside a window that is in the background', async ({
  page,
  openWindow,
}) => {
  await page.addInitScript(() => {
    document.hasFocus = () => false;
    window.shown = [];
    window.Notification = class {
      static permission = 'granted';
      constructor(_title, { body }) {
        window.shown.push(Object.assign(this, { body }));
      }
    };
  });
  await shop.owner.call('guards.set', { ask: [shop.tool.commands.CmdRun] });
  await agentWrites();
  await openWindow(shop);
  const waiting = page.getByRole('navigation').getByRole('button', { name: 'Waiting' });
  await expect(waiting).toContainText('1');

  await agentOf(shop).call('tools.run', shop.tool.request("UPDATE {DBNICK}_user SET name = 'Other' WHERE id = 1"));
  await expect(waiting).toContainText('2');
  expect(await page.evaluate(() => window.shown.map(({ body }) => body))).toEqual([expect.stringContaining('waiting')]);
  const notice = page.getByRole('status').filter({ has: page.getByRole('button', { name: 'Show' }) });
  await expect(notice).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(notice).toBeHidden();
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(notice).toContainText('waiting');
  await smallScreenshot(page, 'waiting-count');
  await page.evaluate(() => window.shown[0].onclick());
  await expect(waiting).toHaveAttribute('aria-current', 'page');
});

test('the rail counts what the Waiting screen lists, without waiting for its own next check', async ({
  page,
  openWindow,
}) => {
  await shop.owner.call('guards.set', { ask: [shop.tool.commands.CmdRun] });
  await agentWrites();
  const { waiting } = await shop.owner.call('guards.get', {});
  await openWindow(shop);
  const badge = page.getByRole('navigation').locator('.MuiBadge-badge:not(.MuiBadge-invisible)');
  await expect(badge).toHaveText(String(waiting));
  await page.route(/guards\.get/, () => {});

  await agentOf(shop).call('tools.run', shop.tool.request("UPDATE {DBNICK}_user SET name = 'Third' WHERE id = 1"));
  await goTo(page, 'Waiting');

  await expect(page.getByRole('list', { name: 'Waiting' }).getByRole('listitem')).toHaveCount(waiting + 1);
  await expect(badge).toHaveText(String(waiting + 1));
});
