import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { HeldConnection } from '../store/database.ts';
import { raw, sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

const WAIT_SECONDS = raw('30');

// Named locks are shared by all of a server's databases, and a name takes 64 characters.
const lockName = sql`LEFT(CONCAT('toolroom-save-', SHA2(CONCAT(DATABASE(), '/{DBNICK}'), 256)), 64)`;

// Waiting here, and not each on a connection of its own, leaves the pool to the save that is under way.
const queues = new WeakMap<Store, LimitFunction>();

/**
 * Runs `work` as the store's only writer. The database frees the lock when the connection ends, so whoever gets it
 * knows that an unfinished save is dead. Writes go through the same connection, so that they cannot outlive the lock.
 */
export function withSaveLock<T>(store: Store, work: (connection: HeldConnection) => Promise<T>): Promise<T> {
  const queue = queues.get(store) ?? pLimit(1);
  queues.set(store, queue);
  return queue(async () => {
    const connection = await store.db.hold();
    try {
      const answer = await connection.first<{ got: unknown }>(
        sql`SELECT GET_LOCK(${lockName}, ${WAIT_SECONDS}) AS got`,
      );
      if (Number(answer?.got) !== 1)
        throw new Refusal('busy', 'Another save is still being written. Try again shortly.');
      return await work(connection);
    } finally {
      await connection.run(sql`DO RELEASE_LOCK(${lockName})`).then(connection.release, connection.destroy);
    }
  });
}
