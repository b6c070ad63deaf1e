import { z } from 'zod';
import { api, type Method } from '../../shared/api/index.ts';
import type { MethodSpec } from '../../shared/api/method.ts';
import type { CallRequest } from '../../shared/api/tools.ts';
import { Refusal, type Reply } from '../../shared/refusal.ts';
import { requireRight } from '../../shared/rights.ts';
import { lookUpCall } from '../engine/signature.ts';
import { readActor } from '../grants/actor.ts';
import type { App } from './app.ts';
import type { Caller, CallOptions, Context, Handlers } from './context.ts';
import { activityHandlers } from './handlers/activity.ts';
import { archiveHandlers } from './handlers/archive.ts';
import { keysHandlers } from './handlers/keys.ts';
import { peopleHandlers } from './handlers/people.ts';
import { registryHandlers } from './handlers/registry.ts';
import { sessionHandlers } from './handlers/session.ts';
import { recordDeniedCall, toolsHandlers } from './handlers/tools.ts';
import { unitsHandlers } from './handlers/units.ts';
import { toReply } from './toRefusal.ts';

const handlers: Handlers<typeof api> = {
  ...sessionHandlers,
  ...toolsHandlers,
  ...registryHandlers,
  ...peopleHandlers,
  ...unitsHandlers,
  ...archiveHandlers,
  ...activityHandlers,
  ...keysHandlers,
};

function isMethod(name: string): name is Method {
  return Object.hasOwn(api, name);
}

async function admit(
  app: App,
  caller: Caller,
  { right }: MethodSpec,
  call: CallRequest | undefined,
): Promise<Pick<Context, 'actor' | 'signature'>> {
  try {
    const read = call
      ? await lookUpCall(app.store, caller.userId, call)
      : { actor: await readActor(app.store, caller.userId) };
    if (right !== 'signedIn') for (const needed of [right].flat()) requireRight(read.actor, needed);
    return read;
  } catch (error) {
    if (call) recordDeniedCall(app, caller, call, error);
    throw error;
  }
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
    if (!isMethod(method))
      throw new Refusal('not_found', `There is no method [${method}]. Update Toolroom on both ends.`);
    const spec: MethodSpec = api[method];
    const parsed = spec.input.safeParse(input);
    const call = method === 'tools.run' ? (parsed.data as CallRequest | undefined) : undefined;
    const admitted = await admit(app, caller, spec, call);
    if (!parsed.success)
      throw new Refusal('invalid', `The request cannot be accepted:\n${z.prettifyError(parsed.error)}`);
    // The table ties each handler to its method's input, which the compiler cannot follow through a variable.
    const handle = handlers[method] as (input: unknown, context: Context) => Promise<unknown>;
    return handle(parsed.data, { ...app, ...options, caller, ...admitted });
  });
}
