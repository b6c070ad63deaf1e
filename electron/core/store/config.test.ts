import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/testStore.ts';
import { readConfig } from './config.ts';

async function configOf(text: string) {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'config.json'), text);
  return readConfig(folder);
}

test('null is left out, digits are a text, and missing constants get their shipped values', async () => {
  expect(
    await configOf(
      '\uFEFF{"MELBIS_DB_USER_NAME": "a",\r\n"MELBIS_DB_NAME": 12, "MELBIS_DB_USER_PASS": null, "MELBIS_LANG": "uk"}',
    ),
  ).toMatchObject({
    MELBIS_DB_NAME: '12',
    MELBIS_DB_USER_PASS: '',
    MELBIS_LANG: 'uk',
    MELBIS_DB_ENGINE_TEMP: 'Memory',
  });
});

test.each([
  ['{"MELBIS_DB_USER_PASS": "secret",}', 'it is not whole JSON'],
  ['{"MELBIS_DB_USER_PASS": "secret"}', 'MELBIS_DB_NAME must be there'],
  ['{"MELBIS_DB_USER_PASS": "secret\\u0000"}', 'MELBIS_DB_USER_PASS holds a zero character'],
])('%s is refused without its password', async (text, cause) => {
  const { message } = await configOf(text).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('secret');
});
