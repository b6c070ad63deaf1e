import fc from 'fast-check';
import { produce } from 'immer';
import { expect, test } from 'vitest';
import { addSampleRows, changesBy } from '../../../electron/testing/sampleRegistry.ts';
import { applyChanges, changeOf, type RowChange } from '../../../shared/registry/changeSet.ts';
import { findConflicts } from '../../../shared/registry/conflicts.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { childrenOf, withDescendants } from '../../../shared/registry/registryEdits.ts';
import { findProblems } from '../../../shared/registry/saveProblems.ts';
import { swapsBetween, withEdits, withSwaps } from './draftSteps.ts';
import { canHold, clipOf, pasteClip, placeAfter, placeOneStep, placeRows } from './rowEdits.ts';

const saved = produce<Registry>({ nodes: [], commands: [], fields: [], grants: [] }, addSampleRows);

const edit = fc.record({
  kind: fc.constantFrom('describe', 'move', 'duplicate', 'delete'),
  table: fc.constantFrom('nodes', 'commands', 'fields'),
  at: fc.nat(50),
  to: fc.nat(50),
});

test('any run of edits gives a draft that shows them, can be saved, and undoes step by step', () => {
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      let rows: RowChange[] = [];
      for (const { kind, table, at, to } of edits) {
        const shown = applyChanges(saved, rows);
        const [row, other] = [at, to].map((index) => shown[table][index % shown[table].length]);
        if (!row) continue;
        const place = placeAfter(shown, table, other);
        if (kind === 'move' && (table !== 'nodes' || !canHold(shown, place.parentId, table, [row]))) continue;
        const changes = {
          describe: () => [changeOf(table, row, { ...row, descr: 'x'.repeat(to % 3) })],
          move: () => placeRows(shown, table, [row], place, saved),
          duplicate: () => pasteClip(shown, clipOf(shown, table, [row]), place),
          delete: () => withDescendants(shown, [changeOf(table, row, null)]),
        }[kind]();

        const next = withEdits(saved, rows, changes);

        expect(applyChanges(saved, next)).toEqual(applyChanges(shown, changes));
        expect(applyChanges(saved, withSwaps(next, swapsBetween(next, rows)))).toEqual(shown);
        rows = next;
      }
      expect([...findConflicts(saved, rows), ...findProblems(saved, rows)]).toEqual([]);
    }),
    { seed: 11, numRuns: 300 },
  );
});

test('rows land where they are put, even among equal positions', () => {
  const move = fc.tuple(fc.nat(4), fc.nat(5));
  fc.assert(
    fc.property(
      fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }),
      fc.array(move, { maxLength: 60 }),
      (positions, moves) => {
        const commands = positions.sort().map((pos, index) => ({ id: index + 1, toolId: 1, pos, name: '', descr: '' }));
        const start = { ...saved, commands };
        let registry = start;
        for (const [from, to] of moves) {
          const list = childrenOf(registry, 'commands', 1);
          const expected = [...list.slice(0, to), null, ...list.slice(to)].filter((row) => row !== list[from]);
          const changes = placeRows(registry, 'commands', [list[from]], { parentId: 1, beforeId: list[to]?.id }, start);
          registry = applyChanges(registry, changes);
          expect(registry.commands.map(({ id }) => id)).toEqual(expected.map((row) => (row ?? list[from]).id));
        }
      },
    ),
    { seed: 3 },
  );
});

test('moving a row down and up again, or revoking and granting again, leaves no change', () => {
  let rows = withEdits(saved, [], [changeOf('grants', saved.grants[0], null)]);
  rows = withEdits(saved, rows, [changeOf('grants', null, { ...saved.grants[0], id: -50 })]);
  const sizes = ([1, -1] as const).map((step) => {
    const shown = applyChanges(saved, rows);
    const moved = shown.fields.filter(({ name }) => name === 'name');
    const place = placeOneStep(shown, 'fields', moved, step) ?? expect.unreachable();
    rows = withEdits(saved, rows, placeRows(shown, 'fields', moved, place, saved));
    return rows.length;
  });

  expect(sizes).toEqual([1, 0]);
});

test('a value conflicts only if they saved it after I first edited it', () => {
  const setTool = (base: Registry, values: object) => changesBy(base, ({ nodes }) => Object.assign(nodes[1], values));
  const first = setTool(saved, { descr: 'Mine' });
  const theirs = applyChanges(saved, setTool(saved, { descr: 'Theirs', name: 'Theirs' }));

  const rows = withEdits(saved, first, setTool(applyChanges(theirs, first), { descr: 'Mine again', name: 'Mine' }));

  expect(findConflicts(theirs, rows)).toMatchObject([{ key: 'descr', mine: 'Mine again', theirs: 'Theirs' }]);
});
