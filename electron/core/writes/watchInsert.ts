import { chunk, range } from 'es-toolkit';
import { asText } from '../database/sql.ts';
import { type Cell, columnOf, hasKeys, isPrinted, LookAlikes } from '../sql/cells.ts';
import { repeatabilityOf } from '../sql/functions.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { namesOf, PLACE, Stage } from '../sql/stage.ts';
import { columnNamed, type ShapeColumn } from '../sql/tableShape.ts';
import { type GivenRows, type Insert, textOf } from '../sql/writeStatement.ts';
import { layoutOf, type Target } from './targets.ts';
import { type Search, watchRegion } from './watch.ts';

type Place = Pick<Target, 'shape' | 'alias'>;

/** True for every row that AUTO_INCREMENT will add from now on. */
async function newRowsRegion({ connection }: Search, { shape, alias }: Place, auto: ShapeColumn): Promise<string> {
  const column = columnOf(alias, auto);
  const [[last] = []] = await connection.cells(`SELECT MAX(${column}) FROM ${quoted(shape.name)} AS ${quoted(alias)}`);
  return last === null ? 'TRUE' : `${column} > ${last}`;
}

function watchNewRows(search: Search, place: Place, region: string, columns: readonly ShapeColumn[], rows: Cell[][]) {
  const expected = { columns: columns.map(({ name }) => name), rows };
  return search.found({ ...layoutOf(place.shape), alias: place.alias, region, before: [], effect: 'add', expected });
}

/** Reports where these rows will lie. False where their keys cannot be told from their values alone. */
export async function watchGivenRows(search: Search, place: Place, given: GivenRows): Promise<boolean> {
  const { shape, alias } = place;
  if (shape.key.length === 0 || shape.key.some(({ kind }) => kind !== 'integer')) return false;
  const listed = given.names.map((name) => columnNamed(shape, name));
  const cellsAt = (places: readonly number[]): Cell[][] =>
    range(given.count).map((row) => places.map((at) => asText(given.at(row, at))?.toString() ?? null));
  const told = listed.flatMap((column) => (column && isPrinted(column) ? column : []));
  const rows = cellsAt(told.map((column) => listed.indexOf(column)));
  if (shape.auto && shape.key.length === 1 && shape.key[0] === shape.auto && !listed.includes(shape.auto)) {
    search.count(given.count);
    await watchNewRows(search, place, await newRowsRegion(search, place, shape.auto), told, rows);
    return true;
  }
  const places = shape.key.map((column) => listed.indexOf(column));
  const keys = places.includes(-1) ? [] : cellsAt(places);
  const whole = shape.auto ? /^[1-9]\d*$/ : /^\d+$/;
  if (keys.length === 0 || !keys.every((key) => key.every((cell) => whole.test(cell ?? '')))) return false;
  search.count(given.count);
  const expected = { columns: told.map(({ name }) => name), rows };
  await watchRegion(search, place, { region: hasKeys(alias, shape.key, keys), effect: 'add', expected });
  return true;
}

/** `id = id`, `id = VALUES(id)` and `id = LAST_INSERT_ID(id)` leave a row under a key that is known beforehand. */
function movesKey(write: Insert, { shape }: Place): boolean {
  const isMoved = shape.key.map((column) => {
    const assignment = write.assignments.findLast((named) => columnNamed(shape, named.column) === column);
    const value = assignment?.value.map(({ text }) => text.toLowerCase()).join('');
    const name = column.name.toLowerCase();
    if (!assignment || value === name || value === `last_insert_id(${name})`) return 'stays';
    return value === `values(${name})` ? 'taken' : 'moves';
  });
  return isMoved.includes('moves') || new Set(isMoved).size > 1;
}

/** The same INSERT, reading the staged rows, since its own source might give others the second time. */
function fromStage(write: Insert, stage: Stage, listed: readonly ShapeColumn[]): string {
  // Under their own names, the stage's columns would make those of ON DUPLICATE KEY UPDATE ambiguous.
  const renamed = listed.map(({ name }, at) => `${quoted(name)} AS toolroom_${at}`);
  return `${write.sql.slice(0, write.target.end)} (${namesOf(listed)}) SELECT ${listed.map((_, at) => `toolroom_${at}`)}
    FROM (SELECT ${PLACE}, ${renamed} FROM ${stage.name}) AS toolroom_rows ORDER BY ${PLACE} ${textOf(write, write.onDuplicate)}`;
}

async function watchStaged(search: Search, write: Insert, target: Place, stage: Stage, told: readonly ShapeColumn[]) {
  const { shape, alias } = target;
  const effect = write.replaces || write.onDuplicate.length > 0 ? 'any' : 'add';
  const identity = shape.key.length > 0 ? shape.key : told;
  const unkeyed = new LookAlikes(identity);
  const [[lastPlace] = []] = await search.connection.cells(`SELECT MAX(${PLACE}) FROM ${stage.name}`);
  let newRows: string | undefined;
  search.count(Number(lastPlace) * (write.replaces ? Math.max(shape.uniques.length, 1) : 1));
  for (let from = 0; from < Number(lastPlace); from += BATCH_ROWS) {
    const page = `${PLACE} > ${from} AND ${PLACE} <= ${from + BATCH_ROWS}`;
    let keys = identity.length > 0 ? await stage.read(identity, page) : [[]];
    const auto = shape.auto ? identity.indexOf(shape.auto) : -1;
    if (shape.auto && keys.some((key) => auto >= 0 && !Number(key[auto]))) {
      newRows ??= await newRowsRegion(search, target, shape.auto);
      const printed = told.filter((column) => isPrinted(column) && column !== shape.auto);
      await watchNewRows(search, target, newRows, printed, printed.length > 0 ? await stage.read(printed, page) : []);
      keys = keys.filter((key) => key[auto] !== null);
    }
    for (const unique of effect === 'any' ? shape.uniques : [])
      keys = keys.concat((await stage.collisions(unique, identity, page)).map((row) => row.slice(1)));
    if (!shape.isKeyed) unkeyed.add(keys);
    for (const some of shape.isKeyed ? chunk(keys, BATCH_ROWS) : [])
      await watchRegion(search, target, { region: hasKeys(alias, shape.key, some), effect });
  }
  await watchRegion(search, target, { region: unkeyed.condition(alias), effect });
}

/** Reports where an INSERT's rows will lie and which rows they will meet, and then has `run` send it. */
export async function watchInsert<T>(
  search: Search,
  write: Insert,
  target: Place,
  run: (sql: string) => Promise<T>,
): Promise<T> {
  const { shape } = target;
  const meetsRows = write.replaces || write.onDuplicate.length > 0;
  const listed = (write.columns ?? shape.names).flatMap((name) => columnNamed(shape, name) ?? []);
  const repeatability = repeatabilityOf(write.source);
  const isStageable = listed.length === (write.columns ?? shape.names).length && !shape.isAutoGrouped;
  const usesStage = repeatability !== 'steady' && !write.isSourceNamed && listed.length > 0;
  if (
    !isStageable ||
    (meetsRows && shape.hasComputedUnique) ||
    movesKey(write, target) ||
    (repeatability === 'once' && !usesStage)
  ) {
    search.count(Infinity);
    await watchRegion(search, target, { region: 'TRUE', effect: 'any' });
    return run(write.sql);
  }
  const columns = new Set([...listed, ...shape.uniques.flat().map(({ column }) => column)]);
  await using stage = await Stage.create(search.connection, target, columns.size > 0 ? [...columns] : shape.columns);
  const list = write.columns ? '' : `(${namesOf(listed)})`;
  await stage.fill(`INSERT ${write.ignores ? 'IGNORE' : ''} INTO ${stage.name} ${list} ${textOf(write, write.source)}`);
  await watchStaged(search, write, target, stage, repeatability === 'steady' || usesStage ? listed : []);
  return await run(usesStage ? fromStage(write, stage, listed) : write.sql);
}
