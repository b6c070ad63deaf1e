import { z } from 'zod';
import type { Input } from '../../shared/api/index.ts';
import { effectsView, succeeded } from '../../shared/call/agentView.ts';
import type { PoolOutcome } from '../../shared/call/outcome.ts';
import { isRecord } from '../../shared/registry/fields.ts';
import { limits } from '../../shared/util/limits.ts';
import { refuse } from '../../shared/util/refusal.ts';
import { type AgentReply, type CallContext, callArguments, paramsOf } from '../client/agentCall.ts';
import { readArguments } from '../client/readArguments.ts';
import { readListSource, requireDisk, requireOne } from '../client/sources.ts';
import { fitReports, reportStep, type StepReport } from './poolReport.ts';

const POOL_ERROR = 'pool is required - a list of steps, each with unit and command.';
/** Most clients give up after a minute, with no word of what ran. */
const SECONDS = 50;

const stepArguments = callArguments
  .omit({ files_source: true, files: true, rows_source: true })
  .extend({ name: z.string().max(100).default('') });

const text = { type: 'string' };

const listedStep = z.unknown().meta({
  type: 'object',
  properties: { name: text, unit: text, command: text, params: { type: 'object', additionalProperties: true } },
  required: ['unit', 'command'],
  additionalProperties: true,
});

export const poolArguments = z.strictObject({
  pool: z.array(listedStep, { error: POOL_ERROR }).optional(),
  pool_source: z.string().optional(),
  atomic: z.boolean().optional().describe('All steps or none'),
  rehearse: z.boolean().optional(),
  seconds: z.number().min(0).max(3600).optional().describe(`Time to stop by; ${SECONDS} by default`),
});

type AskedStep = Input<'tools.pool'>['steps'][number] & { into?: string };

function isGiven(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** Every step is checked, and its file read, before the first one runs. */
async function readSteps(context: CallContext, listed: readonly unknown[]): Promise<AskedStep[]> {
  if (listed.length === 0) refuse(POOL_ERROR);
  if (listed.length > limits.poolSteps)
    refuse(`A pool holds ${limits.poolSteps} steps at most - split it, or use a command that takes rows.`);
  const steps: AskedStep[] = [];
  let characters = 0;
  for (const [index, given] of listed.entries()) {
    const num = index + 1;
    if (!isRecord(given)) refuse(`Step ${num} is not an object - write it as {"unit": …, "command": …}.`);
    if (!given.unit || !given.command) refuse(`Step ${num} needs unit and command - tool_list shows them.`);
    if (isGiven(given.files) || isGiven(given.files_source))
      refuse(`Step ${num} carries files - send them with tool_run.`);
    const { params_source, ...step } = readArguments(stepArguments, given, { lead: `Step ${num}: ` });
    if (step.into !== undefined) requireDisk(context.disk);
    const params = await paramsOf(context, { params: step.params, params_source });
    characters += params.length;
    if (characters > limits.paramsBytes * 4)
      refuse(`The fields of steps 1 to ${num} are too large together - split the pool.`);
    steps.push({ ...step, params });
  }
  return steps;
}

function stopNote({ stopped, steps: { length } }: PoolOutcome, isUndone: boolean): string | undefined {
  if (!stopped) return undefined;
  const why = stopped === 'time' ? 'its time was up' : 'its answers had grown too large';
  const next = isUndone
    ? 'Send a shorter pool, or more seconds if your client waits that long.'
    : `To go on, send steps ${length + 1} and after as a new pool, with values in place of their references to earlier steps.`;
  return `The pool stopped after step ${length}, since ${why}. ${next}`;
}

export async function poolReply(
  context: CallContext,
  pool: PoolOutcome,
  { steps = [], isWhole = false, tripMs }: { steps?: readonly AskedStep[]; isWhole?: boolean; tripMs: number },
): Promise<AgentReply> {
  const result = !pool.stopped && !pool.waiting && pool.steps.length >= steps.length && pool.steps.every(succeeded);
  const isTakenBack = pool.rehearsal || (isWhole && !result);
  const reports: StepReport[] = [];
  for (const [at, outcome] of pool.steps.entries()) {
    const step = steps[at] ?? {};
    reports.push(await reportStep(context, outcome, isTakenBack ? { ...step, into: undefined } : step, at + 1));
  }
  const { shown, more } = await fitReports(context, reports);
  const message = [stopNote(pool, isWhole), pool.message].filter(Boolean).join(' ') || undefined;
  const rest = JSON.stringify({ message, ...more, ...effectsView(pool), time: { trip: Math.round(tripMs) } });
  return { text: `{"result":${result},"steps":[${shown}],${rest.slice(1)}`, isError: !result };
}

export async function runPool(context: CallContext, given: z.infer<typeof poolArguments>): Promise<AgentReply> {
  const { pool = [], pool_source, atomic, rehearse, seconds } = given;
  const started = performance.now();
  requireOne('pool', given.pool, pool_source);
  const listed = pool_source === undefined ? pool : await readListSource(context.disk, pool_source, 'steps');
  const steps = await readSteps(context, listed);
  context.disk?.tables.prepare();
  const request = { steps: steps.map(({ into, ...step }) => step), atomic, rehearse, seconds: seconds || SECONDS };
  const outcome = await context.client.call('tools.pool', request);
  return poolReply(context, outcome, { steps, isWhole: atomic || rehearse, tripMs: performance.now() - started });
}
