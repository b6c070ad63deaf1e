import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { sqlErrorNumber } from '../store/databaseErrors.ts';
import { GENERATED_COLUMN } from '../store/schema.ts';
import { identifier } from '../store/sql.ts';

const NO_SUCH_TABLE = 1146;

export type TextRow = Record<string, string | null>;

export function quoted(name: string): string {
  return identifier(name).parts.join('');
}

export async function rowsOf(connection: ModuleConnection, sql: string): Promise<TextRow[]> {
  return JSON.parse((await connection.send(sql)).rows.toList().toString());
}

export async function valuesOf(connection: ModuleConnection, sql: string): Promise<(string | null)[]> {
  return JSON.parse((await connection.send(sql)).rows.firstValues);
}

export type Definition = { isTemporary: boolean; isView: boolean; engine: string; nextId: string | undefined };

/** What this session means by a table's name, asked of the server so that no bookkeeping of ours can be wrong. */
export async function definitionOf(connection: ModuleConnection, table: string): Promise<Definition | undefined> {
  try {
    const text = (await valuesOf(connection, `SHOW CREATE TABLE ${quoted(table)}`))[1] ?? '';
    const [, engine = '', nextId] = /^\) ENGINE=(\w+)(?: AUTO_INCREMENT=(\d+))?/m.exec(text) ?? [];
    return {
      isTemporary: text.startsWith('CREATE TEMPORARY'),
      isView: !/^CREATE (TEMPORARY )?TABLE/.test(text),
      engine,
      nextId,
    };
  } catch (error) {
    if (sqlErrorNumber(error) === NO_SUCH_TABLE) return undefined;
    throw error;
  }
}

/** The columns that hold values of their own, and the primary key's, both quoted. */
export async function columnsOf(
  connection: ModuleConnection,
  table: string,
): Promise<{ columns: string[]; key: string[] }> {
  const columns = await rowsOf(connection, `SHOW COLUMNS FROM ${quoted(table)}`);
  const keys = await rowsOf(connection, `SHOW KEYS FROM ${quoted(table)} WHERE Key_name = 'PRIMARY'`);
  return {
    columns: columns.filter(({ Extra }) => !GENERATED_COLUMN.test(Extra ?? '')).map(({ Field }) => quoted(Field ?? '')),
    key: keys.map(({ Column_name }) => quoted(Column_name ?? '')),
  };
}

/** Lifts the session's READ ONLY for work that is known to touch only temporary tables. */
export async function whileWritable<T>(connection: ModuleConnection, work: () => Promise<T>): Promise<T> {
  await connection.send('SET SESSION TRANSACTION READ WRITE');
  try {
    return await work();
  } finally {
    // If the guard cannot be put back, no further statement may run.
    await connection.send('SET SESSION TRANSACTION READ ONLY').catch(() => connection.kill());
  }
}
