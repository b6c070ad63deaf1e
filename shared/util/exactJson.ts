import { compareNumber, isNumber, isSafeNumber, LosslessNumber, parse, stringify } from 'lossless-json';
import { messageOf } from './refusal.ts';

// JavaScript rounds an id past 2^53 to another row's id, and prints 10.50 as 10.5. All code that must not lives here.

/** Whether a text is a JSON number, and the order of two such texts to their last digit. */
export { compareNumber as compareDigits, isNumber as isDigits };

/** The number, or its digits as text where JavaScript would round them. Fields and SQL take either. */
export function numberOrDigits(digits: string): number | string {
  return isSafeNumber(digits) ? Number(digits) : digits;
}

/** Parses JSON into plain values to compute with. Each number is read by `numberOrDigits`. */
export function parsePlain(text: string): unknown {
  // Fewer than 16 digits are never rounded, and the native parser is many times faster.
  return /(?:^|[\s:,[])-?[\d.]{16}/.test(text) ? parse(text, undefined, numberOrDigits) : JSON.parse(text);
}

type RepeatedKey = 'refused' | 'lastWins';

function parseKeepingDigits(text: string, repeatedKey: RepeatedKey): unknown {
  try {
    return parse(text, undefined, {
      parseNumber: (digits) => (`${Number(digits)}` === digits ? Number(digits) : new LosslessNumber(digits)),
      onDuplicateKey: repeatedKey === 'lastWins' ? ({ newValue }) => newValue : undefined,
    });
  } catch (error) {
    const message = messageOf(error).replace(/position (\d+)$/, (_match, position: string) => {
      const lines = text.slice(0, Number(position)).split('\n');
      return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    });
    throw new SyntaxError(message);
  }
}

/**
 * Parses JSON so that `writeExact` gives each number back as it was written. A number that JavaScript would print
 * otherwise becomes an object: walk the value with `isExactObject`. A mistake is reported by line and column.
 */
export function parseExact(text: string, repeatedKey: RepeatedKey = 'refused'): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (JSON.stringify(value) === text.trim()) return value;
  } catch {
    // The slower parser says where the mistake is.
  }
  return parseKeepingDigits(text, repeatedKey);
}

export function writeExact(value: unknown, indent?: number | string): string {
  return stringify(value, null, indent) ?? 'null';
}

/** A number of `parseExact`. `String` gives its digits. */
export function isExactNumber(value: unknown): value is number | LosslessNumber {
  return typeof value === 'number' || value instanceof LosslessNumber;
}

/** An object of `parseExact`, which a list or a kept number is not. */
export function isExactObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);
}

/** The same JSON laid out for reading, or the text as it is where it does not parse. */
export function indentJson(text: string): string {
  try {
    return writeExact(parseExact(text), 2);
  } catch {
    return text;
  }
}

/** Adds members, each given as JSON text, to the text of an object without parsing either. */
export function withMembers(json: string, members: readonly (readonly [name: string, json: string])[]): string {
  // Cutting the last character off half-typed text could make it whole, with another value.
  if (members.length === 0 || !json.trim().endsWith('}')) return json;
  const open = json.trim().slice(0, -1);
  const added = members.map(([name, value]) => `${JSON.stringify(name)}:${value}`).join(',');
  return `${open}${/^\{\s*$/.test(open) ? '' : ','}${added}}`;
}
