import { z } from 'zod';
import type { Verdict } from '../call/outcome.ts';
import type { Wording } from '../util/refusal.ts';
import type { Changes } from '../writes/changes.ts';
import type { UndoState } from './activity.ts';
import type { HeldStep, RequestState } from './approvals.ts';
import { type MethodTable, returns } from './method.ts';
import { callRequest, poolRequest } from './tools.ts';

const name = z
  .string()
  .trim()
  .min(1)
  .max(80)
  .regex(/^\P{Cc}*$/u);
const cron = z.string().trim().min(1).max(200);
const call = callRequest.pick({ unit: true, command: true, params: true, rowsUrl: true });

/** A pool's steps are all or nothing. */
const work = z.union([z.strictObject({ call }), z.strictObject({ pool: poolRequest.pick({ steps: true }) })]);

export type ScheduledWork = z.infer<typeof work>;

export type NewSchedule = { name: string; cron: string; work: ScheduledWork };

export type ScheduleRun = {
  id: number;
  at: number;
  /** For a run that was held and then approved, it is the approved run's. */
  verdict: Verdict;
  /** What the call answered, if it did not succeed. */
  reason: string;
  /** What it answered, if it succeeded without waiting for approval. */
  answer?: string;
  /** Why the call was never made, such as a blocked employee or a file that could not be fetched. */
  problem?: Wording;
  /** Its entry in the journal. */
  call?: number;
  written?: Changes;
  undo?: UndoState;
  request?: { id: number; state: RequestState };
};

export type Schedule = {
  name: string;
  cron: string;
  userId: number;
  login: string;
  steps: HeldStep[];
  /** Null while it is paused. It is in the past while the run waits for its turn. */
  nextAt: number | null;
  lastRun?: ScheduleRun;
};

/** What runs schedules with no window open: `serve`, the process kept on a host, or `schedule run-due`. */
export type RunnerKind = 'server' | 'host' | 'cron';

export type Schedules = {
  schedules: Schedule[];
  timeZone: string;
  /** By the database's clock, which all runners go by. */
  now: number;
  /** Only those that have looked for due runs lately. */
  runners: { kind: RunnerKind; secondsAgo: number }[];
  /** Why due runs are put off just now. */
  closed?: Wording;
};

/** It failed, or needs a person. A run that somebody declined has had its answer. */
export function needsAttention({ verdict, request }: ScheduleRun): boolean {
  return verdict !== 'done' && verdict !== 'running' && request?.state !== 'declined';
}

/** People see and change their own schedules, and holders of the registry-save right everyone's. */
export const schedulesApi = {
  'schedules.list': { right: 'signedIn', input: z.strictObject({}), output: returns<Schedules>() },
  /** Gives the time of its first run. `userId` names another employee, and needs the rights to save modules and the registry. */
  'schedules.add': {
    writes: 'ungated',
    right: 'runTools',
    input: z.strictObject({
      name,
      cron,
      work,
      userId: z.int().positive().optional(),
      isPaused: z.boolean().default(false),
    }),
    output: returns<number | null>(),
  },
  'schedules.change': {
    writes: 'ungated',
    right: 'signedIn',
    input: z.strictObject({ name, cron: cron.optional(), isPaused: z.boolean().optional() }),
    output: returns<null>(),
  },
  'schedules.remove': {
    writes: 'ungated',
    right: 'signedIn',
    input: z.strictObject({ name }),
    output: returns<null>(),
  },
  /** One more run, under the same guards. It moves no due run. */
  'schedules.runNow': { writes: true, right: 'signedIn', input: z.strictObject({ name }), output: returns<null>() },
  /** Makes the runs that are due, everyone's, and gives their schedules as they are afterwards. */
  'schedules.runDue': {
    writes: 'ungated',
    right: 'saveRegistry',
    input: z.strictObject({}),
    output: returns<Schedule[]>(),
  },
  /** An agent's schedule waits for a person. Gives the request's number. */
  'schedules.propose': {
    writes: true,
    forAgents: true,
    right: 'runTools',
    input: z.strictObject({ name, cron, work: z.strictObject({ call }) }),
    output: returns<number>(),
  },
} satisfies MethodTable;
