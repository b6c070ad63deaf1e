import { sha256 } from '../../base/sha256.ts';
import { sql } from '../database/sql.ts';
import { isSealed, passwordOf, sealOf } from '../people/staleSignIns.ts';
import type { Store } from '../store/store.ts';
import { newSecret } from './secrets.ts';

/** A secret that expires. It ends with its holder's password, and with its key if it names one. */
export type Token<Detail> = { userId: number; keyId: number | null; detail: Detail };

export async function issueToken(store: Store, prefix: string, lifeMs: number, token: Token<unknown>): Promise<string> {
  const secret = newSecret(prefix);
  await keepToken(store, secret, lifeMs, token);
  return secret;
}

/** A secret that is kept already stays as it is. */
export async function keepToken(store: Store, secret: string, lifeMs: number, token: Token<unknown>): Promise<void> {
  const hash = sha256(secret);
  await store.db.run(sql`
    INSERT INTO {DBNICK}_toolroom_token (hash, user_id, key_id, password_seal, detail, expires_at)
    SELECT ${hash}, u.id, ${token.keyId}, ${sealOf(hash, passwordOf(store))}, ${JSON.stringify(token.detail)},
      ${Date.now() + lifeMs}
    FROM {DBNICK}_user u WHERE u.id = ${token.userId}
    ON DUPLICATE KEY UPDATE hash = ${hash}`);
}

/** `prefix` says what kind it must be, and so what its detail is. */
export async function readToken<Detail>(
  store: Store,
  prefix: string,
  secret: string,
): Promise<Token<Detail> | undefined> {
  if (!secret.startsWith(prefix)) return undefined;
  const row = await store.db.first<Token<string>>(sql`
    SELECT s.user_id AS userId, s.key_id AS keyId, s.detail
    FROM {DBNICK}_toolroom_token s JOIN {DBNICK}_user u ON u.id = s.user_id
      LEFT JOIN {DBNICK}_toolroom_key k ON k.id = s.key_id
    WHERE s.hash = ${sha256(secret)} AND s.expires_at > ${Date.now()} AND k.id <=> s.key_id AND ${isSealed(store)}`);
  return row && { ...row, detail: JSON.parse(row.detail) };
}

export async function setTokenDetail(store: Store, secret: string, detail: unknown): Promise<void> {
  await store.db.run(
    sql`UPDATE {DBNICK}_toolroom_token SET detail = ${JSON.stringify(detail)} WHERE hash = ${sha256(secret)}`,
  );
}

/** Lets it live `lifeMs` more at most. False if it has ended. */
export async function shortenToken(store: Store, secret: string, lifeMs: number): Promise<boolean> {
  const { affectedRows } = await store.db.run(sql`
    UPDATE {DBNICK}_toolroom_token SET expires_at = LEAST(expires_at, ${Date.now() + lifeMs}) WHERE hash = ${sha256(secret)}`);
  return affectedRows > 0;
}

/** True for the one request, on any server, that ended it. */
export async function endToken(store: Store, hash: string): Promise<boolean> {
  return (await store.db.run(sql`DELETE FROM {DBNICK}_toolroom_token WHERE hash = ${hash}`)).affectedRows > 0;
}
