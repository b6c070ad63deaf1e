import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FULL } from '../../../electron/testing/full.ts';
import { addSampleRows, saveEdit } from '../../../electron/testing/sampleRegistry.ts';
import { startTestStore, type TestStore } from '../../../electron/testing/testStore.ts';
import {
  type AnyRow,
  applyChanges,
  changeKey,
  changeOf,
  findRow,
  type RowChange,
  rowKey,
  rowOf,
  rowsOf,
  setValues,
  tableRow,
} from '../../../shared/registry/changeSet.ts';
import {
  findConflicts,
  missingRow,
  resolveConflict,
  rowsToBringBack,
  type Side,
} from '../../../shared/registry/conflicts.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { withDescendants } from '../../../shared/registry/registryEdits.ts';
import { findProblems } from '../../../shared/registry/saveProblems.ts';
import { type RegistryTable, tablesIn, valuesOf } from '../../../shared/registry/tables.ts';
import { withoutChanges } from '../../../shared/registry/takeBack.ts';
import { toSend, withEdits } from './draftSteps.ts';
import { canHold, clipOf, newRowId, type OrderedTable, pasteClip, placeRows } from './rowEdits.ts';

let shop: TestStore;
beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
});
afterAll(() => shop.app.close());

const read = () => shop.owner.call('registry.get', {});
const save = (rows: RowChange[]) => shop.owner.call('registry.save', { summary: '', rows: toSend(rows) });

/** A draft over a store that holds the sample rows and nothing else. */
async function startDraft() {
  for (const name of [
    'agent_tool',
    'agent_tool_command',
    'agent_tool_param',
    'agent_tool_right',
    'toolroom_change_set',
  ])
    await shop.rows(`DELETE FROM ms_${name}`);
  await saveEdit(shop, addSampleRows);
  const draft = {
    saved: await read(),
    rows: [] as RowChange[],
    shown: () => applyChanges(draft.saved, draft.rows),
    named: (table: RegistryTable, name: string) =>
      rowsOf(draft.saved, table).find((row) => row.name === name) as AnyRow,
    edit(changes: RowChange[]) {
      draft.rows = withEdits(draft.saved, draft.rows, withDescendants(draft.shown(), changes));
    },
    set(table: RegistryTable, { id }: AnyRow, values: object | null) {
      const row = findRow(draft.shown(), table, id) as AnyRow;
      draft.edit([changeOf(table, row, values && { ...row, ...values })]);
    },
    takeBack(table: RegistryTable, row: AnyRow) {
      draft.rows = withoutChanges(draft.saved, draft.rows, [{ table, row }]);
    },
    async colleague(changes: RowChange[]) {
      await save(withDescendants(draft.saved, changes));
      draft.saved = await read();
    },
    /** Decides the first conflict, and returns it. */
    async choose(wanted: Side) {
      const [conflict] = findConflicts(draft.saved, draft.rows);
      if (!conflict) return undefined;
      const missing = missingRow(conflict);
      const deleted = missing && (await shop.owner.call('history.deleted', { rows: [missing] }));
      const side = missing && !rowsToBringBack(draft.saved, draft.rows, conflict, deleted) ? 'theirs' : wanted;
      draft.rows = resolveConflict(draft.saved, draft.rows, conflict, side, deleted);
      return conflict;
    },
  };
  return draft;
}

test('restoring a folder brings back the tool that was moved into it, but not the field deleted before', async () => {
  const draft = await startDraft();
  const stock = draft.named('nodes', 'Stock');
  draft.set('nodes', draft.named('nodes', 'Orders'), { parentId: stock.id, pos: 9, descr: 'Edited' });
  draft.set('fields', draft.named('fields', 'size'), null);
  draft.edit(
    pasteClip(draft.shown(), clipOf(draft.shown(), 'nodes', [draft.named('nodes', 'Bins')]), { parentId: stock.id }),
  );
  const before = draft.shown();

  draft.set('nodes', stock, null);
  expect(draft.shown().nodes).toEqual([]);
  draft.takeBack('nodes', stock);

  expect(draft.shown()).toEqual(before);
});

test('leaving out the move of a command out of a deleted tool alters no other change, and asks', async () => {
  const draft = await startDraft();
  const add = draft.named('commands', 'CmdAdd');
  draft.set('commands', add, { toolId: draft.named('nodes', 'Orders').id });
  draft.set('nodes', draft.named('nodes', 'Bins'), null);
  const deletions = draft.rows.filter(({ after }) => !after);

  draft.takeBack('commands', add);

  expect(draft.rows).toEqual(deletions);
  expect(await draft.choose('theirs')).toMatchObject({ kind: 'filled', row: { name: 'Bins' } });
  expect(draft.rows).toEqual([]);
});

test.each(['grant', 'field'])('my %s of a command that a colleague deletes brings it back whole', async (edited) => {
  const draft = await startDraft();
  const { commands, fields, grants } = draft.saved;
  const add = draft.named('commands', 'CmdAdd');
  if (edited === 'field') draft.set('fields', draft.named('fields', 'size'), { descr: 'Mine' });
  else draft.edit([changeOf('grants', null, { id: -1, commandId: add.id, userId: 1, groupId: null })]);
  await draft.colleague([changeOf('nodes', draft.named('nodes', 'Stock'), null)]);

  await expect(save(draft.rows)).rejects.toMatchObject({ code: 'conflict' });
  await draft.choose('mine');
  await save(draft.rows);

  const saved = await read();
  expect(saved.nodes.map(({ name }) => name).sort()).toEqual(['Bins', 'Orders', 'Stock']);
  expect(saved.commands).toEqual(commands.slice(1));
  expect(saved.fields).toEqual(
    fields.map((one) => (one.name === 'size' && edited === 'field' ? { ...one, descr: 'Mine' } : one)),
  );
  expect(saved.grants).toMatchObject([...grants, ...(edited === 'grant' ? [{ userId: 1 }] : [])]);
});

test('a tool whose folder another program deleted can return at the top', async () => {
  const draft = await startDraft();
  const { id } = await save([changeOf('nodes', draft.named('nodes', 'Shelves'), null)]);
  await shop.rows("DELETE FROM ms_agent_tool WHERE name IN ('Stock', 'Bins')");
  draft.rows = [changeOf('nodes', null, draft.named('nodes', 'Shelves'))];
  draft.saved = await read();

  await draft.choose('mine');
  await shop.owner.call('history.revert', { id: Number(id), summary: '', rows: draft.rows });

  expect((await read()).nodes).toContainEqual(expect.objectContaining({ name: 'Shelves', parentId: 0 }));
});

test.each(['grants', 'sectionRights'] as const)('a revert takes %s that were given again since', async (table) => {
  await startDraft();
  const [parent, holder] = [{ commandId: (await read()).commands[0].id, sectionId: 1 }, { userId: 7 }];
  if (table === 'sectionRights') await shop.insert('agent_repo', { id: 1, name: 'Handbook' });
  const give = () =>
    save([changeOf(table, null, { ...parent, ...valuesOf(table, { ...holder, store_read: true }), id: -1 })]);
  const held = async () => rowsOf(await read(), table).filter(({ userId }) => userId === 7);
  const first = await give();
  await save([changeOf(table, (await held())[0], null)]);
  await give();

  const revert = await shop.owner.call('history.revert', { id: Number(first.id), summary: '' });
  expect(await held()).toEqual([]);

  const isReverted = async () => (await shop.owner.call('history.list', {})).entries.at(-2)?.revertedBy !== null;
  expect(await isReverted()).toBe(true);
  await shop.owner.call('history.revert', { id: Number(revert.id), summary: '' });
  expect([await isReverted(), (await held()).length]).toEqual([false, 1]);
});

test('however a colleague and I take and give a grant, a save leaves what my draft showed and said', async () => {
  const tick = fc.record({ isColleague: fc.boolean(), userId: fc.constantFrom(7, 7, 8) });
  const property = fc.asyncProperty(
    fc.nat(2),
    fc.array(tick, { minLength: 3, maxLength: 8 }),
    async (copies, ticks) => {
      const draft = await startDraft();
      const commandId = draft.named('commands', 'CmdAdd').id;
      // Another program may store one grant twice.
      for (let copy = 0; copy < copies; copy++)
        await shop.rows(
          `INSERT INTO ms_agent_tool_right (id, command_id, user_id) VALUES (${1e6 + copy}, ${commandId}, 7)`,
        );
      draft.saved = await read();
      const holders = ({ grants }: Registry) => new Set(grants.flatMap(({ userId }) => userId ?? []));
      for (const { isColleague, userId } of ticks) {
        const own = (isColleague ? draft.saved : draft.shown()).grants.filter((grant) => grant.userId === userId);
        const given = changeOf('grants', null, { id: newRowId(), commandId, userId, groupId: null });
        const changes = own.length > 0 ? own.map((grant) => changeOf('grants', grant, null)) : [given];
        await (isColleague ? draft.colleague(changes) : draft.edit(changes));
        if (!isColleague) expect(holders(draft.shown()).has(userId)).toBe(own.length === 0);
      }
      await save(draft.rows);

      const held = holders(await read());
      expect(held).toEqual(holders(draft.shown()));
      for (const change of draft.rows) expect(held.has(Number(rowOf(change).userId))).toBe(change.after !== null);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 30 });
});

const step = fc.record({
  kind: fc.constantFrom('describe', 'move', 'copy', 'grant', 'delete', 'delete and restore', 'take back'),
  isColleague: fc.constantFrom(false, false, false, true),
  table: fc.constantFrom<OrderedTable>('nodes', 'nodes', 'commands', 'fields'),
  at: fc.nat(50),
  to: fc.nat(50),
});

type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

function changesOf(registry: Registry, { kind, table, at, to }: Step): RowChange[] {
  const rows = rowsOf(registry, table);
  const row = rows[at % rows.length];
  const parents = table === 'fields' ? registry.commands : registry.nodes;
  const place = { parentId: parents[to % (parents.length + 1)]?.id ?? 0 };
  if (!row) return [];
  if (kind === 'describe') return [changeOf(table, row, { ...row, descr: `Text ${to}` })];
  if (kind === 'grant')
    return table === 'commands'
      ? [changeOf('grants', null, { id: newRowId(), commandId: row.id, userId: to + 1, groupId: null })]
      : [];
  if (kind.startsWith('delete')) return [changeOf(table, row, null)];
  if (!canHold(registry, place.parentId, table, [row])) return [];
  return kind === 'move'
    ? placeRows(registry, table, [row], place)
    : pasteClip(registry, clipOf(registry, table, [row]), place);
}

test('whatever is edited, restored, left out or saved by a colleague, a save writes the draft and deletes nothing else @full', async () => {
  const sides = fc.infiniteStream(fc.constantFrom<Side>('mine', 'theirs'));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 14, size: 'max' }), sides, async (steps, side) => {
    const draft = await startDraft();
    const deletedByMe = new Set<string>();
    for (const one of steps) {
      const before = draft.shown();
      const changes = changesOf(one.isColleague ? draft.saved : before, one);
      if (one.isColleague) {
        if (findProblems(draft.saved, changes).length === 0) await draft.colleague(changes);
      } else if (one.kind === 'take back') {
        const [change, earlier] = [draft.rows[one.at % draft.rows.length], draft.rows];
        if (!change) continue;
        draft.takeBack(change.table, rowOf(change));
        deletedByMe.delete(changeKey(change));
        if (change.before && change.after && findRow(draft.saved, change.table, change.after.id))
          expect(draft.rows).toEqual(earlier.filter((other) => other !== change));
      } else if (one.kind === 'delete and restore') {
        const [change] = changes;
        if (!change || rowOf(change).id < 0 || findConflicts(draft.saved, draft.rows).length > 0) continue;
        draft.edit(changes);
        draft.takeBack(change.table, rowOf(change));
        expect(draft.shown()).toEqual(before);
      } else {
        if (one.kind === 'delete')
          for (const change of withDescendants(before, changes)) deletedByMe.add(changeKey(change));
        draft.edit(changes);
      }
    }

    for (let choices = 0; ; choices++) {
      expect(choices, 'every choice brings the save nearer').toBeLessThan(100);
      const chosen = side.next().value;
      const conflict = await draft.choose(chosen);
      if (conflict?.kind === 'filled' && chosen === 'mine')
        for (const { table, row } of conflict.added) deletedByMe.add(rowKey(table, row.id));
      if (conflict) continue;
      const [problem] = findProblems(draft.saved, draft.rows);
      if (!problem) break;
      draft.takeBack(problem.table, problem.row);
    }
    const { newIds } = await save(draft.rows);

    const saved = await read();
    for (const table of tablesIn('tools').filter((name) => name !== 'grants')) {
      const gone = rowsOf(draft.saved, table).filter(({ id }) => !findRow(saved, table, id));
      expect(gone.filter(({ id }) => !deletedByMe.has(rowKey(table, id)))).toEqual([]);
    }
    for (const change of draft.rows) {
      const { table, row } = tableRow(change);
      const stored = findRow(saved, table, newIds[changeKey(change)] ?? row.id);
      const { pos, parentId, toolId, commandId, ...values } = setValues(change);
      if (!change.after) expect(stored).toBeUndefined();
      else if (table !== 'grants') expect(stored).toMatchObject(values);
      else
        expect(saved.grants).toContainEqual(
          expect.objectContaining({ ...values, commandId: newIds[`commands:${commandId}`] ?? commandId }),
        );
    }
  });
  await fc.assert(property, { seed: 13, numRuns: FULL ? 60 : 15 });
});
