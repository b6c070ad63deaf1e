import type { FileVersion } from '../../../shared/api/units.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { list, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

const LISTED_VERSIONS = 500;

/** The store's own program spells a path this way in its answers. */
function pathOf(name: string): string {
  return `./../units/${name}`;
}

/** How that program stores a path is not published, so every likely spelling is read. */
function isOfFile(name: string): Sql {
  return sql`path IN (${list([pathOf(name), ...['../', './', '/', ''].map((start) => `${start}units/${name}`)])})`;
}

export async function addVersion(
  { db }: Store,
  name: string,
  version: { userId: number | null; time: string; text: string },
): Promise<string> {
  const { insertId } = await db.run(sql`
    INSERT INTO {DBNICK}_user_file_version (user_id, path, content, version)
    VALUES (${version.userId}, ${pathOf(name)}, ${version.text}, ${version.time})`);
  return insertId;
}

export async function removeVersion({ db }: Store, id: string): Promise<void> {
  await db.run(sql`DELETE FROM {DBNICK}_user_file_version WHERE id = ${id}`);
}

export async function hasVersionWith({ db }: Store, name: string, text: string): Promise<boolean> {
  // As bytes, because the column's collation ignores letter case and trailing spaces.
  const holder = await db.first(sql`
    SELECT id FROM {DBNICK}_user_file_version
    WHERE ${isOfFile(name)} AND CAST(content AS BINARY) = CAST(${text} AS BINARY) LIMIT 1`);
  return holder !== undefined;
}

/** Newest first. */
export async function listVersions({ db }: Store, name: string): Promise<FileVersion[]> {
  const rows = await db.rows<FileVersion>(sql`
    SELECT v.id, v.version AS time, u.login, LENGTH(v.content) AS bytes
    FROM {DBNICK}_user_file_version v LEFT JOIN {DBNICK}_user u ON u.id = v.user_id
    WHERE ${isOfFile(name)} ORDER BY v.version DESC, v.id DESC LIMIT ${LISTED_VERSIONS}`);
  return rows.map((row) => ({ ...row, id: String(row.id), bytes: Number(row.bytes) }));
}

/** The table also holds files outside `units/`, so an id is read only together with its file's name. */
export async function readVersion({ db }: Store, name: string, id: string): Promise<string> {
  const row = await db.first<{ content: string }>(
    sql`SELECT content FROM {DBNICK}_user_file_version WHERE id = ${id} AND ${isOfFile(name)}`,
  );
  if (!row) throw new Refusal('not_found', say.noVersion(name, id));
  return row.content.replace(/^\uFEFF/, '');
}
