import { sumBy } from 'es-toolkit';
import type { Page, RecordHead, Topic, WholeRecord } from '../../../shared/api/repository.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import { containsWords, requireLoadable } from '../registry/agentRows.ts';
import { isAmong } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';
import { topicTotals } from './topicTotals.ts';

// These read without asking who may: the window has its own two rights, and agents come through `OpenSections`.

const PAGE_ROWS = 100;

function pageAt(offset: number): Sql {
  return raw(`LIMIT ${PAGE_ROWS} OFFSET ${Number(offset)}`);
}

async function count({ db }: Store, from: Sql): Promise<number> {
  return Number((await db.first<{ total: string }>(sql`SELECT COUNT(*) AS total FROM ${from}`))?.total);
}

/** Those of deleted sections count under 0. */
export async function countTopics({ db }: Store): Promise<Record<number, number>> {
  const rows = await db.rows<{ id: unknown; topics: string }>(sql`
    SELECT s.id, SUM(t.topics) AS topics FROM (SELECT repo_id, COUNT(*) AS topics FROM {DBNICK}_agent_repo_topic GROUP BY repo_id) t
    LEFT JOIN {DBNICK}_agent_repo s ON s.id = t.repo_id GROUP BY s.id`);
  return Object.fromEntries(rows.map(({ id, topics }) => [Number(id), Number(topics)]));
}

/** Last written first. Section 0 gives the topics of deleted sections. */
export async function listTopics(store: Store, sectionId: number, find?: string, offset = 0): Promise<Page<Topic>> {
  const inSection = sectionId
    ? sql`t.repo_id = ${sectionId}`
    : sql`NOT EXISTS (SELECT 1 FROM {DBNICK}_agent_repo s WHERE s.id = t.repo_id)`;
  const where = sql`${inSection} AND ${containsWords([sql`t.name`, sql`t.descr`, sql`t.params`], find)}`;
  const [rows, total] = await Promise.all([
    store.db.rows<Topic>(sql`
      SELECT t.id, t.name, t.descr, t.params, p.records, COALESCE(CAST(r.date_time AS CHAR), '') AS last_time,
        COALESCE(r.author, '') AS last_author, COALESCE(u.name, '') AS last_user
      FROM (
        SELECT t.id, x.records, x.last_id FROM {DBNICK}_agent_repo_topic t LEFT JOIN ${await topicTotals(store)} x ON x.topic_id = t.id
        WHERE ${where} ORDER BY x.last_id DESC, t.id DESC ${pageAt(offset)}
      ) p
      JOIN {DBNICK}_agent_repo_topic t ON t.id = p.id
      LEFT JOIN {DBNICK}_agent_repo_store r ON r.id = p.last_id LEFT JOIN {DBNICK}_user u ON u.id = r.user_id
      ORDER BY p.last_id DESC, t.id DESC`),
    count(store, sql`{DBNICK}_agent_repo_topic t WHERE ${where}`),
  ]);
  return { rows: rows.map((row) => ({ ...row, records: Number(row.records) })), total };
}

export function countRecords(store: Store, topicId: number): Promise<number> {
  return count(store, sql`{DBNICK}_agent_repo_store WHERE topic_id = ${topicId}`);
}

/** Newest first. */
export async function recordIds({ db }: Store, topicId: number, limit: Sql): Promise<number[]> {
  const rows = await db.rows<{ id: string }>(
    sql`SELECT id FROM {DBNICK}_agent_repo_store WHERE topic_id = ${topicId} ORDER BY id DESC ${limit}`,
  );
  return rows.map(({ id }) => Number(id));
}

type Head = Omit<WholeRecord, 'body' | 'appendix'>;

export async function readRecordHeads({ db }: Store, ids: readonly number[]): Promise<Head[]> {
  const rows = await db.rows<Head>(sql`
    SELECT r.id, r.topic_id AS topic, COALESCE(t.name, '') AS name, r.author, COALESCE(u.name, '') AS user, r.date_time, r.comment,
      LENGTH(r.body) AS size, LENGTH(r.appendix) AS appendix_size
    FROM {DBNICK}_agent_repo_store r LEFT JOIN {DBNICK}_agent_repo_topic t ON t.id = r.topic_id LEFT JOIN {DBNICK}_user u ON u.id = r.user_id
    WHERE r.${isAmong('id', ids)} ORDER BY r.id DESC`);
  return rows.map((row) => ({
    ...row,
    id: Number(row.id),
    size: Number(row.size),
    appendix_size: Number(row.appendix_size),
  }));
}

export async function listRecords(store: Store, topicId: number, offset = 0): Promise<Page<RecordHead>> {
  const [ids, total] = await Promise.all([recordIds(store, topicId, pageAt(offset)), countRecords(store, topicId)]);
  return { rows: await readRecordHeads(store, ids), total };
}

export async function withTexts({ db }: Store, heads: readonly Head[], withAppendix: boolean): Promise<WholeRecord[]> {
  requireLoadable(sumBy(heads, (head) => head.size + (withAppendix ? head.appendix_size : 0)));
  const ids = heads.map(({ id }) => id);
  const texts = await db.rows<Pick<WholeRecord, 'id' | 'body' | 'appendix'>>(sql`
    SELECT id, body${raw(withAppendix ? ', appendix' : '')} FROM {DBNICK}_agent_repo_store WHERE ${isAmong('id', ids)}`);
  return heads.flatMap((head) =>
    texts.flatMap(({ id, ...text }) => (Number(id) === head.id ? { ...head, ...text } : [])),
  );
}
