import { holds, requireRight } from '../../../shared/access/rights.ts';
import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import type { CallEnd, CallStart } from '../activity/callRows.ts';
import type { Halt } from '../sql/session.ts';
import { admitCall } from './admitCall.ts';
import type { BuiltIn, EngineContext } from './context.ts';
import type { Environment } from './environment.ts';
import { crash, refusal } from './moduleReply.ts';
import { ModuleRun } from './runModule.ts';
import { type CallLookup, lookUpCall } from './signature.ts';

/** One command's run, before anyone has decided whether its writes stay. */
export type Step = {
  request: CallRequest;
  outcome: Outcome;
  isBroken: boolean;
  halt?: Halt;
  /** It has an `apply` field, and was called without it. */
  isUnapplied?: boolean;
  /** Its fields quote an earlier step's answer. */
  hasReferences?: boolean;
  /** The file of the module that ran. */
  unit?: string;
  /** The tables that it could not have, because someone else held them. */
  busyTables?: readonly string[];
};

function builtInAt(
  { builtIns }: EngineContext,
  { unit, command }: Pick<CallRequest, 'unit' | 'command'>,
): BuiltIn | undefined {
  return unit === '' && Object.hasOwn(builtIns, command) ? builtIns[command] : undefined;
}

async function runBuiltIn(
  context: EngineContext,
  environment: Environment,
  request: CallRequest,
  lookup: CallLookup,
  builtIn: BuiltIn,
): Promise<Step> {
  const started = performance.now();
  requireRight(lookup.actor, builtIn.right);
  const { reply, ...ended } = await builtIn.run(context, environment.open(lookup), lookup.actor.id, request.params);
  const time = { server: Math.round(performance.now() - started) };
  return { request, outcome: { ...reply, unit: '', command: request.command, changedTables: [], time }, ...ended };
}

/** Reads the employee afresh, since an earlier step or another person may have changed their rights. */
export async function lookUpStep(
  context: EngineContext,
  address: Pick<CallRequest, 'unit' | 'command'>,
  userId = context.actor.id,
): Promise<CallLookup> {
  const lookup = await lookUpCall(context, userId, address);
  requireRight(lookup.actor, builtInAt(context, address)?.right ?? 'runTools');
  return lookup;
}

/** Runs one command from its address to its answer. Every door's call ends up here. */
export async function runStep(
  context: EngineContext,
  environment: Environment,
  request: CallRequest,
  lookup: CallLookup,
): Promise<Step> {
  const builtIn = builtInAt(context, request);
  if (builtIn) return runBuiltIn(context, environment, request, lookup, builtIn);
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const call = await admitCall(context.store, lookup, request);
  const names = { unit: addressOf(call.unit), command: call.command, changedTables: [] };
  if (call.verdict !== 'admitted') {
    const reply =
      call.verdict === 'unknown_tool' ? crash(call.message, call.verdict) : refusal(call.verdict, call.message);
    const outcome = { ...reply, ...names, time: { server: elapsed() } };
    return { request, outcome, isBroken: false, busyTables: call.busyTables };
  }
  const { reply, time, inspection, ...ended } = await new ModuleRun(context, environment, lookup, call).run(request);
  const outcome = {
    ...reply,
    ...names,
    time: { server: elapsed(), ...(request.debug ? time : { module: time.module }) },
    ...(request.inspect && holds(context.actor, 'saveModules') && { inspection }),
  };
  const hasApply = lookup.signature?.command?.fields.some(({ name }) => name === 'apply');
  return {
    request,
    outcome,
    ...ended,
    unit: call.unit,
    isUnapplied: hasApply && !call.fields.some(([name, json]) => name === 'apply' && json === 'true'),
  };
}

export function startOf(
  { caller, approver, requestId }: Pick<EngineContext, 'caller' | 'approver' | 'requestId'>,
  {
    params,
    fromFile,
    files,
    rehearse,
    asUserId,
  }: Pick<CallRequest, 'params' | 'fromFile' | 'files' | 'rehearse' | 'asUserId'>,
  names: Pick<Outcome, 'unit' | 'command'>,
): CallStart {
  const { userId, door, client, conversation } = caller;
  const { unit, command } = names;
  return {
    at: Date.now(),
    callerId: userId,
    userId: asUserId ?? userId,
    door,
    client,
    conversation,
    approver,
    requestId,
    unit,
    command,
    params: fromFile?.shownParams ?? params,
    attachments: files.length,
    rehearsed: rehearse,
  };
}

export function endOf({ outcome, isUnapplied }: Pick<Step, 'outcome' | 'isUnapplied'>): CallEnd {
  const verdict = outcome.verdict === 'module_refused' && isUnapplied ? 'asked_to_apply' : outcome.verdict;
  return {
    verdict,
    reason: outcome.kind === 'crash' ? outcome.text : outcome.result ? '' : outcome.message,
    ms: outcome.time.server,
  };
}

export function journalSteps(context: EngineContext, steps: readonly Step[], poolId?: number): void {
  for (const step of steps) {
    const start = startOf(context, step.request, step.outcome);
    // A pool that has no entry of its own lists its requests under its last step.
    const web = poolId === undefined && step === steps.at(-1) ? context.web?.listed : undefined;
    context.journal.record({ ...start, ...endOf(step), web, poolId: start.rehearsed ? undefined : poolId });
  }
}
