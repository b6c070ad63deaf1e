import { z } from 'zod';
import { Refusal } from '../../shared/util/refusal.ts';
import { logError } from '../base/log.ts';
import { sql } from '../core/store/sql.ts';
import type { Store } from '../core/store/store.ts';

/** The caller hangs up as soon as the note is taken, so it is needed only for a moment. */
const NOTE_MS = 60_000;

/** A caller says that it is about to hang up on purpose. Another server of the store may be running its call. */
export async function noteCancel({ db }: Store, userId: number, input: unknown): Promise<null> {
  const requestId = z.uuid().safeParse(input).data;
  if (!requestId) throw new Refusal('invalid', 'Send the id of the request to cancel.');
  await db.run(sql`DELETE FROM {DBNICK}_toolroom_cancel WHERE expires_at < ${Date.now()}`);
  await db.run(sql`
    REPLACE INTO {DBNICK}_toolroom_cancel (request_id, user_id, expires_at)
    VALUES (${requestId}, ${userId}, ${Date.now() + NOTE_MS})`);
  return null;
}

/** Whether the caller hung up on purpose. Where that cannot be told, its call runs on. */
export async function wasCancelled({ db }: Store, userId: number, requestId: string): Promise<boolean> {
  const note = await db
    .first(sql`SELECT 1 FROM {DBNICK}_toolroom_cancel WHERE request_id = ${requestId} AND user_id = ${userId}`)
    .catch((error: unknown) => void logError(error));
  return note !== undefined;
}
