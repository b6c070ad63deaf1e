/** A table of an answer: UTF-8, one JSON object a line, each line ended. Kept as bytes so that no digit is rounded. */
export type AnswerTable = { name: string; rows: number; jsonl: Uint8Array };

/** The five keys. `detail`, `files` and the values of `extra` are JSON text, exactly as PHP wrote it. */
export type Answer = {
  kind: 'answer';
  result: boolean;
  message: string;
  detail: string;
  tables: AnswerTable[];
  files: string;
  extra: [key: string, json: string][];
};

/** There is no answer, and the agent gets only this text. */
export type Crash = { kind: 'crash'; text: string };

/** How a call ended: which step refused it, or why it has no answer. */
export type Verdict =
  | 'done'
  | 'no_right'
  | 'unknown_tool'
  | 'unknown_command'
  | 'not_granted'
  | 'bad_fields'
  | 'bad_files'
  | 'module_refused'
  | 'not_rehearsable'
  | 'crashed'
  | 'timed_out'
  | 'cancelled';

/** Milliseconds, but for `sql`, which counts statements. */
export type ServerTime = { server: number; module?: number; sql?: number; sql_ms?: number };

export type SourcePlace = { file: string; line: number };

export type LoggedStatement = { sql: string; ms: number; rows: number; line: number; error?: string };

/** What only a holder of the module-save right sees of a call. */
export type Inspection = {
  statements: LoggedStatement[];
  /** Statements past the log's limit. */
  statementsLeftOut: number;
  printed: string;
  /** Innermost first; empty unless the module crashed. Files are named as in `units/`. */
  stack: (SourcePlace & { function: string })[];
};

export type RowValues = Record<string, string | null>;

export type RehearsedTable = {
  table: string;
  added: number;
  changed: number;
  removed: number;
  /** The first rows of each kind, for holders of the module-save right. */
  rows?: { added: RowValues[]; changed: { before: RowValues; after: RowValues }[]; removed: RowValues[] };
};

export type Rehearsal = {
  tables: RehearsedTable[];
  files: { written: number; removed: number };
  /** A developer ran it as an employee whose own agent would get only the counts. */
  isCountsOnlyForAgent?: boolean;
};

export type Outcome = (Answer | Crash) & {
  verdict: Verdict;
  /** The address and command as the registry spells them, where it has them. */
  unit: string;
  command: string;
  time: ServerTime;
  /** Bare names of the tables that the call really wrote. */
  changedTables: string[];
  /** Why the store's after-write command failed, if it did. */
  afterWriteError?: string;
  rehearsal?: Rehearsal;
  inspection?: Inspection;
};
