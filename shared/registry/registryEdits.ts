import {
  type AnyRow,
  changeKey,
  changeOf,
  findRow,
  PARENTS,
  parentOf,
  REGISTRY_TABLES,
  type RegistryTable,
  type RowChange,
  type RowOf,
  rowKey,
  rowsOf,
} from './changeSet.ts';
import type { Grant, Registry } from './registry.ts';
import { groupBy } from './tree.ts';

const families = new WeakMap<readonly object[], Map<number, AnyRow[]>>();
const NONE: readonly never[] = [];

/** The rows of a table that have this parent, in order. */
export function childrenOf<Table extends RegistryTable>(
  registry: Registry,
  table: Table,
  parentId: number,
): readonly RowOf<Table>[] {
  const rows = rowsOf(registry, table);
  const groups = families.get(rows) ?? groupBy(rows, (row) => parentOf(table, row));
  families.set(rows, groups);
  return (groups.get(parentId) ?? NONE) as readonly RowOf<Table>[];
}

export function grantIdentity({ commandId, userId, groupId }: Grant): string {
  return `${commandId} ${userId} ${groupId}`;
}

export type TableRow = { table: RegistryTable; row: AnyRow };

/** Everything under these rows, parents before their children. */
export function descendantsOf(registry: Registry, roots: readonly TableRow[]): TableRow[] {
  const found = [...roots];
  const seen = new Set(roots.map(({ table, row }) => rowKey(table, row.id)));
  for (const parent of found) {
    for (const table of REGISTRY_TABLES) {
      if (PARENTS[table].table !== parent.table) continue;
      for (const row of childrenOf(registry, table, parent.row.id)) {
        if (!seen.has(rowKey(table, row.id))) found.push({ table, row });
        seen.add(rowKey(table, row.id));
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

/** What stands above a row, nearest first. */
export function ancestorsOf(registry: Registry, start: TableRow): TableRow[] {
  const found: TableRow[] = [];
  // Unsaved moves may close a cycle.
  for (let { table, row } = start; found.length <= registry.nodes.length; ) {
    const parent = findRow(registry, PARENTS[table].table, parentOf(table, row));
    if (!parent) break;
    [table, row] = [PARENTS[table].table, parent];
    found.push({ table, row });
  }
  return found;
}

/** The tools, folders and commands that it takes to name the changed rows, without their descriptions. */
export function ownersOf(registry: Registry, rows: readonly RowChange[]): Pick<Registry, 'nodes' | 'commands'> {
  const owners = { nodes: new Map<number, AnyRow>(), commands: new Map<number, AnyRow>() };
  const addParent = (table: RegistryTable, row: AnyRow | null): void => {
    const parentTable = PARENTS[table].table;
    const parent = row && findRow(registry, parentTable, parentOf(table, row));
    if (!parent) return;
    owners[parentTable].set(parent.id, { ...parent, descr: '' });
    if (parentTable === 'commands') addParent(parentTable, parent);
  };
  for (const { table, before, after } of rows) for (const row of [before, after]) addParent(table, row);
  return { nodes: [...owners.nodes.values()], commands: [...owners.commands.values()] } as Registry;
}
