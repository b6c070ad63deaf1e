import { mkdir, readdir, readFile, rename, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportToFolder, readLocalArchive } from '../../client/localArchive.ts';
import { differencesOf, inBrief, zipOf } from '../../testing/archives.ts';
import { FULL } from '../../testing/full.ts';
import { runCli } from '../../testing/runCli.ts';
import { addSampleRows, sampleNode, saveEdit } from '../../testing/sampleRegistry.ts';
import { scratchFolder, startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;

beforeAll(async () => {
  shop = await startTestStore();
  await saveEdit(shop, (registry) => {
    addSampleRows(registry);
    registry.nodes.push(sampleNode(-5, 'Stock', { folder: true }), sampleNode(-6, 'Crates', { parentId: -5 }));
  });
  for (const name of ['agent_bins', 'agent_shelves', 'agent_orders', 'agent_crates', 'inc_a', 'inc_b'])
    await shop.writeUnit(`shop_${name}.php`, `<?php\n// ${name}\n`);
  await shop.writeUnit('shop_agent_bins.json', '{"includes": ["shop_inc_a.php=1"]}');
  await shop.writeUnit('shop_agent_orders.json', '{"includes": ["shop_inc_a.php=1", "shop_inc_b.php=1"]}');
});
afterAll(() => shop[Symbol.asyncDispose]());

async function exported(units?: string[]) {
  return (await exportToFolder(shop.owner, { folder: join(await scratchFolder(), 'tools'), units })).folder;
}

async function textsIn(folder: string) {
  const paths = (await readdir(folder, { recursive: true })).filter((path) => /\w\.\w+$/.test(path)).sort();
  const texts: Record<string, string> = {};
  for (const path of paths) texts[path.replaceAll('\\', '/')] = await readFile(join(folder, path), 'utf8');
  return texts;
}

async function edit(folder: string, path: string, from: string, to: string) {
  await writeFile(join(folder, path), (await readFile(join(folder, path), 'utf8')).replace(from, to));
}

async function compared(folder: string) {
  return (await differencesOf(shop, await readLocalArchive(folder))).map(inBrief);
}

test('exporting twice gives the same bytes, and a one-word edit a one-line diff', async () => {
  const folder = await exported();
  expect(await textsIn(await exported())).toEqual(await textsIn(folder));
  expect(await exportToFolder(shop.owner, { folder })).toMatchObject({ written: [], removed: [], tools: 4 });
  expect(await compared(folder)).toEqual([]);

  for (const change of [
    "agent_tool SET descr = 'The bins of the cellar.' WHERE name = 'Bins'",
    "agent_tool SET name = 'Racks' WHERE name = 'Shelves'",
    "agent_tool_param SET descr = 'litres' WHERE name = 'size'",
  ]) {
    const lines = async () => Object.values(await textsIn(folder)).flatMap((text) => text.split('\n'));
    const before = await lines();
    await shop.rows(`UPDATE {DBNICK}_${change}`);
    await exportToFolder(shop.owner, { folder });
    expect((await lines()).filter((line, at) => line !== before[at])).toHaveLength(1);
  }
});

test('an edit in the folder is a difference, and a slip names its file', async () => {
  const folder = await exported();
  await edit(folder, 'tools/shop_agent_bins.json', '"Bins"', '"Boxes"');
  await edit(folder, 'units/shop_inc_a.php', 'inc_a', 'edited');
  const expected = ['change tool shop_agent_bins.php', 'change file shop_inc_a.php'];
  expect(await compared(folder)).toEqual(expected);
  expect((await differencesOf(shop, zipOf(await textsIn(folder)))).map(inBrief)).toEqual(expected);

  await edit(folder, 'index.json', '"unit": "shop_agent_bins.php"', '"name": "Tubs", $&');
  await expect(compared(folder)).rejects.toThrow('each give the tool another "name"');
  await edit(folder, 'tools/shop_agent_bins.json', '{', '<<<<<<< HEAD\n{');
  await expect(compared(folder)).rejects.toThrow('The folder cannot be read: tools/shop_agent_bins.json is not whole');
});

test('a BOM, CRLF, letter case and the final line end are no difference', async () => {
  const folder = await exported();
  for (const [path, text] of Object.entries(await textsIn(folder))) {
    await writeFile(join(folder, path), `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`);
    await rename(
      join(folder, path),
      join(
        folder,
        path.replace(/[^/]+$/, (name) => name.toUpperCase()),
      ),
    );
  }
  await rename(join(folder, 'units'), join(folder, 'Units'));
  expect(await compared(folder)).toEqual([]);
  const paths = Object.keys(await textsIn(folder));
  await exportToFolder(shop.owner, { folder });
  expect(Object.keys(await textsIn(folder))).toEqual(paths);
});

test('a partial set says so, and leaves the other tools, libraries and folders alone', async () => {
  const folder = await exported(['SHOP_AGENT_ORDERS', 'shop_agent_crates.php']);
  const comparison = await shop.owner.call('archive.compare', { source: await readLocalArchive(folder) });
  expect(comparison).toMatchObject({ partial: true, differences: [] });
  expect(Object.keys(await textsIn(folder)).join()).not.toMatch(/bins|shelves/);
  const { content } = await shop.owner.call('archive.export', { units: ['shop_agent_bins'] });
  expect(await differencesOf(shop, content)).toEqual([]);

  await rm(join(folder, 'units/shop_inc_a.php'));
  await writeFile(join(folder, 'tools/shop_agent_orders.json'), '{"name": "Orders", "commands": []}');
  expect(await compared(folder)).toEqual(['remove command shop_agent_orders.php CmdList']);
  await expect(exportToFolder(shop.owner, { folder, units: ['shop_agent_orders'] })).rejects.toThrow(
    'also holds shop_agent_crates.php',
  );
  await expect(exported(['nothing'])).rejects.toThrow('no tool [nothing]');
});

test('an export removes only its own leftovers, and replaces no stranger', async () => {
  const folder = await exported();
  await mkdir(join(folder, '.git'));
  const strangers = ['.git/a.txt', 'README.md', 'units/shop_inc_c.php', 'tools/notes.txt'];
  for (const path of strangers) await writeFile(join(folder, path), 'mine');
  await edit(folder, 'index.json', '"files": [', '$&"README.md", ".git/a.txt",');
  await shop.writeUnit('shop_inc_c.php', '<?php');
  await shop.writeUnit('shop_agent_orders.json', '{"includes": ["shop_inc_c.php=1"]}');
  const before = await textsIn(folder);
  await expect(exportToFolder(shop.owner, { folder })).rejects.toThrow('holds units/shop_inc_c.php');
  expect(await textsIn(folder)).toEqual(before);

  await shop.writeUnit('shop_agent_orders.json', '{}');
  expect((await exportToFolder(shop.owner, { folder })).removed).toEqual(['units/shop_inc_b.php']);
  for (const path of strangers) expect(await readFile(join(folder, path), 'utf8')).toBe('mine');

  await writeFile(join(folder, 'index.json'), '{"name": "a site"}');
  await expect(exportToFolder(shop.owner, { folder })).rejects.toThrow('holds index.json');
  await rm(join(folder, 'index.json'));
  await expect(exportToFolder(shop.owner, { folder })).rejects.toThrow('holds tools/');
  await expect(exportToFolder(shop.owner, { folder: shop.folder })).rejects.toThrow("store's own modules");
  const inside = await exportToFolder(shop.owner, { folder: join(shop.folder, 'copy') });
  expect(inside.warnings).toMatchObject([{ code: 'webRoot' }]);
});

test('a link or an oversized file is refused', async () => {
  const [folder, outside] = [await exported(), await exported()];
  await truncate(join(folder, 'units/shop_inc_a.php'), 17 << 20);
  await expect(compared(folder)).rejects.toMatchObject({ code: 'too_large' });
  await rm(join(folder, 'units'), { recursive: true });
  await symlink(join(outside, 'units'), join(folder, 'units'), 'junction');
  await expect(compared(folder)).rejects.toThrow('units is a link');
  await expect(exportToFolder(shop.owner, { folder })).rejects.toThrow('units is a link');
});

test.runIf(FULL)('a terminal takes tools from a test shop to the live one @full', async () => {
  await using live = await startTestStore();
  const folder = join(await scratchFolder(), 'tools');
  const onLive = (...args: string[]) => runCli([...args, '--store', live.folder]);
  expect(await runCli(['export', '--dir', folder, '--store', shop.folder])).toMatchObject({ stdout: `${folder}\n` });

  expect(await onLive('transfer', folder, '--unit', 'SHOP_AGENT_BINS')).toMatchObject({ code: 0 });
  expect(await live.rows('SELECT name FROM {DBNICK}_agent_tool ORDER BY id')).toEqual([
    { name: 'Stock' },
    { name: 'Bins' },
  ]);
  expect(await readdir(live.store.unitsFolder)).toContain('shop_inc_a.php');
  expect(await onLive('compare', folder)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('only in the folder'),
  });
  expect((await onLive('transfer', folder, '--unit', 'typo')).code).toBe(1);
  await live.addTool('shop_agent_own', { commands: { CmdList: {} }, php: 'function CmdList() {}' });
  expect(await onLive('transfer', folder)).toMatchObject({ code: 0, stderr: expect.stringContaining('--delete') });
  expect((await onLive('compare', folder)).stdout).toMatch(/^(.*shop_agent_own.*: only in the store\n){2,}$/);
  expect((await onLive('transfer', folder, '--delete')).code).toBe(0);
  expect(await onLive('compare', folder)).toMatchObject({ code: 0, stdout: 'No differences.\n' });
  await onLive('export', '--dir', `${folder}2`);
  expect(await textsIn(`${folder}2`)).toEqual(await textsIn(folder));
});
