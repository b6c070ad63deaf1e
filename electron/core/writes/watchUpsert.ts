import { type Cell, hasKeys } from '../sql/cells.ts';
import { edited, isName } from '../sql/references.ts';
import type { Stage } from '../sql/stage.ts';
import { columnNamed, type ShapeColumn } from '../sql/tableShape.ts';
import { keyword } from '../sql/tokens.ts';
import type { Insert } from '../sql/writeStatement.ts';
import { keyOf, type PendingPart } from './parts.ts';
import { mayChange } from './plannedWrite.ts';
import { assignedNames, layoutOf, setColumns, type WrittenTable } from './targets.ts';
import type { RowSearch } from './watch.ts';
import { isNewValue, type Prediction, predictionsOf } from './watchAlteration.ts';

/** What ON DUPLICATE KEY UPDATE does to a column: nothing, give it the new row's value, or anything else. */
export function fateOf(write: Insert, { shape }: WrittenTable, column: ShapeColumn): 'stays' | 'taken' | 'moves' {
  const assignment = write.assignments.findLast((named) => columnNamed(shape, named.column) === column);
  const value = assignment?.value.map(({ text }) => text.toLowerCase()).join('');
  const name = column.name.toLowerCase();
  if (!assignment || value === name || value === `last_insert_id(${name})`) return 'stays';
  return value === `values(${name})` || value === `${write.rowAlias?.toLowerCase()}.${name}` ? 'taken' : 'moves';
}

/** The assignments as expressions over the table and the stage, but for those that need anything else. */
function stagedPredictions(
  write: Insert,
  target: WrittenTable,
  stage: Stage,
  told: readonly ShapeColumn[],
): Prediction[] {
  return predictionsOf(write, target).flatMap((prediction) => {
    const { tokens } = prediction;
    const offset = tokens[0]?.start ?? 0;
    const edits = [];
    for (const [at, token] of tokens.entries()) {
      const column = isName(token) ? columnNamed(target.shape, token.text) : undefined;
      const next = keyword(tokens[at + 1]);
      if (isNewValue(write, tokens, at)) {
        if (!column || !told.includes(column)) return [];
        const [first, last] = [tokens[at - 2], keyword(tokens[at - 1]) === '(' ? tokens[at + 1] : token];
        edits.push({
          start: (first?.start ?? 0) - offset,
          end: (last?.end ?? 0) - offset,
          text: stage.stagedName(column),
        });
        continue;
      }
      const isOwnQualifier =
        next === '.' && (token.text === write.rowAlias || (!write.isSelect && token.text === target.alias));
      const mayBeSource =
        isName(token) && next !== '(' && !/^\d/.test(token.text) && !isOwnQualifier && (!column || next === '.');
      if (keyword(token) === 'SELECT' || (write.isSourceNamed && mayBeSource)) return [];
    }
    return { ...prediction, value: edited(prediction.value, edits) };
  });
}

/**
 * Reports the rows that one page of an upsert will change, with only the columns that it sets, and gives the places of the
 * staged rows that meet one. Undefined, with nothing reported, where a row may get another key or be met twice.
 */
export async function watchUpdatedRows(
  search: RowSearch,
  write: Insert,
  target: WrittenTable,
  { stage, page, told, keys }: { stage: Stage; page: string; told: readonly ShapeColumn[]; keys: Map<number, Cell[]> },
): Promise<Set<number> | undefined> {
  const { shape, alias } = target;
  const layout = layoutOf(shape, search.needsWholeRows ? shape.columns : setColumns(target));
  const { keyLength, columns } = layout;
  const predicted = stagedPredictions(write, target, stage, told);
  const takesKey = shape.key.some((column) => fateOf(write, target, column) === 'taken');
  const met = new Map<number, Cell[]>();
  const suffix = search.locksRows ? 'FOR UPDATE' : '';
  for (const unique of shape.uniques) {
    for (const [place, ...row] of await stage.collisions(
      unique,
      columns,
      page,
      predicted.map(({ value }) => value),
      suffix,
    )) {
      const other = met.get(Number(place)) ?? (takesKey ? keys.get(Number(place)) : row) ?? [];
      if (keyOf(other, keyLength) !== keyOf(row, keyLength)) return undefined;
      met.set(Number(place), row);
    }
  }
  const before = [...met.values()];
  if (new Set(before.map((row) => keyOf(row, keyLength))).size < before.length) return undefined;
  const expected = {
    columns: predicted.map(({ column }) => column.name),
    rows: before.map((row) => row.splice(columns.length)),
  };
  const region = hasKeys(alias, shape.key, before);
  const part: PendingPart = {
    ...layout,
    alias,
    region,
    before,
    effect: 'change',
    sets: assignedNames(target),
    expected,
  };
  search.count(mayChange(part).filter(Boolean).length);
  if (before.length > 0) await search.found(part);
  return new Set(met.keys());
}
