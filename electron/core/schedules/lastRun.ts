import { pick } from 'es-toolkit';
import type { ScheduleRun } from '../../../shared/api/schedules.ts';
import { readCalls } from '../activity/readJournal.ts';
import { readLinkedRequests } from '../activity/requestLinks.ts';
import { lockName } from '../database/namedLock.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

/** A run holds this lock for as long as it lasts, so the lock is its sign of life. */
export function lockOf(scheduleId: number): string {
  return `schedule-${scheduleId}`;
}

type RunRow = Pick<ScheduleRun, 'verdict' | 'reason'> &
  Record<'id' | 'at' | 'isFree' | 'requestId', unknown> & { conversation: string; problem: string | null };

/** A schedule's latest run as it stands now: a held one may have been decided since, and a running one killed. */
export async function readLastRun(store: Store, scheduleId: number): Promise<ScheduleRun | undefined> {
  const run = await store.own.first<RunRow>(sql`
    SELECT id, at, conversation, verdict, reason, problem, request_id AS requestId,
      IS_FREE_LOCK(${lockName(sql`${lockOf(scheduleId)}`)}) AS isFree
    FROM {DBNICK}_toolroom_schedule_run WHERE schedule_id = ${scheduleId} ORDER BY id DESC LIMIT 1`);
  if (!run) return undefined;
  const inRun = sql`conversation = ${run.conversation} AND pool_id IS NULL`;
  const [entry] = await readCalls(store, inRun, 1);
  const requestId = Number(run.requestId) || entry?.request?.id || 0;
  const request = (await readLinkedRequests(store, [requestId])).get(requestId);
  const [approved] = request?.ranAs ? await readCalls(store, sql`id = ${request.ranAs}`, 1) : [];
  // The process may have died after the call had ended. The journal knows, since a call's end and its writes are one commit.
  const hasEnded = entry && entry.verdict !== 'running';
  const isKilled = run.verdict === 'running' && Number(run.isFree) === 1;
  const own = isKilled ? (hasEnded ? entry : { verdict: 'interrupted' as const, reason: '' }) : run;
  const { verdict, reason } = approved ?? own;
  const call = approved ?? entry;
  return {
    id: Number(run.id),
    at: Number(run.at),
    verdict,
    reason: verdict === 'done' ? '' : reason,
    answer: (verdict === 'done' && reason) || undefined,
    problem: run.problem ? JSON.parse(run.problem) : undefined,
    call: call?.id,
    written: call?.written,
    undo: call && pick(call, ['undoneBy', 'undoneByLogin', 'partlyUndone', 'isTakenBack']),
    request: request && { id: request.id, state: request.state },
  };
}
