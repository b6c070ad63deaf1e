import { type Queryable, sql } from '../database/sql.ts';

/** Under the smallest `max_allowed_packet` in use. */
export const PIECE_BYTES = 900_000;

/** Keeps bytes in the database, where every server reaches them and the web does not. */
export async function putBlob(db: Queryable, owner: string, name: string, bytes: Uint8Array): Promise<void> {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let piece = 0; piece === 0 || piece * PIECE_BYTES < whole.length; piece++) {
    const part = whole.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES);
    await db.run(sql`REPLACE INTO {DBNICK}_toolroom_blob VALUES (${owner}, ${name}, ${piece}, ${part})`);
  }
}

export async function readBlob(db: Queryable, owner: string, name: string): Promise<Buffer | undefined> {
  const pieces = await db.rows<{ bytes: Buffer }>(
    sql`SELECT bytes FROM {DBNICK}_toolroom_blob WHERE owner = ${owner} AND name = ${name} ORDER BY piece`,
  );
  return pieces.length > 0 ? Buffer.concat(pieces.map(({ bytes }) => bytes)) : undefined;
}

export async function removeBlobs(db: Queryable, owner: string): Promise<void> {
  await db.run(sql`DELETE FROM {DBNICK}_toolroom_blob WHERE owner = ${owner}`);
}
