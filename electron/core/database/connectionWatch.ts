import type { Socket } from 'node:net';
import mysql, { type Connection, type ConnectionOptions, type RowDataPacket } from 'mysql2';
import { Refusal } from '../../../shared/util/refusal.ts';
import { ConnectionLimit } from './connectionLimit.ts';
import { errorCode, sqlErrorNumber } from './databaseErrors.ts';
import { say } from './wordings.ts';

const LOOK_EVERY_MS = 1000;
/** After this long without a byte, the server is asked what the connection is doing. */
const QUIET_MS = 2000;
const PROBE_MS = 8000;
const KILL_PATIENCE_MS = 2000;
/** The time limit of a statement that the server really is working on. */
const STATEMENT_MS = 600_000;
/** After connecting has timed out, new attempts fail at once for this long, so that each step of a clean-up does not wait too. */
const AWAY_MS = 1000;
const SENDING_STATES = ['Sending to client', 'Writing to net'];

type Wait = { connection: Connection; endsAt: number; bytes: number; quietSince: number; isSuspect?: boolean };

export function socketOf(connection: Connection): Socket {
  return (connection as Connection & { stream: Socket }).stream;
}

/** Says goodbye without waiting for an answer, which a silent link would never give. */
export function hangUp(connection: Connection): void {
  connection.end(() => {});
  socketOf(connection).destroySoon();
}

function silence(): Refusal {
  return new Refusal('no_connection', say.wentSilent);
}

/**
 * Tells a silent connection from a slow statement by asking the server over a new connection. A silent one is closed at
 * both ends, so that whoever waits on it gets an error and the server lets go of its locks.
 */
export class ConnectionWatch {
  /** When a connection last went silent. Those opened earlier are likely to be silent too. */
  lostAt = 0;
  readonly limit = new ConnectionLimit();
  readonly #options: ConnectionOptions;
  readonly #waits = new Set<Wait>();
  #timer: NodeJS.Timeout | undefined;
  #awayUntil = 0;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  async connect(): Promise<Connection> {
    if (Date.now() < this.#awayUntil) throw silence();
    // A failure reaches whoever waits on the connection, and an idle one is found closed when it is next taken.
    const connection = mysql.createConnection(this.#options).on('error', () => socketOf(connection).destroy());
    try {
      await connection.promise().connect();
      return connection;
    } catch (error) {
      if (errorCode(error) === 'ETIMEDOUT') this.#awayUntil = Date.now() + AWAY_MS;
      socketOf(connection).destroy();
      throw error;
    }
  }

  /** Watches the connection for as long as `answer` is awaited. If it goes silent, the driver reports a fatal error. */
  async during<T>(connection: Connection, answer: Promise<T>, limitMs = STATEMENT_MS): Promise<T> {
    const wait = { connection, endsAt: Date.now() + limitMs, bytes: -1, quietSince: 0 };
    this.#waits.add(wait);
    this.#lookSoon();
    try {
      return await answer;
    } finally {
      this.#waits.delete(wait);
    }
  }

  /** Has the server end these connections and their statements. Never throws. */
  async kill(connections: readonly Connection[]): Promise<void> {
    const ids = connections.map(({ threadId }) => Number(threadId)).filter(Boolean);
    const { limit } = this;
    const ask = (statement: string): Promise<unknown> => {
      const [lent] = limit.isScarce ? [...limit.lent].filter((other) => !connections.includes(other)) : [];
      return lent ? lent.promise().query({ sql: statement, timeout: PROBE_MS }) : this.#ask(statement);
    };
    for (const id of ids) await limit.patiently(() => ask(`KILL ${id}`), KILL_PATIENCE_MS).catch(() => {});
  }

  async #ask(statement: string): Promise<RowDataPacket[]> {
    const probe = await this.connect();
    try {
      return (await probe.promise().query<RowDataPacket[]>({ sql: statement, timeout: PROBE_MS }))[0];
    } finally {
      hangUp(probe);
    }
  }

  #lookSoon(): void {
    this.#timer ??= setTimeout(async () => {
      await this.#look();
      this.#timer = undefined;
      if (this.#waits.size > 0) this.#lookSoon();
    }, LOOK_EVERY_MS).unref();
  }

  #isQuiet(wait: Wait): boolean {
    const { bytesRead } = socketOf(wait.connection);
    if (bytesRead !== wait.bytes) Object.assign(wait, { bytes: bytesRead, quietSince: Date.now(), isSuspect: false });
    return this.#waits.has(wait) && Date.now() - wait.quietSince >= QUIET_MS;
  }

  async #look(): Promise<void> {
    const overdue = [...this.#waits].filter(({ endsAt }) => Date.now() > endsAt);
    await this.#end(overdue, new Refusal('busy', say.tookTooLong));
    const quiet = [...this.#waits].filter((wait) => wait.connection.threadId && this.#isQuiet(wait));
    if (quiet.length === 0) return;
    let silent: Wait[];
    try {
      silent = this.#silentAmong(quiet, await this.#ask('SHOW PROCESSLIST'));
    } catch (error) {
      // A server that refuses one more connection is still there.
      silent = sqlErrorNumber(error) || errorCode(error) === 'ER_CON_COUNT_ERROR' ? [] : quiet;
    }
    silent = silent.filter((wait) => this.#isQuiet(wait));
    if (silent.length > 0) this.lostAt = Date.now();
    await this.#end(silent, silence());
  }

  /** Those that the server shows as idle twice in a row. Once is not enough: the answer may be on its way. */
  #silentAmong(quiet: readonly Wait[], threads: readonly RowDataPacket[]): Wait[] {
    return quiet.filter((wait) => {
      const thread = threads.find(({ Id }) => Number(Id) === wait.connection.threadId);
      const isUploading = socketOf(wait.connection).writableLength > 0;
      const wasSuspect = wait.isSuspect;
      wait.isSuspect = !thread || (thread.Command === 'Sleep' && !isUploading) || SENDING_STATES.includes(thread.State);
      return wasSuspect && wait.isSuspect;
    });
  }

  async #end(waits: readonly Wait[], reason: Refusal): Promise<void> {
    // Paused, so that no late answer hands a connection on to the next statement while it is being killed.
    for (const { connection } of waits) socketOf(connection).pause();
    await this.kill(waits.map(({ connection }) => connection));
    for (const { connection } of waits) socketOf(connection).destroy(reason);
  }
}
