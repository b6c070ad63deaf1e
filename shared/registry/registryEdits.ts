import {
  type AnyRow,
  changeKey,
  changeOf,
  findRow,
  parentOf,
  parentRef,
  type RowChange,
  rowKey,
  rowsOf,
  type TableRow,
} from './changeSet.ts';
import type { Grant, Registry } from './registry.ts';
import { REGISTRY_TABLES, type RegistryTable, type RowOf, TABLES } from './tables.ts';
import { groupBy } from './tree.ts';

const childLists = new WeakMap<readonly object[], Map<number, AnyRow[]>>();
const NONE: readonly never[] = [];

/** The rows of a table that have this parent, in order. */
export function childrenOf<Table extends RegistryTable>(
  registry: Registry,
  table: Table,
  parentId: number,
): readonly RowOf<Table>[] {
  const rows = rowsOf(registry, table);
  const groups = childLists.get(rows) ?? groupBy(rows, (row) => parentOf(table, row));
  childLists.set(rows, groups);
  return (groups.get(parentId) ?? NONE) as readonly RowOf<Table>[];
}

export function grantIdentity({ commandId, userId, groupId }: Grant): string {
  return `${commandId} ${userId} ${groupId}`;
}

/** Everything under these rows, parents before their children. A row that `isReached` refuses hides what is under it. */
export function descendantsOf(
  registry: Registry,
  roots: readonly TableRow[],
  isReached: (key: string) => boolean = () => true,
): TableRow[] {
  const found = [...roots];
  const seen = new Set(roots.map(({ table, row }) => rowKey(table, row.id)));
  for (const parent of found) {
    for (const table of REGISTRY_TABLES) {
      if (TABLES[table].parent.table !== parent.table) continue;
      for (const row of childrenOf(registry, table, parent.row.id)) {
        const key = rowKey(table, row.id);
        if (!seen.has(key) && isReached(key)) found.push({ table, row });
        seen.add(key);
      }
    }
  }
  return found.slice(roots.length);
}

/** Adds the deletion of everything under the rows that these changes delete. */
export function withDescendants(registry: Registry, rows: readonly RowChange[]): RowChange[] {
  const listed = new Set(rows.map(changeKey));
  const deleted = rows.flatMap(({ table, before, after }) => (before && !after ? [{ table, row: before }] : []));
  const below = descendantsOf(registry, deleted).map(({ table, row }) => changeOf(table, row, null));
  return [...rows, ...below.filter((change) => !listed.has(changeKey(change)))];
}

export function parentIn(registry: Partial<Registry>, child: TableRow): TableRow | undefined {
  const parent = parentRef(child);
  const row = parent && findRow(registry, parent.table, parent.id);
  return row && { table: parent.table, row };
}

/** What stands above a row, nearest first. */
export function ancestorsOf(registry: Registry, start: TableRow): TableRow[] {
  const found = new Map<AnyRow, TableRow>();
  // Unsaved moves may close a cycle.
  for (let up = parentIn(registry, start); up && !found.has(up.row); up = parentIn(registry, up)) found.set(up.row, up);
  return [...found.values()];
}

/** The rows that it takes to name the changed ones, without their descriptions. */
export function ownersOf(registry: Registry, rows: readonly RowChange[]): Partial<Registry> {
  const owners = new Map<AnyRow, RegistryTable>();
  const addParent = (child: TableRow): void => {
    const parent = parentIn(registry, child);
    if (!parent || owners.has(parent.row)) return;
    owners.set(parent.row, parent.table);
    if (parent.table === 'commands') addParent(parent);
  };
  for (const { table, before, after } of rows) for (const row of [before, after]) if (row) addParent({ table, row });
  return toTables([...owners].map(([row, table]) => ({ table, row: { ...row, descr: '' } })));
}

export function toTables(rows: readonly TableRow[]): Registry {
  const tables = [...groupBy(rows, ({ table }) => table)].map(([table, list]) => [table, list.map(({ row }) => row)]);
  return { nodes: [], commands: [], fields: [], grants: [], ...Object.fromEntries(tables) };
}
