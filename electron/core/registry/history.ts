import { uniqBy } from 'es-toolkit';
import { type Actor, holds } from '../../../shared/access/rights.ts';
import type { HistoryDetail, HistoryEntry, HistoryFile } from '../../../shared/api/registry.ts';
import { changeKey, findRow, rowKey, tableRow } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { ancestorsOf, descendantsOf, toTables } from '../../../shared/registry/registryEdits.ts';
import type { RegistryTable } from '../../../shared/registry/tables.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { readUnitContent } from '../unitFiles/unitFiles.ts';
import { type SaveRecord, unpackRecord } from './saveRecord.ts';
import { say } from './wordings.ts';

const PAGE_SIZE = 100;
const SEARCHED_SAVES = 200;

/** Each reverted save's revert, unless that was reverted in its turn. */
async function readStandingReverts(store: Store): Promise<Map<number, number>> {
  const reverts = await store.own.rows<{ id: number; reverts: number }>(
    sql`SELECT id, reverts FROM {DBNICK}_toolroom_change_set WHERE state = 'saved' AND reverts > 0 ORDER BY id DESC`,
  );
  const revertedBy = new Map<number, number>();
  for (const one of reverts) if (!revertedBy.has(one.id)) revertedBy.set(one.reverts, one.id);
  return revertedBy;
}

export async function listHistory(
  store: Store,
  beforeId = 2 ** 32,
): Promise<{ entries: HistoryEntry[]; hasMore: boolean }> {
  const [rows, revertedBy] = await Promise.all([
    store.own.rows<HistoryEntry>(sql`
      SELECT id, author, saved_at AS savedAt, summary, row_count AS rowCount, file_count AS fileCount, reverts
      FROM {DBNICK}_toolroom_change_set WHERE state = 'saved' AND id < ${beforeId} ORDER BY id DESC LIMIT ${PAGE_SIZE + 1}`),
    readStandingReverts(store),
  ]);
  const entries = rows.slice(0, PAGE_SIZE).map((row) => ({ ...row, revertedBy: revertedBy.get(row.id) ?? null }));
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
  if (!row) throw new Refusal('not_found', say.noEntry(id));
  return unpackRecord(row.record);
}

export function withCurrentText(store: Store, { files }: SaveRecord): Promise<HistoryFile[]> {
  return Promise.all(files.map(async (file) => ({ ...file, current: await readUnitContent(store, file.name) })));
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

/** Each row as its latest deletion found it, with what stood above it and what was deleted with its command or tool. */
export async function findDeleted(
  store: Store,
  wanted: readonly { table: RegistryTable; id: number }[],
): Promise<Registry> {
  const saves = await store.own.rows<{ id: number }>(
    sql`SELECT id FROM {DBNICK}_toolroom_change_set WHERE state = 'saved' ORDER BY id DESC LIMIT ${SEARCHED_SAVES}`,
  );
  const deletions = [];
  for (const { id } of saves) deletions.push((await readRecord(store, id)).rows.filter(({ after }) => !after));
  const all = toTables(uniqBy(deletions.flat(), changeKey).map(tableRow));
  const bySave = deletions.map((rows) => toTables(rows.map(tableRow)));
  const found = wanted.flatMap(({ table, id }) => {
    const row = findRow(all, table, id);
    if (!row) return [];
    const lineage = [{ table, row }, ...ancestorsOf(all, { table, row })];
    // A row that was deleted on its own earlier does not return with its parent.
    const inside = lineage
      .filter((one, at) => at === 0 || one.table === 'commands')
      .flatMap((one) => descendantsOf(bySave.find((save) => findRow(save, one.table, one.row.id)) ?? all, [one]));
    return [...lineage, ...inside];
  });
  return toTables(uniqBy(found, ({ table, row }) => rowKey(table, row.id)));
}
