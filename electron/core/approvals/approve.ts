import { uniq } from 'es-toolkit';
import { type Actor, requireRight } from '../../../shared/access/rights.ts';
import type { HeldRequest, RequestStatus } from '../../../shared/api/approvals.ts';
import { Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { hostOf } from '../../../shared/web/hosts.ts';
import { sendNote, wasSent } from '../../../shared/web/requests.ts';
import { NO_CHANGES } from '../../../shared/writes/changes.ts';
import { leftNoTrace } from '../../../shared/writes/unseenTriggers.ts';
import type { Queryable } from '../database/sql.ts';
import type { EngineContext } from '../engine/context.ts';
import { heldWorkOf, shownOf } from '../engine/holdJob.ts';
import type { Finished, Job } from '../engine/job.ts';
import { callOutcome, poolOutcome } from '../engine/outcomes.ts';
import { runAsShown } from '../engine/runAsShown.ts';
import { isTurnedAway, modeOf, turnedAway } from '../engine/runJob.ts';
import { type LivePass, runLive } from '../engine/runLive.ts';
import { rehearse } from '../engine/runPass.ts';
import { journalSteps, lookUpStep } from '../engine/runStep.ts';
import { hasSucceeded, type Ran } from '../engine/runSteps.ts';
import { Gate } from '../guards/gate.ts';
import { conclude, readKept, showAgain, type Work, whileDeciding } from '../guards/requests.ts';
import { say as guardsSay } from '../guards/wordings.ts';
import { listLocks } from '../locks/locks.ts';
import { readActor } from '../people/actor.ts';
import { publish } from '../proposals/publish.ts';
import { startProposed } from '../schedules/add.ts';
import type { Store } from '../store/store.ts';
import { type UndoParts, undo } from '../undo/undo.ts';
import { Visit } from '../web/visit.ts';
import { FIRST_PAGE } from '../writes/summary.ts';
import { readAnswer } from './newSecrets.ts';
import { say } from './wordings.ts';

type ApprovalContext = EngineContext & UndoParts;

/** A table in a colleague's hands, or a closed shop, is no answer to the request, which stays as it is. */
async function requireNotInTheWay({ store }: EngineContext, ran: Ran): Promise<void> {
  if (hasSucceeded(ran)) return;
  const last = ran.steps.at(-1);
  if (last?.outcome.verdict === 'closed') throw new Refusal('busy', say.closedMeanwhile);
  if (!last?.busyTables?.length) return;
  const lock = (await listLocks(store)).find(({ table }) => last.busyTables?.includes(table));
  throw new Refusal('busy', lock ? say.tableHeld(lock.table, lock.login, lock.since) : say.tableWasHeld);
}

/** The request is marked as decided in the same transaction that makes its writes final. */
async function runHeldJob(context: ApprovalContext, request: HeldRequest, job: Job): Promise<void> {
  const { store, approver = '' } = context;
  const gate = new Gate(context, modeOf(context, job));
  let isConcluded = false;
  const also = async (db: Queryable, finished: Finished): Promise<void> => {
    const hasRun = hasSucceeded(finished) || finished.effects.written !== undefined;
    if (!hasRun) return;
    await finish(db, 'approved', finished);
    isConcluded = true;
  };
  const finish = (db: Queryable, state: 'approved' | 'failed', finished: Finished): Promise<void> =>
    conclude(db, request, {
      state,
      login: approver,
      answer: 'call' in job ? { outcome: callOutcome(context, finished) } : { pool: poolOutcome(context, finished) },
    });
  const shown = await readKept(store.db, request.id, 'prediction');
  const result =
    gate.mode === 'read'
      ? { ...(await rehearse(context, job, FIRST_PAGE, 'read')), effects: {} }
      : await (shown ? runAsShown(context, job, gate, shown, also) : runLive(context, job, gate, FIRST_PAGE, { also }));
  if ('rehearsed' in result && !isTurnedAway(result.rehearsed)) {
    await requireNotInTheWay(context, result.rehearsed);
    return store.db.transaction((db) =>
      showAgain(
        db,
        request.id,
        heldWorkOf(context, job),
        { ...shownOf(request.heldBy, result), web: context.web?.listed },
        result.prediction,
      ),
    );
  }
  const finished: Finished & Partial<Pick<LivePass, 'left'>> =
    'rehearsed' in result ? turnedAway(result.rehearsed) : result;
  if (finished.entryId === undefined || 'pool' in job) journalSteps(context, finished.steps, finished.entryId);
  // A failed commit has taken the conclusion back with it.
  if (isConcluded && !finished.remark) return;
  const left = 'left' in finished ? finished.left : NO_CHANGES;
  if (leftNoTrace(left)) await requireNotInTheWay(context, finished);
  await store.db.transaction((db) => finish(db, hasSucceeded(finished) ? 'approved' : 'failed', finished));
}

async function runHeldUndo(
  context: ApprovalContext,
  request: HeldRequest,
  { undo: of, only }: Extract<Work, { undo: unknown }>,
): Promise<void> {
  const login = context.approver ?? '';
  let isConcluded = false;
  const result = await undo(context, { of, only, rehearse: false, skipConflicts: false }, async (db, done) => {
    await conclude(db, request, { state: 'approved', login, answer: { undo: done } });
    isConcluded = true;
  });
  if (!isConcluded)
    await context.store.db.transaction((db) =>
      conclude(db, request, { state: 'failed', login, answer: { undo: result } }),
    );
}

async function askerOf(store: Store, { userId, login, steps }: HeldRequest): Promise<Actor> {
  try {
    const actor = await readActor(store, userId);
    if (steps.some(({ unit }) => unit)) requireRight(actor, 'runTools');
    return actor;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'denied') throw error;
    throw new Refusal('denied', say.askerShutOut(login, wordingOf(error)));
  }
}

/** Runs a held request once, as the employee who asked, under their rights of this moment. */
export function approve(given: ApprovalContext, id: number, revision: number, grants: boolean): Promise<void> {
  const { store } = given;
  return whileDeciding(store, id, async (request) => {
    if (request.revision !== revision) throw new Refusal('conflict', say.unseen(id, request.revision));
    const held = await readKept(store.db, id, 'work');
    if (!held) throw new Refusal('conflict', guardsSay.expired(request));
    const { work, caller } = held;
    const actor = await askerOf(store, request);
    if ('changeSet' in work) return publish(given, request, work.changeSet, actor, grants);
    if ('schedule' in work) return startProposed(given, request, work.schedule);
    // The approver's closing a window is no reason to break off the agent's call.
    const context = { ...given, caller, actor, approver: given.actor.login, requestId: id, signal: undefined };
    if ('undo' in work) return runHeldUndo(context, request, work);
    return runHeldJob(
      { ...context, web: new Visit().inherit(held.fetched) },
      request,
      'call' in work ? { ...work, lookup: await lookUpStep(context, work.call) } : work,
    );
  });
}

export async function statusOf(
  context: EngineContext,
  { id, state, decidedBy, reason, web = [] }: HeldRequest,
  answerOf = readAnswer,
): Promise<RequestStatus> {
  const hasAnswer = state === 'approved' || state === 'failed';
  const sent = uniq(web.filter(wasSent).map(({ method, url }) => sendNote(method, hostOf(new URL(url)))));
  return {
    id,
    state,
    decidedBy,
    reason,
    ...(sent.length > 0 && { sent }),
    ...(hasAnswer && (await answerOf(context, id))),
  };
}
