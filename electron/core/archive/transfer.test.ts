import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ArchiveNode } from '../../../shared/archive/archive.ts';
import { FIELD_TYPES } from '../../../shared/registry/fields.ts';
import {
  contentOf,
  differencesOf,
  exportOf,
  inBrief,
  transferWhere,
  withFiles,
  zipOf,
} from '../../testing/archives.ts';
import { FULL } from '../../testing/full.ts';
import { addSampleRows, dumpRegistry, sampleCommand, saveEdit } from '../../testing/sampleRegistry.ts';
import { startTestStore } from '../../testing/testStore.ts';

const library = (...names: string[]) =>
  `<?php\nnamespace SHOP_INC_SUM;\n${names.map((name) => `function ${name}() { return 1; }\n`).join('')}`;

test('a command deleted by mistake comes back in its place, grants stay, and the transfer can be reverted', async () => {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  await saveEdit(shop, addSampleRows);
  await shop.writeUnit('shop_agent_bins.php', '<?php\n// old\n');
  const backup = await exportOf(shop);
  await saveEdit(shop, ({ commands }) => {
    commands.splice(0, 1, sampleCommand(-1, 2, 'CmdNew', { pos: 9 }));
    for (const command of commands) if (command.name === 'CmdAdd') command.descr = 'Reworded.';
  });
  await shop.writeUnit('shop_agent_bins.php', '<?php\r\n// new\r\n');
  const before = await dumpRegistry(shop);
  const code = () => readFile(join(shop.store.unitsFolder, 'shop_agent_bins.php'), 'utf8');

  expect((await differencesOf(shop, backup)).map(inBrief)).toEqual([
    'change command shop_agent_bins.php CmdAdd',
    'add command shop_agent_bins.php CmdList',
    'remove command shop_agent_bins.php CmdNew',
    'change file shop_agent_bins.php',
  ]);
  const done = await transferWhere(shop, backup, ({ change }) => change !== 'remove');

  const { commands, grants } = await shop.owner.call('registry.get', {});
  expect(commands.filter(({ toolId }) => toolId === 2).map(({ name }) => name)).toEqual([
    'CmdList',
    'CmdAdd',
    'CmdNew',
  ]);
  expect(grants).toEqual([{ id: 1, commandId: 2, userId: null, groupId: 1 }]);
  expect(await code()).toBe('<?php\r\n// old\r\n');
  expect((await differencesOf(shop, backup)).map(inBrief)).toEqual(['remove command shop_agent_bins.php CmdNew']);

  await shop.owner.call('history.revert', { id: done?.changeSetId as number, summary: 'Back' });
  expect(await dumpRegistry(shop)).toEqual(before);
  expect(await code()).toBe('<?php\r\n// new\r\n');

  const seen = (await differencesOf(shop, backup)).map(({ id }) => id);
  const editor = shop.as(await shop.addUser('editor', ['PUT_AGENT_OPTION']));
  await expect(editor.call('archive.transfer', { source: backup, differences: seen })).rejects.toThrow(
    'SCRIPTS_PHP_SAVE',
  );
  await shop.writeUnit('shop_agent_bins.php', '<?php // saved by a colleague meanwhile');
  await expect(shop.owner.call('archive.transfer', { source: backup, differences: seen })).rejects.toThrow(
    'compare again',
  );
  expect(await dumpRegistry(shop)).toEqual(before);
});

test('fields that the store held with faults come back from its export, and Check marks them', async () => {
  await using shop = await startTestStore();
  const fields = { size: 'int=abc', 'two words': 'str', odd: 'money', photos: 'files', scans: 'files' };
  await shop.addTool('shop_agent_odd', { commands: { CmdGo: fields }, php: 'function CmdGo($u, $p) {}' });
  const findings = async () => (await shop.owner.call('units.check', {})).map(({ code }) => code);
  const [backup, marked] = [await exportOf(shop), await findings()];
  await shop.rows('DELETE FROM {DBNICK}_agent_tool_param');
  expect(await findings()).not.toEqual(marked);

  await transferWhere(shop, backup);

  expect(await differencesOf(shop, backup)).toEqual([]);
  expect(await findings()).toEqual(marked);
});

test('a renamed folder is replaced without touching the commands and grants of the tools in it', async () => {
  await using shop = await startTestStore();
  await saveEdit(shop, addSampleRows);
  const backup = await exportOf(shop);
  await shop.rows("UPDATE {DBNICK}_agent_tool SET name = 'Store' WHERE name = 'Stock'");
  const [, ...inside] = await dumpRegistry(shop);

  await expect(transferWhere(shop, backup, ({ kind }) => kind === 'folder')).rejects.toThrow('still holds [Bins]');
  await transferWhere(shop, backup);

  expect(contentOf(await exportOf(shop))).toEqual(contentOf(backup));
  expect((await dumpRegistry(shop)).slice(1)).toEqual(inside);
});

test('a transfer that would break working code is refused whole', async () => {
  await using shop = await startTestStore();
  const php = 'use SHOP_INC_SUM as SUM;\nfunction CmdList() { return SUM\\Add(); }';
  await shop.addTool('shop_agent_a', { commands: { CmdList: {} }, php, includes: ['shop_inc_sum.php'] });
  await shop.writeUnit('shop_inc_sum.php', library('Add', 'Round', 'Unused'));
  await shop.writeUnit('shop_page.php', '<?php\nnamespace SHOP_PAGE;\n\\shop_inc_sum\\round();');
  const saved = await exportOf(shop);
  const withLibrary = (text: string, more = {}) => withFiles(saved, { 'units/shop_inc_sum.php': text, ...more });

  await expect(transferWhere(shop, withLibrary(library('Other')))).rejects.toThrow(
    /lose Add, which units\/shop_agent_a.php calls on line 4\n.*units\/shop_page.php calls/,
  );
  await expect(transferWhere(shop, withLibrary(`${library('Add', 'Round')} function {`))).rejects.toThrow('not parse');
  await expect(transferWhere(shop, withFiles(saved, { 'units/shop_agent_a.json': '{' }))).rejects.toThrow('not parse');
  const empty = withFiles(zipOf({ 'index.json': '{"melbis":{"format":1},"tree":[]}' }), {});
  await expect(transferWhere(shop, empty, ({ file }) => file === 'shop_inc_sum.php')).rejects.toThrow('includes it');
  const newer = withLibrary(library('Plus', 'Round'), {
    'units/shop_agent_a.php': `<?php\nnamespace SHOP_AGENT_A;\n${php.replace('Add', 'Plus')}`,
  });
  await expect(transferWhere(shop, newer, ({ file }) => file === 'shop_agent_a.php')).rejects.toThrow(
    'calls SUM\\Plus, which needs units/shop_inc_sum.php',
  );
  expect(contentOf(await exportOf(shop))).toEqual(contentOf(saved));

  await transferWhere(shop, newer);
  expect(await differencesOf(shop, newer)).toEqual([]);
});

test('the shipped set goes into an empty store, and then differs in nothing', async () => {
  await using shop = await startTestStore();
  await transferWhere(shop, 'shipped');
  expect((await shop.owner.call('registry.get', {})).commands.length).toBeGreaterThan(5);
  expect(await differencesOf(shop, 'shipped')).toEqual([]);
});

// Few names, so that two archives overlap and differ by moves, order and values.
const descr = fc.oneof(fc.constant(''), fc.string({ unit: 'grapheme', maxLength: 6 }), fc.constant(' a\r\n"b" '));
const named = <T extends object>(names: string[], rest: fc.Arbitrary<T>) =>
  fc.uniqueArray(
    fc.tuple(fc.constantFrom(...names), rest).map(([name, values]) => ({ name, ...values })),
    { selector: ({ name }) => name.toLowerCase(), maxLength: 3 },
  );
const type = fc.constantFrom(...FIELD_TYPES.filter((one) => one !== 'files'));
const params = named(
  ['id', 'name', 'a.b', 'Name'],
  fc.record({ type, required: fc.boolean(), default: fc.constant(''), descr }),
);
const commands = named(['CmdAdd', 'CmdList', 'cmdlist', 'CmdPos'], fc.record({ descr, params }));
const node = fc.record({
  name: fc.constantFrom('A', 'B -> C', 'Ж/"'),
  descr,
  stem: fc.option(fc.constantFrom('a', 'b', 'c', 'd'), { freq: 3 }),
  parent: fc.nat(),
  commands,
  code: fc.option(fc.constantFrom('<?php // one\n', '<?php // два\n')),
});

const archives = fc.array(node, { maxLength: 8, size: 'max' }).map((nodes) => {
  const files: Record<string, string> = {};
  const root: ArchiveNode = { name: '', descr: '', children: [] };
  const placed = [root];
  for (const { name, descr, stem, parent, commands, code } of nodes) {
    const unit = `shop_agent_${stem}.php`;
    const isTool = stem !== null && !(`tools/shop_agent_${stem}.json` in files);
    const entry = isTool ? { name, descr, unit, commands: commands.length } : { name, descr, children: [] };
    const above = placed[parent % placed.length] as ArchiveNode;
    above.children = [...(above.children ?? []), entry];
    placed.push(entry);
    if (isTool) files[`tools/shop_agent_${stem}.json`] = JSON.stringify({ unit, name, descr, commands });
    if (isTool && code) files[`units/${unit}`] = code;
  }
  return withFiles(zipOf({ 'index.json': JSON.stringify({ melbis: { format: 1 }, tree: root.children }) }), files);
});

test('after some differences and then all the rest are transferred, the store exports what the archive holds @full', async () => {
  await using shop = await startTestStore({ version: '520', engine: 'MyISAM' });
  const essence = (archive: Uint8Array) => {
    const { 'index.json': index, ...files } = contentOf(archive);
    return { files, tree: index.tree };
  };
  const roundTrip = fc.asyncProperty(archives, fc.infiniteStream(fc.boolean()), async (archive, coin) => {
    await transferWhere(shop, archive, () => coin.next().value).catch((error) => {
      expect(error.message).toMatch(/Transfer that|inside itself|is here already/);
    });
    await transferWhere(shop, archive);
    expect(await differencesOf(shop, archive)).toEqual([]);
    expect(essence(await exportOf(shop))).toEqual(essence(archive));
  });
  await fc.assert(roundTrip, { seed: 5, numRuns: FULL ? 30 : 10, endOnFailure: true });
});

test('a file in Windows-1251 is replaced, and a revert under a long name puts back its very bytes', async () => {
  await using shop = await startTestStore();
  await saveEdit(shop, addSampleRows);
  await shop.writeUnit('shop_agent_bins.php', '<?php // Ящики\n');
  const backup = await exportOf(shop);
  const path = join(shop.store.unitsFolder, 'shop_agent_bins.php');
  const legacy = Buffer.concat([
    Buffer.from('<?php // '),
    Buffer.from(Array.from({ length: 128 }, (_, at) => 128 + at)),
  ]);
  await writeFile(path, legacy);

  const done = await transferWhere(shop, backup);

  expect(await readFile(path, 'utf8')).toBe('<?php // Ящики\n');
  await shop.owner.call('history.revert', { id: Number(done?.changeSetId), summary: `Revert ${'📦'.repeat(200)}` });
  expect(await readFile(path)).toEqual(legacy);
  expect((await shop.owner.call('history.list', {})).entries[0].summary).toBe(`Revert ${'📦'.repeat(193)}`);
});

test('line ends in a description are no difference', async () => {
  await using shop = await startTestStore();
  await saveEdit(shop, addSampleRows);
  await shop.rows("UPDATE ms_agent_tool_command SET descr = 'One\nTwo'");
  const backup = await exportOf(shop);
  await shop.rows("UPDATE ms_agent_tool_command SET descr = 'One\r\nTwo'");

  expect(await differencesOf(shop, backup)).toEqual([]);
});

test('a command that a transfer renames or moves keeps its id, and loses its grants as announced', async () => {
  await using shop = await startTestStore();
  await saveEdit(shop, addSampleRows);
  await shop.rows("UPDATE ms_agent_tool_command SET descr = CONCAT('About ', id)");
  const before = await shop.owner.call('registry.get', {});
  const backup = await exportOf(shop);
  await saveEdit(shop, ({ nodes, commands }) => {
    Object.assign(commands[0], { toolId: 3 });
    Object.assign(commands[1], { name: 'CmdCreate' });
    Object.assign(nodes[3], { unit: 'shop_agent_sales.php' });
  });

  await transferWhere(shop, backup);

  const { commands, grants } = await shop.owner.call('registry.get', {});
  const names = (list: typeof commands) => list.map(({ id, name }) => `${id} ${name}`).sort();
  expect(names(commands)).toEqual(names(before.commands));
  expect(grants).toEqual([]);
  expect(await differencesOf(shop, backup)).toEqual([]);
});
