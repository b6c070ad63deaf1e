import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER_ID } from '../../../shared/access/rights.ts';
import { moduleNameOf } from '../../../shared/units/manifest.ts';
import { Database, type DatabaseAddress } from '../database/database.ts';
import { explainDatabaseError, sqlErrorNumber } from '../database/databaseErrors.ts';
import { identifier, list, raw, sql, table } from '../database/sql.ts';
import { agentTables, coreTables } from '../schema/coreTables.ts';
import { takeIds } from '../schema/ids.ts';
import { readSchema } from '../schema/schema.ts';
import { requireOwnNames } from './prefixes.ts';
import { readShippedUnits } from './shippedUnits.ts';

const UNKNOWN_DATABASE = 1049;

const OPERATIONS: Readonly<Record<string, string>> = {
  GET_AGENT_OPTION: 'View the AI tools',
  PUT_AGENT_OPTION: 'Change the AI tools and their grants',
  TOOL_AGENT_EXPORT: 'Export the AI tools',
  AGENT_TOOL_LIST: 'Agent: list tools',
  AGENT_TOOL_RUN: 'Agent: run tools',
  AGENT_TOOL_EXPORT: 'Agent: export tools',
  AGENT_ENGINE_DB_TABLES: "Agent: see the database's tables",
  AGENT_ENGINE_DB_SELECT: 'Agent: read with SQL',
  AGENT_ENGINE_DB_EXECUTE: 'Agent: change rows with SQL',
  SCRIPTS_PHP_LOAD: 'Read modules',
  SCRIPTS_PHP_SAVE: 'Save modules',
  PUT_USERS: 'Change employees and groups',
};

export const MEMORY_OPERATIONS: Readonly<Record<string, string>> = {
  AGENT_MEMORY_LIST: 'Agent: list notes',
  AGENT_MEMORY_LOAD: 'Agent: read notes',
  AGENT_MEMORY_SAVE: 'Agent: save notes',
  AGENT_MEMORY_REMOVE: 'Agent: remove notes',
  AGENT_REPO_LIST: 'Agent: list the repository',
  AGENT_REPO_READ: 'Agent: read the repository',
  AGENT_REPO_WRITE: 'Agent: write to the repository',
  REPO_AGENT_TOPIC_LOAD: "View the repository's topics",
  REPO_AGENT_STORE_LOAD: "View the repository's records",
};

/** Creates those of the tables that are missing, each with its id counter, and returns their names. */
export async function addTables(db: Database, tables: Readonly<Record<string, string>>): Promise<string[]> {
  const existing = await readSchema(db);
  const missing = Object.entries(tables).filter(([name]) => !existing.has(name));
  for (const [name, columns] of missing) {
    await db.run(
      sql`CREATE TABLE IF NOT EXISTS ${table(name)} (${raw(columns)}) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
    );
  }
  for (const [name, columns] of Object.entries(tables)) {
    if (!columns.startsWith('id ') || columns.includes('AUTO_INCREMENT')) continue;
    await db.run(sql`
      INSERT IGNORE INTO {DBNICK}_generator (table_name, gen_value) SELECT ${name}, COALESCE(MAX(id), 0) FROM ${table(name)}`);
  }
  return missing.map(([name]) => name);
}

async function addOwner(db: Database): Promise<boolean> {
  if (await db.first(sql`SELECT id FROM {DBNICK}_user WHERE id = ${OWNER_ID}`)) return false;
  await db.run(
    sql`INSERT IGNORE INTO {DBNICK}_user_group (id, skey, name, pos) VALUES (1, 'admin', 'Administrators', 1)`,
  );
  // No password: the owner of a new store comes in with the database's, or with a key.
  await db.run(sql`INSERT INTO {DBNICK}_user (id, group_id, login, name) VALUES (${OWNER_ID}, 1, 'admin', 'Owner')`);
  await db.run(
    sql`UPDATE {DBNICK}_generator SET gen_value = GREATEST(gen_value, 1) WHERE table_name IN ('user', 'user_group')`,
  );
  return true;
}

async function addOperations(db: Database, operations: Readonly<Record<string, string>>): Promise<void> {
  const present = await db.rows<{ command: string; absindex: number }>(
    sql`SELECT command, absindex FROM {DBNICK}_oper`,
  );
  const missing = Object.entries(operations).filter(([command]) => !present.some((row) => row.command === command));
  if (missing.length === 0) return;
  const firstId = await takeIds(db, 'oper', missing.length);
  const firstIndex = Math.max(-1, ...present.map((row) => row.absindex)) + 1;
  const rows = missing.map(
    ([command, name], at) => sql`(${firstId + at}, ${name}, ${firstIndex + at}, ${command}, '2000-01-01 23:59:59')`,
  );
  await db.run(sql`INSERT INTO {DBNICK}_oper (id, name, absindex, command, allow_to) VALUES ${list(rows)}`);
}

/** Gives the agents a memory and a repository. Every store of Melbis's has `agent_memory`, and is left as it is. */
export async function addAgentTables(db: Database): Promise<string[]> {
  if ((await readSchema(db, ['agent_memory'])).size > 0) return [];
  await addOperations(db, MEMORY_OPERATIONS);
  return addTables(db, agentTables);
}

/** Copies shipped modules with their manifests. A module that the store has keeps its own manifest too. */
export async function addUnits(folder: string, isWanted: (name: string) => boolean): Promise<string[]> {
  const units = join(folder, 'units');
  const isAbsent = (name: string): boolean => !existsSync(join(units, name));
  const added = [...(await readShippedUnits())].filter(
    ([name]) => isWanted(name) && isAbsent(name) && isAbsent(moduleNameOf(name)),
  );
  for (const [name, text] of added) await writeFile(join(units, name), text, { flag: 'wx' });
  return added.map(([name]) => name);
}

async function createDatabaseIfMissing(db: Database, address: DatabaseAddress): Promise<void> {
  try {
    await db.rows(sql`SELECT 1`);
  } catch (error) {
    if (sqlErrorNumber(error) !== UNKNOWN_DATABASE) throw error;
    const server = new Database({ ...address, database: undefined }, db.nick);
    await server
      .run(sql`CREATE DATABASE ${identifier(address.database ?? '')} CHARACTER SET utf8mb4`)
      .finally(() => server.close());
  }
}

export function configFor(address: DatabaseAddress, nick: string): Record<string, unknown> {
  const suffix = address.socket ?? address.port;
  const host = address.host?.includes(':') ? `[${address.host}]` : (address.host ?? 'localhost');
  return {
    MELBIS_DB_HOST_NAME: suffix ? `${host}:${suffix}` : host,
    MELBIS_DB_USER_NAME: address.user,
    MELBIS_DB_USER_PASS: address.password,
    MELBIS_DB_NAME: address.database,
    MELBIS_DB_NICK: nick,
    MELBIS_DB_CHARSET: 'utf8mb4',
    MELBIS_DB_ENGINE: 'InnoDB',
    MELBIS_DB_ENGINE_TEMP: 'Memory',
    MELBIS_DB_COMMAND: "SET SESSION sql_mode = CONCAT(@@sql_mode, ',NO_UNSIGNED_SUBTRACTION')",
    MELBIS_TIME_ZONE: 'UTC',
    MELBIS_LANG: 'en',
    MELBIS_CHARSET: 'UTF-8',
    MELBIS_CACHE: false,
    ...(address.tls && { TOOLROOM_DB_TLS: true }),
    ...(address.tlsAuthority && { TOOLROOM_DB_TLS_CA: address.tlsAuthority }),
  };
}

/** For a store beside another shop's tables. OpenCart and WordPress keep dates of zero, which MySQL would refuse. */
export const ZERO_DATES = {
  MELBIS_DB_COMMAND:
    "SET SESSION sql_mode = CONCAT(REGEXP_REPLACE(@@sql_mode, 'NO_ZERO_(IN_)?DATE|TRADITIONAL', ''), ',NO_UNSIGNED_SUBTRACTION')",
};

export async function writeConfig(folder: string, config: Record<string, unknown>): Promise<void> {
  await writeFile(join(folder, 'config.json'), `${JSON.stringify(config, null, 2)}\n`, { flag: 'wx', mode: 0o600 });
}

export type InitReport = { tables: string[]; owner: boolean; files: string[] };

/** Adds what a store lacks, but for its `config.json`: tables, the owner, operations and libraries. Overwrites nothing. */
export async function initStore(folder: string, address: DatabaseAddress, nick: string): Promise<InitReport> {
  const db = new Database(address, nick);
  try {
    await createDatabaseIfMissing(db, address);
    await requireOwnNames(db);
    const tables = await addTables(db, coreTables);
    const owner = await addOwner(db);
    await addOperations(db, OPERATIONS);
    tables.push(...(await addAgentTables(db)));
    await Promise.all(['units', 'files'].map((name) => mkdir(join(folder, name), { recursive: true })));
    return { tables, owner, files: await addUnits(folder, (name) => name.startsWith('melbis_inc_')) };
  } catch (error) {
    throw explainDatabaseError(error) ?? error;
  } finally {
    await db.close();
  }
}
