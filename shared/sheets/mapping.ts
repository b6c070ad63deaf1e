import { z } from 'zod';

const name = z.string().min(1).max(300);
const keys = z.array(name).max(200);

/** Where a file's table is, and how its columns become the keys of a row. */
export const mapping = z.strictObject({
  sheet: name.optional(),
  /** The header's row, where Toolroom does not find it. 0 means that there is none. */
  header: z.int().nonnegative().optional(),
  /** For each key, a column's header or its letter. */
  columns: z.record(name, name),
  numbers: keys.optional(),
  dates: keys.optional(),
  /** Needed only where no cell of a column shows whether 1,800 is 1.8, or 01/02/2026 is in January. */
  decimal: z.enum([',', '.']).optional(),
  date_order: z.enum(['dmy', 'mdy']).optional(),
});

export type Mapping = z.infer<typeof mapping>;

export const sheetFile = z.strictObject({ name, content: z.instanceof(Uint8Array) });

export type SheetFile = z.infer<typeof sheetFile>;

/** `field` may be left out where the command has one `jsonl` field. */
export const rowsSource = mapping.extend({ ...sheetFile.shape, field: name.optional() });

export type RowsSource = z.infer<typeof rowsSource>;

export const rowsUrl = mapping.extend({ url: z.url({ protocol: /^https?$/ }).max(1000), field: name.optional() });

export type RowsUrl = z.infer<typeof rowsUrl>;

/** Why a row of the file was not given to the module. */
export type PassReason =
  | 'above_header'
  | 'heading'
  | 'total'
  | 'no_values'
  | 'error_cell'
  | 'not_a_number'
  | 'not_a_date'
  | 'digits_lost'
  | 'other_unit'
  | 'twin_passed_over'
  | 'extra_cells';

/** What was taken from a file, as an answer's `rows_source` gives it. */
export type SourceReport = {
  name: string;
  /** Absent for CSV and feeds. */
  sheet?: string;
  header: number;
  rows: number;
  passed_over: Partial<Record<PassReason | 'empty', number>>;
  other_sheets?: string[];
};

export type RowsFromFile = {
  report: SourceReport;
  /** The file's own number of each row that the module gets. */
  rowNumbers: number[];
  /** The lines of the table `passed_over`. */
  passedOver: string;
  /** What the journal and an approver are shown: the other fields, with the file's name and mapping for the rows. */
  shownParams: string;
};

/** A file's table before any column is mapped. `rows` are its first three, cell by cell. */
export type SheetPreview = {
  sheets: string[];
  sheet?: string;
  header: number;
  columns: string[];
  rows: string[][];
};
