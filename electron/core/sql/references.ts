import { keyword, type Token, withoutFalseKeywords } from './tokens.ts';

/** A place where a statement names a table. `start` and `end` span the name, with its database if it has one. */
export type Reference = {
  database: string | undefined;
  table: string;
  /** The table's own name where the statement gives no other. */
  alias: string;
  hasAlias: boolean;
  /** It is in the statement's own list of tables, and not in a SELECT. */
  isOuter: boolean;
  start: number;
  end: number;
  /** The end of the name with its list of partitions. */
  sourceEnd: number;
  /** The end of its alias and index hints. */
  tailEnd: number;
};

const ENDS_TABLES =
  /^(WHERE|GROUP|HAVING|ORDER|LIMIT|UNION|EXCEPT|INTERSECT|SET|WINDOW|LOCK|INTO|RETURNING|DUPLICATE|FOR|PROCEDURE)$/;
const FOLLOWS_TABLE =
  /^(JOIN|INNER|LEFT|RIGHT|CROSS|NATURAL|STRAIGHT_JOIN|ON|USING|USE|FORCE|IGNORE|PARTITION|VALUES|WITH|READ|WRITE|LOW_PRIORITY)$/;
const PRECEDES_TABLE = /^(LOW_PRIORITY|IGNORE|LATERAL|DUAL)$/;

export function isName(token: Token | undefined): token is Token {
  return token?.kind === 'word' || token?.kind === 'name';
}

export function quoted(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

function afterParenthesis(tokens: readonly Token[], at: number): number {
  for (let place = at + 1; place < tokens.length; place++) if (keyword(tokens[place]) === ')') return place + 1;
  return tokens.length;
}

/** The table whose name begins at this token, taken as having no alias. */
export function tableAt(tokens: readonly Token[], at: number): { reference: Reference; next: number } | undefined {
  const first = tokens[at];
  const isQualified = keyword(tokens[at + 1]) === '.';
  const last = isQualified ? tokens[at + 2] : first;
  if (!isName(first) || !isName(last)) return undefined;
  const names = { database: isQualified ? first.text : undefined, table: last.text, alias: last.text };
  let next = at + (isQualified ? 3 : 1);
  if (keyword(tokens[next]) === 'PARTITION' && keyword(tokens[next + 1]) === '(') next = afterParenthesis(tokens, next);
  const sourceEnd = tokens[next - 1]?.end ?? last.end;
  const span = { start: first.start, end: last.end, sourceEnd, tailEnd: sourceEnd };
  return { reference: { ...names, ...span, hasAlias: false, isOuter: true }, next };
}

function aliasAt(tokens: readonly Token[], at: number): string | undefined {
  const token = tokens[keyword(tokens[at]) === 'AS' ? at + 1 : at];
  return isName(token) && !FOLLOWS_TABLE.test(keyword(token)) && !ENDS_TABLES.test(keyword(token))
    ? token.text
    : undefined;
}

function endOfHints(tokens: readonly Token[], at: number): number {
  if (!/^(USE|FORCE|IGNORE)$/.test(keyword(tokens[at]))) return tokens[at - 1]?.end ?? 0;
  return endOfHints(tokens, afterParenthesis(tokens, at));
}

/** The names that WITH defines, which look like tables and are none. */
export function commonTableNames(tokens: readonly Token[]): Set<string> {
  const names = new Set<string>();
  const lastByDepth = new Map<number, string>();
  for (const [at, token] of tokens.entries()) {
    const { depth, text } = token;
    const last = lastByDepth.get(depth);
    if (last !== undefined && keyword(token) === 'AS' && keyword(tokens[at + 1]) === '(') names.add(last);
    if (isName(token)) lastByDepth.set(depth, text);
  }
  return names;
}

/** Every table that follows FROM, JOIN, UPDATE or LOCK TABLES, at any depth. An INSERT's own table is not among them. */
export function referencesOf(statement: readonly Token[]): Reference[] {
  const tokens = withoutFalseKeywords(statement);
  const references: Reference[] = [];
  let group = { isQuery: false, isListing: false, isOuter: true };
  const enclosing: (typeof group)[] = [];
  let expectsTable = false;
  let hasJoined = false;
  tokens.forEach((token, at) => {
    const word = keyword(token);
    const previous = keyword(tokens[at - 1]);
    hasJoined ||= /^(STRAIGHT_)?JOIN$/.test(word) && group.isOuter;
    const wasExpected = expectsTable;
    expectsTable = false;
    if (word === '(') {
      enclosing.push(group);
      group = { isQuery: false, isListing: wasExpected, isOuter: group.isOuter };
      expectsTable = wasExpected;
    } else if (word === ')') group = enclosing.pop() ?? group;
    else if (word === 'SELECT' || word === 'WITH')
      group = { isQuery: true, isListing: false, isOuter: group.isOuter && word === 'WITH' };
    else if (word === 'DELETE') group.isQuery = true;
    else if (
      (word === 'FROM' && group.isQuery) ||
      (word === 'UPDATE' && (at === 0 || previous === ')')) ||
      (previous === 'LOCK' && at === 1)
    )
      expectsTable = group.isListing = true;
    else if (/^(,|JOIN|STRAIGHT_JOIN)$/.test(word)) expectsTable = group.isListing;
    else if (word === 'USING' && group.isListing && group.isOuter && !hasJoined) {
      // In `DELETE FROM a USING …`, what came before named the targets.
      references.length = references.findLastIndex(({ isOuter }) => !isOuter) + 1;
      expectsTable = true;
    } else if (ENDS_TABLES.test(word)) group.isListing = false;
    else if (wasExpected && PRECEDES_TABLE.test(word)) expectsTable = word !== 'DUAL';
    else if (wasExpected && keyword(tokens[at + 1]) !== '(') {
      const found = tableAt(tokens, at);
      if (!found) return;
      const alias = aliasAt(tokens, found.next);
      const tailEnd = endOfHints(tokens, found.next + (alias ? (keyword(tokens[found.next]) === 'AS' ? 2 : 1) : 0));
      references.push({ ...found.reference, ...(alias && { alias, hasAlias: true }), isOuter: group.isOuter, tailEnd });
    }
  });
  const common = commonTableNames(tokens);
  return references.filter(({ database, table }) => database || !common.has(table));
}

export type Edit = { start: number; end: number; text: string };

export function edited(sql: string, edits: readonly Edit[]): string {
  let text = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    text += sql.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return text + sql.slice(copied);
}

/** Puts another table or a subquery in a reference's place, under the name that the statement knows it by. */
export function standIn({ start, tailEnd, alias }: Reference, source: string): Edit {
  return { start, end: tailEnd, text: `${source} AS ${quoted(alias)}` };
}
