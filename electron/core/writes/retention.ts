import type { RecordLimits } from '../../../shared/api/undo.ts';
import { MIB } from '../../../shared/util/limits.ts';
import { type Queryable, sql } from '../database/sql.ts';
import { removeBlobs } from '../store/blobs.ts';
import { readOption, writeOption } from '../store/options.ts';

const DAY_MS = 86_400_000;
const DEFAULTS: RecordLimits = { days: 30, megabytes: 1024 };
/** Pruning delays a call's answer, so it drops only this many records at a time. */
const PRUNED_AT_ONCE = 200;

export function readLimits(db: Queryable): Promise<RecordLimits> {
  return readOption(db, 'recordLimits', DEFAULTS);
}

export async function setLimits(db: Queryable, limits: Partial<RecordLimits>): Promise<RecordLimits> {
  await writeOption(db, 'recordLimits', { ...(await readLimits(db)), ...limits });
  while (await prune(db));
  return readLimits(db);
}

export async function usedBytes(db: Queryable): Promise<number> {
  const [row] = await db.rows<{ bytes: string | null }>(
    sql`SELECT SUM(record_bytes) AS bytes FROM {DBNICK}_toolroom_call WHERE record_bytes > 0`,
  );
  return Number(row?.bytes ?? 0);
}

export function blobOwner(callId: number): string {
  return `call ${callId}`;
}

/** The call stays in the journal, with its counts. */
export async function dropRecord(db: Queryable, callId: number): Promise<void> {
  // The size goes first, so that no undo starts on half a record. The parts go last: after a kill, `prune` finds them.
  await db.run(sql`UPDATE {DBNICK}_toolroom_call SET record_bytes = 0 WHERE id = ${callId}`);
  await removeBlobs(db, blobOwner(callId));
  await db.run(sql`DELETE FROM {DBNICK}_toolroom_part WHERE call_id = ${callId}`);
}

/** Drops the oldest records that are past the limits, and never one of a call at work. True when more may be due. */
export async function prune(db: Queryable): Promise<boolean> {
  const { days, megabytes } = await readLimits(db);
  let excess = (await usedBytes(db)) - megabytes * MIB;
  const oldest = await db.rows<{ id: string; at: string; bytes: string }>(sql`
    SELECT id, at, record_bytes AS bytes FROM {DBNICK}_toolroom_call
    JOIN (SELECT DISTINCT call_id FROM {DBNICK}_toolroom_part ORDER BY call_id LIMIT ${PRUNED_AT_ONCE}) kept ON id = call_id
    WHERE holder IS NULL ORDER BY id`);
  for (const { id, at, bytes } of oldest) {
    if (Number(bytes) > 0 && excess <= 0 && Number(at) > Date.now() - days * DAY_MS) return false;
    await dropRecord(db, Number(id));
    excess -= Number(bytes);
  }
  return oldest.length > 0;
}
