import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shippedPath } from '../base/paths.ts';
import { Database } from '../core/database/database.ts';
import { identifier, raw, sql } from '../core/database/sql.ts';
import { configFor, writeConfig } from '../core/store/init.ts';
import { newDatabaseAddress } from './testStore.ts';

/** MariaDB, which wrote the fixtures, prints a text's default without the brackets that MySQL needs. */
const forMysql = (statement: string) => statement.replaceAll("text NOT NULL DEFAULT ''", "text NOT NULL DEFAULT ('')");

/** Makes a store in `folder` from what an earlier release wrote. The fixtures are never edited. */
export async function restoreOldStore(fixture: string, folder: string) {
  const address = newDatabaseAddress();
  const loader = new Database({ ...address, database: undefined }, 'ms');
  const connection = await loader.hold();
  await connection.run(sql`CREATE DATABASE ${identifier(address.database)}`);
  await connection.run(sql`USE ${identifier(address.database)}`);
  const statements = await readFile(shippedPath('electron/testing', fixture, 'tables.sql'), 'utf8');
  for (const statement of statements.trim().split('\n')) await connection.run(raw(forMysql(statement)));
  connection.destroy();
  await loader.close();
  await cp(shippedPath('electron/testing', fixture, 'units'), join(folder, 'units'), { recursive: true });
  await writeConfig(folder, configFor(address, 'ms'));
}
