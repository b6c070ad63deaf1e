import { pick } from 'es-toolkit';
import {
  type AnyRow,
  changeKey,
  changeOf,
  findRow,
  mergeChanges,
  parentKey,
  type RowChange,
  rowKey,
  setValues,
  type TableRow,
  tableRow,
} from './changeSet.ts';
import type { Registry } from './registry.ts';
import { ancestorsOf, descendantsOf } from './registryEdits.ts';
import { TABLES } from './tables.ts';

function keyOf({ table, row }: TableRow): string {
  return rowKey(table, row.id);
}

/** The change without one of its values, where a parent goes with its position. None if that was all it did. */
export function withoutValue({ table, before, after }: RowChange, key: string): RowChange[] {
  const keys = key === TABLES[table].parent.key ? [key, 'pos'] : [key];
  const rest = changeOf(table, before, { ...(after as AnyRow), ...pick((before ?? {}) as AnyRow, keys) });
  return Object.keys(setValues(rest)).length > 0 ? [rest] : [];
}

/** The same change, except that a deletion forgets a move into a row that will never be saved. */
export function withoutMoveInto(change: RowChange, unmade: ReadonlySet<string>): RowChange[] {
  if (change.replaced) return [{ ...change, replaced: change.replaced.flatMap((one) => withoutMoveInto(one, unmade)) }];
  if (!change.after || !unmade.has(parentKey(change))) return [change];
  return change.before ? withoutValue(change, TABLES[change.table].parent.key) : [];
}

/** The changes as they would be if nothing had been deleted. */
export function withoutDeletions(rows: readonly RowChange[]): RowChange[] {
  return rows.flatMap((change) => (change.after ? change : (change.replaced ?? [])));
}

/**
 * Takes back the changes of these rows. A deleted row returns as the person had it, with its ancestors and with all that
 * its deletion took. A new row takes its new children along, and saved rows that were moved into it return to their places.
 */
export function withoutChanges(
  current: Registry,
  rows: readonly RowChange[],
  targets: readonly TableRow[],
): RowChange[] {
  const changes = new Map(rows.map((change) => [changeKey(change), change]));
  const [next, undeleted] = [mergeChanges(current, rows), mergeChanges(current, withoutDeletions(rows))];
  const inUndeleted = ({ table, row }: TableRow): TableRow => ({
    table,
    row: findRow(undeleted, table, row.id) ?? row,
  });
  const isKept = ({ table, row }: TableRow): boolean => findRow(next, table, row.id) !== undefined;

  const deleted = targets.filter((target) => !isKept(target) && !changes.get(keyOf(target))?.after).map(inUndeleted);
  const below = descendantsOf(undeleted, deleted, (key) => !changes.get(key)?.isChosen);
  const above = deleted.flatMap((one) => ancestorsOf(undeleted, one));
  const restored = new Set([...deleted, ...below, ...above].map(keyOf));

  const dropped = targets.map((target) => changes.get(keyOf(target))).filter((change) => change?.after) as RowChange[];
  const isUnsaved = ({ table, row }: TableRow): boolean => !findRow(current, table, row.id);
  const added = dropped.map(tableRow).filter(isUnsaved);
  const unsavedKeys = new Set(
    withoutDeletions(rows)
      .filter(({ before }) => !before)
      .map(changeKey),
  );
  const unmade = new Set([...added, ...descendantsOf(undeleted, added, (key) => unsavedKeys.has(key))].map(keyOf));

  const gone = new Set([...dropped.map(changeKey), ...unmade]);
  return rows
    .flatMap((change) => (!change.after && restored.has(changeKey(change)) ? (change.replaced ?? []) : change))
    .filter((change) => !gone.has(changeKey(change)))
    .flatMap((change) => withoutMoveInto(change, unmade));
}
