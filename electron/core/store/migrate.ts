import { difference } from 'es-toolkit';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Database } from '../database/database.ts';
import { lacksPrivilege, NO_SUCH_TABLE, sqlErrorNumber } from '../database/databaseErrors.ts';
import { withNamedLock } from '../database/namedLock.ts';
import { type Queryable, raw, sql } from '../database/sql.ts';
import { findLostTables, type Migrations, remakeLostTables } from './lostTables.ts';
import { migrations } from './migrations/index.ts';
import { say } from './wordings.ts';

/** The table, column or key is there already, or is gone already: a process that was killed got this far. */
const DONE_ALREADY = [1050, 1060, 1061, 1068, 1091];
const LOCK = { name: 'migrate', waitSeconds: 300, busyMessage: say.stillMigrating };

async function missingAmong(known: Migrations, db: Queryable): Promise<Migrations> {
  const rows = await db.rows<{ version: number }>(sql`SELECT version FROM {DBNICK}_toolroom_version`).catch((error) => {
    if (sqlErrorNumber(error) === NO_SUCH_TABLE) return [];
    throw error;
  });
  if (rows.some(({ version }) => known.every(([number]) => number < version))) {
    throw new Refusal('no_connection', say.newerToolroom);
  }
  return known.filter(([number]) => !rows.some(({ version }) => version === number));
}

async function applyMissing(known: Migrations, connection: Queryable): Promise<void> {
  const missing = await missingAmong(known, connection);
  await remakeLostTables(connection, difference(known, missing));
  for (const [version, statements] of missing) {
    await connection.run(
      sql`CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_version (version INT NOT NULL PRIMARY KEY) ENGINE = InnoDB`,
    );
    for (const statement of statements) {
      await connection.run(raw(statement)).catch((error: unknown) => {
        if (!DONE_ALREADY.includes(sqlErrorNumber(error))) throw error;
      });
    }
    await connection.run(sql`INSERT IGNORE INTO {DBNICK}_toolroom_version VALUES (${version})`);
  }
}

/** Brings Toolroom's own tables up to date. False where the login may not, and the store can only be browsed. */
export async function migrateState(db: Database, known = migrations): Promise<boolean> {
  try {
    if ((await missingAmong(known, db)).length === 0 && (await findLostTables(db, known)).length === 0) return true;
    await withNamedLock(db, LOCK, (connection) => applyMissing(known, connection));
    return true;
  } catch (error) {
    if (lacksPrivilege(error)) return false;
    throw error;
  }
}
