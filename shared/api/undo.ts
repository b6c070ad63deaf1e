import { z } from 'zod';
import type { Waiting } from '../call/outcome.ts';
import type { ChangedRow, Changes, Conflict, Written } from '../writes/changes.ts';
import type { JournalEntry } from './activity.ts';
import { type MethodTable, returns } from './method.ts';

export type UndoResult = {
  /** Only `done` has written anything. */
  state: 'done' | 'rehearsed' | 'conflicts' | 'waiting';
  /** The calls that it takes back, oldest first. */
  calls: number[];
  /** What goes back, without what conflicts. */
  changes: Changes;
  conflictCount: number;
  /** The first conflicts, for holders of the module-save right. */
  conflicts: Conflict[];
  /** The undo's own record, by which it can be undone. */
  written?: Written;
  /** For an agent's undo that a person must approve. */
  waiting?: Waiting & { message: string };
  /** Why the shop's pages may be stale. */
  warning?: string;
};

/** One call's change to one row. An added row has no `before`, and a removed one no `after`. */
export type RowEvent = Partial<ChangedRow> & { call: JournalEntry };

export type RecordLimits = { days: number; megabytes: number };

const callId = z.int().positive();

export const undoApi = {
  /** Rows come only to holders of the module-save right. `skip` pages through the rows of each kind. */
  'undo.changes': {
    right: 'signedIn',
    input: z.strictObject({ call: callId, skip: z.int().nonnegative().default(0) }),
    output: returns<Written>(),
  },
  /** Takes back the named calls, or every call of a conversation that has not been taken back yet. */
  'undo.run': {
    right: 'signedIn',
    forAgents: true,
    writes: 'ungated',
    input: z.strictObject({
      of: z.union([z.array(callId).min(1).max(5000), z.strictObject({ conversation: z.string().min(1).max(100) })]),
      rehearse: z.boolean().default(false),
      /** Leaves what conflicts as it is. It is a person's choice, and takes the module-save right. */
      skipConflicts: z.boolean().default(false),
    }),
    output: returns<UndoResult>(),
  },
  /** Newest first. `key` names the row by its key columns, such as `{"id": "7"}`. */
  'undo.rowHistory': {
    right: 'saveModules',
    input: z.strictObject({ table: z.string().max(64), key: z.record(z.string().max(64), z.string().max(1000)) }),
    output: returns<{ name?: string; events: RowEvent[]; hasMore: boolean }>(),
  },
  /** The tables that the kept records speak of, each with its key columns. */
  'undo.tables': {
    right: 'saveModules',
    input: z.strictObject({}),
    output: returns<{ table: string; key: string[] }[]>(),
  },
  'undo.limits': {
    right: 'signedIn',
    input: z.strictObject({}),
    output: returns<RecordLimits & { usedMegabytes: number }>(),
  },
  'undo.setLimits': {
    right: 'saveRegistry',
    writes: 'ungated',
    input: z.strictObject({ days: z.int().min(1).max(3650), megabytes: z.int().min(1).max(1_000_000) }).partial(),
    output: returns<RecordLimits>(),
  },
} satisfies MethodTable;
