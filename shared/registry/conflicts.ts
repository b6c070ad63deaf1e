import {
  type AnyRow,
  changedKeys,
  changeKey,
  changeOf,
  findRow,
  mergeChanges,
  parentKey,
  parentRef,
  type RowChange,
  rowKey,
  setValues,
  type TableRow,
  tableRow,
} from './changeSet.ts';
import type { Registry } from './registry.ts';
import { ancestorsOf, descendantsOf, parentIn, toTables } from './registryEdits.ts';
import { isRights, isTree, TABLES, type Value } from './tables.ts';
import { withoutChanges, withoutValue } from './takeBack.ts';
import { rightsIn, takenBy } from './takenRights.ts';

/** Where a change meets what the store holds now. `row` is the row as the change knows it. */
export type Conflict = TableRow &
  (
    | { kind: 'value'; key: string; mine: Value; theirs: Value }
    /** They deleted a row that the change edits. */
    | { kind: 'deleted' }
    /** They deleted the row that the change puts this one under. */
    | { kind: 'orphaned' }
    /** They edited a row that the change deletes. */
    | { kind: 'edited'; keys: string[] }
    /** A row that the change deletes holds rows that nobody deleted. */
    | { kind: 'filled'; added: TableRow[] }
  );

export type Side = 'mine' | 'theirs';

// Positions never conflict: each insertion renumbers its neighbours.
const isContent = (key: string): boolean => key !== 'pos';

function rowConflicts(current: Registry, next: Registry, change: RowChange): Conflict[] {
  const { table, row } = tableRow(change);
  const before: AnyRow | null = change.before;
  const stored = findRow(current, table, row.id);
  if (!change.after) {
    const keys = stored ? changedKeys(before, stored).filter(isContent) : [];
    return keys.length > 0 ? [{ kind: 'edited', table, row, keys }] : [];
  }
  if (!stored && before) return [{ kind: 'deleted', table, row }];
  const isPlaced = TABLES[table].parent.key in setValues(change) && parentRef({ table, row });
  if (isPlaced && !parentIn(next, { table, row }) && !parentIn(current, { table, row }))
    return [{ kind: 'orphaned', table, row }];
  if (!stored) return [];
  return changedKeys(before, row)
    .filter((key) => isContent(key) && stored[key] !== before?.[key] && stored[key] !== row[key])
    .map((key) => ({ kind: 'value', table, row, key, mine: row[key] as Value, theirs: stored[key] as Value }));
}

export function findConflicts(current: Registry, rows: readonly RowChange[]): Conflict[] {
  const next = mergeChanges(current, rows);
  const conflicts = rows.flatMap((change) => rowConflicts(current, next, change));
  for (const parent of rows.filter(({ after }) => !after).map(tableRow)) {
    if (!findRow(current, parent.table, parent.row.id)) continue;
    const added = descendantsOf(next, [parent]).filter(({ table }) => !isRights(table));
    if (added.some(({ table, row }) => findRow(current, table, row.id)))
      conflicts.push({ kind: 'filled', ...parent, added });
  }
  return conflicts;
}

/** The deleted row that a conflict is about, if it is about one. */
export function missingRow(conflict: Conflict): ReturnType<typeof parentRef> {
  if (conflict.kind === 'deleted') return { table: conflict.table, id: conflict.row.id };
  return conflict.kind === 'orphaned' ? parentRef(conflict) : undefined;
}

/**
 * The deleted rows that must return for my change to stand, of those in `deleted`. A tool or a command returns whole,
 * with the grants that I do not take. Undefined where nothing is known of a row that it needs.
 */
export function rowsToBringBack(
  current: Registry,
  rows: readonly RowChange[],
  { table, row }: Conflict,
  deleted: Registry = toTables([]),
): TableRow[] | undefined {
  const next = mergeChanges(current, rows);
  const isAbsent = (one: TableRow): boolean => ![current, next].some((side) => findRow(side, one.table, one.row.id));
  const lineage = [{ table, row }, ...ancestorsOf(deleted, { table, row })];
  const firstPresent = lineage.findIndex((one, at) => at > 0 && !isAbsent(one));
  const chain = firstPresent < 0 ? lineage : lineage.slice(0, firstPresent);
  const top = chain.at(-1) as TableRow;
  const lacksParent = parentRef(top) && !parentIn(next, top) && !parentIn(current, top);
  if (lacksParent && !isTree(top.table)) return undefined;
  // A node whose folder cannot return goes to the top of its tree.
  if (lacksParent) chain[chain.length - 1] = { ...top, row: { ...top.row, parentId: 0 } };
  const edited = isRights(table) ? 1 : 0;
  const whole = chain.filter((one, at) => one.table === 'commands' || at === edited).filter(isAbsent);
  const deletedByMe = new Set(rows.filter(({ after }) => !after).map(changeKey));
  const inside = descendantsOf(deleted, whole, (key) => !deletedByMe.has(key));
  const taken = takenBy(rows);
  const isTaken = (one: TableRow): boolean => rightsIn(one.table, one.row).some(([, right]) => taken.has(right));
  return [...chain, ...inside.filter((one) => isAbsent(one) && !isTaken(one))];
}

/** The changes with these rows added back, and with my edits of them kept. */
function withRowsBack(current: Registry, rows: readonly RowChange[], returning: readonly TableRow[]): RowChange[] {
  const changes = new Map(rows.map((change) => [changeKey(change), change]));
  const [first] = returning;
  for (const { table, row } of returning) {
    const mine = changes.get(rowKey(table, row.id));
    const after = row === first?.row ? row : { ...row, ...(mine && setValues(mine)) };
    const before = findRow(current, table, row.id) ? (mine?.before ?? null) : null;
    changes.set(rowKey(table, row.id), changeOf(table, before, after));
  }
  return [...changes.values()];
}

/** The changes with one conflict decided. `deleted` is what is known of the rows that others deleted. */
export function resolveConflict(
  current: Registry,
  rows: readonly RowChange[],
  conflict: Conflict,
  side: Side,
  deleted?: Registry,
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
  if (side === 'theirs') {
    const isMove = conflict.kind === 'orphaned' && stored;
    return isMove
      ? replace((change) => withoutValue(change, TABLES[table].parent.key))
      : withoutChanges(current, rows, [conflict]);
  }
  switch (conflict.kind) {
    case 'deleted':
    case 'orphaned':
      return withRowsBack(current, rows, rowsToBringBack(current, rows, conflict, deleted) ?? []);
    case 'edited':
      return replace((change) => [{ ...change, ...changeOf(table, stored, null) }]);
    case 'filled': {
      const added = new Set(conflict.added.map((one) => rowKey(one.table, one.row.id)));
      const deletions = conflict.added.flatMap((one) => {
        const saved = findRow(current, one.table, one.row.id);
        return saved ? [changeOf(one.table, saved, null)] : [];
      });
      const isUnder = (change: RowChange): boolean =>
        added.has(changeKey(change)) || (change.after !== null && added.has(parentKey(change)));
      return [...rows.filter((change) => !isUnder(change)), ...deletions];
    }
  }
}
