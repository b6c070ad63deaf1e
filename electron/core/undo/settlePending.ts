import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { Stage } from '../sql/stage.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import { isOutOfSpace } from '../writes/outOfSpace.ts';
import { type PendingPart, pairsOf, type RowPair } from '../writes/parts.ts';
import { regionQuery } from '../writes/watch.ts';
import { ownPairs } from './ownPairs.ts';
import { lockTables, type Restoring } from './restore.ts';

/** The expected values as the table would store them. */
async function asStored(
  { connection }: Restoring,
  shape: TableShape,
  { columns, rows }: NonNullable<PendingPart['expected']>,
): Promise<Cell[][]> {
  const typed = columns.flatMap((name) => shape.columns.find((column) => column.name === name) ?? []);
  if (typed.length === 0 || typed.length < columns.length) return [];
  await using stage = await Stage.create(connection, { shape, alias: shape.name }, typed);
  await stage.add(typed, rows);
  return await stage.read(typed);
}

/**
 * Learns what a statement did whose call ended before it could read the outcome, and notes what it cannot tell.
 * `isLate` means that others have had time to write since.
 */
export async function settlePending(
  session: Restoring,
  record: CallRecord,
  seq: number,
  isLate: boolean,
): Promise<void> {
  const { connection, catalog } = session;
  const part = await record.load<PendingPart>(seq);
  const { table, columns, keyLength } = part;
  const shape = await catalog.shapeOf(part);
  let pairs: RowPair[] = [];
  if (shape && columns.every(({ name }) => shape.names.includes(name))) {
    // A statement whose client is gone runs on, and the lock waits for it.
    await lockTables(session, [table]);
    await connection.send('UNLOCK TABLES');
    const expected = part.expected
      ? await asStored(session, shape, part.expected).catch((error: unknown) =>
          isOutOfSpace(error) ? [] : Promise.reject(error),
        )
      : [];
    const stamps = shape.columns.filter(({ isSetOnUpdate }) => isSetOnUpdate).map(({ name }) => name);
    const own = ownPairs(part, pairsOf(part, await connection.cells(regionQuery(part))), expected, stamps);
    pairs = own.pairs;
    if (own.hasLeftDoubtful)
      record.noteUnrecorded(`some rows of ${table} that the call or someone else wrote (they were left as they are)`);
    if (own.hasTakenDoubtful && isLate)
      record.noteUnrecorded(`some values of ${table} that the call or someone else wrote (they were put back)`);
  }
  while (pairs.length > BATCH_ROWS)
    await record.settle({ table, columns, keyLength, pairs: pairs.splice(-BATCH_ROWS) });
  await record.settle({ table, columns, keyLength, pairs }, seq);
}
