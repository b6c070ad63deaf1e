import { sortBy, uniqBy } from 'es-toolkit';
import type { FoundThing } from '../../../shared/api/thingHistory.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { visibleCalls } from '../activity/readJournal.ts';
import { inLane } from '../activity/slowReads.ts';
import { contains, identifier, list, raw, type Sql, sql, table as tableNamed } from '../database/sql.ts';
import type { Column } from '../schema/schema.ts';
import type { Context } from '../store/context.ts';
import { CUSTOMERS, DETAILS, hasDetails } from '../things/customers.ts';
import { callsOfThing, FIRST_KEPT, searchText, thingKey } from '../things/indexRows.ts';
import { type Names, WORD_COLUMNS } from '../things/names.ts';
import { PRODUCT_KEY } from '../things/openCart.ts';
import type { Reader } from './sight.ts';

/** The shop's own tables that are searched too, for things that no call has changed. The usually short ones come first. */
const SHOP_TABLES = ['topic', 'brand', 'provider', 'store', 'orders', 'client'];
/** On MyISAM a write waits for the read before it, so each read is of this many rows. */
const SLICE_ROWS = 2000;
const QUICK_MS = 150;
const MOST_WORDS = 8;
/** Who sees only their own calls may have changed few of the things that match. */
const CANDIDATES = 300;

type Search = { text: string; limit: number; isThorough: boolean };

type Match = ThingId & { isExact: boolean };

function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean).slice(0, MOST_WORDS);
}

function allOf(terms: readonly Sql[]): Sql {
  return list([sql`TRUE`, ...terms], ' AND ');
}

async function findRecorded(context: Context, { tables }: Reader, text: string, limit: number): Promise<Match[]> {
  const words = wordsOf(searchText(text));
  if (tables?.length === 0 || words.length === 0) return [];
  const rows = await inLane(context, 'things', () =>
    context.store.own.rows<{ tableName: string; id: string; isExact: unknown }>(sql`
      SELECT table_name AS tableName, id, id = ${text} OR ${contains(sql`words`, `\n${words.join(' ')}\n`)} AS isExact
      FROM {DBNICK}_toolroom_thing
      WHERE (${allOf(words.map((word) => contains(sql`words`, word)))} OR id = ${text}) AND last_call >= ${FIRST_KEPT}
        AND ${tables ? sql`table_name IN (${list(tables)})` : sql`TRUE`}
      ORDER BY isExact DESC, last_call DESC LIMIT ${raw(String(limit))}`),
  );
  return rows.map(({ tableName, id, isExact }) => ({ table: tableName, id, isExact: Boolean(Number(isExact)) }));
}

/** A table that is read in the order of `key`, whose `columns` name the thing that `thingId` points to. */
type Searched = { from: Sql; key: Sql; columns: Column[]; thingTable: string; thingId: Sql; findsIds: boolean };

function searchedTables({ schema, products }: Names, { tables }: Reader): Searched[] {
  const isSeen = (table: string): boolean => tables?.includes(table) ?? true;
  const own = SHOP_TABLES.filter(isSeen);
  if (own.includes(CUSTOMERS) && hasDetails(schema)) own.push(DETAILS.table);
  const searched = own.flatMap((table): Searched[] => {
    const all = schema.get(table) ?? [];
    if (!all.some(({ name, primary }) => primary && name === 'id')) return [];
    const isDetails = table === DETAILS.table;
    const columns = all.filter(({ name }) =>
      isDetails ? name === DETAILS.text : WORD_COLUMNS.includes(name) && !isSecretColumn(table, name),
    );
    const [thingTable, thingId] = isDetails ? [CUSTOMERS, identifier(DETAILS.owner)] : [table, sql`id`];
    return [{ from: tableNamed(table), key: sql`id`, columns, thingTable, thingId, findsIds: !isDetails }];
  });
  const key = identifier(PRODUCT_KEY);
  for (const [thingTable, parts] of products)
    for (const { table, columns } of isSeen(thingTable) ? Object.values(parts) : [])
      searched.push({
        from: identifier(table),
        key,
        columns,
        thingTable,
        thingId: key,
        findsIds: table === thingTable,
      });
  return searched;
}

/** Yields the matches in each slice of a table, from its newest rows back. The first slice is what its keys find. */
async function* findInTable(
  context: Context,
  { from, key, columns, thingTable, thingId, findsIds }: Searched,
  text: string,
  limit: number,
): AsyncGenerator<Match[]> {
  const { db } = context.store;
  const cells = columns.length > 0 ? list(columns.map(({ name }) => identifier(name))) : sql`NULL`;
  // A number with leading zeros is a part of an article.
  const isId = findsIds && /^[1-9]\d{0,17}$/.test(text) ? sql`${key} = ${raw(text)}` : sql`FALSE`;
  const hasWords = allOf(wordsOf(text).map((word) => contains(sql`CONCAT_WS(' ', ${cells})`, word)));
  const matches = async (chosen: Sql): Promise<Match[]> => {
    const rows = await inLane(context, 'things', () =>
      db.rows<{ thing: unknown; isExact: unknown }>(sql`
        SELECT ${thingId} AS thing, ${isId} OR ${text} IN (${cells}) AS isExact FROM ${from}
        WHERE ${chosen} AND ${thingId} IS NOT NULL
        ORDER BY isExact DESC, ${key} DESC LIMIT ${raw(String(limit))}`),
    );
    return rows.map(({ thing, isExact }) => ({
      table: thingTable,
      id: String(thing),
      isExact: Boolean(Number(isExact)),
    }));
  };
  const indexed = columns.filter(({ isIndexed }) => isIndexed);
  const byKey: Match[] = [];
  for (const term of [isId, ...indexed.map(({ name }) => sql`${identifier(name)} = ${text}`)])
    byKey.push(...(await matches(term)));
  yield byKey;
  if (columns.length === 0) return;
  for (let below = sql`TRUE`; ; ) {
    const last = await db.first<{ id: unknown }>(
      sql`SELECT ${key} AS id FROM ${from} WHERE ${below} ORDER BY ${key} DESC LIMIT ${raw(String(SLICE_ROWS))}, 1`,
    );
    yield await matches(sql`${below} AND ${last ? sql`${key} > ${String(last.id)}` : sql`TRUE`} AND ${hasWords}`);
    if (!last) return;
    below = sql`${key} <= ${String(last.id)}`;
  }
}

/** Takes a slice of each table in turn. */
async function findInShop(
  context: Context,
  names: Names,
  reader: Reader,
  { text, limit }: Search,
  deadline: number,
): Promise<{ matches: Match[]; isPartial: boolean }> {
  const scans = new Set(searchedTables(names, reader).map((table) => findInTable(context, table, text, limit + 1)));
  const matches: Match[] = [];
  for (let round = 0; scans.size > 0; round++) {
    if (round > 1 && matches.length > limit) break;
    if (round > 2 && performance.now() > deadline) return { matches, isPartial: true };
    for (const scan of scans) {
      const { value, done } = await scan.next();
      if (done) scans.delete(scan);
      else matches.push(...value);
    }
  }
  return { matches, isPartial: false };
}

export async function findThings(
  context: Context,
  names: Names,
  reader: Reader,
  given: Search,
): Promise<{ things: FoundThing[]; hasMore: boolean; isPartial: boolean }> {
  const { store, actor } = context;
  const search = { ...given, text: given.text.replace(/^[#№]\s*(?=\S)/, '') };
  const { text, limit, isThorough } = search;
  const deadline = isThorough ? Infinity : performance.now() + QUICK_MS;
  const recorded = await findRecorded(context, reader, text, reader.seesValues ? limit + 1 : CANDIDATES);
  const { matches, isPartial } = reader.seesValues
    ? await findInShop(context, names, reader, search, deadline)
    : { matches: [], isPartial: false };
  const found: (ThingId & { changedAt?: number })[] = [];
  for (const { table, id } of uniqBy(sortBy([...recorded, ...matches], [({ isExact }) => -isExact]), thingKey)) {
    const [latest] = await callsOfThing(store, { table, id }, visibleCalls(actor, {}), 1);
    if (latest || reader.seesValues) found.push({ table, id, ...(latest && { changedAt: latest.at }) });
    if (found.length > limit) break;
  }
  const shown = found.slice(0, limit);
  const labels = new Map<string, FoundThing>();
  for (const [table, things] of groupBy(shown, (thing) => thing.table)) {
    const ids = things.map(({ id }) => id);
    for (const label of (await names.readLabels(table, ids)).values()) labels.set(thingKey(label), label);
  }
  return {
    things: shown.map((thing) => ({ isGone: false, ...labels.get(thingKey(thing)), ...thing })),
    hasMore: found.length > limit,
    isPartial,
  };
}
