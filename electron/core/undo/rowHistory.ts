import type { RowEvent } from '../../../shared/api/undo.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { readCalls } from '../activity/readJournal.ts';
import { sql } from '../database/sql.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import { idOf, netOf } from '../writes/net.ts';
import { keyOf, type Layout, numberedColumn, type PartHandle } from '../writes/parts.ts';
import { listParts } from '../writes/storedRecord.ts';
import { shownChanges } from '../writes/summary.ts';
import { say } from './wordings.ts';

const MOST_EVENTS = 100;

async function latestLayout({ db }: Store, table: string): Promise<Layout | undefined> {
  const latest = sql`(call_id, seq) = (
    SELECT call_id, seq FROM {DBNICK}_toolroom_part WHERE table_name = ${table} AND NOT is_pending ORDER BY call_id DESC LIMIT 1)`;
  return (await listParts(db, latest))[0]?.load();
}

function keyNames({ columns, keyLength }: Layout): string[] {
  return columns.slice(0, keyLength).map(({ name }) => name);
}

export async function recordedTables(store: Store): Promise<{ table: string; key: string[] }[]> {
  const tables = [];
  const names = sql`SELECT DISTINCT table_name AS name FROM {DBNICK}_toolroom_part WHERE table_name <> '' ORDER BY name`;
  for (const { name } of await store.own.rows<{ name: string }>(names)) {
    const layout = await latestLayout(store, name);
    if (layout?.keyLength) tables.push({ table: bareName(store, name), key: keyNames(layout) });
  }
  return tables;
}

/** Who changed one row, when, and from what. Only the parts whose range of keys holds the row are read. */
export async function rowHistory(store: Store, table: string, key: Record<string, string>) {
  const layout = (await latestLayout(store, `${store.db.nick}_${table}`)) ?? (await latestLayout(store, table));
  const events: RowEvent[] = [];
  if (!layout) return { events, hasMore: false };
  const cells = keyNames(layout).map((name) => key[name]?.trim() ?? null);
  if (keyOf(cells, cells.length) === undefined)
    throw new Refusal('invalid', say.nameByKey(table, keyNames(layout).join(', ')));
  const [id, number] = [idOf(cells, cells.length), Number(cells[numberedColumn(layout)] ?? 0) || 0];
  const parts = await listParts(
    store.db,
    sql`table_name = ${layout.table} AND low <= ${number} AND high >= ${number} AND NOT is_pending`,
  );
  const ownRow = (part: PartHandle): PartHandle => ({
    ...part,
    async load() {
      const whole = await part.load();
      return {
        ...whole,
        pairs: whole.pairs.filter(([before, after]) => idOf(before ?? after ?? [], whole.keyLength) === id),
      };
    },
  });
  let name: string | undefined;
  for (const [callId, own] of [...groupBy(parts, (part) => part.callId)].reverse()) {
    for await (const batch of netOf(own.map(ownRow))) {
      if (events.length === MOST_EVENTS) return { name, events, hasMore: true };
      const [[call], [shown], [change]] = [
        await readCalls(store, sql`id = ${callId}`, 1),
        await shownChanges(store, batch, batch.changes),
        batch.changes,
      ];
      name ??= shown?.name;
      if (call)
        events.push({
          call,
          before: change?.before ? shown?.before : undefined,
          after: change?.after ? shown?.after : undefined,
        });
    }
  }
  return { name, events, hasMore: false };
}
