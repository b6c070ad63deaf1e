import { type Actor, requireRight } from '../../../shared/access/rights.ts';
import { type Method, specOf } from '../../../shared/api/index.ts';
import type { MethodSpec } from '../../../shared/api/method.ts';
import { Refusal, type Reply } from '../../../shared/util/refusal.ts';
import { toReply } from '../database/toRefusal.ts';
import { requireWritable } from '../guards/gate.ts';
import { requireListedAddress } from '../keys/addressList.ts';
import { readActor } from '../people/actor.ts';
import type { Admission, Caller, CallOptions } from '../store/context.ts';
import type { App } from './app.ts';
import { admissions, handlers } from './features.ts';
import { forAgent } from './forAgent.ts';
import { parseInput } from './parseInput.ts';
import { say } from './wordings.ts';

const admitEmployee: Admission = async (_input, { store, caller }, check) => {
  const actor = await readActor(store, caller.userId);
  check(actor);
  return { actor };
};

function requireSpec(method: string): MethodSpec {
  const spec = specOf(method);
  if (spec) return spec;
  throw new Refusal('not_found', say.noMethod(method.slice(0, 100)));
}

function requireAccess({ store }: App, spec: MethodSpec, caller: Caller, actor: Actor): void {
  if (!caller.isDirect) requireListedAddress(store, caller.address, actor);
  if (caller.isAgent && !spec.forAgents) throw new Refusal('denied', say.agentKey);
  if (spec.right !== 'signedIn' && spec.right !== 'anyone')
    for (const needed of [spec.right].flat()) requireRight(actor, needed);
}

/** Lets a door refuse a large request before it reads the body. */
export async function requireAccessTo(app: App, caller: Caller, method: string): Promise<void> {
  requireAccess(app, requireSpec(method), caller, await readActor(app.store, caller.userId));
}

/** The one way into a store for every door: rights first, then the input, then the handler. */
export function dispatch(
  app: App,
  caller: Caller,
  method: string,
  input: unknown,
  options: CallOptions = {},
): Promise<Reply> {
  return toReply(async () => {
    const spec = requireSpec(method);
    const base = { ...app, ...options, caller };
    const admit = admissions[method as Method] ?? admitEmployee;
    const admitted =
      spec.right === 'anyone' ? {} : await admit(input, base, (actor) => requireAccess(app, spec, caller, actor));
    if (spec.writes === true) await requireWritable(base);
    // The table ties each handler to its method's input, which the compiler cannot follow through a variable.
    const handle = handlers[method as Method] as (input: unknown, context: typeof base) => Promise<unknown>;
    const result = await handle(parseInput(spec.input, input), { ...base, ...admitted });
    return caller.isAgent ? forAgent(method, result) : result;
  });
}
