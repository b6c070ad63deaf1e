import type { FieldPacket } from 'mysql2';
import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';

/** A statement names its columns early, and the rest of a long one is values. */
const READ_CHARACTERS = 4000;
const NAME = /[\p{L}_][\p{L}\p{N}_]{2,63}/gu;
const LITERAL = /'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?/gs;
/** A name, and the word after it, which may be its alias. */
const ALIASED = /\b(?!(?:AS|SELECT|DISTINCT)\b)(\w+)`?(?=\s+(?:AS\s+)?`?(\w+))/gi;
const TABLE_READ = /(?:\bFROM|\bJOIN|,)[\s(]*`?(\w+)/gi;
/** The protocol's numbers for the types that hold no text: numbers, dates and bits. */
const LAST_NUMBER_TYPE = 13;
const OTHER_NUMBER_TYPES = new Set([16, 246]);
const SECRET_NUMBER = /pin|cvv|code|card|otp/i;
const SETTINGS_TABLE = /key_value|key_set|setting|config|_options?\b/i;
const SETTING_CODE = /^(?:code|key|key_name|option_name|path)$/i;
export const SETTING_VALUE = /^(?:(?:option|setting|config)_)?value(?:_txt)?$/i;
export const SETTING_NAME = /^(?:(?:key|option|setting|config)_)?(?:name|code|key|skey|path)$/i;

/** Where a result may hold secrets, as places among its columns. */
export type SecretFields = {
  whole: number[];
  /** Computed in a statement that uses a secret column, so that a part of the value may be one. */
  mixed: number[];
  /** The secret columns that those values may have been computed from. */
  sources: { table: string; column: string }[];
  /** A setting's value is a secret when its name says so. */
  settingValues: number[];
  settingNames: number[];
  /** The tables of values that were read without their codes. */
  settingsTables: string[];
};

export function namesSecret(text: string): boolean {
  return [...new Set(text.slice(0, READ_CHARACTERS).match(NAME))].some((word) => isSecretColumn('', word));
}

function secretColumnsIn(code: string): SecretFields['sources'] {
  const tables = new Set([...code.slice(code.search(/\bFROM\b/i)).matchAll(TABLE_READ)].map(([, table = '']) => table));
  const words = [...new Set(code.match(NAME))];
  return [...tables].flatMap((table) =>
    words.filter((column) => isSecretColumn(table, column)).map((column) => ({ table, column })),
  );
}

function holdsText({ columnType = 0 }: FieldPacket): boolean {
  return columnType > LAST_NUMBER_TYPE && !OTHER_NUMBER_TYPES.has(columnType);
}

/** The server says where each column comes from, except behind a subquery. There the statement's aliases do. */
export function secretFieldsOf(statement: string, fields: readonly FieldPacket[], nick: string): SecretFields {
  const code = statement.slice(0, READ_CHARACTERS).replace(LITERAL, "''");
  const origins = new Map([...code.matchAll(ALIASED)].reverse().map(([, name, alias]) => [alias, name]));
  const isStored = ({ orgTable }: FieldPacket): boolean => orgTable.startsWith(`${nick}_`);
  const tableOf = (field: FieldPacket): string => {
    if (isStored(field)) return field.orgTable;
    return field.table.startsWith(`${nick}_`) ? field.table : (origins.get(field.table) ?? '');
  };
  const isSecret = (field: FieldPacket): boolean =>
    [...new Set([field.orgName, field.name, origins.get(field.orgName) ?? ''])].some(
      (name) =>
        /^[\p{L}\p{N}_]+$/u.test(name) &&
        isSecretColumn(tableOf(field), name) &&
        (holdsText(field) || SECRET_NUMBER.test(name)),
    );
  const placesOf = (isChosen: (field: FieldPacket) => boolean): number[] =>
    fields.flatMap((field, at) => (isChosen(field) ? at : []));
  const placesNamed = (pattern: RegExp): number[] =>
    placesOf(({ orgName, name }) => pattern.test(orgName) || pattern.test(name));
  const computed = placesOf((field) => holdsText(field) && !isStored(field));
  const settingValues = SETTINGS_TABLE.test(code) ? placesNamed(SETTING_VALUE) : [];
  const isMixed = computed.length > 0 && namesSecret(code);
  return {
    whole: placesOf(isSecret),
    mixed: isMixed ? computed : [],
    sources: isMixed ? secretColumnsIn(code) : [],
    settingValues,
    settingNames: settingValues.length > 0 ? placesNamed(SETTING_NAME) : [],
    settingsTables: (settingValues.length === 0 || placesNamed(SETTING_CODE).length > 0 ? [] : settingValues)
      .map((at) => tableOf(fields[at] as FieldPacket))
      .filter((table) => SETTINGS_TABLE.test(table)),
  };
}
