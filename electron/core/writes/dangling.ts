import { chunk, once } from 'es-toolkit';
import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { raw, sql, table } from '../database/sql.ts';
import { parentOf } from '../schema/links.ts';
import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord, Notes } from './callRecord.ts';
import { isReference, type RowPair } from './parts.ts';

/** A column with more missing parents is not checked. So many mean that the call removed them, and its undo restores them. */
const MOST_DANGLING = 100_000;

function referenceTakenAway([before, after, copies]: RowPair, column: number): Cell | undefined {
  const isTakenAway = copies ? copies[1] < copies[0] : before?.[column] !== after?.[column];
  return isTakenAway ? before?.[column] : undefined;
}

/** Undefined where the store's table has no such ids to look in. */
async function absentFrom({ db }: Store, parent: string, ids: readonly string[]): Promise<string[] | undefined> {
  const present = new Set<string>();
  try {
    for (const some of chunk(ids, BATCH_ROWS))
      for (const { id } of await db.rows<{ id: unknown }>(
        sql`SELECT id FROM ${table(parent)} WHERE id IN (${raw(some.join())})`,
      ))
        present.add(String(id));
    return ids.filter((id) => !present.has(id));
  } catch (error) {
    if (sqlErrorNumber(error)) return undefined;
    throw error;
  }
}

/**
 * Looks up the parents that an undo of this record would refer to again, and gives those that are missing already. Any
 * other that is missing by then was deleted since.
 */
export async function findDangling(store: Store, { referringParts }: CallRecord): Promise<Notes['dangling']> {
  const readTables = once(async () => {
    const rows = await store.db.rows<Record<string, string>>(sql`SHOW TABLES`);
    return new Set(rows.flatMap(Object.values).map((name) => bareName(store, name)));
  });
  const links = new Map<string, Notes['dangling'][number]>();
  const unchecked = new Set<string>();
  for (const handle of referringParts) {
    const { table: child, columns, pairs } = await handle.load();
    for (const [at, column] of columns.entries()) {
      const name = `${child}.${column.name}`;
      const given = isReference(column) ? pairs.map((pair) => referenceTakenAway(pair, at)) : [];
      const ids = [...new Set(given)].filter((id): id is string => Number(id) > 0);
      if (ids.length === 0 || unchecked.has(name)) continue;
      const parent = parentOf(bareName(store, child), column.name, await readTables());
      const absent = parent && (await absentFrom(store, parent, ids));
      const link = links.get(name) ?? { child, column: column.name, parent: `${store.db.nick}_${parent}`, ids: [] };
      if (absent && link.ids.length + absent.length <= MOST_DANGLING)
        links.set(name, { ...link, ids: link.ids.concat(absent) });
      else unchecked.add(name);
    }
  }
  return [...links].flatMap(([name, link]) => (unchecked.has(name) ? [] : link));
}
