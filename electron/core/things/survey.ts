import { countBy, mapValues, sortBy } from 'es-toolkit';
import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';
import type { CallLine, ColumnShape, ThingChanges, ValueChange } from '../../../shared/writes/things.ts';
import type { Cell } from '../sql/cells.ts';
import { bareName } from '../sql/tableNames.ts';
import { shownValues } from '../writes/showValues.ts';
import { rowName, tableOf } from '../writes/things.ts';
import { type Grouped, isFolder, type ThingBatch, type ThingChange } from './groupByThings.ts';
import type { Names } from './names.ts';
import { type Gathered, isHead, type KindedChange, type ThingViewer } from './showThings.ts';

const LARGEST = 5;
const LINE_COLUMNS = 5;
const LINE_ITEMS = 3;
const LINE_CHARACTERS = 80;
const TO_NOTHING = 1e6;
/** Numbers that are a place or a link, and no amount. */
const NO_AMOUNT = /_id$|^(pos|tindex|tlevel|absindex)$/;

/** One value's change. `weight` is 0 but for an amount, and the same for a doubling as for a halving. */
type Move = { column: string; rose: boolean; fell: boolean; emptied: boolean; weight: number };

type Tally = Omit<ColumnShape, 'largest'> & { largest: (KindedChange & { weight: number })[] };

function weightOf(before: number, after: number): number {
  if (before === 0) return Math.LN2;
  return after / before > 0 ? Math.abs(Math.log(after / before)) : TO_NOTHING;
}

/** Gives the moves of a batch's changed rows, without their stamps. */
export function movesIn(names: Names, batch: ThingBatch): (change: ThingChange) => Move[] {
  const table = bareName(names.store, batch.table);
  const numbers = batch.columns.filter(({ kind }) => kind === 'integer' || kind === 'decimal' || kind === 'float');
  const isNumber = new Set(numbers.map(({ name }) => name).filter((name) => !isSecretColumn(table, name)));
  const isAmount = new Set([...isNumber].filter((name) => !NO_AMOUNT.test(name)));
  const isEmpty = (column: string, cell: Cell | undefined): boolean => !(isNumber.has(column) ? Number(cell) : cell);
  return ({ before, after, copies }) => {
    if (!before || !after || copies) return [];
    return Object.keys(after)
      .filter((column) => before[column] !== after[column] && !names.isStamp(table, column))
      .map((column) => {
        const [was, is] = isAmount.has(column) ? [Number(before[column]), Number(after[column])] : [0, 0];
        const emptied = isEmpty(column, after[column]) && !isEmpty(column, before[column]);
        return { column, rose: is > was, fell: is < was, emptied, weight: was === is ? 0 : weightOf(was, is) };
      });
  };
}

/** These things' rows and files, in the order of `wanted`: of each, `limit` after the first `skip`. */
export async function gather(
  grouped: Grouped,
  wanted: readonly string[],
  skip: number,
  limit: number,
): Promise<Required<Gathered>[]> {
  const things = new Map(
    wanted.map((thing): [string, Required<Gathered>] => [thing, { thing, rows: [], files: [], rowCount: 0 }]),
  );
  const others = new Map<string, number>();
  const hasHead = new Set<string>();
  for await (const { changes, ...kinds } of grouped.batches())
    for (const change of changes) {
      const thing = things.get(change.thing);
      if (!thing) continue;
      thing.rowCount++;
      const row = { kinds, change };
      if (isHead(row) && !hasHead.has(thing.thing)) {
        hasHead.add(thing.thing);
        thing.rows.unshift(row);
      } else {
        const place = others.get(thing.thing) ?? 0;
        others.set(thing.thing, place + 1);
        if (place < skip + limit) thing.rows.push(row);
      }
    }
  for (const file of grouped.files) things.get(file.thing)?.files.push(file);
  const page = <Item>(items: Item[]): Item[] => items.slice(skip, skip + limit);
  return [...things.values()].map((thing) => ({ ...thing, rows: page(thing.rows), files: page(thing.files) }));
}

/** A thing's change, cut down to what one line can hold. */
export function inBrief(thing: ThingChanges): ThingChanges {
  const cut = (text: string | null): string | null =>
    text && text.length > LINE_CHARACTERS ? `${text.slice(0, LINE_CHARACTERS).replace(/[\ud800-\udbff]$/, '')}…` : text;
  const short = ({ column, ...sides }: Omit<ValueChange, 'isStamp'>): ValueChange => ({
    column,
    ...mapValues(sides, (side) => side && { ...side, text: cut(side.text) }),
  });
  const rows = thing.rows.flatMap((row) => {
    const values = row.kind === 'changed' ? row.values.filter(({ isStamp }) => !isStamp) : [];
    return row.kind === 'changed' && values.length === 0
      ? []
      : { ...row, values: values.slice(0, LINE_ITEMS).map(short) };
  });
  return { ...thing, rows: rows.slice(0, LINE_ITEMS), files: thing.files.slice(0, LINE_ITEMS) };
}

/** What a whole change comes to: its things, and what happened to each column. */
export class Survey {
  /** Each thing with the weight of its largest move, in the order of writing. */
  readonly weights = new Map<string, number>();
  readonly #tallies = new Map<string, Tally>();
  readonly #grouped: Grouped;
  readonly #names: Names;
  readonly #viewer: ThingViewer;

  private constructor(grouped: Grouped, names: Names, viewer: ThingViewer) {
    this.#grouped = grouped;
    this.#names = names;
    this.#viewer = viewer;
  }

  static async of(grouped: Grouped, names: Names, viewer: ThingViewer): Promise<Survey> {
    const survey = new Survey(grouped, names, viewer);
    for await (const batch of grouped.batches()) survey.#add(batch);
    for (const file of grouped.files)
      if (!isFolder(file)) survey.weights.set(file.thing, survey.weights.get(file.thing) ?? 0);
    return survey;
  }

  async line(): Promise<CallLine> {
    const things = [...this.weights.keys()];
    const counts = Object.entries(countBy(things, tableOf)).map(([table, count]) => ({
      table: bareName(this.#names.store, table),
      count,
    }));
    const columns = this.#sorted.slice(0, LINE_COLUMNS).map(({ table, column }) => ({ table, column }));
    const [only] = things.length === 1 ? await this.#viewer.show(await gather(this.#grouped, things, 0, 10)) : [];
    return { things: sortBy(counts, [({ count }) => -count]), columns, ...(only && { only: inBrief(only) }) };
  }

  async shape(): Promise<ColumnShape[]> {
    const { store } = this.#names;
    const moved = this.#sorted.flatMap(({ largest }) =>
      largest.map(({ change }) => this.#names.thingIdOf(change.thing)),
    );
    const labels = await this.#viewer.labels(moved);
    return this.#sorted.map(({ largest, ...tally }) => ({
      ...tally,
      largest: largest.map(({ kinds, change }) => {
        const [before = '', after = ''] = [change.before, change.after].map(
          (values) => shownValues(store, kinds, values ?? {})[tally.column] ?? '',
        );
        const id = this.#names.thingIdOf(change.thing);
        const ratio = (Number(after) - Number(before)) / Math.abs(Number(before));
        return {
          thing: labels.get(rowName(id.table, id.id)) ?? id,
          before,
          after,
          ...(Number.isFinite(ratio) && { ratio }),
        };
      }),
    }));
  }

  get #sorted(): Tally[] {
    return sortBy([...this.#tallies.values()], [({ changed }) => -changed]);
  }

  #add(batch: ThingBatch): void {
    const { changes, ...kinds } = batch;
    const table = bareName(this.#names.store, batch.table);
    const movesOf = movesIn(this.#names, batch);
    for (const change of changes) {
      this.#viewer.learn({ kinds, change });
      let heaviest = this.weights.get(change.thing) ?? 0;
      for (const { column, weight, ...ways } of movesOf(change)) {
        const address = `${table}.${column}`;
        const tally = this.#tallies.get(address) ?? {
          table,
          column,
          changed: 0,
          rose: 0,
          fell: 0,
          emptied: 0,
          largest: [],
        };
        this.#tallies.set(address, tally);
        tally.changed++;
        for (const way of ['rose', 'fell', 'emptied'] as const) if (ways[way]) tally[way]++;
        heaviest = Math.max(heaviest, weight);
        if (weight <= (tally.largest[LARGEST - 1]?.weight ?? 0)) continue;
        tally.largest = sortBy([...tally.largest, { kinds, change, weight }], [(move) => -move.weight]).slice(
          0,
          LARGEST,
        );
      }
      this.weights.set(change.thing, heaviest);
    }
  }
}
