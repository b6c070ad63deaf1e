import type { Field } from '../registry/registry.ts';
import { suggestedFor } from '../store/hiddenNames.ts';
import { hasStorePrefix, type StoreColumn, type StoreTable } from '../store/storeTable.ts';

export type NewField = Pick<Field, 'name' | 'descr' | 'type' | 'required' | 'default'>;

export type NewCommand = { name: string; descr: string; fields: NewField[]; body: string };

export function optionalField(name: string, type: string, byDefault: string, descr: string): NewField {
  return { name, descr, type, required: false, default: byDefault };
}

export const APPLY_FIELD = optionalField(
  'apply',
  'bool',
  'false',
  'True carries it out. Without it the answer only tells what would happen',
);

const BINARY = /^(\w*blob|\w*binary|bit|geom\w*|(multi)?(point|linestring|polygon)|vector)\b/;
const TREE_COLUMNS = ['tindex', 'tlevel', 'absindex'];
const FLAG_NAME = /^(is|has|no|can)_/;

const TYPES: readonly [RegExp, string][] = [
  [/^tinyint\(1\)/, 'bool'],
  [/^(\w*int|year)\b/, 'int'],
  [/^(decimal|numeric|float|double|real)\b/, 'float'],
  [/^(datetime|timestamp)\b/, 'datetime'],
  [/^date\b/, 'date'],
  [/^time\b/, 'time'],
];

/** A float keeps 15 digits; a longer decimal travels as text. */
const FLOAT_DIGITS = 15;

function typeOf({ name, type }: StoreColumn): string {
  if (type.startsWith('tinyint') && FLAG_NAME.test(name)) return 'bool';
  if (Number(/^decimal\((\d+)/.exec(type)?.[1]) > FLOAT_DIGITS) return 'str';
  return TYPES.find(([pattern]) => pattern.test(type))?.[1] ?? 'str';
}

function describe({ name, type, comment }: StoreColumn): string {
  const [, choices] = /^enum\((.*)\)$/.exec(type) ?? [];
  const [, length] = /^(?:var)?char\((\d+)\)/.exec(type) ?? [];
  const about = comment.trim() || `The column ${name}`;
  if (choices) return `${about}: one of ${choices.replaceAll("','", "', '")}`;
  return length ? `${about}, up to ${length} characters` : about;
}

export function isTree({ columns }: StoreTable): boolean {
  return TREE_COLUMNS.every((name) => columns.some((column) => column.name === name));
}

/** The columns that may reach an agent: no secrets, no bytes, and no names that would need escaping in PHP or SQL. */
export function shownColumns({ fullName, columns }: StoreTable): StoreColumn[] {
  const maySecretBeIn = (name: string): boolean => (suggestedFor(fullName, name) ?? 'personal') !== 'personal';
  return columns.filter(({ name, type }) => /^[A-Za-z_]\w*$/.test(name) && !maySecretBeIn(name) && !BINARY.test(type));
}

/** The table's key, if that is one column which an agent may see. */
export function keyOf(table: StoreTable): StoreColumn | undefined {
  const [key, ...others] = table.columns.filter((column) => column.primary);
  return key && others.length === 0 && shownColumns(table).includes(key) ? key : undefined;
}

export function isWhole({ type }: StoreColumn): boolean {
  return /^\w*int\b/.test(type);
}

/** The table as a module's SQL names it. */
export function sqlNameOf(table: StoreTable): string {
  return hasStorePrefix(table) ? `{DBNICK}_${table.name}` : `\`${table.name}\``;
}

/** Names for a PHP list or an SQL one, in lines of a readable length. */
export function wrapped(items: readonly string[], indent: number): string {
  return items.join(', ').replace(/(.{70,}?,) /g, `$1\n${' '.repeat(indent)}`);
}

export function writableColumns(table: StoreTable): StoreColumn[] {
  const kept = isTree(table) ? TREE_COLUMNS : [];
  return shownColumns(table).filter(({ name, primary, generated }) => !primary && !generated && !kept.includes(name));
}

/** No defaults: the column's own applies to a new row, and a change must leave unnamed columns alone. */
export function columnField(column: StoreColumn, required: boolean): NewField {
  return { name: column.name, descr: describe(column), type: typeOf(column), required, default: '' };
}
