import { requireRight } from '../../../shared/access/rights.ts';
import { UNDO } from '../../../shared/api/activity.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import type { UndoResult } from '../../../shared/api/undo.ts';
import type { HeldBy } from '../../../shared/call/outcome.ts';
import { messageOf, Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { type Changes, countsOf, isUnchanged, NO_CHANGES, sizeOf } from '../../../shared/writes/changes.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { logError } from '../../base/log.ts';
import type { CallStart } from '../activity/callRows.ts';
import type { Journal } from '../activity/journal.ts';
import { type Queryable, sql } from '../database/sql.ts';
import { Gate, type GateContext, refusalOf } from '../guards/gate.ts';
import { isAnyMarked } from '../guards/guards.ts';
import { hold } from '../guards/requests.ts';
import { waitsForApproval } from '../guards/wordings.ts';
import { isWorkspace } from '../locks/locks.ts';
import { withTables } from '../locks/withTables.ts';
import type { PhpPool } from '../php/pool.ts';
import { Halt } from '../sql/session.ts';
import { bareName, isRegistryTable } from '../sql/tableNames.ts';
import { readTriggers } from '../sql/triggers.ts';
import type { Context } from '../store/context.ts';
import { requireLiveFolder } from '../store/store.ts';
import type { ThingIndex } from '../things/thingIndex.ts';
import { writeRecordedFiles } from '../writes/files.ts';
import { Ledger } from '../writes/ledger.ts';
import { PeopleRule } from '../writes/peopleRule.ts';
import { changesOf, FIRST_PAGE, type Page, pageFor } from '../writes/summary.ts';
import { type Kept, withRecord } from '../writes/withRecord.ts';
import { type Chosen, chooseCalls, type UndoSubject } from './chooseCalls.ts';
import { Marks, type Picker } from './marks.ts';
import { triggersFired } from './noteTriggers.ts';
import type { Recovery } from './recovery.ts';
import { restoreCalls, type UndoWriting } from './restoreCalls.ts';
import { showConflicts, showPlan } from './showPlan.ts';
import { requireMayUndo, type UndoRules } from './undoRights.ts';
import type { WayBack } from './wayBack.ts';
import { say } from './wordings.ts';

export type UndoParts = UndoRules & { php: PhpPool; journal: Journal; recovery: Recovery; thingIndex: ThingIndex };

type UndoContext = Context<UndoParts> & GateContext;

type UndoRequest = { of: UndoSubject; only?: ThingId[]; rehearse: boolean; skipConflicts: boolean | string[] };

/** Is written in the transaction that makes an undo final. */
type Also = (db: Queryable, result: UndoResult) => Promise<void>;

function startOf({ caller, approver, requestId }: UndoContext, { ids }: Chosen): CallStart {
  const { userId, door, client, conversation } = caller;
  const params = JSON.stringify({ calls: ids });
  const start = { callerId: userId, userId, door, client, conversation, params, attachments: 0, rehearsed: false };
  return { ...start, approver, requestId, at: Date.now(), unit: '', command: UNDO };
}

function ledgerFor(context: UndoContext, chosen: Chosen): Ledger {
  const ledger = new Ledger(context.store, startOf(context, chosen));
  Object.assign(ledger.record.notes, { scopes: chosen.stored.notes.scopes, commands: chosen.commands });
  return ledger;
}

/** An agent picks the rows of its SQL freely, so their names and values would show it hidden columns. */
function pageOf({ actor, caller }: UndoContext, commands: readonly string[]): Page {
  return caller.isAgent && commands.includes(SQL_EXECUTE) ? undefined : pageFor(actor);
}

/** Plans the undo and, given a ledger, writes it unless a conflict is in the way. */
async function restore(
  context: UndoContext,
  { calls, ids, stored, commands, callsNotKept }: Chosen,
  skipConflicts: UndoRequest['skipConflicts'],
  writing?: UndoWriting,
  page = pageOf(context, commands),
): Promise<{ result: UndoResult; way: WayBack; written?: Changes }> {
  const { store } = context;
  const recordIds = calls.map(({ id }) => id);
  const { plan, way, files, isWritten } = await restoreCalls(context, stored, recordIds, writing, skipConflicts);
  const { unrecorded } = stored.notes;
  const [{ all, chosen }, kept] = [way.thingCounts, way.keptThings().size];
  const found = {
    calls: ids,
    conflictCount: plan.conflictCount,
    conflicts: page ? await showConflicts(store, plan) : [],
    ...(page && !context.caller.isAgent && { conflictIds: plan.conflicts.ids }),
    things: { back: chosen - kept, kept, unchosen: all - chosen },
    ...(callsNotKept > 0 && { callsNotKept }),
  };
  if (!writing || !isWritten) {
    const changes = await showPlan(store, plan, files, unrecorded, page);
    return { result: { ...found, state: writing ? 'conflicts' : 'rehearsed', changes }, way };
  }
  await writeRecordedFiles(store, writing.ledger, files);
  const written = await changesOf(store, writing.ledger.record, page);
  const changes = { ...written, ...(unrecorded.length > 0 && { unrecorded }) };
  return { result: { ...found, state: 'done', changes }, way, written };
}

/** An undo that would meet a conflict is nothing to ask a person about. */
async function holdUndo(
  context: UndoContext,
  chosen: Chosen,
  only: UndoRequest['only'],
  heldBy: HeldBy,
  gate: Gate,
): Promise<UndoResult> {
  const { store, caller, journal } = context;
  const { result } = await restore(context, chosen, false, undefined, FIRST_PAGE);
  const conflicts = pageOf(context, chosen.commands) ? result.conflicts : [];
  const seen = { ...result, conflicts, changes: countsOf(result.changes) };
  if (result.conflictCount > 0) return { ...seen, state: 'conflicts' };
  const work = { undo: result.calls, only };
  const request = await hold(store, { work, caller }, { heldBy, changes: result.changes }, null);
  const message = waitsForApproval(request, heldBy, gate.maxRows, 'Nothing was changed');
  journal.record({ ...startOf(context, chosen), requestId: request, verdict: 'waiting', reason: message, ms: 0 });
  return { ...seen, state: 'waiting', waiting: { request, heldBy, changes: seen.changes, message } };
}

/** Which of the calls' things an undo has taken back, unless that is all of them. */
async function takenBy(
  way: WayBack,
  { stored: { only }, isPartial }: Chosen,
  { record }: Ledger,
): Promise<Picker | undefined> {
  if (!isPartial && way.keptThings().size === 0) return undefined;
  const fates = await way.fates(record.parts);
  // A thing has no fate where one call's change to it cancels another's.
  return ({ rows }) =>
    rows.every((row) => fates.get(row) !== false) && rows.some((row) => fates.get(row) ?? only?.has(row) ?? true);
}

async function write(
  context: UndoContext,
  chosen: Chosen,
  skipConflicts: UndoRequest['skipConflicts'],
  gate: Gate,
  also: Also | undefined,
): Promise<UndoResult> {
  const { store, actor } = context;
  const started = performance.now();
  const ledger = ledgerFor(context, chosen);
  let result: UndoResult | undefined;
  const requireOpen = async (rows: number): Promise<void> => {
    const decision = await gate.claim({ rows }, await ledger.connect());
    if (decision.action !== 'run')
      throw decision.action === 'refuse' ? refusalOf(decision) : new Refusal('busy', say.limitUsedUp);
  };
  const work = async (): Promise<Kept> => {
    await new PeopleRule(store, actor).requireAllowedIn(chosen.stored.parts, true);
    await ledger.open();
    const beforeStep = (): Promise<void> => requireOpen(chosen.size);
    const { result: restored, way, written } = await restore(context, chosen, skipConflicts, { ledger, beforeStep });
    result = restored;
    const end = { verdict: 'done', reason: '', ms: performance.now() - started } as const;
    if (!written) return { end, changes: NO_CHANGES };
    await requireOpen(sizeOf(written));
    const [marks, taken] = [new Marks(store, context.thingIndex), await takenBy(way, chosen, ledger)];
    const undone = chosen.calls.map(({ id }) => id);
    // A record that is still in memory has no number yet.
    if (ledger.id === undefined) await ledger.record.flush();
    if (ledger.id !== undefined) await marks.takeBack(undone, taken, ledger.id);
    return {
      end,
      changes: written,
      async also(db, effects) {
        await also?.(db, { ...restored, written: effects.written });
        if (ledger.id === undefined) return;
        await db.run(sql`
          UPDATE {DBNICK}_toolroom_call SET undoes = ${JSON.stringify(undone)}, is_partial = ${taken !== undefined} WHERE id = ${ledger.id}`);
        await marks.write(db);
      },
    };
  };
  const recorded = await withRecord(context, ledger, work, (error) => ({
    verdict: 'crashed',
    reason: messageOf(error),
    ms: performance.now() - started,
  }));
  if (!recorded.isKept || !recorded.effects.written) await gate.releaseShare().catch(logError);
  if (recorded.isKept)
    return { ...(result as UndoResult), written: recorded.effects.written, warning: recorded.effects.afterWriteError };
  const { error, left } = recorded;
  const why = wordingOf(error instanceof Halt ? (error.cause ?? error) : error);
  if (!left || !isUnchanged(left)) throw new Refusal('failed', say.undoBrokeOff(why));
  if (!(error instanceof Halt)) throw error;
  throw new Refusal(error.verdict === 'no_right' ? 'denied' : 'failed', say.nothingUndone(why));
}

/** Takes calls back as one. It is recorded like any call, and so can itself be undone. */
export async function undo(
  context: UndoContext,
  { of, only, rehearse, skipConflicts }: UndoRequest,
  also?: Also,
): Promise<UndoResult> {
  const { store, actor, caller, recovery } = context;
  await recovery.settle();
  const chosen = await chooseCalls(context, of, only);
  const { calls, stored } = chosen;
  await requireMayUndo(context, calls, chosen.commands);
  if (skipConflicts && caller.isAgent) throw new Refusal('denied', say.onlyPersonSkips);
  if (skipConflicts) requireRight(actor, 'saveModules');
  if (rehearse) return (await restore(context, chosen, skipConflicts)).result;

  // An undo writes what its calls did, the other way round, so their guards are its guards.
  const gate = new Gate(context, 'run');
  gate.asksFirst = gate.isGuarded && (await isAnyMarked(store, chosen.commands));
  const reversesPerson = calls.some(({ undoes, door, approver }) => undoes && (door !== 'mcp' || approver));
  const changesTools = stored.parts.some(({ table }) => isRegistryTable(store, table));
  const triggers = caller.isAgent ? await triggersFired((table) => readTriggers(store, table), stored.parts) : [];
  const decision = await gate.decideAfresh({
    rows: triggers.length > 0 ? Infinity : chosen.size,
    risk: reversesPerson ? 'personsUndo' : changesTools ? 'registry' : undefined,
  });
  if (decision.action === 'refuse') throw refusalOf(decision);
  if (decision.action === 'hold') return holdUndo(context, chosen, only, decision.heldBy, gate);
  if (stored.notes.files.length > 0) requireLiveFolder(store);
  // A workspace is locked by its own person for as long as they work in it.
  const tables = [...new Set(stored.parts.map(({ table }) => bareName(store, table)))].filter(
    (table) => !isWorkspace(table),
  );
  return withTables(store, actor.id, tables, async () => {
    if (triggers.length > 0) await gate.beforeIrreversible(async () => store.db);
    return write(context, chosen, skipConflicts, gate, also);
  });
}
