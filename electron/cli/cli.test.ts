import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addressFromConfig, readConfig } from '../core/store/config.ts';
import { configFor, writeConfig } from '../core/store/init.ts';
import { runCli } from '../testing/runCli.ts';
import { newDatabaseAddress, scratchFolder, startTestStore } from '../testing/testStore.ts';

const urlOf = ({ user, password, database, socket }) =>
  `mysql://${user}:${password}@localhost/${database}?socket=${socket}`;

test('init makes a working store, and a second run overwrites nothing', async () => {
  const folder = join(await scratchFolder(), 'My Shop', 'Магазин');
  const init = (...more: string[]) => runCli(['init', folder, '--db', urlOf(address), ...more]);
  const address = newDatabaseAddress();
  expect(await init('--nick', 'shop')).toMatchObject({ code: 0, stdout: expect.stringContaining('the owner admin') });
  const library = join(folder, 'units/melbis_inc_agent_table.php');
  await writeFile(library, "<?php // the store's own");

  expect((await init()).stdout).toContain('Added 0 table(s), 0 file(s).');
  expect(await readFile(library, 'utf8')).toBe("<?php // the store's own");
  expect(await init('--nick', 'other')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is already a store'),
  });
  expect(JSON.parse((await runCli(['list', '--as', 'admin'], { cwd: folder })).stdout).note).toContain(
    'no AI-tools of its own yet',
  );
});

test("init keeps the authority of the database's certificate for later commands", async () => {
  const folder = await scratchFolder();
  const address = { ...newDatabaseAddress(), tls: true, tlsAuthority: 'first line\nsecond line\n' };
  await writeConfig(folder, configFor(address, 'ms'));
  expect(addressFromConfig(await readConfig(folder))).toMatchObject({ tls: true, tlsAuthority: address.tlsAuthority });
});

test('call prints only the answer, and its exit code tells a refusal from wrong usage', async () => {
  await using shop = await startTestStore();
  await shop.addTool('acme_agent_bin', {
    commands: { CmdList: { at: 'datetime' } },
    php: `function CmdList($u, $p) { echo 'noise'; return ['result' => true, 'tables' => ['bin' => MELBIS()->SqlSelect(0, 'SELECT CAST(:AT AS DATETIME) AS at, 10.50 AS price', $p)]]; }`,
  });
  const out = await scratchFolder();
  const call = (...more: string[]) =>
    runCli(['call', 'ACME_AGENT_BIN', ...more, '--store', shop.folder], { env: { TZ: 'America/Los_Angeles' } });

  const done = await call('CmdList', '--params', '{"at": "2026-03-01 00:30"}', '--out', out);
  expect(done).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse(done.stdout).tables.bin.file).toBe(join(out, 'tables/ACME_AGENT_BIN.CmdList.bin.jsonl'));
  expect(await readFile(JSON.parse(done.stdout).tables.bin.file, 'utf8')).toBe(
    '{"at":"2026-03-01 00:30:00","price":"10.50"}\n',
  );
  expect(await call('CmdNope')).toMatchObject({ code: 1, stdout: expect.stringContaining('Unknown command') });
  expect(await call('CmdList', '--into', '../up')).toMatchObject({ code: 2, stdout: '' });
  expect(await call('CmdList', '--as', 'nobody')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no login [nobody]'),
  });
  expect(await runCli(['mcp', '--store', shop.folder])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs --as'),
  });
});

test('a wrong password, a database that is down and a folder that is no store each name their cause', async () => {
  await using shop = await startTestStore();
  const list = (changes: object) =>
    runCli(['list', '--store', shop.folder], { env: { TOOLROOM_DB_URL: urlOf({ ...shop.address, ...changes }) } });
  const failed = (words: string) => ({ code: 2, stdout: '', stderr: expect.stringContaining(words) });

  expect(await list({ password: 'wrong' })).toEqual(failed('refused the user name or password'));
  expect(await list({ socket: join(shop.folder, 'none.sock') })).toEqual(failed('The database is not answering'));
  expect(await runCli(['list', '--store', await scratchFolder()])).toEqual(
    failed('is not a store: it has no config.json'),
  );
});

test('a login that may only read can still browse', async () => {
  await using shop = await startTestStore();
  const user = shop.address.database;
  await shop.addTool('acme_agent_bin', { commands: { CmdList: {} } });
  for (const name of (await shop.rows("SHOW TABLES LIKE 'ms_toolroom%'")).flatMap(Object.values))
    await shop.rows(`DROP TABLE ${name}`);
  await shop.rows(`CREATE USER ${user}@localhost IDENTIFIED BY 'pass'`);
  await shop.rows(`GRANT SELECT ON ${user}.* TO ${user}@localhost`);
  const listed = await runCli(['list', '--store', shop.folder], {
    env: { TOOLROOM_DB_URL: urlOf({ ...shop.address, user, password: 'pass' }) },
  });
  expect(JSON.parse(listed.stdout).tools.rows).toHaveLength(1);
});

test('settings are kept for the next run, and a bad one is refused', async () => {
  await using shop = await startTestStore();
  const settings = (...more: string[]) => runCli(['settings', '--store', shop.folder, ...more]);
  await settings('--time-limit', '5');
  expect(await settings('--memory-limit', 'lots')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('memoryLimitMb'),
  });
  expect(JSON.parse((await settings()).stdout)).toMatchObject({ timeLimitSeconds: 5, memoryLimitMb: 512 });
});
