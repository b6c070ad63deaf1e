import type { SqlValue } from '../database/sql.ts';
import { isName, type Reference, referencesOf, tableAt } from './references.ts';
import { itemsOf, keyword, type Token, tokensOf, withoutFalseKeywords } from './tokens.ts';

const MODIFIER = /^(\w+ (LOW_PRIORITY|HIGH_PRIORITY|DELAYED|IGNORE|INTO|TABLE)|DELETE QUICK)$/;

export type Assignment = { qualifier: string | undefined; column: string; value: Token[] };

type Parsed = {
  sql: string;
  tokens: Token[];
  /** Every table that it names, the written ones too. */
  references: Reference[];
  /** Those of SET or of ON DUPLICATE KEY UPDATE. */
  assignments: Assignment[];
  /** The stored functions that it calls, in lower case. Empty unless `Catalog.parse` was given them. */
  storedCalls: string[];
};

export type Insert = Parsed & {
  verb: 'insert';
  target: Reference;
  replaces: boolean;
  ignores: boolean;
  /** Undefined where it lists none, and so fills them all. */
  columns: string[] | undefined;
  /** The list of columns, and the VALUES, SET or SELECT after it. */
  source: Token[];
  /** What follows the list of columns. */
  values: Token[];
  isSelect: boolean;
  /** The name that MySQL's `VALUES … AS name` gives the new row. */
  rowAlias: string | undefined;
  /** From ON DUPLICATE KEY UPDATE to the end. */
  onDuplicate: Token[];
  /** The update names the source's own columns or alias, so the source cannot be swapped for a copy. */
  isSourceNamed: boolean;
};

/** An UPDATE, a DELETE or a TRUNCATE: the rows that it touches are those that the same clauses select. */
export type Alteration = Parsed & {
  verb: 'update' | 'delete' | 'truncate';
  with: Token[];
  from: Token[];
  /** The condition, without the word WHERE. */
  where: Token[];
  /** ORDER BY and LIMIT. */
  order: Token[];
  /** Where its WHERE clause begins and ends, or would stand. */
  whereSpan: { start: number; end: number };
  /** The aliases that a DELETE of several tables lists. */
  listed: Token[];
};

export type WriteStatement = Insert | Alteration;

/** The rows of a plain INSERT that Toolroom wrote itself, which spares reading them out of its text. */
export type GivenRows = {
  table: string;
  names: readonly string[];
  count: number;
  at(row: number, column: number): SqlValue;
  /** Work for the time that the database spends on them. */
  meanwhile?(): void;
};

/** The statement's own text of these tokens. */
export function textOf({ sql }: Pick<Parsed, 'sql'>, tokens: readonly Token[]): string {
  return sql.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
}

/** Cuts before the first outer keyword that matches. */
function cutAt(tokens: readonly Token[], pattern: RegExp): [Token[], Token[]] {
  const at = tokens.findIndex((token) => token.depth === 0 && pattern.test(keyword(token)));
  return at < 0 ? [[...tokens], []] : [tokens.slice(0, at), tokens.slice(at)];
}

function assignmentsOf(tokens: readonly Token[]): Assignment[] {
  return itemsOf(tokens).map((item) => {
    const [left, right] = cutAt(item, /^=$/);
    const names = left.filter(isName);
    return { qualifier: names.at(-2)?.text, column: names.at(-1)?.text ?? '', value: right.slice(1) };
  });
}

function parseInsert(sql: string, tokens: Token[], first: number): Insert | undefined {
  const table = tableAt(tokens, first);
  if (!table) return undefined;
  const [rest] = cutAt(tokens.slice(table.next), /^RETURNING$/);
  const at = rest.findIndex(
    (token, place) =>
      keyword(token) === 'ON' && keyword(rest[place + 1]) === 'DUPLICATE' && keyword(rest[place + 2]) === 'KEY',
  );
  const [body, onDuplicate] = at < 0 ? [rest, []] : [rest.slice(0, at), rest.slice(at)];
  const hasList = keyword(body[0]) === '(' && !/^(SELECT|WITH|\()$/.test(keyword(body[1]));
  const afterList = hasList ? body.findIndex((token) => keyword(token) === ')') + 1 : 0;
  const isSelect = !/^(VALUES?|SET)$/.test(keyword(body[afterList]));
  const [source, rowAlias] = isSelect ? [body, []] : cutAt(body, /^AS$/);
  let columns = hasList ? itemsOf(body.slice(1, afterList - 1), 1).map((item) => item.at(-1)?.text ?? '') : undefined;
  if (keyword(source[0]) === 'SET') columns = assignmentsOf(source.slice(1)).map(({ column }) => column);
  if (/^VALUES? \( \)/.test(source.slice(0, 3).map(keyword).join(' '))) columns = [];
  return {
    verb: 'insert',
    sql,
    tokens,
    target: table.reference,
    references: [table.reference, ...referencesOf(rest)],
    replaces: keyword(tokens[0]) === 'REPLACE',
    ignores: tokens.slice(0, first).some((token) => keyword(token) === 'IGNORE'),
    columns,
    source,
    values: source.slice(afterList),
    isSelect,
    rowAlias: rowAlias[1]?.text,
    storedCalls: [],
    onDuplicate,
    assignments: assignmentsOf(onDuplicate.slice(4)),
    isSourceNamed: onDuplicate.length > 0 && (isSelect || rowAlias.length > 0),
  };
}

function parseAlteration(sql: string, tokens: Token[], verbAt: number, first: number): Alteration {
  const verb = keyword(tokens[verbAt]).toLowerCase() as Alteration['verb'];
  const [rest] = cutAt(tokens.slice(first), /^RETURNING$/);
  const [filtered, order] = cutAt(rest, /^(ORDER|LIMIT)$/);
  const [head, where] = cutAt(filtered, /^WHERE$/);
  const [beforeSet, set] = cutAt(head, /^SET$/);
  const [beforeFrom, afterFrom] = cutAt(head, /^FROM$/);
  const [named, using] = cutAt(afterFrom.slice(1), /^USING$/);
  const hasUsing = using.length > 0 && !named.some((token) => /JOIN$/.test(keyword(token)));
  const deletion = hasUsing
    ? { from: using.slice(1), listed: named }
    : { from: afterFrom.slice(1), listed: beforeFrom };
  const truncated = tableAt(tokens, first)?.reference;
  const headEnd = head.at(-1)?.end ?? sql.length;
  return {
    verb,
    sql,
    tokens,
    references: verb === 'truncate' && truncated ? [truncated] : referencesOf(tokens),
    assignments: assignmentsOf(set.slice(1)),
    storedCalls: [],
    with: tokens.slice(0, verbAt),
    from: verb === 'delete' ? deletion.from : beforeSet,
    listed: verb === 'delete' ? itemsOf(deletion.listed).flatMap((item) => item.findLast(isName) ?? []) : [],
    where: where.slice(1),
    order,
    whereSpan: { start: headEnd, end: where.at(-1)?.end ?? headEnd },
  };
}

/** The parts of a writing statement. Undefined where it is too broken to have them, or hides some in a comment. */
export function parseWrite(sql: string): WriteStatement | undefined {
  const tokens = withoutFalseKeywords([...tokensOf(sql)]);
  if (keyword(tokens.at(-1)) === ';') tokens.pop();
  if (tokens.some(({ kind }) => kind === 'hidden')) return undefined;
  const verbAt = keyword(tokens[0]) === 'WITH' ? cutAt(tokens, /^(UPDATE|DELETE)$/)[0].length : 0;
  const verb = keyword(tokens[verbAt]);
  const first = tokens.findIndex((token, at) => at > verbAt && !MODIFIER.test(`${verb} ${keyword(token)}`));
  if (first < 0) return undefined;
  const isInsert = /^(INSERT|REPLACE)$/.test(verb);
  const write = isInsert ? parseInsert(sql, tokens, first) : parseAlteration(sql, tokens, verbAt, first);
  // Such as FOR PORTION OF, which adds rows, or PARTITION after an alias, which no SELECT takes.
  const isUnknownForm = (token: Token, at: number): boolean =>
    token.depth === 0 &&
    (/^(FOR|\{)$/.test(keyword(token)) ||
      (keyword(token) === 'PARTITION' &&
        write?.verb === 'delete' &&
        !write.references.some(({ end }) => end === write.from[at - 1]?.end)));
  if (write && write.verb !== 'insert' && write.from.some(isUnknownForm)) return undefined;
  return write?.references.some(({ isOuter }) => isOuter) ? write : undefined;
}
