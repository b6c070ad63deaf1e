import { unionBy } from 'es-toolkit';
import type { ConflictKind } from '../../../shared/writes/changes.ts';
import type { TypedColumn } from '../sql/cells.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { Values } from '../writes/net.ts';
import { pack, unpack } from '../writes/parts.ts';

const SHOWN_CONFLICTS = 100;
/** Further reversals wait deflated, so that a large undo takes little memory. */
const PLAIN_REVERSALS = 60_000;

/**
 * One row's way back. `now` is null for a row to add, and `wanted` for one to remove; otherwise `wanted` holds just the
 * columns to set. A row that no key names has `copies`, and the `digest` by which SQL finds it.
 */
export type Reversal = {
  id: string;
  now: Values | null;
  wanted: Values | null;
  copies?: [now: number, wanted: number];
  digest?: string;
};

export type FoundConflict = {
  kind: ConflictKind;
  table: string;
  row: Values;
  other?: string;
  /** For `changed`: the columns that differ, as they were before the call and after it. `row` has them as they are. */
  was?: { before: Values; after: Values };
};

/** A row's place in its tree or list, before the call and after it. */
export type Move = { before: number; after: number };

/** What an undo will do to one table. */
export class TablePlan {
  readonly shape: TableShape;
  /** Rows that hold a unique value which another needs. They are removed and added again, to get out of its way. */
  readonly displaced = new Set<string>();
  readonly moves = new Map<string, Move>();
  /** Run last, to put a tree or a list in order. */
  renumbering: Reversal[] = [];
  readonly blocked = new Set<string>();
  readonly batches: (Reversal[] | Buffer)[] = [];

  constructor(shape: TableShape) {
    this.shape = shape;
  }

  /** The reversals that no conflict stands against. */
  *reversals(): Generator<Reversal[]> {
    for (const batch of this.batches) {
      const reversals = Array.isArray(batch) ? batch : unpack<Reversal[]>(batch);
      yield this.blocked.size > 0 ? reversals.filter(({ id }) => !this.blocked.has(id)) : reversals;
    }
  }

  *eachReversal(): Generator<Reversal> {
    for (const reversals of this.reversals()) yield* reversals;
  }
}

export function isRemoval({ wanted, copies }: Reversal): boolean {
  return copies ? copies[1] < copies[0] : wanted === null;
}

export function isAddition({ now, copies }: Reversal): boolean {
  return copies ? copies[1] > copies[0] : now === null;
}

/** What an undo will do, and what stands in its way. */
export class UndoPlan {
  readonly tables = new Map<string, TablePlan>();
  readonly conflicts: FoundConflict[] = [];
  /** The key and the columns of each table that has conflicts, as its record has them. */
  readonly kinds = new Map<string, { key: readonly string[]; columns: readonly TypedColumn[] }>();
  readonly #conflicted = new Set<string>();
  #reversals = 0;

  get conflictCount(): number {
    return this.#conflicted.size;
  }

  addReversals(shape: TableShape, reversals: Reversal[]): void {
    this.#reversals += reversals.length;
    this.of(shape).batches.push(this.#reversals > PLAIN_REVERSALS ? pack(reversals) : reversals);
  }

  of(shape: TableShape): TablePlan {
    const table = this.tables.get(shape.name) ?? new TablePlan(shape);
    this.tables.set(shape.name, table);
    return table;
  }

  describe(table: string, key: readonly string[], columns: readonly TypedColumn[]): void {
    this.kinds.set(table, { key, columns: unionBy(columns, this.kinds.get(table)?.columns ?? [], ({ name }) => name) });
  }

  addConflict(id: string, conflict: FoundConflict): void {
    const name = `${conflict.table} ${id}`;
    if (!this.#conflicted.has(name) && this.conflicts.length < SHOWN_CONFLICTS) this.conflicts.push(conflict);
    this.#conflicted.add(name);
  }

  /** Leaves a planned row as it is. */
  block(table: TablePlan, { id, now, wanted }: Reversal, kind: ConflictKind, other?: string): void {
    table.blocked.add(id);
    this.addConflict(id, { kind, table: table.shape.name, row: { ...now, ...wanted }, other });
  }
}
