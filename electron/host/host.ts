import { type HostMethod, hostApi } from '../../shared/api/host.ts';
import type { Input, Method } from '../../shared/api/index.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import type { Send, SendOptions } from '../../shared/transport/send.ts';
import { dataPath } from '../base/paths.ts';
import { parseInput } from '../core/api/parseInput.ts';
import { toReply } from '../core/database/toRefusal.ts';
import { type HostContext, hostHandlers } from './handlers.ts';
import type { Desktop } from './platform.ts';
import type { ReachOptions } from './reach.ts';
import { Workspace } from './workspace.ts';

export type Host = {
  workspace: Workspace;
  /** Takes `<id of the open store>/<method>`, or a bare method that needs no store. */
  send: Send;
  /** Cancels what is running, lets drafts and saves finish, and leaves the store. */
  quit(): Promise<void>;
};

type HostOptions = { desktop?: Desktop; profileFile?: string; openApp?: ReachOptions['openApp'] };

/** A store that is open over SSH keeps its settings where its modules run. */
const SSH_HOST_METHODS = ['host.settings', 'host.saveSettings'];

function isHostMethod(name: string): name is HostMethod {
  return Object.hasOwn(hostApi, name);
}

async function answer(
  context: Omit<HostContext, 'options'>,
  method: string,
  input: unknown,
  options: SendOptions,
): Promise<unknown> {
  // The store's own dispatcher checks the method's name and input.
  if (!isHostMethod(method) || (SSH_HOST_METHODS.includes(method) && context.opened().target.kind === 'ssh'))
    return context.opened().client.call(method as Method, input as Input<Method>, options);
  const handle = hostHandlers[method] as (input: unknown, context: HostContext) => Promise<unknown>;
  return handle(parseInput<unknown>(hostApi[method].input, input), { ...context, options });
}

/** Everything behind a window on this computer, the same for Electron and for a browser. */
export function createHost({ desktop, profileFile, openApp }: HostOptions = {}): Host {
  const workspace = new Workspace(profileFile ?? dataPath('profile.json'), desktop?.secrets, openApp);
  const running = new Map<AbortController, Promise<unknown>>();
  return {
    workspace,
    send(address, input, { signal, onProgress } = {}) {
      const slash = address.indexOf('/');
      const context = { workspace, desktop, opened: () => workspace.opened(address.slice(0, Math.max(slash, 0))) };
      const stop = new AbortController();
      onAbort(signal, () => stop.abort());
      const reply = toReply(() =>
        answer(context, address.slice(slash + 1), input, { signal: stop.signal, onProgress }),
      );
      running.set(stop, reply);
      return reply.finally(() => running.delete(stop));
    },
    async quit() {
      for (const stop of running.keys()) stop.abort();
      await Promise.all(running.values());
      await workspace.quit();
    },
  };
}
