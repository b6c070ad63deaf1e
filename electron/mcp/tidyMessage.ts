import { omitBy } from 'es-toolkit';
import { isExactObject, parseExact, writeExact } from '../../shared/util/exactJson.ts';

/** A request whose optional members are empty is short, and a long line is not worth parsing twice. */
const LONGEST_LINE = 1024 * 1024;
const HAS_EMPTY_MEMBER = /"(params|arguments|cursor|_meta)"\s*:\s*(null|\[\s*\])/;

/** Clients in Go and Python write an absent member as null, and those in PHP an empty object as a list. */
function isAbsent(value: unknown): boolean {
  return value === null || (Array.isArray(value) && value.length === 0);
}

/** A JSON-RPC message without the empty members that the SDK's validator would refuse. */
export function tidyMessage(message: unknown): unknown {
  if (!isExactObject(message) || typeof message.method !== 'string') return message;
  const { params: given = null, ...rest } = message;
  const params = isAbsent(given) ? {} : given;
  if (!isExactObject(params)) return message;
  // A call without a name is then refused in words, as an unknown tool.
  return { ...rest, params: { ...(rest.method === 'tools/call' && { name: '' }), ...omitBy(params, isAbsent) } };
}

/** The same for a line of stdio. Any other line passes byte for byte. */
export function tidyLine(line: Buffer): Buffer {
  if (line.length > LONGEST_LINE || !HAS_EMPTY_MEMBER.test(line.toString())) return line;
  try {
    return Buffer.from(`${writeExact(tidyMessage(parseExact(line.toString())))}\n`);
  } catch {
    return line;
  }
}
