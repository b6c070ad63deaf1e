import type { HeldBy } from '../../../shared/call/outcome.ts';
import { countsOf } from '../../../shared/writes/changes.ts';
import { sql } from '../database/sql.ts';
import type { Gate } from '../guards/gate.ts';
import { type HeldWork, hold, type Shown } from '../guards/requests.ts';
import { waitsForApproval } from '../guards/wordings.ts';
import type { EngineContext } from './context.ts';
import type { Finished, Job } from './job.ts';
import { refusal } from './moduleReply.ts';
import type { Preview } from './runAsShown.ts';
import { poolStart } from './runLive.ts';
import { endOf, journalSteps, type Step } from './runStep.ts';
import type { Ran } from './runSteps.ts';

export function shownOf(heldBy: HeldBy, { rehearsed, prediction }: Preview): Shown {
  if (!prediction) return { heldBy, obstacle: rehearsed.obstacle };
  return { heldBy, changes: rehearsed.changes, ...(prediction.random?.length && { random: prediction.random }) };
}

/** The job's first step with this answer in the place of all that its steps said. */
export function answeredWith({ steps }: Ran, verdict: 'waiting' | 'closed' | 'changed_since', message: string): Step[] {
  return steps.slice(0, 1).map(({ request, outcome: { unit, command, time } }) => ({
    request,
    outcome: { ...refusal(verdict, message), unit, command, time, changedTables: [] },
    isBroken: false,
  }));
}

export function heldWorkOf({ caller, web }: EngineContext, job: Job): HeldWork {
  const work = 'call' in job ? { call: job.call } : { pool: { ...job.pool, seconds: undefined } };
  return { work, caller, fetched: web?.kept };
}

/** Makes a request of a job, and tells the agent so. `claim` says what has become of the store meanwhile. */
export async function holdJob(
  context: EngineContext,
  job: Job,
  gate: Gate,
  heldBy: HeldBy,
  preview: Preview,
  claim = 'Nothing was changed',
): Promise<Finished> {
  const shown = { ...shownOf(heldBy, preview), web: context.web?.listed };
  const request = await hold(context.store, heldWorkOf(context, job), shown, preview.prediction);
  const message = waitsForApproval(request, heldBy, gate.maxRows, claim);
  return {
    steps: answeredWith(preview.rehearsed, 'waiting', message),
    effects: { waiting: { request, heldBy, changes: shown.changes && countsOf(shown.changes) } },
  };
}

/** Enters a job that waits in the journal, with its request. One that began to write has its entry already. */
export async function journalHeld(
  context: EngineContext,
  job: Job,
  { steps, effects, entryId }: Finished,
): Promise<void> {
  const asking = { ...context, requestId: effects.waiting?.request };
  if (entryId !== undefined)
    await context.store.db.run(
      sql`UPDATE {DBNICK}_toolroom_call SET request_id = ${asking.requestId ?? null} WHERE id = ${entryId}`,
    );
  else if ('call' in job) journalSteps(asking, steps);
  else context.journal.record({ ...poolStart(asking, job.pool), ...endOf(steps[0] as Step), web: context.web?.listed });
}
