import { keyword, type Token } from './tokens.ts';

const ARITHMETIC = /^([-+*/%^]|DIV|MOD)$/;
const COMPARISON = /^[<=>]$/;
const TAKES_NUMBERS = /^(ROUND|TRUNCATE|FLOOR|CEIL|CEILING|ABS|SIGN|MOD|POW|POWER|SUM|AVG|GREATEST|LEAST)$/;
/** These give one of their arguments, so it is a number where their own result is used as one. */
const PASSES_ON = /^(IF|IFNULL|NULLIF|COALESCE|MIN|MAX)$/;
const BEGINS_VALUE = /^(\(|,|THEN|ELSE|SELECT)$/;
const ENDS_VALUE = /^(\)|,|WHEN|ELSE|END)$/;

/** The nearest parenthesis or CASE … END that is open at this token, looking one way. */
function edgeOf(tokens: readonly Token[], from: number, step: 1 | -1): number | undefined {
  let open = 0;
  for (let at = from + step; tokens[at]; at += step) {
    const word = keyword(tokens[at]);
    if (word === '(' || word === 'CASE') open += step;
    if (word === ')' || word === 'END') open -= step;
    if (open < 0) return at;
  }
  return undefined;
}

/** Whether the expression from `first` to `last` is computed with, rather than stored or compared with what may be text. */
export function isComputedWith(tokens: readonly Token[], first: number, last = first): boolean {
  const [before, after] = [keyword(tokens[first - 1]), keyword(tokens[last + 1])];
  if (ARITHMETIC.test(before) || ARITHMETIC.test(after)) return true;
  if (!BEGINS_VALUE.test(before) || !ENDS_VALUE.test(after)) return false;
  const opening = edgeOf(tokens, first, -1);
  if (opening === undefined) return false;
  const name = keyword(tokens[opening]) === '(' ? keyword(tokens[opening - 1]) : '';
  if (TAKES_NUMBERS.test(name)) return true;
  if (/^(IN|VALUES?)$/.test(name)) return false;
  const closing = edgeOf(tokens, last, 1);
  return closing !== undefined && isComputedWith(tokens, PASSES_ON.test(name) ? opening - 1 : opening, closing);
}

/** It becomes a column of a subquery or a variable, to be used who knows how. */
export function isGivenAName(tokens: readonly Token[], at: number): boolean {
  const before = tokens
    .slice(Math.max(0, at - 4), at)
    .map(keyword)
    .join(' ');
  return (/(SELECT|,)$/.test(before) && keyword(tokens[at + 1]) === 'AS') || /@ \w+ (: )?=$/.test(before);
}

/** The placeholder on the other side of a comparison, if one stands there. */
export function comparedPlaceholder(tokens: readonly Token[], at: number): Token | undefined {
  for (const step of [1, -1]) {
    let other = at + step;
    while (COMPARISON.test(keyword(tokens[other]))) other += step;
    if (other !== at + step && tokens[other]?.kind === 'placeholder') return tokens[other];
  }
  return undefined;
}
