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

export function splitStatements(sql: string): string[] {
  const ends = [...tokensOf(sql)].filter((token) => keyword(token) === ';').map((token) => token.end);
  return [0, ...ends].map((start, at) => sql.slice(start, (ends[at] ?? sql.length + 1) - 1).trim()).filter(Boolean);
}
