import type { Door } from '../../../shared/api/index.ts';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { logError } from '../../base/log.ts';
import { explainDatabaseError } from '../store/databaseErrors.ts';
import { list, type Sql, sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { maskSecrets } from './mask.ts';

export type CallRecord = {
  /** Who made the request, and whom it ran as: they differ when a developer tries a command as an employee. */
  callerId: number;
  userId: number;
  door: Door;
  client: string;
  unit: string;
  command: string;
  /** The fields as JSON text, as they were sent. */
  params: string;
  attachments: number;
  rehearsed: boolean;
  verdict: Verdict;
  /** Why the call was refused or crashed. Empty on success, whose message may carry a generated password. */
  reason: string;
  ms: number;
};

type WaitingCall = CallRecord & { at: number };

const KEPT_CALLS = 1_000_000;
const PRUNE_EVERY = 1000;
const NAME_CHARACTERS = 100;
const PARAMS_CHARACTERS = 2000;
const REASON_CHARACTERS = 1000;
/** More than is kept, because indentation falls away and a refusal may quote a secret from further on. */
const READ_CHARACTERS = 8000;
const WRITE_AFTER_MS = 250;
const RETRY_AFTER_MS = 2000;
const LARGEST_BATCH = 128;
/** While the database is away, calls past this many are not written down. */
const MOST_WAITING = 5000;

/** A copy, since a slice would keep the whole of a 64 MB text alive. */
function headOf(text: string): string {
  return text.length > READ_CHARACTERS ? Buffer.from(text.slice(0, READ_CHARACTERS)).toString() : text;
}

function rowOf(call: WaitingCall): Sql {
  const { params, reason } = maskSecrets(call.params, call.verdict === 'done' ? '' : call.reason);
  const isCut = call.params.length >= READ_CHARACTERS || params.length > PARAMS_CHARACTERS;
  const names = [call.client, call.unit, call.command].map((name) => name.slice(0, NAME_CHARACTERS));
  return sql`(${call.at}, ${call.callerId}, ${call.userId}, ${call.door}, ${list(names)},
    ${params.slice(0, PARAMS_CHARACTERS)}, ${isCut}, ${call.attachments}, ${call.rehearsed}, ${call.verdict},
    ${reason.slice(0, REASON_CHARACTERS)}, ${call.ms})`;
}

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

  record(call: CallRecord): void {
    if (!this.#store.hasState || this.#waiting.length >= MOST_WAITING) return;
    this.#waiting.push({ ...call, params: headOf(call.params), reason: headOf(call.reason), at: Date.now() });
    this.#flushIn(WRITE_AFTER_MS);
  }

  /** The last chance for the calls that wait: those that the database does not take now go to the log. */
  async close(): Promise<void> {
    await this.flush();
    clearTimeout(this.#timer);
    for (const { at, userId, unit, command, verdict } of this.#waiting.splice(0)) {
      const call = `${new Date(at).toISOString()} user ${userId} ${unit} ${command} ${verdict}`;
      logError(`The database was away, so the journal lacks this call: ${call.slice(0, REASON_CHARACTERS)}`);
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
        if (explainDatabaseError(error)?.code === 'no_connection') return this.#flushIn(RETRY_AFTER_MS);
        logError(error);
      }
      this.#waiting.splice(0, size);
      left -= size;
    }
  }

  async #write(calls: readonly WaitingCall[]): Promise<void> {
    const { db } = this.#store;
    const { insertId } = await db.run(sql`
      INSERT INTO {DBNICK}_toolroom_call (at, caller_id, user_id, door, client, unit, command, params, is_cut,
        attachments, rehearsed, verdict, reason, ms)
      VALUES ${list(calls.map(rowOf))}`);
    const lastId = Number(insertId) + calls.length - 1;
    // The ids say whose turn it is, so that even processes that make one call each keep the journal bounded.
    if (lastId <= this.#keptCalls || lastId % PRUNE_EVERY >= calls.length) return;
    await db.run(sql`DELETE FROM {DBNICK}_toolroom_call WHERE id <= ${lastId - this.#keptCalls}`).catch(logError);
  }
}
