import { z } from 'zod';
import type { Input } from '../../shared/api/index.ts';
import { agentView, succeeded, type TablePlace, tableFileName, type ViewContext } from '../../shared/call/agentView.ts';
import { contentProblem } from '../../shared/call/checkFields.ts';
import type { AnswerTable, Outcome } from '../../shared/call/outcome.ts';
import { isRecord, ROUNDED_NUMBER } from '../../shared/registry/fields.ts';
import { inMegabytes, limits } from '../../shared/util/limits.ts';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';
import type { Client } from './client.ts';
import type { KeptRows } from './keptRows.ts';
import { previewText, readRowsSource, rowsSourceArgument } from './rowsSource.ts';
import { readAttachments, readListSource, readParamsSource, requireOne } from './sources.ts';
import type { TableFolder } from './tableFolder.ts';

/** The caller's own files. Relative paths start at `baseFolder`. */
export type Disk = { baseFolder: string; tables: TableFolder };

/** What one call of an agent, or of a person at a terminal, has to work with. */
export type CallContext = {
  client: Client;
  /** Absent over HTTP, where a path would name a file on the server. */
  disk?: Disk;
  /** Absent at a terminal, which has no `tool_rows`. */
  rows?: KeptRows;
  /** Milliseconds since 1970. */
  askedAt: number;
};

/** `note` is a second block of text. */
export type AgentReply = { text: string; isError: boolean; note?: string };

function requiredText(message: string): z.ZodString {
  return z.string({ error: message }).min(1, message).max(200);
}

const PARAMS_ERROR = 'params is an object of fields, such as {"id": 1}.';
const INTO_ERROR = 'into is the bare name of a job: letters, digits, - and _, with no path or dot.';

const jobName = z.string({ error: INTO_ERROR }).regex(/^[\p{L}\p{N}_-]{1,64}$/u, INTO_ERROR);

const text = { type: 'string' };

const fileEntry = z.unknown().meta({
  type: 'object',
  properties: {
    file: text,
    content: { ...text, description: `Base64, ${inMegabytes(limits.inlineAttachmentBytes)} in all` },
    real_name: text,
    entity: text,
    elem_id: { type: 'integer' },
    kind_key: text,
  },
  additionalProperties: true,
});

export const callArguments = z.strictObject({
  unit: requiredText('unit is required - the address of a tool, as tool_list shows it.'),
  command: requiredText('command is required - one of the commands that tool_list shows.'),
  // Passed on as it came: a parsed copy would drop a field named __proto__ without a word.
  params: z
    .unknown()
    .refine((value): boolean => isRecord(value) || (typeof value === 'string' && /^\s*\{/.test(value)), PARAMS_ERROR)
    .meta({ type: 'object', additionalProperties: true })
    .optional(),
  params_source: z.string().optional(),
  files: z.array(fileEntry, { error: 'files is a list of entries, each with file, entity and elem_id.' }).optional(),
  files_source: z.string().optional(),
  rows_source: rowsSourceArgument.optional(),
  into: jobName.optional(),
  debug: z.boolean().optional(),
  rehearse: z.boolean().optional(),
});

export type CallArguments = z.infer<typeof callArguments>;

function paramsJson(params: unknown): string {
  if (typeof params === 'string') return params;
  try {
    // A number past a double's range was parsed as Infinity, which JSON would turn into null, an unnamed field.
    const json = JSON.stringify(params ?? {});
    return json.includes('null') && contentProblem(params) === ROUNDED_NUMBER
      ? JSON.stringify(params, keepInfinity)
      : json;
  } catch {
    throw new Refusal('invalid', `params ${contentProblem(params) ?? 'cannot be written as JSON'}.`);
  }
}

function keepInfinity(_key: string, value: unknown): unknown {
  return typeof value === 'number' && !Number.isFinite(value) ? Number.MAX_VALUE : value;
}

/** A call's fields as JSON text. */
export async function paramsOf(
  context: CallContext,
  { params, params_source }: Pick<CallArguments, 'params' | 'params_source'>,
): Promise<string> {
  requireOne('params', params, params_source);
  return params_source === undefined ? paramsJson(params) : readParamsSource(context.disk, params_source);
}

async function requestOf(context: CallContext, given: CallArguments): Promise<Input<'tools.run'>> {
  const { unit, command, debug, rehearse, files, files_source } = given;
  const params = await paramsOf(context, given);
  requireOne('files', files, files_source);
  const entries = files_source === undefined ? files : await readListSource(context.disk, files_source, 'entries');
  return { unit, command, debug, rehearse, params, files: entries && (await readAttachments(entries, context.disk)) };
}

export type Placing = { into?: string; fileName(table: string): string };

/** Puts tables where the caller can read them: in files, and with `tool_rows`. */
export async function placeTables(
  { disk, rows, askedAt }: CallContext,
  tables: readonly AnswerTable[],
  { into, fileName }: Placing,
): Promise<ViewContext['placeOf']> {
  // A conversation may begin by asking for the answer of an earlier one's request.
  if (tables.length > 0) disk?.tables.prepare();
  const call = tables.length > 0 ? await rows?.keep(tables) : undefined;
  const places = new Map<AnswerTable, TablePlace>(
    tables.map((table) => [table, { ...disk?.tables.write(fileName(table.name), table, into, askedAt), call }]),
  );
  return (table) => places.get(table) ?? {};
}

/** The call has run by now, so a failure to place its rows must not pass for a failure of the call. */
export async function viewOf(
  context: CallContext,
  outcome: Outcome,
  { into, filePrefix = '', tripMs }: { into?: string; filePrefix?: string; tripMs: number },
): Promise<{ outcome: Outcome; view: ViewContext }> {
  try {
    const placeOf = await placeTables(context, outcome.kind === 'answer' ? outcome.tables : [], {
      // A job only grows, so a rehearsal's rows, which never came to be, stay out of it.
      into: outcome.rehearsal ? undefined : into,
      fileName: (table) => filePrefix + tableFileName(outcome, table),
    });
    return { outcome, view: { tripMs, placeOf } };
  } catch (error) {
    const lost = `The command ran, but its rows could not be kept (${messageOf(error)}). Fix that before you call again.`;
    const afterWriteError = [outcome.afterWriteError, lost].filter(Boolean).join(' ');
    return { outcome: { ...outcome, afterWriteError }, view: { tripMs, placeOf: () => ({}) } };
  }
}

export async function replyOf(
  context: CallContext,
  ended: Outcome,
  options: { into?: string; tripMs: number },
): Promise<AgentReply> {
  const { outcome, view } = await viewOf(context, ended, options);
  return { text: agentView(outcome, view), isError: !succeeded(outcome) };
}

/** One call as `tool_run`, `tool_read` and `toolroom call` make it. */
export async function agentCall(context: CallContext, given: CallArguments, readOnly = false): Promise<AgentReply> {
  const request = await requestOf(context, given);
  const source = given.rows_source === undefined ? undefined : await readRowsSource(given.rows_source, context.disk);
  const { columns } = source ?? {};
  if (source && !columns) return { text: await previewText(context.client, source, given), isError: false };
  const mapped = source && columns && { ...source, columns };
  const rows = mapped && ('url' in mapped ? { rowsUrl: mapped } : { rowsSource: mapped });
  context.disk?.tables.prepare();
  const started = performance.now();
  const outcome = await context.client.call('tools.run', { ...request, ...rows, readOnly });
  return replyOf(context, outcome, { into: given.into, tripMs: performance.now() - started });
}
