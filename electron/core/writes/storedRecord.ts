import { list, type Queryable, type Sql, sql } from '../database/sql.ts';
import { PIECE_BYTES, putBlob, readBlob } from '../store/blobs.ts';
import { emptyNotes, type FileChange, NOTES, type Notes, type StoredPart } from './callRecord.ts';
import { type PartHandle, unpack } from './parts.ts';
import { blobOwner } from './retention.ts';

export type StoredHandle = PartHandle & { callId: number; seq: number; isPending: boolean };

/** A pending part and the settled one that replaces it have two names, so that a kill in between spoils neither. */
function blobName(seq: number, isPending: boolean): string {
  return `${isPending ? 'pending' : 'settled'} part ${seq}`;
}

/** A body that might not fit one packet is stored as a blob, and its row has an empty one. */
export async function writeParts(db: Queryable, callId: number, parts: readonly StoredPart[]): Promise<void> {
  for (const { seq, isPending, body } of parts)
    if (body.length > PIECE_BYTES) await putBlob(db, blobOwner(callId), blobName(seq, isPending), body);
  const rows = parts.map(
    ({ seq, table, isPending, low, high, added, changed, removed, body }) =>
      sql`(${callId}, ${seq}, UTC_TIMESTAMP(6), ${list([table, isPending, low, high, added, changed, removed, body.length > PIECE_BYTES ? '' : body])})`,
  );
  // A settled part keeps the moment of its pending one, which was taken under the table's lock or confirmed under it.
  await db.run(sql`
    INSERT INTO {DBNICK}_toolroom_part VALUES ${list(rows)}
    ON DUPLICATE KEY UPDATE table_name = VALUES(table_name), is_pending = VALUES(is_pending), low = VALUES(low), high = VALUES(high),
      added = VALUES(added), changed = VALUES(changed), removed = VALUES(removed), body = VALUES(body)`);
  for (const { seq, isPending, body } of parts)
    if (!isPending && body.length > PIECE_BYTES)
      await db.run(
        sql`DELETE FROM {DBNICK}_toolroom_blob WHERE owner = ${blobOwner(callId)} AND name = ${blobName(seq, true)}`,
      );
}

export async function readPartBody(db: Queryable, callId: number, seq: number): Promise<Buffer> {
  const [row] = await db.rows<{ body: Buffer; isPending: number }>(
    sql`SELECT body, is_pending AS isPending FROM {DBNICK}_toolroom_part WHERE call_id = ${callId} AND seq = ${seq}`,
  );
  const body =
    row?.body.length === 0 ? await readBlob(db, blobOwner(callId), blobName(seq, Boolean(row.isPending))) : row?.body;
  if (!body) throw new Error(`The record of call ${callId} has lost its part ${seq}.`);
  return body;
}

/** The parts that `chosen` picks, in the order of their writing. Their rows are read only when they are asked for. */
export async function listParts(db: Queryable, chosen: Sql): Promise<StoredHandle[]> {
  const rows = await db.rows<Omit<StoredHandle, 'load'>>(sql`
    SELECT call_id AS callId, seq, table_name AS \`table\`, is_pending AS isPending, low, high, added, changed, removed
    FROM {DBNICK}_toolroom_part WHERE ${chosen} ORDER BY made_at, call_id, seq`);
  return rows.map((row) => ({
    ...row,
    callId: Number(row.callId),
    isPending: Boolean(row.isPending),
    load: async () => unpack(await readPartBody(db, Number(row.callId), row.seq)),
  }));
}

/** Earlier releases stored `priorReferrers` as `strays`. */
type StoredNotes = Partial<Notes> & { strays?: Notes['priorReferrers'] };

export type StoredRecord = { parts: StoredHandle[]; pending: StoredHandle[]; notes: Notes; lastSeq: number };

/** The records of these calls as one, with the files that `hasFile` picks. */
export async function readRecord(
  db: Queryable,
  callIds: readonly number[],
  hasFile = (_callId: number, _file: FileChange): boolean => true,
): Promise<StoredRecord> {
  const all = await listParts(db, sql`call_id IN (${list(callIds)})`);
  const notes = emptyNotes();
  for (const { callId } of all.filter(({ seq }) => seq === NOTES)) {
    const own = { ...emptyNotes(), ...unpack<StoredNotes>(await readPartBody(db, callId, NOTES)) };
    notes.files = notes.files.concat(own.files.filter((file) => hasFile(callId, file)));
    notes.unrecorded = [...new Set([...notes.unrecorded, ...own.unrecorded])];
    notes.commands = [...new Set([...notes.commands, ...own.commands])];
    // The earliest call's checksum wins, since that is the tree to go back to.
    notes.trees = { ...own.trees, ...notes.trees };
    Object.assign(notes.scopes, own.scopes);
    Object.assign(notes.priorReferrers, own.strays, own.priorReferrers);
    notes.unsentFrom = own.unsentFrom;
    notes.lastTransaction = own.lastTransaction;
    notes.dangling = notes.dangling.concat(own.dangling);
  }
  return {
    parts: all.filter(({ added, changed, removed }) => added + changed + removed > 0),
    pending: all.filter(({ isPending }) => isPending),
    notes,
    lastSeq: all.reduce((last, { seq }) => Math.max(last, seq), NOTES),
  };
}
