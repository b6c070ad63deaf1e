import { Refusal } from '../../../shared/util/refusal.ts';
import { MASK } from '../../../shared/util/secrets.ts';
import { literal } from '../sql/bind.ts';
import type { Catalog } from '../sql/catalog.ts';
import { commonTableNames, edited, quoted, referencesOf } from '../sql/references.ts';
import { kindOf } from '../sql/statementKind.ts';
import { bareName } from '../sql/tableNames.ts';
import { isOddNumber, keyword, type Token, tokensOf } from '../sql/tokens.ts';
import type { Store } from '../store/store.ts';
import { setColumns, targetsOf } from '../writes/targets.ts';
import { type Choices, nameIn, type Privacy, privacyOf } from './hiddenColumns.ts';
import { folded, readTableList } from './tableList.ts';

/** Words that reach beyond the statement: to files, variables, locks, sequences or a column by another name. */
const REFUSED_WORD =
  /^(@|\\|\{|;|OUTFILE|DUMPFILE|LOAD_FILE|PROCEDURE|GET_LOCK|RELEASE_(ALL_)?LOCKS?|IS_(USED|FREE)_LOCK|(NEXT|LAST|SET)VAL|_ROWID)$/;
const DESCRIBING =
  /^(SHOW (FULL )?TABLES|SHOW (FULL )?(COLUMNS|FIELDS) (FROM|IN) \S+|SHOW CREATE TABLE \S+|(DESCRIBE|DESC|EXPLAIN) \S+)( LIKE \?)?$/;
/** Tools and rights change only in the window, and counters and locks by their own steps, none of which is recorded. */
const CLOSED_TO_WRITES = /^(agent_tool(_\w+)?|oper|oper_block|generator(_u)?)$/;

const WHY_HIDDEN: Record<NonNullable<Privacy['hiddenWhy']>, string> = {
  view: 'is a view, which could show hidden columns. Query its tables',
  own: 'is closed to SQL. Notes and the repository have tools of their own',
  key: 'has a hidden column in its key, so all of it is hidden',
};

/** What a statement is screened against. */
export type Screening = { store: Store; catalog: Catalog; choices(): Promise<Choices>; isRehearsal?: true };

type Screened = { sql: string; tokens: Token[]; named: Privacy[] };

function refuse(why: string): never {
  throw new Refusal('denied', why);
}

/** Without comments, so that the server reads the same tokens that are screened here. */
function cleaned(given: string): { sql: string; tokens: Token[] } {
  const all = [...tokensOf(given)];
  const found = keyword(all.at(-1)) === ';' ? all.slice(0, -1) : all;
  for (const [at, token] of found.entries()) {
    const { kind, text } = token;
    if (kind === 'hidden') refuse('A comment that the server runs (/*! … */) is refused. Write its content out');
    if (kind === 'string' && /\\['"]/.test(text))
      refuse('A backslash before a quote is refused. Pass that text in params');
    if (kind === 'word' && isOddNumber(given, token, found[at - 2]))
      refuse(`Put a space or backticks into ${text.slice(0, 60)}`);
    if (REFUSED_WORD.test(kind === 'string' ? '' : text.toUpperCase()))
      refuse(
        text === ';' ? 'A step holds one statement' : `${text === '@' ? 'A variable (@)' : text} is refused in SQL`,
      );
  }
  const sql = found
    .map(({ start, end }, at) => (at > 0 && found[at - 1]?.end !== start ? ' ' : '') + given.slice(start, end))
    .join('');
  return { sql, tokens: [...tokensOf(sql)] };
}

export async function requireOpenTable({ catalog, choices }: Screening, table: string): Promise<Privacy | undefined> {
  const [shape, chosen] = await Promise.all([catalog.shapeOf({ table }), choices()]);
  const privacy = shape && privacyOf(shape, chosen);
  if (privacy?.hiddenWhy) refuse(`${table} ${WHY_HIDDEN[privacy.hiddenWhy]}`);
  return privacy;
}

/**
 * Finds the tables with hidden columns that a statement may name. Any word that is a table's name counts, wherever it
 * stands, so nothing here rests on understanding the statement.
 */
async function screened(screening: Screening, given: string): Promise<Screened> {
  const { sql, tokens } = cleaned(given);
  const { tables, databases } = await readTableList(screening.store);
  const references = referencesOf(tokens);
  const qualifier = tokens.find(
    (token, at) => keyword(tokens[at + 1]) === '.' && databases.has(folded(nameIn(token) ?? '')),
  );
  const database = references.find((reference) => reference.database)?.database ?? (qualifier && nameIn(qualifier));
  if (database)
    refuse(
      `A name with its database (${database}.…) is refused. Name the table alone; engine_db_tables describes tables`,
    );
  const [stored] = await screening.catalog.calledFunctions(sql);
  const words = new Set(tokens.flatMap((token) => nameIn(token) ?? []));
  const candidates = new Set([
    ...references.map(({ table }) => table),
    ...[...words].flatMap((word) => tables.get(folded(word)) ?? []),
  ]);
  const named: Privacy[] = [];
  for (const table of candidates) {
    const privacy = await requireOpenTable(screening, table);
    if (!privacy || privacy.hidden.size === 0) continue;
    for (const [at, token] of tokens.entries()) {
      const name = nameIn(token) ?? '';
      if (folded(name) === folded(table) && (name !== table || keyword(tokens[at - 1]) === '.'))
        refuse(`Write ${table} exactly so, with no dot before it: it has hidden columns`);
    }
    named.push(privacy);
  }
  if (stored) refuse(`The stored function ${stored.name} is refused, because it could read hidden columns or write`);
  return { sql, tokens, named };
}

function ignoringHiddenIndexes({ hiddenIndexes }: Privacy): string {
  return hiddenIndexes.length > 0 ? ` IGNORE INDEX (${hiddenIndexes.map(quoted)})` : '';
}

/** The hidden columns that a statement may speak of, as `table.column`. */
function hiddenIn({ tokens, named }: Screened): string[] {
  const words = new Set(tokens.map((token) => folded(nameIn(token) ?? '')));
  const takesAll = tokens.some(
    (token, at) =>
      /^(NATURAL|TABLE)$/.test(keyword(token)) ||
      (keyword(token) === '*' && /^(FROM|,|)$/.test(tokens[at + 1] ? keyword(tokens[at + 1]) || '?' : '')),
  );
  return named.flatMap(({ shape, hidden }) =>
    [...hidden.keys()]
      .filter((column) => takesAll || words.has(folded(column)))
      .map((column) => `${shape.name}.${column}`),
  );
}

/**
 * A read as it may be sent. Each table with hidden columns is shadowed by a leading CTE of its own name, which has a
 * constant for each of them, so no expression, condition or subquery can reach the stored values.
 */
export async function screenRead(screening: Screening, given: string): Promise<{ sql: string; hidden: string[] }> {
  const found = await screened(screening, given);
  const { sql, tokens, named } = found;
  const outline = tokens.map((token) => keyword(token) || '?').join(' ');
  if (DESCRIBING.test(outline)) return { sql, hidden: [] };
  const start = keyword(tokens[0]) === 'EXPLAIN' ? 1 : 0;
  const query = sql.slice(tokens[start]?.start);
  if (!/^(SELECT|WITH|\()$/.test(keyword(tokens[start])) || kindOf(query).kind !== 'read')
    refuse(
      'A select step takes SELECT, EXPLAIN SELECT, DESCRIBE, SHOW TABLES, SHOW COLUMNS or SHOW CREATE TABLE. A change is a modify step of engine_db_execute',
    );
  if (/(^| )INTO( |$)/.test(outline)) refuse('SELECT … INTO is refused');
  if (named.length === 0) return { sql, hidden: [] };
  if (outline.includes('( WITH '))
    refuse('A nested WITH is refused beside a table with hidden columns. Move it to the start of the statement');
  const shadows = named.map((privacy) => {
    const { shape, hidden } = privacy;
    const columns = shape.names.map((name) =>
      hidden.has(name) ? `${literal(MASK)} AS ${quoted(name)}` : quoted(name),
    );
    const source = `${quoted(screening.store.address.database ?? '')}.${quoted(shape.name)}${ignoringHiddenIndexes(privacy)}`;
    return `${quoted(shape.name)} AS (SELECT ${columns} FROM ${source})`;
  });
  const [ownWith] = /^WITH\b( RECURSIVE\b)?/i.exec(query) ?? [];
  const shadowed = ownWith ? `${ownWith} ${shadows},${query.slice(ownWith.length)}` : `WITH ${shadows} ${query}`;
  return { sql: (start > 0 ? 'EXPLAIN ' : '') + shadowed, hidden: hiddenIn(found) };
}

function refuseHidden(found: Screened): void {
  const [hidden] = hiddenIn(found);
  if (!hidden) return;
  const staysHidden = found.named.some((privacy) =>
    [...privacy.hidden].some(
      ([column, why]) => `${privacy.shape.name}.${column}` === hidden && why !== 'personal' && why !== 'chosen',
    ),
  );
  const next = staysHidden ? 'Name only open columns' : 'The owner can open it under Access';
  refuse(`A write may not name the hidden column ${hidden}, nor use * or NATURAL beside it. ${next}`);
}

/** For a statement that is neither a read nor a write of rows, such as one that makes a temporary table. */
export async function requireNoHiddenColumn(screening: Screening, given: string): Promise<string> {
  const found = await screened(screening, given);
  refuseHidden(found);
  return found.sql;
}

export async function requireWritableTable(screening: Screening, table: string): Promise<Privacy | undefined> {
  const privacy = await requireOpenTable(screening, table);
  if (screening.isRehearsal) return privacy;
  if (CLOSED_TO_WRITES.test(bareName(screening.store, table).toLowerCase()))
    refuse(
      `SQL may not write ${table}. Tools and their grants change in Toolroom, and ids and locks have steps of their own`,
    );
  const [trigger] = await screening.catalog.triggersOf(table);
  if (trigger) refuse(`${table} has the trigger ${trigger.name}, whose work could not be undone`);
  return privacy;
}

/** For a step that goes by these columns of a table, and so would tell of their values. */
export async function requireOpenColumns(
  screening: Screening,
  table: string,
  columns: readonly string[],
): Promise<void> {
  const privacy = await requireOpenTable(screening, table);
  const hidden = columns.find((column) => privacy?.hidden.has(column));
  if (hidden)
    refuse(
      `This is refused: whether it succeeds, or what it counts, would tell of the hidden column ${table}.${hidden}`,
    );
}

/** The server follows foreign keys from rows that are removed or, given `columns`, that get other values in those. */
export async function requireOpenReferrers(screening: Screening, table: string, columns?: string[]): Promise<void> {
  const shape = await screening.catalog.shapeOf({ table });
  if (shape?.engine !== 'InnoDB' || columns?.every((name) => !shape.indexed.has(name.toLowerCase()))) return;
  const keys = await screening.catalog.foreignKeys();
  const followed = new Set(
    keys.filter((key) => key.parent === table && (columns?.some((name) => key.parentColumns.includes(name)) ?? true)),
  );
  for (const { child, childColumns, onDelete, onUpdate } of followed) {
    await requireOpenColumns(screening, child, childColumns);
    const passesOn = columns ? /CASCADE|SET/.test(onUpdate) : onDelete === 'CASCADE';
    for (const key of keys) if (passesOn && key.parent === child) followed.add(key);
  }
}

/** A write as it may be sent. It cannot shadow the table that it writes, so it may not name a hidden column at all. */
export async function screenWrite(screening: Screening, given: string): Promise<string> {
  const found = await screened(screening, given);
  const { sql, tokens, named } = found;
  const write = kindOf(sql).kind === 'write' ? await screening.catalog.parse(sql) : undefined;
  if (!write || write.verb === 'truncate')
    refuse(
      'A modify step takes one INSERT, REPLACE, UPDATE or DELETE that Toolroom can record. Anything else could not be undone',
    );
  refuseHidden(found);
  for (const target of await targetsOf(write, screening.catalog.shapeOf)) {
    const privacy = await requireWritableTable(screening, target.shape.name);
    const removes = write.verb === 'delete' || (write.verb === 'insert' && write.replaces);
    await requireOpenReferrers(
      screening,
      target.shape.name,
      removes ? undefined : setColumns(target).map(({ name }) => name),
    );
    if (!privacy || privacy.hidden.size === 0) continue;
    const isTied =
      write.verb === 'insert' ? privacy.tied.size > 0 : setColumns(target).some(({ name }) => privacy.tied.has(name));
    if (isTied || (write.verb === 'insert' && write.replaces))
      refuse(
        `This write to ${target.shape.name} is refused: whether it succeeds, or what it counts, would tell of a hidden column`,
      );
  }
  const indexed = named.filter(({ hiddenIndexes }) => hiddenIndexes.length > 0);
  if (indexed.length === 0) return sql;
  const picksOrder = (token: Token, at: number): boolean =>
    (write.verb === 'delete' && keyword(token) === 'LIMIT') ||
    (/^(USE|FORCE)$/.test(keyword(token)) && /^(INDEX|KEY)$/.test(keyword(tokens[at + 1])));
  if (tokens.some(picksOrder))
    refuse(
      'An index hint, or a DELETE with LIMIT, is refused beside an index over a hidden column. Pick the rows by id',
    );
  // Such a name is not among the references, so its table would get no hint.
  const common = commonTableNames(tokens);
  const namesake = indexed.find(({ shape }) => common.has(shape.name))?.shape.name;
  if (namesake) refuse(`A WITH or WINDOW may not be named ${namesake}, as a table with hidden columns is`);
  const hints = referencesOf(tokens).flatMap(({ table, isOuter, tailEnd }) => {
    const privacy = indexed.find(({ shape }) => shape.name === table);
    return privacy && !(isOuter && write.verb === 'delete')
      ? { start: tailEnd, end: tailEnd, text: ignoringHiddenIndexes(privacy) }
      : [];
  });
  return edited(sql, hints);
}
