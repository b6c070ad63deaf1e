import mysql, { type Connection, type ConnectionOptions, type Pool, type ResultSetHeader } from 'mysql2/promise';
import { asText, type Queryable, type Sql, type WriteResult } from './sql.ts';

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

/** Runs statements with bound values. INT comes back as a number; BIGINT, COUNT, DECIMAL and dates as text. */
class Statements implements Queryable {
  readonly nick: string;
  readonly #link: Pool | Connection;

  constructor(link: Pool | Connection, nick: string) {
    this.#link = link;
    this.nick = nick;
  }

  async rows<Row>(statement: Sql): Promise<Row[]> {
    return (await this.#send(statement)) as Row[];
  }

  async first<Row>(statement: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(statement))[0];
  }

  async run(statement: Sql): Promise<WriteResult> {
    const header = (await this.#send(statement)) as ResultSetHeader;
    return { affectedRows: Number(header.affectedRows), insertId: String(header.insertId) };
  }

  async #send(statement: Sql): Promise<unknown> {
    const text = statement.parts.join('?').replaceAll('{DBNICK}', this.nick);
    // With nothing to bind, preparing would only add a round trip, and LOCK TABLES cannot be prepared.
    const sent =
      statement.values.length === 0 ? this.#link.query(text) : this.#link.execute(text, statement.values.map(asText));
    return (await sent)[0];
  }
}

/** A connection of one's own, for LOCK TABLES, GET_LOCK and transactions. */
export class HeldConnection extends Statements {
  /** Returns it to the pool. The holder has undone what it set up. */
  readonly release: () => void;
  /** Closes it, and with that the database lets go of all that it held. */
  readonly destroy: () => void;

  constructor(connection: mysql.PoolConnection, nick: string) {
    super(connection, nick);
    this.release = () => connection.release();
    this.destroy = () => connection.destroy();
  }
}

export class Database extends Statements {
  readonly #pool: Pool;
  readonly #holders: Pool;

  constructor(address: DatabaseAddress, nick: string) {
    const pool = createPool(address, 8);
    super(pool, nick);
    this.#pool = pool;
    // A pool of their own, so that holders who wait for an ordinary query can never starve it.
    this.#holders = createPool(address, 16);
  }

  async hold(): Promise<HeldConnection> {
    return new HeldConnection(await this.#holders.getConnection(), this.nick);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#pool.end(), this.#holders.end()]);
  }
}

function createPool(address: DatabaseAddress, connectionLimit: number): Pool {
  const pool = mysql.createPool({ ...driverOptions(address), connectionLimit });
  pool.pool.on('connection', (connection) => {
    connection.query(`SET SESSION ${STRICT_MODE}, group_concat_max_len = 16777216`, (error) => {
      if (error) connection.destroy();
    });
  });
  return pool;
}
