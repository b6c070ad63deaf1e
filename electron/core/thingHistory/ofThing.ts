import { holds } from '../../../shared/access/rights.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import type { FoundThing, ThingHistoryEntry } from '../../../shared/api/thingHistory.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { readCalls, visibleCalls, withLines } from '../activity/readJournal.ts';
import { inLane } from '../activity/slowReads.ts';
import { list, raw, type Sql, sql } from '../database/sql.ts';
import { textOfCell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Context } from '../store/context.ts';
import type { ThingBatch } from '../things/groupByThings.ts';
import { callsOfThing, type ThingInCall, thingKey } from '../things/indexRows.ts';
import type { Names } from '../things/names.ts';
import { type Gathered, type KindedChange, ThingViewer } from '../things/showThings.ts';
import { withOnlyRows } from '../things/someRows.ts';
import { gather, inBrief } from '../things/survey.ts';
import { readStaying } from '../undo/marks.ts';
import { NOTES, type Notes } from '../writes/callRecord.ts';
import { netFiles } from '../writes/files.ts';
import { netChanges } from '../writes/net.ts';
import { unpack } from '../writes/parts.ts';
import { listParts, readPartBody } from '../writes/storedRecord.ts';
import { rowName, tableOf } from '../writes/things.ts';
import type { Reader } from './sight.ts';

const SHOWN_ROWS = 50;
/** These move whenever a neighbour does. */
const PLACE = /^(pos|tlevel|absindex)$/;

type Page = { before?: number; limit: number };

/** Reads just those parts of a record that hold the thing's rows. */
async function changesIn(names: Names, { callId, thing }: ThingInCall): Promise<Gathered> {
  const { store, schema } = names;
  const rows = new Set(thing.rows);
  const name =
    thing.rows.find((row) => thingKey(names.thingIdOf(row)) === thingKey(thing)) ??
    rowName(schema.has(thing.table) ? `${store.db.nick}_${thing.table}` : thing.table, thing.id);
  const seqs = raw([NOTES, ...thing.parts].join());
  const parts = (await listParts(store.db, sql`call_id = ${raw(String(callId))} AND seq IN (${seqs})`))
    .filter(({ seq }) => seq !== NOTES)
    // Their own counts would have them read several times over, a share of their rows each time.
    .map((part) => ({ ...withOnlyRows(part, rows), added: 0, changed: 1, removed: 0 }));
  const hasFiles = thing.rows.some((row) => !tableOf(row));
  const files = (hasFiles ? netFiles(unpack<Notes>(await readPartBody(store.db, callId, NOTES)).files) : [])
    .filter(({ path }) => rows.has(rowName('', path)))
    .map((file) => ({ ...file, thing: name }));
  async function* batches(): AsyncGenerator<ThingBatch> {
    for await (const batch of netChanges(parts, BATCH_ROWS))
      yield { ...batch, changes: batch.changes.map((change) => ({ ...change, thing: name })) };
  }
  return (await gather({ batches, files }, [name], 0, SHOWN_ROWS))[0] as Gathered;
}

/** Those of these rows that are now neither as their call left them nor as it found them. */
async function changedSince(names: Names, rows: readonly KindedChange[]): Promise<Set<KindedChange>> {
  const changed = new Set<KindedChange>();
  const keyed = rows.filter(({ change }) => !change.copies);
  for (const ofTable of groupBy(keyed, ({ kinds }) => `${kinds.table} ${kinds.key}`).values()) {
    const { table: fullName, key } = (ofTable[0] as KindedChange).kinds;
    const table = bareName(names.store, fullName);
    const left = ofTable.map(({ change }) => change.after ?? change.before ?? {});
    const isWork = (column: string): boolean => !names.isStamp(table, column) && !PLACE.test(column);
    const present = await names.readRows(table, key, left, (column) => left.some((row) => column in row));
    for (const row of present ? ofTable : []) {
      const { id, before, after } = row.change;
      const now = present?.get(id);
      const isOther = (column: string): boolean =>
        ![before, after].some((was) => was && textOfCell(was[column] ?? '') === textOfCell(now?.[column] ?? ''));
      if (
        now
          ? Object.keys(after ?? before ?? {})
              .filter(isWork)
              .some(isOther)
          : before && after
      )
        changed.add(row);
    }
  }
  return changed;
}

/** An agent's employee sees these calls in Activity, but their fields and reasons may hold what is hidden from agents. */
function seenBy({ caller }: Context, call: JournalEntry): JournalEntry {
  if (!caller.isAgent) return call;
  return { ...call, params: '{}', isCut: false, reason: '', request: undefined };
}

async function entriesOf(context: Context, ids: readonly number[]): Promise<JournalEntry[]> {
  const calls = ids.length > 0 ? await readCalls(context.store, sql`id IN (${list(ids)})`, ids.length) : [];
  return calls.sort((a, b) => b.id - a.id).map((call) => seenBy(context, call));
}

function olderThan(before: number | undefined): Sql {
  return before ? sql`id < ${before}` : sql`TRUE`;
}

export async function historyOfThing(
  context: Context,
  names: Names,
  reader: Reader,
  { before, limit, table, id }: ThingId & Page,
): Promise<{ thing: FoundThing; entries: ThingHistoryEntry[]; hasMore: boolean }> {
  const { store, actor } = context;
  const visible = visibleCalls(actor, {});
  const callsAmong = async (chosen: Sql, most: number): Promise<ThingInCall[]> =>
    reader.seesId(table, id) ? callsOfThing(store, { table, id }, chosen, most) : [];
  const found = await callsAmong(sql`${visible} AND ${olderThan(before)}`, limit + 1);
  const [latest] = before ? await callsAmong(visible, 1) : found;
  const page = found.slice(0, limit);
  const gathered: Gathered[] = [];
  for (const inCall of page) gathered.push(await changesIn(names, inCall));
  const shown = await new ThingViewer(names, reader).show(gathered);
  const changed = await changedSince(
    names,
    gathered.flatMap(({ rows }) => rows),
  );
  const calls = await entriesOf(
    context,
    page.map(({ callId }) => callId),
  );
  const entries: ThingHistoryEntry[] = [];
  for (const [at, { callId, thing }] of page.entries()) {
    const [call, change] = [calls.find((entry) => entry.id === callId), shown[at]];
    if (!call || !change) continue;
    const staying = call.partlyUndone && (await readStaying(store.db, callId));
    const isUndone = call.undoneBy || staying?.has(thingKey({ table, id: thing.head ?? id })) === false;
    const mayUndo = call.callerId === actor.id || holds(actor, 'saveModules');
    const isChanged = gathered[at]?.rows.some((row) => changed.has(row));
    const putBack = isUndone ? 'undone' : !mayUndo ? 'notYours' : isChanged ? 'changedSince' : 'yes';
    entries.push({ call, change: { ...change, ...(isUndone && { isUndone: true }) }, putBack });
  }
  const isNamed = table !== '' && reader.seesName(table) && (reader.seesValues || latest);
  const label = isNamed ? (await names.readLabels(table, [id])).get(id) : undefined;
  return {
    thing: { table, id, isGone: false, ...label, ...(latest && { changedAt: latest.at }) },
    entries,
    hasMore: found.length > limit,
  };
}

/** A pool comes once, without its steps. */
export async function historySince(
  context: Context,
  names: Names,
  reader: Reader,
  { since, before, limit }: Page & { since: number },
): Promise<{ calls: JournalEntry[]; hasMore: boolean }> {
  const { store, actor } = context;
  const rows = await inLane(context, 'journal', () =>
    store.own.rows<{ id: string }>(sql`
      SELECT id FROM {DBNICK}_toolroom_call
      WHERE ${visibleCalls(actor, { since })} AND written IS NOT NULL AND pool_id IS NULL AND ${olderThan(before)}
      ORDER BY id DESC LIMIT ${raw(String(limit + 1))}`),
  );
  const ids = rows.slice(0, limit).map(({ id }) => Number(id));
  const calls = await withLines(store, await entriesOf(context, ids), true);
  const viewer = new ThingViewer(names, reader);
  // A stored line is worded for a person who sees everything.
  for (const { id, line } of reader.isFull ? [] : calls) {
    if (!line?.only) continue;
    const [inCall] = await callsOfThing(store, line.only, sql`id = ${id}`, 1);
    const [only] = inCall ? await viewer.show([await changesIn(names, inCall)]) : [];
    line.only = only && inBrief(only);
  }
  return { calls, hasMore: rows.length > limit };
}
