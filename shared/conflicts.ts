import {
  type AnyRow,
  changedKeys,
  changeKey,
  changeOf,
  findRow,
  mergeChanges,
  PARENTS,
  type RegistryTable,
  type RowChange,
  rowKey,
  rowOf,
  setValues,
  type Value,
} from './changeSet.ts';
import type { Registry } from './registry.ts';
import { ancestorsOf, descendantsOf, type TableRow } from './registryEdits.ts';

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

/** Takes back one change. A row that stays after all needs its ancestors, and gets back what was deleted with it. */
export function withoutChange(current: Registry, rows: readonly RowChange[], target: TableRow): RowChange[] {
  const dropped = new Set([rowKey(target.table, target.row.id)]);
  const change = rows.find((one) => dropped.has(changeKey(one)));
  if (!change) return [...rows];
  const spared = new Set<string>();
  if (!change.before) {
    for (const { table, row } of descendantsOf(mergeChanges(current, rows), [target]))
      if (!findRow(current, table, row.id)) dropped.add(rowKey(table, row.id));
  }
  if (!change.after) for (const { table, row } of descendantsOf(current, [target])) spared.add(rowKey(table, row.id));
  const stored = findRow(current, target.table, target.row.id);
  for (const { table, row } of stored ? ancestorsOf(current, { ...target, row: stored }) : [])
    spared.add(rowKey(table, row.id));
  return rows.filter((one) => !dropped.has(changeKey(one)) && (one.after || !spared.has(changeKey(one))));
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
    const keys = key === PARENTS[table].key ? [key, 'pos'] : [key];
    return replace((change) => {
      const before = { ...(change.before ?? (stored as AnyRow)), [key]: theirs };
      const yielded = side === 'theirs' && Object.fromEntries(keys.map((one) => [one, (before as AnyRow)[one]]));
      const settled = changeOf(table, before, { ...rowOf(change), ...yielded });
      return Object.keys(setValues(settled)).length > 0 ? [settled] : [];
    });
  }
  if (side === 'theirs') return withoutChange(current, rows, conflict);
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
