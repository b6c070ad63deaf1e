import { createHash } from 'node:crypto';
import { decode, encode } from '@msgpack/msgpack';
import type { HeldRequest, HeldStep, RequestStatus } from '../../../shared/api/approvals.ts';
import type { NewSchedule, ScheduledWork } from '../../../shared/api/schedules.ts';
import type { CallRequest, PoolRequest } from '../../../shared/api/tools.ts';
import type { ChangeSet } from '../../../shared/registry/changeSet.ts';
import type { ProblemCode } from '../../../shared/registry/saveProblems.ts';
import type { RowsUrl } from '../../../shared/sheets/mapping.ts';
import { withMembers } from '../../../shared/util/exactJson.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { keptTexts } from '../activity/callRows.ts';
import { readCalls } from '../activity/readJournal.ts';
import { ASKED_AS, HAS_KEY, RAN_AS, requestState } from '../activity/requestLinks.ts';
import { withNamedLock } from '../database/namedLock.ts';
import { type Queryable, raw, type Sql, sql } from '../database/sql.ts';
import { endStaleSignIns } from '../people/staleSignIns.ts';
import { putBlob, readBlob, removeBlobs } from '../store/blobs.ts';
import type { Caller } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { maskKeys } from '../web/mask.ts';
import type { Fetched } from '../web/visit.ts';
import { pack, unpack } from '../writes/parts.ts';
import type { Prediction } from '../writes/prediction.ts';
import { say } from './wordings.ts';

const KEPT_MS = 24 * 3_600_000;
/** So that an agent in a loop can neither bury the list nor fill the disk. */
const MOST_WAITING = 50;
const SHOWN_STEPS = 200;

export type ProposedChanges = ChangeSet & { summary: string; tolerated?: readonly ProblemCode[] };

/** An undo names the calls that it takes back. */
export type Work =
  | { call: CallRequest }
  | { pool: PoolRequest }
  | { changeSet: ProposedChanges }
  | { schedule: NewSchedule }
  | { undo: number[]; only?: ThingId[] };

/** All that is needed to run a held call later, as its agent asked for it. */
export type HeldWork = { work: Work; caller: Caller; fetched?: Fetched };

/** What the approver is shown. */
export type Shown = Pick<HeldRequest, 'heldBy' | 'changes' | 'obstacle' | 'random' | 'web' | 'proposal' | 'schedule'>;

type Kept = {
  work: HeldWork;
  prediction: Prediction | null;
  /** The prediction that was shown before this one. */
  earlier: Prediction | null;
  answer: Pick<RequestStatus, 'outcome' | 'pool' | 'undo' | 'published' | 'scheduled'>;
};

const BLOB_NAMES: Record<keyof Kept, string> = {
  work: 'work',
  prediction: 'foreseen',
  earlier: 'earlier',
  answer: 'answer',
};

function keep<Name extends keyof Kept>(db: Queryable, id: number, name: Name, value: Kept[Name]): Promise<void> {
  return putBlob(db, `request ${id}`, BLOB_NAMES[name], encode(value, { ignoreUndefined: true }));
}

export async function readKept<Name extends keyof Kept>(
  db: Queryable,
  id: number,
  name: Name,
): Promise<Kept[Name] | undefined> {
  const bytes = await readBlob(db, `request ${id}`, BLOB_NAMES[name]);
  return bytes && (decode(bytes) as Kept[Name]);
}

export async function replaceAnswer(db: Queryable, id: number, answer: Kept['answer']): Promise<void> {
  await forgetWork(db, id);
  await keep(db, id, 'answer', answer);
}

/** A decided request keeps only its answer: its fields may hold a password. */
function forgetWork(db: Queryable, id: number): Promise<void> {
  return removeBlobs(db, `request ${id}`);
}

function shownSource(source: RowsUrl): string {
  const { origin, pathname, search } = new URL(source.url);
  return JSON.stringify({ ...source, url: origin + maskKeys(pathname + search) });
}

/** A file's address and mapping are shown among the fields. */
function scheduledSteps(work: ScheduledWork): HeldStep[] {
  const calls = 'call' in work ? [work.call] : work.pool.steps.slice(0, SHOWN_STEPS);
  return calls.map((call) => {
    const source = 'rowsUrl' in call && call.rowsUrl && shownSource(call.rowsUrl);
    const { params, isCut } = keptTexts(source ? withMembers(call.params, [['rows_source', source]]) : call.params);
    return { unit: call.unit, command: call.command, params, isCut, attachments: [] };
  });
}

export function stepsOf(work: Work): HeldStep[] {
  if ('schedule' in work) return scheduledSteps(work.schedule.work);
  if ('undo' in work || 'changeSet' in work) return [];
  const steps =
    'call' in work
      ? [{ ...work.call, name: undefined }]
      : work.pool.steps.slice(0, SHOWN_STEPS).map((step) => ({ ...step, files: [], fromFile: undefined }));
  return steps.map(({ name, unit, command, params, files, fromFile }) => {
    const kept = keptTexts(fromFile?.shownParams ?? params);
    const attachments = files.map(({ entry, content }) => ({
      name: String(entry.real_name),
      bytes: content.length,
      entity: String(entry.entity),
      elemId: String(entry.elem_id),
    }));
    return {
      name,
      unit,
      command,
      params: kept.params,
      isCut: kept.isCut,
      attachments,
      ...(fromFile && { source: fromFile.report }),
    };
  });
}

/** Drops what expired requests still hold. */
async function clearExpired(db: Queryable): Promise<void> {
  const expired = sql`SELECT id FROM {DBNICK}_toolroom_held WHERE is_cleared = 0 AND expires_at < ${Date.now()}`;
  for (const { id } of await db.rows<{ id: number }>(expired)) {
    await forgetWork(db, id);
    await db.run(sql`UPDATE {DBNICK}_toolroom_held SET is_cleared = 1 WHERE id = ${id}`);
  }
}

function isWaiting(): Sql {
  return sql`state IN ('waiting', 'begun') AND ${requestState()} = 'waiting'`;
}

export async function waitingIds(db: Queryable, chosen = sql`TRUE`): Promise<number[]> {
  const rows = await db.rows<{ id: number }>(
    sql`SELECT id FROM {DBNICK}_toolroom_held WHERE ${isWaiting()} AND ${chosen} ORDER BY id`,
  );
  return rows.map(({ id }) => id);
}

/** Puts what a fresh rehearsal found, and the answers from the web that it rests on, in the place of what was shown. */
export async function showAgain(
  db: Queryable,
  id: number,
  held: HeldWork,
  shown: Shown,
  prediction: Prediction | null,
): Promise<void> {
  const { work } = held;
  const named = (name: keyof Kept): Sql => sql`owner = ${`request ${id}`} AND name = ${BLOB_NAMES[name]}`;
  await db.run(sql`DELETE FROM {DBNICK}_toolroom_blob WHERE (${named('earlier')}) OR (${named('work')})`);
  await db.run(sql`UPDATE {DBNICK}_toolroom_blob SET name = ${BLOB_NAMES.earlier} WHERE ${named('prediction')}`);
  await keep(db, id, 'work', held);
  await keep(db, id, 'prediction', prediction);
  await db.run(sql`
    UPDATE {DBNICK}_toolroom_held SET revision = revision + 1, shown = ${pack({ ...shown, steps: stepsOf(work), ...('undo' in work && { undoes: work.undo, onlyThings: work.only?.length }) })} WHERE id = ${id}`);
}

function sumOf({ work }: HeldWork, subject?: string): string {
  return createHash('sha256')
    .update(subject ?? encode(work, { ignoreUndefined: true }))
    .digest('hex');
}

/** The waiting request in which this caller has asked for the same. */
export function findSame(store: Store, held: HeldWork, sum = sumOf(held)): Promise<{ id: number } | undefined> {
  const { userId, keyId = null } = held.caller;
  return store.db.first(
    sql`SELECT id FROM {DBNICK}_toolroom_held WHERE ${isWaiting()} AND user_id = ${userId} AND key_id <=> ${keyId} AND sum = ${sum}`,
  );
}

/**
 * Keeps a call for a person to decide, and gives its number. The same call, asked for again, has the same number. So has
 * other work on the same `subject`, which takes the earlier one's place as a new revision.
 */
export async function hold(
  store: Store,
  held: HeldWork,
  shown: Shown,
  prediction: Prediction | null,
  subject?: string,
): Promise<number> {
  const { userId, client, keyId = null } = held.caller;
  const sum = sumOf(held, subject);
  await clearExpired(store.db);
  const same = await findSame(store, held, sum);
  if (same && subject)
    await whileDeciding(store, same.id, () =>
      store.db.transaction(async (db) => {
        await forgetWork(db, same.id);
        await showAgain(db, same.id, held, shown, prediction);
      }),
    );
  if (same) return same.id;
  if ((await waitingIds(store.db, sql`user_id = ${userId}`)).length >= MOST_WAITING)
    throw new Refusal('busy', say.tooManyWaiting(MOST_WAITING));
  return store.db.transaction(async (db) => {
    const { insertId } = await db.run(sql`
      INSERT INTO {DBNICK}_toolroom_held (revision, at, expires_at, user_id, key_id, client, sum, shown)
      VALUES (0, ${Date.now()}, ${Date.now() + KEPT_MS}, ${userId}, ${keyId}, ${client.slice(0, 100)}, ${sum}, '')`);
    await showAgain(db, Number(insertId), held, shown, prediction);
    return Number(insertId);
  });
}

type Conclusion = {
  state: 'approved' | 'failed' | 'declined';
  login: string;
  reason?: string;
  answer?: Kept['answer'];
};

/** Marks a request as decided, unless it has changed since it was read. Its answer stays for a day, for the agent to fetch. */
export async function conclude(
  db: Queryable,
  { id, revision }: HeldRequest,
  { state, login, reason, answer }: Conclusion,
): Promise<void> {
  const { affectedRows } = await db.run(sql`
    UPDATE {DBNICK}_toolroom_held SET state = ${state}, decided_by = ${login}, reason = ${reason ?? null}, expires_at = ${Date.now() + KEPT_MS}
    WHERE id = ${id} AND state IN ('waiting', 'begun') AND revision = ${revision} AND ${HAS_KEY}`);
  if (affectedRows === 0) throw new Refusal('conflict', say.beingDecided(id));
  await forgetWork(db, id);
  if (answer) await keep(db, id, 'answer', answer);
}

/** From now on the request cannot be approved again, even if this process dies. */
export async function markBegun(db: Queryable, id: number, login: string): Promise<void> {
  await db.run(sql`
    UPDATE {DBNICK}_toolroom_held SET state = 'begun', decided_by = ${login}, expires_at = ${Date.now() + KEPT_MS}
    WHERE id = ${id} AND state = 'waiting'`);
}

async function readRequests(store: Store, rest: Sql): Promise<HeldRequest[]> {
  type Stored = Omit<HeldRequest, 'decidedBy' | 'reason'> &
    Record<'decidedBy' | 'reason' | 'asked' | 'ran', string | null> & { shown: Buffer; stateNow: HeldRequest['state'] };
  const rows = await store.own.rows<Stored>(sql`
    SELECT id, revision, ${requestState()} AS stateNow, at, expires_at AS expiresAt, user_id AS userId, client, shown,
      decided_by AS decidedBy, reason, ${ASKED_AS} AS asked, ${RAN_AS} AS ran,
      COALESCE((SELECT login FROM {DBNICK}_user u WHERE u.id = user_id), CONCAT('#', user_id)) AS login
    FROM {DBNICK}_toolroom_held h WHERE ${rest}`);
  const ids = rows.flatMap(({ asked, ran }) => [Number(asked), Number(ran)]).filter(Boolean);
  const calls = ids.length > 0 ? await readCalls(store, raw(`id IN (${ids})`), ids.length) : [];
  return rows.map(({ shown, stateNow, asked, ran, ...row }) => {
    const [asking, run] = [asked, ran].map((call) => calls.find(({ id }) => id === Number(call)));
    return {
      ...row,
      ...unpack<Shown & Pick<HeldRequest, 'steps' | 'undoes' | 'onlyThings'>>(shown),
      at: Number(row.at),
      expiresAt: Number(row.expiresAt),
      state: stateNow,
      decidedBy: row.decidedBy ?? undefined,
      reason: row.reason ?? undefined,
      askedAs: asking && { call: asking.id, conversation: asking.conversation, topic: asking.topic, door: asking.door },
      ranAs: run && { call: run.id, verdict: run.verdict, reason: run.reason, written: run.written },
    };
  });
}

export async function readRequest(store: Store, id: number, chosen = sql`TRUE`): Promise<HeldRequest> {
  const [request] = await readRequests(store, sql`id = ${id} AND ${chosen}`);
  if (!request) throw new Refusal('not_found', say.noRequest(id));
  return request;
}

export async function listRequests(store: Store): Promise<HeldRequest[]> {
  await clearExpired(store.own);
  const waiting = await readRequests(store, sql`${isWaiting()} ORDER BY id`);
  return waiting.concat(await readRequests(store, sql`NOT (${isWaiting()}) ORDER BY id DESC LIMIT 50`));
}

/** Gives a waiting request to `work`, while nobody else on any server can approve or decline it. */
export function whileDeciding<T>(store: Store, id: number, work: (request: HeldRequest) => Promise<T>): Promise<T> {
  return withNamedLock(
    store.db,
    { name: `request-${id}`, waitSeconds: 0, busyMessage: say.beingDecided(id), isOnlyKept: true },
    async () => {
      await endStaleSignIns(store);
      // Whoever began it has lost this lock.
      await store.db.run(sql`UPDATE {DBNICK}_toolroom_held SET state = 'failed' WHERE id = ${id} AND state = 'begun'`);
      const request = await readRequest(store, id);
      if (request.state !== 'waiting') throw new Refusal('conflict', say[request.state](request));
      return work(request);
    },
  );
}
