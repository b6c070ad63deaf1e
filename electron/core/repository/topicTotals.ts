import { lacksPrivilege } from '../database/databaseErrors.ts';
import { withNamedLock } from '../database/namedLock.ts';
import { type Queryable, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

// A MyISAM index holds no ids, so finding each topic's latest record reads every record. Records are only ever appended
// or removed, so the totals are kept in Toolroom's own table, and brought up to date before each use.

const TOTALS = sql`{DBNICK}_toolroom_topic_total`;
const RECORDS = sql`{DBNICK}_agent_repo_store`;

const LOCK = { name: 'topics', waitSeconds: 30, busyMessage: 'The topics are being counted. Try again shortly.' };

/** A removal and an undone removal of equal size hide each other from the quick check, but not from a recount. */
const RECOUNT_MS = 60_000;

const recountedAt = new WeakMap<Store, number>();

type Lag = { seen: number; hasNew: boolean; isMiscounted: boolean };

/** How the totals differ from the records. Undefined where the store has no table for them. */
async function readLag(db: Queryable): Promise<Lag | undefined> {
  const [row] = await db.rows<Record<string, unknown>>(sql`
    SELECT COALESCE(MAX(last_id), 0) AS seen, COALESCE(SUM(records), 0) AS counted, (SELECT MAX(id) FROM ${RECORDS}) AS latest,
      (SELECT COUNT(*) FROM ${RECORDS}) - (SELECT COUNT(*) FROM ${RECORDS} WHERE topic_id IS NULL) AS actual
    FROM ${TOTALS}`);
  const seen = Number(row?.seen);
  return row && { seen, hasNew: Number(row.latest) > seen, isMiscounted: Number(row.counted) !== Number(row.actual) };
}

async function catchUp(db: Queryable, isRecountDue: boolean): Promise<void> {
  const seen = (await readLag(db))?.seen ?? 0;
  // `+ 0` keeps the database off the index of topics, through which it would read the records one by one.
  await db.run(sql`
    INSERT INTO ${TOTALS} (topic_id, records, last_id)
    SELECT topic_id + 0, COUNT(*), MAX(id) FROM ${RECORDS} WHERE id > ${seen} AND topic_id + 0 IS NOT NULL GROUP BY topic_id + 0
    ON DUPLICATE KEY UPDATE records = records + VALUES(records), last_id = VALUES(last_id)`);
  if (!isRecountDue && !(await readLag(db))?.isMiscounted) return;
  await db.run(
    sql`DELETE t FROM ${TOTALS} t WHERE records <> (SELECT COUNT(*) FROM ${RECORDS} r WHERE r.topic_id = t.topic_id)`,
  );
  await db.run(sql`
    INSERT INTO ${TOTALS} (topic_id, records, last_id)
    SELECT STRAIGHT_JOIN r.topic_id, COUNT(*), MAX(r.id) FROM (SELECT DISTINCT topic_id FROM ${RECORDS}) known
    LEFT JOIN ${TOTALS} t ON t.topic_id = known.topic_id JOIN ${RECORDS} r ON r.topic_id = known.topic_id
    WHERE t.topic_id IS NULL GROUP BY r.topic_id`);
}

/** A table of `topic_id`, `records` and `last_id` that is true now. */
export async function topicTotals(store: Store): Promise<Sql> {
  const computed = sql`(SELECT topic_id, COUNT(*) AS records, MAX(id) AS last_id FROM ${RECORDS} GROUP BY topic_id)`;
  const lag = await readLag(store.own);
  if (!lag) return computed;
  const isRecountDue = Date.now() - (recountedAt.get(store) ?? 0) > RECOUNT_MS;
  try {
    if (lag.hasNew || lag.isMiscounted || isRecountDue)
      await withNamedLock(store.db, LOCK, (db) => catchUp(db, isRecountDue));
  } catch (error) {
    if (lacksPrivilege(error)) return computed;
    throw error;
  }
  if (isRecountDue) recountedAt.set(store, Date.now());
  return TOTALS;
}
