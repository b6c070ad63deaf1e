import type { z } from 'zod';
import type { Right } from '../../shared/access/rights.ts';
import type { Session } from '../../shared/api/session.ts';
import type { AgentReply, CallContext } from '../client/agentCall.ts';
import type { NotePart } from './noteParts.ts';

/** `loadedNotes` are the store's notes, or the parts of them, that the reply holds. */
export type ToolReply = AgentReply & { loadedNotes?: readonly NotePart[] };

export type StoreTool<Input extends z.ZodObject = z.ZodObject> = {
  name: string;
  description: string;
  /** `session` is added to it. Over HTTP it loses `into`, `output` and each `*_source` that names a file. */
  input: Input;
  /** Arguments for which an empty text or list does not mean "left out". */
  mayBeEmpty?: readonly string[];
  /** They decide whether it is listed. The API itself enforces them at each call. */
  rights: readonly Right[];
  /** `writesFile`: it only reads the store, but may replace a file of the caller's. */
  effect: 'reads' | 'writesFile' | 'writes';
  /** It is of no use without the caller's files, so it is not served over HTTP. */
  needsDisk?: true;
  /** It is how critical notes are read, so they do not hold it back. */
  readsNotes?: true;
  /** It makes one call to the store, usually one that can check the critical notes itself. */
  isOneCall?: true;
  run(context: CallContext, input: z.output<Input>): Promise<ToolReply>;
};

/** Tools that share their rules. */
export type Family = {
  /** A file in this folder, which an agent must have been given before it calls any of them. */
  rules?: string;
  tools: readonly StoreTool[];
  /** False where the store has no tables for them. */
  isOffered?(session: Session): boolean;
};

export function storeTool<Input extends z.ZodObject>(tool: StoreTool<Input>): StoreTool {
  return tool;
}

export function success(value: unknown, note?: string): AgentReply {
  return { text: typeof value === 'string' ? value : JSON.stringify(value), isError: false, note };
}
