import {
  type AnyRow,
  inOrder,
  inTreeOrder,
  REGISTRY_TABLES,
  type RegistryTable,
} from '../../../shared/registry/changeSet.ts';
import type { CatalogNode, Registry } from '../../../shared/registry/registry.ts';
import { sql, table } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

/** A row under the database's own column names, with those that Toolroom has no use for, such as `kind_key`. */
export type Columns = Record<string, string | number | null>;

export type StoredRows = Record<RegistryTable, Map<number, Columns>>;

export const TABLE_NAMES: Readonly<Record<RegistryTable, string>> = {
  nodes: 'agent_tool',
  commands: 'agent_tool_command',
  fields: 'agent_tool_param',
  grants: 'agent_tool_right',
};

/** The column of each value. A node's `pos` has none: its place is in the tree columns. */
const COLUMNS: Record<RegistryTable, Readonly<Record<string, string>>> = {
  nodes: { parentId: 'tindex', name: 'name', descr: 'descr', folder: 'folder', unit: 'unit' },
  commands: { toolId: 'tool_id', pos: 'pos', name: 'name', descr: 'descr' },
  fields: {
    commandId: 'command_id',
    pos: 'pos',
    name: 'name',
    descr: 'descr',
    type: 'value_type',
    required: 'value_req',
    default: 'value_def',
  },
  grants: { commandId: 'command_id', userId: 'user_id', groupId: 'group_id' },
};

export async function readStoredRows({ db }: Store): Promise<StoredRows> {
  const read = async (name: RegistryTable): Promise<[RegistryTable, Map<number, Columns>]> => {
    const rows = await db.rows<Columns>(sql`SELECT * FROM ${table(TABLE_NAMES[name])}`);
    return [name, new Map(rows.map((row) => [Number(row.id), row]))];
  };
  return Object.fromEntries(await Promise.all(REGISTRY_TABLES.map(read))) as StoredRows;
}

export function toColumns(name: RegistryTable, row: AnyRow, keys: readonly string[]): Columns {
  const columns: Columns = {};
  for (const key of keys) {
    const column = COLUMNS[name][key];
    const value = row[key] ?? null;
    if (column) columns[column] = typeof value === 'boolean' ? Number(value) : value;
  }
  return columns;
}

function toRow(name: RegistryTable, columns: Columns): AnyRow {
  const row: AnyRow = { id: Number(columns.id) };
  for (const key in COLUMNS[name]) {
    const value = columns[COLUMNS[name][key] as string];
    // NULL and 0 both mean none in a reference.
    if (key === 'userId' || key === 'groupId') row[key] = Number(value) || null;
    else if (key === 'folder' || key === 'required') row[key] = Boolean(value);
    else row[key] = key === 'pos' || key.endsWith('Id') ? Number(value) : (value ?? '');
  }
  if (name === 'nodes') row.pos = Number(columns.absindex);
  return row;
}

/** Numbers siblings from 1, so that a node's `pos` does not change with what happens in other branches. */
export function numberSiblings(nodes: readonly CatalogNode[]): CatalogNode[] {
  const counts = new Map<number, number>();
  return nodes.map((node) => {
    const pos = (counts.get(node.parentId) ?? 0) + 1;
    counts.set(node.parentId, pos);
    return node.pos === pos ? node : { ...node, pos };
  });
}

export function toRegistry(stored: StoredRows): Registry {
  const rows = (name: RegistryTable): AnyRow[] =>
    Array.from(stored[name].values(), (columns) => toRow(name, columns)).sort(inOrder);
  const registry = Object.fromEntries(REGISTRY_TABLES.map((name) => [name, rows(name)])) as Registry;
  return { ...registry, nodes: numberSiblings(inTreeOrder(registry.nodes)) };
}
