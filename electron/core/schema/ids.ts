import { Refusal } from '../../../shared/util/refusal.ts';
import { type Queryable, sql } from '../database/sql.ts';
import { isWorkspace } from '../locks/locks.ts';
import { say } from './wordings.ts';

/** Takes `count` ids from a table's counter in one atomic step, and returns the first. `u_*` tables count per user. */
export async function takeIds(db: Queryable, table: string, count = 1, userId = 0): Promise<number> {
  const advance = sql`LAST_INSERT_ID(gen_value + CAST(${count} AS UNSIGNED))`;
  const taken = isWorkspace(table)
    ? await db.run(sql`
        INSERT INTO {DBNICK}_generator_u (table_name, user_id, gen_value)
        VALUES (${table}, ${userId}, LAST_INSERT_ID(CAST(${count} AS UNSIGNED)))
        ON DUPLICATE KEY UPDATE gen_value = ${advance}`)
    : await db.run(sql`UPDATE {DBNICK}_generator SET gen_value = ${advance} WHERE table_name = ${table}`);
  if (taken.affectedRows === 0) {
    throw new Refusal('not_found', say.noCounter(table));
  }
  return Number(taken.insertId) - count + 1;
}
