import { isSecretName } from '../../../shared/util/secrets.ts';
import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { FileChange } from './callRecord.ts';
import { FOLDER } from './files.ts';
import { netChanges, type RowChange, type Values } from './net.ts';
import { type PartHandle, pack, unpack } from './parts.ts';

/** How far a module's "now" may be from the moment of its run. */
const CLOCK_SLACK_MS = 10 * 60_000;
const DAY_MS = 86_400_000;
const MOMENT = /\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?|\d{4}\/\d\d_\d\d\/\d\d_\d\d|\d+/g;

/** What one run of a call changed, kept to be compared with another run of it. */
export type Foreseen = {
  at: number;
  /** The ids that its statements were given, in their order. */
  ids: number[];
  /** Packed: each table's changes. */
  rows: Uint8Array;
  /** The files that it replaced or removed, and how many it added. */
  files: string;
};

export async function foresee(
  parts: readonly PartHandle[],
  files: readonly FileChange[],
  ids: number[],
): Promise<Foreseen> {
  const tables: Record<string, RowChange[]> = {};
  for await (const { table, changes } of netChanges(parts, BATCH_ROWS))
    tables[table] = (tables[table] ?? []).concat(changes);
  const touched = files.filter(({ before, after }) => before !== FOLDER && after !== FOLDER);
  const named = touched.map(({ path, before }) => (before ? `${path} ${before}` : 'new'));
  return { at: Date.now(), ids, rows: pack(tables), files: named.sort().join('\n') };
}

function millisecondsOf(piece: string): number {
  if (/^1\d{9}$/.test(piece)) return Number(piece) * 1000;
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0] = piece.split(/\D/).map(Number);
  return /\D/.test(piece) ? Date.UTC(year, month - 1, day, hour, minute) : Number.NaN;
}

/** Tells what two runs must differ in, being two runs, from what a person would call a difference. */
class Likeness {
  readonly #elapsed: number;
  /** For each distance that a counter has moved between the runs, the range of ids that the first was given. */
  readonly #shifts = new Map<number, [number, number]>();

  constructor(first: Foreseen, second: Foreseen, addedRows: number) {
    this.#elapsed = second.at - first.at;
    first.ids.forEach((id, at) => {
      const shift = (second.ids[at] ?? id) - id;
      const [low, high] = this.#shifts.get(shift) ?? [id, id];
      this.#shifts.set(shift, [Math.min(low, id - addedRows), Math.max(high, id + addedRows)]);
    });
  }

  ofCells(name: string, a: Cell | undefined, b: Cell | undefined): boolean {
    if (a === b || (a && b && isSecretName(name))) return true;
    if (typeof a !== 'string' || typeof b !== 'string' || a.replace(MOMENT, '#') !== b.replace(MOMENT, '#'))
      return false;
    const others = b.match(MOMENT) ?? [];
    return (a.match(MOMENT) ?? []).every((piece, at) => this.#ofPieces(piece, others[at] ?? ''));
  }

  ofChanges(a: RowChange, b: RowChange | undefined): boolean {
    if (!b || !a.before !== !b.before || !a.after !== !b.after || String(a.copies) !== String(b.copies)) return false;
    return Object.keys({ ...a.before, ...a.after, ...b.before, ...b.after }).every((name) => {
      const [was, is]: [Values | null, Values | null] = [a.after, b.after];
      const isStamp = [was?.[name], is?.[name]].every(
        (cell) => cell === undefined || /^\d{4}-\d\d-\d\d \d\d:/.test(cell ?? ''),
      );
      // A stamp set twice in one second did not change, and what it held before says nothing.
      if (was && is && isStamp && (was[name] === undefined || is[name] === undefined)) return true;
      const isRestamped = was && is && isStamp && (name.endsWith('_time') || was[name] !== is[name]);
      return (
        this.ofCells(name, was?.[name], is?.[name]) &&
        (isRestamped || a.copies || a.before?.[name] === b.before?.[name])
      );
    });
  }

  #ofPieces(a: string, b: string): boolean {
    const [low, high] = this.#shifts.get(Number(b) - Number(a)) ?? [];
    if (a === b || (Number(a) >= Number(low) && Number(a) <= Number(high))) return true;
    const slack = /^\d{4}-\d\d-\d\d$/.test(a) ? DAY_MS : CLOCK_SLACK_MS;
    return Math.abs(millisecondsOf(b) - millisecondsOf(a) - this.#elapsed) <= slack;
  }
}

/** Whether two runs changed the same rows and values. Generated ids, times and passwords are no difference. */
export function areSameChanges(first: Foreseen, second: Foreseen): boolean {
  const [shown, found] = [first, second].map(({ rows }) => unpack<Record<string, RowChange[]>>(rows)) as [
    Record<string, RowChange[]>,
    Record<string, RowChange[]>,
  ];
  const isAdded = ({ before, copies }: RowChange): boolean => (copies ? copies[1] > copies[0] : !before);
  const likeness = new Likeness(first, second, Object.values(shown).flat().filter(isAdded).length);
  const isSameTable = (table: string): boolean => {
    const [was = [], is = []] = [shown[table], found[table]];
    const [added, byId] = [is.filter(isAdded), new Map(is.map((change) => [change.id, change]))];
    let place = 0;
    return (
      was.length === is.length &&
      was.every((change) => likeness.ofChanges(change, isAdded(change) ? added[place++] : byId.get(change.id)))
    );
  };
  return first.files === second.files && Object.keys({ ...shown, ...found }).every(isSameTable);
}
