// Which calls, and which of their things, count as undone.
import { groupBy } from '../../../shared/registry/tree.ts';
import { idList, type Queryable, sql } from '../database/sql.ts';
import { putBlob, readBlob } from '../store/blobs.ts';
import type { Store } from '../store/store.ts';
import { type IndexedThing, thingKey } from '../things/indexRows.ts';
import type { ThingIndex } from '../things/thingIndex.ts';
import { pack, unpack } from '../writes/parts.ts';
import { blobOwner } from '../writes/retention.ts';

const STAYING = 'staying';

/** Wholly undone, partly undone with the things that stay, or neither. `by` is the undo. */
type Mark = { by?: number; partly?: { things: number; staying: ReadonlySet<string> } };

type MarkedCall = Mark & { id: number; undoes: number[]; isPartial: boolean; poolId: number };

/** Tells the things that an undo moves from those that it leaves. Without one it moves all. */
export type Picker = (thing: IndexedThing) => boolean;

/** The things of a partly undone call that are still as it left them, by `thingKey`. */
export async function readStaying(db: Queryable, callId: number): Promise<Set<string>> {
  const packed = await readBlob(db, blobOwner(callId), STAYING);
  return new Set(packed ? unpack<string[]>(packed) : []);
}

/** Works out an undo's marks by reading alone, so that its last transaction has only to write them. */
export class Marks {
  readonly #store: Store;
  readonly #index: ThingIndex;
  readonly #calls = new Map<number, MarkedCall>();
  readonly #changed = new Set<MarkedCall>();
  readonly #things = new Map<number, IndexedThing[]>();

  constructor(store: Store, index: ThingIndex) {
    this.#store = store;
    this.#index = index;
  }

  async takeBack(ids: readonly number[], picker: Picker | undefined, by: number): Promise<void> {
    await this.#move(ids, picker, true, by);
    const poolIds = [...new Set([...this.#changed].map(({ poolId }) => poolId))];
    const pools = await (poolIds.some(Boolean)
      ? this.#store.db.rows<{ id: string; steps: string }>(
          sql`SELECT id, steps FROM {DBNICK}_toolroom_call WHERE id IN (${idList(poolIds)}) AND steps IS NOT NULL`,
        )
      : []);
    for (const { id, steps } of pools) await this.#followSteps(Number(id), JSON.parse(steps));
  }

  async write(db: Queryable): Promise<void> {
    const valuesOf = ({ by, partly }: Mark): string =>
      JSON.stringify(partly ? [null, { by, things: partly.things, stayed: partly.staying.size }] : [by ?? null, null]);
    for (const [values, calls] of groupBy(this.#changed, valuesOf)) {
      const [by, partly] = JSON.parse(values);
      await db.run(sql`
        UPDATE {DBNICK}_toolroom_call SET undone_by = ${by}, partly_undone = ${partly && JSON.stringify(partly)}
        WHERE id IN (${idList(calls.map(({ id }) => id))})`);
    }
    for (const { id, partly } of this.#changed) {
      if (!partly) continue;
      await db.run(sql`DELETE FROM {DBNICK}_toolroom_blob WHERE owner = ${blobOwner(id)} AND name = ${STAYING}`);
      await putBlob(db, blobOwner(id), STAYING, pack([...partly.staying]));
    }
  }

  /** Undoing an undo gives its calls back, and so on down the chain. */
  async #move(ids: readonly number[], picker: Picker | undefined, isBack: boolean, by: number): Promise<void> {
    const calls = await this.#read(ids);
    await this.#readThings(calls.filter((call) => picker || call.partly || call.isPartial));
    for (const call of calls.toSorted((a, b) => b.id - a.id)) {
      const things = this.#headsOf(call);
      const staying = this.#stayingOf(call);
      const isWhole = !picker && !call.partly;
      const moved = things.filter((thing) => staying.has(thingKey(thing)) === isBack && picker?.(thing) !== false);
      if (!isWhole && moved.length === 0) continue;
      for (const thing of moved) staying[isBack ? 'delete' : 'add'](thingKey(thing));
      const isInForce = isWhole ? !isBack : staying.size === things.length;
      call.by = isInForce ? undefined : isBack ? by : call.by;
      call.partly = isWhole || isInForce || staying.size === 0 ? undefined : { things: things.length, staying };
      this.#changed.add(call);
      if (call.undoes.length === 0) continue;
      const [keys, rows] = [new Set(moved.map(thingKey)), new Set(moved.flatMap((thing) => thing.rows))];
      const sharesRows: Picker = (thing) => keys.has(thingKey(thing)) || thing.rows.some((row) => rows.has(row));
      await this.#move(call.undoes, isWhole && !call.isPartial ? undefined : sharesRows, !isBack, call.id);
    }
  }

  /** A plain pool is undone as far as its steps are. */
  async #followSteps(id: number, ids: readonly number[]): Promise<void> {
    const steps = await this.#read(ids);
    const by = Math.max(...steps.map((step) => step.by ?? 0)) || undefined;
    const pool: MarkedCall = { id, by, undoes: [], isPartial: false, poolId: 0 };
    this.#changed.add(pool);
    if (!by || steps.every((step) => step.by && !step.partly)) return;
    await this.#readThings(steps);
    const things = new Set(steps.flatMap((step) => this.#headsOf(step).map(thingKey))).size;
    pool.partly = { things, staying: new Set(steps.flatMap((step) => [...this.#stayingOf(step)])) };
  }

  #headsOf({ id }: MarkedCall): IndexedThing[] {
    return (this.#things.get(id) ?? []).filter(({ head }) => !head);
  }

  #stayingOf(call: MarkedCall): Set<string> {
    return new Set(call.partly?.staying ?? (call.by ? [] : this.#headsOf(call).map(thingKey)));
  }

  async #readThings(calls: readonly MarkedCall[]): Promise<void> {
    const ids = calls.map(({ id }) => id).filter((id) => !this.#things.has(id));
    for (const [id, things] of ids.length > 0 ? await this.#index.thingsOf(ids) : []) this.#things.set(id, things);
  }

  async #read(ids: readonly number[]): Promise<MarkedCall[]> {
    const { db } = this.#store;
    type Row = Record<'id' | 'undoneBy' | 'partly' | 'undoes' | 'isPartial' | 'poolId', string | null>;
    const rows = await db.rows<Row>(sql`
      SELECT id, undone_by AS undoneBy, partly_undone AS partly, undoes, is_partial AS isPartial, pool_id AS poolId
      FROM {DBNICK}_toolroom_call WHERE id IN (${idList(ids)})`);
    for (const row of rows.filter(({ id }) => !this.#calls.has(Number(id)))) {
      const [id, partly] = [Number(row.id), row.partly && JSON.parse(row.partly)];
      this.#calls.set(id, {
        id,
        by: partly ? partly.by : Number(row.undoneBy) || undefined,
        partly: partly ? { things: partly.things, staying: await readStaying(db, id) } : undefined,
        undoes: JSON.parse(row.undoes ?? '[]'),
        isPartial: Boolean(row.isPartial),
        poolId: Number(row.poolId),
      });
    }
    return ids.flatMap((id) => this.#calls.get(id) ?? []);
  }
}
