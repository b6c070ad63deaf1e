import { pick, sumBy } from 'es-toolkit';
import { REGISTRY_TABLES, type RegistryTable, TABLES } from '../../../shared/registry/tables.ts';
import { identifier, list, type Queryable, raw, type Sql, sql, table } from '../database/sql.ts';
import { type Columns, isAmong, type StoredRows } from './storedRows.ts';

/** What a save does to one stored row. `before` is the whole row, and an update's `after` only what it changes. */
export type RowWrite = { table: RegistryTable; id: number; before: Columns | null; after: Columns | null };

// A statement takes 65,535 values, and MariaDB's packets 16 MB by default.
const VALUES_PER_STATEMENT = 50_000;
const CHARACTERS_PER_STATEMENT = 2_000_000;

function* batches(rows: readonly Columns[], width: number): Generator<Columns[]> {
  let batch: Columns[] = [];
  let characters = 0;
  for (const row of rows) {
    batch.push(row);
    characters += sumBy(Object.values(row), (value) => String(value).length);
    if (characters < CHARACTERS_PER_STATEMENT && batch.length * width < VALUES_PER_STATEMENT) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

function* insertions(name: RegistryTable, rows: readonly Columns[], columns: readonly string[]): Generator<Sql> {
  const values = (row: Columns): Sql =>
    sql`(${list(columns.map((column) => (row[column] === undefined ? raw('DEFAULT') : row[column])))})`;
  for (const batch of batches(rows, columns.length)) {
    yield sql`INSERT INTO ${table(TABLES[name].name)} (${list(columns.map(identifier))}) VALUES ${list(batch.map(values))}`;
  }
}

function columnsOf(writes: readonly RowWrite[]): string[] {
  return [...new Set(writes.flatMap(({ after }) => Object.keys(after ?? {})))].filter((column) => column !== 'id');
}

/** Parents are added first and deleted last, so that a program that reads meanwhile meets no orphans. */
function* statements(stored: StoredRows, writes: readonly RowWrite[]): Generator<Sql> {
  for (const name of REGISTRY_TABLES) {
    const added = writes.filter((write) => write.table === name && !write.before);
    const newRows = added.map(({ id, after }) => ({ ...after, id }));
    yield* insertions(name, newRows, ['id', ...columnsOf(added)]);

    // An insert that meets its own key is the one way to give many rows different values in a statement of linear cost.
    const updated = writes.filter((write) => write.table === name && write.before && write.after);
    const columns = columnsOf(updated);
    const assignments = list(columns.map(identifier).map((column) => sql`${column} = VALUES(${column})`));
    const wholeRows = updated.map(({ id, after }) => ({ ...stored[name].get(id), ...after }));
    for (const insert of insertions(name, wholeRows, ['id', ...columns]))
      yield sql`${insert} ON DUPLICATE KEY UPDATE ${assignments}`;
  }
  for (const name of REGISTRY_TABLES.toReversed()) {
    const ids = writes.filter((write) => write.table === name && !write.after).map(({ id }) => id);
    if (ids.length > 0) yield sql`DELETE FROM ${table(TABLES[name].name)} WHERE ${isAmong('id', ids)}`;
  }
}

/** At most three statements a table, until the rows outgrow one statement. */
export async function writeRows(db: Queryable, stored: StoredRows, writes: readonly RowWrite[]): Promise<void> {
  for (const statement of statements(stored, writes)) await db.run(statement);
}

/** The writes that take back those of `writes` that were made. A row that anyone has changed since is left alone. */
export function undoingWrites(stored: StoredRows, writes: readonly RowWrite[]): RowWrite[] {
  return writes.flatMap(({ table: name, id, before, after }): RowWrite[] => {
    const row = stored[name].get(id);
    // Not only after a deletion: MyISAM loses the row that it was updating when the database died.
    if (!row) return before ? [{ table: name, id, before: null, after: before }] : [];
    if (!after || Object.entries(after).some(([column, value]) => row[column] !== value)) return [];
    return [{ table: name, id, before: row, after: before && pick(before, Object.keys(after)) }];
  });
}

/** The bare names of the tables that these writes change. */
export function tablesOf(writes: readonly RowWrite[]): string[] {
  return [...new Set(writes.map((write) => TABLES[write.table].name))];
}
