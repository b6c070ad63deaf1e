import { Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { Slots } from '../../base/slots.ts';
import { CONNECTIONS_PER_CALL } from './connectionLimit.ts';
import type { Database, HeldConnection } from './database.ts';
import { raw, type Sql, sql } from './sql.ts';

export type NamedLock = {
  name: string;
  waitSeconds: number;
  busyMessage: Wording | string;
  /** The work does not use the lock's connection, so a login that has none to spare may use it for a call. */
  isOnlyKept?: boolean;
};

// Waiting here, and not each on a connection of its own, leaves the pool to the work that is under way.
const queues = new WeakMap<Database, Map<string, Slots>>();

function queueOf(db: Database, { name, waitSeconds, busyMessage }: NamedLock): Slots {
  const named = queues.get(db) ?? new Map<string, Slots>();
  const queue = named.get(name) ?? new Slots({ size: 1, maxWaiting: 1000, maxWaitMs: waitSeconds * 1000, busyMessage });
  queues.set(db, named.set(name, queue));
  return queue;
}

/** Named locks are shared by all of a server's databases, and a name takes 64 characters. */
export function lockName(name: Sql): Sql {
  return sql`LEFT(CONCAT('toolroom-', ${name}, '-', SHA2(CONCAT(DATABASE(), '/{DBNICK}'), 256)), 64)`;
}

/**
 * Runs `work` while no other process of this store runs work under the same name. The database frees the lock when the
 * connection ends, so writes that go through that connection cannot outlive it.
 */
export function withNamedLock<T>(
  db: Database,
  lock: NamedLock,
  work: (connection: HeldConnection) => Promise<T>,
): Promise<T> {
  const name = lockName(raw(`'${lock.name}'`));
  return queueOf(db, lock).run(async () => {
    const connection = await db.hold();
    try {
      const answer = await connection.first<{ got: unknown }>(
        sql`SELECT GET_LOCK(${name}, ${raw(String(lock.waitSeconds))}) AS got`,
      );
      if (Number(answer?.got) !== 1) throw new Refusal('busy', lock.busyMessage);
      if (lock.isOnlyKept && db.limit.allowed <= CONNECTIONS_PER_CALL + 1) connection.share();
      return await work(connection);
    } finally {
      await connection.run(sql`DO RELEASE_LOCK(${name})`).then(connection.release, connection.destroy);
    }
  });
}
