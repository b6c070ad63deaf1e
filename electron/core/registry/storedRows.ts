import { type AnyRow, inOrder, inTreeOrder } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import {
  isRights,
  isTree,
  type Property,
  REGISTRY_TABLES,
  type RegistryTable,
  TABLES,
  type Value,
} from '../../../shared/registry/tables.ts';
import type { TreeLink } from '../../../shared/registry/tree.ts';
import { identifier, list, raw, type Sql, sql, table } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { ownerColumns, ownerIn } from './noteColumns.ts';

/** A row under the database's own column names, with those that Toolroom has no use for, such as a tool's `kind_key`. */
export type Columns = Record<string, string | number | null>;

/** The rows that have been read, by id. */
export type StoredRows = Record<RegistryTable, Map<number, Columns>>;

export function noStoredRows(): StoredRows {
  return Object.fromEntries(REGISTRY_TABLES.map((name) => [name, new Map()])) as StoredRows;
}

export function hasTable({ coreSchema }: Store, name: RegistryTable): boolean {
  return coreSchema.has(TABLES[name].name);
}

/** Ids are written into the text, since a statement binds only 65,535 values. */
export function isAmong(column: string, ids: Iterable<number>): Sql {
  return sql`${identifier(column)} IN (${raw([...ids].map(Number).join() || 'NULL')})`;
}

export function selectRows({ db }: Store, name: RegistryTable, where = raw('TRUE')): Promise<Columns[]> {
  return db.rows<Columns>(sql`SELECT * FROM ${table(TABLES[name].name)} WHERE ${where}`);
}

/** A select list of a table's own values under their keys. Flags come as 0 or 1. */
export function valueColumns(name: RegistryTable, alias: string): Sql {
  const properties = Object.entries(TABLES[name].values);
  return list(
    properties.map(([key, { column }]) => sql`${identifier(alias)}.${identifier(column)} AS ${identifier(key)}`),
  );
}

/** A column that this version of the store lacks reads as blank. */
function toValue({ kind, blank }: Property, stored: unknown): Value {
  if (kind === 'flag') return Boolean(stored);
  // NULL and 0 both mean nobody.
  return kind === 'holder' ? Number(stored) || null : ((stored as string | null) ?? blank);
}

export function toColumns(name: RegistryTable, row: Omit<AnyRow, 'id'>, keys = Object.keys(row)): Columns {
  const { parent, shape, values } = TABLES[name];
  const columns: Columns = {};
  for (const key of keys) {
    const value = row[key] ?? null;
    // A tree has no column for `pos`: the place is in its tree columns.
    const column = key === parent.key ? parent.column : key === 'pos' && shape === 'list' ? key : values[key]?.column;
    if (column) columns[column] = typeof value === 'boolean' ? Number(value) : value;
    else if (key === parent.key) Object.assign(columns, ownerColumns(Number(value)));
  }
  return columns;
}

export function toRows(name: RegistryTable, stored: Iterable<Columns>): AnyRow[] {
  const { parent, values } = TABLES[name];
  const properties = Object.entries(values);
  const posColumn = isRights(name) ? undefined : isTree(name) ? 'absindex' : 'pos';
  return Array.from(stored, (columns) => {
    const row: AnyRow = { id: Number(columns.id) };
    row[parent.key] = parent.column ? Number(columns[parent.column]) : ownerIn(columns);
    if (posColumn) row.pos = Number(columns[posColumn] ?? columns.id);
    for (const [key, property] of properties) row[key] = toValue(property, columns[property.column]);
    return row;
  });
}

/** Numbers siblings from 1, so that a node's `pos` does not change with what happens in other branches. */
export function numberSiblings(nodes: readonly AnyRow[]): AnyRow[] {
  const counts = new Map<unknown, number>();
  return nodes.map((node) => {
    const pos = (counts.get(node.parentId) ?? 0) + 1;
    counts.set(node.parentId, pos);
    return node.pos === pos ? node : { ...node, pos };
  });
}

export function toTable(name: RegistryTable, stored: Iterable<Columns>): AnyRow[] {
  const rows = toRows(name, stored).sort(inOrder);
  return isTree(name) ? numberSiblings(inTreeOrder(rows as (AnyRow & TreeLink)[])) : rows;
}

export function toRegistry(stored: StoredRows): Registry {
  return Object.fromEntries(REGISTRY_TABLES.map((name) => [name, toTable(name, stored[name].values())])) as Registry;
}
