import { randomUUID } from 'node:crypto';
import { list, type Queryable, sql } from '../database/sql.ts';
import { readSchema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';

/** No page is made from these. */
const UNCACHED = /^(toolroom_\w+|generator|generator_u|oper_block)$/;

export type Queued = { name: string; token: string };

export function readQueue(store: Store): Promise<Queued[]> {
  return store.db.rows<Queued>(sql`SELECT table_name AS name, token FROM {DBNICK}_toolroom_stale ORDER BY table_name`);
}

/** The engine may halt on a table that it does not know, which would block the queue for good. */
async function existing(store: Store, tables: readonly string[]): Promise<string[]> {
  return tables.length === 0 ? [] : [...(await readSchema(store.db, tables)).keys()].sort();
}

/** Returns whether any of the tables was worth queueing. */
export async function enqueue(store: Store, changed: readonly string[], db: Queryable = store.db): Promise<boolean> {
  const tables = await existing(
    store,
    changed.filter((table) => /^\w+$/.test(table) && !UNCACHED.test(table)),
  );
  if (tables.length === 0) return false;
  const token = randomUUID();
  await db.run(sql`
    INSERT INTO {DBNICK}_toolroom_stale (table_name, token) VALUES ${list(tables.map((table) => sql`(${table}, ${token})`))}
    ON DUPLICATE KEY UPDATE token = ${token}`);
  return true;
}

/** Forgets the queued tables that have been dropped since. */
export async function pruneQueue(store: Store): Promise<void> {
  const names = (await readQueue(store)).map(({ name }) => name);
  const kept = await existing(store, names);
  for (const name of names.filter((one) => !kept.includes(one)))
    await store.db.run(sql`DELETE FROM {DBNICK}_toolroom_stale WHERE table_name = ${name}`);
}
