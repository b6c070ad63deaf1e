import type { Database } from '../database/database.ts';
import { sql, table } from '../database/sql.ts';
import { takeIds } from './ids.ts';
import type { Schema } from './schema.ts';

/** The first of `count` unused ids. The table is locked. */
export async function takeNewIds(
  { db, coreSchema }: { db: Database; coreSchema: Schema },
  name: string,
  count = 1,
): Promise<number> {
  if (coreSchema.get(name)?.some(({ autoIncrement }) => autoIncrement)) {
    // information_schema answers from a cache on MySQL.
    const created = await db.first<Record<string, string>>(sql`SHOW CREATE TABLE ${table(name)}`);
    return Number(/ AUTO_INCREMENT=(\d+)/.exec(created?.['Create Table'] ?? '')?.[1] ?? 1);
  }
  const [first, row] = await Promise.all([
    takeIds(db, name, count),
    db.first<{ id: number | null }>(sql`SELECT MAX(id) AS id FROM ${table(name)}`),
  ]);
  const highest = Number(row?.id);
  // Rows that were loaded by plain SQL may have left the counter behind them.
  return first > highest ? first : (await takeIds(db, name, highest + count)) + highest;
}
