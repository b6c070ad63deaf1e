import type { KeyScope } from '../../../shared/api/keys.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import { type Sql, sql } from '../database/sql.ts';
import { endStaleSignIns, isSealed } from '../people/staleSignIns.ts';
import type { Store } from '../store/store.ts';
import { countWrongKey } from './attempts.ts';
import { ACCESS_PREFIX, SESSION_PREFIX } from './secrets.ts';
import { say } from './wordings.ts';

export type Identity = { userId: number; scope: KeyScope; tokenHash: string; keyId?: number };

type KeyIdentity = Identity & { keyId: number; keyName: string };

/** Finds a key or token `s`, joined in `rows` to its user `u`, if it is still sealed with that user's password. */
async function findSealed<Row>(store: Store, columns: Sql, rows: Sql): Promise<Row | undefined> {
  const read = () =>
    store.db.first<Row & { isSealed: unknown }>(sql`SELECT ${columns}, ${isSealed(store)} AS isSealed FROM ${rows}`);
  const found = await read();
  if (!found || Number(found.isSealed)) return found;
  // This deletes it if the password has changed, and seals it if it was issued before keys had seals.
  await endStaleSignIns(store);
  const again = await read();
  return Number(again?.isSealed) ? again : undefined;
}

/** By the key itself, or by an OAuth access token of it. */
async function findKey(store: Store, secret: string): Promise<KeyIdentity | undefined> {
  const tokenHash = sha256(secret);
  const isThis = secret.startsWith(ACCESS_PREFIX)
    ? sql`s.id = (SELECT key_id FROM {DBNICK}_toolroom_token WHERE hash = ${tokenHash} AND expires_at > ${Date.now()})`
    : sql`s.hash = ${tokenHash}`;
  const key = await findSealed<KeyIdentity & { usedAt: string | null }>(
    store,
    sql`u.id AS userId, s.scope, s.id AS keyId, s.name AS keyName, s.used_at AS usedAt`,
    sql`{DBNICK}_toolroom_key s JOIN {DBNICK}_user u ON u.id = s.user_id WHERE ${isThis}`,
  );
  if (!key) return undefined;
  const { userId, scope, keyId, keyName, usedAt } = key;
  // To the minute, so that a busy agent does not write at every call.
  const minute = `${store.now().slice(0, 16)}:00`;
  if (usedAt !== minute)
    await store.db.run(sql`UPDATE {DBNICK}_toolroom_key SET used_at = ${minute} WHERE id = ${keyId}`);
  return { userId, scope, tokenHash, keyId, keyName };
}

async function refuseKey(store: Store, address: string): Promise<never> {
  await countWrongKey(store, address);
  throw new Refusal('signed_out', say.unknownKey);
}

/** Whose key or session this is. Read at every request, so that its end takes effect at once. */
export async function identify(store: Store, secret: string, address: string): Promise<Identity> {
  const tokenHash = sha256(secret);
  if (secret.startsWith(SESSION_PREFIX)) {
    const session = await findSealed<{ userId: number }>(
      store,
      sql`u.id AS userId`,
      sql`{DBNICK}_toolroom_token s JOIN {DBNICK}_user u ON u.id = s.user_id
        WHERE s.hash = ${tokenHash} AND s.expires_at > ${Date.now()}`,
    );
    if (!session) throw new Refusal('signed_out', say.signInEnded);
    return { userId: session.userId, scope: 'full', tokenHash };
  }
  // An access token was issued for `/mcp` alone.
  const key = secret.startsWith(ACCESS_PREFIX) ? undefined : await findKey(store, secret);
  return key ? { userId: key.userId, scope: key.scope, tokenHash, keyId: key.keyId } : refuseKey(store, address);
}

/** The same at `/mcp`, which takes a key or an access token. */
export async function identifyAgent(store: Store, secret: string | null, address: string): Promise<KeyIdentity> {
  const key = secret === null ? undefined : await findKey(store, secret);
  if (key) return key;
  // Access tokens expire every hour, for many clients behind one address, and that is no guessing.
  if (secret !== null && !secret.startsWith(ACCESS_PREFIX)) return refuseKey(store, address);
  throw new Refusal('signed_out', 'Sign in by OAuth, or send a personal key as a Bearer token.');
}
