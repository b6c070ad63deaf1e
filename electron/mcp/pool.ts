import { resolve } from 'node:path';
import { isSafeNumber, parse as parseLosslessly } from 'lossless-json';
import { z } from 'zod';
import type { Input } from '../../shared/api/index.ts';
import { answerMembers, succeeded } from '../../shared/call/agentView.ts';
import { isRecord } from '../../shared/registry/fields.ts';
import { limits } from '../../shared/util/limits.ts';
import {
  type AgentReply,
  callArguments,
  type Desk,
  deliverCall,
  paramsJson,
  prepareCall,
} from '../client/agentCall.ts';
import { readArguments } from '../client/readArguments.ts';
import { parseSource, readSource, refuse, requireOne } from '../client/sources.ts';
import { toRefusal } from '../core/store/toRefusal.ts';

const POOL_ERROR = 'pool is required - a list of steps, each with unit and command.';

export const poolArguments = z.strictObject({
  pool: z
    .array(z.unknown().meta({ type: 'object' }), { error: POOL_ERROR })
    .optional()
    .describe('{name?, unit, command, params?, params_source?, into?, debug?} each'),
  pool_source: z.string().optional().describe('JSON file with that list'),
});

const stepArguments = callArguments
  .omit({ files: true, files_source: true })
  .extend({ name: z.string().max(100).default('') });

type Step = z.infer<typeof stepArguments> & { request: Input<'tools.run'> };

/** The `detail` of each finished step as JSON text, by its name in lower case. */
type Details = Map<string, string>;

async function listedSteps(
  { baseFolder }: Desk,
  { pool, pool_source }: z.infer<typeof poolArguments>,
): Promise<unknown[]> {
  requireOne('pool', pool, pool_source);
  if (pool_source === undefined) return pool ?? [];
  const path = resolve(baseFolder, pool_source);
  const steps = parseSource(await readSource(path), path);
  return Array.isArray(steps) ? steps : refuse(`${path} holds no list of steps - write a JSON list.`);
}

/** Every step is checked, and its file read, before the first one runs. */
async function checkSteps(desk: Desk, listed: readonly unknown[]): Promise<Step[]> {
  if (listed.length === 0) refuse(POOL_ERROR);
  if (listed.length > limits.poolSteps)
    refuse(`A pool holds ${limits.poolSteps} steps at most - split it, or use a command that takes rows.`);
  const steps: Step[] = [];
  const names = new Set<string>();
  let characters = 0;
  for (const [index, given] of listed.entries()) {
    const num = index + 1;
    if (!isRecord(given)) refuse(`Step ${num} is not an object - write it as {"unit": …, "command": …}.`);
    if (!given.unit || !given.command) refuse(`Step ${num} needs unit and command - tool_list shows them.`);
    if (given.files || given.files_source) refuse(`Step ${num} carries files - send them with tool_run.`);
    const step = readArguments(stepArguments, given, `Step ${num}: `);
    if (step.name.includes('.'))
      refuse(`The name of step ${num} carries a dot - a dot parts a step's name from its field.`);
    if (names.has(step.name.toLowerCase())) refuse(`Two steps are named [${step.name}] - give each its own name.`);
    if (step.name) names.add(step.name.toLowerCase());
    const request = await prepareCall(desk, step);
    characters += request.params?.length ?? 0;
    if (characters > limits.paramsBytes * 4)
      refuse(`The fields of steps 1 to ${num} are too large together - split the pool.`);
    if (step.params_source !== undefined) step.params = parseSource(request.params ?? '', step.params_source);
    steps.push({ ...step, request });
  }
  return steps;
}

function lookUp(reference: string, details: Details): unknown {
  const [name = '', ...path] = reference.slice(1).split('.');
  const detail = details.get(name.toLowerCase());
  if (detail === undefined || path.length === 0) return reference;
  // An id past 2^53 goes on as text, which every type of field takes without rounding.
  let value = parseLosslessly(detail, undefined, (digits) =>
    isSafeNumber(digits, { approx: true }) ? Number(digits) : digits,
  );
  for (const key of path) {
    if (
      typeof value !== 'object' ||
      value === null ||
      !Object.hasOwn(value, key) ||
      (Array.isArray(value) && key === 'length')
    ) {
      refuse(`${reference} names a field the detail of that step does not have.`);
    }
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

function resolved(value: unknown, details: Details, depth = 0): unknown {
  if (typeof value === 'string') return value.startsWith('@') ? lookUp(value, details) : value;
  if (typeof value !== 'object' || value === null || depth > limits.paramsDepth) return value;
  if (Array.isArray(value)) return value.map((item) => resolved(item, details, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolved(item, details, depth + 1)]));
}

async function runStep(
  desk: Desk,
  step: Step,
  num: number,
  details: Details,
  signal: AbortSignal,
): Promise<{ members: string; isDone: boolean }> {
  try {
    signal.throwIfAborted();
    const mayRefer = details.size > 0 && step.request.params?.includes('"@');
    const request = mayRefer ? { ...step.request, params: paramsJson(resolved(step.params, details)) } : step.request;
    const { outcome, view } = await deliverCall(desk, request, { into: step.into, filePrefix: `step${num}.`, signal });
    if (outcome.kind === 'answer' && step.name) details.set(step.name.toLowerCase(), outcome.detail);
    return { members: answerMembers(outcome, view), isDone: succeeded(outcome) };
  } catch (error) {
    return { members: `"result":false,"message":${JSON.stringify(toRefusal(error).message)}`, isDone: false };
  }
}

/** Runs steps in order as plain calls. The first refusal or crash stops the pool, and nothing is rolled back. */
export async function runPool(
  desk: Desk,
  given: z.infer<typeof poolArguments>,
  signal: AbortSignal,
): Promise<AgentReply> {
  const started = performance.now();
  const steps = await checkSteps(desk, await listedSteps(desk, given));
  const details: Details = new Map();
  const answers: string[] = [];
  let result = true;
  for (const [index, step] of steps.entries()) {
    const { members, isDone } = await runStep(desk, step, index + 1, details, signal);
    const head = JSON.stringify({ num: index + 1, name: step.name, unit: step.unit, command: step.command });
    answers.push(`${head.slice(0, -1)},${members}}`);
    result = isDone;
    if (!result) break;
  }
  return {
    text: `{"result":${result},"steps":[${answers}],"time":{"trip":${Math.round(performance.now() - started)}}}`,
    isError: !result,
  };
}
