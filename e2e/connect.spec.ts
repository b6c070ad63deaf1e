import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse as parseToml } from 'smol-toml';
import { fillDemo } from '../demo/fillDemo.ts';
import { checkAgent } from '../electron/host/connect/checkAgent.ts';
import { startServer } from '../electron/server/server.ts';
import { scratchFolder } from '../electron/testing/testStore.ts';
import { expect, expectAccessible, goTo, screenshots, test } from './fixtures.ts';

const LOOPBACK = { host: '127.0.0.1', port: 0 };

async function choose(page: Page, field: string, option: string) {
  await page.getByRole('combobox', { name: field }).click();
  await page.getByRole('option', { name: option }).click();
}

const configuration = (page: Page) => page.getByRole('region', { name: 'Configuration' }).innerText();

async function check(page: Page, report: string) {
  await page.getByRole('button', { name: 'Check connection' }).click();
  await expect(page.getByRole('alert').filter({ hasText: report })).toBeVisible({ timeout: 30_000 });
}

async function issueKey(page: Page) {
  await page.getByRole('button', { name: 'Issue a key' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Laptop');
  await page.keyboard.press('Enter');
  const key = await page.getByRole('region', { name: 'Personal key' }).innerText();
  await screenshots(page, 'connect-key');
  await page.getByRole('button', { name: 'Done' }).click();
  return key;
}

test('a copied configuration starts, directly and through a server', async ({ page, store, openWindow }) => {
  await fillDemo(store.store, { goods: 1 });
  const folder = join(await scratchFolder(), 'My Shop', 'Магазин');
  await mkdir(folder, { recursive: true });
  await cp(store.folder, folder, { recursive: true });
  await openWindow({ folder });
  await goTo(page, 'Connect');
  await expect(page.getByText('admin holds every command')).toBeVisible();
  await screenshots(page, 'connect-owner');
  await choose(page, 'Employee', 'Sample trainee');
  await expect(page.getByText('holds every command')).toBeHidden();

  const direct = JSON.parse(await configuration(page));
  expect(JSON.stringify(direct)).not.toContain(store.address.password);
  await expectAccessible(page);
  await check(page, 'Connected as trainee. The agent sees 5 tools. It may call 7 commands.');
  await screenshots(page, 'connect');
  await choose(page, 'Client', 'Codex');
  const [copied] = Object.values(parseToml(await configuration(page)).mcp_servers as object);
  expect(copied).toEqual(Object.values(direct.mcpServers)[0]);
  expect(await checkAgent(copied)).toMatchObject({ login: 'trainee' });

  const server = await startServer(store.app, LOOPBACK);
  await choose(page, 'Runs on', 'Another computer');
  await page.getByLabel('Address of toolroom serve').fill(server.url);
  const key = await issueKey(page);
  await choose(page, 'Client', 'OpenCode 1');
  expect(Object.values(JSON.parse(await configuration(page)).mcp)).toEqual([
    { type: 'local', command: ['toolroom', 'mcp', '--server', server.url], environment: { TOOLROOM_KEY: key } },
  ]);
  await check(page, 'Connected as trainee.');
  await expect(page.getByRole('list', { name: 'Personal keys' })).toContainText(/trainee · Laptop.*· used 20/);
  await screenshots(page, 'connect-server');

  await page.getByRole('button', { name: 'Revoke Laptop' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('No keys yet')).toBeVisible();
  await check(page, 'This key is unknown or revoked.');
  await server.close();
});

test('an employee signs in to a server by password, then by the key that they issued', async ({ page, store }) => {
  await fillDemo(store.store, { goods: 1 });
  const server = await startServer(store.app, LOOPBACK);
  await page.goto(server.url);
  await page.getByRole('textbox', { name: 'Login' }).fill('editor');
  await page.getByRole('textbox', { name: 'Password' }).fill('mistyped');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('The login or the password is wrong');
  await expect(page.getByRole('textbox', { name: 'Login' })).toHaveValue('editor');
  await screenshots(page, 'sign-in');
  await page.getByRole('textbox', { name: 'Password' }).fill('admin');
  await page.keyboard.press('Enter');

  await goTo(page, 'Connect');
  await expect(page.getByRole('combobox', { name: 'Employee' })).toBeDisabled();
  const key = await issueKey(page);
  expect(await configuration(page)).toContain(`"${server.url}/"`);
  await check(page, 'Connected as editor.');
  await screenshots(page, 'connect-employee');

  await page.getByRole('button', { name: store.store.name }).first().click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByRole('tab', { name: 'Personal key' }).click();
  expect(await store.rows('SELECT * FROM ms_toolroom_session')).toEqual([]);
  await page.getByRole('textbox', { name: 'Personal key' }).fill(` ${key} `);
  await page.keyboard.press('Enter');
  await goTo(page, 'Connect');
  await expect(page.getByRole('list', { name: 'Personal keys' })).toContainText('editor · Laptop');
  await expect(page.locator('body')).not.toContainText(key);
  await server.close();
});
