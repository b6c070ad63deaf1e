// Changes as people read them. A thing is a row with the rows that hang on it, and their files: a product, an order.
import type { Changes, Conflict, RowValues } from './changes.ts';

/**
 * The row that heads a thing. `table` has no prefix. A file that belongs to no row has no table, and its path as `id`.
 * A row without a key has an `id` that begins with `~`, and means nothing to people.
 */
export type ThingId = { table: string; id: string };

/** `code` is a product's article. An order's number is its `name`. Either is absent where it is unknown or may not be seen. */
export type Thing = ThingId & { name?: string; code?: string };

export type ChangeKind = 'added' | 'changed' | 'removed';

/** `text` is cut when long, and masked when secret. `name` is that of the row or the dictionary's value which it points to. */
export type ShownValue = { text: string | null; name?: string };

/** An added row has no `before`, and a removed one no `after`. Who may not see values gets neither. */
export type ValueChange = {
  column: string;
  before?: ShownValue;
  after?: ShownValue;
  /** It only tells when or by whom the row was changed, and is shown when asked for. */
  isStamp?: true;
};

export type RowView = {
  table: string;
  kind: ChangeKind;
  key: RowValues;
  /** Its own name, or else the names of what it links its thing to, such as a section. */
  name?: string;
  /** What differs. For an added or a removed row, every column but its key and the link to its thing. */
  values: ValueChange[];
  /** For a table without a key: how many such rows, if more than one. */
  copies?: number;
};

export type ThingChanges = Thing & {
  /** What became of the row that heads it. It is `changed` too where only its other rows or its files are. */
  kind: ChangeKind;
  /** The heading row first. There are `rowCount` in all, and `changes.view` with `thing` reaches the rest. */
  rows: RowView[];
  rowCount: number;
  /** Paths under `files/`. */
  files: { path: string; kind: ChangeKind }[];
  /** In a call: this thing has been put back. */
  isUndone?: true;
  /** In an undo: a conflict keeps this thing, so it has no rows. Only the first 100 conflicts of an undo are told. */
  conflicts?: Conflict[];
  /** Against the last showing: it was not there, had other values, or is no longer changed and has its old rows here. */
  differs?: 'new' | 'other' | 'dropped';
};

/** One number's change. `ratio` is 0.1 for a rise of a tenth and -1 for a fall to zero. A move from zero has none. */
export type LargeMove = { thing: Thing; before: string; after: string; ratio?: number };

/** What happened to one column in the changed rows. A number that fell to zero counts in `fell` and in `emptied`. */
export type ColumnShape = {
  table: string;
  column: string;
  changed: number;
  rose: number;
  fell: number;
  /** Became NULL, empty or zero. */
  emptied: number;
  /** The first five by `ratio`, up or down. */
  largest: LargeMove[];
};

/** What a call did, for one line: "Cast iron wok: price 557.99 → 9.90", or "60 products: price". */
export type CallLine = {
  /** How many things of each table, the most first. */
  things: { table: string; count: number }[];
  /** The columns that changed, the most frequent first: at most five, and no stamps. */
  columns: { table: string; column: string }[];
  /** For a call of one thing, to those who may see values: its first three rows, each with three values at most, cut short. */
  only?: ThingChanges;
};

export type ChangesView = {
  /** Rows and files, without values. For an undo, what would go back. */
  counts: Changes;
  /**
   * `all`; `first` for a request that was declined or has ended, which keeps only its first rows; `gone` once the record
   * or the rehearsal is no longer kept; `hidden` without the module-save right. The last two have only `counts`.
   */
  rows: 'all' | 'first' | 'gone' | 'hidden';
  /** Of the whole change, whatever is searched for. */
  line: CallLine;
  /** Of the whole change too: the most frequent column first, and no stamps. */
  shape: ColumnShape[];
  /** How many things have each mark. */
  marked: { undone: number; kept: number; differing: number };
  /** How many things the search and the filters leave. */
  found: number;
  /** One page of them: those that conflict or differ first, then the largest moves, then in the order of writing. */
  things: ThingChanges[];
};
