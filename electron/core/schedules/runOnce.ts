import { randomBytes } from 'node:crypto';
import { requireRight } from '../../../shared/access/rights.ts';
import type { ScheduleRun } from '../../../shared/api/schedules.ts';
import { callRequest } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { say } from '../../../shared/schedules/wordings.ts';
import { Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { keptTexts } from '../activity/callRows.ts';
import { withNamedLock } from '../database/namedLock.ts';
import { raw, sql } from '../database/sql.ts';
import { toRefusal } from '../database/toRefusal.ts';
import { runPool } from '../engine/runJob.ts';
import { endOf } from '../engine/runStep.ts';
import { type Caller, callerOf } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { admitCaller, type CallParts, runRequest } from '../tools/handlers.ts';
import { lockOf, readLastRun } from './lastRun.ts';
import { type ScheduleRow, timeAfter } from './rows.ts';

/** `signal` stops a run because its process is closing. */
export type RunParts = Omit<CallParts, 'signature' | 'guards' | 'asksFirst'> & { store: Store; signal?: AbortSignal };

type Ending = Pick<ScheduleRun, 'verdict' | 'reason' | 'problem'> & { requestId?: number };

const KEPT_RUNS = 100;

/** "Done" alone would hide that no row of a feed matched. An answer that may tell a password is not kept. */
function answerOf(steps: readonly Outcome[]): string {
  const last = steps.at(-1);
  const mayTellSecret = steps.some((step) => step.kind === 'answer' && step.mayTellSecret);
  return last?.kind === 'answer' && !mayTellSecret ? last.message : '';
}

function endingOf(steps: readonly Outcome[], { waiting }: Pick<Outcome, 'waiting'>, params: string): Ending {
  const { verdict, reason } = endOf({ outcome: steps.at(-1) as Outcome });
  const said = verdict === 'done' ? answerOf(steps) : reason;
  return { verdict, reason: keptTexts(params, said).reason, requestId: waiting?.request };
}

/** Makes the call through the same door as an agent's, with the employee's rights of this moment. */
async function makeCall(parts: RunParts, { name, userId, work }: ScheduleRow, conversation: string): Promise<Ending> {
  const facts = callerOf({ userId, door: 'mcp', client: name, conversation, isDirect: true });
  const base = { ...parts, caller: { ...facts, door: 'schedule' } satisfies Caller };
  const first = 'call' in work ? work.call : work.pool.steps[0];
  let isAdmitted = false;
  try {
    const context = { ...base, ...(await admitCaller(first, base, (actor) => requireRight(actor, 'runTools'))) };
    isAdmitted = true;
    if ('call' in work) {
      const outcome = await runRequest(callRequest.parse(work.call), context);
      return endingOf([outcome], outcome, work.call.params);
    }
    const pool = await runPool(context, { ...work.pool, atomic: true, rehearse: false });
    const ending = endingOf(pool.steps, pool, work.pool.steps[pool.steps.length - 1]?.params ?? '{}');
    return pool.stopped ? { ...ending, verdict: 'timed_out', reason: '' } : ending;
  } catch (error) {
    const refusal = toRefusal(error);
    const verdict =
      refusal.code === 'denied' && !isAdmitted ? 'no_right' : refusal.code === 'cancelled' ? 'cancelled' : 'crashed';
    return { verdict, reason: refusal.message, problem: wordingOf(refusal) };
  }
}

/** Enters the run, and moves the schedule past every time that has gone by. Undefined where the run is not ours to make. */
function claim(
  store: Store,
  { id, cron }: ScheduleRow,
  dueAt: number | null,
  now: number,
  conversation: string,
): Promise<number | undefined> {
  return store.db.transaction(async (db) => {
    if (dueAt !== null) {
      const moved = await db.run(sql`
        UPDATE {DBNICK}_toolroom_schedule SET next_at = ${timeAfter(store, cron, now)}, planned_at = ${now}
        WHERE id = ${id} AND next_at = ${dueAt} AND cron = ${cron}`);
      if (moved.affectedRows === 0) return undefined;
    }
    const { affectedRows, insertId } = await db.run(sql`
      INSERT IGNORE INTO {DBNICK}_toolroom_schedule_run (schedule_id, due_at, at, conversation, verdict, reason)
      VALUES (${id}, ${dueAt}, ${now}, ${conversation}, 'running', '')`);
    return affectedRows > 0 ? Number(insertId) : undefined;
  });
}

/** A schedule that was paused or given another time meanwhile keeps that. */
function putOff(store: Store, { id, cron, nextAt }: ScheduleRow, runId: number): Promise<void> {
  return store.db.transaction(async (db) => {
    await db.run(sql`
      UPDATE {DBNICK}_toolroom_schedule SET next_at = ${nextAt} WHERE id = ${id} AND next_at IS NOT NULL AND cron = ${cron}`);
    await db.run(sql`DELETE FROM {DBNICK}_toolroom_schedule_run WHERE id = ${runId}`);
  });
}

/** The shop closed or this process is closing, and the journal shows that nothing of the run has stayed or gone out. */
async function mayPutOff(
  { store, signal }: RunParts,
  { verdict, reason }: Ending,
  conversation: string,
): Promise<boolean> {
  const isStopped =
    verdict === 'cancelled' ? signal?.aborted : verdict === 'closed' && /^(SHOP_IS_LOCK|BACKUP_TIME)/.test(reason);
  if (!isStopped) return false;
  const trace = sql`SELECT 1 FROM {DBNICK}_toolroom_call
    WHERE conversation = ${conversation} AND (written IS NOT NULL OR holder IS NOT NULL)`;
  return !(await store.db.first(trace));
}

async function finish({ db }: Store, scheduleId: number, runId: number, ending: Ending): Promise<void> {
  const { verdict, reason, problem, requestId = null } = ending;
  await db.run(sql`
    UPDATE {DBNICK}_toolroom_schedule_run SET verdict = ${verdict}, reason = ${reason.slice(0, 1000)},
      problem = ${problem ? JSON.stringify(problem) : null}, request_id = ${requestId} WHERE id = ${runId}`);
  const old = await db.first<{ id: string }>(sql`
    SELECT id FROM {DBNICK}_toolroom_schedule_run WHERE schedule_id = ${scheduleId} ORDER BY id DESC LIMIT 1 OFFSET ${raw(String(KEPT_RUNS))}`);
  if (old)
    await db.run(sql`DELETE FROM {DBNICK}_toolroom_schedule_run WHERE schedule_id = ${scheduleId} AND id <= ${old.id}`);
}

/**
 * Makes one run: the one that was due at `dueAt`, or with null an extra one. False where it was not made after all. It
 * is `busy` while the run before it is not over, and one that waits for approval is not.
 */
export function runOnce(parts: RunParts, schedule: ScheduleRow, dueAt: number | null, now: number): Promise<boolean> {
  const { store, php, journal, signal } = parts;
  const { id, name } = schedule;
  const lock = { name: lockOf(id), waitSeconds: 0, busyMessage: say.isRunning(name), isOnlyKept: true };
  const run = async (): Promise<boolean> => {
    if ((await readLastRun(store, id))?.request?.state === 'waiting') throw new Refusal('busy', say.isWaiting(name));
    const conversation = `${name}.${randomBytes(4).toString('hex')}`;
    const runId = await claim(store, schedule, dueAt, now, conversation);
    if (runId === undefined) return false;
    const ending = await makeCall(parts, schedule, conversation);
    await journal.flush();
    const isPutOff = dueAt !== null && (await mayPutOff(parts, ending, conversation));
    await (isPutOff ? putOff(store, schedule, runId) : finish(store, id, runId, ending));
    return !isPutOff;
  };
  return php.admit(() => withNamedLock(store.db, lock, run), signal);
}
