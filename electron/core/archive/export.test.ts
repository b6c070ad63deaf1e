import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { textsOf } from '../../testing/archives.ts';
import { runCli } from '../../testing/runCli.ts';
import { addSampleRows, saveEdit } from '../../testing/sampleRegistry.ts';
import { scratchFolder, startTestStore } from '../../testing/testStore.ts';

test('an export holds the tree, each tool, and the code behind it byte for byte', async () => {
  await using shop = await startTestStore({ version: '520', engine: 'MyISAM' });
  await saveEdit(shop, addSampleRows);
  const windows1251 = Buffer.from('<?php // \xCF\xF0\xE8\r\n', 'latin1');
  await writeFile(join(shop.store.unitsFolder, 'shop_agent_bins.php'), windows1251);
  await shop.writeUnit('shop_agent_bins.json', '\uFEFF{"includes": ["shop_inc_a.php=1", "shop_inc_off.php=0"]}');
  await shop.writeUnit('shop_inc_a.json', '{"includes": "shop_inc_b.php=1|shop_inc_gone.php=1"}');
  await shop.writeUnit('shop_inc_b.json', '{"includes": ["shop_inc_a.php=1"]}');
  for (const name of ['inc_a', 'inc_b', 'inc_off', 'agent_orders', 'page'])
    await shop.writeUnit(`shop_${name}.php`, '<?php');
  const progress: number[] = [];

  const made = await shop.owner.call('archive.export', {}, { onProgress: ({ done }) => progress.push(done) });

  const files = unzipSync(made.content);
  expect(JSON.parse(textsOf(made.content)['index.json'] as string)).toEqual(made.index);
  expect(made.index.melbis).toMatchObject({ format: 1, version: '6.5.1', build: '520' });
  expect(made.index.tree).toEqual([
    {
      name: 'Stock',
      descr: '',
      children: [
        { name: 'Bins', descr: 'The bins of the warehouse.', unit: 'shop_agent_bins.php', commands: 2 },
        { name: 'Shelves', descr: '', unit: 'shop_agent_shelves.php', commands: 0 },
      ],
    },
    { name: 'Orders', descr: '', unit: 'shop_agent_orders.php', commands: 1 },
  ]);
  expect(made.index.files.map(({ name, library }) => (library ? `${name} library` : name))).toEqual([
    'tools/shop_agent_bins.json',
    'units/shop_agent_bins.php',
    'units/shop_agent_bins.json',
    'units/shop_inc_a.php library',
    'units/shop_inc_a.json library',
    'units/shop_inc_b.php library',
    'units/shop_inc_b.json library',
    'tools/shop_agent_shelves.json',
    'tools/shop_agent_orders.json',
    'units/shop_agent_orders.php',
  ]);
  expect(Object.keys(files)).toEqual(['index.json', ...made.index.files.map(({ name }) => name)]);
  for (const { name, size, md5 } of made.index.files) {
    const bytes = files[name] as Uint8Array;
    expect([size, md5]).toEqual([bytes.length, createHash('md5').update(bytes).digest('hex')]);
  }
  expect(Buffer.from(files['units/shop_agent_bins.php'] as Uint8Array)).toEqual(windows1251);
  expect(textsOf(made.content)['tools/shop_agent_orders.json']).toBe(
    '{"unit":"shop_agent_orders.php","name":"Orders","descr":"","commands":[{"name":"CmdList","descr":"",' +
      '"params":[{"name":"since","type":"date","required":false,"default":"","descr":""}]}]}',
  );
  expect(made.warnings).toEqual([
    { code: 'missingLibrary', subject: 'shop_inc_gone.php' },
    { code: 'missingModule', subject: 'shop_agent_shelves.php' },
  ]);
  expect(progress).toEqual([0, 1, 2, 3]);
});

test('nothing from outside units/ is exported, and code is shown only to those who may read it', async () => {
  await using shop = await startTestStore();
  await shop.addTool('shop_agent_a', {
    commands: {},
    php: '// code',
    includes: ['../config.json', 'shop_inc_link.php'],
  });
  await symlink(join(shop.folder, 'config.json'), join(shop.store.unitsFolder, 'shop_inc_link.php'));
  await shop.addTool('../config', { name: 'Climber', commands: { CmdList: {} } });

  const { content, warnings } = await shop.owner.call('archive.export', {});

  expect(JSON.stringify(textsOf(content))).not.toContain('MELBIS_DB');
  expect(warnings).toEqual([
    { code: 'outsideUnits', subject: '../config.json' },
    { code: 'outsideUnits', subject: 'shop_inc_link.php' },
    { code: 'noAddress', subject: 'Climber' },
  ]);

  shop.store.isHostOverridden = true;
  expect((await shop.owner.call('archive.export', {})).warnings[0]).toMatchObject({ code: 'folderCopy' });

  await shop.writeUnit('shop_agent_a.php', '<?php // newer');
  const compareAs = async (login: string, operations: string[]) =>
    shop.as(await shop.addUser(login, operations)).call('archive.compare', { source: content });
  await expect(compareAs('agent', ['AGENT_TOOL_RUN'])).rejects.toThrow('ACCESS_DENIED');
  const viewed = await compareAs('viewer', ['GET_AGENT_OPTION']);
  expect(viewed.differences).toMatchObject([{ file: 'shop_agent_a.php' }]);
  expect(JSON.stringify(viewed)).not.toContain('newer');
  expect(JSON.stringify(await compareAs('reader', ['GET_AGENT_OPTION', 'SCRIPTS_PHP_LOAD']))).toContain('newer');
});

test('toolroom export and compare work from a terminal', async () => {
  await using shop = await startTestStore();
  await saveEdit(shop, addSampleRows);
  const here = await scratchFolder();
  const run = (args: string[], cwd = here) => runCli([...args, '--store', shop.folder], { cwd });

  const first = await run(['export']);
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining('units/shop_agent_bins.php is absent') });
  const archive = first.stdout.trim();
  expect(await readdir(here)).toEqual([basename(archive)]);
  expect((await run(['export'])).stdout.trim()).toBe(archive.replace('.zip', '-2.zip'));

  const inStore = JSON.parse((await run(['export', '--json'], shop.folder)).stdout);
  expect(inStore.file.startsWith(shop.folder)).toBe(false);
  expect(await readFile(inStore.file)).toHaveLength(inStore.bytes);

  await mkdir(join(here, 'taken.zip'));
  expect((await run(['export', '--output', 'taken.zip'])).code).toBe(1);
  expect(await readdir(here)).toHaveLength(3);

  expect(await run(['compare', archive])).toMatchObject({ code: 0, stdout: 'No differences.\n' });
  await shop.rows("UPDATE {DBNICK}_agent_tool_param SET value_def = '6' WHERE name = 'size'");
  const changed = await run(['compare', archive, '--json']);
  expect(changed.code).toBe(1);
  expect(JSON.parse(changed.stdout).differences).toMatchObject([
    {
      kind: 'field',
      unit: 'shop_agent_bins.php',
      command: 'CmdAdd',
      field: 'size',
      values: [{ property: 'default', store: '6', archive: '5' }],
    },
  ]);
  expect((await run(['compare'])).code).toBe(2);
});
