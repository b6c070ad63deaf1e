import { mapValues, sumBy } from 'es-toolkit';
import { isSecretName } from '../../../shared/util/secrets.ts';
import type { Cell } from '../sql/cells.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { Store } from '../store/store.ts';
import type { FileChange } from './callRecord.ts';
import { FOLDER } from './files.ts';
import { netChanges, type RowChange, type Values } from './net.ts';
import { type PartHandle, pack, unpack } from './parts.ts';
import type { PlannedChange, PlannedWrite } from './plannedWrite.ts';
import { isStamp, rowName } from './things.ts';

/** How far a module's "now" may be from the moment of its run. */
const CLOCK_SLACK_MS = 2 * 60_000;
const ZONE_SLACK_MS = 14 * 3_600_000;
const DAY_MS = 86_400_000;
const MOMENT = /\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?|\d{4}\/\d\d_\d\d\/\d\d_\d\d|\d+/g;
/** Stands for a time or a random value that the database has yet to choose. It looks like a date and time, and is none. */
const NOT_KNOWN = '0000-00-00 99:';
const DATE_TIME = /^\d{4}-\d\d-\d\d \d\d:/;

/** What one run of a call changed, kept to be compared with another run of it. */
export type Prediction = {
  /** The store's clock, read as if it were UTC. */
  at: number;
  /** The ids that its statements were given, in their order. */
  ids: number[];
  /** Packed: each table's changes. */
  rows: Uint8Array;
  /** The files that it replaced or removed, and how many it added. */
  files: string;
  /** Every file that it wrote or removed, to be shown. Those that earlier releases kept lack it. */
  paths?: FileChange[];
  /** The columns, as `table.column`, that get other values in every run. */
  random?: string[];
  /** It adds no row and writes none twice, so each statement of another run can be held against it before it is sent. */
  isOneWriteARow?: boolean;
};

type Tables = Record<string, RowChange[]>;

function clockOf(store: Store): number {
  return Date.parse(`${store.now()}Z`);
}

export async function predictionOf(
  store: Store,
  parts: readonly PartHandle[],
  files: readonly FileChange[],
  ids: number[],
): Promise<Prediction> {
  const tables: Tables = {};
  for await (const { table, changes } of netChanges(parts, BATCH_ROWS))
    tables[table] = (tables[table] ?? []).concat(changes);
  const touched = files.filter(({ before, after }) => before !== FOLDER && after !== FOLDER);
  const named = touched.map(({ path, before }) => (before ? `${path} ${before}` : 'new'));
  const rows = Object.values(tables).flat();
  const isOneWriteARow =
    rows.every(({ before, copies }) => before && !copies) &&
    rows.length === sumBy(parts, ({ added, changed, removed }) => added + changed + removed);
  const paths = touched.map(({ path, before, after }) => ({ path, before, after }));
  return { at: clockOf(store), ids, rows: pack(tables), files: named.sort().join('\n'), paths, isOneWriteARow };
}

export function predictedRows({ rows }: Prediction): Tables {
  return unpack<Tables>(rows);
}

function millisecondsOf(piece: string): number {
  if (/^1\d{9}$/.test(piece)) return Number(piece) * 1000;
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0] = piece.split(/\D/).map(Number);
  return /\D/.test(piece) ? Date.UTC(year, month - 1, day, hour, minute) : Number.NaN;
}

function dayOf(milliseconds: number): number {
  return Math.floor(milliseconds / DAY_MS);
}

/** Whether it is the time of a run. A Unix time is not in the store's zone. */
function isTimeOf(at: number, piece: string): boolean {
  const slack = /^\d+$/.test(piece) ? ZONE_SLACK_MS : 0;
  return piece === NOT_KNOWN || Math.abs(millisecondsOf(piece) - at) <= slack + CLOCK_SLACK_MS;
}

/** Whether a run only stamps the row with this, unlike a delivery date or a sale's end. It is undefined if not written. */
function isStampOf(at: number, name: string, cell: Cell | undefined): boolean {
  if (isStamp({ name, isSetOnUpdate: false })) return cell === undefined || DATE_TIME.test(cell ?? '');
  return typeof cell === 'string' && DATE_TIME.test(cell) && isTimeOf(at, cell);
}

/** A sale has lowered a stock that both runs set to the same figure, so the figure does not rest on the old one. */
function isSoldFrom(name: string, first: RowChange, second: RowChange): boolean {
  const figure = first.after?.[name];
  if (name !== 'how' || !figure || figure !== second.after?.[name]) return false;
  return Number(second.before?.[name] ?? Number.NaN) < Number(first.before?.[name]);
}

/** Tells what two runs must differ in, being two runs, from what a person would call a difference. */
class RunComparison {
  readonly #firstAt: number;
  readonly #secondAt: number;
  /** For each distance that a counter has moved between the runs, the range of ids that the first was given. */
  readonly #shifts = new Map<number, [number, number]>();

  constructor(first: Prediction, second: Pick<Prediction, 'at' | 'ids'>, addedRows: number) {
    this.#firstAt = first.at;
    this.#secondAt = second.at;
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
      const stamps = a.after && isStampOf(this.#firstAt, name, was) && isStampOf(this.#secondAt, name, is);
      // What a stamp held before says nothing, and one that is set twice in a second does not change.
      if (stamps && (was === undefined || is === undefined)) continue;
      if (!stamps && !a.copies && a.before?.[name] !== b.before?.[name] && !isSoldFrom(name, a, b)) return undefined;
      if (!this.#ofCells(name, was, is)) differing.push(name);
    }
    return differing;
  }

  #ofPieces(a: string, b: string): boolean {
    const [low, high] = this.#shifts.get(Number(b) - Number(a)) ?? [];
    if (a === b || (Number(a) >= Number(low) && Number(a) <= Number(high))) return true;
    const [was, is] = [millisecondsOf(a), millisecondsOf(b)];
    if (/^\d{4}-\d\d-\d\d$/.test(a)) return dayOf(was) === dayOf(this.#firstAt) && dayOf(is) === dayOf(this.#secondAt);
    const keepsPace = Math.abs(is - was - (this.#secondAt - this.#firstAt)) <= CLOCK_SLACK_MS;
    // A time that is counted from now may move with the clock, but not to another day than was shown.
    return keepsPace && (isTimeOf(this.#firstAt, a) || dayOf(was) === dayOf(is));
  }
}

function isAdded({ before, copies }: RowChange): boolean {
  return copies ? copies[1] > copies[0] : !before;
}

/** `columns` is undefined where one run lacks the row, or found other old values in it. */
type RowMatch = { table: string; was?: RowChange; is?: RowChange; columns?: string[] };

/** Each row of two runs beside its like in the other. Added rows are matched by their order, since their ids move. */
function* matchRows(first: Prediction, second: Prediction): Generator<RowMatch> {
  const [shown, found] = [predictedRows(first), predictedRows(second)];
  const comparison = new RunComparison(first, second, Object.values(shown).flat().filter(isAdded).length);
  for (const table of Object.keys({ ...shown, ...found })) {
    const unmatched = new Set(found[table]);
    const [added, byId] = [
      [...unmatched].filter(isAdded),
      new Map([...unmatched].map((change) => [change.id, change])),
    ];
    let place = 0;
    for (const was of shown[table] ?? []) {
      const is = isAdded(was) ? added[place++] : byId.get(was.id);
      if (is) unmatched.delete(is);
      yield { table, was, is, columns: comparison.differingColumns(was, is) };
    }
    for (const is of unmatched) yield { table, is };
  }
}

/**
 * The columns, as `table.column`, to which two runs gave other values. Undefined where they changed other rows or files.
 * Generated ids, times and passwords are no difference.
 */
export function differingColumns(first: Prediction, second: Prediction): Set<string> | undefined {
  const differing = new Set<string>();
  for (const { table, columns } of matchRows(first, second)) {
    if (!columns) return undefined;
    for (const name of columns) differing.add(`${table}.${name}`);
  }
  return first.files === second.files ? differing : undefined;
}

/** The rows of a later run that a person has not seen so, by `rowName`, and those that it no longer changes. */
export function rowDifferences(
  first: Prediction,
  second: Prediction,
): { marks: Map<string, 'new' | 'other'>; dropped: Tables } {
  const [marks, dropped] = [new Map<string, 'new' | 'other'>(), {} as Tables];
  for (const { table, was, is, columns } of matchRows(first, second)) {
    if (was && !is) {
      dropped[table] ??= [];
      dropped[table].push(was);
    }
    if (is && !columns?.every((name) => second.random?.includes(`${table}.${name}`)))
      marks.set(rowName(table, is.id), was ? 'other' : 'new');
  }
  return { marks, dropped };
}

export function isAsPredicted(shown: Prediction, found: Prediction): boolean {
  const differing = differingColumns(shown, found);
  return differing !== undefined && [...differing].every((column) => shown.random?.includes(column));
}

/** A column rounds the number that a statement gives it. */
function isStoredAs(given: Cell, stored: Cell | undefined): boolean {
  const [, decimals = ''] = /^-?\d{1,12}(?:\.(\d+))?$/.exec(stored ?? '') ?? [undefined, null];
  if (decimals === null || !/^-?\d+\.\d+$|^-?\d+$/.test(given ?? '')) return given === stored;
  return Math.abs(Number(given) - Number(stored)) <= 0.5 * 10 ** -decimals.length + 1e-9;
}

/** The change that the record would hold of a planned one, if it comes out as shown. Undefined where that cannot be told. */
function expectedChange(
  { id, before, after }: PlannedChange,
  shown: RowChange,
  shownAt: number,
  isRandom: (name: string) => boolean,
): RowChange | undefined {
  if (!before || !after) return before ? { id, before, after: null } : undefined;
  const change = { id, before: {} as Values, after: {} as Values };
  for (const [name, old] of Object.entries(before)) {
    const [given, wanted] = [name in after ? after[name] : old, shown.after?.[name]];
    if (given === undefined && !isRandom(name) && !isStampOf(shownAt, name, wanted)) return undefined;
    if (wanted === undefined && (given === undefined || isStoredAs(given, old))) continue;
    change.before[name] = old;
    change.after[name] = given === undefined ? NOT_KNOWN : isStoredAs(given, wanted) ? (wanted ?? null) : given;
  }
  return change;
}

/** Gives a check of whether a statement, not yet sent, would do only what a prediction with `isOneWriteARow` holds. */
export function statementCheck(store: Store, shown: Prediction): (write: PlannedWrite) => Promise<boolean> {
  const tables = mapValues(unpack<Tables>(shown.rows), (changes) => new Map(changes.map((one) => [one.id, one])));
  return async (write) => {
    if ('unrecordable' in write || write.rows === Infinity) return false;
    const comparison = new RunComparison(shown, { at: clockOf(store), ids: [] }, 0);
    for (const table of write.rows > 0 ? write.tables : []) {
      const isRandom = (name: string): boolean => shown.random?.includes(`${table}.${name}`) ?? false;
      for (const planned of await write.changes(table)) {
        const row = tables[table]?.get(planned.id);
        const expected = row && expectedChange(planned, row, shown.at, isRandom);
        const differing = expected && comparison.differingColumns(row, expected);
        if (!differing?.every((name) => isRandom(name) || expected?.after?.[name] === NOT_KNOWN)) return false;
      }
    }
    return true;
  };
}
