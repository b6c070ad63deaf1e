import { once } from 'es-toolkit';
import type { Connection, ConnectionOptions, ResultSetHeader } from 'mysql2';
import { ConnectionPool } from './connectionPool.ts';
import { ConnectionWatch, socketOf } from './connectionWatch.ts';
import { isCharsetClash } from './databaseErrors.ts';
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

/** The calls that one process runs at once. Each has a connection for its module, and may hold two more. */
export const MAX_RUNNING_CALLS = 8;
const QUERY_CONNECTIONS = 4;
/** Two for each call and two for a save, so that whoever holds one can always get a second. */
const HELD_CONNECTIONS = 2 * MAX_RUNNING_CALLS + 2;
const HEARTBEAT_MS = 3000;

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
      if (!isCharsetClash(error)) throw error;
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
  readonly #connection: Connection;

  constructor(db: Database, connection: Connection, pool: ConnectionPool) {
    super(db.nick, db.watch);
    this.#connection = connection;
    const beat = (): Promise<unknown> => this.watch.during(connection, connection.promise().ping()).catch(() => {});
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    this.release = once(() => {
      clearInterval(heartbeat);
      pool.giveBack(connection);
    });
    this.destroy = () => {
      socketOf(connection).destroy();
      this.release();
    };
  }

  protected send(statement: Sql): Promise<unknown> {
    return this.sendOn(this.#connection, statement);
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

  async hold(): Promise<HeldConnection> {
    return new HeldConnection(this, await this.#holders.take(), this.#holders);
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
    const connection = await this.#queries.take();
    try {
      return await this.sendOn(connection, statement);
    } finally {
      this.#queries.giveBack(connection);
    }
  }
}
