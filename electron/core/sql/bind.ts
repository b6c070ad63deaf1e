import { Refusal } from '../../../shared/util/refusal.ts';
import { asText, type Sql, type SqlValue } from '../store/sql.ts';
import { keyword, tokensOf } from './tokens.ts';

const NEEDS_CARE = /['\\]/;

/**
 * A value as a text literal. Modules' statements go by the text protocol, which gives every value back as the server
 * prints it; prepared ones turn FLOAT 1.1 into 1.100000023841858. No backslash is ever written, so the literal means the
 * same under every `sql_mode`.
 */
export function literal(value: SqlValue): string {
  const text = asText(value);
  if (text === null) return 'NULL';
  if (typeof text !== 'string') return `X'${text.toString('hex')}'`;
  if (!NEEDS_CARE.test(text)) return `'${text}'`;
  return text.includes('\\') ? `_utf8mb4 X'${Buffer.from(text).toString('hex')}'` : `'${text.replaceAll("'", "''")}'`;
}

export function render({ parts, values }: Sql, nick: string): string {
  let text = '';
  parts.forEach((part, at) => {
    text += part.replaceAll('{DBNICK}', nick);
    if (at < values.length) text += literal(values[at] ?? null);
  });
  return text;
}

function rowCount(name: string, value: SqlValue): string {
  if (/^\d+$/.test(String(value))) return String(value);
  throw new Refusal(
    'invalid',
    `${name} stands after LIMIT or OFFSET, and [${String(value).slice(0, 60)}] is not a count of rows`,
  );
}

/** Puts values in the place of `:NAME`, outside strings and comments. Names match in any case. */
export function bindNamed(sql: string, valueNamed: (upperCaseName: string) => SqlValue | undefined): string {
  if (!sql.includes(':')) return sql;
  let text = '';
  let copied = 0;
  let isInLimit = false;
  for (const token of tokensOf(sql)) {
    if (token.kind !== 'placeholder') {
      isInLimit = /^(LIMIT|OFFSET)$/.test(keyword(token)) || (isInLimit && /^(,|\d+)$/.test(keyword(token)));
      continue;
    }
    const value = valueNamed(token.text.slice(1).toUpperCase());
    if (value === undefined)
      throw new Refusal('invalid', `the statement names ${token.text}, and no value was passed for it`);
    // The space keeps the literal from joining a word or another literal before it.
    text += `${sql.slice(copied, token.start)}${/[\w'"]/.test(sql.charAt(token.start - 1)) ? ' ' : ''}`;
    text += isInLimit ? rowCount(token.text, value) : literal(value);
    copied = token.end;
  }
  return text + sql.slice(copied);
}
