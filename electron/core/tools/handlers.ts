import { z } from 'zod';
import { type Actor, requireRight } from '../../../shared/access/rights.ts';
import type { CallRequest, toolsApi } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import type { RowsUrl, SheetFile } from '../../../shared/sheets/mapping.ts';
import { limits } from '../../../shared/util/limits.ts';
import { Refusal, refuse } from '../../../shared/util/refusal.ts';
import type { EngineContext, EngineParts } from '../engine/context.ts';
import { runCall, runPool } from '../engine/runJob.ts';
import { lookUpStep, startOf } from '../engine/runStep.ts';
import { type CallLookup, lookUpCall } from '../engine/signature.ts';
import { readActor } from '../people/actor.ts';
import { fieldFor, withFileRows } from '../sheets/fileCall.ts';
import { inWorker } from '../sheets/inWorker.ts';
import type { Admission, Context, Handlers } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { download } from '../web/download.ts';
import { Visit } from '../web/visit.ts';
import { listTools } from './listTools.ts';

export type NotesRule = {
  requireNotesRead(store: Store, actor: Actor, digest: string, hasAny?: boolean): Promise<void>;
};

/** `admitCaller` adds the lookup. */
export type CallParts = EngineParts & NotesRule & Partial<Omit<CallLookup, 'actor'>>;

/** As much of a call as is read before its caller's rights are known. */
const callHead = z.object({ unit: z.string().max(200), command: z.string().max(200), params: z.string().catch('{}') });

/** A call that a missing right stopped still belongs in the journal. */
function recordDenial(
  context: Pick<EngineContext, 'journal' | 'caller'>,
  request: z.infer<typeof callHead> & Partial<CallRequest>,
  error: unknown,
): void {
  if (!(error instanceof Refusal) || error.code !== 'denied') return;
  const start = startOf(
    context,
    { files: [], rehearse: false, ...request },
    { ...request, unit: addressOf(request.unit) },
  );
  context.journal.record({ ...start, verdict: 'no_right', reason: error.message, ms: 0 });
}

/** Reads the command in the same round trip as its caller. */
export const admitCaller: Admission<EngineParts> = async (input, context, check) => {
  const head = callHead.safeParse(input).data;
  try {
    const lookup = await lookUpCall(context, context.caller.userId, head ?? { unit: '', command: '' });
    check(lookup.actor);
    return lookup;
  } catch (error) {
    if (head) recordDenial(context, head, error);
    throw error;
  }
};

export const toolsAdmissions = { 'tools.run': admitCaller };

function requireDeveloper({ actor, caller }: Context): void {
  if (caller.scope !== 'full')
    throw new Refusal('denied', "ACCESS_DENIED: an agent's key runs only saved code, as its own employee.");
  requireRight(actor, 'saveModules');
}

async function lookUpEmployee(context: Context<CallParts>, request: CallRequest): Promise<CallLookup> {
  const { actor, signature, guards, asksFirst = false } = context;
  const { asUserId = actor.id } = request;
  if (asUserId === actor.id && guards) return { actor, signature, guards, asksFirst };
  requireDeveloper(context);
  return lookUpStep(context, request, asUserId).catch((error: unknown) => {
    recordDenial(context, request, error);
    throw error;
  });
}

/** Only for a command that the employee holds and that takes rows, so that a tool's hosts are no way to the web for others. */
async function fetchSheet(
  context: EngineContext,
  { signature }: CallLookup,
  { url, field }: Pick<RowsUrl, 'url' | 'field'>,
): Promise<SheetFile> {
  if (!signature?.command?.isGranted)
    throw new Refusal('denied', 'ACCESS_DENIED: a file is fetched only for a command that you hold. See tool_list.');
  fieldFor(signature.command.fields, field);
  const { name, content } = await download(context, signature.unit, url, limits.sheetBytes);
  return { name: name.slice(0, 300) || 'file', content };
}

export async function runRequest(
  { notesRead, rowsSource, rowsUrl, ...request }: CallRequest,
  context: Context<CallParts>,
): Promise<Outcome> {
  if (rowsSource && rowsUrl) refuse('A call takes one spreadsheet: either a file or its address.');
  if (notesRead !== undefined)
    await context.requireNotesRead(context.store, context.actor, notesRead, context.hasCriticalNotes);
  if (Object.keys(request.unsaved).length > 0) {
    requireDeveloper(context);
    if (!request.rehearse)
      throw new Refusal('invalid', {
        en: 'Unsaved code can only be rehearsed. Save it to run it.',
        ru: 'Несохранённый код можно только репетировать. Чтобы выполнить его, сохраните.',
        uk: 'Незбережений код можна лише репетирувати. Щоб виконати його, збережіть.',
      });
  }
  const inspect = request.inspect && context.caller.scope === 'full';
  const lookup = await lookUpEmployee(context, request);
  const command = lookup.signature?.command;
  // A call that is going to be turned away has no file read for it.
  if (!command?.isGranted) return runCall(context, { ...request, inspect }, lookup);
  const visiting = { ...context, web: new Visit() };
  const source = rowsUrl ? { ...rowsUrl, ...(await fetchSheet(visiting, lookup, rowsUrl)) } : rowsSource;
  const filled = source ? await withFileRows(request, source, command.fields, context.signal) : request;
  return runCall(visiting, { ...filled, inspect }, lookup);
}

export const toolsHandlers: Handlers<typeof toolsApi, CallParts> = {
  'tools.list': ({ unit }, { store, actor }) => listTools(store, actor, unit),
  async 'tools.listAs'({ userId, unit }, { store }) {
    const employee = await readActor(store, userId);
    requireRight(employee, 'listTools');
    return listTools(store, employee, unit);
  },
  'tools.run': (request, context) => context.php.admit(() => runRequest(request, context), context.signal),
  async 'tools.previewUrl'({ unit, command, ...source }, context) {
    const file = await fetchSheet(context, await lookUpStep(context, { unit, command }), source);
    return { name: file.name, ...(await inWorker('preview', { ...source, ...file }, context.signal)) };
  },
  'tools.pool': (pool, context) => context.php.admit(() => runPool(context, pool), context.signal),
};
