import { z } from 'zod';
import type { Verdict } from '../call/outcome.ts';
import type { WebRequest } from '../web/requests.ts';
import type { Changes } from '../writes/changes.ts';
import type { CallLine } from '../writes/things.ts';
import type { HeldRequest } from './approvals.ts';
import type { Door } from './index.ts';
import { type MethodTable, returns } from './method.ts';

/** A call as the journal keeps it. */
export type JournalEntry = {
  id: number;
  /** Milliseconds since 1970. */
  at: number;
  /** Who made the request, and whom it ran as. */
  callerId: number;
  callerLogin: string;
  userId: number;
  login: string;
  door: Door;
  client: string;
  unit: string;
  command: string;
  /** JSON text with password-like values masked. It does not parse when `isCut`. */
  params: string;
  isCut: boolean;
  attachments: number;
  rehearsed: boolean;
  verdict: Verdict;
  reason: string;
  ms: number;
  /** Empty outside an agent's conversation. */
  conversation: string;
  /** The word that its agent gave the conversation, such as `prices-sept`. */
  topic?: string;
  /** The request that it became or ran as, in its present state. `ranAs` is the entry of the approved run. */
  request?: Pick<HeldRequest, 'id' | 'state' | 'decidedBy' | 'reason'> & { ranAs?: number };
  /** Who approved it, if a guard had held it. */
  approver: string;
  /** The counts of what it changed. */
  written?: Changes;
  web?: WebRequest[];
  /** What it did. It comes a moment after a large call, and never for one whose record was gone before it was read. */
  line?: CallLine;
  /** Its rows are still kept, so that it can be shown and undone. */
  isKept: boolean;
  /** For an undo: the calls that it took back. */
  undoes?: number[];
  /** It has been undone wholly. This is the undo that took the last of it. */
  undoneBy?: number;
  /** It has been undone in part: `stayed` of its `things` are still as it left them. `by` is the latest such undo. */
  partlyUndone?: { by: number; things: number; stayed: number };
  undoneByLogin?: string;
  /** For a step of a pool: the entry by which the whole pool is shown and undone. */
  poolId?: number;
  /** For a plain pool, whose steps each have a record of their own: those that wrote. */
  steps?: number[];
  /** The step itself succeeded, but its pool did not, and nothing of it stayed. */
  isTakenBack: boolean;
};

/** Whether a call's changes still stand. */
export type UndoState = Pick<JournalEntry, 'undoneBy' | 'undoneByLogin' | 'partlyUndone' | 'isTakenBack'>;

/** The `command` of the entries that hold the record of a whole pool and of an undo. Their `unit` is empty. */
export const POOL = 'tool_pool';
export const UNDO = 'tool_undo';

/** The calls of one stretch of time, which starts at `at`. */
export type ActivityBucket = { at: number; calls: number; refused: number; meanMs: number; maxMs: number };

/** Calls that ended badly in one way, on one command and, where a right was missing, for one employee. */
export type RefusalGroup = { count: number; latest: JournalEntry };

/** `undoable` counts the calls that undoing the conversation would take back, however long ago they were. */
export type Conversation = { topic?: string; calls: number; firstAt: number; lastAt: number; undoable: number };

/** A row of `oper_block`: this user has held this table since then, for an operation (a window) or none (a module). */
export type HeldTable = {
  table: string;
  userId: number;
  /** The holder's login; user 0 is `MELBIS SYSTEM`. */
  login: string;
  /** Empty outside an operation. */
  operation: string;
  since: string;
  ageSeconds: number;
};

const filter = z.strictObject({
  since: z.int().nonnegative().optional(),
  until: z.int().nonnegative().optional(),
  userId: z.int().optional(),
  door: z.string().max(10).optional(),
  unit: z.string().max(200).optional(),
  command: z.string().max(200).optional(),
  verdicts: z.array(z.string().max(20)).min(1).max(20).optional(),
  rehearsed: z.boolean().optional(),
  conversation: z.string().max(100).optional(),
  /** Only the calls that changed something, or are doing so. */
  hasWritten: z.boolean().optional(),
  id: z.int().optional(),
  /** Looked for in the fields, the reason and the client's name. */
  text: z.string().max(200).optional(),
});

export type ActivityFilter = z.infer<typeof filter>;

/** Whoever may save the registry or modules sees everyone's calls. The others see their own. */
export const activityApi = {
  'activity.calls': {
    right: 'signedIn',
    input: z.strictObject({
      filter: filter.default({}),
      /** The last entry of the page before. Pages run from the newest call back. */
      after: z.strictObject({ at: z.int(), id: z.int() }).optional(),
      limit: z.int().min(1).max(2000).default(100),
    }),
    output: returns<JournalEntry[]>(),
  },
  'activity.chart': {
    right: 'signedIn',
    input: z.strictObject({ filter: filter.required({ since: true }), stepMs: z.int().min(60_000) }),
    output: returns<ActivityBucket[]>(),
  },
  'activity.refusals': {
    right: 'signedIn',
    input: z.strictObject({ filter: filter.default({}) }),
    output: returns<RefusalGroup[]>(),
  },
  'activity.conversation': {
    right: 'signedIn',
    input: z.strictObject({ conversation: z.string().min(1).max(100) }),
    output: returns<Conversation>(),
  },
  /** A text that changes whenever anybody's call or undo writes. It tells nothing of what was written. */
  'activity.lastWrite': { right: 'signedIn', input: z.strictObject({}), output: returns<string>() },
  'activity.locks': {
    right: 'signedIn',
    input: z.strictObject({}),
    output: returns<HeldTable[]>(),
  },
  /** False when the lock was gone already. */
  'activity.releaseLock': {
    right: 'saveRegistry',
    writes: true,
    input: z.strictObject({ table: z.string().max(100), userId: z.int(), since: z.string().max(30) }),
    output: returns<boolean>(),
  },
} satisfies MethodTable;
