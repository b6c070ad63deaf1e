import mysql from 'mysql2';
import { RateLimiterMySQL } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/util/refusal.ts';
import { hashOf } from '../core/keys/secrets.ts';
import { driverOptions } from '../core/store/database.ts';
import type { Store } from '../core/store/store.ts';

const WINDOW_SECONDS = 15 * 60;

/** Failures allowed within the window. The narrowest is the lowest, so that one guesser cannot shut a colleague out. */
const ALLOWED = { accountAtAddress: 5, address: 30, account: 100, keysAtAddress: 10 };

type Counter = [kind: keyof typeof ALLOWED, subject: string];

/** Counts failed sign-ins in the database, for all the servers of a store together. */
export class Attempts {
  readonly #pool: mysql.Pool;
  readonly #limiter: RateLimiterMySQL;

  constructor({ address, db }: Store) {
    // The library speaks the driver's callback API.
    this.#pool = mysql.createPool({ ...driverOptions(address), bigNumberStrings: false, connectionLimit: 2 });
    this.#limiter = new RateLimiterMySQL({
      storeClient: this.#pool,
      storeType: 'pool',
      dbName: address.database,
      tableName: `${db.nick}_toolroom_attempt`,
      tableCreated: true,
      points: Math.max(...Object.values(ALLOWED)),
      duration: WINDOW_SECONDS,
    });
  }

  /** Counts the attempt before it is made, so that parallel guesses cannot outrun the count. A success is taken back. */
  async tryPassword<T>(account: string, address: string, attempt: () => Promise<T>): Promise<T> {
    const pair: Counter = ['accountAtAddress', `${address} ${account}`];
    const wider: Counter[] = [
      ['address', address],
      ['account', account],
    ];
    for (const counter of [pair, ...wider]) await this.#count(counter);
    const result = await attempt();
    await this.#limiter.delete(keyOf(pair));
    for (const counter of wider) await this.#limiter.reward(keyOf(counter));
    return result;
  }

  /** A key cannot be guessed, so only wrong ones are counted, and a colleague's stale key stops nobody's good one. */
  countWrongKey(address: string): Promise<void> {
    return this.#count(['keysAtAddress', address]);
  }

  close(): Promise<void> {
    return this.#pool.promise().end();
  }

  async #count(counter: Counter): Promise<void> {
    const { consumedPoints, msBeforeNext } = await this.#limiter.penalty(keyOf(counter));
    if (consumedPoints <= ALLOWED[counter[0]]) return;
    const minutes = Math.ceil(msBeforeNext / 60_000);
    throw new Refusal(
      'busy',
      `Too many failed sign-ins. Try again in ${minutes} minute(s), or use a valid personal key.`,
    );
  }
}

/** Hashed, because people type their password into the login field. */
function keyOf([kind, subject]: Counter): string {
  return `${kind}:${hashOf(subject)}`;
}
