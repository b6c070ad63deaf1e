import { chunk, pick } from 'es-toolkit';
import { cellsOf, digestOf } from '../sql/cells.ts';
import { BATCH_ROWS, type ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import type { ShapeColumn, TableShape } from '../sql/tableShape.ts';
import type { ThingBatch, ThingChange } from '../things/groupByThings.ts';
import type { Notes } from '../writes/callRecord.ts';
import { type ChangeBatch, idOf, type RowChange, type Values, valuesOf } from '../writes/net.ts';
import { regionOf } from '../writes/targets.ts';
import { isStamp, rowName } from '../writes/things.ts';
import { isTree } from '../writes/trees.ts';
import type { Move, Reversal, UndoPlan } from './plan.ts';
import type { WayBack } from './wayBack.ts';

export type Planning = WayBack & {
  connection: ModuleConnection;
  plan: UndoPlan;
  /** No table is locked, so the rows that may be written are locked as they are read. */
  locksRows: boolean;
};

type Present = { row: Values; copies: number; digest?: string };

/** The column that holds a row's place, where the table is a tree or has been ordered as a list. */
export function placeColumn(shape: TableShape, { scopes }: Notes): string | undefined {
  if (isTree(shape)) return 'absindex';
  return scopes[shape.name] && shape.key.length > 0 && shape.names.includes('pos') ? 'pos' : undefined;
}

export function moveIn({ before, after, between }: RowChange, place: string | undefined): Move | undefined {
  if (!place || before?.[place] === undefined) return undefined;
  return { before: Number(between?.[place] ?? before[place]), after: Number(after?.[place]) };
}

/** Columns that change as a side effect, so that a difference in them is nobody's work. */
function derivedColumns(shape: TableShape, notes: Notes): Set<string> {
  const stamps = shape.columns.filter(isStamp).map(({ name }) => name);
  return new Set([...stamps, placeColumn(shape, notes) ?? '', isTree(shape) ? 'tlevel' : '']);
}

async function readPresent(
  { connection, locksRows }: Planning,
  shape: TableShape,
  columns: readonly ShapeColumn[],
  changes: readonly RowChange[],
) {
  const region = regionOf(
    shape,
    changes.map(({ before, after }) => before ?? after ?? {}),
  );
  const list = cellsOf(shape.name, columns) + (shape.isKeyed ? '' : `, ${digestOf(shape.name, shape.columns)}`);
  const ids = shape.isKeyed ? undefined : new Set(changes.map(({ id }) => id));
  const present = new Map<string, Present>();
  await connection.inBatches(
    `SELECT ${list} FROM ${quoted(shape.name)} WHERE ${region}${locksRows ? ' FOR UPDATE' : ''}`,
    (rows) => {
      for (const row of rows) {
        const digest = ids && (row.pop() ?? undefined);
        const id = idOf(row, shape.key.length);
        if (ids?.has(id) !== false)
          present.set(id, { row: valuesOf(columns, row), copies: (present.get(id)?.copies ?? 0) + 1, digest });
      }
    },
  );
  return present;
}

/** A value goes back only if it still is what the call left. One that is back already needs nothing. */
function reversalOf(
  { conflicts, isRollback }: Planning,
  table: string,
  derived: ReadonlySet<string>,
  { id, thing, before, after, copies, between = {} }: ThingChange,
  present?: Present,
): Reversal | undefined {
  const now = present?.row ?? null;
  const conflict = (kind: 'changed' | 'removed' | 'taken', names: readonly string[] = []): undefined => {
    const was = names.length > 0 ? { before: pick(before ?? {}, names), after: pick(after ?? {}, names) } : undefined;
    conflicts.add(id, { kind, table, row: now ?? { ...before, ...after }, was }, thing);
  };
  if (copies) {
    const [count, added] = [present?.copies ?? 0, copies[1] - copies[0]];
    if (count === copies[0] && (isRollback || added < 0)) return undefined;
    // Without a key, a row that is gone cannot be told from one that was changed.
    if (count < added || count === copies[0]) return conflict('changed');
    return { id, thing, now: after, wanted: after, copies: [count, count - added], digest: present?.digest };
  }
  // Any row of a list is renumbered when another moves.
  const isWork = (name: string): boolean => !derived.has(name) && (before !== null || name !== 'pos');
  const interrupted = Object.keys(between).filter(isWork);
  if (!after) {
    const row = { ...before, ...between };
    if (now && Object.entries(row).some(([name, cell]) => now[name] !== cell)) return conflict('taken');
    // Someone changed the row before the call removed it. Keeping it removed would lose their work, so it returns with it.
    if (interrupted.length > 0) conflicts.add(id, { kind: 'changed', table, row }, undefined);
    return now ? undefined : { id, thing, now, wanted: row };
  }
  if (!now) return before ? conflict('removed') : undefined;
  const wanted: Values = {};
  const changedSince: string[] = [];
  for (const name in after) {
    if (before && now[name] === before[name] && !interrupted.includes(name)) continue;
    if (now[name] === after[name] && !interrupted.includes(name))
      wanted[name] = (name in between ? between : before)?.[name] ?? null;
    else if (isWork(name)) changedSince.push(name);
  }
  if (changedSince.length > 0) return conflict('changed', changedSince);
  if (!before) return { id, thing, now, wanted: null };
  return Object.keys(wanted).length > 0 ? { id, thing, now, wanted } : undefined;
}

function fits(shape: TableShape | undefined, { key, columns }: ChangeBatch): shape is TableShape {
  return (
    shape?.key.map(({ name }) => name).join() === key.join() &&
    columns.every(({ name, kind }) => shape.columns.some((column) => column.name === name && column.kind === kind))
  );
}

/** Plans the way back of these rows, by what each holds now. */
export async function planValues(planning: Planning, shape: TableShape | undefined, batch: ThingBatch): Promise<void> {
  const { plan, notes, conflicts } = planning;
  const { table } = batch;
  conflicts.describe(table, batch.key, batch.columns);
  if (!fits(shape, batch)) {
    for (const { id, thing, before, after } of batch.changes)
      conflicts.add(id, { kind: 'reshaped', table, row: { ...before, ...after } }, thing);
    return;
  }
  const place = placeColumn(shape, notes);
  const derived = derivedColumns(shape, notes);
  const needsWholeRows = shape.uniques.length > 1 || !shape.isKeyed || place !== undefined;
  const recorded = shape.columns.filter(
    ({ name }) => needsWholeRows || batch.columns.some((column) => column.name === name),
  );
  const columns = [...new Set([...shape.key, ...recorded])];
  for (const changes of chunk(batch.changes, BATCH_ROWS)) {
    const present = await readPresent(planning, shape, columns, changes);
    const reversals: Reversal[] = [];
    for (const change of changes) {
      const reversal = reversalOf(planning, table, derived, change, present.get(change.id));
      if (reversal) reversals.push(reversal);
      else if (!conflicts.has(table, change.id)) plan.alreadyBack.add(rowName(table, change.id));
    }
    plan.addReversals(shape, reversals);
    for (const change of changes) {
      const move = moveIn(change, place);
      if (move) plan.of(shape).moves.set(change.id, { ...move, thing: change.thing });
    }
  }
}
