import { resolve } from 'node:path';
import { z } from 'zod';
import type { Input } from '../../shared/api/index.ts';
import { agentView, succeeded, tableFileName, type ViewContext } from '../../shared/call/agentView.ts';
import { contentProblem } from '../../shared/call/checkFields.ts';
import type { Outcome } from '../../shared/call/outcome.ts';
import { isRecord, ROUNDED_NUMBER } from '../../shared/registry/fields.ts';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';
import type { Client } from './client.ts';
import { readAttachments, readFilesSource, readParamsSource, requireOne } from './sources.ts';
import type { TableFolder } from './tableFolder.ts';

/** Where an agent, or a person at a terminal, stands when calling. */
export type Desk = {
  client: Client;
  tables: TableFolder;
  /** Relative paths start here. */
  baseFolder: string;
  /** When the caller asked, if that was well before the call is sent. */
  askedAt?: number;
};

export type AgentReply = { text: string; isError: boolean };

function requiredText(message: string): z.ZodString {
  return z.string({ error: message }).min(1, message).max(200);
}

const PARAMS_ERROR = 'params is an object of fields, such as {"id": 1}.';
const INTO_ERROR = 'into is the bare name of a job: letters, digits, - and _, with no path or dot.';

const jobName = z.string({ error: INTO_ERROR }).regex(/^[\p{L}\p{N}_-]{1,64}$/u, INTO_ERROR);

export const callArguments = z.strictObject({
  unit: requiredText('unit is required - the address of a tool, as tool_list shows it.').describe(
    'Address from tool_list',
  ),
  command: requiredText('command is required - one of the commands that tool_list shows.'),
  // Passed on as it came: a parsed copy would drop a field named __proto__ without a word.
  params: z
    .unknown()
    .refine((value): boolean => isRecord(value), PARAMS_ERROR)
    .meta({ type: 'object' })
    .optional()
    .describe('The fields'),
  params_source: z.string().optional().describe('JSON file with the fields, for bulk data'),
  files: z
    .array(z.unknown().meta({ type: 'object' }), {
      error: 'files is a list of entries, each with file, entity and elem_id.',
    })
    .optional()
    .describe('{file, entity, elem_id, kind_key?, real_name?} each'),
  files_source: z.string().optional().describe('JSON file with that list'),
  into: jobName.optional().describe('Also append the tables to this job'),
  debug: z.boolean().optional().describe('Count the SQL'),
  rehearse: z.boolean().optional().describe('Write nothing; report what would change'),
});

export type CallArguments = z.infer<typeof callArguments>;

export function paramsJson(params: unknown): string {
  try {
    // A number past a double's range was parsed as Infinity, which JSON would turn into null, an unnamed field.
    const text = JSON.stringify(params ?? {});
    return text.includes('null') && contentProblem(params) === ROUNDED_NUMBER
      ? JSON.stringify(params, keepInfinity)
      : text;
  } catch {
    throw new Refusal('invalid', `params ${contentProblem(params) ?? 'cannot be written as JSON'}.`);
  }
}

function keepInfinity(_key: string, value: unknown): unknown {
  return typeof value === 'number' && !Number.isFinite(value) ? Number.MAX_VALUE : value;
}

/** Reads the files that a call names. `typedParams` is JSON text that stands in for `params`. */
export async function prepareCall(
  { baseFolder }: Desk,
  given: CallArguments,
  typedParams?: string,
): Promise<Input<'tools.run'>> {
  const { unit, command, debug, rehearse, params_source, files_source } = given;
  requireOne('params', typedParams ?? given.params, params_source);
  requireOne('files', given.files, files_source);
  const params =
    params_source === undefined
      ? (typedParams ?? paramsJson(given.params))
      : await readParamsSource(resolve(baseFolder, params_source));
  const entries = files_source === undefined ? given.files : await readFilesSource(resolve(baseFolder, files_source));
  return { unit, command, debug, rehearse, params, files: entries && (await readAttachments(entries, baseFolder)) };
}

export type Delivery = { into?: string; filePrefix?: string; signal?: AbortSignal };

/** Runs a call, and writes its tables to files. */
export async function deliverCall(
  { client, tables, askedAt = Date.now() }: Desk,
  request: Input<'tools.run'>,
  { into, filePrefix = '', signal }: Delivery,
): Promise<{ outcome: Outcome; view: ViewContext }> {
  tables.prepare();
  const started = performance.now();
  const outcome = await client.call('tools.run', request, { signal });
  const tripMs = performance.now() - started;
  if (outcome.kind === 'crash') return { outcome, view: { tripMs, placeOf: () => ({ file: '' }) } };
  try {
    // A job only grows, so a rehearsal's rows, which never came to be, stay out of it.
    const job = outcome.rehearsal ? undefined : into;
    const places = new Map(
      outcome.tables.map((table) => [
        table,
        tables.write(filePrefix + tableFileName(outcome, table.name), table, job, askedAt),
      ]),
    );
    return { outcome, view: { tripMs, placeOf: (table) => places.get(table) ?? { file: '' } } };
  } catch (error) {
    throw new Refusal(
      'failed',
      `The command ran and answered [${outcome.message}], but its rows could not be written on this computer (${messageOf(error)}). Fix that before you call again.`,
    );
  }
}

/** One call as `tool_run` and `toolroom call` make it. */
export async function agentCall(
  desk: Desk,
  given: CallArguments,
  signal?: AbortSignal,
  typedParams?: string,
): Promise<AgentReply> {
  const { outcome, view } = await deliverCall(desk, await prepareCall(desk, given, typedParams), {
    into: given.into,
    signal,
  });
  return { text: agentView(outcome, view), isError: !succeeded(outcome) };
}
