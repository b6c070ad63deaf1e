import { type Actor, OWNER_ID } from '../../../shared/access/rights.ts';
import type { IssuedKey, KeyScope, PersonalKey } from '../../../shared/api/keys.ts';
import { Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import { type Sql, sql } from '../database/sql.ts';
import { readActor, userIdOfLogin } from '../people/actor.ts';
import { endStaleSignIns, passwordOf, sealOf } from '../people/staleSignIns.ts';
import { requireState, type Store } from '../store/store.ts';
import { KEY_PREFIX, newSecret } from './secrets.ts';
import { say } from './wordings.ts';

const KEYS_PER_PERSON = 100;

function managedBy(actor: Actor): Sql {
  return actor.id === OWNER_ID ? sql`TRUE` : sql`user_id = ${actor.id}`;
}

export async function listKeys(store: Store, actor: Actor): Promise<PersonalKey[]> {
  await endStaleSignIns(store);
  return store.own.rows<PersonalKey>(sql`
    SELECT k.id, k.user_id AS userId, COALESCE(u.login, CONCAT('#', k.user_id)) AS login, k.name, k.scope, k.hint,
      k.issuer, k.issued_at AS issuedAt, k.used_at AS usedAt
    FROM {DBNICK}_toolroom_key k LEFT JOIN {DBNICK}_user u ON u.id = k.user_id
    WHERE ${managedBy(actor)} ORDER BY k.id DESC`);
}

/**
 * An issuer sees the secret and so can act as its holder, with whatever rights the holder gains later and whatever
 * modules keep private to them. Only the owner can gain nothing by that.
 */
async function holderOf(store: Store, actor: Actor, login = actor.login): Promise<Actor> {
  if (login === actor.login) return actor;
  if (actor.id !== OWNER_ID) {
    throw new Refusal('denied', say.onlyOwner);
  }
  const userId = await userIdOfLogin(store, login).catch((error: unknown) => {
    // `signed_out` would tell the caller that their own sign-in has ended.
    throw error instanceof Refusal ? new Refusal('not_found', wordingOf(error)) : error;
  });
  return readActor(store, userId);
}

type NewKey = { name: string; scope: KeyScope; issuer: string; isGrant: boolean };

async function addKey(store: Store, holder: Actor, { name, scope, issuer, isGrant }: NewKey): Promise<IssuedKey> {
  const held = await store.db.first<{ count: string }>(
    sql`SELECT COUNT(*) AS count FROM {DBNICK}_toolroom_key WHERE user_id = ${holder.id}`,
  );
  if (Number(held?.count) >= KEYS_PER_PERSON)
    throw new Refusal('too_large', say.tooMany(holder.login, KEYS_PER_PERSON));
  const secret = newSecret(KEY_PREFIX);
  const hash = sha256(secret);
  const { insertId } = await store.db.run(sql`
    INSERT INTO {DBNICK}_toolroom_key (hash, user_id, name, scope, hint, issuer, issued_at, password_seal)
    SELECT ${hash}, u.id, ${name}, ${scope}, ${isGrant ? '' : secret.slice(-4)}, ${issuer}, ${store.now()},
      ${sealOf(hash, passwordOf(store))}
    FROM {DBNICK}_user u WHERE u.id = ${holder.id}`);
  return { id: Number(insertId), login: holder.login, name, scope, secret };
}

export async function issueKey(
  store: Store,
  actor: Actor,
  { name, scope, login }: { name: string; scope: KeyScope; login?: string },
): Promise<IssuedKey> {
  requireState(store);
  return addKey(store, await holderOf(store, actor, login), { name, scope, issuer: actor.login, isGrant: false });
}

/** An OAuth grant is a key whose secret nobody has: its client gets tokens that name it. */
export async function issueGrant(store: Store, userId: number, name: string, scope: KeyScope): Promise<number> {
  const holder = await readActor(store, userId);
  return (await addKey(store, holder, { name, scope, issuer: holder.login, isGrant: true })).id;
}

export async function revokeKey(store: Store, actor: Actor, id: number): Promise<null> {
  requireState(store);
  const { affectedRows } = await store.db.run(
    sql`DELETE FROM {DBNICK}_toolroom_key WHERE id = ${id} AND ${managedBy(actor)}`,
  );
  if (affectedRows === 0) throw new Refusal('not_found', say.noKey(id));
  return null;
}
