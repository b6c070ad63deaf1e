import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { configFor, writeConfig } from '../electron/core/store/init.ts';
import { expect, expectAccessible, screenshots, smallScreenshot, test } from './fixtures.ts';

test('opening a store names what its login lacks, until the host has granted it', async ({
  page,
  store,
  openWindow,
}) => {
  const { database: user, socket } = store.address;
  const account = `'${user}'@'${socket ? 'localhost' : '%'}'`;
  await store.rows(`CREATE USER ${account} IDENTIFIED BY 'sample' WITH MAX_USER_CONNECTIONS 5`);
  await store.rows(`GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP ON ${user}.* TO ${account}`);
  await rm(join(store.folder, 'config.json'));
  await writeConfig(store.folder, configFor({ ...store.address, user, password: 'sample' }, 'ms'));
  await openWindow(store);
  await expect(page.getByRole('alert')).toContainText('LOCK TABLES, CREATE TEMPORARY TABLES, TRIGGER');
  await screenshots(page, 'host-banner');
  await smallScreenshot(page, 'host-dialog', () => page.getByRole('button', { name: 'Як виправити' }).click());

  await page.getByRole('button', { name: 'How to fix it' }).click();
  const statements = await page.getByRole('region', { name: 'SQL for the administrator' }).innerText();
  await screenshots(page, 'host-dialog');
  await expectAccessible(page);
  for (const statement of statements.split('\n')) await store.rows(statement);
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(page.getByText('The database needs attention')).toHaveCount(0);
});
