import type { Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { holds, type Right, rights } from '../../shared/access/rights.ts';
import type { Session } from '../../shared/api/session.ts';
import { families } from './families.ts';
import type { StoreTool } from './mcpTool.ts';

export type Described = Pick<StoreTool, 'name' | 'description' | 'input' | 'effect'>;

/** `rows_source` can also carry its file. */
const NAMES_A_FILE = /^(file|into|output|(?!rows_)\w+_source)$/;

export function namesFile(argument: string): boolean {
  return NAMES_A_FILE.test(argument);
}

export const sessionArgument = { session: z.string().max(2000).optional() };

/** A client keeps its list for hours, so a right that is only outside its hours counts. */
function mayHold({ actor }: Session, right: Right): boolean {
  return holds(actor, right) || rights[right].some((operation) => operation in actor.closedHours);
}

/** The tools that this employee and key can use. Without a session, as when the database is away, all of them. */
export function usableTools(session: Session | undefined, hasDisk: boolean): StoreTool[] {
  const isUsable = (tool: StoreTool): boolean =>
    !session ||
    (tool.rights.every((right) => mayHold(session, right)) && (session.scope !== 'read' || tool.effect !== 'writes'));
  return families
    .filter((family) => !session || (family.isOffered?.(session) ?? true))
    .flatMap(({ tools }) => tools)
    .filter((tool) => (hasDisk || !tool.needsDisk) && isUsable(tool));
}

export function listed({ name, description, input, effect }: Described, hasDisk: boolean): Tool {
  // Limits and unknown names are refused with a message, and would only lengthen every conversation.
  const isLeftOut = (key: string): boolean =>
    /^(\$schema|m(in|ax)(Length|Items|imum)|exclusiveMinimum|pattern)$/.test(key) || (!hasDisk && namesFile(key));
  const schema = JSON.stringify(z.toJSONSchema(input, { io: 'input' }), (key, value) =>
    isLeftOut(key) || (key === 'additionalProperties' && value === false) ? undefined : value,
  );
  const hints = effect === 'reads' ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: true };
  return { name, description, inputSchema: JSON.parse(schema), annotations: { ...hints, openWorldHint: false } };
}
