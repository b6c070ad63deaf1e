import { type Cell, cellsOf, columnOf, hasKeys, isComparable, isPrinted, LookAlikes } from '../sql/cells.ts';
import { repeatabilityOf } from '../sql/functions.ts';
import { quoted } from '../sql/references.ts';
import { columnNamed, type ShapeColumn } from '../sql/tableShape.ts';
import { keyword, type Token } from '../sql/tokens.ts';
import { type Alteration, textOf, type WriteStatement } from '../sql/writeStatement.ts';
import { keyOf, type PendingPart } from './parts.ts';
import { mayChange } from './plannedWrite.ts';
import { readIfFew } from './readAhead.ts';
import { assignedNames, filledByTriggers, layoutOf, setColumns, type Target, type WrittenTable } from './targets.ts';
import { type RowSearch, watchRegion } from './watch.ts';

/** A longer value is not worth reading once more for every row. */
const PREDICTED_CHARACTERS = 300;

export type Prediction = { column: ShapeColumn; value: string; tokens: Token[] };

/** Whether this name is a column of the row that an upsert brings, as in `VALUES(name)`. */
export function isNewValue(write: WriteStatement, tokens: readonly Token[], at: number): boolean {
  const [first, second] = [tokens[at - 2], keyword(tokens[at - 1])];
  if (write.verb !== 'insert' || !first) return false;
  return second === '(' ? /^VALUES?$/.test(keyword(first)) : second === '.' && first.text === write.rowAlias;
}

/** The assignments that a SELECT can compute beforehand. */
export function predictionsOf(write: WriteStatement, target: WrittenTable): Prediction[] {
  const { shape, assignments } = target;
  const names = write.assignments.map(({ column }) => column.toLowerCase());
  const overruled = filledByTriggers(target, 'UPDATE');
  return assignments.flatMap((assignment) => {
    const place = write.assignments.indexOf(assignment);
    const column = columnNamed(shape, assignment.column);
    const value = textOf(write, assignment.value);
    // A later assignment sees what an earlier one has set.
    const isIndependent = !assignment.value.some(
      (token, at, tokens) =>
        (names.slice(0, place).includes(token.text.toLowerCase()) && !isNewValue(write, tokens, at)) ||
        keyword(token) === 'DEFAULT',
    );
    const isLast = names.lastIndexOf(names[place] ?? '') === place;
    const isSteady =
      repeatabilityOf(assignment.value, write.storedCalls) === 'steady' &&
      !assignment.value.some(({ text }) => text === '@');
    return column && isPrinted(column) && !overruled.includes(column) && isIndependent && isLast && isSteady
      ? { column, value, tokens: assignment.value }
      : [];
  });
}

/** A SELECT over just the rows that the statement will touch. No value may take a name that its ORDER BY uses. */
export function selectAffected(write: Alteration, cells: string, values: readonly string[] = []): string {
  const list = [cells, ...values.map((value, at) => `${value} AS toolroom_${at}`)].filter(Boolean).join() || '1';
  const where = write.where.length > 0 ? `WHERE ${textOf(write, write.where)}` : '';
  return `${textOf(write, write.with)} SELECT ${list} FROM ${textOf(write, write.from)} ${where} ${textOf(write, write.order)}`;
}

type Select = (cells: string, values?: readonly string[]) => string;

/** A key that admits NULL still tells all rows apart while none holds one, as in a workspace table. */
async function namesEveryRow({ connection }: RowSearch, { shape, alias }: Target): Promise<boolean> {
  if (shape.isKeyed || shape.key.length === 0) return shape.isKeyed;
  const unnamed = shape.key
    .filter(({ isNullable }) => isNullable)
    .map((column) => `${columnOf(alias, column)} IS NULL`);
  const query = `SELECT 1 FROM ${quoted(shape.name)} AS ${quoted(alias)} WHERE ${unnamed.join(' OR ')} LIMIT 1`;
  return (await connection.cells(query)).length === 0;
}

/** The keys that a row may have afterwards. A fraction may be rounded either way. */
function nextKeys({ column, value }: Prediction): string[] {
  return column.kind === 'integer' ? [`FLOOR(${value})`, `CEIL(${value})`] : [value];
}

function effectOnUnkeyed(write: Alteration, target: Target): Pick<PendingPart, 'effect' | 'sets'> {
  return write.verb === 'update' ? { effect: 'any', sets: assignedNames(target) } : { effect: 'remove' };
}

/** Where the key changes or there is none, the rows are found afterwards by the columns that do not change. */
async function watchUnkeyed(search: RowSearch, write: Alteration, target: Target, select: Select): Promise<string> {
  const { shape, alias } = target;
  const set = setColumns(target);
  const [only] = shape.key.length === 1 ? shape.key : [];
  const next = predictionsOf(write, target).find(
    // It is computed twice, and a locked table may be named only once.
    ({ column, value }) => column === only && /^(integer|text)$/.test(column.kind) && !/\bSELECT\b/i.test(value),
  );
  const lasting = (columns: ShapeColumn[]): ShapeColumn[] =>
    columns.filter((column) => !set.includes(column) && isComparable(column));
  const known = next ? [next.column] : lasting(shape.key).length > 0 ? lasting(shape.key) : lasting(shape.columns);
  const rows = new LookAlikes(known);
  await search.connection.inBatches(select(cellsOf(alias, known), next && nextKeys(next)), (batch) => {
    search.count(batch.length, write.verb === 'update' ? batch.length : 0);
    rows.add(next ? batch.flat().map((cell) => [cell]) : batch);
  });
  const region = rows.condition(alias);
  await watchRegion(search, target, { region, ...effectOnUnkeyed(write, target) });
  return region;
}

/**
 * Reports the rows of one table that an UPDATE or a DELETE will touch. Where the statement's own condition might pick
 * others the second time, it gives a condition that holds the statement to these.
 */
export async function watchAlteration(
  search: RowSearch,
  write: Alteration,
  target: Target,
): Promise<{ condition: string; replacesWhere: boolean } | undefined> {
  const { shape, alias } = target;
  const set = setColumns(target);
  const keepsKeys = !shape.key.some((column) => set.includes(column)) && (await namesEveryRow(search, target));
  const filter = [...write.with, ...write.from, ...write.where, ...write.order];
  const readsWhatItSets = filter.some(({ text }) => text === '@') && write.tokens.some(({ text }) => text === ':');
  const repeatability = repeatabilityOf(filter, write.storedCalls);
  const isOnce = repeatability === 'once' || readsWhatItSets;
  const isAlone = write.references.some(
    ({ start, tailEnd }) => start === write.from[0]?.start && tailEnd === write.from.at(-1)?.end,
  );
  const replacesWhere = isOnce && keepsKeys && isAlone && !readsWhatItSets;
  const takesAll = isOnce && !replacesWhere;
  const mayDiffer = search.locksRows || repeatability !== 'steady' || write.order.length > 0;
  const isHeld = mayDiffer && !takesAll && write.verb !== 'truncate';
  const select: Select = (cells, values) =>
    (takesAll
      ? `SELECT ${cells} FROM ${quoted(shape.name)} AS ${quoted(alias)}`
      : selectAffected(write, cells, values)) + (search.locksRows ? ' FOR UPDATE' : '');

  if (!keepsKeys) {
    if (takesAll)
      return void search.count(
        await watchRegion(search, target, { region: 'TRUE', ...effectOnUnkeyed(write, target) }),
        Infinity,
      );
    const condition = await watchUnkeyed(search, write, target, select);
    return isHeld ? { condition, replacesWhere } : undefined;
  }

  const effect = write.verb === 'update' ? 'change' : 'remove';
  const layout = layoutOf(shape, effect === 'change' && !search.needsWholeRows ? set : shape.columns);
  const width = layout.columns.length;
  const predicted = takesAll
    ? []
    : predictionsOf(write, target).filter(({ value }) => value.length <= PREDICTED_CHARACTERS);
  const regions: string[] = [];
  const take = async (rows: Cell[][]): Promise<void> => {
    // An outer join gives NULLs where this table has no row.
    const before = rows.filter(([key]) => key !== null);
    if (before.length === 0) return;
    const region = hasKeys(alias, shape.key, before);
    if (isHeld) regions.push(`(${region})`);
    const expected = {
      columns: predicted.map(({ column }) => column.name),
      rows: before.map((row) => row.splice(width)),
    };
    const part: PendingPart = { ...layout, alias, region, before, effect };
    if (effect === 'change') part.sets = assignedNames(target);
    if (predicted.length > 0) part.expected = expected;
    const changing = mayChange(part);
    // A join may give a row several times.
    search.count(new Set(before.filter((_, at) => changing[at]).map((row) => keyOf(row, layout.keyLength))).size);
    await search.found(part);
  };
  const [cells, values] = [cellsOf(alias, layout.columns), predicted.map(({ value }) => value)];
  if (search.ahead) {
    const old = layout.columns.map((column) => columnOf(alias, column) + (column.kind === 'float' ? ' + 0e0' : ''));
    await search.ahead.read(select, [cells, ...values].join(), [...old, ...values], take);
  } else if (search.mayReadAhead && !mayDiffer && shape.isKeyed && write.verb !== 'truncate')
    await readIfFew(search.connection, select(cells, values), take);
  else await search.connection.inBatches(select(cells, values), take);
  return isHeld ? { condition: regions.join(' OR ') || 'FALSE', replacesWhere } : undefined;
}
