import type { StoreTable } from '../../../shared/store/storeTable.ts';
import { sql } from '../database/sql.ts';
import { readAllTables } from '../schema/schema.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';

/** The database's tables by name. Toolroom's own are no business of a module. */
export async function readStoreTables({ db }: Store): Promise<StoreTable[]> {
  const [schema, counters] = await Promise.all([
    readAllTables(db),
    db.rows<{ name: string }>(sql`SELECT table_name AS name FROM {DBNICK}_generator`),
  ]);
  const counted = new Set(counters.map(({ name }) => `${db.nick}_${name}`));
  return [...schema]
    .filter(([name]) => !name.includes('_toolroom_'))
    .sort(([one], [other]) => one.localeCompare(other, 'en'))
    .map(([name, columns]) => ({
      name: bareName({ db }, name),
      fullName: name,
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
