import { cellsOf, hasKeys, isComparable, isPrinted, LookAlikes } from '../sql/cells.ts';
import { repeatabilityOf } from '../sql/functions.ts';
import { quoted } from '../sql/references.ts';
import { columnNamed, type ShapeColumn } from '../sql/tableShape.ts';
import { keyword } from '../sql/tokens.ts';
import { type Alteration, textOf } from '../sql/writeStatement.ts';
import type { Row } from './parts.ts';
import { layoutOf, setColumns, type Target } from './targets.ts';
import { type Search, watchRegion } from './watch.ts';

/** A longer value is not worth reading once more for every row. */
const PREDICTED_CHARACTERS = 300;

export type Prediction = { column: ShapeColumn; value: string };

/** The assignments that a SELECT can compute beforehand. */
export function predictionsOf(write: Alteration, { shape, assignments }: Target): Prediction[] {
  const names = write.assignments.map(({ column }) => column.toLowerCase());
  return assignments.flatMap((assignment) => {
    const place = write.assignments.indexOf(assignment);
    const column = columnNamed(shape, assignment.column);
    const value = textOf(write, assignment.value);
    // A later assignment sees what an earlier one has set.
    const isIndependent = !assignment.value.some(
      (token) => names.slice(0, place).includes(token.text.toLowerCase()) || keyword(token) === 'DEFAULT',
    );
    const isLast = names.lastIndexOf(names[place] ?? '') === place;
    const isSteady =
      repeatabilityOf(assignment.value) === 'steady' && !assignment.value.some(({ text }) => text === '@');
    return column && isPrinted(column) && isIndependent && isLast && isSteady ? { column, value } : [];
  });
}

/** A SELECT over just the rows that the statement will touch. */
export function selectAffected(write: Alteration, list: string): string {
  const where = write.where.length > 0 ? `WHERE ${textOf(write, write.where)}` : '';
  return `${textOf(write, write.with)} SELECT ${list} FROM ${textOf(write, write.from)} ${where} ${textOf(write, write.order)}`;
}

/** A new whole number may be rounded either way. */
function nextKeys({ column, value }: Prediction): string[] {
  return column.kind === 'integer' ? [`FLOOR(${value})`, `CEIL(${value})`] : [value];
}

/** Where a key does not stay with its row, the rows are found again by the columns that do. */
async function watchUnkeyed(search: Search, write: Alteration, target: Target, select: (list: string) => string) {
  const { shape, alias } = target;
  const set = setColumns(target);
  const [only] = shape.key.length === 1 ? shape.key : [];
  const next = predictionsOf(write, target).find(
    ({ column }) => column === only && /^(integer|text)$/.test(column.kind),
  );
  const lasting = (columns: ShapeColumn[]): ShapeColumn[] =>
    columns.filter((column) => !set.includes(column) && isComparable(column));
  const known = next ? [next.column] : lasting(shape.key).length > 0 ? lasting(shape.key) : lasting(shape.columns);
  const rows = new LookAlikes(known);
  const list = next ? [cellsOf(alias, known), ...nextKeys(next)].join() : cellsOf(alias, known) || '1';
  await search.connection.inBatches(select(list), (batch) => {
    rows.add(next ? batch.flat().map((cell) => [cell]) : batch);
  });
  const region = rows.condition(alias);
  await watchRegion(search, target, { region, effect: write.verb === 'update' ? 'any' : 'remove' });
  return region;
}

/**
 * Reports the rows of one table that an UPDATE or a DELETE will touch. Where the statement's own condition might pick
 * others the second time, it gives a condition that holds the statement to these.
 */
export async function watchAlteration(
  search: Search,
  write: Alteration,
  target: Target,
): Promise<{ condition: string; replacesWhere: boolean } | undefined> {
  const { shape, alias } = target;
  const set = setColumns(target);
  const keepsKeys = shape.isKeyed && !shape.key.some((column) => set.includes(column));
  const filter = [...write.with, ...write.from, ...write.where, ...write.order];
  const readsWhatItSets = filter.some(({ text }) => text === '@') && write.tokens.some(({ text }) => text === ':');
  const isOnce = repeatabilityOf(filter) === 'once' || readsWhatItSets;
  const isAlone = write.from.length <= 3 && write.references.filter(({ isOuter }) => isOuter).length === 1;
  const replacesWhere = isOnce && keepsKeys && isAlone && !readsWhatItSets;
  const takesAll = isOnce && !replacesWhere;
  const mayDiffer = search.locksRows || repeatabilityOf(filter) !== 'steady' || write.order.length > 0;
  const isHeld = mayDiffer && !takesAll && write.verb !== 'truncate';
  const select = (list: string): string =>
    (takesAll ? `SELECT ${list} FROM ${quoted(shape.name)} AS ${quoted(alias)}` : selectAffected(write, list)) +
    (search.locksRows ? ' FOR UPDATE' : '');

  if (!keepsKeys) {
    if (takesAll) return void (await watchRegion(search, target, { region: 'TRUE', effect: 'any' }));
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
  await search.connection.inBatches(
    select([cellsOf(alias, layout.columns), ...predicted.map(({ value }) => value)].join()),
    (before: Row[]) => {
      const region = hasKeys(alias, shape.key, before);
      if (isHeld) regions.push(`(${region})`);
      const expected = {
        columns: predicted.map(({ column }) => column.name),
        rows: before.map((row) => row.splice(width)),
      };
      return search.found({ ...layout, alias, region, before, effect, ...(predicted.length > 0 && { expected }) });
    },
  );
  return isHeld ? { condition: regions.join(' OR ') || 'FALSE', replacesWhere } : undefined;
}
