import type { z } from 'zod';
import type { Actor } from '../../../shared/access/rights.ts';
import type { Door, ResultOf } from '../../../shared/api/index.ts';
import type { KeyScope } from '../../../shared/api/keys.ts';
import type { MethodTable, Progress } from '../../../shared/api/method.ts';
import type { Store } from './store.ts';

/** Who is calling. The door says so; the payload never does. */
export type Caller = {
  userId: number;
  door: Door;
  /** The program behind the door, such as an MCP client's name. */
  client: string;
  /** The caller holds the database password rather than a sign-in to a server. */
  isDirect: boolean;
  scope: KeyScope;
  /** Over MCP, or with an agent's key whatever door it claims. Guards bind such callers. */
  isAgent: boolean;
  /** Names an agent's conversation, in at most 100 characters. Empty outside one. */
  conversation: string;
  /** Where a server's caller is, and the hash of their key or session. Empty for a direct caller. */
  address: string;
  tokenHash: string;
};

export type CallerFacts = Pick<Caller, 'userId' | 'door' | 'client' | 'isDirect'> &
  Partial<Pick<Caller, 'scope' | 'conversation' | 'address' | 'tokenHash'>>;

export function callerOf(facts: CallerFacts): Caller {
  const { scope = 'full', conversation = '', address = '', tokenHash = '' } = facts;
  return { ...facts, scope, conversation, address, tokenHash, isAgent: facts.door === 'mcp' || scope !== 'full' };
}

export type CallOptions = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

/** `Parts` are the services that a feature needs beside the store, such as `{ php: PhpPool }`. */
export type Context<Parts = unknown> = Parts & CallOptions & { store: Store; caller: Caller; actor: Actor };

export type Handlers<Table extends MethodTable, Parts = unknown> = {
  [M in keyof Table]: (
    input: z.output<Table[M]['input']>,
    context: Table[M]['right'] extends 'anyone' ? Omit<Context<Parts>, 'actor'> : Context<Parts>,
  ) => Promise<ResultOf<Table[M]>>;
};

/**
 * Reads who is calling, lets `check` refuse them, and gives what the handler's context gains. A method has one of its
 * own where more can be read in the same round trip. The input has not been parsed yet.
 */
export type Admission<Parts = unknown> = (
  input: unknown,
  context: Omit<Context<Parts>, 'actor'>,
  check: (actor: Actor) => void,
) => Promise<{ actor: Actor }>;
