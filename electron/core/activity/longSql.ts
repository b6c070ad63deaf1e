// A call's entry has room only for the start of its fields. SQL is all that such a call is, so the rest is kept beside it.
import type { SqlText } from '../../../shared/api/sqlText.ts';
import { maskJson } from '../../../shared/util/secrets.ts';
import { type Queryable, raw, sql } from '../database/sql.ts';
import { putBlob, readBlob } from '../store/blobs.ts';

export const SQL_CHARACTERS = 200_000;
const KEPT_TEXTS = 1000;
const OWNER = 'sql';

type Entry = { id: number; at: number };

/** Begins with the time, so that names sort by age. */
function blobName({ id, at }: Entry): string {
  return `${at} ${id}`;
}

export async function keepLongSql(db: Queryable, entry: Entry, params: string): Promise<void> {
  const text: SqlText = { params: maskJson(params.slice(0, SQL_CHARACTERS)), isCut: params.length >= SQL_CHARACTERS };
  await putBlob(db, OWNER, blobName(entry), Buffer.from(JSON.stringify(text)));
  const [newestDropped] = await db.rows<{ name: string }>(
    sql`SELECT name FROM {DBNICK}_toolroom_blob WHERE owner = ${OWNER} ORDER BY name DESC LIMIT 1 OFFSET ${raw(String(KEPT_TEXTS))}`,
  );
  if (newestDropped)
    await db.run(sql`DELETE FROM {DBNICK}_toolroom_blob WHERE owner = ${OWNER} AND name <= ${newestDropped.name}`);
}

export async function readLongSql(db: Queryable, entry: Entry): Promise<SqlText | null> {
  const bytes = await readBlob(db, OWNER, blobName(entry));
  return bytes ? (JSON.parse(bytes.toString()) as SqlText) : null;
}
