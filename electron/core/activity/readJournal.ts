import { type Actor, holds } from '../../../shared/access/rights.ts';
import {
  type ActivityBucket,
  type ActivityFilter,
  type JournalEntry,
  POOL,
  type RefusalGroup,
} from '../../../shared/api/activity.ts';
import { type WebRequest, withHostsOnly } from '../../../shared/web/requests.ts';
import type { CallLine } from '../../../shared/writes/things.ts';
import { contains, list, raw, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { readLinkedRequests } from './requestLinks.ts';

const MOST_GROUPS = 100;
/** Of a plain pool `c`. Its record is the first of the pool's to be dropped. */
const FIRST_STEP = sql`CAST(SUBSTRING(SUBSTRING_INDEX(c.steps, ',', 1), 2) AS UNSIGNED)`;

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

function olderThan(call: Pick<JournalEntry, 'at' | 'id'> | undefined): Sql {
  return call ? sql`at <= ${call.at} AND (at < ${call.at} OR id < ${call.id})` : sql`TRUE`;
}

/** A conversation's name is its topic and a random ending, or only that. */
export function topicOf(conversation: string): string | undefined {
  return /^(.+)\.[0-9a-f]{8}$/.exec(conversation)?.[1];
}

export async function readCalls(
  store: Store,
  chosen: Sql,
  limit: number,
  after?: Pick<JournalEntry, 'at' | 'id'>,
): Promise<JournalEntry[]> {
  const undoneBy = sql`COALESCE(c.undone_by, ${ofPool(sql`pool.undone_by`)})`;
  const rows = await store.own.rows<Stored<JournalEntry>>(sql`
    SELECT id, at, caller_id AS callerId, ${loginOf(sql`caller_id`)} AS callerLogin, user_id AS userId,
      ${loginOf(sql`user_id`)} AS login, door, client, unit, command, params, is_cut AS isCut, attachments, rehearsed,
      verdict, reason, ms, conversation, approver, written, undoes, steps, partly_undone AS partlyUndone, request_id AS request,
      IF(steps IS NULL, record_bytes, (SELECT step.record_bytes FROM {DBNICK}_toolroom_call step WHERE step.id = ${FIRST_STEP})) > 0 AS isKept,
      ${undoneBy} AS undoneBy,
      (SELECT u.login FROM {DBNICK}_toolroom_call later JOIN {DBNICK}_user u ON u.id = later.caller_id WHERE later.id = ${undoneBy}) AS undoneByLogin,
      pool_id AS poolId, verdict = 'done' AND ${ofPool(sql`pool.verdict <> 'done' AND pool.written IS NULL`)} AS isTakenBack
    FROM {DBNICK}_toolroom_call c WHERE ${chosen} AND ${olderThan(after)} ORDER BY at DESC, id DESC LIMIT ${limit}`);
  const requests = await readLinkedRequests(
    store,
    rows.map(({ request }) => Number(request)),
  );
  return rows.map((row) => ({
    ...(row as JournalEntry),
    topic: topicOf(row.conversation),
    request: requests.get(Number(row.request)),
    steps: row.steps ? JSON.parse(String(row.steps)) : undefined,
    partlyUndone: row.partlyUndone ? JSON.parse(String(row.partlyUndone)) : undefined,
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

/** These entries with their lines. A line names a thing and its values only `withValues`. */
export async function withLines(store: Store, calls: JournalEntry[], withValues: boolean): Promise<JournalEntry[]> {
  const ids = calls.filter(({ written }) => written).map(({ id }) => id);
  if (ids.length === 0) return calls;
  const rows = await store.own.rows<{ id: string; line: string }>(
    sql`SELECT id, line FROM {DBNICK}_toolroom_call WHERE id IN (${raw(ids.join())}) AND line IS NOT NULL`,
  );
  const lines = new Map(rows.map(({ id, line }): [number, CallLine] => [Number(id), JSON.parse(line)]));
  return calls.map((call) => {
    const line = lines.get(call.id);
    return line ? { ...call, line: withValues ? line : { things: line.things, columns: line.columns } } : call;
  });
}

/** These entries with their requests to the web. An address has more than its host only `withValues`. */
export async function withWebRequests(
  store: Store,
  calls: JournalEntry[],
  withValues: boolean,
): Promise<JournalEntry[]> {
  if (calls.length === 0) return calls;
  const rows = await store.own.rows<{ id: string; web: string }>(
    sql`SELECT id, web FROM {DBNICK}_toolroom_call WHERE id IN (${raw(calls.map(({ id }) => id).join())}) AND web IS NOT NULL`,
  );
  const lists = new Map(rows.map(({ id, web }): [number, WebRequest[]] => [Number(id), JSON.parse(web)]));
  return calls.map((call) => {
    const web = lists.get(call.id);
    return web ? { ...call, web: withValues ? web : withHostsOnly(web) } : call;
  });
}

/** The newest of the chosen calls. The search names none of the shop's tables, which MyISAM would lock for as long. */
export async function searchCalls(
  store: Store,
  chosen: Sql,
  limit: number,
  after?: Pick<JournalEntry, 'at' | 'id'>,
): Promise<JournalEntry[]> {
  const found = await store.own.rows<{ id: string }>(sql`
    SELECT id FROM {DBNICK}_toolroom_call WHERE ${chosen} AND ${olderThan(after)} ORDER BY at DESC, id DESC LIMIT ${limit}`);
  return found.length > 0 ? readCalls(store, raw(`id IN (${found.map(({ id }) => Number(id))})`), limit) : [];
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
  return sql`(command <> ${POOL} OR steps IS NULL AND IF(verdict = 'done', id NOT IN (${pools}), id NOT IN (${pools} AND verdict <> 'done')))`;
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
