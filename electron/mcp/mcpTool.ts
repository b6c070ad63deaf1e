import type { z } from 'zod';
import type { Right } from '../../shared/access/rights.ts';
import type { AgentReply, Desk } from '../client/agentCall.ts';

/** A tool of the `tool_*` family: it needs a connected session that has accepted the family's rules. */
export type StoreTool<Input extends z.ZodObject = z.ZodObject> = {
  name: string;
  description: string;
  input: Input;
  /** Shown as `granted` on connecting. The API itself enforces them at each call. */
  rights: readonly Right[];
  isReadOnly: boolean;
  run(desk: Desk, input: z.output<Input>, signal: AbortSignal): Promise<AgentReply>;
};

export function storeTool<Input extends z.ZodObject>(tool: StoreTool<Input>): StoreTool {
  return tool;
}

export function success(value: unknown): AgentReply {
  return { text: typeof value === 'string' ? value : JSON.stringify(value), isError: false };
}
