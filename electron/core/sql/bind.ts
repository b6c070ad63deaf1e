import { Refusal } from '../../../shared/util/refusal.ts';
import { WIDE_COLLATION } from '../database/database.ts';
import { asText, type Sql, type SqlValue } from '../database/sql.ts';
import { comparedPlaceholder, isComputedWith, isGivenAName } from './numberPlaces.ts';
import { type Edit, edited } from './references.ts';
import { keyword, type Token, tokensOf } from './tokens.ts';

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;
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

/** For a statement that the server refused to compare an emoji in with a narrower column: it then matches no row. */
export function withWideTexts(sql: string): string {
  const tokens = [...tokensOf(sql)];
  const isWide = ({ kind, text }: Token, at: number): boolean =>
    kind === 'string' && (/\P{ASCII}/u.test(text) || tokens[at - 2]?.text === '_utf8mb4');
  return edited(
    sql,
    tokens.filter(isWide).map(({ end }) => ({ start: end, end, text: ` ${WIDE_COLLATION}` })),
  );
}

function rowCount(name: string, value: SqlValue): string {
  if (/^\d+$/.test(String(value))) return String(value);
  throw new Refusal(
    'invalid',
    `${name} stands after LIMIT or OFFSET, and [${String(value).slice(0, 60)}] is not a count of rows`,
  );
}

/**
 * Puts values in the place of `:NAME`, outside strings and comments. Names match in any case. A value is text, so that 0
 * never matches a word, except where it is computed with: text would turn a DECIMAL sum into floating point.
 */
export function bindNamed(sql: string, valueNamed: (upperCaseName: string) => SqlValue | undefined): string {
  if (!sql.includes(':')) return sql;
  const tokens = [...tokensOf(sql)];
  const valueAt = (token: Token | undefined): SqlValue | undefined =>
    token && valueNamed(token.text.slice(1).toUpperCase());
  const isNumberAt = (at: number, value: SqlValue): boolean => {
    if (value === null || Buffer.isBuffer(value) || !NUMBER.test(String(asText(value)))) return false;
    if (isComputedWith(tokens, at)) return true;
    if (typeof value !== 'number') return false;
    const isFraction = !Number.isInteger(value);
    return (isFraction && isGivenAName(tokens, at)) || typeof valueAt(comparedPlaceholder(tokens, at)) === 'number';
  };
  let isInLimit = false;
  const edits = tokens.flatMap((token, at): Edit[] => {
    if (token.kind !== 'placeholder') {
      isInLimit = /^(LIMIT|OFFSET)$/.test(keyword(token)) || (isInLimit && /^(,|\d+)$/.test(keyword(token)));
      return [];
    }
    const value = valueAt(token);
    if (value === undefined)
      throw new Refusal('invalid', `the statement names ${token.text}, and no value was passed for it`);
    const bound = isNumberAt(at, value) ? String(asText(value)) : literal(value);
    // The space keeps the value from joining a word, a literal or a minus before it.
    const space = /[\w'"-]/.test(sql.charAt(token.start - 1)) ? ' ' : '';
    return [{ ...token, text: space + (isInLimit ? rowCount(token.text, value) : bound) }];
  });
  return edited(sql, edits);
}
