/** Values as people read them: cut when long, masked when they look like a password. */
export type RowValues = Record<string, string | null>;

/** Its key, and the columns that differ. `name` is what the shop calls the row. */
export type ChangedRow = { before: RowValues; after: RowValues; name?: string };

export type TableChanges = {
  table: string;
  added: number;
  changed: number;
  removed: number;
  /** The first rows of each kind, for holders of the module-save right. `key` is empty for a table that has none. */
  rows?: { key: string[]; added: RowValues[]; changed: ChangedRow[]; removed: RowValues[] };
};

export type FileChanges = {
  written: number;
  removed: number;
  /** The first paths of each kind under `files/`, for holders of the module-save right. */
  paths?: { written: string[]; removed: string[] };
};

/** What a rehearsal predicts, a real call records, an approval shows and an undo reverses. */
export type Changes = {
  tables: TableChanges[];
  files: FileChanges;
  /** What ran without a record, such as a trigger or a procedure. The call cannot be fully undone. */
  unrecorded?: string[];
};

/** The changes of a real call. `call` is its number in Activity. */
export type Written = Changes & { call: number };

/** Stands in `unrecorded` of every write by such a login. It is a doubt, and no reason to hold a call. */
export const UNSEEN_TRIGGERS = 'any triggers, which the database login cannot see without the TRIGGER privilege';

/** How many rows of each kind are shown at a time. */
export const PAGE_ROWS = 100;

export const NO_CHANGES: Changes = { tables: [], files: { written: 0, removed: 0 } };

export function rowCountOf(tables: readonly Record<'added' | 'changed' | 'removed', number>[]): number {
  return tables.reduce((sum, { added, changed, removed }) => sum + added + changed + removed, 0);
}

/** Rows and files together. */
export function sizeOf(changes: Changes): number {
  return rowCountOf(changes.tables) + changes.files.written + changes.files.removed;
}

export function isUnchanged(changes: Changes): boolean {
  return sizeOf(changes) === 0 && !changes.unrecorded;
}

export function countsOf<T extends Changes>(changes: T): T {
  const { written, removed } = changes.files;
  return { ...changes, tables: changes.tables.map(({ rows: _, ...counts }) => counts), files: { written, removed } };
}

/** Why a value, a row or a file cannot go back. */
export type ConflictKind =
  /** Someone has changed it since. */
  | 'changed'
  /** Someone has removed it since. */
  | 'removed'
  /** The call added it, and rows of `other` now refer to it. */
  | 'referred'
  /** Another row now has its key. */
  | 'taken'
  /** It would refer to a row of `other` that is gone, or lie inside its own branch. */
  | 'orphaned'
  /** Its table is gone or has lost a column. */
  | 'reshaped';

/** For a file, `table` is empty and `name` is its path. */
export type Conflict = {
  kind: ConflictKind;
  table: string;
  key: RowValues;
  name?: string;
  other?: string;
  /** For `changed`: what the undo would put back, what the call left, and what is there now. */
  values?: {
    column: string;
    before: string | null;
    after: string | null;
    now: string | null;
    /** In `changes.view`: the names of what the three point to. */
    names?: { before?: string; after?: string; now?: string };
  }[];
};

/** In the order of their worth as a row's name. */
export const NAMING_COLUMNS = ['name', 'login', 'real_name', 'key_name', 'code', 'skey'];

export function nameOf(row: RowValues): string | undefined {
  return NAMING_COLUMNS.map((name) => row[name])
    .find(Boolean)
    ?.slice(0, 255);
}
