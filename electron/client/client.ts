import type { Door, Input, Method, Output } from '../../shared/api/index.ts';
import type { SendOptions } from '../../shared/transport/send.ts';

/** A store as one employee reaches it, directly or through a server. A refusal is thrown. */
export type Client = {
  call<M extends Method>(method: M, input: Input<M>, options?: SendOptions): Promise<Output<M>>;
  /** The store's folder or its server's address. */
  place: string;
  /** This computer's folder for what calls to this store write. */
  workFolder: string;
  /** Gets PHP ready ahead of the first call, where it runs in this process. */
  warmUp(): void;
  close(): Promise<void>;
};

export type Origin = { door: Door; client: string };

/** The same client, with every call tied to one request's signal, progress and conversation. */
export function withOptions(client: Client, options: SendOptions): Client {
  return { ...client, call: (method, input, own) => client.call(method, input, { ...options, ...own }) };
}
