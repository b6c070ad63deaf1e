import type { HiddenWhy, TableHiddenWhy } from '../../../shared/api/queries.ts';
import { suggestedFor } from '../../../shared/store/hiddenNames.ts';
import { sql } from '../database/sql.ts';
import type { TableShape } from '../sql/tableShape.ts';
import { itemsOf, keyword, type Token, tokensOf } from '../sql/tokens.ts';
import type { Store } from '../store/store.ts';

/** Notes and the repository have tools of their own, which keep to their own rights. */
const OWN_TABLE = /(^|_)(toolroom_|agent_(memory|repo))/i;

/** The owner's choices, by `table.column` in lower case. True hides. */
export type Choices = ReadonlyMap<string, boolean>;

export type Privacy = {
  shape: TableShape;
  hiddenWhy?: TableHiddenWhy;
  hidden: Map<string, HiddenWhy>;
  /** The indexes over a hidden column. Reading through one would sort rows by its values. */
  hiddenIndexes: string[];
  /** The columns that share a unique key, a check, a foreign key or a formula with a hidden one. */
  tied: Set<string>;
};

function choiceKey(table: string, column: string): string {
  return `${table}.${column}`.toLowerCase();
}

export async function readChoices(store: Store): Promise<Choices> {
  const rows = await store.own.rows<{ tableName: string; columnName: string; isHidden: number }>(
    sql`SELECT table_name AS tableName, column_name AS columnName, is_hidden AS isHidden FROM {DBNICK}_toolroom_hidden`,
  );
  return new Map(rows.map((row) => [choiceKey(row.tableName, row.columnName), Boolean(row.isHidden)]));
}

export function isOwnTable(table: string): boolean {
  return OWN_TABLE.test(table);
}

export function reasonFor(table: string, column: string, choices: Choices): HiddenWhy | undefined {
  const suggested = suggestedFor(table, column);
  const chosen = choices.get(choiceKey(table, column));
  if (chosen === undefined || suggested === 'secret' || suggested === 'setting') return suggested;
  return chosen ? (suggested ?? 'chosen') : undefined;
}

/** Under ANSI_QUOTES a name stands in double quotes. */
export function nameIn({ kind, text }: Token): string | undefined {
  if (kind === 'string') return text.startsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : undefined;
  return kind === 'word' || kind === 'name' ? text : undefined;
}

/** What SQL may not reach in a table, from its definition as it is now. */
export function privacyOf(shape: TableShape, choices: Choices): Privacy {
  const { name, names } = shape;
  const hidden = new Map(
    names.flatMap((column) => {
      const why = reasonFor(name, column, choices);
      return why ? [[column, why] as const] : [];
    }),
  );
  const privacy: Privacy = { shape, hidden, hiddenIndexes: [], tied: new Set() };
  if (shape.isView || isOwnTable(name)) return { ...privacy, hiddenWhy: shape.isView ? 'view' : 'own' };
  if (hidden.size === 0) return privacy;

  const tokens = [...tokensOf(shape.definition)];
  const end = tokens.findIndex((token) => token.depth === 0 && keyword(token) === ')');
  const lines = itemsOf(
    tokens.slice(0, end).filter(({ depth }) => depth > 0),
    1,
  );
  const columnsIn = (line: readonly Token[]): string[] =>
    names.filter((column) =>
      line.some((token) => token.depth > 1 && nameIn(token)?.toLowerCase() === column.toLowerCase()),
    );
  const namesHidden = (line: readonly Token[]): boolean => columnsIn(line).some((column) => hidden.has(column));
  // The server lists columns first, and a computed one may rest on another.
  const columnLines = lines.slice(0, names.length);
  for (let known = 0; known < hidden.size; ) {
    known = hidden.size;
    for (const [at, column] of names.entries())
      if (!hidden.has(column) && namesHidden(columnLines[at] ?? [])) hidden.set(column, 'derived');
  }
  for (const line of columnLines.filter((_, at) => hidden.has(names[at] ?? '')))
    for (const column of columnsIn(line)) if (!hidden.has(column)) privacy.tied.add(column);
  for (const line of lines.slice(names.length).filter(namesHidden)) {
    const kind = keyword(line[0]);
    const index = line[line.findIndex((token) => keyword(token) === 'KEY') + 1];
    if (/^(KEY|UNIQUE|FULLTEXT|SPATIAL)$/.test(kind) && index) privacy.hiddenIndexes.push(nameIn(index) ?? '');
    if (!/^(KEY|FULLTEXT|SPATIAL)$/.test(kind)) for (const column of columnsIn(line)) privacy.tied.add(column);
  }
  const partitioning = /\bPARTITION BY\b.*/s.exec(shape.definition.slice(tokens[end]?.end))?.[0] ?? '';
  const ordersRows = [...hidden.keys()].some(
    (column) => partitioning.includes(column) || (shape.isKeyed && shape.key.some((part) => part.name === column)),
  );
  return ordersRows ? { ...privacy, hiddenWhy: 'key' } : privacy;
}
