import { cellsOf, LookAlikes } from '../sql/cells.ts';
import type { ForeignKey } from '../sql/foreignKeys.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { Values } from '../writes/net.ts';
import { isAddition, isRemoval, type Step, type UndoPlan } from './plan.ts';

export type TableLink = Pick<ForeignKey, 'parentColumns' | 'childColumns'> & {
  parent: TableShape;
  child: TableShape;
  /** Whether a row may come back without this parent, since it had none before. Undefined where that is not known. */
  mayLack: ((key: string) => boolean) | undefined;
};

/** Undefined where the row refers to nothing. */
function keyIn(row: Values | null, names: readonly string[]): string | undefined {
  const cells = names.map((name) => row?.[name] ?? null);
  return cells.includes(null) ? undefined : cells.join().toLowerCase();
}

function finalRow(step: Step): Values | null {
  return isRemoval(step) ? null : { ...step.now, ...step.wanted };
}

/** How many rows of a table have each of the values that these rows have in `from`. */
async function countMatches(
  connection: ModuleConnection,
  shape: TableShape,
  names: readonly string[],
  rows: readonly Values[],
  from: readonly string[],
) {
  const columns = names.flatMap((name) => shape.columns.find((column) => column.name === name) ?? []);
  if (rows.length === 0 || columns.length === 0) return [];
  const region = new LookAlikes(columns)
    .add(rows.map((row) => from.map((name) => row[name] ?? null)))
    .condition(shape.name);
  const cells = cellsOf(shape.name, columns);
  const counted = await connection.cells(
    `SELECT COUNT(*), ${cells} FROM ${quoted(shape.name)} WHERE ${region} GROUP BY ${cells}`,
  );
  return counted.map(([count, ...key]): [string, number] => [key.join().toLowerCase(), Number(count)]);
}

/** Adds to each count what the undo itself will add to it or take from it. */
function applySteps(plan: UndoPlan, shape: TableShape, names: readonly string[], counts: Map<string, number>): void {
  const add = (key: string | undefined, count: number): void => {
    if (key !== undefined && counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + count);
  };
  for (const step of plan.tables.get(shape.name)?.eachStep() ?? []) {
    add(keyIn(step.now, names), -(step.copies?.[0] ?? 1));
    add(keyIn(step.copies ? step.now : finalRow(step), names), step.copies?.[1] ?? 1);
  }
}

/** For each parent that `chosen` picks and that has children: how many it will have once the undo is done. */
async function childrenLeft(
  connection: ModuleConnection,
  plan: UndoPlan,
  link: TableLink,
  chosen: (step: Step) => boolean,
) {
  const counts = new Map<string, number>();
  for (const steps of plan.tables.get(link.parent.name)?.steps() ?? []) {
    const rows = steps.filter(chosen).map(({ now, wanted }) => ({ ...now, ...wanted }));
    for (const [key, count] of await countMatches(connection, link.child, link.childColumns, rows, link.parentColumns))
      counts.set(key, count);
  }
  return counts;
}

function strayName({ child, childColumns }: TableLink, key: string): string {
  return `${child.name} ${childColumns} ${key}`;
}

/** Counts the rows that already refer to those which this undo brings back, so that they are no conflict to a redo. */
export async function countStrays(
  connection: ModuleConnection,
  plan: UndoPlan,
  link: TableLink,
): Promise<[string, number][]> {
  return [...(await childrenLeft(connection, plan, link, isAddition))].map(([key, count]) => [
    strayName(link, key),
    count,
  ]);
}

/** Blocks the removal of each row that others have come to refer to. */
export async function planReferred(
  connection: ModuleConnection,
  plan: UndoPlan,
  link: TableLink,
  strays: Readonly<Record<string, number>>,
): Promise<void> {
  const table = plan.tables.get(link.parent.name);
  const counts = await childrenLeft(connection, plan, link, isRemoval);
  if (!table || counts.size === 0) return;
  applySteps(plan, link.child, link.childColumns, counts);
  for (const step of table.eachStep()) {
    const key = isRemoval(step) ? keyIn(step.now, link.parentColumns) : undefined;
    if (key !== undefined && (counts.get(key) ?? 0) > (strays[strayName(link, key)] ?? 0))
      plan.block(table, step, 'referred', link.child.name);
  }
}

/** Blocks each row that would refer to a row that is gone. */
export async function planOrphaned(connection: ModuleConnection, plan: UndoPlan, link: TableLink): Promise<void> {
  const table = plan.tables.get(link.child.name);
  const { mayLack } = link;
  if (!table || !mayLack) return;
  const needed = (step: Step): string | undefined =>
    link.childColumns.some((name) => step.wanted?.[name] !== undefined)
      ? keyIn(finalRow(step), link.childColumns)
      : undefined;
  const counts = new Map<string, number>();
  for (const steps of table.steps()) {
    const referring = steps.filter((step) => needed(step) !== undefined);
    for (const step of referring) counts.set(needed(step) ?? '', 0);
    const rows = referring.map((step) => finalRow(step) ?? {});
    for (const [key, count] of await countMatches(connection, link.parent, link.parentColumns, rows, link.childColumns))
      counts.set(key, count);
  }
  applySteps(plan, link.parent, link.parentColumns, counts);
  // These were missing when the call ended only because it had removed them.
  const keptOut = plan.tables.get(link.parent.name)?.blocked;
  for (const step of table.eachStep()) {
    const key = needed(step);
    if (key === undefined || (counts.get(key) ?? 0) > 0) continue;
    if (!mayLack(key) || keptOut?.has(key)) plan.block(table, step, 'orphaned', link.parent.name);
  }
}
