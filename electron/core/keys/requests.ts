import { Refusal } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { sha256 } from '../../base/sha256.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

// What one server of a store must know of the requests that another took.

const KEPT_MS = 10 * 60_000;

export function resentRequest(): Refusal {
  return new Refusal('conflict', say.dropped);
}

/** Refuses a write that has come before. A browser resends by itself when a kept-alive connection drops. */
export async function claimRequest({ db }: Store, userId: number, requestId: string): Promise<void> {
  const { affectedRows } = await db.run(sql`
    INSERT IGNORE INTO {DBNICK}_toolroom_request (hash, expires_at)
    VALUES (${sha256(`${userId} ${requestId}`)}, ${Date.now() + KEPT_MS})`);
  if (affectedRows === 0) throw resentRequest();
}

export async function noteCancel({ db }: Store, userId: number, requestId: string): Promise<null> {
  await db.run(sql`
    REPLACE INTO {DBNICK}_toolroom_cancel (request_id, user_id, expires_at)
    VALUES (${requestId}, ${userId}, ${Date.now() + KEPT_MS})`);
  return null;
}

/** Whether the caller hung up on purpose. Where that cannot be told, its call runs on. */
export async function wasCancelled({ db }: Store, userId: number, requestId: string, since = 0): Promise<boolean> {
  const note = await db
    .first(
      sql`SELECT 1 FROM {DBNICK}_toolroom_cancel WHERE request_id = ${requestId} AND user_id = ${userId} AND expires_at >= ${since + KEPT_MS}`,
    )
    .catch((error: unknown) => void logError(error));
  return note !== undefined;
}
