import { randomUUID } from 'node:crypto';
import type { HeldTable } from '../../../shared/api/activity.ts';
import type { Database, HeldConnection } from '../database/database.ts';
import type { OwnTables } from '../database/ownTables.ts';
import { list, type Sql, sql } from '../database/sql.ts';
import { isLockOf, type LockRecords, releaseRecorded, releaseUnrecorded, storedName } from './lockRecords.ts';

export type LockingStore = { db: Database; own: OwnTables; lockRecords: LockRecords; now(): string };

export type TableLock = Omit<HeldTable, 'ageSeconds'>;

/** An expression that is true when a process died holding locks, for callers to add to a query of their own. */
export function hasAbandonedLocks(store: LockingStore): Sql {
  return store.own.exists(sql`SELECT 1 FROM {DBNICK}_toolroom_lock WHERE IS_FREE_LOCK(holder)`);
}

/** Runs `work` under LOCK TABLES: the key of `oper_block` admits several holders, so a check and its write must be one step. */
async function exclusively<T>(store: LockingStore, connection: HeldConnection, work: () => Promise<T>): Promise<T> {
  await connection.run(store.lockRecords.lockTables);
  try {
    return await work();
  } finally {
    await connection.run(sql`UNLOCK TABLES`);
  }
}

async function exclusivelyOnNewConnection<T>(
  store: LockingStore,
  work: (connection: HeldConnection) => Promise<T>,
): Promise<T> {
  const connection = await store.db.hold();
  try {
    return await exclusively(store, connection, () => work(connection));
  } finally {
    connection.release();
  }
}

export async function releaseAbandonedLocks(store: LockingStore): Promise<void> {
  const found = await store.db.first<{ abandoned: unknown }>(sql`SELECT ${hasAbandonedLocks(store)} AS abandoned`);
  if (Number(found?.abandoned))
    await exclusivelyOnNewConnection(store, (connection) => releaseRecorded(connection, sql`IS_FREE_LOCK(holder)`));
}

export async function listLocks(store: LockingStore): Promise<TableLock[]> {
  const rows = await store.db.rows<TableLock>(sql`
    SELECT ${storedName} AS \`table\`, COALESCE(b.user_id, 0) AS userId, COALESCE(o.command, '') AS operation, b.from_time AS since,
      COALESCE(u.login, IF(b.user_id > 0, CONCAT('#', b.user_id), 'MELBIS SYSTEM')) AS login
    FROM {DBNICK}_oper_block b
    LEFT JOIN {DBNICK}_user u ON u.id = b.user_id
    LEFT JOIN {DBNICK}_oper o ON o.id = b.oper_id
    ORDER BY b.from_time, b.table_name`);
  return rows.map((row) => ({ ...row, userId: Number(row.userId) }));
}

/** Releases anyone's lock, which only a person may decide. `since` keeps it from hitting a newer lock. */
export async function forceRelease(
  store: LockingStore,
  lock: Pick<TableLock, 'table' | 'userId' | 'since'>,
): Promise<boolean> {
  const chosen = sql`${isLockOf([lock.table], lock.userId)} AND from_time = ${lock.since}`;
  return exclusivelyOnNewConnection(store, async (connection) => {
    await store.lockRecords.forget(connection, chosen);
    return (await connection.run(sql`DELETE FROM {DBNICK}_oper_block WHERE ${chosen}`)).affectedRows > 0;
  });
}

/** A `u_*` table holds each person's working rows apart, so its lock concerns nobody but its holder. */
export function isWorkspace(table: string): boolean {
  return table.startsWith('u_');
}

/** Any row makes a table busy, for its holder too; a workspace is busy only for its holder. */
export function blocks(lock: Pick<TableLock, 'table' | 'userId'>, tables: readonly string[], userId: number): boolean {
  return tables.includes(lock.table) && (!isWorkspace(lock.table) || lock.userId === userId);
}

export type Locker = {
  /** Takes all of the tables or none. */
  take(tables: readonly string[], userId: number): Promise<boolean>;
  holds(tables: readonly string[], userId: number): boolean;
  /** Frees those of the tables that this locker took or that are the user's workspaces, and returns how many. */
  release(tables: readonly string[], userId: number): Promise<number>;
  /** Leaves the locks on workspaces standing at `close`: a tool opens one in one call, and works in it in later ones. */
  keepWorkspaces(): void;
  close(): Promise<void>;
};

/**
 * The table locks of one call or one save. It holds a named database lock as its sign of life, so that the next call
 * can free what it took if its process dies.
 */
export class LockHolder implements Locker {
  readonly #store: LockingStore;
  readonly #name = `toolroom-${randomUUID().replaceAll('-', '')}`;
  readonly #taken = new Map<number, Set<string>>();
  #connection: HeldConnection | undefined;
  #keepsWorkspaces = false;

  constructor(store: LockingStore) {
    this.#store = store;
  }

  async take(names: readonly string[], userId: number): Promise<boolean> {
    const tables = [...new Set(names)];
    if (tables.length === 0) return true;
    const store = this.#store;
    const connection = await this.#connect();
    return exclusively(store, connection, async () => {
      const held = await connection.rows<{ name: string; userId: unknown }>(
        sql`SELECT ${storedName} AS name, user_id AS userId FROM {DBNICK}_oper_block`,
      );
      if (held.some((row) => blocks({ table: row.name, userId: Number(row.userId) }, tables, userId))) return false;
      const since = store.now();
      const rows = (first: Sql): Sql => list(tables.map((table) => sql`(${first}, ${table}, ${userId}, ${since})`));
      // Recorded first: a record without its lock is harmless, and a lock without its record would stay for ever.
      await store.lockRecords.add(connection, rows(sql`${this.#name}`));
      this.#taken.set(userId, new Set([...(this.#taken.get(userId) ?? []), ...tables]));
      await connection.run(
        sql`INSERT INTO {DBNICK}_oper_block (successful, table_name, user_id, from_time) VALUES ${rows(sql`1`)}`,
      );
      return true;
    });
  }

  holds(tables: readonly string[], userId: number): boolean {
    return tables.every((table) => this.#taken.get(userId)?.has(table));
  }

  async release(tables: readonly string[], userId: number): Promise<number> {
    const own = [...new Set(tables)].filter((table) => this.holds([table], userId));
    const workspaces = tables.filter((table) => !own.includes(table) && isWorkspace(table));
    if (own.length + workspaces.length === 0) return 0;
    const connection = await this.#connect();
    const freed = await exclusively(this.#store, connection, async () => {
      if (own.length > 0) await this.#store.lockRecords.release(connection, this.#name, own, userId);
      return own.length + (workspaces.length > 0 ? await releaseUnrecorded(connection, workspaces, userId) : 0);
    });
    for (const table of own) this.#taken.get(userId)?.delete(table);
    return freed;
  }

  keepWorkspaces(): void {
    this.#keepsWorkspaces = true;
  }

  /** Frees whatever is still held. Never throws: where the database is gone, the next call frees the rest. */
  async close(): Promise<void> {
    const connection = this.#connection;
    if (!connection) return;
    try {
      const isKept = (table: string): boolean => this.#keepsWorkspaces && isWorkspace(table);
      for (const [userId, tables] of this.#taken) {
        await this.release(
          [...tables].filter((table) => !isKept(table)),
          userId,
        );
      }
      // With its record, a kept lock would pass for that of a dead process.
      if ([...this.#taken.values()].some((tables) => tables.size > 0))
        await this.#store.lockRecords.forget(connection, sql`holder = ${this.#name}`);
      await connection.run(sql`DO RELEASE_LOCK(${this.#name})`);
      connection.release();
    } catch {
      connection.destroy();
      await releaseAbandonedLocks(this.#store).catch(() => {});
    }
    this.#connection = undefined;
  }

  async #connect(): Promise<HeldConnection> {
    if (!this.#connection) {
      this.#connection = await this.#store.db.hold({ lends: true });
      await this.#connection.run(sql`DO GET_LOCK(${this.#name}, 0)`);
    }
    return this.#connection;
  }
}
