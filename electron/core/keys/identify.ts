import type { KeyScope } from '../../../shared/api/keys.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { endStaleSignIns, isSealed } from '../people/staleSignIns.ts';
import { type Sql, sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { countWrongKey } from './attempts.ts';
import { hashOf, SESSION_PREFIX } from './secrets.ts';
import { say } from './wordings.ts';

export type Identity = { userId: number; scope: KeyScope; tokenHash: string };

type Found = { userId: number; scope: KeyScope; keyId: number | null; usedAt: string | null; isSealed: unknown };

function lookUp(store: Store, secret: string): Sql {
  const hash = hashOf(secret);
  if (secret.startsWith(SESSION_PREFIX)) {
    return sql`
      SELECT u.id AS userId, 'full' AS scope, NULL AS keyId, NULL AS usedAt, ${isSealed(store)} AS isSealed
      FROM {DBNICK}_toolroom_token s JOIN {DBNICK}_user u ON u.id = s.user_id
      WHERE s.hash = ${hash} AND s.expires_at > ${Date.now()}`;
  }
  return sql`
    SELECT u.id AS userId, s.scope, s.id AS keyId, s.used_at AS usedAt, ${isSealed(store)} AS isSealed
    FROM {DBNICK}_toolroom_key s JOIN {DBNICK}_user u ON u.id = s.user_id WHERE s.hash = ${hash}`;
}

async function find(store: Store, secret: string): Promise<Found | undefined> {
  const found = await store.db.first<Found>(lookUp(store, secret));
  if (!found || Number(found.isSealed)) return found;
  await endStaleSignIns(store);
  return store.db.first<Found>(lookUp(store, secret));
}

/** Whose key or session this is. Read at every request, so that its end takes effect at once. */
export async function identify(store: Store, secret: string, address: string): Promise<Identity> {
  const found = await find(store, secret);
  if (!found || !Number(found.isSealed)) {
    if (secret.startsWith(SESSION_PREFIX)) throw new Refusal('signed_out', say.signInEnded);
    await countWrongKey(store, address);
    throw new Refusal(
      'signed_out',
      'This key is unknown or revoked. Keys also end when their holder is blocked or given a new password. Check that it was copied whole, or get a new one.',
    );
  }
  // To the minute, so that a busy agent does not write at every call.
  const minute = `${store.now().slice(0, 16)}:00`;
  if (found.keyId !== null && found.usedAt !== minute)
    await store.db.run(sql`UPDATE {DBNICK}_toolroom_key SET used_at = ${minute} WHERE id = ${found.keyId}`);
  return { userId: found.userId, scope: found.scope, tokenHash: hashOf(secret) };
}
