import { createHash } from 'node:crypto';
import { readSettings } from '../electron/core/store/settings.ts';
import { startServer } from '../electron/server/server.ts';
import { scratchFolder } from '../electron/testing/testStore.ts';
import { expect, expectAccessible, screenshots, test } from './fixtures.ts';

test('the first screen names what is wrong and keeps what was typed', async ({ page, store, openWindow }) => {
  await openWindow();
  await screenshots(page, 'start');
  await page.getByRole('button', { name: 'Open a store folder' }).click();
  const form = page.getByRole('dialog');
  const tryIt = () => form.getByRole('button', { name: 'Test connection' }).click();

  await form.getByLabel('Store folder').fill(await scratchFolder());
  await page.keyboard.press('Enter');
  await expect(form.getByRole('alert')).toContainText('it has no config.json');

  await form.getByLabel('Store folder').fill(store.folder);
  await form.getByLabel('Override the database connection').check();
  await form.getByLabel('Host').fill(`${await scratchFolder()}/down.sock`);
  await tryIt();
  await expect(form.getByRole('alert')).toContainText('The database is not answering');

  await form.getByLabel('Host').clear();
  await form.getByLabel('Database password').fill('wrong');
  await tryIt();
  await expect(form.getByRole('alert')).toContainText('refused the user name or password');
  await expect(form.getByLabel('Database password')).toHaveValue('wrong');
  await screenshots(page, 'start-folder');
  await expectAccessible(page);

  await form.getByLabel('Database password').fill(store.address.password as string);
  await tryIt();
  await expect(form.getByRole('alert')).toHaveText(`Connected to ${store.store.name} as admin. It has 0 tools.`);
  await form.getByRole('button', { name: 'Open' }).click();

  await page.getByRole('button', { name: `Store: ${store.store.name}` }).click();
  await page.getByRole('menuitem', { name: 'Open another store' }).click();
  await expect(page.getByRole('list', { name: 'Recent stores' })).toContainText(store.folder);
  await screenshots(page, 'start-recent');
  await expectAccessible(page);
  await page.getByRole('button', { name: store.folder }).click();
  await expect(form.getByLabel('Store folder')).toHaveValue(store.folder);
  await expect(form.getByLabel('Database password')).toBeEmpty();
});

test.describe('a store with caching on', () => {
  test.use({ storeOptions: { config: { MELBIS_CACHE: true } } });

  test('asks for the after-write command once, and the window restarts as it was left', async ({
    page,
    store,
    openWindow,
  }) => {
    await openWindow(store);
    await expect(page.getByRole('dialog')).toContainText('This store caches its pages');
    await page.getByLabel('After-write command').fill('touch cleared');
    await page.getByLabel('Memory limit').fill('4');
    await expect(page.getByRole('button', { name: 'Save', exact: true })).toBeDisabled();
    await screenshots(page, 'settings');
    await page.getByLabel('Memory limit').fill('256');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await readSettings(store.store.workFolder)).toMatchObject({
      afterWrite: 'touch cleared',
      memoryLimitMb: 256,
    });

    await page.keyboard.press('Control+5');
    for (const choice of ['Dark', 'Українська']) {
      await page.getByRole('button', { name: 'Theme and language' }).click();
      await page.getByRole('menuitemradio', { name: choice }).click();
    }
    await expect(page.getByRole('button', { name: 'Доступ' })).toBeVisible();

    await openWindow();
    await expect(page.getByRole('navigation').getByRole('button', { name: 'Архів' })).toHaveAttribute(
      'aria-current',
      'page',
    );
    await expect(page.locator('html')).toHaveAttribute('data-scheme', 'dark');
    await expect(page.getByRole('dialog')).toBeHidden();
  });
});

test('a plain employee is told which right is missing', async ({ page, store, openWindow }) => {
  await store.addUser('clerk');
  await openWindow(store, { login: 'clerk' });
  await expect(page.getByRole('main')).toContainText('Ask the owner for GET_AGENT_OPTION');
  await expect(page.getByRole('navigation').getByRole('button')).toHaveText(['Tools', 'Activity', 'Connect', '']);
});

test('over a server, a save that meets a dropped connection keeps its draft and goes through later', async ({
  page,
  store,
  openWindow,
}) => {
  await store.addUser('clerk', ['PUT_AGENT_OPTION'], {
    pass_code: createHash('md5').update('sample-password').digest('hex'),
  });
  await store.addTool('acme_bins', { commands: {} });
  let server = await startServer(store.app, { host: '127.0.0.1', port: 0 });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  try {
    await openWindow();
    await page.getByRole('button', { name: 'Connect to a server' }).click();
    await page.getByLabel('Server address').fill(server.url);
    await page.getByLabel('Login', { exact: true }).fill('clerk');
    await page.getByLabel('Password', { exact: true }).fill('wrong');
    await button('Open').click();
    await expect(page.getByRole('alert')).toContainText('password');
    await screenshots(page, 'start-server');
    await page.getByLabel('Password', { exact: true }).fill('sample-password');
    await button('Open').click();

    await page.getByRole('treeitem', { name: 'acme_bins' }).click();
    await page.getByLabel('Tool name').fill('Bins');
    await button('Review and save').click();
    await expect(button('Save')).toBeEnabled();
    await server.close();
    await button('Save').click();
    await expect(page.locator('footer')).toContainText('Connection lost');
    await screenshots(page, 'lost');

    server = await startServer(store.app, { host: '127.0.0.1', port: Number(new URL(server.url).port) });
    await expect(page.locator('footer')).toContainText('clerk');
    await button('Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await store.rows('SELECT name FROM {DBNICK}_agent_tool')).toEqual([{ name: 'Bins' }]);
  } finally {
    await server.close();
  }
});
