import { chunk } from 'es-toolkit';
import { literal } from '../sql/bind.ts';
import { type Cell, columnOf, digestOf, hasKeys, type TypedColumn } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { literalsOf, namesOf, Stage, updateJoin, valueLists } from '../sql/stage.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { Values } from '../writes/net.ts';
import { type Recording, recordKnown } from '../writes/recordWrite.ts';
import { layoutOf, regionOf } from '../writes/targets.ts';
import { isAddition, isRemoval, type Step, type TablePlan, type UndoPlan } from './plan.ts';

function cellsIn(columns: readonly TypedColumn[], row: Values | null): Cell[] {
  return columns.map(({ name }) => row?.[name] ?? null);
}

async function remove(recording: Recording, shape: TableShape, steps: readonly Step[]): Promise<void> {
  const keyed = steps.filter(({ copies }) => !copies).map(({ now }) => cellsIn(shape.key, now));
  const digests = steps.flatMap(({ copies, digest }) => (copies && digest ? literal(digest) : []));
  const regions = [
    ...(keyed.length > 0 ? [hasKeys(shape.name, shape.key, keyed)] : []),
    ...(digests.length > 0 ? [`${digestOf(shape.name, shape.columns)} IN (${digests})`] : []),
  ];
  for (const region of regions)
    await recordKnown(
      recording,
      shape,
      { region, effect: 'remove' },
      `DELETE FROM ${quoted(shape.name)} WHERE ${region}`,
    );
}

async function update(recording: Recording, shape: TableShape, steps: readonly Step[]): Promise<void> {
  if (steps.length === 0) return;
  // A row that does not set one of these columns gives it the value that it has.
  const set = shape.columns.filter(
    ({ name, isSetOnUpdate }) =>
      steps.some(({ wanted }) => wanted?.[name] !== undefined) ||
      (isSetOnUpdate && steps.every(({ now }) => now?.[name] !== undefined)),
  );
  const columns = [...shape.key, ...set];
  const before = steps.map(({ now }) => cellsIn(columns, now));
  const after = steps.map(({ now, wanted }) => cellsIn(columns, { ...now, ...wanted }));
  await using stage = await Stage.create(recording.connection, { shape, alias: shape.name }, columns);
  await stage.add(columns, after);
  const equal = (column: TypedColumn): string => `${columnOf(shape.name, column)} = ${columnOf(stage.name, column)}`;
  const region = hasKeys(shape.name, shape.key, before);
  const part = {
    ...layoutOf(shape, set),
    region,
    before,
    effect: 'change' as const,
    expected: { columns: columns.map(({ name }) => name), rows: after },
  };
  await recordKnown(
    recording,
    shape,
    part,
    `UPDATE ${updateJoin(quoted(shape.name), stage.name, set)} ON ${shape.key.map(equal).join(' AND ')} SET ${set.map(equal)} WHERE ${region}`,
  );
}

async function add(recording: Recording, shape: TableShape, rows: readonly Values[]): Promise<void> {
  const columns = shape.columns.filter(({ name }) => rows[0]?.[name] !== undefined);
  const literals = literalsOf(columns);
  for (const [list, listed] of valueLists(rows, (row) => literals(cellsIn(columns, row)))) {
    const region = regionOf(shape, listed);
    await recordKnown(
      recording,
      shape,
      { region, effect: 'add' },
      `INSERT INTO ${quoted(shape.name)} (${namesOf(columns)}) VALUES ${list}`,
    );
  }
}

/** Look-alikes are removed together, so those that stay are added again. */
function rowsToAdd(table: TablePlan, step: Step): Values[] {
  const row = { ...step.now, ...step.wanted };
  if (step.copies) return Array(step.copies[1] - (isRemoval(step) ? 0 : step.copies[0])).fill(row);
  return isAddition(step) || table.displaced.has(step.id) ? [row] : [];
}

/** Removes, then changes, then adds, so that every unique value is free by the time that it is needed. */
export async function applyPlan(recording: Recording, plan: UndoPlan, signal?: AbortSignal): Promise<void> {
  for (const table of plan.tables.values()) {
    const { shape, displaced } = table;
    const phases = [
      (steps: Step[]) =>
        remove(
          recording,
          shape,
          steps.filter((step) => isRemoval(step) || displaced.has(step.id)),
        ),
      (steps: Step[]) =>
        update(
          recording,
          shape,
          steps.filter((step) => step.now && step.wanted && !step.copies && !displaced.has(step.id)),
        ),
      (steps: Step[]) =>
        add(
          recording,
          shape,
          steps.flatMap((step) => rowsToAdd(table, step)),
        ),
    ];
    for (const phase of phases) {
      for (const steps of table.steps()) {
        signal?.throwIfAborted();
        await phase(steps);
      }
    }
    for (const steps of chunk(table.renumbering, BATCH_ROWS)) await update(recording, shape, steps);
  }
}
