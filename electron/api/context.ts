import type { z } from 'zod';
import type { Door, ResultOf } from '../../shared/api/index.ts';
import type { MethodTable, Progress } from '../../shared/api/method.ts';
import type { Actor } from '../../shared/rights.ts';
import type { Signature } from '../engine/signature.ts';
import type { App } from './app.ts';

/** Who is calling. The door says so; the payload never does. */
export type Caller = {
  userId: number;
  door: Door;
  /** The program behind the door, such as an MCP client's name. */
  client: string;
  /** The caller holds the database password rather than a sign-in to a server. */
  isDirect: boolean;
};

export type CallOptions = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

/** `signature` is that of the command which a call names, read together with the actor. */
export type Context = App & CallOptions & { caller: Caller; actor: Actor; signature?: Signature };

export type Handlers<Table extends MethodTable> = {
  [M in keyof Table]: (input: z.output<Table[M]['input']>, context: Context) => Promise<ResultOf<Table[M]>>;
};
