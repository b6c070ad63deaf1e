import { pick } from 'es-toolkit';
import {
  type AnyRow,
  changedKeys,
  changeKey,
  changeOf,
  findRow,
  mergeChanges,
  PARENTS,
  parentKey,
  type RegistryTable,
  type RowChange,
  rowKey,
  rowOf,
  setValues,
  type Value,
} from './changeSet.ts';
import type { Registry } from './registry.ts';
import { ancestorsOf, descendantsOf, type TableRow } from './registryEdits.ts';
import { groupBy } from './tree.ts';

/** Where a change meets what somebody saved after it was made. `row` is the row as the change knows it. */
export type Conflict = { table: RegistryTable; row: AnyRow } & (
  | { kind: 'value'; key: string; mine: Value; theirs: Value }
  /** They deleted a row that the change edits. */
  | { kind: 'deleted' }
  /** They edited a row that the change deletes. */
  | { kind: 'edited'; keys: string[] }
  /** They put rows under a row that the change deletes. */
  | { kind: 'filled'; added: TableRow[] }
);

export type Side = 'mine' | 'theirs';

// Positions never conflict: each insertion renumbers its neighbours.
const isContent = (key: string): boolean => key !== 'pos';

function rowConflicts(current: Registry, change: RowChange): Conflict[] {
  const { table } = change;
  const row = rowOf(change);
  const before: AnyRow | null = change.before;
  const stored = findRow(current, table, row.id);
  if (!stored) return before && change.after ? [{ kind: 'deleted', table, row }] : [];
  if (!change.after) {
    const keys = changedKeys(before, stored).filter(isContent);
    return keys.length > 0 ? [{ kind: 'edited', table, row, keys }] : [];
  }
  return changedKeys(before, row)
    .filter((key) => isContent(key) && stored[key] !== before?.[key] && stored[key] !== row[key])
    .map((key) => ({ kind: 'value', table, row, key, mine: row[key] as Value, theirs: stored[key] as Value }));
}

export function findConflicts(current: Registry, rows: readonly RowChange[]): Conflict[] {
  const conflicts = rows.flatMap((change) => rowConflicts(current, change));
  const deleted = rows.filter(({ table, after }) => !after && (table === 'nodes' || table === 'commands'));
  if (deleted.length === 0) return conflicts;
  const next = mergeChanges(current, rows);
  for (const change of deleted) {
    const parent = { table: change.table, row: rowOf(change) };
    const added = descendantsOf(next, [parent]).filter(({ table }) => table !== 'grants');
    if (added.some(({ table, row }) => findRow(current, table, row.id)))
      conflicts.push({ kind: 'filled', ...parent, added });
  }
  return conflicts;
}

/**
 * Takes back the changes of these rows. A row that stays after all needs its ancestors, and gets back what was deleted
 * with it. A new row takes its new children along, and the saved rows that were moved into it return to their places.
 */
export function withoutChanges(
  current: Registry,
  rows: readonly RowChange[],
  targets: readonly TableRow[],
): RowChange[] {
  const keyOf = ({ table, row }: TableRow): string => rowKey(table, row.id);
  const keys = new Set(targets.map(keyOf));
  const dropped = rows.filter((change) => keys.has(changeKey(change)));
  const storedRow = (change: RowChange): TableRow[] => {
    const row = findRow(current, change.table, rowOf(change).id);
    return row ? [{ table: change.table, row }] : [];
  };
  const below = descendantsOf(current, dropped.filter(({ after }) => !after).flatMap(storedRow));
  const above = dropped.flatMap(storedRow).flatMap((one) => ancestorsOf(current, one));
  const spared = new Set([...below, ...above].map(keyOf));

  const isNew = (change: RowChange): boolean => change.after !== null && storedRow(change).length === 0;
  const newChildren = groupBy(rows.filter(isNew), parentKey);
  const unmade = new Set(dropped.filter(isNew).map(changeKey));
  for (const key of unmade) for (const child of newChildren.get(key) ?? []) unmade.add(changeKey(child));

  return rows.flatMap((change) => {
    const key = changeKey(change);
    if (keys.has(key) || unmade.has(key) || (!change.after && spared.has(key))) return [];
    return change.after && unmade.has(parentKey(change)) ? withoutValue(change, PARENTS[change.table].key) : [change];
  });
}

/** The change without one of its values, where a parent goes with its position. None if that was all it did. */
function withoutValue({ table, before, after }: RowChange, key: string): RowChange[] {
  const keys = key === PARENTS[table].key ? [key, 'pos'] : [key];
  const rest = changeOf(table, before, { ...(after as AnyRow), ...pick((before ?? {}) as AnyRow, keys) });
  return Object.keys(setValues(rest)).length > 0 ? [rest] : [];
}

/** The changes with one conflict decided. */
export function resolveConflict(
  current: Registry,
  rows: readonly RowChange[],
  conflict: Conflict,
  side: Side,
): RowChange[] {
  const { table, row } = conflict;
  const stored = findRow(current, table, row.id) ?? null;
  const replace = (rewrite: (change: RowChange) => RowChange[]): RowChange[] =>
    rows.flatMap((change) => (changeKey(change) === rowKey(table, row.id) ? rewrite(change) : [change]));
  if (conflict.kind === 'value') {
    const { key, theirs } = conflict;
    return replace(({ before, after }) => {
      const rebased = changeOf(table, { ...(before ?? (stored as AnyRow)), [key]: theirs }, after);
      return side === 'mine' ? [rebased] : withoutValue(rebased, key);
    });
  }
  if (side === 'theirs') return withoutChanges(current, rows, [conflict]);
  switch (conflict.kind) {
    case 'deleted':
      return replace((change) => [changeOf(table, null, change.after)]);
    case 'edited':
      return replace(() => [changeOf(table, stored, null)]);
    case 'filled': {
      const added = new Set(conflict.added.map((one) => rowKey(one.table, one.row.id)));
      const deletions = conflict.added.flatMap((one) => {
        const saved = findRow(current, one.table, one.row.id);
        return saved ? [changeOf(one.table, saved, null)] : [];
      });
      return [...rows.filter((change) => !added.has(changeKey(change))), ...deletions];
    }
  }
}
