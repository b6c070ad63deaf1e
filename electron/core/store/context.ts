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
  /** Guards bind every caller but a person: one who comes by the window or the command line, with a full sign-in. */
  isAgent: boolean;
  /** Names an agent's conversation, in at most 100 characters. Empty outside one. */
  conversation: string;
  /** Where a server's caller is, and the hash of their key or session. Empty for a direct caller. */
  address: string;
  tokenHash: string;
  /** The key that they came with, if any. */
  keyId?: number;
};

export type CallerFacts = Pick<Caller, 'userId' | 'door' | 'client' | 'isDirect'> &
  Partial<Pick<Caller, 'scope' | 'conversation' | 'address' | 'tokenHash' | 'keyId'>>;

export function callerOf(facts: CallerFacts): Caller {
  const { scope = 'full', conversation = '', address = '', tokenHash = '' } = facts;
  const isPerson = scope === 'full' && (facts.door === 'window' || facts.door === 'cli');
  return { ...facts, door: isPerson ? facts.door : 'mcp', scope, conversation, address, tokenHash, isAgent: !isPerson };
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
