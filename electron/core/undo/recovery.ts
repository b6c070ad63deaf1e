import type { Changes } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
import type { CallEnd } from '../activity/callRows.ts';
import { explainDatabaseError } from '../database/databaseErrors.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import { closedGate } from '../store/gates.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import type { Ledger } from '../writes/ledger.ts';
import { prune } from '../writes/retention.ts';
import { takeBack } from './takeBack.ts';

const WATCH_EVERY_MS = 2000;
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
  /** This process's calls that `rollBack` is at work on. It knows why they failed, so `settle` leaves them to it. */
  readonly #rollingBack = new Set<number>();
  /** The calls whose failure to be taken back is in the log. */
  readonly #logged = new Set<number>();
  #settling = Promise.resolve();
  #waiting: Promise<void> | undefined;
  #watch: NodeJS.Timeout | undefined;
  #prunedAt = 0;

  constructor(store: Store, spares: SpareConnections) {
    this.#store = store;
    this.#spares = spares;
  }

  /** Ends a call that must not stay. Gives what stays of it all the same, or undefined if it must wait for the database. */
  async rollBack(ledger: Ledger, end: CallEnd): Promise<Changes | undefined> {
    const id = ledger.id ?? 0;
    this.#rollingBack.add(id);
    try {
      await ledger.abandon();
      return await this.#takeBack(id, ledger.holder, OWN_LOCK_SECONDS, end).catch((error) => this.#log(id, error));
    } finally {
      this.#rollingBack.delete(id);
    }
  }

  /** Takes back the calls that were cut off before now. It never fails: what cannot be done yet is tried the next time. */
  settle(): Promise<void> {
    this.#waiting ??= this.#settling.then(() => {
      this.#waiting = undefined;
      return this.#settle().catch((error: unknown) => void (explainDatabaseError(error) ?? logError(error)));
    });
    this.#settling = this.#waiting;
    return this.#settling;
  }

  /** Settles now and every few seconds, so that a killed call's writes do not stay live while any Toolroom is open. */
  watch(): void {
    void this.settle();
    this.#watch = setInterval(() => this.settle(), WATCH_EVERY_MS).unref();
  }

  /** Drops old records, at most once a minute unless `isDue`, as it is after a large one. */
  async prune(isDue = false): Promise<void> {
    if (!isDue && Date.now() - this.#prunedAt < PRUNE_EVERY_MS) return;
    this.#prunedAt = Date.now();
    await prune(this.#store.db).catch(logError);
  }

  async close(): Promise<void> {
    clearInterval(this.#watch);
    await this.#settling;
  }

  async #settle(): Promise<void> {
    const store = this.#store;
    if (closedGate(store)) return;
    const calls = await store.own.rows<{ id: string; holder: string }>(sql`${cutOffCalls(store)} ORDER BY id DESC`);
    for (const { id, holder } of calls.filter((call) => !this.#rollingBack.has(Number(call.id))))
      await this.#takeBack(Number(id), holder, 0).catch((error) => this.#log(Number(id), error));
  }

  #log(id: number, error: unknown): undefined {
    if (!this.#logged.has(id)) logError(error);
    this.#logged.add(id);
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
