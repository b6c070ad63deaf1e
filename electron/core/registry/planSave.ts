import { pick } from 'es-toolkit';
import {
  type AnyRow,
  applyChanges,
  changedKeys,
  changeKey,
  changeOf,
  diffRegistry,
  findRow,
  parentOf,
  parentRef,
  type RowChange,
  rowKey,
  rowOf,
  rowsOf,
  setValues,
} from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { childrenOf, grantIdentity } from '../../../shared/registry/registryEdits.ts';
import { isRights, isTree, REGISTRY_TABLES, type RegistryTable, TABLES } from '../../../shared/registry/tables.ts';
import { withRightsTaken } from '../../../shared/registry/takenRights.ts';
import { layOut, type TreeLink } from '../../../shared/registry/tree.ts';
import type { RowWrite } from './rowWrites.ts';
import { type Columns, numberSiblings, type StoredRows, toColumns } from './storedRows.ts';

/** Text as the database will give it back, since recovery compares the two: CHAR columns drop trailing spaces. */
export function asStored(change: RowChange): RowChange {
  if (!change.after) return change;
  const after: AnyRow = { ...change.after };
  for (const [key, value] of Object.entries(setValues(change))) {
    if (typeof value !== 'string') continue;
    const text = Buffer.from(value).toString();
    after[key] = TABLES[change.table].values[key]?.kind === 'text' ? text : text.trimEnd();
  }
  return changeOf(change.table, change.before, after);
}

/**
 * Rights go with their command or section. One that someone else has given meanwhile is not given twice, and is taken
 * under its new id.
 */
export function withConsistentGrants(current: Registry, rows: readonly RowChange[]): readonly RowChange[] {
  const { grants } = applyChanges(current, rows);
  const held = new Set(grants.filter(({ id }) => findRow(current, 'grants', id)).map(grantIdentity));
  const kept = rows.filter((change) => {
    if (change.table !== 'grants' || !change.after || change.before) return true;
    const isHeld = held.has(grantIdentity(change.after));
    held.add(grantIdentity(change.after));
    return !isHeld;
  });
  const listed = new Set(kept.map(changeKey));
  const cascade = REGISTRY_TABLES.filter(isRights).flatMap((table) =>
    rows
      .filter((change) => change.table === TABLES[table].parent.table && !change.after)
      .flatMap((change) => childrenOf(current, table, rowOf(change).id).map((right) => changeOf(table, right, null))),
  );
  return withRightsTaken(current, [...kept, ...cascade.filter((change) => !listed.has(changeKey(change)))]);
}

export function withIds(rows: readonly RowChange[], newIds: Readonly<Record<string, number>>): RowChange[] {
  return rows.map((change) => {
    const { table, before } = change;
    if (!change.after) return change;
    const after: AnyRow = change.after;
    const parent = parentRef({ table, row: after });
    return changeOf(table, before, {
      ...after,
      id: newIds[rowKey(table, after.id)] ?? after.id,
      ...(parent && { [TABLES[table].parent.key]: newIds[rowKey(parent.table, parent.id)] ?? parent.id }),
    });
  });
}

/** Makes positions whole and distinct in each list that got a row, and shifts no more neighbours than that takes. */
function withWholePositions(next: Registry, table: RegistryTable, rows: readonly RowChange[]): AnyRow[] {
  const placed = rows.filter((change) => change.table === table && 'pos' in setValues(change));
  const parents = new Set(
    placed.map((change) => parentOf(table, findRow(next, table, rowOf(change).id) ?? rowOf(change))),
  );
  const lastPos = new Map<number, number>();
  return rowsOf(next, table).map((row) => {
    const parentId = parentOf(table, row);
    if (!parents.has(parentId)) return row;
    const pos = Math.max(Math.ceil(row.pos ?? 0), (lastPos.get(parentId) ?? -1) + 1);
    lastPos.set(parentId, pos);
    return pos === row.pos ? row : { ...row, pos };
  });
}

export type SavePlan = {
  /** The changes that were asked for, as they turn out against the store's present rows. */
  rows: RowChange[];
  /** Neighbours that only make room. */
  shifts: RowChange[];
  writes: RowWrite[];
};

/** The tree columns of every node, by its key, in each tree whose shape changes. */
function treeColumns(next: Registry, changes: readonly RowChange[]): Map<string, [RegistryTable, number, Columns]> {
  const reshaped = new Set(changes.filter((one) => !one.after || 'pos' in setValues(one)).map(({ table }) => table));
  return new Map(
    [...reshaped]
      .filter(isTree)
      .flatMap((table) =>
        layOut<TreeLink>(next[table] ?? []).map(({ node: { id, parentId }, level, index }) => [
          rowKey(table, id),
          [table, id, { tindex: parentId, tlevel: level, absindex: index }],
        ]),
      ),
  );
}

/** Turns checked changes into writes. `removed` are the writes of the save that is being reverted, if one is. */
export function planSave(
  stored: StoredRows,
  current: Registry,
  asked: { rows: readonly RowChange[]; shifts: readonly RowChange[]; removed: readonly RowWrite[] },
  fitToStore: (table: RegistryTable, columns: Columns, isNew: boolean) => Columns,
): SavePlan {
  const all = [...asked.shifts, ...asked.rows];
  const applied = applyChanges(current, all);
  const next = { ...applied };
  for (const table of new Set(all.map((change) => change.table))) {
    if (isRights(table)) continue;
    const rows = isTree(table) ? numberSiblings(rowsOf(applied, table)) : withWholePositions(applied, table, all);
    Object.assign(next, { [table]: rows });
  }
  const changes = diffRegistry(current, next);

  const tree = treeColumns(next, changes);
  const removed = new Map(asked.removed.map(({ table, id, before }) => [rowKey(table, id), before]));
  const writes: RowWrite[] = [];
  const write = (table: RegistryTable, id: number, values: Columns | null): void => {
    const row = stored[table].get(id);
    if (!values) writes.push({ table, id, before: row ?? null, after: null });
    // A row that comes back brings the columns that only its own program knows.
    else if (!row) writes.push({ table, id, before: null, after: { ...removed.get(rowKey(table, id)), ...values } });
    else {
      const columns = Object.keys(values).filter((column) => values[column] !== row[column]);
      if (columns.length > 0) writes.push({ table, id, before: row, after: pick(values, columns) });
    }
  };
  for (const change of changes) {
    const { table, before, after } = change;
    const { id } = rowOf(change);
    const place = tree.get(changeKey(change))?.[2];
    tree.delete(changeKey(change));
    write(
      table,
      id,
      after && { ...fitToStore(table, toColumns(table, after, changedKeys(before, after)), !before), ...place },
    );
  }
  for (const place of tree.values()) write(...place);

  const askedKeys = new Set(asked.rows.map(changeKey));
  return {
    rows: changes.filter((change) => askedKeys.has(changeKey(change))),
    shifts: changes.filter((change) => !askedKeys.has(changeKey(change))),
    writes,
  };
}
