import { z } from 'zod';
import type { Verdict } from '../call/outcome.ts';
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
};

/** The calls of one stretch of time, which starts at `at`. */
export type ActivityBucket = { at: number; calls: number; refused: number; meanMs: number; maxMs: number };

/** Calls that ended badly in one way, on one command and, where a right was missing, for one employee. */
export type RefusalGroup = { count: number; latest: JournalEntry };

export type HeldTable = {
  table: string;
  userId: number;
  login: string;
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
  /** Looked for in the fields, the reason and the client's name. */
  text: z.string().max(200).optional(),
});

export type ActivityFilter = z.infer<typeof filter>;

/** Whoever may save the registry holds every command, and so sees everyone's calls. The others see their own. */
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
  'activity.locks': {
    right: 'signedIn',
    input: z.strictObject({}),
    output: returns<HeldTable[]>(),
  },
  /** False when the lock was gone already. */
  'activity.releaseLock': {
    right: 'saveRegistry',
    input: z.strictObject({ table: z.string().max(100), userId: z.int(), since: z.string().max(30) }),
    output: returns<boolean>(),
  },
} satisfies MethodTable;
