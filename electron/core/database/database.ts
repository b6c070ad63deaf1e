import { once } from 'es-toolkit';
import type { Connection, ConnectionOptions, ResultSetHeader } from 'mysql2';
import type { ConnectionLimit } from './connectionLimit.ts';
import { ConnectionPool } from './connectionPool.ts';
import { ConnectionWatch, socketOf } from './connectionWatch.ts';
import { isCharsetClash, namingPrivilege } from './databaseErrors.ts';
import { withRequiredKey } from './requiredKey.ts';
import { asText, type Queryable, type Sql, sql, type WriteResult } from './sql.ts';

export type DatabaseAddress = {
  host?: string;
  port?: number;
  socket?: string;
  user: string;
  password: string;
  database?: string;
  tls?: boolean;
  tlsAuthority?: string;
};

/** The calls that one process runs at once, where the login has connections enough. */
export const MAX_RUNNING_CALLS = 8;
const QUERY_CONNECTIONS = 4;
/** Two for each call and two for a save, so that whoever holds one can always get a second. */
const HELD_CONNECTIONS = 2 * MAX_RUNNING_CALLS + 2;
const HEARTBEAT_MS = 3000;
const BEGINS_LENDING = /^\s*(?:DO GET_LOCK|UNLOCK TABLES|COMMIT|ROLLBACK)/;
const ENDS_LENDING = /^\s*(?:DO RELEASE_LOCK|LOCK TABLES|START TRANSACTION)/;

/** Makes the database widen a column of a narrower character set to compare it with a text, where it would refuse. */
export const WIDE_COLLATION = 'COLLATE utf8mb4_unicode_520_ci';

// Without it MyISAM stores a bad value in the second row of an insert as 0.
export const STRICT_MODE = "sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')";

export function driverOptions(address: DatabaseAddress): ConnectionOptions {
  return {
    host: address.host,
    port: address.port,
    socketPath: address.socket,
    user: address.user,
    password: address.password,
    database: address.database,
    ssl: address.tls ? { verifyIdentity: true, ca: address.tlsAuthority || undefined } : undefined,
    // MySQL's default sign-in needs this without TLS, which is how a shop's own PHP signs in too.
    allowPublicKeyRetrieval: true,
    charset: 'utf8mb4',
    supportBigNumbers: true,
    bigNumberStrings: true,
    dateStrings: true,
    jsonStrings: true,
    flags: ['-LOCAL_FILES'],
    connectTimeout: 8000,
    enableKeepAlive: true,
    maxPreparedStatements: 200,
    // Capturing a stack for every statement costs more than a small query does.
    trace: false,
  };
}

const SET_UP = `SET SESSION ${STRICT_MODE}, group_concat_max_len = 16777216, lock_wait_timeout = 30`;

/** Runs statements with bound values. INT comes back as a number; BIGINT, COUNT, DECIMAL and dates as text. */
abstract class Statements implements Queryable {
  readonly nick: string;
  readonly watch: ConnectionWatch;

  constructor(nick: string, watch: ConnectionWatch) {
    this.nick = nick;
    this.watch = watch;
  }

  async rows<Row>(statement: Sql): Promise<Row[]> {
    return (await this.send(statement)) as Row[];
  }

  async first<Row>(statement: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(statement))[0];
  }

  async run(statement: Sql): Promise<WriteResult> {
    const header = (await this.send(statement)) as ResultSetHeader;
    return { affectedRows: Number(header.affectedRows), insertId: String(header.insertId) };
  }

  protected abstract send(statement: Sql): Promise<unknown>;

  protected async sendOn(connection: Connection, { parts, values }: Sql): Promise<unknown> {
    const bound = values.map(asText);
    const attempt = async (joined: string): Promise<unknown> => {
      const text = joined.replaceAll('{DBNICK}', this.nick);
      // With nothing to bind, preparing would only add a round trip, and LOCK TABLES cannot be prepared.
      const sent = bound.length === 0 ? connection.promise().query(text) : connection.promise().execute(text, bound);
      return (await this.watch.during<unknown[]>(connection, sent))[0];
    };
    try {
      return await attempt(parts.join('?'));
    } catch (error) {
      const keyed = withRequiredKey(parts.join('?'), error);
      if (keyed) return attempt(keyed);
      if (!isCharsetClash(error)) throw namingPrivilege(error, parts.join('?'));
      const markOf = (value: unknown): string =>
        typeof value === 'string' && /\P{ASCII}/u.test(value) ? `CONVERT(? USING utf8mb4) ${WIDE_COLLATION}` : '?';
      return attempt(parts.reduce((text, part, at) => text + markOf(bound[at - 1]) + part));
    }
  }
}

/**
 * A connection of one's own, for LOCK TABLES, GET_LOCK and transactions. It sends a heartbeat, and the server closes
 * it when that stops, so a computer that drops off the network does not keep its locks.
 */
export class HeldConnection extends Statements {
  /** Returns it to the pool. The holder has undone what it set up. */
  readonly release: () => void;
  /** Closes it, and with that the database lets go of all that it held. */
  readonly destroy: () => void;
  /** Lets others hold it meanwhile. From then on its first holder may only release its named lock. */
  readonly share: () => void;
  readonly #connection: Connection;
  #lends: boolean;

  constructor(db: Database, connection: Connection, pool: ConnectionPool, lends: boolean) {
    super(db.nick, db.watch);
    this.#connection = connection;
    this.#lends = lends;
    const beat = (): Promise<unknown> => this.watch.during(connection, connection.promise().ping()).catch(() => {});
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    let isShared = false;
    this.share = () => {
      isShared = true;
      pool.pinned.add(connection);
      pool.giveBack(connection);
    };
    this.release = once(() => {
      clearInterval(heartbeat);
      if (isShared) return void pool.pinned.delete(connection);
      this.#lends = false;
      db.limit.lent.delete(connection);
      pool.giveBack(connection);
    });
    this.destroy = () => {
      socketOf(connection).destroy();
      this.release();
    };
  }

  /** A connection runs its statements in order, so those that borrowed it are over before a lock or a transaction begins. */
  protected async send(statement: Sql): Promise<unknown> {
    const { lent } = this.watch.limit;
    const [text = ''] = statement.parts;
    if (this.#lends && ENDS_LENDING.test(text)) lent.delete(this.#connection);
    const result = await this.sendOn(this.#connection, statement);
    if (this.#lends && BEGINS_LENDING.test(text)) lent.add(this.#connection);
    return result;
  }
}

export class Database extends Statements {
  readonly #queries: ConnectionPool;
  readonly #holders: ConnectionPool;

  constructor(address: DatabaseAddress, nick: string) {
    super(nick, new ConnectionWatch(driverOptions(address)));
    this.#queries = new ConnectionPool(this.watch, { size: QUERY_CONNECTIONS, kept: 1, setUp: SET_UP });
    // A pool of their own, so that holders who wait for an ordinary query can never starve it.
    const setUp = `${SET_UP}, wait_timeout = 30`;
    this.#holders = new ConnectionPool(this.watch, { size: HELD_CONNECTIONS, kept: 0, setUp });
  }

  get limit(): ConnectionLimit {
    return this.watch.limit;
  }

  async readLimit(): Promise<void> {
    const row = await this.first<{ allowed: unknown }>(sql`SELECT @@max_user_connections AS allowed`);
    this.limit.allowed = Number(row?.allowed) > 0 ? Number(row?.allowed) : Number.POSITIVE_INFINITY;
  }

  /**
   * With `lends`, plain statements run on it while connections are scarce and it holds only a named lock. One of those
   * may wait for a table, so the holder must not need the connection while its call has a table locked.
   */
  async hold({ lends = false } = {}): Promise<HeldConnection> {
    return new HeldConnection(this, await this.limit.patiently(() => this.#holders.take()), this.#holders, lends);
  }

  async transaction<T>(work: (db: HeldConnection) => Promise<T>): Promise<T> {
    const connection = await this.hold();
    try {
      await connection.run(sql`START TRANSACTION`);
      const result = await work(connection);
      await connection.run(sql`COMMIT`);
      connection.release();
      return result;
    } catch (error) {
      connection.destroy();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#queries.close();
    this.#holders.close();
  }

  protected async send(statement: Sql): Promise<unknown> {
    const { limit } = this;
    return limit.patiently(() => {
      const [lent] = limit.isScarce ? limit.lent : [];
      return lent ? this.sendOn(lent, statement) : this.#sendOnPooled(statement);
    });
  }

  async #sendOnPooled(statement: Sql): Promise<unknown> {
    const connection = await this.#queries.take();
    try {
      return await this.sendOn(connection, statement);
    } finally {
      this.#queries.giveBack(connection);
    }
  }
}
