import { isSecretName } from '../../../shared/util/secrets.ts';
import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { Store } from '../store/store.ts';
import type { FileChange } from './callRecord.ts';
import { FOLDER } from './files.ts';
import { netChanges, type RowChange } from './net.ts';
import { type PartHandle, pack, unpack } from './parts.ts';

/** How far a module's "now" may be from the moment of its run. */
const CLOCK_SLACK_MS = 2 * 60_000;
const DAY_MS = 86_400_000;
const MOMENT = /\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?|\d{4}\/\d\d_\d\d\/\d\d_\d\d|\d+/g;

/** What one run of a call changed, kept to be compared with another run of it. */
export type Foreseen = {
  /** The store's clock, read as if it were UTC. */
  at: number;
  /** The ids that its statements were given, in their order. */
  ids: number[];
  /** Packed: each table's changes. */
  rows: Uint8Array;
  /** The files that it replaced or removed, and how many it added. */
  files: string;
};

export async function foresee(
  store: Store,
  parts: readonly PartHandle[],
  files: readonly FileChange[],
  ids: number[],
): Promise<Foreseen> {
  const tables: Record<string, RowChange[]> = {};
  for await (const { table, changes } of netChanges(parts, BATCH_ROWS))
    tables[table] = (tables[table] ?? []).concat(changes);
  const touched = files.filter(({ before, after }) => before !== FOLDER && after !== FOLDER);
  const named = touched.map(({ path, before }) => (before ? `${path} ${before}` : 'new'));
  return { at: Date.parse(`${store.now()}Z`), ids, rows: pack(tables), files: named.sort().join('\n') };
}

function millisecondsOf(piece: string): number {
  if (/^1\d{9}$/.test(piece)) return Number(piece) * 1000;
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0] = piece.split(/\D/).map(Number);
  return /\D/.test(piece) ? Date.UTC(year, month - 1, day, hour, minute) : Number.NaN;
}

/** Tells what two runs must differ in, being two runs, from what a person would call a difference. */
class Likeness {
  readonly #elapsed: number;
  readonly #daysElapsed: number;
  /** For each distance that a counter has moved between the runs, the range of ids that the first was given. */
  readonly #shifts = new Map<number, [number, number]>();

  constructor(first: Foreseen, second: Foreseen, addedRows: number) {
    this.#elapsed = second.at - first.at;
    this.#daysElapsed = Math.floor(second.at / DAY_MS) - Math.floor(first.at / DAY_MS);
    first.ids.forEach((id, at) => {
      const shift = (second.ids[at] ?? id) - id;
      const [low, high] = this.#shifts.get(shift) ?? [id, id];
      this.#shifts.set(shift, [Math.min(low, id - addedRows), Math.max(high, id + addedRows)]);
    });
  }

  #ofCells(name: string, a: Cell | undefined, b: Cell | undefined): boolean {
    if (a === b || (a && b && isSecretName(name))) return true;
    if (typeof a !== 'string' || typeof b !== 'string' || a.replace(MOMENT, '#') !== b.replace(MOMENT, '#'))
      return false;
    const others = b.match(MOMENT) ?? [];
    return (a.match(MOMENT) ?? []).every((piece, at) => this.#ofPieces(piece, others[at] ?? ''));
  }

  /** The columns whose new values differ, or undefined where the rows themselves or their old values do. */
  differingColumns(a: RowChange, b: RowChange | undefined): string[] | undefined {
    if (!b || !a.before !== !b.before || !a.after !== !b.after || String(a.copies) !== String(b.copies))
      return undefined;
    const differing: string[] = [];
    for (const name of Object.keys({ ...a.before, ...a.after, ...b.before, ...b.after })) {
      const [was, is] = [a.after?.[name], b.after?.[name]];
      const isStamp =
        a.after && [was, is].every((cell) => cell === undefined || /^\d{4}-\d\d-\d\d \d\d:/.test(cell ?? ''));
      // What a stamp held before says nothing, and one that is set twice in a second does not change.
      if (isStamp && (was === undefined || is === undefined)) continue;
      if (!isStamp && !a.copies && a.before?.[name] !== b.before?.[name]) return undefined;
      if (!this.#ofCells(name, was, is)) differing.push(name);
    }
    return differing;
  }

  #ofPieces(a: string, b: string): boolean {
    const [low, high] = this.#shifts.get(Number(b) - Number(a)) ?? [];
    if (a === b || (Number(a) >= Number(low) && Number(a) <= Number(high))) return true;
    const moved = millisecondsOf(b) - millisecondsOf(a);
    if (/^\d{4}-\d\d-\d\d$/.test(a)) return moved === this.#daysElapsed * DAY_MS;
    return Math.abs(moved - this.#elapsed) <= CLOCK_SLACK_MS;
  }
}

/**
 * The columns, as `table.column`, to which two runs gave other values. Undefined where they changed other rows or files.
 * Generated ids, times and passwords are no difference.
 */
export function differingColumns(first: Foreseen, second: Foreseen): Set<string> | undefined {
  type Tables = Record<string, RowChange[]>;
  const [shown, found] = [unpack<Tables>(first.rows), unpack<Tables>(second.rows)];
  const isAdded = ({ before, copies }: RowChange): boolean => (copies ? copies[1] > copies[0] : !before);
  const likeness = new Likeness(first, second, Object.values(shown).flat().filter(isAdded).length);
  const differing = new Set<string>();
  for (const table of Object.keys({ ...shown, ...found })) {
    const [was = [], is = []] = [shown[table], found[table]];
    if (was.length !== is.length) return undefined;
    const [added, byId] = [is.filter(isAdded), new Map(is.map((change) => [change.id, change]))];
    let place = 0;
    for (const change of was) {
      const names = likeness.differingColumns(change, isAdded(change) ? added[place++] : byId.get(change.id));
      if (!names) return undefined;
      for (const name of names) differing.add(`${table}.${name}`);
    }
  }
  return first.files === second.files ? differing : undefined;
}
