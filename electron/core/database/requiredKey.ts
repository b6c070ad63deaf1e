import { sqlErrorNumber } from './databaseErrors.ts';

/** MySQL's `sql_require_primary_key` and MariaDB's `innodb_force_primary_key`, which bind temporary tables too. */
const KEY_REQUIRED = [3750, 1173];
/** Unlike an AUTO_INCREMENT column, it leaves LAST_INSERT_ID() alone. */
const HIDDEN_KEY = 'toolroom_row BIGINT UNSIGNED NOT NULL DEFAULT (UUID_SHORT()) INVISIBLE PRIMARY KEY';
const CREATE = /^(\s*CREATE\s+(?:TEMPORARY\s+)?TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?[^\s(]+)\s*(\(?)/i;

/** For a server that refused to make a table without a primary key: the same statement, with a key that nobody sees. */
export function withRequiredKey(statement: string, error: unknown): string | undefined {
  if (!KEY_REQUIRED.includes(sqlErrorNumber(error)) || statement.includes(HIDDEN_KEY) || !CREATE.test(statement))
    return undefined;
  return statement.replace(CREATE, (_match, head, bracket) => `${head} (${HIDDEN_KEY}${bracket ? ', ' : ') '}`);
}
