import { chunk } from 'es-toolkit';
import { literal } from '../sql/bind.ts';
import { type Cell, cellLiteral, columnOf, digestOf, hasKeys, type TypedColumn } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { literalsOf, namesOf, Stage, updateJoin, valueLists } from '../sql/stage.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { Values } from '../writes/net.ts';
import { type Recording, recordKnown } from '../writes/recordWrite.ts';
import { layoutOf, regionOf } from '../writes/targets.ts';
import { isAddition, isRemoval, type Reversal, type TablePlan, type UndoPlan } from './plan.ts';

function cellsIn(columns: readonly TypedColumn[], row: Values | null): Cell[] {
  return columns.map(({ name }) => row?.[name] ?? null);
}

async function remove(recording: Recording, shape: TableShape, reversals: readonly Reversal[]): Promise<void> {
  const keyed = reversals.filter(({ copies }) => !copies).map(({ now }) => cellsIn(shape.key, now));
  const digests = reversals.flatMap(({ copies, digest }) => (copies && digest ? literal(digest) : []));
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

async function updateTogether(recording: Recording, shape: TableShape, reversals: readonly Reversal[]): Promise<void> {
  // A row that does not set one of these columns gives it the value that it has.
  const set = shape.columns.filter(
    ({ name, isSetOnUpdate }) =>
      reversals.some(({ wanted }) => wanted?.[name] !== undefined) ||
      (isSetOnUpdate && reversals.every(({ now }) => now?.[name] !== undefined)),
  );
  const columns = [...shape.key, ...set];
  const before = reversals.map(({ now }) => cellsIn(columns, now));
  const after = reversals.map(({ now, wanted }) => cellsIn(columns, { ...now, ...wanted }));
  const region = hasKeys(shape.name, shape.key, before);
  const part = {
    ...layoutOf(shape, set),
    region,
    before,
    effect: 'change' as const,
    expected: { columns: columns.map(({ name }) => name), rows: after },
  };
  if (reversals.length === 1) {
    const cells = after[0]?.slice(shape.key.length) ?? [];
    const values = set.map((column, at) => `${quoted(column.name)} = ${cellLiteral(column, cells[at] ?? null)}`);
    return recordKnown(recording, shape, part, `UPDATE ${quoted(shape.name)} SET ${values} WHERE ${region}`);
  }
  await using stage = await Stage.create(recording.connection, { shape, alias: shape.name }, columns);
  await stage.add(columns, after);
  const equal = (column: TypedColumn): string => `${columnOf(shape.name, column)} = ${columnOf(stage.name, column)}`;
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

/** Identical rows without a key can only be removed together, so those that should stay are added again. */
function rowsToAdd(table: TablePlan, reversal: Reversal): Values[] {
  const row = { ...reversal.now, ...reversal.wanted };
  if (reversal.copies) return Array(reversal.copies[1] - (isRemoval(reversal) ? 0 : reversal.copies[0])).fill(row);
  return isAddition(reversal) || table.displaced.has(reversal.id) ? [row] : [];
}

/** `isShortOfSpace` changes rows one by one, which is slow but needs no temporary table. */
type Applying = { signal?: AbortSignal; isShortOfSpace?: boolean };

/** Removes, then changes, then adds, so that every unique value is free by the time that it is needed. */
export async function applyPlan(
  recording: Recording,
  plan: UndoPlan,
  { signal, isShortOfSpace }: Applying,
): Promise<void> {
  const update = async (shape: TableShape, reversals: Reversal[]): Promise<void> => {
    for (const some of chunk(reversals, isShortOfSpace ? 1 : BATCH_ROWS)) await updateTogether(recording, shape, some);
  };
  for (const table of plan.tables.values()) {
    const { shape, displaced } = table;
    const phases = [
      (reversals: Reversal[]) =>
        remove(
          recording,
          shape,
          reversals.filter((reversal) => isRemoval(reversal) || displaced.has(reversal.id)),
        ),
      (reversals: Reversal[]) =>
        update(
          shape,
          reversals.filter(
            (reversal) => reversal.now && reversal.wanted && !reversal.copies && !displaced.has(reversal.id),
          ),
        ),
      (reversals: Reversal[]) =>
        add(
          recording,
          shape,
          reversals.flatMap((reversal) => rowsToAdd(table, reversal)),
        ),
    ];
    for (const phase of phases) {
      for (const reversals of table.reversals()) {
        signal?.throwIfAborted();
        await phase(reversals);
      }
    }
    await update(shape, table.renumbering);
  }
}
