import { z } from 'zod';
import { type Actor, requireRight } from '../../../shared/access/rights.ts';
import { api, type Method } from '../../../shared/api/index.ts';
import type { MethodSpec } from '../../../shared/api/method.ts';
import { Refusal, type Reply } from '../../../shared/util/refusal.ts';
import { readActor } from '../people/actor.ts';
import type { Admission, Caller, CallOptions, Context } from '../store/context.ts';
import { toReply } from '../store/toRefusal.ts';
import type { App } from './app.ts';
import { admissions, handlers } from './features.ts';

function isMethod(name: string): name is Method {
  return Object.hasOwn(api, name);
}

const admitEmployee: Admission = async (_input, { store, caller }, check) => {
  const actor = await readActor(store, caller.userId);
  check(actor);
  return { actor };
};

function requireAccess(spec: MethodSpec, { scope }: Caller, actor: Actor): void {
  if (scope !== 'full' && !spec.forAgents)
    throw new Refusal('denied', "ACCESS_DENIED: an agent's key reaches only what MCP offers. A person must do this.");
  if (spec.right !== 'signedIn') for (const needed of [spec.right].flat()) requireRight(actor, needed);
}

/** Every method that is marked as writing passes here. */
async function requireWritable({ caller }: Context<App>): Promise<void> {
  if (caller.scope === 'read')
    throw new Refusal('denied', 'ACCESS_DENIED: this key only reads. Ask the person for a key of the scope agent.');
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
    const base = { ...app, ...options, caller };
    const admit = admissions[method] ?? admitEmployee;
    const context = { ...base, ...(await admit(input, base, (actor) => requireAccess(spec, caller, actor))) };
    if (spec.writes) await requireWritable(context);
    const parsed = spec.input.safeParse(input);
    if (!parsed.success)
      throw new Refusal('invalid', `The request cannot be accepted:\n${z.prettifyError(parsed.error)}`);
    // The table ties each handler to its method's input, which the compiler cannot follow through a variable.
    const handle = handlers[method] as (input: unknown, context: Context<App>) => Promise<unknown>;
    return handle(parsed.data, context);
  });
}
