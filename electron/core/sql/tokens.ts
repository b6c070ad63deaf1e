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
