import { list, type Queryable, type Sql, sql } from '../database/sql.ts';

/** Which rows of `oper_block` are Toolroom's, and whose. With that, the locks of a dead process can be freed. */
export type LockRecords = {
  lockTables: Sql;
  /** Each row is `(holder, table_name, user_id, from_time)`. */
  add(db: Queryable, rows: Sql): Promise<unknown>;
  /** Drops records and leaves their locks. */
  forget(db: Queryable, chosen: Sql): Promise<unknown>;
  /** Frees locks that the holder took. */
  release(db: Queryable, holder: string, tables: readonly string[], userId: number): Promise<unknown>;
};

// Other programs may write the name with the store's prefix, and NULL for user 0.
export const storedName = sql`IF(LEFT(table_name, CHAR_LENGTH('{DBNICK}_')) = '{DBNICK}_', SUBSTRING(table_name, CHAR_LENGTH('{DBNICK}_') + 1), table_name)`;

export function isLockOf(tables: readonly string[], userId: number): Sql {
  return sql`${storedName} IN (${list(tables)}) AND COALESCE(user_id, 0) = ${userId}`;
}

/** Frees the recorded locks that `chosen` picks, and never a row that someone else has taken since. */
export async function releaseRecorded(db: Queryable, chosen: Sql): Promise<void> {
  await db.run(sql`
    DELETE {DBNICK}_oper_block FROM {DBNICK}_oper_block JOIN {DBNICK}_toolroom_lock
      ON CAST({DBNICK}_toolroom_lock.table_name AS BINARY) = CAST({DBNICK}_oper_block.table_name AS BINARY)
      AND {DBNICK}_toolroom_lock.user_id = COALESCE({DBNICK}_oper_block.user_id, 0)
      AND {DBNICK}_toolroom_lock.from_time = {DBNICK}_oper_block.from_time
    WHERE COALESCE(oper_id, 0) = 0 AND ${chosen}`);
  await keptLockRecords.forget(db, chosen);
}

/** Frees a user's locks, but not those of a window, and returns how many. */
export async function releaseUnrecorded(db: Queryable, tables: readonly string[], userId: number): Promise<number> {
  const statement = sql`DELETE FROM {DBNICK}_oper_block WHERE ${isLockOf(tables, userId)} AND COALESCE(oper_id, 0) = 0`;
  return (await db.run(statement)).affectedRows;
}

export const keptLockRecords: LockRecords = {
  lockTables: sql`LOCK TABLES {DBNICK}_oper_block WRITE, {DBNICK}_toolroom_lock WRITE`,
  add: (db, rows) =>
    db.run(sql`REPLACE INTO {DBNICK}_toolroom_lock (holder, table_name, user_id, from_time) VALUES ${rows}`),
  forget: (db, chosen) => db.run(sql`DELETE FROM {DBNICK}_toolroom_lock WHERE ${chosen}`),
  release: (db, holder, tables, userId) =>
    releaseRecorded(
      db,
      sql`holder = ${holder} AND {DBNICK}_toolroom_lock.user_id = ${userId}
        AND {DBNICK}_toolroom_lock.table_name IN (${list(tables)})`,
    ),
};

/** For a store without Toolroom's own tables. */
export const noLockRecords: LockRecords = {
  lockTables: sql`LOCK TABLES {DBNICK}_oper_block WRITE`,
  add: async () => {},
  forget: async () => {},
  release: (db, _holder, tables, userId) => releaseUnrecorded(db, tables, userId),
};
