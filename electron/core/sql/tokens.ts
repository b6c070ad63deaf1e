export type Token = {
  /** `hidden` is a comment whose content the server runs. */
  kind: 'word' | 'name' | 'string' | 'placeholder' | 'hidden' | 'mark';
  /** A `name` is without its backticks. */
  text: string;
  start: number;
  end: number;
  /** How many parentheses are open around it. */
  depth: number;
};

const WORD = /[\w$\u0080-\uffff]+/y;
const PLACEHOLDER = /:\w+/y;
/** With the start of an exponent's signed digits, which are tokens of their own. */
const NUMBER = /^(\d+(e\d+|e[-+]\d)?|0x[\da-f]+|0b[01]+)$/i;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function endOfQuoted(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\' && quote !== '`') at++;
    else if (text[at] === quote && text[++at] !== quote) return at;
  }
  return text.length;
}

function endAfter(text: string, closer: string, start: number): number {
  const at = text.indexOf(closer, start);
  return at < 0 ? text.length : at + closer.length;
}

/** Splits SQL as the server does, lazily, leaving out spaces and plain comments. */
export function* tokensOf(sql: string): Generator<Token> {
  let depth = 0;
  for (let start = 0, end = 0; start < sql.length; start = end) {
    const first = sql.charAt(start);
    let kind: Token['kind'] | undefined;
    end = start + 1;
    if (first <= ' ') continue;
    if (first === '#' || (sql.startsWith('--', start) && sql.charAt(start + 2) <= ' '))
      end = endAfter(sql, '\n', start);
    else if (sql.startsWith('/*', start)) {
      end = endAfter(sql, '*/', start + 2);
      if (/^M?!/.test(sql.slice(start + 2, start + 4))) kind = 'hidden';
    } else if (first === "'" || first === '"' || first === '`')
      [kind, end] = [first === '`' ? 'name' : 'string', endOfQuoted(sql, start)];
    else {
      const matched = endOfMatch(first === ':' ? PLACEHOLDER : WORD, sql, start);
      [kind, end] = matched === start ? ['mark', end] : [first === ':' ? 'placeholder' : 'word', matched];
    }
    if (!kind) continue;
    if (first === ')') depth--;
    const text = kind === 'name' ? sql.slice(start + 1, end - 1).replaceAll('``', '`') : sql.slice(start, end);
    yield { kind, text, start, end, depth };
    if (first === '(') depth++;
  }
}

/** A keyword or a mark in upper case, and nothing for quoted text, which can look like either. */
export function keyword(token: Token | undefined): string {
  return token?.kind === 'word' || token?.kind === 'mark' ? token.text.toUpperCase() : '';
}

/** Whether this word is a name, or part of an index hint, although elsewhere it begins a clause. */
function isFalseKeyword(tokens: readonly Token[], at: number): boolean {
  const near = (step: number): string => keyword(tokens[at + step]);
  if (near(-1) === '.' || near(-1) === '@') return true;
  switch (near(0)) {
    case 'DUPLICATE':
      return near(-1) !== 'ON' || near(1) !== 'KEY';
    case 'WINDOW':
      return near(2) !== 'AS' || near(3) !== '(';
    case 'RETURNING':
      return tokens[at]?.depth !== 0 || !/^(INSERT|REPLACE|UPDATE|DELETE)$/.test(keyword(tokens[0]));
    case 'FOR':
      return /^(INDEX|KEY)$/.test(near(-1));
    case 'JOIN':
    case 'ORDER':
    case 'GROUP':
      return near(-1) === 'FOR';
    default:
      return false;
  }
}

/** The same tokens, with no word left that only looks like the start of a clause. */
export function withoutFalseKeywords(tokens: readonly Token[]): Token[] {
  return tokens.map((token, at) =>
    token.kind === 'word' && isFalseKeyword(tokens, at) ? { ...token, kind: 'name' } : token,
  );
}

/** The items of a list whose commas stand at this depth. */
export function itemsOf(tokens: readonly Token[], depth = 0): Token[][] {
  const items: Token[][] = [[]];
  for (const token of tokens) {
    if (token.depth === depth && keyword(token) === ',') items.push([]);
    else items.at(-1)?.push(token);
  }
  return tokens.length === 0 ? [] : items;
}

export function splitStatements(sql: string): string[] {
  const ends = [...tokensOf(sql)].filter((token) => keyword(token) === ';').map((token) => token.end);
  return [0, ...ends].map((start, at) => sql.slice(start, (ends[at] ?? sql.length + 1) - 1).trim()).filter(Boolean);
}

/** The server may read such a word as a number and a keyword, as in `1.e1JOIN`, or drop it, as in `1.e(`. */
export function isOddNumber(sql: string, { text, start, end }: Token, earlier: Token | undefined): boolean {
  if (/^\d/.test(text)) return !NUMBER.test(/^\d+e$/i.test(text) ? sql.slice(start, end + 2) : text);
  return sql[start - 1] === '.' && earlier?.kind === 'word' && earlier.end === start - 1 && NUMBER.test(earlier.text);
}

/** Whether the server may find other tokens in it than `tokensOf` does. A name such as `3d_model` is read alike. */
export function splitsOddly(sql: string): boolean {
  if (!/\d\.?[a-z_$\u0080-\uffff]|\\N/i.test(sql)) return false;
  return [...tokensOf(sql)].some((token, at, tokens) => {
    const { kind, text, start } = token;
    if (kind === 'hidden') return splitsOddly(text.replace(/^\/\*M?!\d*/, ''));
    if (kind !== 'word') return false;
    // MariaDB reads `\NFROM` as NULL and FROM.
    if (sql[start - 1] === '\\') return text !== 'N';
    const earlier = tokens[at - 2];
    const isQualified = earlier?.end === start - 1 && /^\D/.test(earlier.text) && earlier.kind === 'word';
    const endsNumber =
      sql[start - 1] === '.' ? !isQualified : /\de[-+]$/i.test(sql.slice(Math.max(0, start - 3), start));
    return (endsNumber || /^\d+e\d/i.test(text)) && isOddNumber(sql, token, earlier);
  });
}
