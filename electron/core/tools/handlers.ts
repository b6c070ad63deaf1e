import { z } from 'zod';
import { type Actor, requireRight } from '../../../shared/access/rights.ts';
import type { CallRequest, toolsApi } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import type { RowsUrl, SheetFile } from '../../../shared/sheets/mapping.ts';
import { limits } from '../../../shared/util/limits.ts';
import { Refusal, refuse } from '../../../shared/util/refusal.ts';
import type { CallEnd } from '../activity/callRows.ts';
import { toRefusal } from '../database/toRefusal.ts';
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
import { maskAddress } from '../web/mask.ts';
import { Visit } from '../web/visit.ts';
import { listTools } from './listTools.ts';

export type NotesRule = {
  requireNotesRead(store: Store, actor: Actor, digest: string, hasAny?: boolean): Promise<void>;
};

/** `admitCaller` adds the lookup. */
export type CallParts = EngineParts & NotesRule & Partial<Omit<CallLookup, 'actor'>>;

/** As much of a call as is read before its caller's rights are known. */
const callHead = z.object({ unit: z.string().max(200), command: z.string().max(200), params: z.string().catch('{}') });

type CallHead = z.infer<typeof callHead> & Partial<CallRequest>;

type Recording = Pick<EngineContext, 'journal' | 'caller' | 'web'>;

/** A call whose command never started still belongs in the journal, with the web requests that were made for it. */
function recordUnstarted(context: Recording, request: CallHead, end: Pick<CallEnd, 'verdict' | 'reason'>): void {
  const start = startOf(
    context,
    { files: [], rehearse: false, ...request },
    { ...request, unit: addressOf(request.unit) },
  );
  context.journal.record({ ...start, ...end, ms: 0, web: context.web?.listed });
}

function recordDenial(context: Recording, request: CallHead, error: unknown): void {
  if (error instanceof Refusal && error.code === 'denied')
    recordUnstarted(context, request, { verdict: 'no_right', reason: error.message });
}

/** Runs `work` on a file from the web. If that fails after a request, the journal gets the call and the request. */
async function recordingFailure<T>(context: Recording, request: CallHead, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!context.web?.listed) throw error;
    const refusal = toRefusal(error);
    const verdict = refusal.code === 'cancelled' ? 'cancelled' : 'bad_files';
    recordUnstarted(context, request, { verdict, reason: refusal.message });
    throw refusal;
  }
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

/**
 * Only for a command that the employee holds and that takes rows, so that a tool's hosts are no way to the web for others.
 * The `url` that it gives is masked, since the journal and an approver are shown it.
 */
async function fetchSheet(
  context: EngineContext,
  { signature }: CallLookup,
  { url, field }: Pick<RowsUrl, 'url' | 'field'>,
): Promise<SheetFile & { url: string }> {
  if (!signature?.command?.isGranted)
    throw new Refusal('denied', 'ACCESS_DENIED: a file is fetched only for a command that you hold. See tool_list.');
  fieldFor(signature.command.fields, field);
  const { name, content } = await download(context, signature.unit, url, limits.sheetBytes);
  return { name: name.slice(0, 300) || 'file', content, url: maskAddress(new URL(url), context.store.config) };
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
  const filled = await recordingFailure(visiting, request, async () => {
    const source = rowsUrl ? { ...rowsUrl, ...(await fetchSheet(visiting, lookup, rowsUrl)) } : rowsSource;
    return source ? withFileRows(request, source, command.fields, context.signal) : request;
  });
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
    const visiting = { ...context, web: new Visit() };
    // It changes nothing, so the journal lists its request as a rehearsal's.
    const request = { unit, command, params: '{}', rehearse: true };
    return recordingFailure(visiting, request, async () => {
      const file = await fetchSheet(visiting, await lookUpStep(context, request), source);
      const preview = await inWorker('preview', { ...source, ...file }, context.signal);
      recordUnstarted(visiting, request, { verdict: 'done', reason: '' });
      return { name: file.name, ...preview };
    });
  },
  'tools.pool': (pool, context) => context.php.admit(() => runPool(context, pool), context.signal),
};
