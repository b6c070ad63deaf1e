import { isUnchanged } from '../../../shared/writes/changes.ts';
import { leftNoTrace } from '../../../shared/writes/unseenTriggers.ts';
import type { Gate } from '../guards/gate.ts';
import { Halt } from '../sql/session.ts';
import { differingColumns, isAsPredicted, type Prediction, statementCheck } from '../writes/prediction.ts';
import { FIRST_PAGE } from '../writes/summary.ts';
import type { EngineContext } from './context.ts';
import type { Finished, Job } from './job.ts';
import { mayBeRandom } from './moduleJob.ts';
import { type Conditions, type LivePass, runLive } from './runLive.ts';
import { type Rehearsed, rehearse } from './runPass.ts';
import { journalSteps } from './runStep.ts';

/** What a person is to look at: a rehearsal, and its prediction unless it has an obstacle. */
export type Preview = { rehearsed: Rehearsed; prediction: Prediction | null };

/** A second rehearsal tells which columns get other values in every run. Most code gives no cause for one. */
export async function previewOf(
  context: EngineContext,
  job: Job,
  rehearsed: Rehearsed,
  isSuspect = false,
): Promise<Preview> {
  if (rehearsed.obstacle) return { rehearsed, prediction: null };
  const prediction = await rehearsed.prediction();
  const isSteady =
    isUnchanged(rehearsed.changes) ||
    !(isSuspect || rehearsed.steps.some(({ request, unit }) => mayBeRandom(context.store, unit, request)));
  if (isSteady) return { rehearsed, prediction };
  const random = differingColumns(prediction, await (await rehearse(context, job, undefined)).prediction());
  return { rehearsed, prediction: { ...prediction, random: [...(random ?? [])] } };
}

function stopUnless(isAsShown: boolean): void {
  if (!isAsShown) throw new Halt('changed_since', 'The rows have changed since they were shown');
}

/**
 * Runs a job that a person has seen, and keeps its writes only if they are those that were shown. Otherwise it gives a
 * new preview. Nothing unseen is written even for a moment: each statement is checked before it is sent or, where the
 * prediction does not allow that, the whole job is rehearsed first.
 */
export async function runAsShown(
  context: EngineContext,
  job: Job,
  gate: Gate,
  shown: Prediction,
  also?: Conditions['also'],
): Promise<Finished | Preview> {
  const run = async (isAllowed?: ReturnType<typeof statementCheck>): Promise<LivePass | undefined> => {
    const pass = await runLive(context, job, gate, FIRST_PAGE, {
      also,
      async checkWrite(write) {
        // A rehearsal cannot show either of these, and they could not be taken back.
        stopUnless(!('unrecordable' in write) && write.triggers.length === 0);
        if (isAllowed) stopUnless(await isAllowed(write));
      },
      checkPass: async (found) => stopUnless(isAsPredicted(shown, await found.prediction())),
    });
    if (pass.halt?.verdict !== 'changed_since' || !leftNoTrace(pass.left)) return pass;
    if ('pool' in job && pass.entryId !== undefined) journalSteps(context, pass.steps, pass.entryId);
    return undefined;
  };
  const checked = shown.isOneWriteARow ? await run(statementCheck(context.store, shown)) : undefined;
  if (checked) return checked;
  const fresh = await rehearse(context, job, FIRST_PAGE);
  // One that broke off predicts no change, whatever it would have done.
  if (fresh.obstacle || fresh.isBroken) return previewOf(context, job, fresh);
  const predicted = await fresh.prediction();
  // Where only new values differ, chance that the code did not show may be the cause.
  if (!isAsPredicted(shown, predicted))
    return previewOf(context, job, fresh, differingColumns(shown, predicted) !== undefined);
  return (await run()) ?? previewOf(context, job, await rehearse(context, job, FIRST_PAGE), true);
}
