import { keyword, type Token, tokensOf } from './tokens.ts';

/** Common words before a parenthesis that name no stored function, so that the server need not be asked. */
const BUILT_IN = new Set(
  `ALL AND ANY AS BETWEEN BY CASE DISTINCT DIV ELSE EXISTS FROM HAVING IN INDEX INTERVAL JOIN KEY LIKE NOT ON OR OVER
  PARTITION ROW SELECT SET SOME THEN UNION USING VALUE VALUES WHEN WHERE XOR AGAINST MATCH BINARY CAST CHAR CONVERT
  DECIMAL ABS CEIL CEILING CRC32 EXP FLOOR LN LOG MOD POW POWER ROUND SIGN SQRT TRUNCATE GREATEST LEAST COALESCE IF IFNULL
  ISNULL NULLIF AVG COUNT GROUP_CONCAT MAX MIN SUM ROW_NUMBER RANK CHAR_LENGTH CONCAT CONCAT_WS ELT FIELD FIND_IN_SET FORMAT
  HEX INSTR LEFT LENGTH LOCATE LOWER LPAD LTRIM MD5 QUOTE REGEXP_REPLACE REPEAT REPLACE REVERSE RIGHT RPAD RTRIM SHA1 SHA2
  SUBSTR SUBSTRING SUBSTRING_INDEX TRIM UNHEX UPPER DATE DATE_ADD DATE_FORMAT DATE_SUB DATEDIFF DAY EXTRACT FROM_UNIXTIME
  HOUR MINUTE MONTH STR_TO_DATE TIME TIMESTAMPDIFF YEAR JSON_ARRAY JSON_EXTRACT JSON_OBJECT JSON_SET JSON_UNQUOTE
  DATABASE NOW LAST_INSERT_ID`.split(/\s+/),
);
const VOLATILE_CALL =
  /^(RAND|RANDOM_BYTES|UUID\w*|SYS_GUID|ENCRYPT|SLEEP|BENCHMARK|\w+_LOCKS?|\w+_WAIT|LAST_INSERT_ID|ROW_COUNT|FOUND_ROWS|ROWNUM|(NEXT|LAST|SET)VAL)$/;
const CLOCK_CALL = /^(NOW|CURDATE|CURTIME|SYSDATE|UNIX_TIMESTAMP)$/;
const CLOCK_WORD = /^(CURRENT_(DATE|TIME|TIMESTAMP)|LOCALTIME(STAMP)?|UTC_(DATE|TIME|TIMESTAMP))$/;

/**
 * What a second evaluation would give. `steady`: the same. `clock`: the same but for the time. `once`: anything, or it
 * has an effect of its own, as RAND(), `@n := …` and a stored function may.
 */
export type Repeatability = 'steady' | 'clock' | 'once';

function takesSequence(tokens: readonly Token[], at: number): boolean {
  return keyword(tokens[at]) === 'NEXT' && keyword(tokens[at + 1]) === 'VALUE' && keyword(tokens[at + 2]) === 'FOR';
}

export function repeatabilityOf(tokens: readonly Token[], storedCalls: readonly string[]): Repeatability {
  let found: Repeatability = 'steady';
  for (const [at, token] of tokens.entries()) {
    const word = keyword(token);
    const isCall = (token.kind === 'word' || token.kind === 'name') && keyword(tokens[at + 1]) === '(';
    if (CLOCK_WORD.test(word) || (isCall && CLOCK_CALL.test(word))) found = 'clock';
    else if (
      word === ':' ||
      takesSequence(tokens, at) ||
      (isCall && (VOLATILE_CALL.test(token.text.toUpperCase()) || storedCalls.includes(token.text.toLowerCase())))
    )
      return 'once';
  }
  return found;
}

/** With the content of the comments that the server runs. */
function allTokens(sql: string): Token[] {
  return [...tokensOf(sql)].flatMap((token) =>
    token.kind === 'hidden' ? allTokens(token.text.replace(/^\/\*M?!\d*|\*\/$/g, '')) : token,
  );
}

/** Names that may be calls of stored functions, in lower case. */
export function unknownCalls(sql: string): string[] {
  const tokens = allTokens(sql);
  return tokens.flatMap((token, at) => {
    if (takesSequence(tokens, at)) return 'nextval';
    if (tokens[at + 1]?.text !== '(' || token.kind === 'mark' || keyword(tokens[at - 1]) === 'INTO') return [];
    const isBuiltIn = BUILT_IN.has(keyword(token)) && keyword(tokens[at - 1]) !== '.';
    // Under ANSI_QUOTES a name stands in double quotes.
    return isBuiltIn ? [] : token.text.replaceAll('"', '').toLowerCase();
  });
}

/** Whether a stored function's body has a statement that writes. INSERT() and REPLACE() are functions of text. */
export function hasWrite(body: string): boolean {
  return allTokens(body).some(
    (token, at, tokens) =>
      /^(UPDATE|DELETE|CALL)$/.test(keyword(token)) ||
      (/^(INSERT|REPLACE)$/.test(keyword(token)) && keyword(tokens[at + 1]) !== '('),
  );
}
