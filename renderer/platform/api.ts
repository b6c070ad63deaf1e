import type { HostInput, HostMethod, HostOutput } from '../../shared/api/host.ts';
import type { Input, Method, Output } from '../../shared/api/index.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import { unwrap } from '../../shared/util/refusal.ts';
import { queryClient } from './queryClient.ts';
import { keepToken, send } from './transport.ts';

export { hostKind } from './transport.ts';

let storePrefix = '';

/** Ties every later request to this opening of a store. */
export function bindToStore(id: string): void {
  storePrefix = `${id}/`;
}

async function ask(method: string, input: unknown, options?: SendOptions): Promise<unknown> {
  const reply = await send(storePrefix + method, input, options);
  if (!reply.ok && method !== 'session.get' && ['no_connection', 'signed_out'].includes(reply.error.code)) {
    // The session's query is what the status bar shows, and what keeps trying.
    void queryClient.invalidateQueries({ queryKey: ['session'] }, { cancelRefetch: false });
  }
  return unwrap(reply);
}

/** Asks the open store. A refusal is thrown. */
export function call<M extends Method>(method: M, input: Input<M>, options?: SendOptions): Promise<Output<M>> {
  return ask(method, input, options) as Promise<Output<M>>;
}

/** Asks the computer that the window runs on. There is none to ask where `hostKind` is `server`. */
export function host<M extends HostMethod>(
  method: M,
  input: HostInput<M>,
  options?: SendOptions,
): Promise<HostOutput<M>> {
  return ask(method, input, options) as Promise<HostOutput<M>>;
}

/** One method as a function, for a feature's `queries.ts` to offer to its components. */
export function callOf<M extends Method>(method: M): (input: Input<M>, options?: SendOptions) => Promise<Output<M>> {
  return (input, options) => call(method, input, options);
}

export function hostOf<M extends HostMethod>(method: M): (input: HostInput<M>) => Promise<HostOutput<M>> {
  return (input) => host(method, input);
}

export async function requestToken(login: string, password: string): Promise<string> {
  return (unwrap(await send('auth.signIn', { login, password })) as { token: string }).token;
}

/** Enters a server with a personal key or a token. One that the server refuses is thrown back, and not kept. */
export async function signIn(token: string): Promise<void> {
  keepToken(token.trim());
  await call('session.get', {}).catch((error: unknown) => {
    keepToken(null);
    throw error;
  });
  location.reload();
}

export async function signOut(): Promise<void> {
  await send('auth.signOut', {});
  keepToken(null);
}
