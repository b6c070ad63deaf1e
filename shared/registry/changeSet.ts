import { remembered } from '../util/remembered.ts';
import type { Registry } from './registry.ts';
import { isTree, REGISTRY_TABLES, type RegistryTable, type RowOf, TABLES, type Value } from './tables.ts';
import { withRightsTaken } from './takenRights.ts';
import { layOut, type TreeLink } from './tree.ts';

/** What a draft remembers of a deletion, so that taking it back restores what the person had. It is never sent. */
type DeletionMemory = {
  /** The person deleted this very row, and not one above it. */
  isChosen?: true;
  /** The draft's earlier change of this row, and the unsaved rows under it. */
  replaced?: RowChange[];
};

/** One row before and after: null before for a new row, null after for a deleted one. Unsaved rows have negative ids. */
export type RowChange = {
  [Table in RegistryTable]: { table: Table; before: RowOf<Table> | null; after: RowOf<Table> | null } & DeletionMemory;
}[RegistryTable];

/** Starts the content of a file that is not UTF-8. The rest is its bytes read as Windows-1251, which loses none of them. */
export const NOT_UTF8 = '\0';

/** One file of `units/` before and after: null where it does not exist. */
export type FileChange = { name: string; before: string | null; after: string | null };

export type ChangeSet = { rows: RowChange[]; files: FileChange[] };

/** A row of any table, for the rules that are the same for all. */
export type AnyRow = { id: number; pos?: number; name?: string } & Record<string, Value | undefined>;

export type TableRow = { table: RegistryTable; row: AnyRow };

const NO_ROWS: readonly AnyRow[] = [];

export function rowsOf(registry: Partial<Registry>, table: RegistryTable): readonly AnyRow[] {
  return registry[table] ?? NO_ROWS;
}

export function changeOf(table: RegistryTable, before: AnyRow | null, after: AnyRow | null): RowChange {
  return { table, before, after } as RowChange;
}

export function rowOf({ before, after }: RowChange): AnyRow {
  return (after ?? before) as AnyRow;
}

export function parentOf(table: RegistryTable, row: AnyRow): number {
  return row[TABLES[table].parent.key] as number;
}

/** Undefined at the top of a tree, and where the parent is no row of these tables. */
export function parentRef({ table, row }: TableRow): { table: RegistryTable; id: number } | undefined {
  const [above, id] = [TABLES[table].parent.table, parentOf(table, row)];
  return above && !(isTree(table) && id === 0) ? { table: above, id } : undefined;
}

export function tableRow(change: RowChange): TableRow {
  return { table: change.table, row: rowOf(change) };
}

export function markOf({ before, after }: RowChange): 'added' | 'changed' | 'deleted' {
  return !before ? 'added' : after ? 'changed' : 'deleted';
}

export function rowKey(table: RegistryTable, id: number): string {
  return `${table}:${id}`;
}

export function changeKey(change: RowChange): string {
  return rowKey(change.table, rowOf(change).id);
}

export function parentKey(change: RowChange): string {
  const parent = parentRef(tableRow(change));
  return parent ? rowKey(parent.table, parent.id) : '';
}

const indexOf = remembered((rows: readonly { id: number }[]) => new Map(rows.map((row) => [row.id, row])));

/** Rows by id. Built once for each list, since a registry's lists are replaced and never changed. */
export function byId<Row extends { id: number }>(rows: readonly Row[]): ReadonlyMap<number, Row> {
  return indexOf(rows) as Map<number, Row>;
}

export function findRow(registry: Partial<Registry>, table: RegistryTable, id: number): AnyRow | undefined {
  return byId(rowsOf(registry, table)).get(id);
}

/** The values that differ; all of them for a new row. */
export function changedKeys(before: AnyRow | null, after: AnyRow): string[] {
  return Object.keys(after).filter((key) => key !== 'id' && before?.[key] !== after[key]);
}

/** The values that a change sets. A new place is a parent and a position together. */
export function setValues({ table, before, after }: RowChange): Record<string, Value | undefined> {
  if (!after) return {};
  const keys = changedKeys(before, after);
  if (keys.includes(TABLES[table].parent.key) && 'pos' in after) keys.push('pos');
  return Object.fromEntries(keys.map((key) => [key, (after as AnyRow)[key]]));
}

/** Equal positions keep the order of the ids, with unsaved rows last and in the order they were made. */
export function inOrder(a: AnyRow, b: AnyRow): number {
  return (a.pos ?? 0) - (b.pos ?? 0) || Number(a.id < 0) - Number(b.id < 0) || Math.abs(a.id) - Math.abs(b.id);
}

/** The registry with the changed values laid over it and nothing else, so that other people's edits show through. */
export function mergeChanges(registry: Registry, rows: readonly RowChange[]): Registry {
  const merged: Partial<Record<RegistryTable, readonly AnyRow[]>> = { ...registry };
  for (const table of REGISTRY_TABLES) {
    const changes = new Map(rows.filter((change) => change.table === table).map((one) => [rowOf(one).id, one]));
    if (changes.size === 0 || !merged[table]) continue;
    const list: AnyRow[] = [];
    for (const row of merged[table]) {
      const change = changes.get(row.id);
      changes.delete(row.id);
      if (!change) list.push(row);
      else if (change.after) list.push({ ...row, ...setValues(change) });
    }
    for (const { before, after } of changes.values()) if (after && !before) list.push(after);
    merged[table] = list.sort(inOrder);
  }
  return merged as Registry;
}

/** Tree order. A node whose parent is gone, or that is its own ancestor, comes at the top after the others. */
export function inTreeOrder<Node extends TreeLink>(nodes: readonly Node[]): Node[] {
  const known = byId(nodes);
  const walkOf = new Map<number, number>();
  const unrooted = new Set<number>();
  for (const start of nodes) {
    for (let node: Node | undefined = start; node && !walkOf.has(node.id); node = known.get(node.parentId)) {
      walkOf.set(node.id, start.id);
      if (node.parentId !== 0 && (!known.has(node.parentId) || walkOf.get(node.parentId) === start.id))
        unrooted.add(node.id);
    }
  }
  const lifted = nodes.filter((node) => unrooted.has(node.id)).map((node) => ({ ...node, parentId: 0 }));
  return layOut([...nodes.filter((node) => !unrooted.has(node.id)), ...lifted]).map((place) => place.node);
}

/** The registry as it would be after the changes. Tables that they leave alone keep their identity. */
export function applyChanges(registry: Registry, rows: readonly RowChange[]): Registry {
  const merged = mergeChanges(registry, withRightsTaken(registry, rows));
  for (const table of REGISTRY_TABLES.filter(isTree))
    if (merged[table] !== registry[table])
      Object.assign(merged, { [table]: inTreeOrder<TreeLink>(merged[table] ?? []) });
  return merged;
}

export function diffRegistry(before: Registry, after: Registry): RowChange[] {
  return REGISTRY_TABLES.filter((table) => before[table] !== after[table]).flatMap((table) => {
    const changes: RowChange[] = [];
    for (const row of rowsOf(after, table)) {
      const old = findRow(before, table, row.id) ?? null;
      if (old !== row && changedKeys(old, row).length > 0) changes.push(changeOf(table, old, row));
    }
    for (const row of rowsOf(before, table)) {
      if (!findRow(after, table, row.id)) changes.push(changeOf(table, row, null));
    }
    return changes;
  });
}

export function invert<Change extends RowChange | FileChange>(changes: readonly Change[]): Change[] {
  return changes.map((change) => ({ ...change, before: change.after, after: change.before }));
}
