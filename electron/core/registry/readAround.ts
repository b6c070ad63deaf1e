import { parentOf, parentRef, type RowChange, rowOf, setValues } from '../../../shared/registry/changeSet.ts';
import { isTree, REGISTRY_TABLES, type RegistryTable, TABLES } from '../../../shared/registry/tables.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { ownerExpression } from './noteColumns.ts';
import { hasTable, isAmong, noStoredRows, type StoredRows, selectRows, toRows } from './storedRows.ts';

async function readInto(stored: StoredRows, store: Store, name: RegistryTable, where: Sql): Promise<void> {
  for (const row of await selectRows(store, name, where)) stored[name].set(Number(row.id), row);
}

export async function readByIds(
  store: Store,
  wanted: readonly { table: RegistryTable; id: number }[],
  stored = noStoredRows(),
): Promise<StoredRows> {
  const read = async (name: RegistryTable): Promise<void> => {
    const ids = new Set(
      wanted.flatMap(({ table, id }) => (table === name && id > 0 && !stored[name].has(id) ? id : [])),
    );
    if (ids.size > 0) await readInto(stored, store, name, isAmong('id', ids));
  };
  await Promise.all(REGISTRY_TABLES.map(read));
  return stored;
}

/** Tree columns are numbered through the whole tree, and a module's name is unique in all of it. */
function needsWholeTree(change: RowChange): boolean {
  return !change.after || ['pos', 'unit', 'folder'].some((key) => key in setValues(change));
}

/** The changed rows' siblings in this table, and the children of those that stop being parents. Undefined where there are none to read. */
function relativesIn(
  store: Store,
  name: RegistryTable,
  rows: readonly RowChange[],
  stored: StoredRows,
): Sql | undefined {
  const { table: above, column } = TABLES[name].parent;
  const own = rows.filter((change) => change.table === name && (column || 'pos' in setValues(change)));
  if (isTree(name) && own.some(needsWholeTree)) return raw('TRUE');
  const versions = [
    ...own.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
    ...toRows(name, stored[name].values()),
  ];
  const parents = new Set([
    ...(own.length > 0 ? versions.map((row) => parentOf(name, row)) : []),
    ...rows
      .filter((change) => change.table === above && (!change.after || 'folder' in setValues(change)))
      .map((change) => rowOf(change).id),
  ]);
  if (parents.size === 0) return undefined;
  return column ? isAmong(column, parents) : sql`${ownerExpression(store)} IN (${raw([...parents].join())})`;
}

/** All that judging and writing these changes needs, so that a save costs what it changes. */
export async function readAround(store: Store, rows: readonly RowChange[]): Promise<StoredRows> {
  const stored = await readByIds(
    store,
    rows.map((change) => ({ table: change.table, id: rowOf(change).id })),
  );
  const readRelatives = async (name: RegistryTable): Promise<void> => {
    const where = hasTable(store, name) && relativesIn(store, name, rows, stored);
    if (where) await readInto(stored, store, name, where);
  };
  await Promise.all(REGISTRY_TABLES.map(readRelatives));

  // Then upwards, a level at a time.
  const placed = rows.flatMap(({ table, after }) => (after && parentRef({ table, row: after })) ?? []);
  const count = (): number => REGISTRY_TABLES.reduce((sum, name) => sum + stored[name].size, 0);
  for (let known = -1; known < count(); ) {
    known = count();
    const parents = REGISTRY_TABLES.flatMap((table) =>
      toRows(table, stored[table].values()).flatMap((row) => parentRef({ table, row }) ?? []),
    );
    await readByIds(store, [...placed, ...parents], stored);
  }
  return stored;
}
