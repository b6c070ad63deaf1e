import type { Method, Output } from '../../../shared/api/index.ts';
import type { UndoResult } from '../../../shared/api/undo.ts';
import type { Effects, Outcome, PoolOutcome } from '../../../shared/call/outcome.ts';
import { withHostsOnly } from '../../../shared/web/requests.ts';
import { changesForAgent, conflictForAgent } from '../../../shared/writes/forAgent.ts';

function effectsForAgent<T extends Effects>(effects: T): T {
  const { written, rehearsal, waiting } = effects;
  return {
    ...effects,
    ...(effects.web && { web: withHostsOnly(effects.web) }),
    ...(written && { written: changesForAgent(written) }),
    ...(rehearsal && { rehearsal: changesForAgent(rehearsal) }),
    ...(waiting?.changes && { waiting: { ...waiting, changes: changesForAgent(waiting.changes) } }),
  };
}

function outcomeForAgent({ inspection: _, ...outcome }: Outcome): Outcome {
  return effectsForAgent(outcome);
}

function poolForAgent(pool: PoolOutcome): PoolOutcome {
  return effectsForAgent({ ...pool, steps: pool.steps.map(outcomeForAgent) });
}

function undoForAgent(undo: UndoResult): UndoResult {
  const { changes, conflicts } = undo;
  return { ...effectsForAgent(undo), changes: changesForAgent(changes), conflicts: conflicts.map(conflictForAgent) };
}

/** The methods that are open to agents and whose results hold recorded rows. A history is cut down by `thingHistory/sight.ts`. */
const FILTERS: { [M in Method]?: (result: Output<M>) => Output<M> } = {
  'tools.run': outcomeForAgent,
  'tools.pool': poolForAgent,
  'approvals.status': (status) => ({
    ...status,
    ...(status.outcome && { outcome: outcomeForAgent(status.outcome) }),
    ...(status.pool && { pool: poolForAgent(status.pool) }),
    ...(status.undo && { undo: undoForAgent(status.undo) }),
  }),
  'undo.run': undoForAgent,
};

/** What a result is cut down to before it leaves the core for an agent, whose key reaches the API as well as MCP. */
export function forAgent(method: string, result: unknown): unknown {
  const filter = FILTERS[method as Method] as ((result: unknown) => unknown) | undefined;
  return filter ? filter(result) : result;
}
