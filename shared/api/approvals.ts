import { z } from 'zod';
import type { HeldBy, Outcome, PoolOutcome, Verdict } from '../call/outcome.ts';
import type { SourceReport } from '../sheets/mapping.ts';
import type { WebRequest } from '../web/requests.ts';
import type { Changes } from '../writes/changes.ts';
import type { Door } from './index.ts';
import { type MethodTable, returns } from './method.ts';
import type { Proposal, Published } from './proposals.ts';
import type { UndoResult } from './undo.ts';

/** `failed`: it was approved, and then refused or broken off. `revoked`: the key that asked has ended. */
export type RequestState = 'waiting' | 'approved' | 'failed' | 'declined' | 'expired' | 'revoked';

export type HeldStep = {
  /** What later steps of a pool call it in `@name.key`. */
  name?: string;
  unit: string;
  command: string;
  /** JSON text with password-like values masked. It does not parse when `isCut`. */
  params: string;
  isCut: boolean;
  /** The file that its rows came from. `params` then has its mapping, as `rows_source`. */
  source?: SourceReport;
  attachments: { name: string; bytes: number; entity: string; elemId: string }[];
};

/** A call, a pool or an undo that an agent asked for, and that a person must decide. */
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
  heldBy: HeldBy;
  /** Empty for an undo and a proposal. */
  steps: HeldStep[];
  /** The calls that it would undo. */
  undoes?: number[];
  proposal?: Proposal;
  /** It asks to run its steps at these times. */
  schedule?: { name: string; cron: string; timeZone: string };
  /** For an undo of just some things: how many. */
  onlyThings?: number;
  /** The journal's entry of the call that asked, and its conversation. */
  askedAs?: { call: number; conversation: string; topic?: string; door: Door };
  /** What really happened after the approval. `changes` is only what was foreseen; without `written` nothing changed. */
  ranAs?: { call: number; verdict: Verdict; reason: string; written?: Changes };
  /** Rows only for holders of the module-save right. Absent when it cannot be rehearsed, for the reason in `obstacle`. */
  changes?: Changes;
  obstacle?: string;
  /** Its requests to the web so far, and the one that it was stopped at. */
  web?: WebRequest[];
  /** The columns, as `table.column`, that get other values in every run, so that approval cannot compare them. */
  random?: string[];
  decidedBy?: string;
  reason?: string;
};

/** A request that has run has the answer of its call, pool or undo. */
export type RequestStatus = Pick<HeldRequest, 'id' | 'state' | 'decidedBy' | 'reason'> & {
  outcome?: Outcome;
  pool?: PoolOutcome;
  undo?: UndoResult;
  published?: Published;
  scheduled?: true;
  /** What it had sent to the web before it was held, which no decision takes back. */
  sent?: string[];
};

const id = z.int().positive();

export const approvalsApi = {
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
    input: z.strictObject({
      id,
      revision: z.int().default(1),
      /** Gives a proposal's new commands to the employee who asked. */
      grants: z.boolean().default(false),
    }),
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
    right: 'followCalls',
    input: z.strictObject({ id, waitSeconds: z.number().min(0).max(45).default(20) }),
    output: returns<RequestStatus>(),
  },
} satisfies MethodTable;
