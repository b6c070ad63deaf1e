import { type Queryable, sql } from '../database/sql.ts';
import { literal } from '../sql/bind.ts';
import { quoted } from '../sql/references.ts';
import { readBlob } from '../store/blobs.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import type { Ledger } from '../writes/ledger.ts';
import { blobOwner } from '../writes/retention.ts';
import type { StoredRecord } from '../writes/storedRecord.ts';
import { lockTables, type Restoring } from './restore.ts';

function markName(lastSeq: number): string {
  return `committed ${lastSeq}`;
}

/**
 * Records what an open transaction has written, just before its commit. The transaction also writes a mark, which lasts
 * only if it is committed, and so tells a recovery whether those parts came true.
 */
export async function recordTransaction(
  { store, connection }: Restoring,
  ledger: Ledger,
  written: CallRecord,
): Promise<void> {
  const { record } = ledger;
  if (written.parts.length === 0) return;
  const last = record.lastSeq + written.parts.length;
  record.notes.lastTransaction = { first: record.lastSeq + 1, last };
  await record.append(written);
  await record.flush();
  await connection.send(
    `INSERT INTO ${quoted(`${store.db.nick}_toolroom_blob`)} VALUES (${literal(blobOwner(ledger.id ?? 0))}, ${literal(markName(last))}, 0, '')`,
  );
}

/** The record of call `id` without the parts of a transaction that was never committed. */
export async function withoutUncommitted(
  session: Restoring,
  db: Queryable,
  id: number,
  record: StoredRecord,
): Promise<StoredRecord> {
  const { first, last } = record.notes.lastTransaction ?? { first: 0, last: -1 };
  const own = new Set(record.parts.filter(({ seq }) => seq >= first && seq <= last));
  // Later parts must not take the numbers of those that were never stored.
  const lastSeq = Math.max(record.lastSeq, last);
  if (own.size === 0) return { ...record, lastSeq };
  // The lock waits for a transaction that is still open.
  await lockTables(
    session,
    [...own].map(({ table }) => table),
  );
  await session.connection.send('UNLOCK TABLES');
  if (await readBlob(db, blobOwner(id), markName(last))) return record;
  await db.run(sql`DELETE FROM {DBNICK}_toolroom_part WHERE call_id = ${id} AND seq BETWEEN ${first} AND ${last}`);
  return { ...record, lastSeq, parts: record.parts.filter((part) => !own.has(part)) };
}
