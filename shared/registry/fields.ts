import type { Field } from './registry.ts';

export const SCALAR_TYPES = ['str', 'int', 'float', 'bool', 'date', 'time', 'datetime'] as const;
export const WHOLE_TYPES = ['json', 'jsonl', 'files'] as const;

export type ScalarType = (typeof SCALAR_TYPES)[number];

export type FieldType = { base: ScalarType; list: boolean } | { base: (typeof WHOLE_TYPES)[number]; list: false };

/** Every spelling that the registry may hold. */
export const FIELD_TYPES: readonly string[] = [
  ...SCALAR_TYPES.flatMap((type) => [type, `${type}/json`]),
  ...WHOLE_TYPES,
];

export function parseFieldType(spelling: string): FieldType | undefined {
  const type = spelling.trim().toLowerCase();
  if (!FIELD_TYPES.includes(type)) return undefined;
  return { base: type.replace('/json', ''), list: type.endsWith('/json') } as FieldType;
}

/** A value as the JSON text that PHP will decode, or why it does not fit, in words that follow "The [name] ". */
export type CheckedValue = { ok: true; json: string } | { ok: false; problem: string };

const TAKES: Record<ScalarType, string> = {
  str: 'a text',
  int: 'a whole number',
  float: 'a number',
  bool: 'true or false',
  date: 'a real day written as YYYY-MM-DD',
  time: 'a time written as HH:MM or HH:MM:SS',
  datetime: 'a real day written as YYYY-MM-DD with an optional HH:MM:SS',
};

const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, 1: true, false: false, no: false, off: false, 0: false }),
);
const INT_LIMIT = 2n ** 63n;
const SHOWN_CHARACTERS = 60;

export const ROUNDED_NUMBER = 'holds a number too large for JSON to carry exactly - send it as text, in quotes';

/** Past 2^53 a JSON number has already lost digits by the time it is parsed. */
export function isRounded(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function shown(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
}

function mismatch(takes: string, value: unknown): CheckedValue {
  return { ok: false, problem: `takes ${takes}, and [${shown(value)}] is not one` };
}

function readDay(text: string): string | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(text) || text.startsWith('0000')) return undefined;
  const day = new Date(`${text}T00:00:00Z`);
  // 31 February parses, as 3 March.
  return day.getUTCDate() === Number(text.slice(8)) ? text : undefined;
}

function readTime(text: string): string | undefined {
  const [, hours, minutes, seconds = '00'] = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
  return hours === undefined ? undefined : `${hours.padStart(2, '0')}:${minutes}:${seconds}`;
}

function readMoment(text: string): string | undefined {
  const [, day = '', time = '00:00'] = /^(.{10})(?:[ T](.+))?$/.exec(text) ?? [];
  const clock = readTime(time);
  return readDay(day) && clock ? `${day} ${clock}` : undefined;
}

function scalarJson(type: ScalarType, value: string | number | boolean): string | undefined {
  const text = String(value).trim();
  switch (type) {
    case 'str':
      return JSON.stringify(String(value));
    case 'int': {
      const whole = /^[+-]?\d{1,30}$/.test(text) ? BigInt(text) : INT_LIMIT;
      return whole < INT_LIMIT && whole > -INT_LIMIT ? String(whole) : undefined;
    }
    case 'float': {
      const number = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
      if (!Number.isFinite(number)) return undefined;
      // Without a point PHP would decode a whole value as an int.
      return /[.e]/.test(String(number)) ? String(number) : `${number}.0`;
    }
    case 'bool':
      return TRUTH.get(text.toLowerCase())?.toString();
    case 'date':
      return JSON.stringify(readDay(text));
    case 'time':
      return JSON.stringify(readTime(text));
    case 'datetime':
      return JSON.stringify(readMoment(text));
  }
}

function checkScalar(type: ScalarType, value: unknown): CheckedValue {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean')
    return mismatch(TAKES[type], value);
  if (type === 'float' && isRounded(Number(value)) && /^[+-]?\d+$/.test(String(value))) {
    return { ok: false, problem: `takes a number, and [${shown(value)}] has more digits than a float keeps` };
  }
  if (type !== 'float' && isRounded(value)) return { ok: false, problem: ROUNDED_NUMBER };
  const json = scalarJson(type, value);
  return json === undefined ? mismatch(TAKES[type], value) : { ok: true, json };
}

function checkList(type: ScalarType, value: unknown): CheckedValue {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.length === 0)
    return {
      ok: false,
      problem: 'takes one value or a list of them, and the list is empty - name a value or leave the field out',
    };
  const checked: string[] = [];
  for (const item of items) {
    if (Array.isArray(item)) return { ok: false, problem: 'takes a flat list, and this one holds another list' };
    const one = checkScalar(type, item);
    if (!one.ok) return one;
    checked.push(one.json);
  }
  return { ok: true, json: `[${checked.join(',')}]` };
}

/** Why a `json` or `jsonl` value does not fit. These are checked but never rewritten. */
export function structureProblem(base: 'json' | 'jsonl', value: unknown): string | undefined {
  if (base === 'json')
    return typeof value === 'object' ? undefined : `takes a list or an object, and [${shown(value)}] is neither`;
  if (!Array.isArray(value))
    return `takes a list of rows, and [${shown(value)}] is not one - rows from a file go in through rows_source or params_source`;
  const stray = value.findIndex((row) => !isRecord(row));
  return stray < 0
    ? undefined
    : `takes rows that are objects, and row ${stray + 1}, [${shown(value[stray])}], is not one`;
}

/** Checks a named value against its type. Nothing is coerced that would change its meaning. */
export function checkValue(type: FieldType, value: unknown): CheckedValue {
  switch (type.base) {
    case 'files':
      return { ok: false, problem: 'is filled by attaching files to the call' };
    case 'json':
    case 'jsonl': {
      const problem = structureProblem(type.base, value);
      return problem ? { ok: false, problem } : { ok: true, json: JSON.stringify(value) };
    }
    default:
      return type.list ? checkList(type.base, value) : checkScalar(type.base, value);
  }
}

/** A default is stored as bare text; for a list or a structure, that text may be JSON. */
export function checkDefault(type: FieldType, text: string): CheckedValue {
  const mayBeJson = type.list ? text.trimStart().startsWith('[') : type.base === 'json' || type.base === 'jsonl';
  if (!mayBeJson) return checkValue(type, text);
  try {
    const checked = checkValue(type, JSON.parse(text) ?? text);
    // A structure goes on as it was written, so that no number in it is rounded.
    return checked.ok && !type.list ? { ok: true, json: text } : checked;
  } catch {
    return checkValue(type, text);
  }
}

/** Why a field's default could never be used, in words that follow "The default ". */
export function defaultProblem(field: Pick<Field, 'type' | 'default'>): string | undefined {
  const type = parseFieldType(field.type);
  if (!type || field.default === '') return undefined;
  const checked = checkDefault(type, field.default);
  return checked.ok ? undefined : checked.problem;
}
