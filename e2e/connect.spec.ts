import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse as parseToml } from 'smol-toml';
import { checkAgent } from '../electron/host/connect/checkAgent.ts';
import { claudeDesktopFile } from '../electron/host/connect/claudeDesktopFile.ts';
import { startServer } from '../electron/server/server.ts';
import { startDemoStore } from '../electron/testing/demoStore.ts';
import { scratchFolder } from '../electron/testing/testStore.ts';
import { expect, expectAccessible, goTo, screenshots, sharedStore, test } from './fixtures.ts';
import { smallScreenshot } from './shots.ts';

const shop = sharedStore(() => startDemoStore({}, 1));

const LOOPBACK = { host: '127.0.0.1', port: 0 };

async function choose(page: Page, field: string, option: string) {
  await page.getByRole('combobox', { name: field }).click();
  await page.getByRole('option', { name: option }).click();
}

const configuration = (page: Page) => page.getByRole('region', { name: 'Configuration' }).innerText();

async function check(page: Page, report: string) {
  await page.getByRole('button', { name: 'Check connection' }).click();
  await expect(page.getByRole('alert').filter({ hasText: report })).toBeInViewport({ ratio: 0.9, timeout: 30_000 });
}

async function issueKey(page: Page, name: string, scope?: string) {
  await page.getByRole('button', { name: 'Issue a key' }).click();
  if (scope) await choose(page, 'What it is for', scope);
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
  const key = await page.getByRole('region', { name: 'Personal key' }).innerText();
  await page.getByRole('button', { name: 'Done' }).click();
  return key;
}

test('a copied configuration starts on this computer', async ({ page, openWindow }) => {
  const folder = join(await scratchFolder(), 'My Shop', 'Магазин');
  await mkdir(folder, { recursive: true });
  await cp(shop.folder, folder, { recursive: true });
  await openWindow({ folder });
  await goTo(page, 'Connect');
  await expect(page.getByText('admin holds every command')).toBeVisible();
  await choose(page, 'Employee', 'Sample manager');
  await expect(page.getByText('holds every command')).toBeHidden();

  expect(await configuration(page)).not.toContain(shop.address.password);
  await expectAccessible(page);
  await check(page, 'Connected as manager.');
  await screenshots(page, 'connect');
  await choose(page, 'Client', 'Codex');
  const [copied] = Object.values(parseToml(await configuration(page)).mcp_servers as object);
  expect(await checkAgent(copied)).toMatchObject({ login: 'manager' });

  await choose(page, 'Client', 'Claude Desktop');
  await expect(page.getByRole('heading', { name: await claudeDesktopFile() })).toBeVisible();
  await screenshots(page, 'connect-claude');
  await page.getByRole('combobox').last().click();
  await page.getByRole('option').last().click();
  await expect(page.getByText(String.raw`%LOCALAPPDATA%\Packages\Claude_*\LocalCache`)).toBeVisible();
  await smallScreenshot(page, 'connect-claude');
});

test('the chosen employee stays after a visit to another screen', async ({ page, openWindow }) => {
  await openWindow(shop);
  await goTo(page, 'Connect');
  await choose(page, 'Employee', 'Sample trainee');
  await goTo(page, 'Access');
  await expect(page.getByRole('treegrid')).toBeVisible();
  await goTo(page, 'Connect');
  expect(await configuration(page)).toContain('"--as", "trainee"');
});

test('an agent’s key reaches a server until it is revoked @full', async ({ page, openWindow }) => {
  const server = await startServer(shop.app, LOOPBACK);
  await openWindow(shop);
  await goTo(page, 'Connect');
  await choose(page, 'Employee', 'Sample trainee');
  await choose(page, 'Connects', 'By a program on another computer');
  await page.getByLabel('Address of toolroom serve').fill(server.url);
  const key = await issueKey(page, 'Laptop');
  expect(Object.values(JSON.parse(await configuration(page)).mcpServers)).toMatchObject([
    { command: 'toolroom', args: ['mcp', '--server', `${server.url}/`], env: { TOOLROOM_KEY: key } },
  ]);
  await check(page, 'Connected as trainee.');
  await expect(page.getByRole('list', { name: 'Personal keys' })).toContainText(/trainee · Laptop.* Agent.*· used 20/);
  await choose(page, 'Connects', 'By the server’s address');
  await page.getByLabel('Address of toolroom serve').fill(`${new URL(server.url).host}/mcp`);
  expect(await configuration(page)).toContain(`"${server.url}/mcp"`);
  await check(page, 'Connected as trainee.');
  await screenshots(page, 'connect-server');

  await page.getByRole('button', { name: 'Revoke Laptop' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Revoke Laptop' })).toBeHidden();
  await check(page, 'unknown or revoked');
  await shop.owner.call('keys.issue', { name: 'Issued elsewhere' });
  await expect(page.getByRole('list', { name: 'Personal keys' })).toContainText('Issued elsewhere');
  await server.close();
});

test('on a server the address comes first, and only an agent’s key goes into the configuration', async ({ page }) => {
  const password = await shop.owner.call('people.newPassword', { userId: shop.users.editor });
  const server = await startServer(shop.app, LOOPBACK);
  await page.goto(server.url);
  await page.getByRole('textbox', { name: 'Login' }).fill('editor');
  await page.getByRole('textbox', { name: 'Password' }).fill('mistyped');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('The login or the password is wrong');
  await page.getByRole('textbox', { name: 'Password' }).fill(password);
  await page.keyboard.press('Enter');

  await goTo(page, 'Connect');
  await expect(page.getByRole('combobox', { name: 'Employee' })).toBeDisabled();
  const entries = async () => Object.values(JSON.parse(await configuration(page)).mcpServers);
  const byAddress = { type: 'http', url: `${server.url}/mcp`, timeout: 900_000 };
  const own = await issueKey(page, 'Desk', 'Person');
  expect(await entries()).toEqual([byAddress]);
  const reading = await issueKey(page, 'Reports', 'Agent, read-only');
  expect(await entries()).toEqual([{ ...byAddress, headers: { Authorization: `Bearer ${reading}` } }]);
  await check(page, 'Connected as editor.');
  await expect(page.getByRole('alert')).toContainText('every write is refused');
  await screenshots(page, 'connect-employee');

  await page.getByRole('button', { name: shop.store.name }).first().click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByRole('tab', { name: 'Personal key' }).click();
  await page.getByRole('textbox', { name: 'Personal key' }).fill(` ${own} `);
  await page.keyboard.press('Enter');
  await goTo(page, 'Connect');
  await expect(page.getByRole('listitem').filter({ hasText: 'editor · Reports' })).toContainText('Agent, read-only');
  await expect(page.locator('body')).not.toContainText(own);
  await server.close();
});
