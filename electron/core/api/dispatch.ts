import { z } from 'zod';
import { requireRight } from '../../../shared/access/rights.ts';
import { api, type Method } from '../../../shared/api/index.ts';
import type { MethodSpec } from '../../../shared/api/method.ts';
import { Refusal, type Reply } from '../../../shared/util/refusal.ts';
import { archiveHandlers } from '../archive/handlers.ts';
import { toolsAdmissions, toolsHandlers } from '../engine/handlers.ts';
import { activityHandlers } from '../journal/handlers.ts';
import { keysHandlers } from '../keys/handlers.ts';
import { readActor } from '../people/actor.ts';
import { peopleHandlers } from '../people/handlers.ts';
import { registryHandlers } from '../registry/handlers.ts';
import { sessionHandlers } from '../session/handlers.ts';
import type { Admission, Caller, CallOptions, Context, Handlers } from '../store/context.ts';
import { toReply } from '../store/toRefusal.ts';
import { unitsHandlers } from '../units/handlers.ts';
import type { App } from './app.ts';

const handlers: Handlers<typeof api, App> = {
  ...sessionHandlers,
  ...toolsHandlers,
  ...registryHandlers,
  ...peopleHandlers,
  ...unitsHandlers,
  ...archiveHandlers,
  ...activityHandlers,
  ...keysHandlers,
};

const admissions: Partial<Record<Method, Admission<App>>> = toolsAdmissions;

function isMethod(name: string): name is Method {
  return Object.hasOwn(api, name);
}

const admitEmployee: Admission = async (_input, { store, caller }, check) => {
  const actor = await readActor(store, caller.userId);
  check(actor);
  return { actor };
};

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
    const context = { ...app, ...options, caller };
    const admitted = await (admissions[method] ?? admitEmployee)(input, context, (actor) => {
      if (spec.right !== 'signedIn') for (const needed of [spec.right].flat()) requireRight(actor, needed);
    });
    const parsed = spec.input.safeParse(input);
    if (!parsed.success)
      throw new Refusal('invalid', `The request cannot be accepted:\n${z.prettifyError(parsed.error)}`);
    // The table ties each handler to its method's input, which the compiler cannot follow through a variable.
    const handle = handlers[method] as (input: unknown, context: Context<App>) => Promise<unknown>;
    return handle(parsed.data, { ...context, ...admitted });
  });
}
