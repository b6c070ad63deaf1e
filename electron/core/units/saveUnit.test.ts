import { chmod, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { withSaveLock } from '../registry/recovery.ts';
import { writeUnitFile } from '../unitFiles/unitFiles.ts';

let shop: TestStore;
beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
});
afterAll(() => shop.app.close());

const moduleSaying = (stem: string, message: string) =>
  `<?php\nnamespace ${stem.toUpperCase()};\nfunction CmdSay($u, $p) { return ['result' => true, 'message' => '${message}']; }\n`;
const pathOf = (name: string) => join(shop.folder, 'units', name);
const onDisk = (name: string) => readFile(pathOf(name), 'utf8');
const save = (name: string, text: string, base: string | null, client = shop.owner) =>
  client.call('units.save', { files: [{ name, text, base }] });

async function versionsOf(name: string) {
  const versions = await shop.owner.call('units.versions', { name });
  return Promise.all(
    versions.map(async ({ id, login }) => [login, await shop.owner.call('units.version', { name, id })]),
  );
}

test('the next call runs the saved code, and every text that was ever there is a version, once', async () => {
  const [first, second, third] = ['один', 'ОДИН', 'three'].map((word) => moduleSaying('acme_say', word)) as [
    string,
    string,
    string,
  ];
  await shop.addTool('acme_say', { commands: { CmdSay: {} } });
  await shop.writeUnit('acme_say.php', first);
  expect(JSON.stringify(await shop.run('ACME_SAY', 'CmdSay'))).toContain('один');

  await save('acme_say.php', second, first);
  expect(JSON.stringify(await shop.run('ACME_SAY', 'CmdSay'))).toContain('ОДИН');
  await save('acme_say.php', third, second);
  await save('acme_say.php', third, third);

  expect(await versionsOf('acme_say.php')).toEqual([
    ['admin', third],
    ['admin', second],
    [null, first],
  ]);
});

test('a text that differs from a version only in letter case is kept too', async () => {
  await save('case.php', '<?php // a', null);
  await shop.writeUnit('case.php', '<?php // A');
  await writeUnitFile(shop.store, { id: 1 }, 'case.php', null);
  expect((await versionsOf('case.php')).map(([, text]) => text).sort()).toEqual(['<?php // A', '<?php // a']);
  await expect(onDisk('case.php')).rejects.toThrow('ENOENT');
});

test('a file with a BOM and CRLF keeps its line ends and its mode, and nothing else is left in the folder', async () => {
  const [before, after] = [moduleSaying('acme_win', 'a'), moduleSaying('acme_win', 'b')];
  await shop.writeUnit('acme_win.php', `\uFEFF${before.replaceAll('\n', '\r\n')}`);
  await chmod(pathOf('acme_win.php'), 0o664);
  const [{ mode }, names] = [await stat(pathOf('acme_win.php')), await readdir(pathOf(''))];

  await save('acme_win.php', after, before);

  expect(await onDisk('acme_win.php')).toBe(after.replaceAll('\n', '\r\n'));
  expect((await stat(pathOf('acme_win.php'))).mode).toBe(mode);
  expect(await readdir(pathOf(''))).toEqual(names);
});

test.each([
  ['a parse error', '<?php\nfunction f() {\n  return 1 +;\n}', /line 3: syntax error/],
  ['what only the compiler sees', '<?php\nfunction f() {}\nfunction F() {}', /line 3: Cannot redeclare/],
  ['a zero byte', '<?php // \0', /zero byte/],
  ['too much text', `<?php //${'x'.repeat(3_000_000)}`, /over 2 MB/],
])('%s replaces neither the module nor its manifest', async (_title, text, message) => {
  await shop.writeUnit('acme_ok.php', '<?php // works');
  const files = [
    { name: 'acme_ok.json', text: '{}', base: null },
    { name: 'acme_ok.php', text, base: '<?php // works' },
  ];
  await expect(shop.owner.call('units.save', { files })).rejects.toThrow(message);
  expect(await onDisk('acme_ok.php')).toBe('<?php // works');
  expect([await versionsOf('acme_ok.php'), await versionsOf('acme_ok.json')]).toEqual([[], []]);
});

test('code that PHP accepts is saved even where the parser does not follow it', async () => {
  const text = '<?php\nfunction () use ($argv) {};\n';
  await save('acme_rare.php', text, null);
  expect(await onDisk('acme_rare.php')).toBe(text);
});

test('of two saves from the same text one wins, and the other is told that the file changed', async () => {
  await shop.writeUnit('acme_race.php', '<?php // 0');
  const results = await Promise.allSettled([1, 2].map((n) => save('acme_race.php', `<?php // ${n}`, '<?php // 0')));
  const winner = results.findIndex(({ status }) => status === 'fulfilled');
  expect(results[1 - winner]).toMatchObject({ reason: { code: 'conflict' } });
  expect(await onDisk('acme_race.php')).toBe(`<?php // ${winner + 1}`);
  await expect(save('acme_race.php', '<?php // new', null)).rejects.toMatchObject({ code: 'conflict' });
});

test('a save needs the right, the live folder, a file of units/ and a manifest that is JSON', async () => {
  const reader = shop.as(await shop.addUser('reader', ['SCRIPTS_PHP_LOAD']));
  await expect(save('acme_no.php', '<?php', null, reader)).rejects.toThrow('SCRIPTS_PHP_SAVE');
  await expect(
    writeUnitFile({ ...shop.store, isHostOverridden: true }, { id: 1 }, 'acme_no.php', '<?php'),
  ).rejects.toThrow('only a copy');
  await expect(shop.owner.call('units.read', { name: '../config.json' })).rejects.toMatchObject({ code: 'invalid' });
  await expect(save('acme_no.json', '{"includes": [', null)).rejects.toThrow('not whole json');
  expect((await readdir(pathOf(''))).filter((name) => name.startsWith('acme_no'))).toEqual([]);
});

test("a version is given only under its own file's name", async () => {
  await shop.rows(
    "INSERT INTO {DBNICK}_user_file_version (id, path, content) VALUES (900, './../config.json', 'secret'), (901, 'units/old.php', 'old')",
  );
  expect(await versionsOf('old.php')).toEqual([[null, 'old']]);
  await expect(shop.owner.call('units.version', { name: 'config.json', id: '900' })).rejects.toThrow('no version 900');
});

test('stamps tell what changed, and a file in another encoding does not hide the rest', async () => {
  const before = await shop.owner.call('units.stamps', {});
  await shop.writeUnit('melbis_inc_agent_table.json', '{"parameters": "ROWS"}');
  await writeFile(pathOf('acme_old.php'), Buffer.from('<?php // \xcf\xf0\xe8', 'latin1'));
  const after = await shop.owner.call('units.stamps', {});
  const names = Object.keys(after).filter((name) => after[name] !== before[name]);
  expect(await shop.owner.call('units.describe', { names })).toMatchObject([
    { name: 'acme_old.php', hasOtherEncoding: true },
    { name: 'melbis_inc_agent_table.php', manifest: { parameters: 'ROWS' } },
  ]);
});

test('a save waits for an import that is under way, and does not overwrite its module', async () => {
  const [old, imported, edited] = ['old', 'imported', 'edited'].map((word) => moduleSaying('acme_turns', word));
  await save('acme_turns.php', old, null);
  const { saving } = await withSaveLock(shop.store, async () => {
    const saving = save('acme_turns.php', edited, old).catch(({ code }) => code);
    await Promise.race([saving, sleep(500)]);
    await shop.writeUnit('acme_turns.php', imported);
    return { saving };
  });
  expect([await saving, await onDisk('acme_turns.php')]).toEqual(['conflict', imported]);
});
