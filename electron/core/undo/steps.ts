import { unionBy } from 'es-toolkit';
import { groupBy } from '../../../shared/registry/tree.ts';
import { paced } from '../../base/paced.ts';
import { BATCH_ROWS, STEP_ROWS } from '../sql/moduleConnection.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { ThingBatch } from '../things/groupByThings.ts';
import { Backlog } from '../writes/backlog.ts';
import type { Notes } from '../writes/callRecord.ts';
import { type OwnerLink, tableOf } from '../writes/things.ts';
import { placeColumn } from './planValues.ts';
import type { TableLink } from './tableLinks.ts';

/** The changes of some whole things, which are locked, checked and taken back together. */
export class RestoreStep {
  readonly tables = new Set<string>();
  readonly #pieces: (() => ThingBatch)[] = [];

  add(table: string, piece: () => ThingBatch): void {
    this.tables.add(table);
    this.#pieces.push(piece);
  }

  /** Small pieces of one table come as one batch, which spares queries. */
  *batches(): Generator<ThingBatch> {
    let batch: ThingBatch | undefined;
    for (const load of this.#pieces) {
      const piece = load();
      if (batch?.table === piece.table && batch.key.join() === piece.key.join() && batch.changes.length < BATCH_ROWS) {
        const columns = unionBy(batch.columns, piece.columns, ({ name, kind }) => `${name} ${kind}`);
        batch = { ...piece, columns, changes: batch.changes.concat(piece.changes) };
        continue;
      }
      if (batch) yield batch;
      batch = piece;
    }
    if (batch) yield batch;
  }
}

/** What a record did to one table. `heads` are the tables whose rows head the things that its rows belong to. */
type TableUse = { heads: Set<string>; hasAdded: boolean; hasRemoved: boolean; changed: Set<string> };

/** Whether one of its rows may need another to go back with it: for its place in an order, or for a unique value. */
function isIndivisible(shape: TableShape, { hasAdded, hasRemoved, changed }: TableUse, notes: Notes): boolean {
  if (placeColumn(shape, notes)) return true;
  const others = shape.uniques.slice(1).flat();
  if (others.some(({ column }) => !shape.key.includes(column) && changed.has(column.name))) return true;
  const hasPlainKey = shape.isKeyed && others.length === 0 && shape.key.every(({ kind }) => kind === 'integer');
  return hasAdded && hasRemoved && !hasPlainKey;
}

/** Splits a record's changes into short steps, in an order in which no row ever lacks its parent. */
export class StepSorter {
  readonly #uses = new Map<string, TableUse>();
  /** The number of rows of each thing. */
  readonly #sizes = new Map<string, number>();

  count({ table, changes }: ThingBatch): void {
    const use = this.#uses.get(table) ?? { heads: new Set(), hasAdded: false, hasRemoved: false, changed: new Set() };
    this.#uses.set(table, use);
    for (const { thing, before, after, copies } of changes) {
      this.#sizes.set(thing, (this.#sizes.get(thing) ?? 0) + 1);
      use.heads.add(tableOf(thing));
      use.hasAdded ||= copies ? copies[1] > copies[0] : !before;
      use.hasRemoved ||= copies ? copies[1] < copies[0] : !after;
      if (before && after) for (const name in after) use.changed.add(name);
    }
  }

  /** `batches` are the ones that were counted. */
  async steps(
    batches: AsyncIterable<ThingBatch>,
    shapes: readonly TableShape[],
    { links, owners }: { links: readonly TableLink[]; owners: readonly OwnerLink[] },
    notes: Notes,
  ): Promise<RestoreStep[]> {
    const indivisible = new Set<string>();
    for (const shape of shapes) {
      const use = this.#uses.get(shape.name);
      if (use && isIndivisible(shape, use, notes)) for (const head of use.heads) indivisible.add(head);
    }
    const orders = this.#orders(links, owners);
    for (const [first, second] of orders) if (first === second) indivisible.add(first);
    const things = groupBy(this.#sizes.keys(), tableOf);
    const stepOf = new Map<string, RestoreStep>();
    let [step, rows] = [new RestoreStep(), 0];
    const steps = [step];
    for (const heads of inOrder([...things.keys()], orders)) {
      const isDivisible = heads.length === 1 && !heads.some((head) => indivisible.has(head));
      for await (const [at, thing] of paced(heads.flatMap((head) => things.get(head) ?? []).entries())) {
        if (rows >= STEP_ROWS && (isDivisible || at === 0)) {
          [step, rows] = [new RestoreStep(), 0];
          steps.push(step);
        }
        stepOf.set(thing, step);
        rows += this.#sizes.get(thing) ?? 0;
      }
    }
    const backlog = new Backlog();
    for await (const batch of batches)
      for (const [own, changes] of groupBy(batch.changes, ({ thing }) => stepOf.get(thing)))
        own?.add(batch.table, backlog.keep({ ...batch, changes }, changes.length));
    return steps;
  }

  /** Pairs of heads, of which the first must go back first: a parent returns before its children, and leaves after them. */
  #orders(links: readonly TableLink[], owners: readonly OwnerLink[]): [string, string][] {
    return links.flatMap(({ parent, child, childColumns }) => {
      const [above, below] = [this.#uses.get(parent.name), this.#uses.get(child.name)];
      const owner = owners.find((link) => link.child === child.name);
      const isWithinThing = owner?.parent === parent.name && owner.column === childColumns.join();
      if (!above || !below || isWithinThing) return [];
      return [...above.heads].flatMap((upper) =>
        [...below.heads].flatMap((lower): [string, string][] => [
          ...(above.hasRemoved ? [[upper, lower] as [string, string]] : []),
          ...(above.hasAdded ? [[lower, upper] as [string, string]] : []),
        ]),
      );
    });
  }
}

/** Each head by itself. Those that wait for each other come last, as one group. */
function* inOrder(heads: readonly string[], orders: readonly [string, string][]): Generator<string[]> {
  const left = new Set(heads);
  const isFree = (head: string): boolean =>
    !orders.some(([first, second]) => second === head && first !== head && left.has(first));
  while (left.size > 0) {
    const free = [...left].find(isFree);
    const group = free === undefined ? [...left] : [free];
    for (const head of group) left.delete(head);
    yield group;
  }
}
