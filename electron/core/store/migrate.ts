import { Refusal } from '../../../shared/util/refusal.ts';
import type { Database } from './database.ts';
import { lacksPrivilege, sqlErrorNumber } from './databaseErrors.ts';
import { migrations } from './migrations/index.ts';
import { raw, sql } from './sql.ts';

const NO_SUCH_TABLE = 1146;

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
    if (migrations.every(([known]) => known < version)) {
      throw new Refusal('no_connection', 'A newer Toolroom has opened this store. Update Toolroom to open it here.');
    }
    for (const [next, statements] of migrations.filter(([known]) => known > version)) {
      await db.run(
        sql`CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_version (version INT NOT NULL PRIMARY KEY) ENGINE = InnoDB`,
      );
      for (const statement of statements) await db.run(raw(statement));
      await db.run(sql`INSERT IGNORE INTO {DBNICK}_toolroom_version VALUES (${next})`);
    }
    return true;
  } catch (error) {
    if (lacksPrivilege(error)) return false;
    throw error;
  }
}
