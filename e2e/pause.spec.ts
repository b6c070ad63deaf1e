import { startTestStore } from '../electron/testing/testStore.ts';
import { addSqlTool, agentOf } from '../electron/testing/writes.ts';
import { expect, expectAccessible, screenshots, sharedStore, smallScreenshot, test } from './fixtures.ts';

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
