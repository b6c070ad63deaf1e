import { setImmediate } from 'node:timers/promises';
import { SCARCE_IDLE_MS } from '../database/connectionPool.ts';
import type { Store } from '../store/store.ts';
import { ModuleConnection } from './moduleConnection.ts';

const MAX_SPARE = 4;
/** After this long a connection may have been dropped unnoticed, or the clocks may have changed. */
const FRESH_MS = 5000;
/** The shop has few connections to spare. */
const IDLE_MS = 15_000;

/** Keeps clean connections ready, so that wiping one is never part of a call's wait. */
export class SpareConnections {
  readonly #store: Store;
  readonly #clean: ModuleConnection[] = [];
  readonly #preparing = new Set<Promise<void>>();
  readonly #idle = setTimeout(() => this.#closeSpares(), IDLE_MS).unref();
  readonly #scarce = setTimeout(() => this.#store.db.limit.isScarce && this.#closeSpares(), SCARCE_IDLE_MS).unref();

  constructor(store: Store) {
    this.#store = store;
    store.db.limit.onRefusal(() => this.#closeSpares());
  }

  warmUp(): void {
    if (this.#clean.length + this.#preparing.size > 0 || this.#store.db.limit.isScarce) return;
    const connection = new ModuleConnection(this.#store);
    this.#keep(connection, connection.setUp());
  }

  take(): Promise<ModuleConnection> {
    return this.#store.db.limit.patiently(() => this.#take());
  }

  async #take(): Promise<ModuleConnection> {
    const isWorthWaiting = this.#preparing.size > (this.#store.db.limit.isScarce ? 0 : 1);
    if (this.#clean.length === 0 && isWorthWaiting) await Promise.race(this.#preparing);
    for (let spare = this.#clean.pop(); spare; spare = this.#clean.pop()) {
      if (spare.cleanedAt <= this.#store.db.watch.lostAt) spare.close();
      else if (Date.now() - spare.cleanedAt > FRESH_MS) await spare.setUp().catch(() => spare.kill());
      if (spare.isAlive) return spare;
    }
    const connection = new ModuleConnection(this.#store);
    try {
      await connection.setUp();
      return connection;
    } catch (error) {
      await connection.kill();
      throw error;
    }
  }

  /** Resolves once the connection holds nothing of its last call. The call's answer goes out first. */
  giveBack(connection: ModuleConnection): Promise<void> {
    return this.#keep(
      connection,
      setImmediate().then(() => connection.wipe()),
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.#preparing);
    clearTimeout(this.#idle);
    this.#closeSpares();
  }

  #closeSpares(): void {
    for (const connection of this.#clean.splice(0)) connection.close();
  }

  #keep(connection: ModuleConnection, preparation: Promise<void>): Promise<void> {
    const kept = preparation
      .then(() => {
        this.#idle.refresh();
        if (this.#store.db.limit.isScarce) this.#scarce.refresh();
        if (this.#clean.length < MAX_SPARE) this.#clean.push(connection);
        else connection.close();
      })
      .catch(() => connection.kill())
      .finally(() => this.#preparing.delete(kept));
    this.#preparing.add(kept);
    return kept;
  }
}
