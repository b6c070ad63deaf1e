import { produce } from 'immer';
import { expect, test } from 'vitest';
import { addSampleRows, changesBy, sampleCommand, sampleNode } from '../../electron/testing/sampleRegistry.ts';
import { applyChanges, changeOf, type RowChange } from './changeSet.ts';
import { findConflicts, resolveConflict, type Side } from './conflicts.ts';
import type { Registry } from './registry.ts';
import { withDescendants } from './registryEdits.ts';
import { withoutChanges } from './takeBack.ts';

const base = produce<Registry>({ nodes: [], commands: [], fields: [], grants: [] }, addSampleRows);
const deleteBins = withDescendants(base, [changeOf('nodes', base.nodes[1], null)]);
const names = (rows: { name: string }[]) => rows.map(({ name }) => name);

/** The registry after their save and then mine, with each conflict decided for one side. */
function merged(mine: RowChange[], theirs: RowChange[], kinds: string[], side: Side) {
  const current = applyChanges(base, theirs);
  expect(findConflicts(current, mine).map(({ kind }) => kind)).toEqual(kinds);
  let rows = mine;
  for (const conflict of findConflicts(current, mine)) rows = resolveConflict(current, rows, conflict, side);
  expect(findConflicts(current, rows)).toEqual([]);
  return applyChanges(current, rows);
}

test('a choice settles one value and keeps the rest of both edits', () => {
  const mine = changesBy(base, ({ fields }) => Object.assign(fields[1], { descr: 'Mine', default: '7', name: 'same' }));
  const theirs = changesBy(base, ({ fields }) =>
    Object.assign(fields[1], { descr: 'Theirs', type: 'float', name: 'same' }),
  );
  const both = { default: '7', type: 'float', name: 'same' };

  expect(merged(mine, theirs, ['value'], 'mine').fields[1]).toMatchObject({ ...both, descr: 'Mine' });
  expect(merged(mine, theirs, ['value'], 'theirs').fields[1]).toMatchObject({ ...both, descr: 'Theirs' });
});

test('an edit of a row that they deleted is dropped or brings the row back', () => {
  const mine = changesBy(base, ({ commands }) => Object.assign(commands[0], { descr: 'Mine' }));
  const theirs = changesBy(base, ({ commands }) => commands.shift());

  expect(merged(mine, theirs, ['deleted'], 'mine').commands[0]).toMatchObject({ id: -1, descr: 'Mine' });
  expect(merged(mine, theirs, ['deleted'], 'theirs').commands).toHaveLength(2);
});

test('keeping a field that they edited keeps its command and tool too', () => {
  const theirs = changesBy(base, ({ fields }) => Object.assign(fields[1], { descr: 'Theirs' }));

  const kept = merged(deleteBins, theirs, ['edited'], 'theirs');

  expect([kept.nodes, kept.commands, kept.fields].map(names)).toEqual([
    ['Stock', 'Bins', 'Shelves', 'Orders'],
    ['CmdAdd', 'CmdList'],
    ['size', 'since'],
  ]);
  expect(names(merged(deleteBins, theirs, ['edited'], 'mine').fields)).toEqual(['since']);
});

test('what they added to a tool that I delete is never deleted unseen', () => {
  const theirs = changesBy(base, ({ commands }) => commands.push(sampleCommand(-9, -2, 'CmdTheirs')));

  expect(names(merged(deleteBins, theirs, ['filled'], 'mine').commands)).toEqual(['CmdList']);
  expect(merged(deleteBins, theirs, ['filled'], 'theirs')).toEqual(applyChanges(base, theirs));
});

test('taking a new folder back returns the saved tool in it, with the work done on that tool', () => {
  const folder = sampleNode(-8, 'New', { folder: true });
  const workOnBins = ({ nodes, commands }: Registry) => {
    nodes[1].descr = 'Edited';
    commands.push(sampleCommand(-9, -2, 'CmdNew'));
  };
  const rows = changesBy(base, (registry) => {
    workOnBins(registry);
    registry.nodes.push(folder, sampleNode(-9, 'Inner', { parentId: -8 }));
    Object.assign(registry.nodes[1], { parentId: -8, pos: 40 });
  });

  expect(withoutChanges(base, rows, [{ table: 'nodes', row: folder }])).toEqual(changesBy(base, workOnBins));
});
