import type { z } from 'zod';
import type { Right } from '../access/rights.ts';

/** Carries a method's result type. Results are the app's own, so only inputs are parsed. */
export type Returns<T> = { readonly type?: T };

export function returns<T>(): Returns<T> {
  return {};
}

export type MethodSpec = {
  /** `signedIn`: any employee who is not blocked. With a list, every right in it is needed. */
  right: Right | readonly Right[] | 'signedIn' | 'anyone';
  /** It is part of the MCP surface, and so open to agents. */
  forAgents?: true;
  /**
   * A write is never run twice, and outlives a dropped connection. `true` is also refused wherever the store may not
   * be written. `ungated` decides that for itself, as a module's call does, or changes only Toolroom's own tables.
   */
  writes?: true | 'ungated';
  input: z.ZodType;
  output: Returns<unknown>;
};

export type MethodTable = Record<string, MethodSpec>;

export type Progress = { done: number; total: number };
