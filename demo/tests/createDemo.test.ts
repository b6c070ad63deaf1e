import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL } from '../../electron/testing/full.ts';
import { CLI, runCli } from '../../electron/testing/runCli.ts';
import { scratchFolder, startTestStore } from '../../electron/testing/testStore.ts';
import { createDemo } from '../createDemo.ts';

const STORE_FILES = ['config.json', 'database', 'files', 'units'];

test('two at once make one demo, which keeps its data and is then left alone', async () => {
  const folder = join(await scratchFolder(), 'My Shop', 'Магазин');
  const both = await Promise.all([runCli(['demo', folder]), runCli(['demo', folder])]);
  expect(both.map(({ stdout }) => / is (\w+)/.exec(stdout)?.[1]).sort()).toEqual(['already', 'ready']);
  expect(await readdir(folder)).toEqual(STORE_FILES);

  const currencies = ['--store', folder, '--as', 'manager', 'call', 'MELBIS_AGENT_CURRENCY'];
  expect((await runCli([...currencies, 'CmdAdd', '--params', '{"name":"Token"}'])).code).toBe(0);
  await writeFile(join(folder, 'units/melbis_agent_task.php'), 'edited');
  expect(await createDemo(folder)).toBe(false);

  expect(JSON.parse((await runCli([...currencies, 'CmdList'])).stdout).tables.currency.rows).toBe(4);
  expect(await readFile(join(folder, 'units/melbis_agent_task.php'), 'utf8')).toBe('edited');
  expect(existsSync(join(folder, 'database/server.pid'))).toBe(false);
});

test('a folder with other files, or another store, is refused untouched', async () => {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'notes.txt'), 'mine');
  expect(await runCli(['demo', folder])).toMatchObject({ code: 1, stderr: expect.stringContaining('other files') });
  expect(await readdir(folder)).toEqual(['notes.txt']);
  expect((await runCli(['demo', join(folder, 'notes.txt')])).stderr).toMatch(/A file stands where a folder/);

  await using shop = await startTestStore();
  await expect(createDemo(shop.folder)).rejects.toThrow(/another store/);
});

test('a failure leaves nothing behind', async () => {
  const parent = await scratchFolder();
  const failed = await runCli(['demo', join(parent, 'demo')], { env: { TOOLROOM_MYSQLD: join(parent, 'absent') } });
  expect(failed.code).toBe(2);
  expect(await readdir(parent)).toEqual([]);
});

test.runIf(FULL)(
  'a killed attempt is no store, and the next one finishes it and stops its database @full',
  async () => {
    const folder = await scratchFolder();
    const child = spawn(process.execPath, [CLI, 'demo', folder]);
    await expect.poll(() => existsSync(join(folder, 'units')), { timeout: 60_000, interval: 2 }).toBe(true);
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(existsSync(join(folder, 'config.json'))).toBe(false);

    expect(await createDemo(folder)).toBe(true);
    expect(await readdir(folder)).toEqual(STORE_FILES);
    expect(existsSync(join(folder, 'database/server.pid'))).toBe(false);
  },
);
