import { Refusal } from '../../../shared/util/refusal.ts';
import { misfit } from '../store/schema.ts';
import { identifier, list, raw, type Sql, type SqlValue, sql, table } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

// What Memory and Repository share in reading and writing agents' rows.

/** One answer's texts. */
const MAX_LOADED_BYTES = 16 * 1024 * 1024;

/** True where each word is in one of the columns. */
export function holdsWords(columns: readonly Sql[], words = ''): Sql {
  const patterns = words.split(/\s+/).flatMap((word) => (word ? `%${word.replace(/[|%_]/g, '|$&')}%` : []));
  const holds = (pattern: string): Sql =>
    sql`(${list(
      columns.map((column) => sql`${column} LIKE ${pattern} ESCAPE '|'`),
      ' OR ',
    )})`;
  return patterns.length > 0 ? list(patterns.map(holds), ' AND ') : raw('TRUE');
}

export function requireLoadable(bytes: number): void {
  if (bytes > MAX_LOADED_BYTES)
    throw new Refusal('too_large', 'These texts come to more than 16 MB - ask for fewer at a time.');
}

function givenColumns(
  { coreSchema }: Store,
  name: string,
  values: Record<string, SqlValue | undefined>,
): [Sql, SqlValue][] {
  const problem = coreSchema
    .get(name)
    ?.map((column) => misfit(column, values[column.name]))
    .find(Boolean);
  if (problem) throw new Refusal('invalid', problem);
  return Object.entries(values).flatMap(([column, value]) =>
    value === undefined ? [] : [[identifier(column), value]],
  );
}

/** Undefined values are left out. */
export function insertion(store: Store, name: string, values: Record<string, SqlValue | undefined>): Sql {
  const given = givenColumns(store, name, values);
  return sql`INSERT INTO ${table(name)} (${list(given.map(([column]) => column))}) VALUES (${list(given.map(([, value]) => value))})`;
}

export function update(store: Store, name: string, id: number, values: Record<string, SqlValue | undefined>): Sql {
  const assignments = givenColumns(store, name, values).map(([column, value]) => sql`${column} = ${value}`);
  return sql`UPDATE ${table(name)} SET ${list(assignments)} WHERE id = ${id}`;
}
