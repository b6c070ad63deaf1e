import { holds, requireRight } from '../../../shared/access/rights.ts';
import { type CallRequest, toolsApi } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { CallRecord, Journal } from '../journal/journal.ts';
import { readActor } from '../people/actor.ts';
import type { PhpPool } from '../php/pool.ts';
import type { Admission, Caller, Context, Handlers } from '../store/context.ts';
import { listTools } from './listTools.ts';
import { runCall } from './runCall.ts';
import { type CallLookup, lookUpCall, type Signature } from './signature.ts';

type Parts = { php: PhpPool; journal: Journal; signature?: Signature };

type Ended = Pick<CallRecord, 'unit' | 'command' | 'verdict' | 'reason' | 'ms'>;

function record({ journal }: Parts, { userId, door, client }: Caller, request: CallRequest, ended: Ended): void {
  const { params, files, rehearse, asUserId = userId } = request;
  journal.record({
    callerId: userId,
    userId: asUserId,
    door,
    client,
    params,
    attachments: files.length,
    rehearsed: rehearse,
    ...ended,
  });
}

function recordDenial(app: Parts, caller: Caller, request: CallRequest, error: unknown): void {
  if (!(error instanceof Refusal) || error.code !== 'denied') return;
  record(app, caller, request, {
    unit: addressOf(request.unit),
    command: request.command,
    verdict: 'no_right',
    reason: error.message,
    ms: 0,
  });
}

/** Reads the command with its caller. A call that the caller's own rights stopped still belongs in the journal. */
const admitCaller: Admission<Parts> = async (input, context, check) => {
  const { store, caller } = context;
  const request = toolsApi['tools.run'].input.safeParse(input).data;
  try {
    const lookup = await lookUpCall(store, caller.userId, request ?? { unit: '', command: '' });
    check(lookup.actor);
    return lookup;
  } catch (error) {
    if (request) recordDenial(context, caller, { ...request, asUserId: undefined }, error);
    throw error;
  }
};

export const toolsAdmissions = { 'tools.run': admitCaller };

async function lookUpAsEmployee(context: Context<Parts>, request: CallRequest): Promise<CallLookup> {
  const { actor, signature, store, caller } = context;
  if (request.asUserId === undefined || request.asUserId === actor.id) return { actor, signature };
  requireRight(actor, 'saveModules');
  try {
    const lookup = await lookUpCall(store, request.asUserId, request);
    requireRight(lookup.actor, 'runTools');
    return lookup;
  } catch (error) {
    recordDenial(context, caller, request, error);
    throw error;
  }
}

async function run(request: CallRequest, context: Context<Parts>): Promise<Outcome> {
  if (Object.keys(request.unsaved).length > 0) {
    requireRight(context.actor, 'saveModules');
    if (!request.rehearse) throw new Refusal('invalid', 'Unsaved code can only be rehearsed. Save it to run it.');
  }
  const lookup = await lookUpAsEmployee(context, request);
  const outcome = await runCall({ ...context, lookup, isDeveloper: holds(context.actor, 'saveModules') }, request);
  const reason = outcome.kind === 'crash' ? outcome.text : outcome.result ? '' : outcome.message;
  record(context, context.caller, request, {
    unit: outcome.unit,
    command: outcome.command,
    verdict: outcome.verdict,
    reason,
    ms: outcome.time.server,
  });
  return outcome;
}

export const toolsHandlers: Handlers<typeof toolsApi, Parts> = {
  'tools.list': ({ unit }, { store, actor }) => listTools(store, actor, unit),
  async 'tools.listAs'({ userId, unit }, { store }) {
    const employee = await readActor(store, userId);
    requireRight(employee, 'listTools');
    return listTools(store, employee, unit);
  },
  'tools.run': (request, context) => context.php.track(run(request, context)),
};
