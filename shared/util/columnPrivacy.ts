// The one rule for which columns hold a secret, and which belong to a person. Tables may have their prefix or not.
import { isSecretName } from './secrets.ts';

/** Names that are secrets in a table, though a call's field of that name need not be one. */
const STORED_SECRET =
  /(?<![a-z])(?:salt|otp|totp)(?![a-z])|(?:reset|restore|recovery|activation|confirm|verify|verification|remember|session|auth)_?(?:code|key|hash)/i;
/** Such a column tells about a secret, and holds none. */
const ABOUT_SECRET = /^(?:is|has|use|needs?)_|_(?:id|at|date|time|count|type|kind|length|expires?|expiry|required)$/i;
const ACCOUNT_TABLE = /(?:^|_)(?:client|customer|user|member|employee|admin|account)s?$/i;
const ACCOUNT_SECRET = /^(?:code|hash)$/i;
const OWN_TABLE = /(?:^|_)toolroom_(?:key|token|blob|part|rows)$/;
const OWN_SECRET = /^(?:hash|detail|bytes|body|jsonl)$/;

const PERSON_TABLE =
  /(?:^|_)(?:client|customer|buyer|user|member|employee|staff|admin|account|person|people|contact|subscriber|recipient|guest|lead|address|addresse|order|comment|review|feedback)s?(?:_|$)/i;
/** Lists that lie beside people and name none, such as their groups. */
const DICTIONARY_TABLE = /_(?:group|rules|status|option|option_value)$/i;
const PERSONAL_ANYWHERE =
  /mail|phone|mobile|passport|birth|patronymic|surname|(?:first|last|middle|full|user|client|customer|buyer|author|contact|recipient)_?name|(?:^|_)(?:tel|fax|fio|ip|inn|iban|login|addr|address|street|postcode|zip)(?:_|\d|$)/i;
const PERSONAL_IN_PERSON_TABLE = /^(?:name|title|city|company|value_txt)$/i;

function inSnakeCase(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, '$1_$2');
}

/** A password, its hash or salt, a token, a key or a reset code. `table` is empty where it is not known. */
export function isSecretColumn(table: string, column: string): boolean {
  const name = inSnakeCase(column);
  if (isSecretName(name) || STORED_SECRET.test(name)) return !ABOUT_SECRET.test(name);
  return (ACCOUNT_TABLE.test(table) && ACCOUNT_SECRET.test(name)) || (OWN_TABLE.test(table) && OWN_SECRET.test(name));
}

/** Its rows are people, or tell of them. Where its name does not say so, its columns may. */
export function isPersonTable(table: string, columns: readonly string[] = []): boolean {
  return (
    (PERSON_TABLE.test(table) && !DICTIONARY_TABLE.test(table)) ||
    columns.some((column) => PERSONAL_ANYWHERE.test(inSnakeCase(column)))
  );
}

/** It names a person, or says how to reach one. `columns` are the others of its table. */
export function isPersonalColumn(table: string, column: string, columns: readonly string[] = []): boolean {
  const name = inSnakeCase(column);
  if (/_id$/i.test(name)) return false;
  return PERSONAL_ANYWHERE.test(name) || (PERSONAL_IN_PERSON_TABLE.test(name) && isPersonTable(table, columns));
}
