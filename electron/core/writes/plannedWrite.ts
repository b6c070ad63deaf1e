import type { Cell, TypedColumn } from '../sql/cells.ts';
import { idOf, valuesOf } from './net.ts';
import type { PendingPart } from './parts.ts';
import { isStamp } from './things.ts';

/** One row. `before` is null for an added one and `after` for a removed one. A value not known beforehand is undefined. */
export type PlannedChange = {
  /** Empty for an added row. */
  id: string;
  before: Record<string, Cell> | null;
  after: Record<string, Cell | undefined> | null;
};

export type PlannedWrite =
  | { unrecordable: string }
  | {
      /** The most rows that it can add, change or remove, cascades included. Infinity where nothing bounds them. */
      rows: number;
      /** The full names of the tables that it may change. */
      tables: string[];
      triggers: string[];
      /** What it may do to a table, by its full name. It holds all those rows in memory, so ask only of small tables. */
      changes(table: string): Promise<PlannedChange[]>;
    };

/** What a call must pass in order to write. Either may throw a `Halt`, and then the statement is not sent. */
export type WriteRules = {
  /** Before any table is locked. `table` is undefined for what cannot be recorded. */
  prepare(table: string | undefined): Promise<void>;
  /** Before each writing statement, with its rows read under its locks or ahead of them. Asked again if it is begun again. */
  allow(write: PlannedWrite): Promise<void>;
};

/** Whether storing this value is sure to leave the cell as it is. */
function keeps({ kind }: TypedColumn, cell: Cell, value: Cell | undefined): boolean {
  if (typeof cell !== 'string' || typeof value !== 'string') return cell === value;
  const trimmed = (number: string): string => number.replace(/^(-?\d+)(?:\.0*|(\.\d*[1-9])0*)$/, '$1$2');
  if (kind === 'integer' || kind === 'decimal') return trimmed(cell) === trimmed(value);
  // A number may be the place of an ENUM's member rather than its name.
  return cell === value && !(kind === 'enum' && /^\d+$/.test(value));
}

/** For each row of a part, whether its statement may change it. */
export function mayChange({ before, columns, sets, expected }: PendingPart): boolean[] {
  const places = sets?.map((name) => ({
    column: columns.findIndex((column) => column.name === name),
    value: expected?.columns.indexOf(name) ?? -1,
  }));
  return before.map(
    (row, at) =>
      !places?.every(({ column, value }) =>
        keeps(columns[column] as TypedColumn, row[column] ?? null, expected?.rows[at]?.[value]),
      ),
  );
}

/** Whether a recovery could tell what this part's statement wrote from what others write afterwards. */
export function isForeseen({ keyLength, effect, sets = [], expected }: PendingPart): boolean {
  if (keyLength === 0 || effect === 'any') return false;
  if (effect === 'add') return Boolean(expected?.columns.length);
  return sets.every((name) => expected?.columns.includes(name) || isStamp({ name, isSetOnUpdate: false }));
}

export function plannedChanges(part: PendingPart): PlannedChange[] {
  const { columns, effect, expected } = part;
  const all = columns.map(({ name }) => name);
  const written = (names: readonly string[], row?: readonly Cell[]): PlannedChange['after'] =>
    Object.fromEntries(names.map((name) => [name, row?.[expected?.columns.indexOf(name) ?? -1]]));
  const before = part.before.map((row) => ({ id: idOf(row, part.keyLength), before: valuesOf(columns, row) }));
  const removed = before.map((row) => ({ ...row, after: null }));
  const added = (expected?.rows.length ? expected.rows : [undefined]).map((row) => ({
    id: '',
    before: null,
    after: written(part.fills ?? all, row),
  }));
  switch (effect) {
    case 'add':
      return added;
    case 'remove':
      return removed;
    case 'change': {
      const changing = mayChange(part);
      return before.flatMap((row, at) =>
        changing[at] ? { ...row, after: written(part.sets ?? all, expected?.rows[at]) } : [],
      );
    }
    case 'any':
      return [...before.map((row) => ({ ...row, after: written(part.sets ?? all) })), ...(part.insert ? added : [])];
  }
}
