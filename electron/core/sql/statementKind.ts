import { tableAt } from './references.ts';
import { itemsOf, keyword, type Token, tokensOf, withoutFalseKeywords } from './tokens.ts';

/** What a statement does. Tables are named as the statement names them, with `database.` if it has one. */
export type StatementKind =
  | { kind: 'read' | 'show' | 'write' | 'set' | 'begin' | 'commit' | 'rollback' | 'lock' | 'unlock' }
  | { kind: 'savepoint' | 'rollback_to'; name: string }
  | { kind: 'create_temporary' | 'drop_temporary' | 'drop' | 'alter'; tables: string[] }
  | { kind: 'other'; verb: string };

/** The tables listed after the first keyword that matches. One that cannot be read is an empty name. */
function tablesAfter(tokens: readonly Token[], pattern: RegExp): string[] {
  const rest = tokens.slice(tokens.findIndex((token) => pattern.test(keyword(token))) + 1);
  const named = itemsOf(rest.filter((token) => !/^(IF|NOT|EXISTS)$/.test(keyword(token))));
  return named.map((item) => {
    const found = tableAt(item, 0)?.reference;
    return [found?.database, found?.table].filter(Boolean).join('.');
  });
}

function definition(verb: string, tokens: readonly Token[]): StatementKind {
  const found = tablesDefined(verb, tokens);
  const isUnread = 'tables' in found && (found.tables.length === 0 || found.tables.includes(''));
  // An executed comment may name more tables to drop.
  return isUnread || (verb === 'DROP' && tokens.some(isHidden)) ? { kind: 'other', verb } : found;
}

function isHidden({ kind }: Token): boolean {
  return kind === 'hidden';
}

/** Whether a SET reaches beyond the session, or carries another statement as MariaDB's `SET STATEMENT … FOR` does. */
function setsMoreThanSession(tokens: readonly Token[]): boolean {
  const reachesFar = (item: Token[]): boolean =>
    /^((@ @ )?(GLOBAL|PERSIST|PERSIST_ONLY)|STATEMENT|PASSWORD|DEFAULT|RESOURCE)\b/.test(
      item.slice(0, 3).map(keyword).join(' '),
    );
  return tokens.some(isHidden) || itemsOf(tokens).some(reachesFar);
}

function tablesDefined(verb: string, tokens: readonly Token[]): StatementKind {
  const words = tokens.slice(0, 4).map(keyword).join(' ');
  if (/^((UNIQUE|FULLTEXT) )?INDEX /.test(words))
    return { kind: 'alter', tables: tablesAfter(tokens, /^ON$/).slice(0, 1) };
  const tables = tablesAfter(tokens, /^TABLES?$/);
  if (/^(OR REPLACE )?TEMPORARY TABLE/.test(words))
    return verb === 'CREATE'
      ? { kind: 'create_temporary', tables: tables.slice(0, 1) }
      : { kind: 'drop_temporary', tables };
  if (verb === 'CREATE' || !words.startsWith('TABLE')) return { kind: 'other', verb };
  return verb === 'DROP' ? { kind: 'drop', tables } : { kind: 'alter', tables: tables.slice(0, 1) };
}

function transaction(verb: string, tokens: readonly Token[]): StatementKind {
  const rest = tokens.filter((token) => !/^(WORK|;)$/.test(keyword(token)));
  const statement = [verb, ...rest.map(keyword)].join(' ');
  const name = rest.at(-1)?.text.toLowerCase() ?? '';
  if (statement === 'BEGIN' || statement === 'START TRANSACTION') return { kind: 'begin' };
  if (statement === 'COMMIT') return { kind: 'commit' };
  if (verb === 'START' && !statement.startsWith('START TRANSACTION')) return { kind: 'other', verb: statement };
  if (verb === 'SAVEPOINT') return { kind: 'savepoint', name };
  if (statement.startsWith('ROLLBACK TO')) return { kind: 'rollback_to', name };
  return statement === 'ROLLBACK' ? { kind: 'rollback' } : { kind: 'other', verb };
}

export function kindOf(sql: string): StatementKind {
  const tokens = tokensOf(sql);
  const verb = keyword(tokens.next().value);
  switch (verb) {
    case 'SELECT':
    case 'DO':
    case '(':
      return { kind: 'read' };
    case 'SHOW':
    case 'CHECKSUM':
      return { kind: 'show' };
    case 'DESCRIBE':
    case 'DESC':
    case 'EXPLAIN':
      // MySQL runs the statement that it analyses.
      return [...tokens].some((token) => isHidden(token) || keyword(token) === 'ANALYZE') &&
        /\b(UPDATE|DELETE)\b/i.test(sql)
        ? { kind: 'other', verb: 'profiled' }
        : { kind: 'show' };
    case 'WITH': {
      const outer = withoutFalseKeywords([...tokens]).filter(({ depth }) => depth === 0);
      const main = outer.find(
        (token) => isHidden(token) || /^(SELECT|UPDATE|DELETE|INSERT|REPLACE)$/.test(keyword(token)),
      );
      return { kind: !main || keyword(main) === 'SELECT' ? 'read' : 'write' };
    }
    case 'INSERT':
    case 'REPLACE':
    case 'UPDATE':
    case 'DELETE':
    case 'TRUNCATE':
      return { kind: 'write' };
    case 'CREATE':
    case 'ALTER':
    case 'DROP':
      return definition(verb, [...tokens]);
    case 'SET':
      return setsMoreThanSession([...tokens]) ? { kind: 'other', verb } : { kind: 'set' };
    case 'ANALYZE':
      // MariaDB runs the statement that it analyses.
      return {
        kind: 'other',
        verb: /^(TABLES?|LOCAL|NO_WRITE_TO_BINLOG)$/.test(keyword(tokens.next().value)) ? verb : 'profiled',
      };
    case 'LOCK':
      return { kind: 'lock' };
    case 'UNLOCK':
      return { kind: 'unlock' };
    default:
      return transaction(verb, [...tokens]);
  }
}

/** The words by which SQL reaches the database server's own disk. */
export function reachesFiles(sql: string): boolean {
  if (!/OUTFILE|DUMPFILE|INFILE|LOAD_FILE/i.test(sql)) return false;
  const pattern = /\b(OUTFILE|DUMPFILE|INFILE|LOAD_FILE)\b/i;
  return [...tokensOf(sql)].some((token) => token.kind !== 'string' && pattern.test(token.text));
}
