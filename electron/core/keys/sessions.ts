import { createHash, timingSafeEqual } from 'node:crypto';
import type { Actor } from '../../../shared/access/rights.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import { sql } from '../database/sql.ts';
import { readActor } from '../people/actor.ts';
import type { Store } from '../store/store.ts';
import { requireListedAddress } from './addressList.ts';
import { tryPassword } from './attempts.ts';
import { SESSION_PREFIX } from './secrets.ts';
import { issueToken } from './tokens.ts';
import { say } from './wordings.ts';

const SESSION_MS = 7 * 24 * 60 * 60 * 1000;
const FACTORY_PASSWORDS = ['admin', ''];

type Credentials = { login: string; password: string };

type Account = { id: number; passCode: string };

function matches(password: string, passCode: string): boolean {
  const typed = createHash('md5').update(password).digest('hex');
  return timingSafeEqual(Buffer.from(sha256(typed)), Buffer.from(sha256(passCode.toLowerCase())));
}

/** Gives the employee whose password this is. */
export async function checkPassword(store: Store, address: string, { login, password }: Credentials): Promise<Actor> {
  if (store.version !== '402') {
    throw new Refusal('signed_out', say.noPasswords);
  }
  // Not even from loopback, which is how a forwarded port looks. Said first, so that it gives no password away.
  if (FACTORY_PASSWORDS.includes(password)) throw new Refusal('signed_out', say.factoryPassword);
  const [account, namesake] = await store.db.rows<Account>(
    sql`SELECT id, pass_code AS passCode FROM {DBNICK}_user WHERE login = ${login.trim()} ORDER BY id`,
  );
  // By id where there is one, since the database takes many spellings for one login.
  return tryPassword(store, account ? `#${account.id}` : login.trim().toLowerCase(), address, async () => {
    if (!account || !matches(password, account.passCode)) {
      throw new Refusal('signed_out', say.wrongPassword);
    }
    if (namesake) throw new Refusal('signed_out', say.sharedLogin);
    const actor = await readActor(store, account.id);
    requireListedAddress(store, address, actor);
    return actor;
  });
}

/** Gives the token of a new session. */
export async function signIn(store: Store, address: string, credentials: Credentials): Promise<string> {
  const { id } = await checkPassword(store, address, credentials);
  return issueToken(store, SESSION_PREFIX, SESSION_MS, { userId: id, keyId: null, detail: null });
}
