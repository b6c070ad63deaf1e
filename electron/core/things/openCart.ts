// OpenCart keeps a product's articles in its own row, and its name in one row of another table for each language.
import { chunk } from 'es-toolkit';
import { identifier, list, raw, sql } from '../database/sql.ts';
import type { Column } from '../schema/schema.ts';
import { literal } from '../sql/bind.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { Store } from '../store/store.ts';
import type { Values } from '../writes/net.ts';

export const PRODUCT_KEY = 'product_id';
export const PRODUCT_ARTICLES = ['model', 'sku'];

/** A table, by its full name, and those of its columns that a product is called by. */
export type WordTable = { table: string; columns: Column[] };

export type Products = { articles: WordTable; names: WordTable };

/** The tables of products among these, by name. They are known by their shape, since each shop chooses its prefix. */
export function productTables(tables: ReadonlyMap<string, Column[]>): Map<string, Products> {
  const found = new Map<string, Products>();
  const part = (table: string, key: string[], words: string[]): WordTable | undefined => {
    const all = tables.get(table) ?? [];
    const columns = all.filter(({ name }) => words.includes(name));
    const primary = all.filter((column) => column.primary).map(({ name }) => name);
    return String(primary.sort()) === String(key) && columns.length > 0 ? { table, columns } : undefined;
  };
  for (const table of tables.keys()) {
    if (!table.endsWith('product')) continue;
    const articles = part(table, [PRODUCT_KEY], PRODUCT_ARTICLES);
    const names = part(`${table}_description`, ['language_id', PRODUCT_KEY], ['name']);
    if (articles && names) found.set(table, { articles, names });
  }
  return found;
}

/** The words of those of these products that are still there, by id. `name` is that of the first language that has one. */
export async function readProductWords(
  { db }: Store,
  { articles, names }: Products,
  ids: readonly string[],
): Promise<Map<string, Values>> {
  const words = new Map<string, Values>();
  const columns = articles.columns.map(({ name }) => name);
  const cells = list(columns.map((name) => sql`LEFT(p.${identifier(name)}, 255) AS ${identifier(name)}`));
  for (const some of chunk(ids, BATCH_ROWS)) {
    const rows = await db.rows<Record<string, string | null>>(sql`
      SELECT p.product_id AS id, ${cells}, d.language_id AS language, LEFT(d.name, 255) AS name
      FROM ${identifier(articles.table)} p LEFT JOIN ${identifier(names.table)} d ON d.product_id = p.product_id
      WHERE p.product_id IN (${list(some.map((id) => raw(literal(id))))}) ORDER BY d.language_id`);
    for (const row of rows) {
      const known = words.get(String(row.id)) ?? {};
      for (const column of columns) if (row[column]) known[column] = row[column];
      if (row.name) known[known.name ? `name ${row.language}` : 'name'] = row.name;
      words.set(String(row.id), known);
    }
  }
  return words;
}
