import { pick } from 'es-toolkit';
import { type Changes, type Conflict, nameOf } from '../../../shared/writes/changes.ts';
import { paced } from '../../base/paced.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import type { ThingBatch, ThingChange } from '../things/groupByThings.ts';
import type { FileChange } from '../writes/callRecord.ts';
import { shownValues, withNames } from '../writes/showValues.ts';
import { type Page, Summary } from '../writes/summary.ts';
import type { FoundConflict, Reversal, UndoPlan } from './plan.ts';

function changeOf({ id, thing, now, wanted, copies }: Reversal, key: readonly string[]): ThingChange {
  if (copies || !now || !wanted) return { id, thing, before: now, after: wanted, copies };
  const before = pick(now, [...key, ...Object.keys(wanted)]);
  return { id, thing, before, after: { ...before, ...wanted } };
}

/** The rows that an undo would change. */
export async function* plannedBatches(plan: UndoPlan): AsyncGenerator<ThingBatch> {
  for (const table of plan.tables.values()) {
    const { name, columns } = table.shape;
    const key = table.shape.key.map((column) => column.name);
    for await (const reversals of paced(table.reversals()))
      yield { table: name, key, columns, changes: reversals.map((reversal) => changeOf(reversal, key)) };
  }
}

export async function showPlan(
  store: Store,
  plan: UndoPlan,
  files: readonly FileChange[],
  unrecorded: readonly string[],
  page: Page,
): Promise<Changes> {
  const summary = new Summary(page);
  for await (const batch of plannedBatches(plan)) summary.add(batch);
  return summary.changes(store, files, unrecorded);
}

async function showConflict(
  store: Store,
  plan: UndoPlan,
  { kind, table, row, other, was }: FoundConflict,
): Promise<Conflict> {
  const kinds = { table, key: [], columns: [], ...plan.conflicts.kinds.get(table) };
  const [named = row] = await withNames(store, kinds, [row]);
  const [now, before, after] = [row, was?.before ?? {}, was?.after ?? {}].map((values) =>
    shownValues(store, kinds, values, named),
  );
  return {
    kind,
    table: bareName(store, table),
    key: kinds.key.length > 0 || !table ? pick(now ?? {}, kinds.key) : (now ?? {}),
    name: nameOf(named),
    other: other && bareName(store, other),
    values:
      was &&
      Object.keys(was.after).map((column) => ({
        column,
        before: before?.[column] ?? null,
        after: after?.[column] ?? null,
        now: now?.[column] ?? null,
      })),
  };
}

export async function showConflicts(store: Store, plan: UndoPlan): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  for (const conflict of plan.conflicts.shown) conflicts.push(await showConflict(store, plan, conflict));
  return conflicts;
}
