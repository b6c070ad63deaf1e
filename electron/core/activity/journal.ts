import { isSqlCall } from '../../../shared/api/sqlText.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { explainDatabaseError } from '../database/databaseErrors.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { type CallEnd, type CallStart, headOf, insertCalls } from './callRows.ts';
import { SQL_CHARACTERS } from './longSql.ts';

type WaitingCall = CallStart & CallEnd;

const KEPT_CALLS = 1_000_000;
const PRUNE_EVERY = 1000;
const WRITE_AFTER_MS = 250;
const RETRY_AFTER_MS = 2000;
const LARGEST_BATCH = 128;
/** While the database is away or locked, calls past this many are not written down. */
const MOST_WAITING = 5000;

/** Writes calls down without making their callers wait. */
export class Journal {
  readonly #store: Store;
  readonly #keptCalls: number;
  readonly #waiting: WaitingCall[] = [];
  #timer: NodeJS.Timeout | undefined;
  #writing = Promise.resolve();

  constructor(store: Store, keptCalls = KEPT_CALLS) {
    this.#store = store;
    this.#keptCalls = keptCalls;
  }

  record(call: WaitingCall): void {
    if (this.#waiting.length >= MOST_WAITING) return;
    const params = headOf(call.params, isSqlCall(call) ? SQL_CHARACTERS : undefined);
    this.#waiting.push({ ...call, params, reason: headOf(call.reason) });
    this.#flushIn(WRITE_AFTER_MS);
  }

  /** The last chance for the calls that wait: those that the database does not take now go to the log. */
  async close(): Promise<void> {
    await this.flush();
    clearTimeout(this.#timer);
    for (const { at, userId, unit, command, verdict } of this.#waiting.splice(0)) {
      const call = `${new Date(at).toISOString()} user ${userId} ${unit} ${command} ${verdict}`;
      logError(`The database was away, so the journal lacks this call: ${call}`);
    }
  }

  /** Resolves when everything recorded so far is in the database, or the database has failed to take it. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(() => this.#writeWaiting());
    return this.#writing;
  }

  #flushIn(ms: number): void {
    this.#timer ??= setTimeout(() => this.flush(), ms).unref();
  }

  async #writeWaiting(): Promise<void> {
    // Only those waiting now: under steady calls the queue is never empty.
    for (let left = this.#waiting.length; left > 0; ) {
      // Powers of two, so that the database prepares a few statements and not one for each size.
      const size = Math.min(LARGEST_BATCH, 2 ** Math.floor(Math.log2(left)));
      try {
        await this.#write(this.#waiting.slice(0, size));
      } catch (error) {
        const { code } = error instanceof Refusal ? error : (explainDatabaseError(error) ?? {});
        if (code === 'no_connection' || code === 'busy') return this.#flushIn(RETRY_AFTER_MS);
        // The one other refusal is that of a store which can only be browsed, and keeps no journal.
        if (!(error instanceof Refusal)) logError(error);
      }
      this.#waiting.splice(0, size);
      left -= size;
    }
  }

  async #write(calls: readonly WaitingCall[]): Promise<void> {
    const { own } = this.#store;
    const lastId = (await insertCalls(own, calls)) + calls.length - 1;
    // Whoever writes each thousandth call prunes, so that processes that make one call each keep the journal bounded too.
    if (lastId <= this.#keptCalls || lastId % PRUNE_EVERY >= calls.length) return;
    await own
      .run(
        sql`DELETE FROM {DBNICK}_toolroom_call WHERE id <= ${lastId - this.#keptCalls} AND record_bytes = 0 AND holder IS NULL`,
      )
      .catch(logError);
  }
}
