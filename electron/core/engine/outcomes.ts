import { holds } from '../../../shared/access/rights.ts';
import { succeeded } from '../../../shared/call/agentView.ts';
import type { Effects, Outcome, PoolOutcome } from '../../../shared/call/outcome.ts';
import { withHostsOnly } from '../../../shared/web/requests.ts';
import { countsOf } from '../../../shared/writes/changes.ts';
import { withFileReport } from '../sheets/fileCall.ts';
import type { EngineContext } from './context.ts';
import type { Finished } from './job.ts';
import { refusal, withRemark } from './moduleReply.ts';
import type { Step } from './runStep.ts';
import type { CallLookup } from './signature.ts';

const ANSWER_HIDDEN = 'The owner wants to be asked before this runs, so its answer is shown only after approval';
const REASON_HIDDEN =
  'This step failed. Its reason may quote an answer that is shown only after approval: rehearse the step alone, with sample values';

function withoutAnswer(step: Step): Step {
  const { outcome } = step;
  const { verdict, unit, command, time, rehearsal } = outcome;
  const reason = outcome.kind === 'crash' ? outcome.text : outcome.message;
  const message = succeeded(outcome) ? ANSWER_HIDDEN : step.hasReferences ? REASON_HIDDEN : reason;
  const reply = outcome.kind === 'crash' ? { ...outcome, text: message } : refusal(verdict, message);
  const rest = { unit, command, time, changedTables: [], ...(rehearsal && { rehearsal: countsOf(rehearsal) }) };
  return {
    ...step,
    outcome: { ...reply, ...(succeeded(outcome) && { result: true }), ...rest, inspection: undefined },
  };
}

/** What an agent may know of a marked command before approval: whether it would work, or why not, and its counts. */
export function withoutAnswers(finished: Finished): Finished {
  const { rehearsal } = finished.effects;
  return {
    ...finished,
    steps: finished.steps.map(withoutAnswer),
    effects: rehearsal ? { rehearsal: countsOf(rehearsal) } : {},
  };
}

type Viewer = Pick<EngineContext, 'actor' | 'caller' | 'web'>;

/**
 * Rows are for the caller who may see them. An employee whom a developer stands in for might not. After SQL an agent
 * gets only counts, since a changed row is shown with its name, which may be a hidden column.
 */
function seenEffects({ actor, caller, web }: Viewer, { steps, effects }: Finished, employee = actor): Effects {
  const isSql = steps.some(({ outcome }) => outcome.unit === '');
  const seen = <T extends NonNullable<Effects['rehearsal']>>(changes: T): T =>
    holds(actor, 'saveModules') && !(isSql && caller.isAgent)
      ? { ...changes, isCountsOnlyForAgent: isSql || !holds(employee, 'saveModules') }
      : countsOf(changes);
  const { written, rehearsal } = effects;
  const requests = web?.listed;
  return {
    ...effects,
    ...(requests && { web: holds(actor, 'saveModules') ? requests : withHostsOnly(requests) }),
    ...(written && { written: seen(written) }),
    ...(rehearsal && { rehearsal: seen(rehearsal) }),
  };
}

export function callOutcome(context: Viewer, finished: Finished, lookup?: CallLookup): Outcome {
  const { steps, effects, remark } = finished;
  const { outcome, request } = steps[0] as Step;
  const changedTables = effects.written?.tables.map(({ table }) => table) ?? [];
  return {
    ...withFileReport(remark ? withRemark(outcome, remark) : outcome, request),
    ...seenEffects(context, finished, lookup?.actor),
    changedTables,
  };
}

export function poolOutcome(context: Viewer, finished: Finished): PoolOutcome {
  const { steps, stopped, remark } = finished;
  return { steps: steps.map(({ outcome }) => outcome), stopped, message: remark, ...seenEffects(context, finished) };
}
