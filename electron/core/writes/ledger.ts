import { randomUUID } from 'node:crypto';
import { UNDO } from '../../../shared/api/activity.ts';
import { MIB } from '../../../shared/util/limits.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { type Changes, countsOf, isUnchanged } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
import { type CallEnd, type CallStart, endCall, startCall } from '../activity/callRows.ts';
import type { HeldConnection } from '../database/database.ts';
import { type Queryable, sql } from '../database/sql.ts';
import { Halt } from '../sql/session.ts';
import { putBlob } from '../store/blobs.ts';
import { requireState, type Store } from '../store/store.ts';
import { CallRecord, type StoredPart } from './callRecord.ts';
import { isOutOfSpace } from './outOfSpace.ts';
import { blobOwner, dropRecord, readLimits } from './retention.ts';
import { readPartBody, writeParts } from './storedRecord.ts';

/**
 * Keeps one call's record in the database. From its first write the call is in the journal as running, and this
 * connection holds a named lock. Whoever finds that lock free knows that the call was cut off; and since the record is
 * written through the same connection, a call that has lost its lock can write no more.
 */
export class Ledger {
  readonly record: CallRecord;
  readonly holder = `toolroom-${randomUUID().replaceAll('-', '')}`;
  /** The call's number in the journal, once it has written. */
  id: number | undefined;
  readonly #store: Store;
  readonly #start: CallStart;
  #held: Promise<HeldConnection> | undefined;
  #connection: Promise<HeldConnection> | undefined;
  #blobBytes = 0;
  #isCommitted = false;
  #limitMegabytes: number | undefined;

  constructor(store: Store, start: CallStart) {
    this.#store = store;
    this.#start = start;
    this.record = new CallRecord({
      write: (parts, bytes) => this.#refusingOnFailure(bytes, (db) => this.#write(db, parts)),
      read: async (seq) => readPartBody(await this.connect(), this.id ?? 0, seq),
    });
  }

  /** Called before any table is locked, so that no lock is held while a connection is waited for. */
  async open(): Promise<void> {
    requireState(this.#store);
    // This waits only for the connection. Whatever needs its named lock waits for that later.
    this.connect().catch(() => {});
    await this.#held;
  }

  connect(): Promise<HeldConnection> {
    this.#held ??= this.#store.db.hold();
    this.#connection ??= this.#held.then(async (connection) => {
      await connection.run(sql`DO GET_LOCK(${this.holder}, 0)`).catch((error: unknown) => {
        connection.destroy();
        throw error;
      });
      return connection;
    });
    return this.#connection;
  }

  /** Keeps a file's content under its sum. The record has been flushed. */
  keepContent(sum: string, content: Uint8Array): Promise<void> {
    this.#blobBytes += content.length;
    return this.#refusingOnFailure(this.record.bytes, (db) => putBlob(db, blobOwner(this.id ?? 0), sum, content));
  }

  /** Makes the call's writes final, in one transaction with whatever `also` writes. */
  async commit(end: CallEnd, changes: Changes, also: (db: Queryable) => Promise<void>): Promise<void> {
    const db = await this.connect();
    await db.run(sql`START TRANSACTION`);
    await this.record.flush();
    if (this.id !== undefined) {
      const bytes = this.record.bytes + this.#blobBytes + 1;
      await endCall(
        db,
        this.id,
        this.#start,
        end,
        isUnchanged(changes) ? undefined : { counts: countsOf(changes), bytes },
      );
      if (isUnchanged(changes)) await dropRecord(db, this.id);
    }
    await also(db);
    await db.run(sql`COMMIT`).catch(async (error: unknown) => {
      // It may be only the reply that was lost.
      const ended = sql`SELECT 1 FROM {DBNICK}_toolroom_call WHERE id = ${this.id ?? 0} AND verdict = ${end.verdict}`;
      if (!(await this.#store.db.first(ended))) throw error;
    });
    this.#isCommitted = true;
  }

  /** Lets go of the lock. Unless the call has been committed, it can now be taken back. */
  async close(): Promise<void> {
    const connection = await this.#connection?.catch(() => undefined);
    if (!connection) return;
    this.#connection = Promise.reject(new Error('The call has ended.'));
    this.#connection.catch(() => {});
    const released = connection.run(sql`DO RELEASE_LOCK(${this.holder})`).then(connection.release, connection.destroy);
    // A rollback needs the lock next. After a commit nobody does, so the answer need not wait.
    if (!this.#isCommitted) await released;
  }

  /** Closes after a failure: ends any open transaction, and stores what is known of the writes for the rollback. */
  async abandon(): Promise<void> {
    const connection = await this.#connection?.catch(() => undefined);
    await connection?.run(sql`ROLLBACK`).catch(() => {});
    await this.record.flush().catch(() => {});
    await this.close();
  }

  async #write(db: HeldConnection, parts: readonly StoredPart[]): Promise<void> {
    if (this.id !== undefined) return writeParts(db, this.id, parts);
    await db.run(sql`START TRANSACTION`);
    const id = await startCall(db, this.#start, this.holder);
    await writeParts(db, id, parts);
    await db.run(sql`COMMIT`);
    this.id = id;
  }

  async #refusingOnFailure(bytes: number, write: (db: HeldConnection) => Promise<void>): Promise<void> {
    try {
      const db = await this.connect();
      const megabytes = (bytes + this.#blobBytes) / MIB;
      if (megabytes > 1) this.#limitMegabytes ??= (await readLimits(db)).megabytes;
      // An undo's record is about as large as those that it takes back, which may only just have fitted.
      if (megabytes > (this.#limitMegabytes ?? 1) && this.#start.command !== UNDO)
        throw new Halt(
          'crashed',
          `its record would pass the ${this.#limitMegabytes} MB that are kept for undo. Change fewer rows in one call, or ask the owner to raise that size in Activity`,
        );
      await write(db);
    } catch (error) {
      if (error instanceof Halt) throw error;
      if (isOutOfSpace(error))
        throw new Halt(
          'crashed',
          "the database's disk is full, so its record could not be written. Ask the host to free some space",
        );
      throw new Halt(
        'crashed',
        `its record could not be written, so it may not write (${messageOf(error)}; log entry ${logError(error)})`,
      );
    }
  }
}
