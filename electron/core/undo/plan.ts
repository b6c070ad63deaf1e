import { unionBy } from 'es-toolkit';
import type { ConflictKind } from '../../../shared/writes/changes.ts';
import { sha256 } from '../../base/sha256.ts';
import type { TypedColumn } from '../sql/cells.ts';
import type { TableShape } from '../sql/tableShape.ts';
import { Backlog } from '../writes/backlog.ts';
import type { Values } from '../writes/net.ts';
import { rowName } from '../writes/things.ts';

const SHOWN_CONFLICTS = 100;

/**
 * One row's way back. `now` is null for a row to add, and `wanted` for one to remove; otherwise `wanted` holds just the
 * columns to set. A row that no key names has `copies`, and the `digest` by which SQL finds it.
 */
export type Reversal = {
  id: string;
  thing: string;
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

/**
 * A row's place in its tree or list, before the call and after it. `fate` marks a row that this undo does not take back,
 * since it `stays` as the call left it or `isBack` already.
 */
export type Move = { before: number; after: number; fate?: 'stays' | 'isBack' };

/** What an undo will do to one table. */
export class TablePlan {
  readonly shape: TableShape;
  /** Rows that hold a unique value which another needs. They are removed and added again, to get out of its way. */
  readonly displaced = new Set<string>();
  readonly moves = new Map<string, Move & { thing: string }>();
  /** Run last, to put a tree or a list in order. */
  renumbering: Reversal[] = [];
  readonly batches: (() => Reversal[])[] = [];
  readonly #keptThings: ReadonlySet<string>;

  constructor(shape: TableShape, keptThings: ReadonlySet<string>) {
    this.shape = shape;
    this.#keptThings = keptThings;
  }

  /** Those of the things that no conflict keeps. */
  *reversals(): Generator<Reversal[]> {
    for (const load of this.batches) yield load().filter(({ thing }) => !this.#keptThings.has(thing));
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

/** What stands in the way of an undo, over all of its steps. */
export class Conflicts {
  /** The first ones. */
  readonly shown: (FoundConflict & { thing: string })[] = [];
  /** The things that stay as they are, with all their rows and files. */
  readonly keptThings = new Set<string>();
  /** The key and the columns of each table, as its record has them. */
  readonly kinds = new Map<string, { key: readonly string[]; columns: readonly TypedColumn[] }>();
  readonly #rows = new Set<string>();

  get count(): number {
    return this.#rows.size;
  }

  /** A short name for each, which tells nothing of its row. */
  get ids(): string[] {
    return [...this.#rows].map((row) => sha256(row).slice(0, 12));
  }

  describe(table: string, key: readonly string[], columns: readonly TypedColumn[]): void {
    this.kinds.set(table, { key, columns: unionBy(columns, this.kinds.get(table)?.columns ?? [], ({ name }) => name) });
  }

  add(id: string, conflict: FoundConflict, keptThing: string | undefined): void {
    if (!this.has(conflict.table, id) && this.shown.length < SHOWN_CONFLICTS)
      this.shown.push({ ...conflict, thing: keptThing ?? rowName(conflict.table, id) });
    this.#rows.add(rowName(conflict.table, id));
    if (keptThing !== undefined) this.keptThings.add(keptThing);
  }

  has(table: string, id: string): boolean {
    return this.#rows.has(rowName(table, id));
  }
}

/** What an undo, or one step of it, will do. */
export class UndoPlan {
  readonly tables = new Map<string, TablePlan>();
  readonly conflicts: Conflicts;
  /** The names of the rows that already are as they were before the call. */
  readonly alreadyBack = new Set<string>();
  readonly #backlog = new Backlog();

  constructor(conflicts: Conflicts) {
    this.conflicts = conflicts;
  }

  get conflictCount(): number {
    return this.conflicts.count;
  }

  addReversals(shape: TableShape, reversals: Reversal[]): void {
    this.of(shape).batches.push(this.#backlog.keep(reversals, reversals.length));
  }

  of(shape: TableShape): TablePlan {
    const table = this.tables.get(shape.name) ?? new TablePlan(shape, this.conflicts.keptThings);
    this.tables.set(shape.name, table);
    return table;
  }

  /** Leaves a planned row as it is, and its whole thing with it. */
  block(table: TablePlan, { id, thing, now, wanted }: Reversal, kind: ConflictKind, other?: string): void {
    this.conflicts.add(id, { kind, table: table.shape.name, row: { ...now, ...wanted }, other }, thing);
  }
}
