// How the journal's entries and the requests in Waiting lead to each other.
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { lockName } from '../database/namedLock.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

type LinkedRequest = NonNullable<JournalEntry['request']>;

/** Of a row of `toolroom_held`: the key that asked has not ended. */
export const HAS_KEY = sql`(key_id IS NULL OR EXISTS (SELECT 1 FROM {DBNICK}_toolroom_key k WHERE k.id = key_id))`;

/** Of the request `h`: the entry of the call that asked for it. */
export const ASKED_AS = sql`(SELECT MIN(c.id) FROM {DBNICK}_toolroom_call c WHERE c.request_id = h.id AND c.approver = '')`;

/** Of the request `h`: the entry of its approved run. For a pool that wrote nothing it is the last step's. */
export const RAN_AS = sql`IF(state IN ('approved', 'failed', 'begun'), (
  SELECT c.id FROM {DBNICK}_toolroom_call c WHERE c.request_id = h.id AND c.approver <> ''
  ORDER BY c.written IS NULL, c.id DESC LIMIT 1), NULL)`;

/** A request that has `begun` work which cannot be taken back has failed, unless its approver is still running it. */
export function requestState(): Sql {
  return sql`CASE WHEN state = 'begun' THEN IF(IS_FREE_LOCK(${lockName(sql`CONCAT('request-', id)`)}), 'failed', 'waiting')
    WHEN state <> 'waiting' THEN state WHEN expires_at < ${Date.now()} THEN 'expired'
    WHEN ${HAS_KEY} THEN 'waiting' ELSE 'revoked' END`;
}

export async function readLinkedRequests(store: Store, ids: readonly number[]): Promise<Map<number, LinkedRequest>> {
  const wanted = [...new Set(ids)].filter(Boolean);
  if (wanted.length === 0) return new Map();
  const rows = await store.own.rows<LinkedRequest>(sql`
    SELECT id, ${requestState()} AS state, decided_by AS decidedBy, reason, ${RAN_AS} AS ranAs
    FROM {DBNICK}_toolroom_held h WHERE id IN (${raw(wanted.join())})`);
  return new Map(
    rows.map(({ id, state, decidedBy, reason, ranAs }) => [
      id,
      { id, state, decidedBy: decidedBy ?? undefined, reason: reason ?? undefined, ranAs: Number(ranAs) || undefined },
    ]),
  );
}
