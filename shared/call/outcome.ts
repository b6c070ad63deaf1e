import type { SourceReport } from '../sheets/mapping.ts';
import type { WebRequest } from '../web/requests.ts';
import type { Changes, Written } from '../writes/changes.ts';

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
  /** The module wrote to a secret column, so its answer may tell a new password. */
  mayTellSecret?: true;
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
  /** Only in the journal: a command with an `apply` field was called without it, and said what it would do. */
  | 'asked_to_apply'
  | 'not_rehearsable'
  | 'not_read_only'
  /** Agents are paused, or the shop is locked or in its backup time. */
  | 'closed'
  | 'waiting'
  /** It was to do what a rehearsal had shown, and would have done something else. */
  | 'changed_since'
  | 'crashed'
  | 'timed_out'
  | 'cancelled'
  /** Only in the journal: it has written and is still at work, or its process died and its writes were taken back. */
  | 'running'
  | 'interrupted';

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

/** `isCountsOnlyForAgent`: a developer ran it as an employee whose own agent would get only the counts. */
export type Rehearsal = Changes & { isCountsOnlyForAgent?: boolean };

/**
 * Why an agent's job waits for a person: a guard, work that cannot be undone, an attachment that is no picture, video or
 * document, the undoing of a person's undo, a module's write to the registry, or a proposed tool or schedule.
 */
export type HeldBy =
  'askFirst' | 'maxRows' | 'unrecordable' | 'attachment' | 'personsUndo' | 'registry' | 'proposal' | 'schedule';

/** A call that a guard has held for a person to decide. It has changed nothing in the store. */
export type Waiting = { request: number; heldBy: HeldBy; changes?: Changes };

/** What a call or a whole pool has done to the store, would do, or waits to do. */
export type Effects = {
  written?: Written & Pick<Rehearsal, 'isCountsOnlyForAgent'>;
  rehearsal?: Rehearsal;
  /** Names the rehearsal's rows, for a run with `asPredicted`. */
  prediction?: string;
  waiting?: Waiting;
  /** Its requests to the web, for people. */
  web?: WebRequest[];
  /** Why the shop's pages may be stale. */
  afterWriteError?: string;
};

export type Outcome = (Answer | Crash) &
  Effects & {
    verdict: Verdict;
    /** The address and command as the registry spells them, where it has them. */
    unit: string;
    command: string;
    time: ServerTime;
    /** Bare names of the tables that the call really wrote. */
    changedTables: string[];
    inspection?: Inspection;
    /** For a call whose rows came from a file. */
    source?: SourceReport;
  };

/** A pool that is atomic, rehearsed or under a guard has its effects here. In any other, each step has its own, and `written` here sums them. */
export type PoolOutcome = Effects & {
  /** Those that ran. The pool stops after the first that fails. */
  steps: Outcome[];
  /** It stopped between two steps, since its time was up or its answers had grown too large. */
  stopped?: 'time' | 'size';
  /** What the agent must know of the pool as a whole, such as that its writes were taken back. */
  message?: string;
};

/** The `detail` of a pool of SQL steps. A select's rows are in its `data`, or in the answer's table that `table` names. */
export type QueryReport = {
  steps: ({ num: number; do: string; name?: string; table?: string; error?: string } & Record<string, unknown>)[];
  changed: string[];
  unlocked: string[];
};
