import type { CallRequest, PoolRequest } from '../../../shared/api/tools.ts';
import type { Outcome, PoolOutcome } from '../../../shared/call/outcome.ts';
import { withoutSends } from '../../../shared/web/requests.ts';
import { isUnchanged, sizeOf } from '../../../shared/writes/changes.ts';
import { leftNoTrace } from '../../../shared/writes/unseenTriggers.ts';
import { logError } from '../../base/log.ts';
import type { KnownWrite, Mode } from '../guards/decide.ts';
import { Gate, Held } from '../guards/gate.ts';
import { type AgentLimits, NO_LIMITS, readGuards } from '../guards/guards.ts';
import { findSame } from '../guards/requests.ts';
import { Visit } from '../web/visit.ts';
import { FIRST_PAGE, pageFor } from '../writes/summary.ts';
import { areOrdinaryFiles } from './attachments.ts';
import type { EngineContext } from './context.ts';
import { answeredWith, heldWorkOf, holdJob, journalHeld } from './holdJob.ts';
import type { Finished, Job } from './job.ts';
import { keepPrediction, readPrediction } from './keptPredictions.ts';
import { callOutcome, poolOutcome, withoutAnswers } from './outcomes.ts';
import { enterPlainPool } from './plainPool.ts';
import { checkReferences } from './poolReferences.ts';
import { type Preview, previewOf, runAsShown } from './runAsShown.ts';
import { runLive } from './runLive.ts';
import { type Rehearsed, rehearse } from './runPass.ts';
import { journalSteps, lookUpStep } from './runStep.ts';
import { hasSucceeded, runSteps } from './runSteps.ts';
import type { CallLookup } from './signature.ts';

export function modeOf({ caller }: Pick<EngineContext, 'caller'>, job: Job): Mode {
  if ('call' in job ? job.call.rehearse : job.pool.rehearse) return 'rehearse';
  return caller.scope === 'read' || ('call' in job && job.call.readOnly) ? 'read' : 'run';
}

/** A job that fails and changes nothing, as with a wrong field or a module's "say apply", is nothing to ask a person about. */
export function isTurnedAway(rehearsed: Rehearsed): boolean {
  return !rehearsed.obstacle && !hasSucceeded(rehearsed) && isUnchanged(rehearsed.changes);
}

/** Its rehearsal's answer, as that of a job which was to run. */
export function turnedAway({ steps }: Rehearsed): Finished {
  return {
    steps: steps.map((step, at) => ({ ...step, request: { ...step.request, rehearse: at < steps.length - 1 } })),
    effects: {},
    remark: steps.length > 1 ? 'Nothing was changed, by the earlier steps either' : undefined,
  };
}

/** Runs a job on the store. If the gate stops it before a write, its earlier writes are taken back and it waits. */
async function runOrHold(context: EngineContext, job: Job, gate: Gate, rehearsed?: Rehearsed): Promise<Finished> {
  // A rehearsal that broke off, as at a send, has no changes to tell repeated writes by.
  const uncountedRows =
    rehearsed?.isBroken === false ? Math.max(0, rehearsed.rowsWritten - sizeOf(rehearsed.changes)) : 0;
  const isWaiting = async (): Promise<boolean> => Boolean(await findSame(context.store, heldWorkOf(context, job)));
  const pass = await runLive(context, job, gate, pageFor(context.actor), { uncountedRows, isWaiting });
  const { halt, left, entryId, remark } = pass;
  if (!(halt instanceof Held)) return pass;
  // What it has sent is not sent again: the request keeps those answers.
  if (!leftNoTrace(left && withoutSends(left))) {
    const why = `This needs the owner's approval, since ${halt.message}. It cannot wait for that, because an approval would repeat what stays of it. Do not call it again until the owner has marked the command Ask first`;
    return { ...pass, steps: answeredWith(pass, 'closed', why) };
  }
  const sent = context.web?.sent ?? [];
  const obstacle =
    sent.length > 0
      ? `it has already sent ${sent.join(', ')}, which an approval will not send again`
      : (rehearsed?.obstacle ?? (halt.heldBy === 'unrecordable' ? halt.message : undefined));
  const preview = obstacle
    ? { rehearsed: { ...pass, hasActed: true, rowsWritten: 0, obstacle }, prediction: null }
    : await previewOf(context, job, await rehearse(context, job, FIRST_PAGE));
  const held = await holdJob(context, job, gate, halt.heldBy, preview, remark).catch((error: unknown) => {
    if (sent.length === 0) throw error;
    // A bare refusal would hide that it has sent.
    const why = `This needs the owner's approval, since ${halt.message}, but no request could be made. Ask the owner to look at Waiting`;
    return { ...pass, steps: answeredWith(pass, 'closed', why) };
  });
  return { ...held, entryId };
}

/** A job that may have to wait is rehearsed first, so that it does not touch the store to find that out. */
async function runGuarded(context: EngineContext, job: Job, gate: Gate, risk: KnownWrite['risk']): Promise<Finished> {
  const rehearsed = await rehearse(context, job, FIRST_PAGE, gate.mode === 'read' ? 'read' : 'rehearse');
  if (gate.asksFirst && isTurnedAway(rehearsed)) return withoutAnswers(turnedAway(rehearsed));
  const isWrite = gate.mode === 'run' && (rehearsed.hasActed || rehearsed.obstacle !== undefined);
  const write = { rows: sizeOf(rehearsed.changes), risk: isTurnedAway(rehearsed) ? undefined : risk };
  const decision = isWrite ? await gate.decideAfresh(write) : gate.decide();
  switch (decision.action) {
    case 'refuse':
      return { steps: answeredWith(rehearsed, 'closed', decision.why.agent ?? decision.why.en), effects: {} };
    case 'hold':
      return holdJob(context, job, gate, decision.heldBy, await previewOf(context, job, rehearsed));
    case 'run':
      if (isTurnedAway(rehearsed) && (risk || rehearsed.isBroken)) return turnedAway(rehearsed);
      return isWrite ? runOrHold(context, job, gate, rehearsed) : { ...rehearsed, effects: {} };
  }
}

async function previewEffects(
  context: EngineContext,
  { rehearsed, prediction }: Preview,
): Promise<Finished['effects']> {
  const name = prediction && (await keepPrediction(context, { ...prediction, fetched: context.web?.kept }));
  return { rehearsal: rehearsed.changes, ...(name && { prediction: name }) };
}

/** The console's Run: it does what its rehearsal showed, or shows the new rows. */
async function runAsPredicted(context: EngineContext, job: Job, gate: Gate, name: string): Promise<Finished> {
  const shown = await readPrediction(context, name);
  context.web?.inherit(shown?.fetched);
  const result = shown
    ? await runAsShown(context, job, gate, shown)
    : await previewOf(context, job, await rehearse(context, job, FIRST_PAGE));
  if (!('rehearsed' in result)) return result;
  if (isTurnedAway(result.rehearsed)) return turnedAway(result.rehearsed);
  const { obstacle } = result.rehearsed;
  const message = obstacle
    ? `Nothing was written. The call can no longer be rehearsed, since ${obstacle}`
    : 'The rows have changed since they were shown, and nothing was written. Look at the new ones';
  return {
    steps: answeredWith(result.rehearsed, 'changed_since', message),
    // A rehearsal that stopped half way has only some of the rows.
    effects: obstacle ? {} : await previewEffects(context, result),
  };
}

async function runJob(
  context: EngineContext,
  job: Job,
  guards: AgentLimits & { asksFirst: boolean },
): Promise<Finished> {
  const gate = new Gate(context, modeOf(context, job), guards);
  const call = 'call' in job ? job.call : undefined;
  const { isAgent } = context.caller;
  const page = pageFor(context.actor);
  const decision = gate.decide();
  if (gate.mode === 'rehearse') {
    const rehearsed = await rehearse(context, job, page);
    const effects =
      call?.keepsPrediction && !isAgent
        ? await previewEffects(context, await previewOf(context, job, rehearsed))
        : { rehearsal: rehearsed.changes };
    return 'hidesAnswer' in decision ? withoutAnswers({ ...rehearsed, effects }) : { ...rehearsed, effects };
  }
  const risk = isAgent && call && !(await areOrdinaryFiles(call.files)) ? 'attachment' : undefined;
  const mayWait = risk || decision.action === 'hold' || gate.decide({ rows: Infinity }).action === 'hold';
  if (mayWait) return runGuarded(context, job, gate, risk);
  if (gate.mode === 'read') return { ...(await rehearse(context, job, page, 'read')), effects: {} };
  if (call?.asPredicted && !isAgent) return runAsPredicted(context, job, gate, call.asPredicted);
  return runOrHold(context, job, gate);
}

export async function runCall(given: EngineContext, call: CallRequest, lookup: CallLookup): Promise<Outcome> {
  const context = { ...given, web: new Visit(given.web?.requests) };
  const finished = await runJob(context, { call, lookup }, { ...lookup.guards, asksFirst: lookup.asksFirst });
  if (finished.effects.waiting) await journalHeld(context, { call }, finished);
  else if (finished.entryId === undefined) journalSteps(context, finished.steps);
  return callOutcome(context, finished, lookup);
}

async function guardsOf(context: EngineContext, { steps }: PoolRequest): Promise<AgentLimits & { asksFirst: boolean }> {
  if (!context.caller.isAgent) return { ...NO_LIMITS, asksFirst: false };
  const { askFirst, asksForSql: _, ...limits } = await readGuards(context.store);
  const addresses = new Map(steps.map((step) => [`${step.unit} ${step.command}`, step]));
  for (const address of addresses.values())
    if ((askFirst.length > 0 || address.unit === '') && (await lookUpStep(context, address)).asksFirst)
      return { ...limits, asksFirst: true };
  return { ...limits, asksFirst: false };
}

/** A plain pool is its calls, one after another. One that is atomic, rehearsed or guarded is one job, with one record. */
export async function runPool(context: EngineContext, pool: PoolRequest): Promise<PoolOutcome> {
  checkReferences(pool.steps);
  const guards = await guardsOf(context, pool);
  if (pool.atomic || pool.rehearse || guards.asksFirst || guards.maxRows !== null) {
    const whole = { ...context, web: new Visit() };
    const finished = await runJob(whole, { pool }, guards);
    if (finished.effects.waiting) await journalHeld(whole, { pool }, finished);
    else journalSteps(whole, finished.steps, finished.entryId);
    return poolOutcome(whole, finished);
  }
  const startedAt = Date.now();
  const ran = await runSteps(context, pool, async (request) => ({
    request,
    outcome: await runCall(context, request, await lookUpStep(context, request)),
    isBroken: false,
  }));
  // The steps have written, so their answers must go out even if the pool cannot be entered.
  const written = await enterPlainPool(context, pool, ran, startedAt).catch((error: unknown) => void logError(error));
  return poolOutcome(context, { ...ran, effects: written ? { written } : {} });
}
