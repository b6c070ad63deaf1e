import { didYouMean } from '../../../shared/util/nearest.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

const KEPT_MS = 10_000;

/** Real names by their folded form. */
export type TableList = { tables: Map<string, string[]>; databases: Set<string> };

const kept = new WeakMap<Store, { until: number; list: TableList }>();

/** The same for all spellings that some server takes for one name. */
export function folded(name: string): string {
  return /^[ -~]*$/.test(name)
    ? name.toLowerCase()
    : name.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase().toLowerCase();
}

/** Unless it is `fresh`, the list may lack a table that was made in the last seconds. */
export async function readTableList(store: Store, fresh = false): Promise<TableList> {
  const known = kept.get(store);
  if (known && !fresh && known.until > Date.now()) return known.list;
  const namesOf = async (rows: Promise<object[]>): Promise<string[]> =>
    (await rows).map((row) => String(Object.values(row)[0]));
  const [names, databases] = await Promise.all([
    namesOf(store.db.rows(sql`SHOW TABLES`)),
    namesOf(store.db.rows(sql`SHOW DATABASES`)),
  ]);
  const tables = new Map<string, string[]>();
  for (const name of names) tables.set(folded(name), [...(tables.get(folded(name)) ?? []), name]);
  const list = {
    tables,
    databases: new Set([...databases, 'information_schema', 'performance_schema', 'mysql', 'sys'].map(folded)),
  };
  kept.set(store, { until: Date.now() + KEPT_MS, list });
  return list;
}

/** `ms_store`, `store`, `_store` and `{DBNICK}_store` all name one table. */
export async function realNameOf(store: Store, given: string, fresh = false): Promise<string> {
  const { nick } = store.db;
  const name = given.trim().replaceAll('`', '').replace('{DBNICK}', nick);
  const all = [...(await readTableList(store, fresh)).tables.values()].flat();
  const found = [`${nick}_${name}`, nick + name, name].find((spelling) => all.includes(spelling));
  if (found) return found;
  if (!fresh) return realNameOf(store, given, true);
  const hint = didYouMean(name, all) || didYouMean(`${nick}_${name}`, all);
  throw new Refusal('not_found', `There is no table [${name}] - ${hint}engine_db_tables lists them`);
}
