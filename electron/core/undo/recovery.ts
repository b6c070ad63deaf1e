import type { Changes } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
import type { CallEnd } from '../activity/callRows.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import { closedGate } from '../store/gates.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import type { Ledger } from '../writes/ledger.ts';
import { prune } from '../writes/retention.ts';
import { takeBack } from './takeBack.ts';

const RETRY_MS = 2000;
const PRUNE_EVERY_MS = 60_000;
/** A call's own lock is free at once, unless the server has yet to notice that its link is dead. */
const OWN_LOCK_SECONDS = 3;

function cutOffCalls(store: Store): Sql {
  const mayFinish = isLiveFolder(store) ? sql`TRUE` : sql`verdict = 'running'`;
  return sql`SELECT id, holder FROM {DBNICK}_toolroom_call WHERE holder > '' AND IS_FREE_LOCK(holder) AND ${mayFinish}`;
}

/** An expression that is true when a process died in a call, for callers to add to a query of their own. */
export function hasCutOffCalls(store: Store): Sql {
  return store.own.exists(cutOffCalls(store));
}

/** Takes back the calls that failed in this process or died with another, and keeps the records within their limits. */
export class Recovery {
  readonly #store: Store;
  readonly #spares: SpareConnections;
  /** This process's calls that could not be taken back at once. */
  readonly #owed = new Set<number>();
  #settling: Promise<void> | undefined;
  #retry: NodeJS.Timeout | undefined;
  #prunedAt = 0;
  #isClosed = false;

  constructor(store: Store, spares: SpareConnections) {
    this.#store = store;
    this.#spares = spares;
  }

  /** Ends a call that must not stay. Gives what stays of it all the same, or undefined if it must wait for the database. */
  async rollBack(ledger: Ledger, end: CallEnd): Promise<Changes | undefined> {
    await ledger.abandon();
    const id = ledger.id ?? 0;
    const left = await this.#takeBack(id, ledger.holder, OWN_LOCK_SECONDS, end).catch(
      (error: unknown) => void logError(error),
    );
    if (!left) this.#owed.add(id);
    this.#retryIfOwed();
    return left;
  }

  /** Never fails: a call that cannot be taken back now is tried again by the next. */
  settle(): Promise<void> {
    this.#settling ??= this.#settle()
      .catch((error: unknown) => void logError(error))
      .finally(() => {
        this.#settling = undefined;
        this.#retryIfOwed();
      });
    return this.#settling;
  }

  /** `isDue` after a large record. Otherwise once a minute is enough. */
  async prune(isDue = false): Promise<void> {
    if (!isDue && Date.now() - this.#prunedAt < PRUNE_EVERY_MS) return;
    this.#prunedAt = Date.now();
    await prune(this.#store.db).catch(logError);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    await this.#settling;
  }

  async #settle(): Promise<void> {
    const store = this.#store;
    if (closedGate(store)) return;
    const calls = await store.own.rows<{ id: string; holder: string }>(sql`${cutOffCalls(store)} ORDER BY id DESC`);
    for (const { id, holder } of calls) {
      await this.#takeBack(Number(id), holder, 0).catch((error: unknown) => void logError(error));
    }
    for (const id of this.#owed) {
      if (!(await store.db.first(sql`SELECT 1 FROM {DBNICK}_toolroom_call WHERE id = ${id} AND verdict = 'running'`)))
        this.#owed.delete(id);
    }
  }

  #retryIfOwed(): void {
    clearTimeout(this.#retry);
    if (this.#owed.size > 0 && !this.#isClosed) this.#retry = setTimeout(() => this.settle(), RETRY_MS).unref();
  }

  async #takeBack(id: number, holder: string, seconds: number, end?: CallEnd): Promise<Changes | undefined> {
    const db = await this.#store.db.hold();
    try {
      const lock = await db.first<{ got: unknown }>(sql`SELECT GET_LOCK(${holder}, ${raw(String(seconds))}) AS got`);
      return Number(lock?.got) === 1 ? await takeBack(this.#store, this.#spares, db, id, end) : undefined;
    } finally {
      await db.run(sql`DO RELEASE_LOCK(${holder})`).then(db.release, db.destroy);
    }
  }
}
