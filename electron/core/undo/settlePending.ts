import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { Stage } from '../sql/stage.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import { keyOf, type PendingPart, pairsOf, type Row, type RowPair } from '../writes/parts.ts';
import { regionQuery } from '../writes/watch.ts';
import { lockTables, type Restoring } from './restore.ts';

/** The expected values as the table would store them. */
async function asStored(
  { connection }: Restoring,
  shape: TableShape,
  { columns, rows }: NonNullable<PendingPart['expected']>,
): Promise<Row[]> {
  const typed = columns.flatMap((name) => shape.columns.find((column) => column.name === name) ?? []);
  if (typed.length === 0 || typed.length < columns.length) return [];
  await using stage = await Stage.create(connection, { shape, alias: shape.name }, typed);
  await stage.add(typed, rows);
  return await stage.read(typed);
}

/** Of the differences in a part's rows, those that its statement can have made. The rest are another writer's. */
function ownPairs(part: PendingPart, pairs: RowPair[], expected: Row[]): RowPair[] {
  const places = part.expected?.columns.map((name) => part.columns.findIndex((column) => column.name === name)) ?? [];
  switch (part.effect) {
    case 'any':
      return pairs;
    case 'remove':
      return pairs.filter(([, after, copies]) => (copies ? copies[1] < copies[0] : !after));
    case 'add': {
      const unmet = new Map<string, number>();
      for (const cells of expected.map(String)) unmet.set(cells, (unmet.get(cells) ?? 0) + 1);
      const isExpected = (row: Row): boolean => {
        const cells = String(places.map((place) => row[place]));
        return (unmet.set(cells, (unmet.get(cells) ?? 0) - 1).get(cells) ?? 0) >= 0;
      };
      return pairs.filter(
        ([before, after, copies]) =>
          (copies ? copies[1] > copies[0] : !before) && (expected.length === 0 || isExpected(after ?? [])),
      );
    }
    case 'change': {
      const byKey = new Map(part.before.map((row, at) => [keyOf(row, part.keyLength), expected[at]]));
      return pairs.flatMap(([before, after]): RowPair[] => {
        const wanted = byKey.get(keyOf(before ?? [], part.keyLength));
        const isOthers = (cell: Cell, at: number): boolean =>
          wanted !== undefined && places.includes(at) && wanted[places.indexOf(at)] !== cell;
        const own = after?.map((cell, at) => (isOthers(cell, at) ? (before?.[at] ?? null) : cell)) ?? [];
        return own.some((cell, at) => cell !== before?.[at]) ? [[before, own]] : [];
      });
    }
  }
}

/** Learns what a statement did whose call ended before it could read the outcome. */
export async function settlePending(session: Restoring, record: CallRecord, seq: number): Promise<void> {
  const { connection, catalog } = session;
  const part = await record.load<PendingPart>(seq);
  const shape = await catalog.shapeOf(part);
  let pairs: RowPair[] = [];
  if (shape && part.columns.every(({ name }) => shape.names.includes(name))) {
    // A statement whose client is gone runs on, and the lock waits for it.
    await lockTables(session, [part.table]);
    await connection.send('UNLOCK TABLES');
    const expected = part.expected ? await asStored(session, shape, part.expected) : [];
    pairs = ownPairs(part, pairsOf(part, await connection.cells(regionQuery(part))), expected);
  }
  const { table, columns, keyLength } = part;
  while (pairs.length > BATCH_ROWS)
    await record.settle({ table, columns, keyLength, pairs: pairs.splice(-BATCH_ROWS) });
  await record.settle({ table, columns, keyLength, pairs }, seq);
}
