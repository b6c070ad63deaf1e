import { LosslessNumber, parse, stringify } from 'lossless-json';
import { isRecord } from '../registry/fields.ts';
import { messageOf } from '../util/refusal.ts';

/** Parses JSON and keeps each number's own digits. A mistake is reported by line and column. */
export function parseExact(text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    const message = messageOf(error).replace(/position (\d+)$/, (_match, position: string) => {
      const lines = text.slice(0, Number(position)).split('\n');
      return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    });
    throw new SyntaxError(message);
  }
}

export function writeExact(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null';
}

export function isExactNumber(value: unknown): value is LosslessNumber {
  return value instanceof LosslessNumber;
}

/** An object of the parsed JSON, which a kept number is not. */
export function isExactObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !isExactNumber(value);
}

/** The same JSON laid out for reading, or the text as it is where it does not parse. */
export function indentJson(text: string): string {
  try {
    return writeExact(parseExact(text), 2);
  } catch {
    return text;
  }
}
