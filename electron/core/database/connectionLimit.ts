import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'mysql2';
import { Refusal } from '../../../shared/util/refusal.ts';
import { isOverConnectionLimit } from './databaseErrors.ts';
import { say } from './wordings.ts';

/** One for the module, one for its record and one for its table locks. */
export const CONNECTIONS_PER_CALL = 3;
/** Under this limit, a call and a few of the shop's visitors are enough to reach it. */
export const COMFORTABLE_LIMIT = 10;
const PATIENCE_MS = 10_000;
const LONGEST_PAUSE_MS = 100;
const REMEMBERED_MS = 5000;

/**
 * Keeps within the connections that the host allows the login. The shop's own pages and other Toolrooms usually sign in
 * with the same login, so what is free can be learnt only by asking.
 */
export class ConnectionLimit {
  /** The login's `max_user_connections`. */
  allowed = Number.POSITIVE_INFINITY;
  /** Connections that hold nothing but a named lock just now, and can run others' statements meanwhile. */
  readonly lent = new Set<Connection>();
  readonly #idleClosers = new Set<() => void>();
  #refusedAt = 0;
  #waiting = 0;

  /** Half of the connections are left to the shop. */
  get callsAtOnce(): number {
    return Math.max(1, Math.floor(this.allowed / 2 / CONNECTIONS_PER_CALL));
  }

  /** A connection should not be opened if another will do, nor stay idle for long. */
  get isScarce(): boolean {
    return this.allowed < COMFORTABLE_LIMIT || Date.now() - this.#refusedAt < REMEMBERED_MS;
  }

  get isAwaited(): boolean {
    return this.#waiting > 0;
  }

  /** `close` is called when the server has refused a connection. */
  onRefusal(close: () => void): void {
    this.#idleClosers.add(close);
  }

  /** Tries again while the server has no connection to give, and makes room by closing the idle ones. */
  async patiently<T>(connect: () => Promise<T>, patienceMs = PATIENCE_MS): Promise<T> {
    const deadline = Date.now() + patienceMs;
    for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      try {
        return await connect();
      } catch (error) {
        if (!isOverConnectionLimit(error)) throw error;
        if (Date.now() > deadline) throw new Refusal('busy', say.noConnectionLeft((error as Error).message));
      }
      this.#refusedAt = Date.now();
      for (const close of this.#idleClosers) close();
      this.#waiting++;
      await sleep(pauseMs);
      this.#waiting--;
    }
  }
}
