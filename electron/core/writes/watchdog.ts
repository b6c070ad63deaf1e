import { noop } from 'es-toolkit';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

const LOOK_EVERY_MS = 500;

/** The tables must be unlocked, and the statement begun again once the record can be written. */
export class RecordBlocked extends Error {}

/**
 * A backup that locks all tables waits for a call's table locks, and meanwhile blocks the record's writes, which the
 * call waits for. The server sees no deadlock in that, since they are two connections. This notices it for one statement.
 */
export class Watchdog {
  readonly #store: Store;
  #isBlocked = false;

  constructor(store: Store) {
    this.#store = store;
  }

  async orLetGo(wait: Promise<unknown> | undefined): Promise<void> {
    await this.orGoOn(wait);
    if (this.#isBlocked) throw new RecordBlocked();
  }

  /** Waits, unless the record is blocked. A failure that is not waited for comes back at the record's next flush. */
  async orGoOn(wait: Promise<unknown> | undefined): Promise<void> {
    wait?.catch(noop);
    if (this.#isBlocked) return;
    let timer: NodeJS.Timeout | undefined;
    const blocked = new Promise<boolean>((resolve) => {
      let isLooking = false;
      timer = setInterval(async () => {
        // No answer to the last look means that the pool's connections are blocked too.
        if (isLooking) return resolve(true);
        isLooking = true;
        if (await this.#isWaitingForLock().catch(() => false)) resolve(true);
        isLooking = false;
      }, LOOK_EVERY_MS);
    });
    this.#isBlocked = await Promise.race([Promise.resolve(wait).then(() => false), blocked]).finally(() =>
      clearInterval(timer),
    );
  }

  async #isWaitingForLock(): Promise<boolean> {
    const waiting = await this.#store.db.first(sql`
      SELECT 1 FROM information_schema.processlist
      WHERE db = DATABASE() AND state LIKE 'Waiting for%' AND (info LIKE '%{DBNICK}_toolroom_%' OR info = 'COMMIT')`);
    return waiting !== undefined;
  }
}
