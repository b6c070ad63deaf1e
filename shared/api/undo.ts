import { z } from 'zod';
import type { Waiting } from '../call/outcome.ts';
import type { Changes, Conflict, Written } from '../writes/changes.ts';
import { type MethodTable, returns } from './method.ts';

export type UndoResult = {
  /** Only `done` has written anything. */
  state: 'done' | 'rehearsed' | 'conflicts' | 'waiting';
  /** The calls that it takes back, oldest first. A pool stands for its steps. */
  calls: number[];
  /** What goes back, without what conflicts. */
  changes: Changes;
  conflictCount: number;
  /** The first conflicts, for holders of the module-save right. */
  conflicts: Conflict[];
  /** Names all the conflicts, for `skipConflicts`. For holders of the module-save right. */
  conflictIds?: string[];
  /** How many things go back, how many a conflict keeps, and how many `only` leaves out. Older stored answers lack it. */
  things?: { back: number; kept: number; unchosen: number };
  /** For a conversation: how many of its calls stay, since their records are no longer kept. */
  callsNotKept?: number;
  /** The undo's own record, by which it can be undone. */
  written?: Written;
  /** For an agent's undo that a person must approve. */
  waiting?: Waiting & { message: string };
  /** Why the shop's pages may be stale. */
  warning?: string;
};

export type RecordLimits = { days: number; megabytes: number };

const callId = z.int().positive();

export const thingId = z.strictObject({ table: z.string().max(64), id: z.string().min(1).max(4000) });

export const someThings = z.array(thingId).min(1).max(100_000);

/** Calls and pools by their numbers, or all that a conversation has done and that has not been taken back yet. */
export const undoSubject = z.union([
  z.array(callId).min(1).max(5000),
  z.strictObject({ conversation: z.string().min(1).max(100) }),
]);

export const undoApi = {
  /** Of a call that is partly undone, it takes back the rest. */
  'undo.run': {
    right: 'signedIn',
    forAgents: true,
    writes: 'ungated',
    input: z.strictObject({
      of: undoSubject,
      /** Takes back just these things. The others stay, and can be undone later. */
      only: someThings.optional(),
      rehearse: z.boolean().default(false),
      /**
       * Leaves what conflicts as it is. It is a person's choice, and takes the module-save right. Given the `conflictIds`
       * that the person saw, any other conflict writes nothing and comes back as `conflicts`.
       */
      skipConflicts: z.union([z.boolean(), z.array(z.string().max(20))]).default(false),
    }),
    output: returns<UndoResult>(),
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
