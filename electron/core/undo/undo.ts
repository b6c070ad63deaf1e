import { sumBy } from 'es-toolkit';
import { requireRight } from '../../../shared/access/rights.ts';
import { type JournalEntry, UNDO } from '../../../shared/api/activity.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import type { UndoResult } from '../../../shared/api/undo.ts';
import type { HeldBy } from '../../../shared/call/outcome.ts';
import { commandAddress } from '../../../shared/registry/registry.ts';
import { messageOf, Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { type Changes, countsOf, isUnchanged, NO_CHANGES, sizeOf } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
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
import { bareName } from '../sql/tableNames.ts';
import type { Context } from '../store/context.ts';
import { requireLiveFolder } from '../store/store.ts';
import { writeRecordedFiles } from '../writes/files.ts';
import { Ledger } from '../writes/ledger.ts';
import { PeopleRule } from '../writes/peopleRule.ts';
import { readRecord, type StoredRecord } from '../writes/storedRecord.ts';
import { changesOf, FIRST_PAGE, pageFor } from '../writes/summary.ts';
import { type Kept, withRecord } from '../writes/withRecord.ts';
import { chooseCalls, markUndone } from './chooseCalls.ts';
import type { Recovery } from './recovery.ts';
import { restoreCalls, type UndoWriting } from './restoreCalls.ts';
import { showConflicts, showPlan } from './showPlan.ts';
import { requireMayUndo, type UndoRules } from './undoRights.ts';
import { say } from './wordings.ts';

export type UndoParts = UndoRules & { php: PhpPool; journal: Journal; recovery: Recovery };

type UndoContext = Context<UndoParts> & GateContext;

type UndoRequest = { of: number[] | { conversation: string }; rehearse: boolean; skipConflicts: boolean };

type Chosen = { calls: JournalEntry[]; stored: StoredRecord; commands: string[] };

/** Is written in the transaction that makes an undo final. */
type Also = (db: Queryable, result: UndoResult) => Promise<void>;

function ledgerFor({ store, caller, approver }: UndoContext, { calls, stored, commands }: Chosen): Ledger {
  const { userId, door, client, conversation } = caller;
  const params = JSON.stringify({ calls: calls.map(({ id }) => id) });
  const start = { callerId: userId, userId, door, client, conversation, params, attachments: 0, rehearsed: false };
  const ledger = new Ledger(store, { ...start, approver, at: Date.now(), unit: '', command: UNDO });
  Object.assign(ledger.record.notes, { scopes: stored.notes.scopes, commands });
  return ledger;
}

/** Plans the undo and, given a ledger, writes it unless a conflict is in the way. */
async function restore(
  context: UndoContext,
  { calls, stored }: Chosen,
  skipConflicts: boolean,
  writing?: UndoWriting,
  page = pageFor(context.actor),
): Promise<{ result: UndoResult; written?: Changes }> {
  const { store } = context;
  const ids = calls.map(({ id }) => id);
  const { plan, files, isWritten } = await restoreCalls(context, stored, ids, writing, skipConflicts);
  const { unrecorded } = stored.notes;
  const found = {
    calls: ids,
    conflictCount: plan.conflictCount,
    conflicts: page ? await showConflicts(store, plan) : [],
  };
  if (!writing || !isWritten) {
    const changes = await showPlan(store, plan, files, unrecorded, page);
    return { result: { ...found, state: writing ? 'conflicts' : 'rehearsed', changes } };
  }
  await writeRecordedFiles(store, writing.ledger, files);
  const written = await changesOf(store, writing.ledger.record, page);
  const changes = { ...written, ...(unrecorded.length > 0 && { unrecorded }) };
  return { result: { ...found, state: 'done', changes }, written };
}

/** An undo that would meet a conflict is nothing to ask a person about. */
async function holdUndo(context: UndoContext, chosen: Chosen, heldBy: HeldBy, gate: Gate): Promise<UndoResult> {
  const { store, caller, actor } = context;
  const { result } = await restore(context, chosen, false, undefined, FIRST_PAGE);
  const seen = { ...result, conflicts: pageFor(actor) ? result.conflicts : [], changes: countsOf(result.changes) };
  if (result.conflictCount > 0) return { ...seen, state: 'conflicts' };
  const request = await hold(
    store,
    { work: { undo: result.calls }, caller },
    { heldBy, changes: result.changes },
    null,
  );
  const message = waitsForApproval(request, heldBy, gate.maxRows, 'Nothing was changed');
  return { ...seen, state: 'waiting', waiting: { request, heldBy, changes: seen.changes, message } };
}

async function write(
  context: UndoContext,
  chosen: Chosen,
  skipConflicts: boolean,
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
    const beforeStep = (): Promise<void> => requireOpen(sizeOfCalls(chosen.calls));
    const { result: restored, written } = await restore(context, chosen, skipConflicts, { ledger, beforeStep });
    result = restored;
    const end = { verdict: 'done', reason: '', ms: performance.now() - started } as const;
    if (!written) return { end, changes: NO_CHANGES };
    await requireOpen(sizeOf(written));
    return {
      end,
      changes: written,
      async also(db, effects) {
        await also?.(db, { ...restored, written: effects.written });
        if (ledger.id === undefined) return;
        await db.run(
          sql`UPDATE {DBNICK}_toolroom_call SET undoes = ${JSON.stringify(restored.calls)} WHERE id = ${ledger.id}`,
        );
        await markUndone(db, restored.calls, ledger.id);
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

function sizeOfCalls(calls: readonly JournalEntry[]): number {
  return sumBy(calls, ({ written }) => (written ? sizeOf(written) : 0));
}

/** Takes calls back as one. It is recorded like any call, and so can itself be undone. */
export async function undo(
  context: UndoContext,
  { of, rehearse, skipConflicts }: UndoRequest,
  also?: Also,
): Promise<UndoResult> {
  const { store, actor, caller, recovery } = context;
  await recovery.settle();
  const calls = await chooseCalls(store, actor, of);
  const stored = await readRecord(
    store.db,
    calls.map(({ id }) => id),
  );
  const own = calls
    .filter(({ unit, command }) => unit || command === SQL_EXECUTE)
    .map(({ unit, command }) => commandAddress(unit, command));
  const chosen = { calls, stored, commands: [...new Set([...own, ...stored.notes.commands])] };
  await requireMayUndo(context, calls, chosen.commands);
  if (skipConflicts && caller.isAgent) throw new Refusal('denied', say.onlyPersonSkips);
  if (skipConflicts) requireRight(actor, 'saveModules');
  if (rehearse) return (await restore(context, chosen, skipConflicts)).result;

  // An undo writes what its calls did, the other way round, so their guards are its guards.
  const gate = new Gate(context, 'run');
  gate.asksFirst = gate.isGuarded && (await isAnyMarked(store, chosen.commands));
  const reversesPerson = calls.some(({ undoes, door, approver }) => undoes && (door !== 'mcp' || approver));
  const decision = await gate.decideAfresh({
    rows: sizeOfCalls(calls),
    risk: reversesPerson ? 'personsUndo' : undefined,
  });
  if (decision.action === 'refuse') throw refusalOf(decision);
  if (decision.action === 'hold') return holdUndo(context, chosen, decision.heldBy, gate);
  if (stored.notes.files.length > 0) requireLiveFolder(store);
  // A workspace is locked by its own person for as long as they work in it.
  const tables = [...new Set(stored.parts.map(({ table }) => bareName(store, table)))].filter(
    (table) => !isWorkspace(table),
  );
  return withTables(store, actor.id, tables, () => write(context, chosen, skipConflicts, gate, also));
}
