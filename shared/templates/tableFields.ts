import type { Field } from '../registry/registry.ts';
import type { StoreColumn, StoreTable } from '../store/storeTable.ts';
import { isSecretName } from '../util/secrets.ts';

export type NewField = Pick<Field, 'name' | 'descr' | 'type' | 'required' | 'default'>;

export function optionalField(name: string, type: string, byDefault: string, descr: string): NewField {
  return { name, descr, type, required: false, default: byDefault };
}

export const APPLY_FIELD = optionalField(
  'apply',
  'bool',
  'false',
  'True carries it out. Without it the answer only tells what would happen',
);

const SALT = /(^|_)salt(_|$)/i;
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
export function shownColumns({ columns }: StoreTable): StoreColumn[] {
  return columns.filter(
    ({ name, type }) => /^[A-Za-z_]\w*$/.test(name) && !isSecretName(name) && !SALT.test(name) && !BINARY.test(type),
  );
}

export function writableColumns(table: StoreTable): StoreColumn[] {
  const kept = isTree(table) ? TREE_COLUMNS : [];
  return shownColumns(table).filter(({ name, primary, generated }) => !primary && !generated && !kept.includes(name));
}

/** No defaults: the column's own applies to a new row, and a change must leave unnamed columns alone. */
export function columnField(column: StoreColumn, required: boolean): NewField {
  return { name: column.name, descr: describe(column), type: typeOf(column), required, default: '' };
}
