import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyChanges, changeOf } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { withDescendants } from '../../../shared/registry/registryEdits.ts';
import { branchOf } from '../../../shared/registry/tree.ts';
import { FULL } from '../../testing/full.ts';
import {
  addSampleRows,
  changesBy,
  dumpRegistry,
  sampleCommand,
  sampleField,
  sampleNode,
  saveEdit,
} from '../../testing/sampleRegistry.ts';
import { startTestStore, type TestStoreOptions } from '../../testing/testStore.ts';
import { listLocks } from '../locks/locks.ts';
import { readActor } from '../people/actor.ts';
import { saveChangeSet } from './saveChangeSet.ts';

async function sampleStore(options: TestStoreOptions = {}) {
  const shop = await startTestStore({ engine: 'MyISAM', ...options });
  await saveEdit(shop, addSampleRows);
  return Object.assign(shop, {
    read: () => shop.owner.call('registry.get', {}),
    revert: (id: number | null) => shop.owner.call('history.revert', { id: Number(id), summary: 'Revert' }),
    tree: async () =>
      (await shop.rows('SELECT name, tindex, tlevel, absindex FROM ms_agent_tool ORDER BY absindex')).map((row) =>
        Object.values(row).join(' '),
      ),
  });
}

describe.each([
  { engine: 'MyISAM', version: '402' },
  { engine: 'MyISAM', version: '520' },
  { engine: 'InnoDB', version: '402' },
] as const)('on $engine tables of $version', (options) => {
  test('an edit changes its one value, and a deleted branch comes back column for column', async () => {
    await using shop = await sampleStore(options);
    expect(await shop.tree()).toEqual(['Stock 0 0 0', 'Bins 1 1 1', 'Shelves 1 1 2', 'Orders 0 0 3']);
    await shop.rows('UPDATE ms_agent_tool_command SET pos = pos * 10');
    await shop.rows('UPDATE ms_agent_tool_right SET user_id = 0');
    if (options.version === '520') await shop.rows("UPDATE ms_agent_tool_command SET kind_key = 'kOwn'");
    const expected = await dumpRegistry(shop);

    const descr = "Ящики 📦 '{DBNICK}' ? \\ \r\n ";
    await saveEdit(shop, ({ commands }) => Object.assign(commands[1], { descr }));
    expected[1][1].descr = descr;
    expect(await dumpRegistry(shop)).toEqual(expected);

    const registry = await shop.read();
    const rows = withDescendants(registry, [changeOf('nodes', registry.nodes[0], null)]);
    const { id } = await shop.owner.call('registry.save', { summary: 'Drop the stock', rows });
    expect((await dumpRegistry(shop)).map((table) => table.length)).toEqual([1, 1, 1, 0]);
    expect(await shop.tree()).toEqual(['Orders 0 0 0']);

    const reverted = await shop.revert(id);
    // Both mean nobody, and Toolroom writes NULL.
    expected[3][0].user_id = null;
    expect(await dumpRegistry(shop)).toEqual(expected);
    expect((await shop.owner.call('history.list', {})).entries.slice(0, 2)).toMatchObject([
      { reverts: id, revertedBy: null },
      { summary: 'Drop the stock', author: 'Owner (admin)', rowCount: 8, revertedBy: reverted.id },
    ]);
    expect(await listLocks(shop.store)).toEqual([]);
  });
});

test('two people who edit different values and add nodes both save; the same value is refused', async () => {
  await using shop = await sampleStore();
  const base = await shop.read();
  const edit = (name: string, values: object) => (registry: Registry) => {
    registry.nodes.push(sampleNode(-1, name, { parentId: 1, pos: 3 }));
    registry.grants.push({ id: -1, commandId: 1, userId: 1, groupId: null });
    Object.assign(registry.nodes[1], values);
  };

  await Promise.all([
    saveEdit(shop, edit('Racks', { descr: 'Hers' }), base),
    saveEdit(shop, edit('Boxes', { name: 'His' }), base),
  ]);

  const { nodes, grants } = await shop.read();
  expect(nodes.map(({ pos }) => pos)).toEqual([1, 1, 2, 3, 4, 2]);
  expect(nodes[1]).toMatchObject({ name: 'His', descr: 'Hers' });
  expect(grants).toHaveLength(2);
  const before = await dumpRegistry(shop);
  await expect(saveEdit(shop, edit('Crates', { descr: 'A third' }), base)).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('The tool [Bins] has another descr now'),
  });
  expect(await dumpRegistry(shop)).toEqual(before);
});

test('bad names are refused, while those that are stored stay browsable and block nothing else', async () => {
  await using shop = await sampleStore();
  const adding = (name: string) => saveEdit(shop, ({ commands }) => commands.push(sampleCommand(-1, 2, name)));
  await expect(adding('Cmd List')).rejects.toThrow('The command [Cmd List]: A command is named as its PHP function');
  await expect(adding('cmdlist ')).rejects.toThrow('CmdList is here already');

  const badId = await shop.insert('agent_tool_command', { tool_id: 2, name: 'Cmd List', pos: 9 });
  await shop.insert('agent_tool_command', { tool_id: null, name: 'CmdOrphan', pos: 10 });
  await shop.rows('UPDATE ms_agent_tool SET tindex = IF(id = 1, 3, 99), absindex = 7 WHERE id IN (1, 4)');
  const { nodes, commands } = await shop.read();
  expect(nodes.map(({ name, parentId }) => `${name} ${parentId}`).sort()).toEqual([
    'Bins 1',
    'Orders 0',
    'Shelves 0',
    'Stock 3',
  ]);
  expect(commands.at(-1)).toMatchObject({ name: 'CmdOrphan', toolId: 0 });

  const edit = (values: object) =>
    saveEdit(shop, (registry) => Object.assign(registry.commands.find(({ id }) => id === badId) ?? {}, values));
  const broken = await shop.tree();
  await edit({ descr: 'Still editable' });
  expect(await shop.tree()).toEqual(broken);
  await shop.revert((await edit({ name: 'CmdAll' })).id);
  expect((await shop.read()).commands.at(-2)).toMatchObject({ name: 'Cmd List', descr: 'Still editable' });
});

test("another program's lock refuses a save with who and since when", async () => {
  await using shop = await sampleStore();
  const userId = await shop.addUser('dana');
  await shop.rows(`INSERT INTO ms_oper_block VALUES ('agent_tool_param', 2, ${userId}, '2026-01-05 09:00:00', 1)`);

  await expect(saveEdit(shop, ({ nodes }) => nodes.push(sampleNode(-1, 'Racks')))).rejects.toMatchObject({
    code: 'busy',
    message: expect.stringContaining('dana has held it since 2026-01-05 09:00:00'),
  });
  expect(await shop.owner.call('registry.lock', {})).toMatchObject({ login: 'dana', operation: 'PUT_AGENT_OPTION' });
  expect((await shop.read()).nodes).toHaveLength(4);
});

test('a save that is sent twice is written once, and a counter behind its rows gives no used id', async () => {
  await using shop = await sampleStore();
  await shop.rows("UPDATE ms_generator SET gen_value = 0 WHERE table_name = 'agent_tool'");
  const rows = [changeOf('nodes', null, sampleNode(-9, 'Archive', { folder: true }))];
  const send = () => shop.owner.call('registry.save', { summary: '', rows, token: 'once' });

  expect(await shop.owner.call('registry.wasSaved', { token: 'once' })).toBe(false);
  expect([(await send()).id, (await send()).id]).toEqual([2, null]);
  expect(await shop.owner.call('registry.wasSaved', { token: 'once' })).toBe(true);
  expect((await shop.read()).nodes.map(({ name }) => name)).toEqual(['Stock', 'Bins', 'Shelves', 'Orders', 'Archive']);
});

test('a write that the database refuses halfway is undone at once', async () => {
  await using shop = await sampleStore();
  await shop.rows('ALTER TABLE ms_agent_tool_param MODIFY name CHAR(10) NOT NULL');
  const before = await dumpRegistry(shop);

  const saving = saveEdit(shop, ({ nodes, fields }) => {
    nodes.push(sampleNode(-1, 'Racks', { pos: 0 }));
    fields.push(sampleField(-1, 1, 'short'), sampleField(-2, 1, 'longer_than_its_column'));
  });

  await expect(saving).rejects.toThrow('Nothing was saved');
  expect(await dumpRegistry(shop)).toEqual(before);
});

test('files are saved and reverted with the rows, under the rights to modules', async () => {
  await using shop = await sampleStore();
  const editorId = await shop.addUser('dana', ['PUT_AGENT_OPTION']);
  const name = 'shop_agent_bins.php';
  const text = () => readFile(join(shop.folder, 'units', name), 'utf8');
  await shop.writeUnit(name, 'old');
  const request = { summary: 'Transfer', files: [{ name, before: 'old', after: 'new' }] };

  await expect(saveChangeSet(shop.store, await readActor(shop.store, editorId), request)).rejects.toThrow('DENIED');
  const id = Number((await saveChangeSet(shop.store, await readActor(shop.store, 1), request)).id);
  expect(await text()).toBe('new');
  expect(await shop.as(editorId).call('history.get', { id })).toMatchObject({ fileNames: [name], files: null });
  await expect(shop.as(editorId).call('history.revert', { id, summary: '' })).rejects.toThrow('DENIED');

  await shop.writeUnit(name, 'newer');
  await expect(shop.revert(id)).rejects.toThrow(`The file [${name}] has been edited`);
  await shop.owner.call('history.revert', { id, summary: '', files: { [name]: 'mine' } });
  expect(await text()).toBe('old');
});

test('any edits save as the draft showed them, keep the tree sound, and revert exactly @full', async () => {
  await using shop = await sampleStore({ version: '520' });
  const original = await dumpRegistry(shop);
  const registry = await shop.read();
  const step = fc.record({ kind: fc.nat(5), at: fc.nat(20), to: fc.nat(20), pos: fc.integer({ min: -2, max: 9 }) });
  const outline = ({ nodes, commands, fields }: Registry) => [
    nodes.map((node) => `${node.name} in ${nodes.find(({ id }) => id === node.parentId)?.name}`),
    commands.toSorted((a, b) => a.toolId - b.toolId).map(({ id, toolId }) => [id, toolId]),
    fields.toSorted((a, b) => a.commandId - b.commandId).map(({ name, commandId }) => [name, commandId]),
  ];

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), async (steps) => {
      const rows = changesBy(registry, ({ nodes, commands, fields }) => {
        for (const [n, { kind, at, to, pos }] of steps.entries()) {
          const [node, parent] = [nodes[at % nodes.length], nodes[to % nodes.length]];
          const place = { parentId: branchOf(nodes, node.id).has(parent.id) ? 0 : parent.id, pos: pos / 2 };
          if (kind === 0) nodes.push(sampleNode(-1 - n, `New${n}`, place));
          if (kind === 1) Object.assign(node, place);
          if (kind === 2) Object.assign(commands[1], { toolId: 2 + (to % 3), pos: pos / 2 });
          if (kind === 3) fields.push(sampleField(-1 - n, 1 + (to % 3), `new${n}`, { pos: pos / 2 }));
          if (kind === 4) fields.splice(at % 3, 1);
          if (kind === 5) Object.assign(fields[at % 3] ?? {}, { commandId: 1 + (to % 3), pos: pos / 2 });
        }
      });
      const { id } = await shop.owner.call('registry.save', { summary: '', rows });

      expect(outline(await shop.read())).toEqual(outline(applyChanges(registry, rows)));
      const tree = await shop.rows('SELECT id, tindex, tlevel, absindex FROM ms_agent_tool ORDER BY absindex');
      const path: unknown[] = [0];
      for (const [index, node] of tree.entries()) {
        expect([node.absindex, node.tindex]).toEqual([index, path[Number(node.tlevel)]]);
        path.splice(Number(node.tlevel) + 1, path.length, node.id);
      }
      if (id) await shop.revert(id);
      expect(await dumpRegistry(shop)).toEqual(original);
    }),
    { seed: 7, numRuns: FULL ? 40 : 15 },
  );
});

test("a family's stamp changes with any program's write to it, and with no other", async () => {
  await using shop = await sampleStore();
  const stamps = () => shop.owner.call('registry.stamps', {});
  const before = await stamps();

  await shop.rows('UPDATE ms_agent_tool_right SET group_id = 2');

  await expect.poll(async () => (await stamps()).tools, { timeout: 15_000 }).not.toBe(before.tools);
  expect((await stamps()).memory).toBe(before.memory);
});
