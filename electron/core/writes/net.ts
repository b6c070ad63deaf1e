import { groupBy } from '../../../shared/registry/tree.ts';
import { rowCountOf } from '../../../shared/writes/changes.ts';
import type { Cell, TypedColumn } from '../sql/cells.ts';
import type { NumberedPart } from './callRecord.ts';
import { keyOf, type PartHandle, type RowPair, type SettledPart } from './parts.ts';

/** A set of parts with more rows than this is gone through several times, for a share of its rows each time. */
const ROWS_AT_ONCE = 100_000;

export type Values = Record<string, Cell>;

/** All that some statements did to one row. A changed row holds its key and the columns that differ. */
export type RowChange = {
  id: string;
  before: Values | null;
  after: Values | null;
  copies?: RowPair[2];
  /** The values that someone else gave the row between two of those statements. */
  between?: Values;
};

export type ChangeBatch = { table: string; key: string[]; columns: TypedColumn[]; changes: RowChange[] };

export function idOf(row: readonly Cell[], keyLength: number): string {
  return keyOf(row, keyLength) ?? `\0${JSON.stringify(row)}`;
}

export function valuesOf(columns: readonly TypedColumn[], row: readonly Cell[]): Values {
  const values: Values = {};
  for (const [at, { name }] of columns.entries()) values[name] = row[at] ?? null;
  return values;
}

function changeOf({ columns, keyLength }: SettledPart, [before, after, copies]: RowPair): RowChange {
  const id = idOf(before ?? after ?? [], keyLength);
  if (copies || !before || !after)
    return { id, before: before && valuesOf(columns, before), after: after && valuesOf(columns, after), copies };
  const change = { id, before: {} as Values, after: {} as Values };
  for (const [at, { name }] of columns.entries()) {
    if (at >= keyLength && before[at] === after[at]) continue;
    change.before[name] = before[at] ?? null;
    change.after[name] = after[at] ?? null;
  }
  return change;
}

/** Two changes of one row as one. Where the second did not start from what the first left, someone else wrote in between. */
function merged(first: RowChange, second: RowChange, isOneStatement: boolean): RowChange {
  if (first.copies && second.copies) {
    const [[was, then], [since, is]] = [first.copies, second.copies];
    return was === since && then === is ? second : { ...second, copies: [Math.max(0, since - (then - was)), is] };
  }
  if (!second.before) return first.after ? second : { ...first, after: second.after };
  // A statement that reaches a row in two ways, as a self-join may, has the same change on record twice.
  if (isOneStatement && !first.after && !second.after) return first;
  const isRepeat = (name: string): boolean => isOneStatement && first.after?.[name] === second.after?.[name];
  // The first removed the row, so the one that the second found is someone else's altogether.
  if (!first.after) return { ...second, between: second.before };
  let { between } = first;
  for (const [name, cell] of Object.entries(second.before))
    if (name in first.after && first.after[name] !== cell && !isRepeat(name)) between = { ...between, [name]: cell };
  const after = second.after && { ...first.after, ...second.after };
  return { ...second, before: first.before && { ...second.before, ...first.before }, after, between };
}

/** Leaves out the columns that ended as they began, with nobody's write in between. Undefined when none is left. */
function trimmed(change: RowChange, key: readonly string[]): RowChange | undefined {
  const { before, after, copies, between = {} } = change;
  if (copies) return copies[0] === copies[1] ? undefined : change;
  if (!before || !after) return before || after ? change : undefined;
  const names = Object.keys(after).filter((name) => before[name] !== after[name] || name in between);
  const picked = (values: Values): Values =>
    Object.fromEntries([...key, ...names].map((name) => [name, values[name] ?? null]));
  return names.length > 0 ? { ...change, before: picked(before), after: picked(after) } : undefined;
}

function shareOf(id: string, shares: number): number {
  let hash = 0;
  for (let at = 0; at < id.length && shares > 1; at++) hash = (hash * 31 + id.charCodeAt(at)) % 1_000_003;
  return hash % shares;
}

/** Sets of parts, each in the order of writing, such that no two sets hold the same row. */
export function overlapping(parts: readonly PartHandle[]): PartHandle[][] {
  const setOf = new Map<PartHandle, PartHandle[]>();
  const sets: PartHandle[][] = [];
  for (const ofTable of groupBy(parts, ({ table }) => table).values()) {
    let high = -Infinity;
    for (const part of ofTable.toSorted((a, b) => a.low - b.low)) {
      if (part.low > high) sets.push([]);
      high = Math.max(high, part.high);
      setOf.set(part, sets.at(-1) ?? []);
    }
  }
  for (const part of parts) setOf.get(part)?.push(part);
  return sets;
}

/** What these parts of one table came to, row by row. */
export async function* netOf(parts: readonly (PartHandle & { callId?: number })[]): AsyncGenerator<ChangeBatch> {
  const shares = Math.ceil(rowCountOf(parts) / ROWS_AT_ONCE);
  for (let share = 0; share < shares; share++) {
    const changes = new Map<string, RowChange>();
    const columns = new Map<string, TypedColumn>();
    const twice = new Set<string>();
    const lastStatements = new Map<string, string>();
    let [table, key]: [string, string[]] = ['', []];
    for (const handle of parts) {
      const part: NumberedPart = await handle.load();
      const statement = `${handle.callId} ${part.statement}`;
      [table, key] = [part.table, part.columns.slice(0, part.keyLength).map(({ name }) => name)];
      for (const column of part.columns) columns.set(column.name, column);
      for (const pair of part.pairs) {
        const change = changeOf(part, pair);
        if (shareOf(change.id, shares) !== share) continue;
        const earlier = changes.get(change.id);
        if (earlier) twice.add(change.id);
        changes.set(change.id, earlier ? merged(earlier, change, lastStatements.get(change.id) === statement) : change);
        lastStatements.set(change.id, statement);
      }
    }
    const net = [...changes.values()].flatMap((change) =>
      twice.has(change.id) ? (trimmed(change, key) ?? []) : change,
    );
    if (net.length > 0) yield { table, key, columns: [...columns.values()], changes: net };
  }
}

/** What all these parts came to, table by table, in batches that memory can hold. */
export async function* netChanges(parts: readonly PartHandle[], batchRows: number): AsyncGenerator<ChangeBatch> {
  let gathered: PartHandle[] = [];
  let rows = 0;
  for (const set of overlapping(parts)) {
    if (gathered.length > 0 && (gathered[0]?.table !== set[0]?.table || rows >= batchRows)) {
      yield* netOf(gathered);
      [gathered, rows] = [[], 0];
    }
    gathered = gathered.concat(set);
    rows += rowCountOf(set);
  }
  yield* netOf(gathered);
}
