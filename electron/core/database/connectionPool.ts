import { remove } from 'es-toolkit';
import type { Connection } from 'mysql2';
import { Refusal } from '../../../shared/util/refusal.ts';
import { Slots } from '../../base/slots.ts';
import { type ConnectionWatch, hangUp, socketOf } from './connectionWatch.ts';
import { say } from './wordings.ts';

const IDLE_MS = 15_000;
/** Where connections are scarce, an idle one is one that the shop cannot have. */
export const SCARCE_IDLE_MS = 250;

export type PoolOptions = {
  size: number;
  /** How many connections stay open however long they are idle. */
  kept: number;
  /** Run on each new connection. */
  setUp: string;
};

type Idle = { connection: Connection; since: number };

/** The driver's own pool has no end to its queue's wait, and cannot close or drop connections that have gone silent. */
export class ConnectionPool {
  readonly #watch: ConnectionWatch;
  readonly #options: PoolOptions;
  readonly #slots: Slots;
  readonly #idle: Idle[] = [];
  /** They keep a named lock for someone, so they stay open while they are idle. */
  readonly pinned = new Set<Connection>();
  readonly #inUse = new Set<Connection>();
  readonly #timer = setInterval(() => this.#closeIdle(), IDLE_MS / 3).unref();
  readonly #scarceTimer = setTimeout(() => this.#watch.limit.isScarce && this.#closeAllIdle(), SCARCE_IDLE_MS).unref();
  #isClosed = false;

  constructor(watch: ConnectionWatch, options: PoolOptions) {
    this.#watch = watch;
    this.#options = options;
    watch.limit.onRefusal(() => this.#closeAllIdle());
    const busyMessage = say.connectionsInUse;
    this.#slots = new Slots({ size: options.size, maxWaiting: 10_000, maxWaitMs: 60_000, busyMessage });
  }

  async take(): Promise<Connection> {
    await this.#slots.take();
    try {
      if (this.#isClosed) throw new Refusal('no_connection', say.closed);
      const connection = (await this.#takeIdle()) ?? (await this.#open());
      this.#inUse.add(connection);
      return connection;
    } catch (error) {
      this.#slots.giveBack();
      throw error;
    }
  }

  giveBack(connection: Connection): void {
    if (!this.#inUse.delete(connection)) return;
    const { limit } = this.#watch;
    if (limit.isScarce) this.#scarceTimer.refresh();
    if (this.#isClosed || (limit.isAwaited && !this.pinned.has(connection))) hangUp(connection);
    else if (socketOf(connection).writable) this.#idle.push({ connection, since: Date.now() });
    this.#slots.giveBack();
  }

  /** A statement under way may finish. Its connection closes when it is given back. */
  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    this.#closeAllIdle();
  }

  #closeAllIdle(): void {
    const unpinned = remove(this.#idle, ({ connection }) => this.#isClosed || !this.pinned.has(connection));
    for (const { connection } of unpinned) hangUp(connection);
  }

  async #takeIdle(): Promise<Connection | undefined> {
    for (let idle = this.#idle.pop(); idle; idle = this.#idle.pop()) {
      const { connection, since } = idle;
      const isOpen = socketOf(connection).writable && since > this.#watch.lostAt;
      if (isOpen && (Date.now() - since < IDLE_MS || (await this.#answers(connection)))) return connection;
      hangUp(connection);
    }
    return undefined;
  }

  #answers(connection: Connection): Promise<boolean> {
    return this.#watch.during(connection, connection.promise().ping()).then(
      () => true,
      () => false,
    );
  }

  async #open(): Promise<Connection> {
    const connection = await this.#watch.connect();
    try {
      await this.#watch.during(connection, connection.promise().query(this.#options.setUp));
      return connection;
    } catch (error) {
      hangUp(connection);
      throw error;
    }
  }

  #closeIdle(): void {
    if (this.pinned.size > 0) return;
    const old = this.#idle.filter(({ since }) => Date.now() - since >= IDLE_MS).length;
    for (const { connection } of this.#idle.splice(0, Math.min(old, this.#idle.length - this.#options.kept)))
      hangUp(connection);
  }
}
