import type { StoreTable } from '../../../../shared/store/storeTable.ts';
import type { Candidates, CodeSymbol } from './symbols.ts';

/** Comments, quoted strings and heredocs. One that is not closed yet runs to the end. */
const COMMENT_OR_STRING =
  /\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*|'(?:[^'\\]+|\\[\s\S]?)*'?|"(?:[^"\\]+|\\[\s\S]?)*"?|<<<[ \t]*['"]?(\w+)[\s\S]*?(?:\n[ \t]*\1\b|$)/g;

// The alias is only looked at, since the next word may as well be JOIN or another table.
const NAMED_TABLE = /\{DBNICK\}_(\w+)`?(?=(?:\s+(?:as\s+)?`?(\w+))?)/gi;

/** The comment or string that the offset is in, with its quotes. */
export function literalAround(text: string, offset: number): string | undefined {
  for (const { 0: literal, index } of text.matchAll(COMMENT_OR_STRING)) {
    if (index >= offset) break;
    const isClosed = /^(['"]).*\1$|^\/\*.*\*\/$/s.test(literal);
    if (offset < index + literal.length + (isClosed ? 0 : 1)) return literal;
  }
  return undefined;
}

function tableSymbol({ name, columns }: StoreTable): CodeSymbol {
  return { name, kind: 'table', detail: `{DBNICK}_${name}`, about: columns.map((column) => column.name).join(', ') };
}

function columnSymbols(table: StoreTable): CodeSymbol[] {
  return table.columns.map(({ name, type, comment }) => ({
    name,
    kind: 'column',
    detail: `${table.name}.${name} ${type}`,
    about: comment,
  }));
}

/** Tables after `{DBNICK}_`, and columns of the tables that this statement names. */
export function sqlCandidates(before: string, statement: string, tables: readonly StoreTable[]): Candidates {
  const [, owner, word = ''] = /(?:(\w+)`?\.`?)?(\w*)$/.exec(before) ?? [];
  if (before.slice(0, before.length - word.length).endsWith('{DBNICK}') && word.startsWith('_'))
    return { typed: word.length - 1, symbols: tables.map(tableSymbol) };
  const named = [...statement.matchAll(NAMED_TABLE)]
    .filter(([, name, alias]) => owner === undefined || owner === alias || owner === `_${name}`)
    .map(([, name]) => name);
  const isPlaceholder = /[:$]\w*$/.test(before);
  const symbols = isPlaceholder ? [] : tables.filter(({ name }) => named.includes(name)).flatMap(columnSymbols);
  return { typed: word.length, symbols };
}
