import { chunk, range } from 'es-toolkit';
import { asText } from '../database/sql.ts';
import { type Cell, columnOf, hasKeys, isPrinted, LookAlikes } from '../sql/cells.ts';
import { repeatabilityOf } from '../sql/functions.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { edited, isName, quoted } from '../sql/references.ts';
import { namesOf, PLACE, Stage } from '../sql/stage.ts';
import { columnNamed, type ShapeColumn } from '../sql/tableShape.ts';
import { itemsOf, keyword } from '../sql/tokens.ts';
import { type GivenRows, type Insert, textOf } from '../sql/writeStatement.ts';
import type { PendingPart } from './parts.ts';
import { BeginAgain } from './readAhead.ts';
import { assignedNames, filledByTriggers, layoutOf, type WrittenTable } from './targets.ts';
import { type RowSearch, type Run, watchRegion } from './watch.ts';
import { fateOf, watchUpdatedRows } from './watchUpsert.ts';

/** True for every row that AUTO_INCREMENT will add from now on. */
async function newRowsRegion(
  { connection }: RowSearch,
  { shape, alias }: WrittenTable,
  auto: ShapeColumn,
): Promise<string> {
  const column = columnOf(alias, auto);
  const [[last] = []] = await connection.cells(`SELECT MAX(${column}) FROM ${quoted(shape.name)} AS ${quoted(alias)}`);
  return last === null ? 'TRUE' : `${column} > ${last}`;
}

function watchNewRows(
  search: RowSearch,
  place: WrittenTable,
  region: string,
  columns: readonly ShapeColumn[],
  rows: Cell[][],
): Promise<void> {
  const expected = { columns: columns.map(({ name }) => name), rows };
  return search.found({ ...layoutOf(place.shape), alias: place.alias, region, before: [], effect: 'add', expected });
}

function filling(search: RowSearch, columns: readonly (ShapeColumn | undefined)[]): RowSearch {
  const fills = columns.flatMap((column) => column?.name ?? []);
  return { ...search, found: (part) => search.found({ ...part, fills }) };
}

/** Reports where these rows will lie. False where their keys cannot be told from their values alone. */
export async function watchGivenRows(anyRows: RowSearch, place: WrittenTable, given: GivenRows): Promise<boolean> {
  const { shape, alias } = place;
  const filled = filledByTriggers(place, 'INSERT');
  if (shape.key.length === 0 || shape.key.some((column) => column.kind !== 'integer' || filled.includes(column)))
    return false;
  const listed = given.names.map((name) => columnNamed(shape, name));
  const search = filling(anyRows, [...listed, ...filled]);
  const cellsAt = (places: readonly number[]): Cell[][] =>
    range(given.count).map((row) => places.map((at) => asText(given.at(row, at))?.toString() ?? null));
  const isTold = (column: ShapeColumn): boolean => isPrinted(column) && !filled.includes(column);
  const told = listed.flatMap((column) => (column && isTold(column) ? column : []));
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
function movesKey(write: Insert, target: WrittenTable): boolean {
  const fates = target.shape.key.map((column) => fateOf(write, target, column));
  const isFilled = filledByTriggers(target, 'UPDATE').some((column) => target.shape.key.includes(column));
  return isFilled || fates.includes('moves') || new Set(fates).size > 1;
}

/** The same INSERT, reading the staged rows, since its own source might give others the second time. */
function fromStage(write: Insert, stage: Stage, listed: readonly ShapeColumn[]): string {
  // Under their own names, the stage's columns would make those of ON DUPLICATE KEY UPDATE ambiguous.
  const renamed = listed.map(({ name }, at) => `${quoted(name)} AS toolroom_${at}`);
  const rest = write.sql.slice(write.source.at(-1)?.end, write.tokens.at(-1)?.end);
  return `${write.sql.slice(0, write.target.sourceEnd)} (${namesOf(listed)}) SELECT ${listed.map((_, at) => `toolroom_${at}`)}
    FROM (SELECT ${PLACE}, ${renamed} FROM ${stage.name}) AS toolroom_rows ORDER BY ${PLACE} ${rest}`;
}

/** The same INSERT into the stage. Outside a subquery, the table's name before a column's is dropped. */
function intoStage(write: Insert, stage: Stage, listed: readonly ShapeColumn[]): string {
  const { values, target } = write;
  const offset = values[0]?.start ?? 0;
  let queryDepth = write.isSelect ? -1 : Infinity;
  const edits = values.flatMap((token, at) => {
    if (token.depth < queryDepth) queryDepth = keyword(token) === 'SELECT' ? token.depth : Infinity;
    const isQualifier =
      (token.text === target.table || token.text === target.database) && keyword(values[at + 1]) === '.';
    const end = values[at + 1]?.end ?? 0;
    return isQualifier && queryDepth === Infinity ? { start: token.start - offset, end: end - offset, text: '' } : [];
  });
  const list = keyword(values[0]) === 'SET' ? '' : `(${namesOf(listed)})`;
  return `INSERT ${write.ignores ? 'IGNORE' : ''} INTO ${stage.name} ${list} ${edited(textOf(write, values), edits)}`;
}

function effectOf(write: Insert, target: WrittenTable): Pick<PendingPart, 'effect' | 'insert' | 'sets'> {
  if (write.replaces) return { effect: 'any', insert: 'replace' };
  return write.onDuplicate.length > 0
    ? { effect: 'any', insert: 'upsert', sets: assignedNames(target) }
    : { effect: 'add' };
}

/** `told` are the columns whose staged values are those that will be stored. */
async function watchStaged(
  search: RowSearch,
  write: Insert,
  target: WrittenTable,
  {
    stage,
    count,
    told,
    isKeyKnown,
  }: { stage: Stage; count: number; told: readonly ShapeColumn[]; isKeyKnown: boolean },
): Promise<void> {
  const { shape, alias } = target;
  const effect = effectOf(write, target);
  const meetsRows = effect.effect === 'any';
  const identity = isKeyKnown ? shape.key : told;
  const isKeyed = isKeyKnown && shape.isKeyed;
  const printed = told.filter(isPrinted);
  const unkeyed = { rows: new LookAlikes(identity), values: [] as Cell[][] };
  const columns = printed.map(({ name }) => name);
  let repeats = 0;
  for (const unique of meetsRows && count > 1 ? shape.uniques : []) repeats += await stage.repeats(unique);
  // A row that is written twice may end as it began.
  search.count(0, 4 * repeats);
  const isRowByRow =
    effect.insert === 'upsert' &&
    isKeyed &&
    repeats === 0 &&
    shape.uniques.flat().every(({ column }) => fateOf(write, target, column) !== 'moves');
  const [[lastPlace] = []] = await search.connection.cells(`SELECT MAX(${PLACE}) FROM ${stage.name}`);
  const auto = shape.auto ? identity.indexOf(shape.auto) : -1;
  let newRows: string | undefined;
  for (let from = 0; from < Number(lastPlace); from += BATCH_ROWS) {
    const page = `${PLACE} > ${from} AND ${PLACE} <= ${from + BATCH_ROWS}`;
    const staged = (await stage.read([{ name: PLACE, kind: 'integer' }, ...identity, ...printed], page)).map(
      ([place, ...cells]) => ({
        place: Number(place),
        values: cells.splice(identity.length),
        key: cells,
      }),
    );
    const keys = new Map(staged.map(({ place, key }) => [place, key]));
    const updated = isRowByRow ? await watchUpdatedRows(search, write, target, { stage, page, told, keys }) : undefined;
    const rest = staged.filter(({ place }) => !updated?.has(place));
    const numbered = rest.filter(({ key }) => auto >= 0 && !Number(key[auto]));
    if (shape.auto && numbered.length > 0) {
      newRows ??= await newRowsRegion(search, target, shape.auto);
      const given = printed.filter((column) => column !== shape.auto);
      const rows = numbered.map(({ values }) => values.filter((_, at) => printed[at] !== shape.auto));
      await watchNewRows(search, target, newRows, given, rows);
    }
    let met: Cell[][] = [];
    for (const unique of meetsRows && !updated ? shape.uniques : [])
      met = met.concat((await stage.collisions(unique, identity, page)).map((row) => row.slice(1)));
    search.count(rest.length + (write.replaces && shape.uniques.length > 1 ? met.length : 0), 2 * met.length);
    const named = rest
      .filter(({ key }) => auto < 0 || key[auto] !== null)
      .map(({ key }) => key)
      .concat(met);
    const rows = rest.map(({ values }) => values);
    if (!isKeyed) {
      unkeyed.rows.add(named);
      unkeyed.values.push(...rows);
      continue;
    }
    for (const some of chunk(named, BATCH_ROWS)) {
      const region = hasKeys(alias, shape.key, some);
      await watchRegion(search, target, {
        region,
        ...(updated ? { effect: 'add' } : effect),
        expected: { columns, rows },
      });
    }
  }
  const expected = { columns, rows: unkeyed.values };
  await watchRegion(search, target, { region: unkeyed.rows.condition(alias), ...effect, expected });
}

/** Where nothing tells which rows an INSERT will add or meet, the whole table is compared. */
async function watchWholeTable(search: RowSearch, write: Insert, target: WrittenTable): Promise<void> {
  const count = keyword(write.values[0]) === 'SET' ? 1 : itemsOf(write.values).length;
  search.count(
    write.isSelect ? Infinity : count * (write.replaces ? Math.max(target.shape.uniques.length, 1) : 1),
    Infinity,
  );
  await watchRegion(search, target, { region: 'TRUE', insert: 'plain', ...effectOf(write, target), effect: 'any' });
}

/** Reports where an INSERT's rows will lie and which rows they will meet, and then has `run` send it. */
export async function watchInsert<T>(search: RowSearch, write: Insert, target: WrittenTable, run: Run<T>): Promise<T> {
  const { shape } = target;
  const meetsRows = write.replaces || write.onDuplicate.length > 0;
  const names = write.columns ?? shape.visibleNames;
  const listed = names.flatMap((name) => columnNamed(shape, name) ?? []);
  const unique = shape.uniques.flat().map(({ column }) => column);
  const words = write.isSelect
    ? []
    : write.values.filter(
        (token, at) => isName(token) && !(keyword(write.values[at + 1]) === '=' && token.depth === 0),
      );
  // A value may be computed from another column of its own row.
  const read = [...new Set(words.map(({ text }) => text))].flatMap((name) => columnNamed(shape, name) ?? []);
  const asksDefault = words.some((token) => keyword(token) === 'DEFAULT');
  const defaulted = shape.columns.filter(
    (column) => column.hasComputedDefault && (asksDefault || !listed.includes(column)),
  );
  const filledLater = [...defaulted, ...filledByTriggers(target, 'INSERT')];
  const repeatability = repeatabilityOf(write.source, write.storedCalls);
  const mayUseStage = !write.isSourceNamed && listed.length > 0 && !listed.some((column) => defaulted.includes(column));
  const usesStage = mayUseStage && (repeatability !== 'steady' || search.ahead !== undefined);
  if (
    listed.length < names.length ||
    shape.isAutoGrouped ||
    read.some((column) => column === shape.auto || defaulted.includes(column)) ||
    (meetsRows && (shape.hasComputedUnique || unique.some((column) => filledLater.includes(column)))) ||
    movesKey(write, target) ||
    (repeatability === 'once' && !usesStage)
  ) {
    await watchWholeTable(filling(search, [...listed, ...filledLater]), write, target);
    return run(write.sql);
  }
  if (search.mayReadAhead && mayUseStage && repeatability !== 'once') throw new BeginAgain('ahead');
  const columns = new Set([...listed, ...unique, ...read]);
  await using stage = await Stage.create(
    search.connection,
    target,
    columns.size > 0 ? [...columns] : shape.columns,
    filledLater,
  );
  const { affectedRows: count, warnings } = await stage.fill(intoStage(write, stage, listed));
  const told = repeatability === 'steady' || usesStage ? listed.filter((column) => !filledLater.includes(column)) : [];
  const isKeyKnown = shape.key.length > 0 && !shape.key.some((column) => filledLater.includes(column));
  // An AUTO_INCREMENT value is not known yet, so the new rows cannot be found by it.
  const finding = isKeyKnown ? told : told.filter((column) => column !== shape.auto);
  await watchStaged(filling(search, [...listed, ...filledLater]), write, target, {
    stage,
    count,
    told: finding,
    isKeyKnown,
  });
  return await (usesStage ? run(fromStage(write, stage, listed), warnings) : run(write.sql));
}
