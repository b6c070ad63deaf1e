import { produce } from 'immer';
import { expect, test } from 'vitest';
import {
  addSampleRows,
  changesBy,
  sampleCommand,
  sampleField,
  sampleNode,
} from '../../electron/testing/sampleRegistry.ts';
import type { Registry } from './registry.ts';
import { findProblems } from './saveProblems.ts';

const base = produce<Registry>({ nodes: [], commands: [], fields: [], grants: [] }, addSampleRows);

const set = (table: keyof Registry, index: number, values: object) => (registry: Registry) =>
  Object.assign(registry[table][index], values);

test.each<[string, (registry: Registry) => void, string[]]>([
  ['a blank name', set('nodes', 1, { name: '  ' }), ['noName']],
  ['a module outside units/', set('nodes', 1, { unit: '../config.php' }), ['unitName']],
  ['a module in capitals', set('nodes', 1, { unit: 'Bins.php' }), ['unitName']],
  ['a folder made a tool without a module', set('nodes', 0, { folder: false }), ['unitName']],
  ["another tool's module", set('nodes', 1, { unit: 'shop_agent_orders.php' }), ['sameUnit']],
  ['a tool with commands made a folder', set('nodes', 1, { folder: true }), ['inFolder']],
  ['a folder moved into its own tool', set('nodes', 0, { parentId: -2 }), ['cycle']],
  ['a name that repeats in the tree', set('nodes', 1, { name: 'Shelves' }), []],
  ['255 characters of two units each', set('nodes', 1, { name: '📦'.repeat(255) }), []],
  ['256 characters', set('nodes', 1, { name: 'x'.repeat(256) }), ['tooLong']],
  ['a command moved beside its namesake', set('commands', 0, { toolId: -4 }), ['sameName']],
  ['a command moved to a folder', set('commands', 0, { toolId: -1 }), ['inFolder']],
  ['a command of a tool that is gone', ({ commands }) => commands.push(sampleCommand(-9, 77, 'CmdX')), ['noParent']],
  ['a field name with a space', set('fields', 0, { name: 'my name' }), ['fieldName']],
  ['a field name with a dot', set('fields', 0, { name: 'store.topic_id' }), []],
  ['fields that differ in case', set('fields', 0, { name: 'SIZE' }), ['sameName']],
  ['a list of structures', set('fields', 0, { type: 'json/json' }), ['unknownType']],
  ['a type that its default no longer fits', set('fields', 1, { type: 'date' }), ['badDefault']],
  ['a grant to both a user and a group', set('grants', 0, { userId: 2 }), ['noHolder']],
  [
    'two fields of type files',
    ({ fields }) =>
      fields.push(sampleField(-8, -1, 'a', { type: 'files' }), sampleField(-9, -1, 'b', { type: 'files' })),
    ['secondFiles', 'secondFiles'],
  ],
])('%s', (_title, recipe, codes) => {
  expect(findProblems(base, changesBy(base, recipe)).map(({ code }) => code)).toEqual(codes);
});

test('what is stored wrong does not stop an edit of the same rows', () => {
  const stored = produce(base, ({ nodes, commands, fields }) => {
    nodes.push(sampleNode(-8, 'Twin', { unit: 'SHOP_AGENT_BINS.php' }));
    commands.push(sampleCommand(-8, -2, 'cmdadd'), sampleCommand(-9, 77, 'Cmd List'));
    fields.push(sampleField(-8, -1, 'a b', { type: 'int', default: 'x' }), sampleField(-9, -1, 'c', { type: 'money' }));
  });
  const rows = changesBy(stored, ({ nodes, commands, fields }) => {
    for (const row of [...nodes, ...commands, ...fields]) Object.assign(row, { descr: 'Edited', pos: 100 - row.pos });
  });

  expect(rows).toHaveLength(15);
  expect(findProblems(stored, rows)).toEqual([]);
});
