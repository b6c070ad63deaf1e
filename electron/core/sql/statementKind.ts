import { keyword, type Token, tokensOf } from './tokens.ts';

/** What a statement does. Tables are named as the statement names them, with `database.` if it has one. */
export type StatementKind =
  | { kind: 'read' | 'set' | 'begin' | 'commit' | 'rollback' | 'lock' }
  /** `joined` has every table that the server opens for writing; `tables` has those that it changes. */
  | { kind: 'write'; tables: string[]; joined: string[] }
  | { kind: 'create_temporary' | 'drop_temporary' | 'drop' | 'alter' | 'truncate'; tables: string[] }
  | { kind: 'other'; verb: string };

const MODIFIERS = new Set([
  'LOW_PRIORITY',
  'HIGH_PRIORITY',
  'DELAYED',
  'QUICK',
  'IGNORE',
  'INTO',
  'TABLE',
  'TABLES',
  'IF',
  'NOT',
  'EXISTS',
]);
const NOT_AN_ALIAS = new Set([
  'JOIN',
  'INNER',
  'LEFT',
  'RIGHT',
  'CROSS',
  'NATURAL',
  'STRAIGHT_JOIN',
  'ON',
  'USING',
  'USE',
  'FORCE',
  'IGNORE',
  'PARTITION',
]);
/** An insert names its table this early, so the rows after it need not be read. */
const INSERT_HEAD_TOKENS = 10;

type Reference = { table: string; alias: string };

function isName(token: Token | undefined): token is Token {
  return token?.kind === 'word' || token?.kind === 'name';
}

function withoutModifiers(tokens: readonly Token[]): Token[] {
  return tokens.slice(
    Math.max(
      0,
      tokens.findIndex((token) => !MODIFIERS.has(keyword(token))),
    ),
  );
}

/** The tables of a list such as `a AS x JOIN b ON …, c`. Derived tables are left out. */
function referencesIn(tokens: readonly Token[]): Reference[] {
  const outer = tokens.filter((token) => token.depth === 0);
  return outer.flatMap((token, at) => {
    if (!isName(token) || (at > 0 && !/^(,|JOIN|STRAIGHT_JOIN)$/.test(keyword(outer[at - 1])))) return [];
    const qualified = keyword(outer[at + 1]) === '.' && isName(outer[at + 2]) ? outer[at + 2] : undefined;
    let next = at + (qualified ? 3 : 1);
    if (keyword(outer[next]) === 'AS') next++;
    const alias = isName(outer[next]) && !NOT_AN_ALIAS.has(keyword(outer[next])) ? outer[next] : (qualified ?? token);
    return { table: qualified ? `${token.text}.${qualified.text}` : token.text, alias: alias?.text ?? '' };
  });
}

function tablesIn(tokens: readonly Token[]): string[] {
  return referencesIn(withoutModifiers(tokens)).map(({ table }) => table);
}

/** The tokens before the first outer keyword that matches, and those after it. */
function splitAt(tokens: readonly Token[], pattern: RegExp): [Token[], Token[]] {
  const at = tokens.findIndex((token) => token.depth === 0 && pattern.test(keyword(token)));
  return at < 0 ? [[...tokens], []] : [tokens.slice(0, at), tokens.slice(at + 1)];
}

function writing(references: readonly Reference[], aliases: readonly string[]): StatementKind {
  const joined = references.map(({ table }) => table);
  const named = aliases.map((alias) => references.find((reference) => reference.alias === alias)?.table);
  return {
    kind: 'write',
    joined,
    tables: named.length > 0 && named.every((table) => table !== undefined) ? named : joined,
  };
}

function update(tokens: readonly Token[]): StatementKind {
  const [references, rest] = splitAt(withoutModifiers(tokens), /^SET$/);
  const [assignments] = splitAt(rest, /^(WHERE|ORDER|LIMIT)$/);
  // `x.price = …` reads like the table `x.price`; a bare column matches no alias, and then every table counts.
  return writing(
    referencesIn(references),
    tablesIn(assignments).map((target) => (target.includes('.') ? target.replace(/\..*/, '') : '')),
  );
}

function deletion(tokens: readonly Token[]): StatementKind {
  const [head] = splitAt(tokens, /^(WHERE|ORDER|LIMIT|RETURNING)$/);
  const [before, after] = splitAt(head, /^FROM$/);
  const targets = before.filter((token) => !MODIFIERS.has(keyword(token)));
  if (targets.length > 0) return writing(referencesIn(after), tablesIn(targets));
  const [listed, using] = splitAt(after, /^USING$/);
  return using.length > 0 ? writing(referencesIn(using), tablesIn(listed)) : writing(referencesIn(listed), []);
}

function definition(verb: string, tokens: readonly Token[]): StatementKind {
  const words = tokens.slice(0, 3).map(keyword).join(' ');
  const first = (rest: readonly Token[]): string[] => tablesIn(rest).slice(0, 1);
  if (/^((UNIQUE|FULLTEXT) )?INDEX /.test(words)) return { kind: 'alter', tables: first(splitAt(tokens, /^ON$/)[1]) };
  const [, named] = splitAt(tokens, /^TABLES?$/);
  if (/^(OR REPLACE )?TEMPORARY/.test(words) && named.length > 0) {
    return verb === 'CREATE'
      ? { kind: 'create_temporary', tables: first(named) }
      : { kind: 'drop_temporary', tables: tablesIn(named) };
  }
  if (verb === 'CREATE' || !words.startsWith('TABLE')) return { kind: 'other', verb };
  return verb === 'DROP' ? { kind: 'drop', tables: tablesIn(named) } : { kind: 'alter', tables: first(named) };
}

function classify(verb: string, rest: Iterable<Token>): StatementKind {
  switch (verb) {
    case 'SELECT':
    case 'SHOW':
    case 'DESCRIBE':
    case 'DESC':
    case 'EXPLAIN':
    case 'CHECKSUM':
    case 'DO':
    case '(':
      return { kind: 'read' };
    case 'WITH': {
      const tokens = [...rest];
      const at = tokens.findIndex((token) => token.depth === 0 && /^(SELECT|UPDATE|DELETE)$/.test(keyword(token)));
      return at < 0 ? { kind: 'read' } : classify(keyword(tokens[at]), tokens.slice(at + 1));
    }
    case 'INSERT':
    case 'REPLACE': {
      const head: Token[] = [];
      for (const token of rest) if (head.push(token) >= INSERT_HEAD_TOKENS) break;
      const tables = tablesIn(head).slice(0, 1);
      return { kind: 'write', tables, joined: tables };
    }
    case 'UPDATE':
      return update([...rest]);
    case 'DELETE':
      return deletion([...rest]);
    case 'TRUNCATE':
      return { kind: 'truncate', tables: tablesIn([...rest]) };
    case 'CREATE':
    case 'ALTER':
    case 'DROP':
      return definition(verb, [...rest]);
    case 'SET':
      return { kind: 'set' };
    case 'LOCK':
    case 'UNLOCK':
      return { kind: 'lock' };
    default:
      return transaction(verb, [...rest].map(keyword).join(' '));
  }
}

function transaction(verb: string, rest: string): StatementKind {
  const statement = `${verb} ${rest}`.replace(/ WORK\b| ;$/g, '').trim();
  if (statement === 'BEGIN' || statement === 'START TRANSACTION') return { kind: 'begin' };
  if (statement === 'COMMIT') return { kind: 'commit' };
  return statement === 'ROLLBACK' ? { kind: 'rollback' } : { kind: 'other', verb };
}

export function kindOf(sql: string): StatementKind {
  const tokens = tokensOf(sql);
  return classify(keyword(tokens.next().value), tokens);
}

/** The words by which SQL reaches the database server's own disk. */
export function reachesFiles(sql: string): boolean {
  if (!/OUTFILE|DUMPFILE|INFILE|LOAD_FILE/i.test(sql)) return false;
  const pattern = /\b(OUTFILE|DUMPFILE|INFILE|LOAD_FILE)\b/i;
  return [...tokensOf(sql)].some((token) => token.kind !== 'string' && pattern.test(token.text));
}
