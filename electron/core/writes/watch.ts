import { Refusal } from '../../../shared/util/refusal.ts';
import { type Cell, cellsOf, type TypedColumn } from '../sql/cells.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import type { PendingPart } from './parts.ts';
import type { ReadAhead } from './readAhead.ts';
import { layoutOf, type Target } from './targets.ts';

/** Rows that no key tells apart are compared all at once, in memory. */
const MOST_UNKEYED_ROWS = 500_000;

/** How the rows that a statement will touch are looked for. */
export type RowSearch = {
  connection: ModuleConnection;
  /** The tables are not locked, since that would commit the module's transaction. Its rows are locked instead. */
  locksRows: boolean;
  /** Every column is read, since a foreign key may pass the change on to other tables. */
  needsWholeRows: boolean;
  /** The tables are locked, and a large statement may throw `BeginAgain` to have its rows read ahead of the lock. */
  mayReadAhead?: boolean;
  /** The tables are not locked yet. */
  ahead?: ReadAhead;
  found(part: PendingPart): Promise<void>;
  /**
   * The statement can add, change or remove this many more rows. `traceless` is how much of the server's count may leave
   * no difference behind, as when two rows swap keys.
   */
  count(rows: number, traceless?: number): void;
};

/** Sends the statement. `staged` are the warnings that its values gave on their way through a temporary table. */
export type Run<T> = (sql: string, staged?: Cell[][]) => Promise<T>;

export function regionQuery(
  { table, alias, region, columns }: { table: string; alias: string; region: string; columns: readonly TypedColumn[] },
  locksRows = false,
): string {
  const from = `${quoted(table)} AS ${quoted(alias)}`;
  return `SELECT ${cellsOf(alias, columns)} FROM ${from} WHERE ${region}${locksRows ? ' FOR UPDATE' : ''}`;
}

/** Reports every row of a region, whole, and gives their number. */
export async function watchRegion(
  { connection, locksRows, found }: RowSearch,
  { shape, alias }: Pick<Target, 'shape' | 'alias'>,
  part: Pick<PendingPart, 'region' | 'effect' | 'expected' | 'sets' | 'insert'>,
): Promise<number> {
  if (part.region === 'FALSE') return 0;
  const pending = { ...layoutOf(shape), alias, ...part };
  const batches: Cell[][][] = [];
  let count = 0;
  // Locking a gap that nobody has filled would deadlock two inserts.
  await connection.inBatches(regionQuery(pending, locksRows && part.effect !== 'add'), (rows) => {
    count += rows.length;
    if (count <= MOST_UNKEYED_ROWS) batches.push(rows);
  });
  if (count > MOST_UNKEYED_ROWS) {
    throw new Refusal(
      'too_large',
      `no key tells which rows of ${shape.name} this would change, and more than ${MOST_UNKEYED_ROWS} could not be recorded; name them by their key`,
    );
  }
  await found({ ...pending, before: batches.flat() });
  return count;
}
