import { Refusal } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import { list, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

const WINDOW_MS = 15 * 60_000;

/** Failures allowed in the window. One address hits its own limit first, so a guesser cannot lock a colleague out. */
const ALLOWED = { accountAtAddress: 5, address: 30, account: 100, keysAtAddress: 10 };

type Counter = [kind: keyof typeof ALLOWED, subject: string];

/** Hashed, because people type their password into the login field. */
function keyOf([kind, subject]: Counter): string {
  return `${kind}:${sha256(subject)}`;
}

/** Counts in the database, for all the servers of a store together. */
async function count({ db }: Store, counter: Counter): Promise<void> {
  const [key, now] = [keyOf(counter), Date.now()];
  // LAST_INSERT_ID hands back the count as this statement left it, whatever others add meanwhile.
  const { insertId } = await db.run(sql`
    INSERT INTO {DBNICK}_toolroom_attempt (\`key\`, points, expire) VALUES (${key}, 1, ${now + WINDOW_MS})
    ON DUPLICATE KEY UPDATE points = LAST_INSERT_ID(IF(expire > ${now}, points + 1, 1)),
      expire = IF(expire > ${now}, expire, ${now + WINDOW_MS})`);
  if (Number(insertId) <= ALLOWED[counter[0]]) return;
  const row = await db.first<{ expire: string }>(
    sql`SELECT expire FROM {DBNICK}_toolroom_attempt WHERE \`key\` = ${key}`,
  );
  const minutes = Math.ceil((Number(row?.expire ?? now) - Date.now()) / 60_000);
  throw new Refusal('busy', say.tooManyAttempts(minutes));
}

/** Counts the attempt before it is made, so that parallel guesses cannot outrun the count. A success is taken back. */
export async function tryPassword<T>(
  store: Store,
  account: string,
  address: string,
  attempt: () => Promise<T>,
): Promise<T> {
  const pair: Counter = ['accountAtAddress', `${address} ${account}`];
  const wider: Counter[] = [
    ['address', address],
    ['account', account],
  ];
  for (const counter of [pair, ...wider]) await count(store, counter);
  const result = await attempt();
  await store.db.run(sql`
    UPDATE {DBNICK}_toolroom_attempt SET points = IF(\`key\` = ${keyOf(pair)}, 0, GREATEST(points - 1, 0))
    WHERE \`key\` IN (${list([pair, ...wider].map(keyOf))})`);
  return result;
}

/** A key cannot be guessed, so only wrong ones are counted, and a colleague's stale key stops nobody's good one. */
export function countWrongKey(store: Store, address: string): Promise<void> {
  return count(store, ['keysAtAddress', address]);
}
