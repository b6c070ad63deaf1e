import { list, type Sql, sql, table } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

const SIGN_IN_TABLES = ['toolroom_key', 'toolroom_token'];

/** The password's hash, or its public key, in the user row `u`. */
export function passwordOf(store: Store): Sql {
  return store.version === '402' ? sql`u.pass_code` : sql`u.pass_key`;
}

/** Ties a key or token to its holder's password, so that a change shows whichever program made it. */
export function sealOf(hash: Sql | string, password: Sql | string): Sql {
  return sql`UNHEX(SHA2(CONCAT_WS('', CAST(${hash} AS BINARY), ${password}), 256))`;
}

/** True where the key or token row `s` may still sign in as the user row `u`. */
export function isSealed(store: Store): Sql {
  return sql`(u.is_blocked = 0 AND s.password_seal <=> ${sealOf(sql`s.hash`, passwordOf(store))})`;
}

/**
 * Deletes the keys and sessions of people who are blocked or have a new password, so that taking the change back
 * revives none. A missing user row ends nothing: the table may be in the middle of a restore.
 */
export async function endStaleSignIns(store: Store): Promise<void> {
  for (const name of SIGN_IN_TABLES) {
    const stale = await store.own.rows<{ hash: string }>(sql`
      SELECT s.hash FROM ${table(name)} s JOIN {DBNICK}_user u ON u.id = s.user_id WHERE NOT ${isSealed(store)}`);
    if (stale.length === 0) continue;
    const named = sql`s.hash IN (${list(stale.map(({ hash }) => hash))})`;
    // A key from the first release has no seal yet. It gets one, and stays unless its holder is blocked.
    await store.db.run(sql`
      UPDATE ${table(name)} s JOIN {DBNICK}_user u ON u.id = s.user_id
      SET s.password_seal = ${sealOf(sql`s.hash`, passwordOf(store))} WHERE ${named} AND s.password_seal IS NULL`);
    await store.db.run(sql`
      DELETE s FROM ${table(name)} s JOIN {DBNICK}_user u ON u.id = s.user_id WHERE ${named} AND NOT ${isSealed(store)}`);
  }
}

/** A person who sets their own password keeps their keys, and loses their sessions. */
export async function keepKeysThrough(store: Store, userId: number, newPassCode: string): Promise<void> {
  await store.db.run(sql`
    UPDATE {DBNICK}_toolroom_key SET password_seal = ${sealOf(sql`hash`, newPassCode)} WHERE user_id = ${userId}`);
  await store.db.run(sql`
    UPDATE {DBNICK}_toolroom_token SET password_seal = ${sealOf(sql`hash`, newPassCode)}
    WHERE user_id = ${userId} AND key_id IS NOT NULL`);
}
