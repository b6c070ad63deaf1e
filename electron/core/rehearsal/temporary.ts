import { literal } from '../sql/bind.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { namesOf } from '../sql/stage.ts';
import { readShape } from '../sql/tableShape.ts';

let tables = 0;

export function temporaryName(): string {
  return `toolroom_copy_${tables++}_`;
}

/** Runs `work` under another `sql_mode`, made from the module's. */
export async function inMode<T>(
  connection: ModuleConnection,
  changed: (mode: string) => string,
  work: () => Promise<T>,
): Promise<T> {
  const [[mode = null] = []] = await connection.cells('SELECT @@sql_mode');
  await connection.send(`SET SESSION sql_mode = ${literal(changed(mode ?? ''))}`);
  try {
    return await work();
  } finally {
    if (connection.isAlive) await connection.send(`SET SESSION sql_mode = ${literal(mode)}`);
  }
}

/** Copies rows exactly: an id of 0 and a zero date are kept, where the module's own mode would change or refuse them. */
export function copyingExactly<T>(connection: ModuleConnection, work: () => Promise<T>): Promise<T> {
  return inMode(connection, () => 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES', work);
}

/** Makes a temporary table hold exactly the rows of another. */
export async function refill(connection: ModuleConnection, table: string, source: string): Promise<void> {
  const columns = namesOf((await readShape(connection, table))?.columns ?? []);
  await copyingExactly(connection, async () => {
    await connection.send(`DELETE FROM ${quoted(table)}`);
    await connection.send(`INSERT INTO ${quoted(table)} (${columns}) SELECT ${columns} FROM ${quoted(source)}`);
  });
}

/** A second temporary table with the same rows. */
export async function duplicate(connection: ModuleConnection, table: string): Promise<string> {
  const name = temporaryName();
  await copyingExactly(connection, () =>
    connection.whileWritable(() => connection.send(`CREATE TEMPORARY TABLE ${name} LIKE ${quoted(table)}`)),
  );
  await refill(connection, name, table);
  return name;
}

export async function dropTemporary(connection: ModuleConnection, names: readonly string[]): Promise<void> {
  if (names.length > 0 && connection.isAlive)
    await connection.whileWritable(() => connection.send(`DROP TEMPORARY TABLE IF EXISTS ${names.map(quoted)}`));
}
