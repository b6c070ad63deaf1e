import type { CallRequest, toolsApi } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/outcome.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { addressOf } from '../../../shared/registry.ts';
import { holds, requireRight } from '../../../shared/rights.ts';
import { listTools } from '../../engine/listTools.ts';
import { runCall } from '../../engine/runCall.ts';
import { type CallLookup, lookUpCall } from '../../engine/signature.ts';
import { readActor } from '../../grants/actor.ts';
import type { CallRecord } from '../../journal/journal.ts';
import type { App } from '../app.ts';
import type { Caller, Context, Handlers } from '../context.ts';

type Ended = Pick<CallRecord, 'unit' | 'command' | 'verdict' | 'reason' | 'ms'>;

function record({ journal }: App, { userId, door, client }: Caller, request: CallRequest, ended: Ended): void {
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

function recordDenial(app: App, caller: Caller, request: CallRequest, error: unknown): void {
  if (!(error instanceof Refusal) || error.code !== 'denied') return;
  record(app, caller, request, {
    unit: addressOf(request.unit),
    command: request.command,
    verdict: 'no_right',
    reason: error.message,
    ms: 0,
  });
}

/** A call that its caller's own rights stopped still belongs in the journal, under that caller. */
export function recordDeniedCall(app: App, caller: Caller, request: CallRequest, error: unknown): void {
  recordDenial(app, caller, { ...request, asUserId: undefined }, error);
}

async function lookUpAsEmployee(context: Context, request: CallRequest): Promise<CallLookup> {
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

async function run(request: CallRequest, context: Context): Promise<Outcome> {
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

export const toolsHandlers: Handlers<typeof toolsApi> = {
  'tools.list': ({ unit }, { store, actor }) => listTools(store, actor, unit),
  async 'tools.listAs'({ userId, unit }, { store }) {
    const employee = await readActor(store, userId);
    requireRight(employee, 'listTools');
    return listTools(store, employee, unit);
  },
  'tools.run': (request, context) => context.php.track(run(request, context)),
};
