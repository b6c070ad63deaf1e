import { z } from 'zod';
import type { Outcome, PoolOutcome } from '../call/outcome.ts';
import type { Changes } from '../writes/changes.ts';
import { type MethodTable, returns } from './method.ts';

export type Guards = {
  isPaused: boolean;
  maxRows: number | null;
  /** The ids of the commands that are marked "ask first". */
  askFirst: number[];
};

/** `subject` is a command as `UNIT.Command`, or the new limit. */
export type GuardEvent = {
  id: number;
  /** Milliseconds since 1970. */
  at: number;
  author: string;
  action: 'ask' | 'noAsk' | 'maxRows' | 'noMaxRows' | 'pause' | 'resume';
  subject: string;
};

export type RequestState = 'waiting' | 'approved' | 'declined' | 'expired';

export type HeldStep = {
  /** What later steps of a pool call it in `@name.key`. */
  name?: string;
  unit: string;
  command: string;
  /** JSON text with password-like values masked. It does not parse when `isCut`. */
  params: string;
  isCut: boolean;
  attachments: { name: string; bytes: number; entity: string; elemId: string }[];
};

/** A call or a pool that an agent asked for, and that a person must decide. */
export type HeldRequest = {
  id: number;
  /** Grows each time an approval finds other rows than were shown, and the request waits again. */
  revision: number;
  state: RequestState;
  at: number;
  expiresAt: number;
  userId: number;
  login: string;
  client: string;
  heldBy: 'askFirst' | 'maxRows';
  steps: HeldStep[];
  /** Rows only for holders of the module-save right. Absent when it cannot be rehearsed, for the reason in `obstacle`. */
  changes?: Changes;
  obstacle?: string;
  decidedBy?: string;
  reason?: string;
};

/** An approved request has the answer of its call or its pool. */
export type RequestStatus = Pick<HeldRequest, 'id' | 'state' | 'decidedBy' | 'reason'> & {
  outcome?: Outcome;
  pool?: PoolOutcome;
};

const id = z.int().positive();
/** A command's id, or `UNIT.Command`. */
const commands = z.array(z.union([id, z.string().max(400)])).max(20_000);

export const guardsApi = {
  /** `waiting` counts the requests that the caller may decide, and `newestWaiting` is the id of the last. */
  'guards.get': {
    right: 'signedIn',
    input: z.strictObject({}),
    output: returns<Guards & { waiting: number; newestWaiting: number }>(),
  },
  'guards.set': {
    writes: 'ungated',
    right: 'saveRegistry',
    input: z
      .strictObject({ ask: commands, noAsk: commands, maxRows: z.int().min(0).nullable(), isPaused: z.boolean() })
      .partial(),
    output: returns<Guards>(),
  },
  'guards.log': { right: 'viewRegistry', input: z.strictObject({}), output: returns<GuardEvent[]>() },
  /** The waiting requests, oldest first, then the latest decided ones. */
  'approvals.list': { right: 'saveRegistry', input: z.strictObject({}), output: returns<HeldRequest[]>() },
  'approvals.attachment': {
    right: 'saveRegistry',
    input: z.strictObject({ id, index: z.int().nonnegative() }),
    output: returns<Uint8Array>(),
  },
  /** Comes back `waiting`, with nothing written, when the rows are no longer those of the `revision` that was shown. */
  'approvals.approve': {
    writes: true,
    right: 'saveRegistry',
    input: z.strictObject({ id, revision: z.int().optional() }),
    output: returns<RequestStatus>(),
  },
  'approvals.decline': {
    writes: 'ungated',
    right: 'saveRegistry',
    input: z.strictObject({ id, reason: z.string().max(1000).default('') }),
    output: returns<RequestStatus>(),
  },
  /** For the employee who asked. It waits up to `waitSeconds` for a decision. */
  'approvals.status': {
    forAgents: true,
    right: 'runTools',
    input: z.strictObject({ id, waitSeconds: z.number().min(0).max(45).default(20) }),
    output: returns<RequestStatus>(),
  },
} satisfies MethodTable;
