import type { HeldRequest, RequestStatus } from '../../../shared/api/approvals.ts';
import { Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { type Queryable, sql } from '../database/sql.ts';
import { type Attempt, ledgerFor, perform, pretend } from '../engine/attempt.ts';
import type { EngineContext } from '../engine/context.ts';
import { callOutcome, type Finished, poolOutcome, shownOf } from '../engine/runJob.ts';
import { journalSteps, lookUpStep } from '../engine/runStep.ts';
import {
  decided,
  forgetWork,
  type HeldWork,
  isOpen,
  keep,
  readKept,
  readRequest,
  showAgain,
} from '../guards/requests.ts';
import type { Ledger } from '../writes/ledger.ts';
import { differingColumns } from '../writes/sameChanges.ts';
import { FIRST_PAGE } from '../writes/summary.ts';
import { say } from './wordings.ts';

export function refuseDecided(request: HeldRequest): never {
  throw new Refusal('conflict', say[request.state](request));
}

/** Runs a claimed request. It is marked as approved in the same transaction that makes its writes final. */
async function runHeld(
  context: EngineContext,
  { id, heldBy }: HeldRequest,
  { work }: HeldWork,
  ledger: Ledger,
): Promise<void> {
  const { store, approver = '' } = context;
  const shown = await readKept(store.db, id, 'foreseen');
  /** The columns that differ even between two rehearsals of one moment, such as a random code. */
  let random: Set<string> | undefined;
  const isAsShown = async (found: Attempt): Promise<boolean> => {
    const differing = shown ? differingColumns(shown, await found.foreseen()) : [];
    return differing !== undefined && [...differing].every((column) => random?.has(column));
  };
  const waitAgain = async (found: Attempt): Promise<void> => {
    const again = shownOf(heldBy, found);
    const foreseen = again.changes ? await found.foreseen() : null;
    await store.db.transaction((db) => showAgain(db, id, work, again, foreseen));
  };
  const conclude = async (db: Queryable, finished: Finished): Promise<void> => {
    await forgetWork(db, id);
    await keep(
      db,
      id,
      'answer',
      'call' in work ? { outcome: callOutcome(context, finished) } : { pool: poolOutcome(context, finished) },
    );
    await db.run(sql`${decided('approved', approver)} WHERE id = ${id}`);
  };
  if (shown) {
    const fresh = await pretend(context, work, true, FIRST_PAGE);
    // A refusal by the employee's rights of this moment is an answer, and nothing to ask about again.
    const isTurnedAway = fresh.steps.some(({ outcome }) => /^(no_right|not_granted|unknown_)/.test(outcome.verdict));
    if (!(await isAsShown(fresh)))
      random = differingColumns(
        await fresh.foreseen(),
        await (await pretend(context, work, true, undefined)).foreseen(),
      );
    if (!(await isAsShown(fresh))) {
      if (!isTurnedAway) return waitAgain(fresh);
      journalSteps(context, fresh.steps.slice(-1));
      return store.db.transaction((db) => conclude(db, { ...fresh, effects: {} }));
    }
  }
  let isConcluded = false;
  const performed = await perform(context, work, FIRST_PAGE, {
    ledger,
    accepts: isAsShown,
    also: async (db, finished) => {
      await conclude(db, finished);
      isConcluded = true;
    },
  });
  if (performed.isRejected) return waitAgain(await pretend(context, work, true, FIRST_PAGE));
  if (performed.entryId === undefined || 'pool' in work) journalSteps(context, performed.steps, performed.entryId);
  if (!isConcluded || performed.remark) await store.db.transaction((db) => conclude(db, performed));
}

/** Runs a held call once, as the employee who asked, under their rights of this moment. */
export async function approve(given: EngineContext, id: number, revision: number | undefined): Promise<void> {
  const { store } = given;
  const request = await readRequest(store, id);
  const held = request.state === 'waiting' && (await readKept(store.db, id, 'work'));
  if (!held) refuseDecided(request);
  const first = 'call' in held.work ? held.work.call : (held.work.pool.steps[0] ?? { unit: '', command: '' });
  const lookup = await lookUpStep(given, first, request.userId).catch((error: unknown) => {
    throw error instanceof Refusal && error.code === 'denied'
      ? new Refusal('denied', say.askerShutOut(request.login, wordingOf(error)))
      : error;
  });
  // The approver's closing a window is no reason to break off the agent's call.
  const context = {
    ...given,
    caller: held.caller,
    actor: lookup.actor,
    approver: given.actor.login,
    signal: undefined,
  };
  const ledger = ledgerFor(context, { ...held.work, lookup });
  try {
    const claim = sql`UPDATE {DBNICK}_toolroom_held SET holder = ${ledger.holder} WHERE ${isOpen(id)} AND revision = ${revision ?? request.revision}`;
    if ((await (await ledger.connect()).run(claim)).affectedRows === 0) refuseDecided(await readRequest(store, id));
    await runHeld(context, request, held, ledger);
  } finally {
    await ledger.close();
  }
}

export async function statusOf(
  { store }: EngineContext,
  { id, state, decidedBy, reason }: HeldRequest,
  withAnswer: boolean,
): Promise<RequestStatus> {
  return {
    id,
    state,
    decidedBy,
    reason,
    ...(withAnswer && state === 'approved' && (await readKept(store.db, id, 'answer'))),
  };
}
