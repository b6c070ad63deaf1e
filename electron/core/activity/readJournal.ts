import { type Actor, holds } from '../../../shared/access/rights.ts';
import {
  type ActivityBucket,
  type ActivityFilter,
  type JournalEntry,
  POOL,
  type RefusalGroup,
} from '../../../shared/api/activity.ts';
import { contains, list, raw, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

const MOST_GROUPS = 100;

type Stored<Row> = { [Key in keyof Row]: Row[Key] extends string ? Row[Key] : unknown };

/** The journal's rows that the filter picks and the actor may see. */
export function visibleCalls(actor: Actor, filter: ActivityFilter): Sql {
  const { since, until, userId, door, unit, command, verdicts, rehearsed, conversation, hasWritten, id, text } = filter;
  const terms = [
    holds(actor, 'saveRegistry') || holds(actor, 'saveModules') ? sql`TRUE` : sql`caller_id = ${actor.id}`,
    since !== undefined && sql`at >= ${raw(String(since))}`,
    until !== undefined && sql`at < ${raw(String(until))}`,
    userId !== undefined && sql`(user_id = ${userId} OR caller_id = ${userId})`,
    id !== undefined && sql`id = ${id}`,
    conversation !== undefined && sql`conversation = ${conversation}`,
    hasWritten === true && sql`(record_bytes > 0 OR holder IS NOT NULL)`,
    door !== undefined && sql`door = ${door}`,
    unit !== undefined && sql`unit = ${unit}`,
    command !== undefined && sql`command = ${command}`,
    verdicts !== undefined && sql`verdict IN (${list(verdicts)})`,
    rehearsed !== undefined && sql`rehearsed = ${rehearsed}`,
    !!text && contains(sql`CONCAT_WS(' ', params, reason, client)`, text),
  ];
  return list(
    terms.filter((term) => term !== false),
    ' AND ',
  );
}

function loginOf(id: Sql): Sql {
  return sql`COALESCE((SELECT login FROM {DBNICK}_user u WHERE u.id = ${id}), CONCAT('#', ${id}))`;
}

/** A value of the pool whose step the call `c` is, or NULL. */
function ofPool(value: Sql): Sql {
  return sql`(SELECT ${value} FROM {DBNICK}_toolroom_call pool WHERE pool.id = c.pool_id)`;
}

export async function readCalls(
  store: Store,
  chosen: Sql,
  limit: number,
  after?: Pick<JournalEntry, 'at' | 'id'>,
): Promise<JournalEntry[]> {
  const older = after ? sql`at <= ${after.at} AND (at < ${after.at} OR id < ${after.id})` : sql`TRUE`;
  const undoneBy = sql`COALESCE(c.undone_by, ${ofPool(sql`pool.undone_by`)})`;
  const rows = await store.own.rows<Stored<JournalEntry>>(sql`
    SELECT id, at, caller_id AS callerId, ${loginOf(sql`caller_id`)} AS callerLogin, user_id AS userId,
      ${loginOf(sql`user_id`)} AS login, door, client, unit, command, params, is_cut AS isCut, attachments, rehearsed,
      verdict, reason, ms, conversation, approver, written, record_bytes > 0 AS isKept, undoes, ${undoneBy} AS undoneBy,
      (SELECT u.login FROM {DBNICK}_toolroom_call later JOIN {DBNICK}_user u ON u.id = later.caller_id WHERE later.id = ${undoneBy}) AS undoneByLogin,
      pool_id AS poolId, verdict = 'done' AND ${ofPool(sql`pool.verdict <> 'done' AND pool.written IS NULL`)} AS isTakenBack
    FROM {DBNICK}_toolroom_call c WHERE ${chosen} AND ${older} ORDER BY at DESC, id DESC LIMIT ${limit}`);
  return rows.map((row) => ({
    ...(row as JournalEntry),
    id: Number(row.id),
    at: Number(row.at),
    isCut: Boolean(row.isCut),
    rehearsed: Boolean(row.rehearsed),
    isKept: Boolean(Number(row.isKept)),
    written: row.written ? JSON.parse(String(row.written)) : undefined,
    undoes: row.undoes ? JSON.parse(String(row.undoes)) : undefined,
    undoneBy: Number(row.undoneBy) || undefined,
    undoneByLogin: row.undoneByLogin ? String(row.undoneByLogin) : undefined,
    poolId: Number(row.poolId) || undefined,
    isTakenBack: Boolean(Number(row.isTakenBack)),
  }));
}

/** A long call may end after a later one has, so those that are still writing count too. */
export async function readLastWrite(store: Store): Promise<string> {
  if (!store.hasState) return '';
  const [row] = await store.own.rows<{ mark: string }>(sql`
    SELECT CONCAT_WS(' ', (SELECT MAX(id) FROM {DBNICK}_toolroom_call FORCE INDEX (by_record) WHERE record_bytes > 0),
      (SELECT SUM(id) FROM {DBNICK}_toolroom_call WHERE holder IS NOT NULL)) AS mark`);
  return String(row?.mark);
}

/** False for a pool's own entry where its steps among `chosen` tell the same outcome, so that nothing counts twice. */
function isCounted(chosen: Sql): Sql {
  const pools = sql`SELECT pool_id FROM {DBNICK}_toolroom_call WHERE ${chosen} AND pool_id > 0`;
  return sql`(command <> ${POOL} OR IF(verdict = 'done', id NOT IN (${pools}), id NOT IN (${pools} AND verdict <> 'done')))`;
}

/** Only the stretches that have calls. */
export async function readChart(store: Store, chosen: Sql, since: number, stepMs: number): Promise<ActivityBucket[]> {
  const rows = await store.own.rows<Stored<ActivityBucket> & { step: unknown }>(sql`
    SELECT (at - ${raw(String(since))}) DIV ${raw(String(stepMs))} AS step, COUNT(*) AS calls,
      SUM(verdict NOT IN ('done', 'running', 'waiting', 'asked_to_apply')) AS refused, AVG(ms) AS meanMs, MAX(ms) AS maxMs
    FROM {DBNICK}_toolroom_call WHERE ${chosen} AND ${isCounted(chosen)} GROUP BY step ORDER BY step`);
  return rows.map((row) => ({
    at: since + Number(row.step) * stepMs,
    calls: Number(row.calls),
    refused: Number(row.refused),
    meanMs: Number(row.meanMs),
    maxMs: Number(row.maxMs),
  }));
}

/**
 * The largest groups first. Left out are those with nothing to put right: a call that its caller cancelled or only
 * rehearsed, one that a guard holds, and a module's request to confirm with `apply`.
 */
export async function readRefusals(store: Store, chosen: Sql): Promise<RefusalGroup[]> {
  const groups = await store.own.rows<{ count: string; latestId: string }>(sql`
    SELECT COUNT(*) AS count, MAX(id) AS latestId FROM {DBNICK}_toolroom_call
    WHERE ${chosen} AND verdict NOT IN ('done', 'cancelled', 'running', 'waiting', 'asked_to_apply') AND NOT rehearsed
      AND ${isCounted(chosen)}
    GROUP BY verdict, IF(verdict = 'no_right', '', CONCAT(unit, ' ', command)),
      IF(verdict IN ('no_right', 'not_granted'), user_id, 0)
    ORDER BY count DESC, latestId DESC LIMIT ${MOST_GROUPS}`);
  if (groups.length === 0) return [];
  const latest = await readCalls(store, sql`id IN (${list(groups.map((group) => group.latestId))})`, MOST_GROUPS);
  return groups.flatMap(({ count, latestId }) =>
    latest.filter(({ id }) => id === Number(latestId)).map((entry) => ({ count: Number(count), latest: entry })),
  );
}
