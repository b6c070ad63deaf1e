import { isRecord } from '../../../shared/registry/fields.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { SqlValue } from '../database/sql.ts';
import { BYTES_KEY } from '../sql/resultRows.ts';

// PHP is loose about types, and its arrays arrive as lists or as objects. These read them as PHP code means them.

export function misuse(message: string): Refusal {
  return new Refusal('invalid', message);
}

export function scalar(value: unknown, name: string): SqlValue {
  if (typeof value !== 'object' || value === null) return (value ?? null) as SqlValue;
  if (isRecord(value) && typeof value[BYTES_KEY] === 'string') return Buffer.from(value[BYTES_KEY], 'base64');
  throw misuse(`the value of [${name}] is an array, and only single values can be bound`);
}

export function text(value: unknown, name: string): string {
  if (typeof value === 'string' && value !== '') return value;
  throw misuse(`${name} must be a text in UTF-8, and not an empty one`);
}

/** The store's prefix is not looked for, since a bare name may begin with the same word. */
export function bareTable(value: unknown): string {
  return text(value, '$table').replace(/^\{DBNICK\}_/, '');
}

/** Null, false and the empty text count as 0. */
export function whole(value: unknown, name: string): number {
  const number = typeof value === 'object' && value !== null ? Number.NaN : Number(value ?? 0);
  if (Number.isSafeInteger(number)) return number;
  throw misuse(`${name} must be a whole number`);
}

export function truthy(value: unknown): boolean {
  return Boolean(value) && value !== '0';
}

/** An array's values, or a single value as a list of one. */
export function many(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return typeof value === 'object' ? Object.values(value) : [value];
}

export function idList(value: unknown): string[] {
  return many(value).map((id) => String(scalar(id, 'ids')));
}

/** An array keyed by names. The empty array, null and false all give no entries. */
export function named(value: unknown, name: string): Record<string, unknown> {
  if (isRecord(value)) return value;
  if (!value || (Array.isArray(value) && value.length === 0)) return {};
  throw misuse(`${name} must be an array keyed by names`);
}

export function columnValues(value: unknown, name: string): Record<string, SqlValue> {
  return Object.fromEntries(Object.entries(named(value, name)).map(([column, cell]) => [column, scalar(cell, column)]));
}
