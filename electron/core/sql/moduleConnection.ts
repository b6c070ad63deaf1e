import { setImmediate } from 'node:timers/promises';
import mysql, {
  type Connection,
  type FieldPacket,
  type QueryOptions,
  type ResultSetHeader,
  type TypeCastField,
  type TypeCastNext,
} from 'mysql2';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { hangUp, socketOf } from '../database/connectionWatch.ts';
import { driverOptions, STRICT_MODE } from '../database/database.ts';
import { namingPrivilege } from '../database/databaseErrors.ts';
import { withRequiredKey } from '../database/requiredKey.ts';
import type { WriteResult } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { type Cell, decodeCell } from './cells.ts';
import { type OnPart, type RawCell, ResultRows } from './resultRows.ts';
import { splitStatements } from './tokens.ts';

const NUMBER_TYPES = new Set(['TINY', 'SHORT', 'INT24', 'LONG', 'LONGLONG', 'FLOAT', 'DOUBLE', 'YEAR']);

/** A call's own time limit ends its statements sooner. */
const LONGEST_CALL_MS = 3_600_000;
/** So that the server lets go of the table locks of a computer that has dropped off the network. */
const IDLE_SECONDS = 30;
const HEARTBEAT_MS = 10_000;
const IN_TRANSACTION = 1;
const AUTOCOMMIT = 2;
const NO_BACKSLASH_ESCAPES = 512;
export const BATCH_ROWS = 5000;
/** Long work is done in steps of this many rows, and the shop waits for one step at most. */
export const STEP_ROWS = 1000;
const BATCH_CHARACTERS = 1_000_000;
const TOO_MANY_ROWS = `the statement returned more than ${inMegabytes(limits.answerBytes)}; read it in pages`;
/** The bridge speaks UTF-8, and under `SET NAMES utf8` every literal would lose its emoji. */
const WHOLE_UNICODE = `character_set_client = utf8mb4, character_set_results = utf8mb4,
  collation_connection = IF(@@character_set_connection = 'utf8mb4', @@collation_connection, 'utf8mb4_general_ci')`;
const OWN_TEMPORARY = /^CREATE TEMPORARY TABLE `?toolroom_\w+`? (?!LIKE )/;

type Written = WriteResult & { warningCount: number };

/** `warnings` are those of a statement that gives no rows: each one's level, code and message. */
export type StatementResult = WriteResult & { rows: ResultRows; warnings: Cell[][] };

/** Hands over each value as the server printed it, as PHP's drivers do. */
function asPrinted(field: TypeCastField, next: TypeCastNext): unknown {
  if (NUMBER_TYPES.has(field.type)) return field.string('ascii');
  return field.type === 'GEOMETRY' || field.type === 'VECTOR' ? field.buffer() : next();
}

function asCell(field: TypeCastField): Cell {
  if (NUMBER_TYPES.has(field.type)) return field.string('ascii');
  const sent = field.buffer();
  return sent && decodeCell(sent);
}

function offsetOf(store: Store): string {
  const moment = new Date();
  const minutes = Math.round((Date.parse(`${store.now(moment)}Z`) - moment.getTime()) / 60_000);
  return `${minutes < 0 ? '-' : '+'}${new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16)}`;
}

/** A database connection that serves one module call at a time, and is wiped between them. */
export class ModuleConnection {
  isAlive = true;
  cleanedAt = 0;
  /** The longest statement or value that the server takes. */
  packetBytes = 0;
  isMariaDb = false;
  #isReadOnly = false;
  /** The server's flags after the last statement that gave neither rows nor an error. */
  #status = AUTOCOMMIT;
  readonly #store: Store;
  readonly #link: Connection;
  readonly #heartbeat = setInterval(() => this.isBusy || this.#link.ping(() => {}), HEARTBEAT_MS).unref();
  #failPending: ((error: unknown) => void) | undefined;

  constructor(store: Store) {
    this.#store = store;
    const options = driverOptions(store.address);
    // As in PHP's drivers, an update counts the rows that it changed rather than those that it found.
    this.#link = mysql.createConnection({
      ...options,
      flags: [...(options.flags ?? []), '-FOUND_ROWS'],
      rowsAsArray: true,
      typeCast: asPrinted,
    });
    this.#link.on('error', (error) => this.#die(error));
  }

  get isBusy(): boolean {
    return this.#failPending !== undefined;
  }

  get hasOpenTransaction(): boolean {
    return (this.#status & IN_TRANSACTION) !== 0;
  }

  /** Its next write would wait for a commit: a transaction is open, or autocommit is off. */
  get isInTransaction(): boolean {
    return this.hasOpenTransaction || (this.#status & AUTOCOMMIT) === 0;
  }

  /** In this `sql_mode` a text may end where `tokensOf` does not expect it to. */
  get ignoresBackslashes(): boolean {
    return (this.#status & NO_BACKSLASH_ESCAPES) !== 0;
  }

  async setUp(): Promise<void> {
    await this.send('SET NAMES utf8mb4');
    for (const statement of splitStatements(this.#store.config.MELBIS_DB_COMMAND)) await this.send(statement);
    await this.send(
      `SET SESSION ${STRICT_MODE}, wait_timeout = ${IDLE_SECONDS}, time_zone = '${offsetOf(this.#store)}', ${WHOLE_UNICODE}`,
    );
    if (this.packetBytes === 0) {
      const [[packetBytes, version] = []] = await this.cells('SELECT @@max_allowed_packet, VERSION()');
      [this.packetBytes, this.isMariaDb] = [Number(packetBytes), /MariaDB/.test(version ?? '')];
    }
    this.cleanedAt = Date.now();
  }

  /** After a statement that may have chosen another character set. */
  async speakUnicode(): Promise<void> {
    await this.send(`SET SESSION ${WHOLE_UNICODE}`);
  }

  /** Drops temporary tables, variables and locks, and rolls back an open transaction. */
  async wipe(): Promise<void> {
    await this.#store.db.watch.during(this.#link, this.#link.promise().reset());
    this.#isReadOnly = false;
    await this.setUp();
  }

  /** From now on the database itself refuses writes to any table but a temporary one. */
  async forbidWrites(): Promise<void> {
    if (!this.#isReadOnly) await this.send('SET SESSION TRANSACTION READ ONLY');
    this.#isReadOnly = true;
  }

  /** Lifts `forbidWrites` for work that is known to touch only temporary tables, whose definition it refuses too. */
  async whileWritable<T>(work: () => Promise<T>): Promise<T> {
    if (!this.#isReadOnly) return work();
    await this.send('SET SESSION TRANSACTION READ WRITE');
    try {
      return await work();
    } finally {
      // If the guard cannot be put back, no further statement may run.
      await this.send('SET SESSION TRANSACTION READ ONLY').catch(() => this.kill());
    }
  }

  /** Runs a module's statement. Its rows are gathered for PHP. */
  async send(sql: string, onPart?: OnPart): Promise<StatementResult> {
    let rows = new ResultRows([]);
    const { warningCount, ...written } = await this.#query(
      { sql },
      (cells) => {
        if (rows.bytes <= limits.answerBytes) rows.add(cells);
        else if (this.isAlive) void this.kill(new Refusal('too_large', TOO_MANY_ROWS));
      },
      (fields) => {
        rows = new ResultRows(fields, onPart);
      },
    ).catch((error: unknown) => {
      const keyed = OWN_TEMPORARY.test(sql) && withRequiredKey(sql, error);
      if (!keyed) throw namingPrivilege(error, sql);
      return this.#query({ sql: keyed }, () => {});
    });
    return { ...written, rows, warnings: warningCount > 0 ? await this.cells('SHOW WARNINGS') : [] };
  }

  /** Runs a statement of Toolroom's own, and gives its rows as lists. */
  async cells(sql: string): Promise<Cell[][]> {
    const rows: Cell[][] = [];
    await this.#query({ sql, typeCast: asCell }, (cells) => rows.push(cells as Cell[]));
    return rows;
  }

  /** Hands a statement's rows over in batches, and reads no further until each has been dealt with. */
  async inBatches(sql: string, take: (rows: Cell[][]) => Promise<void> | void): Promise<void> {
    let batch: Cell[][] = [];
    let characters = 0;
    let taken = Promise.resolve();
    const handOver = (): void => {
      const rows = batch;
      [batch, characters] = [[], 0];
      this.#link.pause();
      // A turn of the event loop between batches keeps the window alive.
      taken = taken
        .then(() => take(rows))
        .then(() => setImmediate())
        .finally(() => this.#link.resume());
      taken.catch(() => {});
    };
    await this.#query({ sql, typeCast: asCell }, (cells) => {
      for (const cell of cells) characters += cell?.length ?? 0;
      if (batch.push(cells as Cell[]) >= BATCH_ROWS || characters >= BATCH_CHARACTERS) handOver();
    }).finally(() => taken);
    if (batch.length > 0) await take(batch);
  }

  #query(
    query: QueryOptions,
    onRow: (cells: RawCell[]) => void,
    onFields?: (fields: FieldPacket[]) => void,
  ): Promise<Written> {
    const answer = new Promise<Written>((resolve, reject) => {
      if (!this.isAlive) throw new Refusal('no_connection', 'the connection to the database was lost');
      this.#failPending = reject;
      let written: Written = { affectedRows: 0, insertId: '0', warningCount: 0 };
      this.#link
        .query(query)
        .on('fields', (fields?: FieldPacket | FieldPacket[]) => {
          if (Array.isArray(fields)) onFields?.(fields);
        })
        .on('result', (row: RawCell[] | ResultSetHeader) => {
          if (Array.isArray(row)) return onRow(row);
          written = {
            affectedRows: Number(row.affectedRows),
            insertId: String(row.insertId),
            warningCount: row.warningStatus,
          };
          this.#status = row.serverStatus;
        })
        .on('error', reject)
        .on('end', () => resolve(written));
    });
    return this.#store.db.watch.during(this.#link, answer, LONGEST_CALL_MS).finally(() => {
      this.#failPending = undefined;
    });
  }

  /** Closing the socket alone would leave a statement running, so the server is told to end the connection. */
  async kill(reason: unknown = new Refusal('cancelled', 'the call has ended')): Promise<void> {
    const wasBusy = this.isBusy;
    this.#die(reason);
    if (wasBusy) await this.#store.db.watch.kill([this.#link]);
  }

  close(): void {
    if (this.isAlive) hangUp(this.#link);
    this.isAlive = false;
    clearInterval(this.#heartbeat);
  }

  #die(reason: unknown): void {
    this.isAlive = false;
    clearInterval(this.#heartbeat);
    socketOf(this.#link).destroy();
    this.#failPending?.(reason);
  }
}
