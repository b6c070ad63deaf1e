import { holds } from '../../../shared/access/rights.ts';
import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import type { PhpPool } from '../php/pool.ts';
import { runAfterWrite } from '../store/afterWrite.ts';
import type { Store } from '../store/store.ts';
import { admitCall } from './admitCall.ts';
import { crash, refusal } from './moduleReply.ts';
import { ModuleRun } from './runModule.ts';
import type { CallLookup } from './signature.ts';

export type CallSetting = {
  store: Store;
  php: PhpPool;
  /** The employee that the call runs as, and the command as the registry has it. */
  lookup: CallLookup;
  /** The caller may see SQL, stacks and rehearsed rows. */
  isDeveloper: boolean;
  signal?: AbortSignal;
};

/** Runs one call from its address to its answer. Every door's call ends up here. */
export async function runCall(
  { store, php, lookup, isDeveloper, signal }: CallSetting,
  request: CallRequest,
): Promise<Outcome> {
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const { actor } = lookup;
  const call = await admitCall(store, lookup, request);
  const names = { unit: addressOf(call.unit), command: call.command };
  if (call.verdict !== 'admitted') {
    const reply =
      call.verdict === 'unknown_tool' ? crash(call.message, call.verdict) : refusal(call.verdict, call.message);
    return { ...reply, ...names, time: { server: elapsed() }, changedTables: [] };
  }
  const run = new ModuleRun({ store, php, userId: actor.id, request, showsRows: isDeveloper, signal }, call);
  const { reply, time, changedTables, rehearsal, inspection } = await run.run();
  const afterWriteError = await runAfterWrite(store, changedTables);
  return {
    ...reply,
    ...names,
    time: { server: elapsed(), ...(request.debug ? time : { module: time.module }) },
    changedTables,
    ...(afterWriteError && { afterWriteError }),
    ...(rehearsal && { rehearsal: { ...rehearsal, isCountsOnlyForAgent: !holds(actor, 'saveModules') } }),
    ...(request.inspect && isDeveloper && { inspection }),
  };
}
