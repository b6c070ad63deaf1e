import type { CallRequest, PoolRequest } from '../../../shared/api/tools.ts';
import { succeeded } from '../../../shared/call/agentView.ts';
import type { Answer, PoolOutcome, Verdict } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { limits } from '../../../shared/util/limits.ts';
import type { RefusalCode } from '../../../shared/util/refusal.ts';
import { toRefusal } from '../database/toRefusal.ts';
import type { EngineContext } from './context.ts';
import { crash } from './moduleReply.ts';
import { resolveReferences } from './poolReferences.ts';
import type { Step } from './runStep.ts';

export type Ran = { steps: Step[]; stopped?: PoolOutcome['stopped'] };

export function hasSucceeded({ steps, stopped }: Ran): boolean {
  return !stopped && steps.every(({ outcome }) => succeeded(outcome));
}

const VERDICTS: Partial<Record<RefusalCode, Verdict>> = {
  denied: 'no_right',
  invalid: 'bad_fields',
  cancelled: 'cancelled',
};

function failed(request: CallRequest, error: unknown): Step {
  const { code, message } = toRefusal(error);
  const reply = crash(message, VERDICTS[code] ?? 'crashed');
  const outcome = {
    ...reply,
    unit: addressOf(request.unit),
    command: request.command,
    time: { server: 0 },
    changedTables: [],
  };
  return { request, outcome, isBroken: false };
}

/** Runs a pool's steps in order, until one fails, the time is up, or the answers fill a message. */
export async function runSteps(
  { signal, onProgress }: EngineContext,
  { steps: listed, seconds = Infinity, rehearse }: PoolRequest,
  run: (request: CallRequest) => Promise<Step>,
): Promise<Ran> {
  const deadline = performance.now() + seconds * 1000;
  const answers = new Map<string, Answer>();
  const steps: Step[] = [];
  let bytes = 0;
  let longestMs = 0;
  for (const { name, ...given } of listed) {
    if (steps.length > 0 && performance.now() + longestMs > deadline) return { steps, stopped: 'time' };
    if (bytes > limits.answerBytes) return { steps, stopped: 'size' };
    const request = {
      ...given,
      rehearse: rehearse || given.rehearse,
      files: [],
      inspect: false,
      unsaved: {},
    };
    const attempt = async (): Promise<Step> => {
      signal?.throwIfAborted();
      const params = resolveReferences(request.params, answers);
      return { ...(await run({ ...request, params })), hasReferences: params !== request.params };
    };
    const step = await attempt().catch((error: unknown) => failed(request, error));
    const { outcome } = step;
    steps.push(step);
    longestMs = Math.max(longestMs, outcome.time.server);
    onProgress?.({ done: steps.length, total: listed.length });
    if (outcome.kind !== 'answer' || !outcome.result) break;
    if (name) answers.set(name.toLowerCase(), outcome);
    bytes += outcome.tables.reduce((sum, { jsonl }) => sum + jsonl.length, outcome.detail.length);
  }
  return { steps };
}
