import type { Door, Input, Method, Output } from '../../shared/api/index.ts';
import type { Send, SendOptions } from '../../shared/transport/send.ts';
import { unwrap } from '../../shared/util/refusal.ts';

/** The process that stays on a store's host to run its schedules. `isOn` says that it is set up, not that it lives. */
export type Keeper = { isOn(): Promise<boolean>; set(isOn: boolean): Promise<void> };

/** A store as one employee reaches it, directly or through a server. A refusal is thrown. */
export type Client = {
  call<M extends Method>(method: M, input: Input<M>, options?: SendOptions): Promise<Output<M>>;
  /** The store's folder or its server's address. */
  place: string;
  /** This computer's folder for what calls to this store write. */
  workFolder: string;
  /** Gets PHP ready ahead of the first call, where it runs in this process. */
  warmUp(): void;
  /** Only over SSH. */
  keeper?: Keeper;
  close(): Promise<void>;
};

export type Origin = { door: Door; client: string };

/** Gives a transport the API's types, and throws its refusals. */
export function callsOver(send: Send): Client['call'] {
  return async <M extends Method>(method: M, input: unknown, options?: SendOptions) =>
    unwrap(await send(method, input, options)) as Output<M>;
}

/** The same client, with every call tied to one request's signal, progress and conversation. */
export function withOptions(client: Client, options: SendOptions): Client {
  return { ...client, call: (method, input, own) => client.call(method, input, { ...options, ...own }) };
}
