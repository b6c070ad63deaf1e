import { pick } from 'es-toolkit';
import { groupBy } from '../../../shared/registry/tree.ts';
import { MASK } from '../../../shared/util/secrets.ts';
import { nameOf, type RowValues } from '../../../shared/writes/changes.ts';
import type { ChangeKind, RowView, ShownValue, Thing, ThingChanges } from '../../../shared/writes/things.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Values } from '../writes/net.ts';
import { countsOfPair } from '../writes/parts.ts';
import { type RowKinds, shownValues } from '../writes/showValues.ts';
import { rowName, tableOf } from '../writes/things.ts';
import type { ThingChange, ThingFile } from './groupByThings.ts';
import { labelOf, type Names, WORD_COLUMNS, wordsIn } from './names.ts';

/** What a reader may see. Tables go by their bare names. */
export type Sight = {
  /** The values of added and removed rows, and files. */
  isFull: boolean;
  seesId(table: string, id: string): boolean;
  seesName(table: string): boolean;
  /** `none` leaves the values out, and `masked` tells that they are hidden. */
  valuesOf(table: string, column: string): 'shown' | 'masked' | 'none';
};

export const FULL_SIGHT: Sight = { isFull: true, seesId: () => true, seesName: () => true, valuesOf: () => 'shown' };

export type KindedChange = { kinds: RowKinds; change: ThingChange };

/** One thing's changes as they are recorded. `rowCount` is given where `rows` are only some of them. */
export type Gathered = { thing: string; rows: KindedChange[]; files: ThingFile[]; rowCount?: number };

export function isHead({ kinds, change }: KindedChange): boolean {
  return rowName(kinds.table, change.id) === change.thing;
}

function kindOf({ before, after, copies }: { before: unknown; after: unknown; copies?: [number, number] }): ChangeKind {
  return countsOfPair(before, after, copies)[0];
}

/** Puts recorded changes into names that people know. */
export class ThingViewer {
  readonly #names: Names;
  readonly #sight: Sight;
  /** The rows that the change itself adds or removes, which the store does not have yet or any more. */
  readonly #recorded = new Map<string, Pick<Thing, 'name' | 'code'>>();

  constructor(names: Names, sight = FULL_SIGHT) {
    this.#names = names;
    this.#sight = sight;
  }

  learn({ kinds, change: { id, before, after } }: KindedChange): void {
    if (before && after) return;
    const table = bareName(this.#names.store, kinds.table);
    const label = labelOf(wordsIn(table, before ?? after ?? {}));
    if (label.name || label.code) this.#recorded.set(rowName(table, id), label);
  }

  /** These things or rows with their names, by `rowName` of their bare tables. */
  async labels(wanted: Iterable<Thing>): Promise<Map<string, Thing>> {
    const labels = new Map<string, Thing>();
    for (const [table, things] of groupBy(wanted, (thing) => thing.table)) {
      const ids = [...new Set(things.map(({ id }) => id))];
      const isNamed = table !== '' && this.#sight.seesName(table);
      const unknown = ids.filter((id) => isNamed && !this.#recorded.has(rowName(table, id)));
      const found = await this.#names.readLabels(table, unknown);
      for (const id of ids) {
        const label = isNamed ? (this.#recorded.get(rowName(table, id)) ?? found.get(id) ?? {}) : {};
        const shownId = this.#sight.seesId(table, id) ? id : MASK;
        labels.set(rowName(table, id), { table, id: shownId, ...pick(label as Thing, ['name', 'code']) });
      }
    }
    return labels;
  }

  /** The row that a cell points to, if any. */
  targetOf(table: string, column: string, cell: string | null | undefined): Thing[] {
    const parent = cell && cell !== '0' ? this.#names.parentOf(table, column) : undefined;
    return parent && cell ? [{ table: parent, id: cell }] : [];
  }

  async nameOfValue(
    labels: ReadonlyMap<string, Thing>,
    table: string,
    column: string,
    text: string | null,
  ): Promise<string | undefined> {
    const [target] = this.targetOf(table, column, text);
    if (target) return labels.get(rowName(target.table, target.id))?.name;
    return text ? this.#names.captionOf(table, column, text) : undefined;
  }

  async show(things: readonly Gathered[]): Promise<ThingChanges[]> {
    const { store } = this.#names;
    const rows = things.flatMap((thing) => thing.rows);
    for (const row of rows) this.learn(row);
    const wholes = await this.#wholeRows(rows);
    const targets = rows.flatMap((row) =>
      [wholes.get(row), row.change.before].flatMap((values) =>
        Object.entries(values ?? {}).flatMap(([column, cell]) =>
          this.targetOf(bareName(store, row.kinds.table), column, cell),
        ),
      ),
    );
    const labels = await this.labels([...things.map(({ thing }) => this.#names.thingIdOf(thing)), ...targets]);
    const shown: ThingChanges[] = [];
    for (const { thing, rows: own, files, rowCount = own.length } of things) {
      const { table, id } = this.#names.thingIdOf(thing);
      const head = own.find(isHead);
      const views: RowView[] = [];
      for (const row of head ? [head, ...own.filter((other) => other !== head)] : own)
        views.push(await this.#showRow(row, wholes.get(row) ?? {}, labels));
      const heading = head?.change ?? (tableOf(thing) ? undefined : files[0]);
      shown.push({
        ...(labels.get(rowName(table, id)) as Thing),
        kind: heading ? kindOf(heading) : 'changed',
        rows: views,
        rowCount,
        files: this.#sight.isFull ? files.map((file) => ({ path: file.path, kind: kindOf(file) })) : [],
      });
    }
    return shown;
  }

  /** The record of a changed row lacks its name and its links, so they are read from the store. */
  async #wholeRows(rows: readonly KindedChange[]): Promise<Map<KindedChange, Values>> {
    const wholes = new Map<KindedChange, Values>();
    for (const [fullName, ofTable] of groupBy(rows, ({ kinds }) => kinds.table)) {
      const table = bareName(this.#names.store, fullName);
      const partial = ofTable.filter(({ change }) => change.before && change.after && !change.copies);
      const isLinking = partial.some((row) => !isHead(row));
      const present = await this.#names.readRows(
        table,
        partial[0]?.kinds.key ?? [],
        partial.map(({ change }) => change.after ?? {}),
        (column) => WORD_COLUMNS.includes(column) || (isLinking && column.endsWith('_id')),
      );
      for (const row of ofTable) {
        const { id, before, after } = row.change;
        wholes.set(row, { ...(before && after && present?.get(id)), ...before, ...after });
      }
    }
    return wholes;
  }

  async #showRow(row: KindedChange, whole: Values, labels: ReadonlyMap<string, Thing>): Promise<RowView> {
    const { kinds, change } = row;
    const { store } = this.#names;
    const table = bareName(store, kinds.table);
    const [kind, copies] = countsOfPair(change.before, change.after, change.copies);
    const before = kind === 'added' ? undefined : shownValues(store, kinds, change.before ?? {}, whole);
    const after = kind === 'removed' ? undefined : shownValues(store, kinds, change.after ?? {}, whole);
    const owner = this.#names.thingIdOf(change.thing);
    const isOwnerLink = (column: string): boolean =>
      this.targetOf(table, column, whole[column]).some((to) => to.table === owner.table && to.id === owner.id);
    const columns = Object.keys({ ...before, ...after }).filter(
      (column) => !kinds.key.includes(column) && (kind === 'changed' || (this.#sight.isFull && !isOwnerLink(column))),
    );
    const side = async (values: RowValues | undefined, column: string): Promise<ShownValue | undefined> => {
      const seen = this.#sight.valuesOf(table, column);
      if (!values || seen === 'none') return undefined;
      if (seen === 'masked') return { text: MASK };
      const text = values[column] ?? null;
      const name = await this.nameOfValue(labels, table, column, text);
      return { text, ...(name && { name }) };
    };
    const values: RowView['values'] = [];
    for (const column of columns) {
      const [was, is] = [await side(before, column), await side(after, column)];
      const isStamp = this.#names.isStamp(table, column);
      values.push({ column, ...(was && { before: was }), ...(is && { after: is }), ...(isStamp && { isStamp }) });
    }
    const linked = Object.keys(whole)
      .filter((column) => !isHead(row) && !isOwnerLink(column) && this.#sight.valuesOf(table, column) === 'shown')
      .flatMap((column) => this.targetOf(table, column, whole[column]))
      .flatMap((to) => labels.get(rowName(to.table, to.id))?.name ?? []);
    const name = (this.#sight.seesName(table) && nameOf(wordsIn(table, whole))) || linked.slice(0, 2).join(': ');
    const key = this.#sight.seesId(table, change.id) ? pick({ ...before, ...after }, kinds.key) : {};
    return { table, kind, key, values, ...(name && { name }), ...(copies > 1 && { copies }) };
  }
}
