import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Cell, TypedColumn } from '../sql/cells.ts';

/** Which cells a part's rows hold. The first `keyLength` are the table's key. */
export type Layout = { table: string; columns: TypedColumn[]; keyLength: number };

/** A row that no key names is known by its cells, and `copies` counts its like before and after. */
export type RowPair = [before: Cell[] | null, after: Cell[] | null, copies?: [before: number, after: number]];

/** What one statement did to some rows of one table. */
export type SettledPart = Layout & { pairs: RowPair[] };

/** Rows that a statement is about to touch. It holds all that is needed to learn, after a kill, what the statement did. */
export type PendingPart = Layout & {
  alias: string;
  /** A condition on `alias` that is true for these rows, before the statement and after it. */
  region: string;
  before: Cell[][];
  /** What the statement can do to them. `change` reads only the key and the columns that are set. */
  effect: 'add' | 'change' | 'remove' | 'any';
  /** The columns that it assigns in a row that is already there. Absent where it may write them all. */
  sets?: string[];
  /** The columns of an added row that do not just take a constant default. Absent where that is not known. */
  fills?: string[];
  /** For `any`: the kind of INSERT. Absent for an UPDATE. */
  insert?: 'plain' | 'upsert' | 'replace';
  /** What it will write, where that is known, to tell its work from another writer's. For `change`, row by row. */
  expected?: { columns: string[]; rows: Cell[][] };
};

export type Counts = { added: number; changed: number; removed: number };

/** `low` and `high` bound the number in its rows' keys, so that parts which share no row can be told apart unread. */
export type PartHead = Counts & { table: string; low: number; high: number };

export type PartHandle = PartHead & { load(): Promise<SettledPart> };

export function pack(value: object): Buffer {
  return deflateRawSync(JSON.stringify(value), { level: 1 });
}

export function unpack<T>(body: Uint8Array): T {
  return JSON.parse(inflateRawSync(body).toString());
}

/** Undefined for a row that its key does not name. */
export function keyOf(row: readonly Cell[], keyLength: number): string | undefined {
  if (keyLength === 1) return row[0] ?? undefined;
  const key = row.slice(0, keyLength);
  return keyLength === 0 || key.includes(null) ? undefined : JSON.stringify(key);
}

/** Two runs' added rows are matched by their order, and the server gives that of whichever index it reads. */
function inIdOrder(part: PendingPart, rows: readonly Cell[][]): readonly Cell[][] {
  const isNumbered = part.keyLength === 1 && numberedColumn(part) === 0;
  return isNumbered && part.effect === 'add' ? rows.toSorted(([a], [b]) => Number(a) - Number(b)) : rows;
}

export function pairsOf(part: PendingPart, after: readonly Cell[][]): RowPair[] {
  const { before, keyLength, effect } = part;
  const keyed = new Map<string, Cell[]>();
  const keyless = new Map<string, Required<RowPair>>();
  const count = (row: Cell[], side: 0 | 1): void => {
    const cells = JSON.stringify(row);
    const pair = keyless.get(cells) ?? [row, row, [0, 0]];
    pair[2][side]++;
    keyless.set(cells, pair);
  };
  for (const row of before) {
    const key = keyOf(row, keyLength);
    if (key === undefined) count(row, 0);
    else keyed.set(key, row);
  }
  const pairs: RowPair[] = [];
  for (const row of inIdOrder(part, after)) {
    const key = keyOf(row, keyLength);
    const was = key === undefined ? undefined : keyed.get(key);
    if (key === undefined) count(row, 1);
    else if (was ? was.some((cell, at) => cell !== row[at]) : effect !== 'change') pairs.push([was ?? null, row]);
    if (key !== undefined) keyed.delete(key);
  }
  if (effect !== 'change') for (const row of keyed.values()) pairs.push([row, null]);
  return pairs.concat([...keyless.values()].filter(([, , [was, is]]) => was !== is));
}

export function countsOfPair(before: unknown, after: unknown, copies?: RowPair[2]): [keyof Counts, number] {
  if (copies) return [copies[1] > copies[0] ? 'added' : 'removed', Math.abs(copies[1] - copies[0])];
  return [before && after ? 'changed' : after ? 'added' : 'removed', 1];
}

/** The last whole number of the key, which in a workspace's `(user_id, id)` is the telling one. -1 when there is none. */
function numberedColumn({ columns, keyLength }: Omit<Layout, 'table'>): number {
  return columns.slice(0, keyLength).findLastIndex(({ kind }) => kind === 'integer');
}

export function headOf(part: SettledPart): PartHead {
  const head = { table: part.table, added: 0, changed: 0, removed: 0, low: Infinity, high: -Infinity };
  const numbered = numberedColumn(part);
  for (const [before, after, copies] of part.pairs) {
    const [kind, count] = countsOfPair(before, after, copies);
    const number = Number((before ?? after)?.[numbered] ?? 0);
    head[kind] += count;
    head.low = Math.min(head.low, number);
    head.high = Math.max(head.high, number);
  }
  return head;
}

/** It may hold the id of another table's row. */
export function isReference({ name, kind }: TypedColumn): boolean {
  return kind === 'integer' && name.endsWith('_id');
}
