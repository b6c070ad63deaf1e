import { cellsOf, LookAlikes } from '../sql/cells.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { Values } from '../writes/net.ts';
import { rowName } from '../writes/things.ts';
import { isAddition, isRemoval, type Reversal, type UndoPlan } from './plan.ts';
import type { Planning } from './planValues.ts';
import type { TableLink } from './tableLinks.ts';

/** Undefined where the row refers to nothing. */
function keyIn(row: Values | null, names: readonly string[]): string | undefined {
  const cells = names.map((name) => row?.[name] ?? null);
  return cells.includes(null) ? undefined : cells.join().toLowerCase();
}

function finalRow(reversal: Reversal): Values | null {
  return isRemoval(reversal) ? null : { ...reversal.now, ...reversal.wanted };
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
function countReversals(
  plan: UndoPlan,
  shape: TableShape,
  names: readonly string[],
  counts: Map<string, number>,
): void {
  const add = (key: string | undefined, count: number): void => {
    if (key !== undefined && counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + count);
  };
  for (const reversal of plan.tables.get(shape.name)?.eachReversal() ?? []) {
    add(keyIn(reversal.now, names), -(reversal.copies?.[0] ?? 1));
    add(keyIn(reversal.copies ? reversal.now : finalRow(reversal), names), reversal.copies?.[1] ?? 1);
  }
}

/** For each parent that `chosen` picks and that has children: how many it will have once the undo is done. */
async function childrenLeft(
  connection: ModuleConnection,
  plan: UndoPlan,
  link: TableLink,
  chosen: (reversal: Reversal) => boolean,
) {
  const counts = new Map<string, number>();
  for (const reversals of plan.tables.get(link.parent.name)?.reversals() ?? []) {
    const rows = reversals.filter(chosen).map(({ now, wanted }) => ({ ...now, ...wanted }));
    for (const [key, count] of await countMatches(connection, link.child, link.childColumns, rows, link.parentColumns))
      counts.set(key, count);
  }
  return counts;
}

function referenceName({ child, childColumns }: TableLink, key: string): string {
  return `${child.name} ${childColumns} ${key}`;
}

/** Counts the rows that already refer to those which this undo brings back, so that they are no conflict to a redo. */
export async function countPriorReferrers(
  connection: ModuleConnection,
  plan: UndoPlan,
  link: TableLink,
): Promise<Record<string, number>> {
  const counts = await childrenLeft(connection, plan, link, isAddition);
  return Object.fromEntries([...counts].map(([key, count]) => [referenceName(link, key), count]));
}

/** Blocks the removal of each row that others have come to refer to. */
export async function planReferred({ connection, plan, notes }: Planning, link: TableLink): Promise<void> {
  const table = plan.tables.get(link.parent.name);
  const counts = await childrenLeft(connection, plan, link, isRemoval);
  if (!table || counts.size === 0) return;
  countReversals(plan, link.child, link.childColumns, counts);
  for (const reversal of table.eachReversal()) {
    const key = isRemoval(reversal) ? keyIn(reversal.now, link.parentColumns) : undefined;
    if (key !== undefined && (counts.get(key) ?? 0) > (notes.priorReferrers[referenceName(link, key)] ?? 0))
      plan.block(table, reversal, 'referred', link.child.name);
  }
}

/** Blocks each row that would refer to a row that is gone. */
export async function planOrphaned(planning: Planning, link: TableLink): Promise<void> {
  const { connection, plan, removedParents } = planning;
  const table = plan.tables.get(link.child.name);
  const { mayLack } = link;
  if (!table) return;
  const needed = (reversal: Reversal): string | undefined =>
    link.childColumns.some((name) => reversal.wanted?.[name] !== undefined)
      ? keyIn(finalRow(reversal), link.childColumns)
      : undefined;
  const counts = new Map<string, number>();
  for (const reversals of mayLack ? table.reversals() : []) {
    const referring = reversals.filter((reversal) => needed(reversal) !== undefined);
    for (const reversal of referring) counts.set(needed(reversal) ?? '', 0);
    const rows = referring.map((reversal) => finalRow(reversal) ?? {});
    for (const [key, count] of await countMatches(connection, link.parent, link.parentColumns, rows, link.childColumns))
      counts.set(key, count);
  }
  countReversals(plan, link.parent, link.parentColumns, counts);
  for (const reversal of table.eachReversal()) {
    const key = needed(reversal);
    if (key === undefined) continue;
    // The call removed this parent, and it does not return. A row that has its id now is another.
    const staysRemoved = plan.conflicts.keptThings.has(removedParents.get(rowName(link.parent.name, key)) ?? '');
    const isGone = mayLack && (counts.get(key) ?? 0) <= 0 && !mayLack(key);
    if (staysRemoved || isGone) plan.block(table, reversal, 'orphaned', link.parent.name);
  }
}
