import { Refusal } from '../../../shared/util/refusal.ts';
import { contains, identifier, list, raw, type Sql, type SqlValue, sql, table } from '../database/sql.ts';
import { requireFit } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';

// What Memory and Repository share in reading and writing agents' rows.

/** One answer's texts. */
const MAX_LOADED_BYTES = 16 * 1024 * 1024;

/** True where each word is in one of the columns. */
export function containsWords(columns: readonly Sql[], words = ''): Sql {
  const terms = words
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const inColumns = columns.map((column) => contains(column, word));
      return sql`(${list(inColumns, ' OR ')})`;
    });
  return terms.length > 0 ? list(terms, ' AND ') : raw('TRUE');
}

export function requireLoadable(bytes: number): void {
  if (bytes > MAX_LOADED_BYTES)
    throw new Refusal('too_large', 'These texts come to more than 16 MB - ask for fewer at a time.');
}

type Values = Record<string, SqlValue | undefined>;

/** Undefined values are left out. */
function assignments({ coreSchema }: Store, name: string, values: Values): Sql {
  requireFit(coreSchema, name, values);
  return list(
    Object.entries(values).flatMap(([column, value]) =>
      value === undefined ? [] : sql`${identifier(column)} = ${value}`,
    ),
  );
}

export function insertion(store: Store, name: string, values: Values): Sql {
  return sql`INSERT INTO ${table(name)} SET ${assignments(store, name, values)}`;
}

export function update(store: Store, name: string, id: number, values: Values): Sql {
  return sql`UPDATE ${table(name)} SET ${assignments(store, name, values)} WHERE id = ${id}`;
}
