import { groupBy } from '../../../shared/registry/tree.ts';
import { type Cell, cellLiteral, columnOf, hasKeys } from '../sql/cells.ts';
import { BATCH_ROWS, STEP_ROWS } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { PLACE, STATEMENT_CHARACTERS } from '../sql/stage.ts';
import { columnNamed, type ShapeColumn, type TableShape } from '../sql/tableShape.ts';
import { ownerLinks } from '../writes/things.ts';
import { isTree } from '../writes/trees.ts';
import type { ModuleCall } from './moduleCall.ts';

/** The column whose value the rows of one thing have in common, such as the product that they hang on. */
export async function ownerColumn({ store, session }: ModuleCall, shape: TableShape): Promise<ShapeColumn | undefined> {
  const { catalog } = session;
  const links = await ownerLinks(store.db.nick, await catalog.links(), catalog);
  const link = links.find(({ child, column }) => child === shape.name && columnNamed(shape, column));
  if (link) return columnNamed(shape, link.column);
  return shape.key.length > 1 ? shape.key[0] : undefined;
}

/**
 * Cuts rows into steps, and only where no thing has rows on both sides. Those of one thing are first brought together,
 * unless the rows must keep their order.
 */
export function* inSteps<Row>(
  given: readonly Row[],
  ownerOf: (row: Row) => unknown,
  { keepsOrder = false, charactersOf = (_row: Row): number => 0 } = {},
): Generator<Row[]> {
  // In a link's column, NULL and 0 both mean none.
  const thingOf = (row: Row): unknown => {
    const owner = String(ownerOf(row) ?? 0);
    return owner === '0' ? row : owner;
  };
  const rows = keepsOrder ? given : [...groupBy(given, thingOf).values()].flat();
  const lastPlaces = new Map(rows.map((row, at) => [thingOf(row), at]));
  let [start, end, characters] = [0, 0, 0];
  for (const [at, row] of rows.entries()) {
    end = Math.max(end, lastPlaces.get(thingOf(row)) ?? at);
    characters += charactersOf(row);
    const isFull = at + 1 - start >= STEP_ROWS || characters >= STATEMENT_CHARACTERS;
    if (at < end || !(isFull || at === rows.length - 1)) continue;
    yield rows.slice(start, at + 1);
    [start, characters] = [at + 1, 0];
  }
}

/** A block that waits in a temporary table. `on` joins the two by `keys`, and `set` are the columns that it writes. */
export type StagedUpdate = {
  shape: TableShape;
  stage: string;
  count: number;
  on: string;
  keys: readonly (ShapeColumn | undefined)[];
  set: readonly (ShapeColumn | undefined)[];
};

/** Whether each row can be written without the others, and no row can make a later step fail. */
async function isDivisible({ session }: ModuleCall, { shape, set }: StagedUpdate): Promise<boolean> {
  const sets = (name: string): boolean => set.some((column) => column?.name === name);
  const isNamedExactly =
    shape.isKeyed && shape.key.every(({ kind, encoding }) => /integer|text/.test(kind) && !encoding);
  if (shape.isTemporary || !isNamedExactly || shape.hasComputedUnique) return false;
  const places = isTree(shape) ? ['tindex', 'tlevel', 'absindex'] : ['pos'];
  if ([...places, ...shape.uniques.flat().map(({ column }) => column.name)].some(sets)) return false;
  if (shape.engine !== 'InnoDB') return true;
  // A transaction keeps its locks anyway, and its reads would miss the rows that others have added since it began.
  if (session.hasBegun || (await session.connect()).isInTransaction) return false;
  const foreignKeys = await session.catalog.foreignKeys();
  return !foreignKeys.some(({ child, childColumns }) => child === shape.name && childColumns.some(sets));
}

/** Joins that together meet every row, and that each read only a few thousand. */
async function* shortJoins({ session }: ModuleCall, update: StagedUpdate): AsyncGenerator<string> {
  const { shape, stage, count, on, keys } = update;
  const table = quoted(shape.name);
  const [first] = shape.key;
  if (!first || keys.some((column) => column && shape.leading.has(column.name))) {
    for (let from = 0; from < count; from += BATCH_ROWS)
      yield `${stage} STRAIGHT_JOIN ${table} ON ${on} WHERE ${PLACE} >= ${from} AND ${PLACE} < ${from + BATCH_ROWS}`;
    return;
  }
  // No index finds these rows, so the table is gone through once, by its own key.
  const key = columnOf(shape.name, first);
  for (let after: string | undefined = 'TRUE'; after; ) {
    const { rows } = await session.send(
      `SELECT ${key} FROM ${table} WHERE ${after} ORDER BY ${key} LIMIT 1 OFFSET ${BATCH_ROWS}`,
    );
    const last = rows.count > 0 ? cellLiteral(first, String(rows.first[0])) : undefined;
    yield `${table} STRAIGHT_JOIN ${stage} ON ${on} WHERE ${after}${last ? ` AND ${key} <= ${last}` : ''}`;
    after = last && `${key} > ${last}`;
  }
}

/** Conditions that divide the rows of an update into steps of whole things. */
export async function updateSteps(call: ModuleCall, update: StagedUpdate): Promise<string[]> {
  const { shape, count } = update;
  if (count <= STEP_ROWS || !(await isDivisible(call, update))) return ['TRUE'];
  const owner = await ownerColumn(call, shape);
  // Rows that move belong to two things, the one that they leave and the one that they join.
  if (owner && update.set.includes(owner)) return ['TRUE'];
  const columns = [...shape.key, ...(owner ? [owner] : [])];
  const list = columns.map((column, at) => `${columnOf(shape.name, column)} AS c${at}`);
  const met: Cell[][] = [];
  for await (const join of shortJoins(call, update))
    for (const row of (await call.session.send(`SELECT ${list} FROM ${join}`)).rows.toObjects())
      met.push(Object.values(row) as Cell[]);
  met.sort(([a], [b]) => Number(a) - Number(b));
  return [...inSteps(met, (row) => row[shape.key.length])].map((rows) => hasKeys(shape.name, shape.key, rows));
}
