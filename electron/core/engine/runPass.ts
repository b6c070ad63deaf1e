import { messageOf } from '../../../shared/util/refusal.ts';
import { type Changes, NO_CHANGES } from '../../../shared/writes/changes.ts';
import { Halt } from '../sql/session.ts';
import type { Progress } from '../web/visit.ts';
import type { FileWrite } from '../writes/files.ts';
import { type Prediction, predictionOf } from '../writes/prediction.ts';
import { changesOf, type Page } from '../writes/summary.ts';
import type { EngineContext } from './context.ts';
import type { Environment } from './environment.ts';
import type { Job } from './job.ts';
import { crash, haltReply } from './moduleReply.ts';
import { RehearsalEnvironment } from './rehearsalEnvironment.ts';
import { lookUpStep, runStep, type Step } from './runStep.ts';
import { hasSucceeded, type Ran, runSteps } from './runSteps.ts';

/** One pass through a job. `changes` are those that it made or would make, whether or not they stay. */
export type Pass = Ran & {
  changes: Changes;
  files: FileWrite[];
  prediction(): Promise<Prediction>;
  /** It broke off, or is an atomic pool that failed, so its writes must not stay. */
  isBroken: boolean;
  /** What ended it, if Toolroom did. */
  halt: Halt | undefined;
};

export type Rehearsed = Pass & {
  /** False where a real run would do no more than give the same answer. */
  hasActed: boolean;
  /** How many rows its statements wrote, counting a row each time. */
  rowsWritten: number;
  /** Why it does not show what a real run would do. */
  obstacle: string | undefined;
};

async function stepsOf(context: EngineContext, environment: Environment, job: Job): Promise<Ran> {
  if ('call' in job) {
    const lookup = job.lookup ?? (await lookUpStep(context, job.call));
    return { steps: [await runStep(context, environment, job.call, lookup)] };
  }
  return runSteps(context, job.pool, async (request) => {
    if (!request.rehearse || job.pool.rehearse)
      return runStep(context, environment, request, await lookUpStep(context, request));
    const { steps, changes } = await rehearse(context, { call: request }, undefined, 'rehearse', environment.progress);
    const step = steps[0] as Step;
    return { ...step, outcome: { ...step.outcome, rehearsal: changes }, isBroken: false };
  });
}

/** The same pass, with a last step that has failed after all. */
export function failedLate(pass: Pass, error: unknown): Pass {
  const last = pass.steps.at(-1) as Step;
  const { unit, command, time, inspection } = last.outcome;
  const halt = error instanceof Halt ? error : undefined;
  const name = `${unit}\\${command}`;
  const reply = halt ? haltReply(name, halt) : crash(`${name} failed: ${messageOf(error)}`);
  const outcome = { ...reply, unit, command, time, inspection, changedTables: [] };
  const steps = pass.steps.with(-1, { ...last, outcome, isBroken: true, halt });
  return { ...pass, steps, changes: NO_CHANGES, isBroken: true, halt };
}

/** Runs a job's steps, and works out what they have changed in their environment. */
export async function runPass(context: EngineContext, environment: Environment, job: Job, page: Page): Promise<Pass> {
  const { store } = context;
  const ran = await stepsOf(context, environment, job);
  const pass: Pass = {
    ...ran,
    changes: NO_CHANGES,
    files: [],
    prediction: () => predictionOf(store, [], [], []),
    isBroken: ran.steps.some(({ isBroken }) => isBroken) || ('pool' in job && job.pool.atomic && !hasSucceeded(ran)),
    halt: ran.steps.at(-1)?.halt,
  };
  if (pass.isBroken) return pass;
  try {
    const files = await environment.fileWrites();
    if (environment.record.isEmpty && files.length === 0) return pass;
    const { parts, notes } = environment.record;
    const changes = await changesOf(store, { parts, notes: { ...notes, files } }, page);
    return { ...pass, changes, files, prediction: () => predictionOf(store, parts, files, environment.insertIds) };
  } catch (error) {
    return failedLate(pass, error);
  }
}

/**
 * A pass that leaves the store as it is. In the mode `read` it is stopped at its first write. A step that is rehearsed
 * within a pool's pass goes on from that pass's `progress`.
 */
export async function rehearse(
  context: EngineContext,
  job: Job,
  page: Page,
  mode: 'rehearse' | 'read' = 'rehearse',
  progress?: Progress,
): Promise<Rehearsed> {
  await using environment = new RehearsalEnvironment(context, mode === 'rehearse', progress);
  const pass = await runPass(context, environment, job, page);
  const unrehearsable = pass.halt?.verdict === 'not_rehearsable' ? pass.halt.message : undefined;
  return {
    ...pass,
    hasActed: environment.hasActed || pass.files.length > 0,
    rowsWritten: environment.rowsWritten,
    obstacle: pass.stopped ? 'it takes too long, or its answers are too large' : unrehearsable,
  };
}
