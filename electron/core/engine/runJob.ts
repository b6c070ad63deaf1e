import { holds } from '../../../shared/access/rights.ts';
import type { CallRequest, PoolRequest } from '../../../shared/api/tools.ts';
import type { Effects, Outcome, PoolOutcome, Waiting } from '../../../shared/call/outcome.ts';
import { countsOf, isUnchanged, rowCountOf } from '../../../shared/writes/changes.ts';
import { type AgentLimits, readGuards } from '../guards/guards.ts';
import { hold, type Shown } from '../guards/requests.ts';
import { say } from '../guards/wordings.ts';
import { closedGate } from '../store/gates.ts';
import { FIRST_PAGE, pageFor } from '../writes/summary.ts';
import { type Attempt, type Job, type Performed, perform, pretend } from './attempt.ts';
import type { EngineContext } from './context.ts';
import { refusal, withRemark } from './moduleReply.ts';
import { checkReferences } from './poolReferences.ts';
import { journalSteps, lookUpStep, type Step } from './runStep.ts';
import { hasSucceeded, type Ran, runSteps } from './runSteps.ts';
import type { CallLookup } from './signature.ts';

/** A job that is over. */
export type Finished = Ran & Partial<Pick<Performed, 'remark' | 'entryId'>> & { effects: Effects };

type Guarding = AgentLimits & { asksFirst: boolean };

/** What a rehearsal gives an approver to look at. */
export function shownOf(heldBy: Shown['heldBy'], { halt, stopped, changes }: Attempt): Shown {
  if (stopped) return { heldBy, obstacle: 'it takes too long, or its answers are too large' };
  return halt?.verdict === 'not_rehearsable' || halt?.verdict === 'waiting'
    ? { heldBy, obstacle: halt.message }
    : { heldBy, changes };
}

async function holdJob(
  context: EngineContext,
  job: Job,
  heldBy: Waiting['heldBy'],
  found: Attempt,
  maxRows: number | null,
): Promise<Finished> {
  const shown = shownOf(heldBy, found);
  const work = 'call' in job ? { call: job.call } : { pool: { ...job.pool, seconds: undefined } };
  const request = await hold(
    context.store,
    { work, caller: context.caller },
    shown,
    shown.changes ? await found.foreseen() : null,
  );
  const why =
    heldBy === 'askFirst'
      ? 'The owner wants to be asked before this runs'
      : `An agent may change ${maxRows} rows at most without asking`;
  const remark = `${why}, so it waits for approval as request ${request}, and nothing was changed. Tell the person, and learn the outcome with tool_status {"request": ${request}}. Do not call it again or split it up`;
  const steps = found.steps.slice(0, 1).map((step) => {
    const { unit, command, time } = step.outcome;
    return {
      request: step.request,
      outcome: { ...refusal('waiting', remark), unit, command, time, changedTables: [] },
      isBroken: false,
    };
  });
  return { steps, effects: { waiting: { request, heldBy, changes: shown.changes && countsOf(shown.changes) } } };
}

/** Under a guard a job is rehearsed first, so that one which must wait never touches the store. */
async function runGuarded(context: EngineContext, job: Job, { asksFirst, maxRows }: Guarding): Promise<Finished> {
  const isOver = ({ changes }: Attempt): boolean => rowCountOf(changes) > (maxRows ?? Infinity);
  const foreseen = await pretend(context, job, true, FIRST_PAGE);
  const isUnknown = foreseen.halt?.verdict === 'not_rehearsable' || foreseen.stopped !== undefined;
  // A wrong field, a crash or a module's "say apply" is nothing to ask a person about.
  const isRefused = !hasSucceeded(foreseen) && isUnchanged(foreseen.changes);
  if (!isUnknown && !foreseen.hasActed && (isRefused || !asksFirst)) return { ...foreseen, effects: {} };
  if (!isUnknown && isRefused && asksFirst) {
    const steps = foreseen.steps.map((step, at, all) => ({
      ...step,
      request: { ...step.request, rehearse: at < all.length - 1 },
    }));
    return {
      steps,
      effects: {},
      remark: steps.length > 1 ? 'Nothing was changed, by the earlier steps either' : undefined,
    };
  }
  if (asksFirst || isOver(foreseen))
    return holdJob(context, job, asksFirst ? 'askFirst' : 'maxRows', foreseen, maxRows);
  const performed = await perform(context, job, FIRST_PAGE, {
    isCounted: true,
    accepts: async (found) => !isOver(found),
  });
  if (!performed.isRejected) return performed;
  const again = isUnknown ? foreseen : await pretend(context, job, true, FIRST_PAGE);
  return { ...(await holdJob(context, job, 'maxRows', again, maxRows)), entryId: performed.entryId };
}

async function finish(context: EngineContext, job: Job, guarding: Guarding): Promise<Finished> {
  const { store, actor, caller } = context;
  const page = pageFor(actor);
  const isReadOnly = caller.scope === 'read' || ('call' in job && job.call.readOnly);
  if ('call' in job ? job.call.rehearse : job.pool.rehearse) {
    const rehearsed = await pretend(context, job, true, page);
    return { ...rehearsed, effects: { rehearsal: rehearsed.changes } };
  }
  if (isReadOnly) return { ...(await pretend(context, job, false, page)), effects: {} };
  const isGuarded = caller.isAgent && (guarding.asksFirst || guarding.maxRows !== null);
  if (!isGuarded) return perform(context, job, page);
  // While nothing may be written there is nothing to hold. That stays so for the whole job, since no guard has seen it.
  const closed = closedGate(store) ?? (guarding.isPaused ? say.paused : undefined);
  return closed ? perform(context, job, page, { closed }) : runGuarded(context, job, guarding);
}

/** Rows are for the caller who may see them. An employee whom a developer stands in for might not. */
function seenEffects({ actor }: Pick<EngineContext, 'actor'>, effects: Effects, employee = actor): Effects {
  const seen = <T extends NonNullable<Effects['rehearsal']>>(changes: T): T =>
    holds(actor, 'saveModules')
      ? { ...changes, isCountsOnlyForAgent: !holds(employee, 'saveModules') }
      : countsOf(changes);
  const { written, rehearsal } = effects;
  return { ...effects, ...(written && { written: seen(written) }), ...(rehearsal && { rehearsal: seen(rehearsal) }) };
}

export function callOutcome(
  context: Pick<EngineContext, 'actor'>,
  { steps, effects, remark }: Finished,
  lookup?: CallLookup,
): Outcome {
  const { outcome } = steps[0] as Step;
  const changedTables = effects.written?.tables.map(({ table }) => table) ?? [];
  return {
    ...(remark ? withRemark(outcome, remark) : outcome),
    ...seenEffects(context, effects, lookup?.actor),
    changedTables,
  };
}

export function poolOutcome(
  context: Pick<EngineContext, 'actor'>,
  { steps, stopped, effects, remark }: Finished,
): PoolOutcome {
  return { steps: steps.map(({ outcome }) => outcome), stopped, message: remark, ...seenEffects(context, effects) };
}

export async function runCall(context: EngineContext, call: CallRequest, lookup: CallLookup): Promise<Outcome> {
  const asksFirst = lookup.signature?.command?.asksFirst ?? false;
  const finished = await finish(context, { call, lookup }, { ...lookup.guards, asksFirst });
  if (finished.entryId === undefined) journalSteps(context, finished.steps);
  return callOutcome(context, finished, lookup);
}

async function guardingOf(context: EngineContext, { steps }: PoolRequest): Promise<Guarding> {
  if (!context.caller.isAgent) return { isPaused: false, maxRows: null, asksFirst: false };
  const { askFirst, ...limits } = await readGuards(context.store);
  const addresses = new Map(
    steps.filter(({ rehearse }) => !rehearse).map((step) => [`${step.unit} ${step.command}`, step]),
  );
  for (const address of askFirst.length > 0 ? addresses.values() : [])
    if ((await lookUpStep(context, address)).signature?.command?.asksFirst) return { ...limits, asksFirst: true };
  return { ...limits, asksFirst: false };
}

/** A plain pool is its calls, one after another. One that is atomic, rehearsed or guarded is one job, with one record. */
export async function runPool(context: EngineContext, pool: PoolRequest): Promise<PoolOutcome> {
  checkReferences(pool.steps);
  const guarding = await guardingOf(context, pool);
  if (pool.atomic || pool.rehearse || guarding.asksFirst || guarding.maxRows !== null) {
    const finished = await finish(context, { pool }, guarding);
    journalSteps(context, finished.steps, finished.entryId);
    return poolOutcome(context, finished);
  }
  const ran = await runSteps(context, pool, async (request) => ({
    request,
    outcome: await runCall(context, request, await lookUpStep(context, request)),
    isBroken: false,
  }));
  return poolOutcome(context, { ...ran, effects: {} });
}
