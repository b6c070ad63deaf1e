import { Refusal } from '../../../shared/util/refusal.ts';
import type { Database } from './database.ts';
import { type Sql, sql } from './sql.ts';
import { say } from './wordings.ts';

/** Statements on Toolroom's own tables. Where the login may not make those, reads find no rows and writes are refused. */
export type OwnTables = Pick<Database, 'rows' | 'first' | 'run'> & {
  /** `EXISTS (select)`, to add to a query on the store's tables. */
  exists(select: Sql): Sql;
  /** The select's one value, likewise. */
  value(select: Sql): Sql;
};

export function ownTables(db: Database): OwnTables {
  return {
    rows: (statement) => db.rows(statement),
    first: (statement) => db.first(statement),
    run: (statement) => db.run(statement),
    exists: (select) => sql`EXISTS (${select})`,
    value: (select) => sql`(${select})`,
  };
}

export function refuseWrite(): never {
  throw new Refusal('denied', say.browseOnly);
}

export const missingOwnTables: OwnTables = {
  rows: async () => [],
  first: async () => undefined,
  run: async () => refuseWrite(),
  exists: () => sql`FALSE`,
  value: () => sql`NULL`,
};
