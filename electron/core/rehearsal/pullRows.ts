import { noop } from 'es-toolkit';
import { columnOf } from '../sql/cells.ts';
import { repeatabilityOf } from '../sql/functions.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { namesOf, Stage } from '../sql/stage.ts';
import { columnNamed } from '../sql/tableShape.ts';
import { keyword } from '../sql/tokens.ts';
import { type Alteration, parseWrite, textOf, type WriteStatement } from '../sql/writeStatement.ts';
import { valuesOf } from '../writes/net.ts';
import { watchWrite, withWhere } from '../writes/recordWrite.ts';
import { regionOf, type ShapeOf, setColumns, type Target, targetsOf } from '../writes/targets.ts';
import { predictionsOf, selectAffected } from '../writes/watchAlteration.ts';
import type { Overlay } from './overlay.ts';

/** Whether the rows that a write needs can be found beforehand, by running its clauses a second time. */
export function canFindRowsFirst(write: WriteStatement, targetCount: number): boolean {
  if (write.verb === 'insert') return !write.source.some(({ text }) => text === ':');
  const isOuterJoined = targetCount > 1 && write.from.some((token) => /^(LEFT|RIGHT)$/.test(keyword(token)));
  const readsVariable = write.where.some(({ text }) => text === '@') && write.tokens.some(({ text }) => text === ':');
  return (
    !isOuterJoined &&
    !readsVariable &&
    repeatabilityOf([...write.with, ...write.from, ...write.where, ...write.order], write.storedCalls) !== 'once'
  );
}

/** Brings in the real rows that a write will touch or collide with. In `sql` only its own table is the real one. */
export async function pullTouched(
  connection: ModuleConnection,
  shapeOf: ShapeOf,
  overlay: Overlay,
  sql: string,
  alias: string,
): Promise<void> {
  let write = parseWrite(sql) as WriteStatement;
  // As a REPLACE, any insert reports the rows that hold its unique values.
  if (write.verb === 'insert') write = { ...write, replaces: true };
  // Rows that the overlay has already must not use up a LIMIT.
  else if (write.order.length > 0)
    write = parseWrite(
      withWhere(write, [textOf(write, write.where) || 'TRUE', overlay.isUnclaimed(alias)]),
    ) as Alteration;
  const regions: string[] = [];
  const found = async ({ region, before }: { region: string; before: readonly unknown[] }): Promise<void> => {
    if (before.length > 0) regions.push(region);
  };
  const targets = (await targetsOf(write, shapeOf)).filter((target) => target.alias === alias);
  await watchWrite(
    { connection, locksRows: false, needsWholeRows: false, found, count: noop },
    write,
    targets,
    async () => {},
  );
  await overlay.pull(alias, regions);
}

/** Brings in the real rows that hold the unique values which an UPDATE will set. `write` goes to the overlay. */
export async function pullHolders(
  connection: ModuleConnection,
  overlay: Overlay,
  write: WriteStatement,
  target: Target,
): Promise<void> {
  const { real } = overlay;
  const set = setColumns(target).map(({ name }) => name);
  const touched = real.uniques.filter((unique) => unique.some(({ column }) => set.includes(column.name)));
  if (overlay.isWhole || set.length === 0 || (touched.length === 0 && !real.hasComputedUnique)) return;
  const predictions = write.verb === 'insert' ? [] : predictionsOf(write, target);
  const nextValue = (name: string): string | undefined => {
    if (!set.includes(name)) return columnOf(target.alias, { name });
    if (write.verb !== 'insert') return predictions.find(({ column }) => column.name === name)?.value;
    const value = write.assignments.findLast(({ column }) => columnNamed(real, column)?.name === name)?.value ?? [];
    // The row that an insert brings has been looked at already.
    return value.map(({ text }) => text.toLowerCase()).join('') === `values(${name.toLowerCase()})` ? '' : undefined;
  };
  for (const unique of touched) {
    const columns = unique.map(({ column }) => column);
    const values = columns.map(({ name }) => nextValue(name));
    if (values.every((value) => value === '')) continue;
    if (write.verb === 'insert' || values.includes(undefined)) return overlay.copyWhole();
    await using stage = await Stage.create(connection, { shape: real, alias: real.name }, columns);
    await stage.fill(
      `INSERT IGNORE INTO ${stage.name} (${namesOf(columns)}) ${selectAffected(write, '', values as string[])}`,
    );
    const holders = (await stage.collisions(unique, real.key)).map((row) => valuesOf(real.key, row.slice(1)));
    await overlay.pull(real.name, holders.length > 0 ? [regionOf(real, holders)] : []);
  }
  if (real.hasComputedUnique) await overlay.copyWhole();
}
