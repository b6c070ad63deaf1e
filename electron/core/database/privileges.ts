import { randomBytes } from 'node:crypto';
import type { Database } from './database.ts';
import { lacksPrivilege, READ_ONLY, sqlErrorNumber } from './databaseErrors.ts';
import { raw, sql } from './sql.ts';

/**
 * A statement for each privilege, on a table that does not exist. The server checks the privilege first, so each one
 * fails without touching anything, and its error tells. `SHOW GRANTS` would leave roles and patterns to be worked out.
 */
const PROBES = {
  INSERT: 'INSERT INTO # VALUES ()',
  UPDATE: 'UPDATE # SET id = 1',
  DELETE: 'DELETE FROM #',
  'LOCK TABLES': 'LOCK TABLES # READ',
  'CREATE TEMPORARY TABLES': 'CREATE TEMPORARY TABLE #_copy LIKE #',
  TRIGGER: 'CREATE TRIGGER # BEFORE INSERT ON # FOR EACH ROW SET @unused = 1',
  CREATE: 'CREATE TABLE #_copy LIKE #',
  ALTER: 'ALTER TABLE # ADD id INT',
  DROP: 'DROP TABLE #',
};

export type Privilege = keyof typeof PROBES;

/** `account` is as `CURRENT_USER()` gives it. */
export type Login = { account: string; database: string; missing: Privilege[]; isReadOnly: boolean };

export async function testLogin(db: Database): Promise<Login> {
  const absent = `{DBNICK}_toolroom_${randomBytes(8).toString('hex')}`;
  const connection = await db.hold();
  try {
    // A backup's lock would hold each statement up.
    await connection.run(sql`SET SESSION lock_wait_timeout = 1`);
    const names = await connection.first<Login>(sql`SELECT CURRENT_USER() AS account, DATABASE() AS \`database\``);
    const login: Login = { ...(names as Login), missing: [], isReadOnly: false };
    for (const [privilege, statement] of Object.entries(PROBES)) {
      await connection.run(raw(statement.replaceAll('#', absent))).catch((error: unknown) => {
        const number = sqlErrorNumber(error);
        if (number === 0) throw error;
        if (number === READ_ONLY) login.isReadOnly = true;
        else if (lacksPrivilege(error)) login.missing.push(privilege as Privilege);
      });
    }
    return login;
  } finally {
    connection.destroy();
  }
}
