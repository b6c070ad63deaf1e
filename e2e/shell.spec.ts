import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { readSettings } from '../electron/core/store/settings.ts';
import { startServer } from '../electron/server/server.ts';
import { scratchFolder, startTestStore, type TestStore } from '../electron/testing/testStore.ts';
import {
  expect,
  expectAccessible,
  goTo,
  loadRegistryDump,
  screenshots,
  smallScreenshot,
  switchLanguage,
  test,
} from './fixtures.ts';

function addClerk(store: TestStore) {
  return store.addUser('clerk', ['PUT_AGENT_OPTION'], {
    pass_code: createHash('md5').update('sample-password').digest('hex'),
  });
}

test('the first screen names what is wrong and keeps what was typed', async ({ page, store, openWindow }) => {
  await openWindow();
  await screenshots(page, 'start');
  await smallScreenshot(page, 'start');
  await page.getByRole('button', { name: 'Open a store folder' }).click();
  const form = page.getByRole('dialog');
  const tryIt = () => form.getByRole('button', { name: 'Test connection' }).click();

  await form.getByLabel('Store folder').fill(await scratchFolder());
  await page.keyboard.press('Enter');
  await expect(form.getByRole('alert')).toContainText('it has no config.json');

  await form.getByLabel('Store folder').fill(join(store.folder, 'config.json'));
  await form.getByLabel('Override the database connection').check();
  await form.getByLabel('Host').fill(`${await scratchFolder()}/down.sock`);
  await tryIt();
  await expect(form.getByRole('alert')).toContainText('The database is not answering');

  await form.getByLabel('Host').clear();
  await form.getByLabel('Database', { exact: true }).fill('mistyped');
  await tryIt();
  await expect(form.getByRole('alert')).toContainText("Check the database's name");

  await form.getByLabel('Database', { exact: true }).clear();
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

  test('asks for the storefront’s address once, and the window restarts as it was left', async ({
    page,
    store,
    openWindow,
  }) => {
    await openWindow(store);
    await expect(page.getByRole('dialog')).toContainText('its address is not known');
    await expect(page.locator('footer')).toContainText('Storefront address needed');
    await smallScreenshot(page, 'settings');
    await page.getByLabel('Storefront address').fill(`http://127.0.0.1:${await getPort()}`);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('The storefront does not answer');
    await expect(page.locator('footer')).toContainText('Storefront not refreshed');
    await page.getByLabel('Storefront address').fill('off');
    await page.getByLabel('After-write command').fill('touch cleared');
    await page.getByLabel('Memory limit').fill('4');
    await expect(page.getByRole('button', { name: 'Save', exact: true })).toBeDisabled();
    await screenshots(page, 'settings');
    await page.getByLabel('Memory limit').fill('256');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await readSettings(store.store.workFolder)).toMatchObject({
      afterWrite: 'touch cleared',
      memoryLimitMb: 256,
    });

    await expect(page.locator('footer')).not.toContainText('Storefront');

    await page.keyboard.press('Control+2');
    for (const choice of ['Dark', 'Українська']) {
      await page.getByRole('button', { name: 'Theme and language' }).click();
      await page.getByRole('menuitemradio', { name: choice }).click();
    }
    await expect(page.getByRole('button', { name: 'Доступ' })).toBeVisible();

    await openWindow();
    await expect(page.getByRole('navigation').getByRole('button', { name: 'Доступ' })).toHaveAttribute(
      'aria-current',
      'page',
    );
    await expect(page.locator('html')).toHaveAttribute('data-scheme', 'dark');
    await expect(page.getByRole('dialog')).toBeHidden();
  });
});

test('the rail shows what a person may use, and the window opens on it', async ({ page, store, openWindow }) => {
  await store.addUser('clerk');
  await store.addUser('viewer', ['GET_AGENT_OPTION']);
  const rail = page.getByRole('navigation');
  await openWindow(store, { login: 'clerk' });
  await expect(rail.locator('[aria-current]')).toHaveText('Activity');
  await expect(rail).not.toContainText(/Tools|Access|Backup/);

  await openWindow(store, { login: 'viewer' });
  await goTo(page, 'Backup');
  await expect(page.getByRole('main')).toContainText('Compare');
});

test('Ctrl+K finds a tool by its description', async ({ page, store, openWindow }) => {
  await loadRegistryDump(store);
  await store.addTool('acme_bins', { name: 'Shelves', commands: {} });
  await store.rows("UPDATE {DBNICK}_agent_tool SET descr = 'Where pallets stand' WHERE name = 'Shelves'");
  await openWindow(store);
  await page.getByRole('treeitem').first().click();
  await smallScreenshot(page, 'frame');
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('pallets');
  await expect(page.getByRole('option')).toHaveText([/Shelves/]);
});

test('an error gives way to the next dialog', async ({ page, store, openWindow }) => {
  await using gone = await startTestStore();
  await openWindow(gone);
  await openWindow(store);
  await rm(join(gone.folder, 'config.json'));
  await page.getByRole('button', { name: `Store: ${store.store.name}` }).click();
  await page.getByRole('menuitem', { name: gone.store.name }).click();
  const error = page.getByText('it has no config.json');
  await expect(error).toBeVisible();
  await screenshots(page, 'error');
  await page.getByRole('button', { name: 'Search' }).click();
  await expect(error).toBeHidden();
});

test.describe('a page from a server', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  test.beforeEach(async ({ store }) => {
    await addClerk(store);
    server = await startServer(store.app, { host: '127.0.0.1', port: 0 });
  });
  test.afterEach(async ({ store: _openUntilThen }) => server.close());

  test('refuses a wrong password in the person’s language', async ({ page }) => {
    await page.goto(server.url);
    await expect(page.getByLabel('Login')).toBeVisible();
    await switchLanguage(page, 'ru');
    await page.getByLabel('Логин').fill('clerk');
    await page.getByLabel('Пароль', { exact: true }).fill('wrong');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('Неверный логин или пароль');
  });

  test('shows only the sign-in form once its key is revoked, and stops asking', async ({ page, store }) => {
    const { id, secret } = await store.owner.call('keys.issue', { name: 'tab', login: 'clerk' });
    await page.goto(server.url);
    await page.getByRole('tab', { name: 'Personal key' }).click();
    await page.getByLabel('Personal key').fill(secret);
    await page.keyboard.press('Enter');
    await expect(page.locator('footer')).toContainText('clerk');

    await store.owner.call('keys.revoke', { id });
    await expect(page.getByRole('heading')).toHaveText('Sign in to Toolroom');
    await expect(page.getByRole('alert')).toContainText('revoked');
    await smallScreenshot(page, 'revoked');
    expect(await page.evaluate(() => sessionStorage.getItem('toolroom.token'))).toBeNull();
  });

  test('a window on this computer returns to the server’s form once its key is revoked', async ({
    page,
    store,
    openWindow,
  }) => {
    const { id, secret } = await store.owner.call('keys.issue', { name: 'app', login: 'clerk' });
    await openWindow();
    await page.getByRole('button', { name: 'Connect to a server' }).click();
    await page.getByLabel('Server address').fill(server.url);
    await page.getByRole('button', { name: 'Personal key' }).click();
    await page.getByLabel('Personal key').fill(secret);
    await page.keyboard.press('Enter');
    await expect(page.locator('footer')).toContainText('clerk');

    await store.owner.call('keys.revoke', { id });
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('revoked');
    await expect(page.getByLabel('Server address')).toHaveValue(server.url);
    await expect(page.getByRole('navigation')).toBeHidden();
  });
});

test('over a server, a save that meets a dropped connection keeps its draft and goes through later', async ({
  page,
  store,
  openWindow,
}) => {
  await addClerk(store);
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
