// The tables that lead from a name to a thing, and from a thing to the calls and the rows that changed it.
import { crc32 } from 'node:zlib';
import { groupBy } from '../../../shared/registry/tree.ts';
import type { Thing, ThingId } from '../../../shared/writes/things.ts';
import { paced } from '../../base/paced.ts';
import { idList, raw, type Sql, sql } from '../database/sql.ts';
import { literal } from '../sql/bind.ts';
import type { Store } from '../store/store.ts';
import { pack, unpack } from '../writes/parts.ts';
import { rowName } from '../writes/things.ts';

const BUCKET_THINGS = 1024;
const STATEMENT_BYTES = 200_000;
const WORDS_BYTES = 3000;
const ID_CHARACTERS = 120;

/**
 * What one call did to one thing: its rows and files by `rowName`, and the parts of the record that hold them. Where the
 * call moved a row between two things they are one, and the second has the `head` of the first.
 */
type Members = { rows: string[]; parts: number[]; head?: string };

export type IndexedThing = ThingId & Members;

/** Names a thing wherever that is stored: as `rowName` does, but by its bare table. */
export function thingKey({ table, id }: ThingId): string {
  return rowName(table, id);
}

/** Text as it is searched: without letter case, accents or the kind of its apostrophe. */
export function searchText(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/[’ʼ`]/g, "'").replace(/\s+/g, ' ').toLowerCase();
}

/** Other ids than numbers share 64 buckets, where `members` tells them apart. */
function placeOf(id: string): { bucket: number; byte: number; bit: number } {
  const number = /^\d{1,15}$/.test(id) ? Number(id) : crc32(id) % (64 * BUCKET_THINGS);
  return { bucket: Math.floor(number / BUCKET_THINGS), byte: (number % BUCKET_THINGS) >> 3, bit: 1 << (number % 8) };
}

/** The values are written out, since a prepared statement for each number of rows would fill the server's cache. */
async function insertRows(store: Store, rows: Iterable<string>, statement: (values: Sql) => Sql): Promise<void> {
  let [due, bytes]: [string[], number] = [[], 0];
  const send = (): Promise<unknown> => store.db.run(statement(raw(due.join())));
  for await (const row of paced(rows)) {
    due.push(row);
    bytes += row.length;
    if (bytes < STATEMENT_BYTES) continue;
    await send();
    [due, bytes] = [[], 0];
  }
  if (due.length > 0) await send();
}

function hexOf(text: string): string {
  return literal(Buffer.from(text));
}

export function writeMembers(store: Store, callId: number, things: Iterable<IndexedThing>): Promise<void> {
  function* rows(): Generator<string> {
    for (const [table, ofTable] of groupBy(things, (thing) => thing.table))
      for (const [bucket, ofBucket] of groupBy(ofTable, ({ id }) => placeOf(id).bucket)) {
        const mask = Buffer.alloc(BUCKET_THINGS / 8);
        for (const { byte, bit } of ofBucket.map(({ id }) => placeOf(id))) mask[byte] = (mask[byte] ?? 0) | bit;
        const members = pack(ofBucket.map(({ table: _, ...thing }) => thing));
        yield `(${hexOf(table)}, ${bucket}, ${callId}, ${literal(mask)}, ${literal(members)})`;
      }
  }
  return insertRows(store, rows(), (values) => sql`REPLACE INTO {DBNICK}_toolroom_thing_call VALUES ${values}`);
}

/** A thing keeps its earlier names, so that it is found by those too. */
export function writeNames(
  store: Store,
  callId: number,
  things: readonly (Thing & { words: string[] })[],
): Promise<void> {
  function* rows(): Generator<string> {
    for (const { table, id, name = '', code = '', words } of things) {
      if (id.length > ID_CHARACTERS) continue;
      const lines = Buffer.from(`\n${[...new Set(words.map(searchText))].join('\n')}\n`).subarray(0, WORDS_BYTES);
      yield `(${hexOf(table)}, ${hexOf(id)}, ${callId}, ${hexOf(name)}, ${hexOf(code)}, ${literal(lines)})`;
    }
  }
  const latest = (column: string): Sql =>
    raw(
      `${column} = IF(VALUES(${column}) <> '' AND (${column} = '' OR VALUES(last_call) >= last_call), VALUES(${column}), ${column})`,
    );
  return insertRows(
    store,
    rows(),
    (values) => sql`
      INSERT INTO {DBNICK}_toolroom_thing VALUES ${values} ON DUPLICATE KEY UPDATE ${latest('name')}, ${latest('code')},
        words = IF(LOCATE(VALUES(words), words), words, LEFT(CONCAT(VALUES(words), words), ${raw(String(WORDS_BYTES))})),
        last_call = GREATEST(last_call, VALUES(last_call))`,
  );
}

/** The first call whose record is kept. Records are dropped from the oldest on. */
export const FIRST_KEPT = sql`IFNULL((SELECT MIN(call_id) FROM {DBNICK}_toolroom_part), (SELECT MAX(id) + 1 FROM {DBNICK}_toolroom_call))`;

/** Forgets what only dropped records spoke of. */
export async function sweep({ db }: Store): Promise<void> {
  const row = await db.first<{ id: string | null }>(sql`SELECT ${FIRST_KEPT} AS id`);
  const first = raw(String(Number(row?.id)));
  const { affectedRows } = await db.run(sql`DELETE FROM {DBNICK}_toolroom_thing_call WHERE call_id < ${first}`);
  if (affectedRows > 0) await db.run(sql`DELETE FROM {DBNICK}_toolroom_thing WHERE last_call < ${first}`);
}

/** The things of these calls, which have been read, by call. */
export async function readThings(store: Store, callIds: readonly number[]): Promise<Map<number, IndexedThing[]>> {
  const rows = await store.own.rows<{ callId: string; tableName: string; members: Buffer }>(sql`
    SELECT call_id AS callId, table_name AS tableName, members FROM {DBNICK}_toolroom_thing_call
    WHERE call_id IN (${idList(callIds)})`);
  const things = new Map<number, IndexedThing[]>(callIds.map((id) => [id, []]));
  for await (const { callId, tableName, members } of paced(rows))
    things
      .get(Number(callId))
      ?.push(...unpack<IndexedThing[]>(members).map((thing) => ({ ...thing, table: tableName })));
  return things;
}

export type ThingInCall = { callId: number; at: number; thing: IndexedThing };

/** The kept calls among `chosen` that changed a thing, newest first. */
export async function callsOfThing(
  store: Store,
  { table, id }: ThingId,
  chosen: Sql,
  limit: number,
): Promise<ThingInCall[]> {
  const { bucket, byte, bit } = placeOf(id);
  const found: ThingInCall[] = [];
  for (let older = sql`TRUE`; found.length < limit; ) {
    const rows = await store.own.rows<{ callId: string; at: string; members: Buffer }>(sql`
      SELECT STRAIGHT_JOIN call_id AS callId, at, members
      FROM {DBNICK}_toolroom_thing_call FORCE INDEX (by_thing) JOIN {DBNICK}_toolroom_call ON id = call_id
      WHERE table_name = ${table} AND bucket = ${raw(String(bucket))} AND ${raw(`ASCII(SUBSTRING(mask, ${byte + 1}, 1)) & ${bit}`)}
        AND record_bytes > 0 AND ${chosen} AND ${older}
      ORDER BY call_id DESC LIMIT ${raw(String(limit))}`);
    for (const { callId, at, members } of rows) {
      const thing = unpack<IndexedThing[]>(members).find((other) => other.id === id);
      if (thing) found.push({ callId: Number(callId), at: Number(at), thing: { ...thing, table } });
      older = sql`call_id < ${callId}`;
    }
    if (rows.length < limit) break;
  }
  return found.slice(0, limit);
}
