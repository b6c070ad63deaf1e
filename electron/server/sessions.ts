import { createHash, timingSafeEqual } from 'node:crypto';
import { Refusal } from '../../shared/util/refusal.ts';
import { hashOf, newSecret, SESSION_PREFIX } from '../core/keys/secrets.ts';
import { readActor } from '../core/people/actor.ts';
import { sql } from '../core/store/sql.ts';
import type { Store } from '../core/store/store.ts';
import type { Attempts } from './attempts.ts';
import type { Peer } from './exposure.ts';

const SESSION_MS = 7 * 24 * 60 * 60 * 1000;
const KNOWN_TO_ALL = ['admin', ''];

export type Credentials = { login: string; password: string };

type Account = { id: number; passCode: string };

/** Ties a session to the password that began it, so that a new password ends it. Useless without the token. */
function sealOf(token: string, passCode: string): string {
  return hashOf(`${token} ${passCode}`);
}

function matches(password: string, passCode: string): boolean {
  const typed = createHash('md5').update(password).digest('hex');
  return timingSafeEqual(Buffer.from(hashOf(typed)), Buffer.from(hashOf(passCode.toLowerCase())));
}

async function startSession(store: Store, account: Account, isLoopbackOnly: boolean): Promise<string> {
  // Refuses someone who is blocked.
  await readActor(store, account.id);
  const token = newSecret(SESSION_PREFIX);
  await store.db.run(sql`DELETE FROM {DBNICK}_toolroom_session WHERE expires_at < ${Date.now()}`);
  await store.db.run(sql`
    INSERT INTO {DBNICK}_toolroom_session (hash, user_id, password_seal, loopback_only, expires_at)
    VALUES (${hashOf(token)}, ${account.id}, ${sealOf(token, account.passCode)}, ${isLoopbackOnly}, ${Date.now() + SESSION_MS})`);
  return token;
}

/** Checks a password and returns the token of a new session. */
export async function signIn(
  store: Store,
  attempts: Attempts,
  peer: Peer,
  { login, password }: Credentials,
): Promise<string> {
  if (store.version !== '402') {
    throw new Refusal(
      'signed_out',
      'This store keeps no passwords that Toolroom can check. Sign in with a personal key.',
    );
  }
  const isKnownToAll = KNOWN_TO_ALL.includes(password);
  // Said before anything is read, so that it tells nobody whether the password is right.
  if (isKnownToAll && !peer.isLoopback) {
    throw new Refusal(
      'signed_out',
      "The factory password and an empty one work only on the server's own computer. Use a personal key, or have the owner set a new password.",
    );
  }
  const [account, namesake] = await store.db.rows<Account>(
    sql`SELECT id, pass_code AS passCode FROM {DBNICK}_user WHERE login = ${login.trim()} ORDER BY id`,
  );
  // By id where there is one, since the database takes many spellings for one login.
  return attempts.tryPassword(account ? `#${account.id}` : login.trim().toLowerCase(), peer.address, async () => {
    if (!account || !matches(password, account.passCode)) {
      throw new Refusal('signed_out', 'The login or the password is wrong. Check both and try again.');
    }
    if (namesake)
      throw new Refusal('signed_out', 'Several users have this login. Ask the owner to rename all but one.');
    return startSession(store, account, isKnownToAll);
  });
}

export async function userIdOfSession(store: Store, token: string, peer: Peer): Promise<number | undefined> {
  if (store.version !== '402') return undefined;
  const session = await store.db.first<Account & { seal: string; isLoopbackOnly: number }>(sql`
    SELECT u.id, u.pass_code AS passCode, s.password_seal AS seal, s.loopback_only AS isLoopbackOnly
    FROM {DBNICK}_toolroom_session s JOIN {DBNICK}_user u ON u.id = s.user_id
    WHERE s.hash = ${hashOf(token)} AND s.expires_at > ${Date.now()}`);
  const isLive =
    session?.seal === sealOf(token, session?.passCode ?? '') && (peer.isLoopback || !session.isLoopbackOnly);
  return isLive ? session.id : undefined;
}

export async function signOut(store: Store, token: string): Promise<null> {
  await store.db.run(sql`DELETE FROM {DBNICK}_toolroom_session WHERE hash = ${hashOf(token)}`);
  return null;
}
