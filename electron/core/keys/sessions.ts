import { createHash, timingSafeEqual } from 'node:crypto';
import { Refusal } from '../../../shared/util/refusal.ts';
import { readActor } from '../people/actor.ts';
import { sealOf } from '../people/staleSignIns.ts';
import { sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { requireListedAddress } from './addressList.ts';
import { tryPassword } from './attempts.ts';
import { hashOf, newSecret, SESSION_PREFIX } from './secrets.ts';
import { say } from './wordings.ts';

const SESSION_MS = 7 * 24 * 60 * 60 * 1000;
const KNOWN_TO_ALL = ['admin', ''];

type Credentials = { login: string; password: string };

type Account = { id: number; passCode: string };

function matches(password: string, passCode: string): boolean {
  const typed = createHash('md5').update(password).digest('hex');
  return timingSafeEqual(Buffer.from(hashOf(typed)), Buffer.from(hashOf(passCode.toLowerCase())));
}

async function startSession(store: Store, { id, passCode }: Account): Promise<string> {
  const token = newSecret(SESSION_PREFIX);
  const hash = hashOf(token);
  await store.db.run(sql`
    INSERT INTO {DBNICK}_toolroom_token (hash, user_id, password_seal, expires_at)
    VALUES (${hash}, ${id}, ${sealOf(hash, passCode)}, ${Date.now() + SESSION_MS})`);
  return token;
}

/** Checks a password and returns the token of a new session. */
export async function signIn(store: Store, address: string, { login, password }: Credentials): Promise<string> {
  if (store.version !== '402') {
    throw new Refusal('signed_out', say.noPasswords);
  }
  // Not even from loopback, which is how a forwarded port looks. Said first, so that it gives no password away.
  if (KNOWN_TO_ALL.includes(password)) {
    throw new Refusal(
      'signed_out',
      'The factory password and an empty one never sign in over the network. On the server\'s own computer, run "toolroom key issue NAME --for LOGIN", and sign in with that key.',
    );
  }
  const [account, namesake] = await store.db.rows<Account>(
    sql`SELECT id, pass_code AS passCode FROM {DBNICK}_user WHERE login = ${login.trim()} ORDER BY id`,
  );
  // By id where there is one, since the database takes many spellings for one login.
  return tryPassword(store, account ? `#${account.id}` : login.trim().toLowerCase(), address, async () => {
    if (!account || !matches(password, account.passCode)) {
      throw new Refusal('signed_out', say.wrongPassword);
    }
    if (namesake) throw new Refusal('signed_out', say.sharedLogin);
    requireListedAddress(store, address, await readActor(store, account.id));
    return startSession(store, account);
  });
}

export async function signOut(store: Store, tokenHash: string): Promise<null> {
  await store.db.run(sql`DELETE FROM {DBNICK}_toolroom_token WHERE hash = ${tokenHash}`);
  return null;
}
