import { Refusal } from '../../shared/refusal.ts';
import { peopleTables } from '../grants/tables.ts';
import { journalTables } from '../journal/tables.ts';
import { keyTables } from '../keys/tables.ts';
import { historyTables } from '../registry/tables.ts';
import { cancelTable } from '../server/tables.ts';
import type { Database } from './database.ts';
import { lacksPrivilege, sqlErrorNumber } from './databaseErrors.ts';
import { raw, sql } from './sql.ts';

const NO_SUCH_TABLE = 1146;

const lockTable = `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_lock (
  holder CHAR(41) CHARACTER SET ascii NOT NULL,
  table_name CHAR(100) NOT NULL,
  user_id INT UNSIGNED NOT NULL,
  from_time DATETIME NOT NULL,
  PRIMARY KEY (holder, table_name, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`;

/**
 * Entry N brings Toolroom's own tables to version N + 1. Released entries never change, and each statement can be run
 * twice, since DDL is not transactional and two processes may start at once.
 */
const migrations: readonly (readonly string[])[] = [
  [lockTable, ...historyTables, ...journalTables, ...keyTables, ...peopleTables],
  [cancelTable],
];

async function storedVersion(db: Database): Promise<number> {
  try {
    const row = await db.first<{ version: number | null }>(
      sql`SELECT MAX(version) AS version FROM {DBNICK}_toolroom_version`,
    );
    return Number(row?.version ?? 0);
  } catch (error) {
    if (sqlErrorNumber(error) === NO_SUCH_TABLE) return 0;
    throw error;
  }
}

/** Brings Toolroom's own tables up to date. False where the login may not, and the store can only be browsed. */
export async function migrateState(db: Database): Promise<boolean> {
  try {
    const version = await storedVersion(db);
    if (version > migrations.length) {
      throw new Refusal('no_connection', 'A newer Toolroom has opened this store. Update Toolroom to open it here.');
    }
    for (const [index, statements] of [...migrations.entries()].slice(version)) {
      await db.run(
        sql`CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_version (version INT NOT NULL PRIMARY KEY) ENGINE = InnoDB`,
      );
      for (const statement of statements) await db.run(raw(statement));
      await db.run(sql`INSERT IGNORE INTO {DBNICK}_toolroom_version VALUES (${index + 1})`);
    }
    return true;
  } catch (error) {
    if (lacksPrivilege(error)) return false;
    throw error;
  }
}
