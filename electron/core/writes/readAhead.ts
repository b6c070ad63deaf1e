import { setImmediate } from 'node:timers/promises';
import { sumBy } from 'es-toolkit';
import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS, type ModuleConnection } from '../sql/moduleConnection.ts';
import { Backlog } from './backlog.ts';

const KEPT_CHARACTERS = 200_000_000;
const USUAL_ROW_CHARACTERS = 200;

/** The statement is begun again. `ahead` reads its rows before the tables are locked, and `locked` under the lock. */
export class BeginAgain extends Error {
  readonly route: 'ahead' | 'locked';

  constructor(route: 'ahead' | 'locked') {
    super(route);
    this.route = route;
  }
}

export type LaterRows = (() => Cell[][])[];

/**
 * Fetches the rows of these selects as fast as they come, since the table is held until the last has been sent.
 * Undefined where they are too large to be kept.
 */
export async function readForLater(
  connection: ModuleConnection,
  queries: readonly string[],
): Promise<Map<string, LaterRows> | undefined> {
  const read = new Map(queries.map((query): [string, LaterRows] => [query, []]));
  const backlog = new Backlog();
  let total = 0;
  for (const [query, batches] of read) {
    await connection.inBatches(query, (rows) => {
      const characters = sumBy(rows, (row) => sumBy(row, (cell) => cell?.length ?? 0));
      total += characters;
      if (total <= KEPT_CHARACTERS)
        batches.push(backlog.keep(rows, Math.max(rows.length, characters / USUAL_ROW_CHARACTERS)));
    });
    if (total > KEPT_CHARACTERS) return undefined;
  }
  return read;
}

export async function takeEach(batches: LaterRows, take: (rows: Cell[][]) => Promise<void>): Promise<void> {
  // A turn of the event loop between batches keeps the window alive.
  for (const load of batches) await take(load()).then(() => setImmediate());
}

/** Reads a select's rows under the lock if they are few, and otherwise has them read ahead of it. */
export function readIfFew(
  connection: ModuleConnection,
  select: string,
  take: (rows: Cell[][]) => Promise<void>,
): Promise<void> {
  let count = 0;
  return connection.inBatches(`${select} LIMIT ${BATCH_ROWS}`, (rows) => {
    count += rows.length;
    if (count === BATCH_ROWS) throw new BeginAgain('ahead');
    return take(rows);
  });
}

/**
 * A large statement's rows are read and stored while the shop goes on. Under the lock the server then only confirms, by a
 * checksum, that they are still the same.
 */
export class ReadAhead {
  isConfirmed = false;
  readonly #connection: ModuleConnection;
  readonly #lock: string;
  readonly #answers = new Map<string, string>();

  constructor(connection: ModuleConnection, lock: string) {
    this.#connection = connection;
    this.#lock = lock;
  }

  /** `select` makes a query of the list that it is given. The rows have `list`, and must not differ in any of `values`. */
  async read(
    select: (list: string) => string,
    list: string,
    values: readonly string[],
    take: (rows: Cell[][]) => Promise<void>,
  ): Promise<void> {
    // A CRC is linear, so like changes of two rows flip the same bits and may cancel out in the sum. Taking the CRC of
    // its decimal digits once more prevents that.
    const rowSum = `CRC32(CRC32(CONCAT_WS(',', ${values.map((value) => `IFNULL(CRC32(${value}), '')`)})))`;
    let [count, sum] = [0, 0n];
    const [batches] = (await readForLater(this.#connection, [select(`${list}, ${rowSum}`)]))?.values() ?? [];
    if (!batches) throw new BeginAgain('locked');
    await takeEach(batches, (rows) => {
      count += rows.length;
      sum += BigInt(rows.reduce((total, row) => total + Number(row.pop()), 0));
      return take(rows);
    });
    this.expect(select(`COUNT(*), IFNULL(SUM(${rowSum}), 0)`), [[`${count}`, `${sum}`]]);
  }

  expect(query: string, rows: readonly Cell[][]): void {
    this.#answers.set(query, JSON.stringify(rows));
  }

  async lockAndConfirm(): Promise<void> {
    await this.#connection.send(this.#lock);
    for (const [query, answer] of this.#answers)
      if (JSON.stringify(await this.#connection.cells(query)) !== answer) throw new BeginAgain('locked');
    this.isConfirmed = true;
  }
}
