import mysql, { type Connection, type FieldPacket, type ResultSetHeader } from 'mysql2';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { driverOptions, STRICT_MODE } from '../store/database.ts';
import { raw, type WriteResult } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { type Cell, ResultRows } from './resultRows.ts';
import { splitStatements } from './tokens.ts';

const { Types } = mysql;
const NUMBER_TYPES = new Set([
  Types.TINY,
  Types.SHORT,
  Types.INT24,
  Types.LONG,
  Types.LONGLONG,
  Types.FLOAT,
  Types.DOUBLE,
  Types.YEAR,
]);
const BINARY_TYPES = new Set([Types.GEOMETRY, Types.VECTOR]);

export type StatementResult = WriteResult & { rows: ResultRows };

/**
 * Has the driver hand over each value as the server printed it. It compiles its row parser from these descriptions
 * right after announcing them, and a `typeCast` function, the documented way, would build an object for every cell.
 */
function keepAsPrinted(fields: FieldPacket[]): void {
  for (const field of fields) {
    if (NUMBER_TYPES.has(field.columnType ?? 0)) field.columnType = Types.NEWDECIMAL;
    if (BINARY_TYPES.has(field.columnType ?? 0)) field.columnType = Types.BLOB;
  }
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
  readonly #store: Store;
  readonly #link: Connection;
  #failPending: ((error: unknown) => void) | undefined;

  constructor(store: Store) {
    this.#store = store;
    const options = driverOptions(store.address);
    // As in PHP's drivers, an update counts the rows that it changed rather than those that it found.
    this.#link = mysql.createConnection({
      ...options,
      flags: [...(options.flags ?? []), '-FOUND_ROWS'],
      rowsAsArray: true,
    });
    this.#link.on('error', (error) => this.#die(error));
  }

  get isBusy(): boolean {
    return this.#failPending !== undefined;
  }

  async setUp(): Promise<void> {
    await this.send('SET NAMES utf8mb4');
    for (const statement of splitStatements(this.#store.config.MELBIS_DB_COMMAND)) await this.send(statement);
    // The client's character set stays ours, whatever the store's command chose: the bridge speaks UTF-8.
    await this.send(
      `SET SESSION ${STRICT_MODE}, time_zone = '${offsetOf(this.#store)}', character_set_client = utf8mb4, character_set_results = utf8mb4`,
    );
    this.cleanedAt = Date.now();
  }

  /** Drops temporary tables, variables and locks, and rolls back an open transaction. */
  async wipe(): Promise<void> {
    await this.#link.promise().reset();
    await this.setUp();
  }

  send(sql: string): Promise<StatementResult> {
    return new Promise<StatementResult>((resolve, reject) => {
      if (!this.isAlive) throw new Refusal('no_connection', 'the connection to the database was lost');
      this.#failPending = reject;
      const result: StatementResult = { affectedRows: 0, insertId: '0', rows: new ResultRows([]) };
      this.#link
        .query(sql)
        .on('fields', (fields?: FieldPacket | FieldPacket[]) => {
          if (!Array.isArray(fields)) return;
          keepAsPrinted(fields);
          result.rows = new ResultRows(fields);
        })
        .on('result', (row: Cell[] | ResultSetHeader) => {
          if (!Array.isArray(row))
            Object.assign(result, { affectedRows: Number(row.affectedRows), insertId: String(row.insertId) });
          else if (result.rows.bytes <= limits.answerBytes) result.rows.add(row);
          else if (this.isAlive)
            void this.kill(
              new Refusal(
                'too_large',
                `the statement returned more than ${inMegabytes(limits.answerBytes)}; read it in pages`,
              ),
            );
        })
        .on('error', reject)
        .on('end', () => resolve(result));
    }).finally(() => {
      this.#failPending = undefined;
    });
  }

  /** Closing the socket alone would leave a statement running, so the server is told to end the connection. */
  async kill(reason: unknown = new Refusal('cancelled', 'the call has ended')): Promise<void> {
    const id = Number(this.#link.threadId);
    const wasBusy = this.isBusy;
    this.#die(reason);
    if (wasBusy && id > 0) await this.#store.db.run(raw(`KILL ${id}`)).catch(() => {});
  }

  async close(): Promise<void> {
    if (this.isAlive)
      await this.#link
        .promise()
        .end()
        .catch(() => {});
    this.isAlive = false;
  }

  #die(reason: unknown): void {
    this.isAlive = false;
    this.#link.destroy();
    this.#failPending?.(reason);
  }
}
