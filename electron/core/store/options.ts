import { type Queryable, type Sql, sql } from '../database/sql.ts';

/** An expression for a shared setting's JSON, or NULL, for callers to add to a query of their own. */
export function optionValue(name: string): Sql {
  return sql`(SELECT value FROM {DBNICK}_toolroom_option WHERE name = ${name})`;
}

export async function readOption<T>(db: Queryable, name: string, fallback: T): Promise<T> {
  const [row] = await db.rows<{ value: string | null }>(sql`SELECT ${optionValue(name)} AS value`);
  return row?.value ? JSON.parse(row.value) : fallback;
}

export async function writeOption(db: Queryable, name: string, value: unknown): Promise<void> {
  await db.run(sql`REPLACE INTO {DBNICK}_toolroom_option VALUES (${name}, ${JSON.stringify(value)})`);
}
