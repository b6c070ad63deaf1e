import { keyword, type Token } from './tokens.ts';

/** Words before a parenthesis that give the same for the same rows: built-in functions, types and syntax. */
const STEADY = new Set(
  `ALL AND ANY AS BETWEEN BY CASE DISTINCT DIV ELSE EXISTS FROM HAVING IN INDEX INTERVAL JOIN KEY LIKE NOT ON OR OVER
  PARTITION ROW SELECT SET SOME THEN UNION USING VALUE VALUES WHEN WHERE XOR AGAINST MATCH BINARY CAST CHAR CONVERT
  DECIMAL ABS CEIL CEILING CRC32 EXP FLOOR LN LOG MOD POW POWER ROUND SIGN SQRT TRUNCATE GREATEST LEAST COALESCE IF IFNULL
  ISNULL NULLIF AVG COUNT GROUP_CONCAT MAX MIN SUM ROW_NUMBER RANK CHAR_LENGTH CONCAT CONCAT_WS ELT FIELD FIND_IN_SET FORMAT
  HEX INSTR LEFT LENGTH LOCATE LOWER LPAD LTRIM MD5 QUOTE REGEXP_REPLACE REPEAT REPLACE REVERSE RIGHT RPAD RTRIM SHA1 SHA2
  SUBSTR SUBSTRING SUBSTRING_INDEX TRIM UNHEX UPPER DATE DATE_ADD DATE_FORMAT DATE_SUB DATEDIFF DAY EXTRACT FROM_UNIXTIME
  HOUR MINUTE MONTH STR_TO_DATE TIME TIMESTAMPDIFF YEAR JSON_ARRAY JSON_EXTRACT JSON_OBJECT JSON_SET JSON_UNQUOTE
  DATABASE`.split(/\s+/),
);
const CLOCK_CALL = /^(NOW|CURDATE|CURTIME|SYSDATE|UNIX_TIMESTAMP)$/;
const CLOCK_WORD = /^(CURRENT_(DATE|TIME|TIMESTAMP)|LOCALTIME(STAMP)?|UTC_(DATE|TIME|TIMESTAMP))$/;

/**
 * What a second evaluation would give. `steady`: the same. `clock`: the same but for the time. `once`: anything, or it
 * has an effect of its own, as RAND(), `@n := …` and every function not known here may.
 */
export type Repeatability = 'steady' | 'clock' | 'once';

export function repeatabilityOf(tokens: readonly Token[]): Repeatability {
  let found: Repeatability = 'steady';
  for (const [at, token] of tokens.entries()) {
    const word = keyword(token);
    const isCall = (token.kind === 'word' || token.kind === 'name') && keyword(tokens[at + 1]) === '(';
    if (CLOCK_WORD.test(word) || (isCall && CLOCK_CALL.test(word))) found = 'clock';
    else if (word === ':' || (isCall && !STEADY.has(word))) return 'once';
  }
  return found;
}

/** Names that may be calls of stored functions, in lower case. It reads quoted text too, and so errs towards more. */
export function unknownCalls(sql: string): string[] {
  return [...sql.replace(/\bINTO\s+\S+?\s*(?=\()/i, '').matchAll(/(?<!\w)(\w+)`?\s*\(/g)]
    .map(([, name = '']) => name.toUpperCase())
    .filter((name) => !STEADY.has(name) && !CLOCK_CALL.test(name))
    .map((name) => name.toLowerCase());
}
