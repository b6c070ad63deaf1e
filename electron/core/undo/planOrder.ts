import { groupBy, layOut } from '../../../shared/registry/tree.ts';
import { LookAlikes } from '../sql/cells.ts';
import { idOf, type Values } from '../writes/net.ts';
import { rowName } from '../writes/things.ts';
import { readValues, TREE_COLUMNS, treeSum } from '../writes/trees.ts';
import { isRemoval, type Move, type Reversal, type TablePlan } from './plan.ts';
import { type Planning, placeColumn } from './planValues.ts';
import { restoredOrder } from './restoredOrder.ts';

type Rows = Map<string, Values>;

function byId({ shape }: TablePlan, rows: readonly Values[]): Rows {
  const id = (row: Values): string =>
    idOf(
      shape.key.map(({ name }) => row[name] ?? null),
      shape.key.length,
    );
  return new Map(rows.map((row) => [id(row), row]));
}

function afterReversals(table: TablePlan, present: Rows): Rows {
  const rows = new Map(present);
  for (const reversal of table.eachReversal()) {
    if (isRemoval(reversal)) rows.delete(reversal.id);
    else if (!reversal.now || rows.has(reversal.id))
      rows.set(reversal.id, { ...rows.get(reversal.id), ...reversal.wanted });
  }
  return rows;
}

function moveOf({ allMoves, conflicts }: Planning, { shape, moves }: TablePlan, id: string): Move | undefined {
  const move = moves.get(id);
  if (!move) return allMoves.get(rowName(shape.name, id));
  return conflicts.keptThings.has(move.thing) ? { ...move, fate: 'stays' } : move;
}

/** The ids of each list, in the order that the undo should leave. */
function restoredLists(
  planning: Planning,
  table: TablePlan,
  present: Rows,
  restored: Rows,
  grouping: readonly string[],
  place: string,
): string[][] {
  const listOf = (row: Values | undefined): string => JSON.stringify(row && grouping.map((name) => row[name]));
  return [...groupBy(restored, ([, row]) => listOf(row))].map(([list, rows]) =>
    restoredOrder(
      rows.map(([id, row]) => {
        const index = listOf(present.get(id)) === list ? Number(present.get(id)?.[place]) : undefined;
        const returning = index === undefined ? { before: Number(row[place]), after: Number.NaN } : undefined;
        return { id, index, move: moveOf(planning, table, id) ?? returning };
      }),
    ),
  );
}

function renumbered(id: string, row: Values, wanted: Values): Reversal[] {
  return Object.entries(wanted).some(([name, cell]) => row[name] !== cell) ? [{ id, thing: '', now: row, wanted }] : [];
}

async function planTree(planning: Planning, table: TablePlan, scope: readonly string[], sum: string) {
  const { connection, plan, locksRows } = planning;
  const { shape } = table;
  const present = byId(
    table,
    await readValues(connection, { shape, alias: shape.name }, [...TREE_COLUMNS, ...scope], 'TRUE', locksRows),
  );
  const restored = afterReversals(table, present);
  if (treeSum(restored.values()) === sum) return;
  const nodes = restoredLists(planning, table, present, restored, [...scope, 'tindex'], 'absindex')
    .flat()
    .map((name) => ({ name, row: restored.get(name) ?? {} }))
    .map((node) => ({ ...node, id: Number(node.row.id), parentId: Number(node.row.tindex) }));
  const places = [...groupBy(nodes, ({ row }) => scope.map((name) => row[name]).join()).values()].flatMap((tree) =>
    layOut(tree),
  );
  const reached = new Set(places.map(({ node }) => node.name));
  for (const reversal of table.eachReversal())
    if (reversal.wanted?.tindex !== undefined && !reached.has(reversal.id))
      plan.block(table, reversal, 'orphaned', shape.name);
  table.renumbering = places.flatMap(({ node, level, index }) =>
    renumbered(node.name, node.row, { tlevel: String(level), absindex: String(index) }),
  );
}

async function planLists(planning: Planning, table: TablePlan, scope: readonly string[]): Promise<void> {
  const { connection, locksRows } = planning;
  const { shape } = table;
  const target = { shape, alias: shape.name };
  const columns = shape.columns.filter(({ name }) => scope.includes(name));
  const lists = new LookAlikes(columns);
  for (const { now, wanted } of table.eachReversal())
    lists.add([columns.map(({ name }) => ({ ...now, ...wanted })[name] ?? null)]);
  const present = byId(
    table,
    await readValues(connection, target, ['pos', ...scope], lists.condition(shape.name), locksRows),
  );
  const restored = afterReversals(table, present);
  table.renumbering = restoredLists(planning, table, present, restored, scope, 'pos').flatMap((ids) => {
    const rows = ids.map((id) => restored.get(id) ?? {});
    // Rows may have shared a number before the call too, which only shows in those that it renumbered.
    const isInOrder = rows.every(({ pos }, at) => {
      const earlier = Number(rows[at - 1]?.pos ?? -Infinity);
      const moves = [at - 1, at].flatMap((near) => moveOf(planning, table, ids[near] ?? '') ?? []);
      const wasShared = moves.length > 0 && moves.every(({ before }) => before === earlier);
      return earlier < Number(pos) || (earlier === Number(pos) && (wasShared || table.moves.size === 0));
    });
    return isInOrder ? [] : ids.flatMap((id, at) => renumbered(id, rows[at] ?? {}, { pos: String(at + 1) }));
  });
}

/** Keeps a tree or a list valid where others have moved its rows since, and keeps their moves. */
export async function planOrder(planning: Planning, table: TablePlan): Promise<void> {
  const { notes } = planning;
  const { name, names } = table.shape;
  const place = placeColumn(table.shape, notes);
  // A workspace holds a tree for each person.
  const scope = notes.scopes[name] ?? (table.shape.key.length > 1 && names.includes('user_id') ? ['user_id'] : []);
  const sum = notes.trees[name];
  table.renumbering = [];
  if (place === 'absindex' && sum) await planTree(planning, table, scope, sum);
  if (place === 'pos') await planLists(planning, table, scope);
}
