import { attempt } from 'es-toolkit';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import { type FieldType, isRounded, parseFieldType, type ScalarType } from '../../../../shared/registry/fields.ts';
import { isDigits, isExactObject, parseExact, writeExact } from '../../../../shared/util/exactJson.ts';
import { jsonRows } from './jsonRows.ts';

/** A field that is sent. `json` is its exact value where that was given as JSON and not typed into the control. */
export type Entry = { text: string; json?: string };

/** A field that has no entry is not sent. */
export type Entries = Record<string, Entry>;

export const EMPTY_TEXT: Entry = { text: '', json: '""' };

const TEXT: FieldType = { base: 'str', list: false };

export function typeOf(field: Pick<DeclaredField, 'type'> | undefined): FieldType {
  return parseFieldType(field?.type ?? '') ?? TEXT;
}

/** A comma belongs to a text, and in a price it may be the decimal mark. */
export function splitsAtCommas(type: FieldType): boolean {
  return type.base !== 'str' && type.base !== 'float';
}

/** What is not plainly a number or a boolean goes as text, so the engine judges what was typed and rounds no digit. */
function scalarJson(type: ScalarType, typed: string): string {
  const text = type === 'str' ? typed : typed.trim();
  const isExact = type === 'int' ? /^-?\d+$/.test(text) : type === 'float';
  if (isExact && isDigits(text) && !isRounded(Number(text))) return text;
  return type === 'bool' && /^(true|false)$/.test(text) ? text : JSON.stringify(text);
}

/** Undefined unless the text is a JSON object. */
export function objectIn(json: string): Record<string, unknown> | undefined {
  const [, value] = attempt(() => parseExact(json));
  return isExactObject(value) ? value : undefined;
}

/** Throws a SyntaxError where a structure is not whole JSON. */
export function entryJson(type: FieldType, { text, json }: Entry): string {
  if (json !== undefined) return json;
  switch (type.base) {
    case 'json':
      return writeExact(parseExact(text));
    case 'jsonl':
      return jsonRows(text).json;
    case 'files':
      return JSON.stringify(text);
    default: {
      const { base } = type;
      if (!type.list) return scalarJson(base, text);
      const [, parsed] = attempt(() => JSON.parse(text));
      if (Array.isArray(parsed)) return text.trim();
      const items = text.split(splitsAtCommas(type) ? /\r?\n|,/ : /\r?\n/).filter((item) => item.trim() !== '');
      return `[${items.map((item) => scalarJson(base, item)).join(',')}]`;
    }
  }
}

/** The entry for what stands in a control. An erased field is not sent. */
export function typedEntry(type: FieldType, text: string): Entry | undefined {
  return text === '' || (type.base !== 'str' && text.trim() === '' && !type.list) ? undefined : { text };
}

function controlText(type: FieldType, value: unknown): string {
  if (type.base === 'json' || type.base === 'jsonl') return writeExact(value, 2);
  if (!Array.isArray(value)) return typeof value === 'string' ? value : writeExact(value);
  const text = value.map((item) => controlText(TEXT, item)).join(splitsAtCommas(type) ? ', ' : '\n');
  // A list that the control's own spelling would change is shown as JSON.
  return text !== '' && type.list && entryJson(type, { text }) === writeExact(value) ? text : writeExact(value);
}

/** Throws a SyntaxError unless the text is a JSON object. A null stays out, as the engine leaves it out. */
export function entriesOfJson(fields: readonly DeclaredField[], json: string): Entries {
  const params = json.trim() === '' ? {} : parseExact(json);
  if (!isExactObject(params)) throw new SyntaxError('Expected an object of fields in { }');
  return Object.fromEntries(
    Object.entries(params)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => {
        const type = typeOf(fields.find((field) => field.name === name));
        return [name, { text: controlText(type, value), json: writeExact(value) }];
      }),
  );
}
