import type { StoreTable } from '../../../shared/store/storeTable.ts';
import { sql } from '../database/sql.ts';
import { readSchema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';

/** The store's tables by name. Toolroom's own are no business of a module. */
export async function readStoreTables({ db }: Store): Promise<StoreTable[]> {
  const [schema, counters] = await Promise.all([
    readSchema(db),
    db.rows<{ name: string }>(sql`SELECT table_name AS name FROM {DBNICK}_generator`),
  ]);
  const counted = new Set(counters.map(({ name }) => name));
  return [...schema]
    .filter(([name]) => !name.startsWith('toolroom_'))
    .sort(([one], [other]) => one.localeCompare(other, 'en'))
    .map(([name, columns]) => ({
      name,
      newIds: columns.some((column) => column.autoIncrement) ? 'autoIncrement' : counted.has(name) ? 'counter' : null,
      columns: columns.map(({ name, type, primary, generated, comment, nullable, hasDefault }) => ({
        name,
        type,
        primary,
        required: !nullable && !hasDefault,
        nullable,
        generated,
        comment,
      })),
    }));
}
