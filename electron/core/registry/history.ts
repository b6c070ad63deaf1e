import { type Actor, holds } from '../../../shared/access/rights.ts';
import type { HistoryDetail, HistoryEntry, HistoryFile } from '../../../shared/api/registry.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { readUnitFile } from '../store/unitFiles.ts';
import { type SaveRecord, unpackRecord } from './saveRecord.ts';

const PAGE_SIZE = 100;

export async function listHistory(
  store: Store,
  beforeId = 2 ** 32,
): Promise<{ entries: HistoryEntry[]; hasMore: boolean }> {
  const rows = await store.own.rows<HistoryEntry>(sql`
    SELECT id, author, saved_at AS savedAt, summary, row_count AS rowCount, file_count AS fileCount, reverts,
      (SELECT MAX(r.id) FROM {DBNICK}_toolroom_change_set r WHERE r.reverts = s.id AND r.state = 'saved') AS revertedBy
    FROM {DBNICK}_toolroom_change_set s WHERE state = 'saved' AND id < ${beforeId} ORDER BY id DESC LIMIT ${PAGE_SIZE + 1}`);
  const entries = rows.slice(0, PAGE_SIZE).map((row) => ({ ...row, revertedBy: Number(row.revertedBy) || null }));
  return { entries, hasMore: rows.length > PAGE_SIZE };
}

export async function wasSaved(store: Store, token: string): Promise<boolean> {
  const statement = sql`SELECT id FROM {DBNICK}_toolroom_change_set WHERE token = ${token} AND state = 'saved'`;
  return (await store.own.first(statement)) !== undefined;
}

export async function readRecord(store: Store, id: number): Promise<SaveRecord> {
  const row = await store.own.first<{ record: Buffer }>(
    sql`SELECT record FROM {DBNICK}_toolroom_change_set WHERE id = ${id} AND state = 'saved'`,
  );
  if (!row) throw new Refusal('not_found', `The history has no entry ${id}. Choose one from its list.`);
  return unpackRecord(row.record);
}

export function withCurrentText(store: Store, { files }: SaveRecord): Promise<HistoryFile[]> {
  return Promise.all(files.map(async (file) => ({ ...file, current: await readUnitFile(store, file.name) })));
}

export async function readHistoryDetail(store: Store, actor: Actor, id: number): Promise<HistoryDetail> {
  const record = await readRecord(store, id);
  return {
    rows: record.rows,
    owners: record.owners,
    fileNames: record.files.map(({ name }) => name),
    files: holds(actor, 'readModules') ? await withCurrentText(store, record) : null,
  };
}
