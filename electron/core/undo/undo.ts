import { holds, requireRight } from '../../../shared/access/rights.ts';
import { type JournalEntry, UNDO } from '../../../shared/api/activity.ts';
import type { UndoResult } from '../../../shared/api/undo.ts';
import { messageOf, Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { rowCountOf } from '../../../shared/writes/changes.ts';
import type { Journal } from '../activity/journal.ts';
import { readCalls } from '../activity/readJournal.ts';
import { list, sql } from '../database/sql.ts';
import { readCommands, requireAgentMayUndo } from '../guards/guards.ts';
import { isWorkspace } from '../locks/locks.ts';
import { withTables } from '../locks/withTables.ts';
import { holdsCommand } from '../people/actor.ts';
import { readManager } from '../people/manager.ts';
import type { PhpPool } from '../php/pool.ts';
import { Halt } from '../sql/session.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Context } from '../store/context.ts';
import { requireLiveFolder } from '../store/store.ts';
import { writeRecordedFiles } from '../writes/files.ts';
import { keepWrites } from '../writes/keepWrites.ts';
import { Ledger } from '../writes/ledger.ts';
import { isPeopleWrite, requireMayChangePeople } from '../writes/peopleRule.ts';
import { readRecord, type StoredRecord } from '../writes/storedRecord.ts';
import { changesOf, pageFor } from '../writes/summary.ts';
import { chooseCalls, markUndone } from './chooseCalls.ts';
import type { Recovery } from './recovery.ts';
import { restoreCalls } from './restoreCalls.ts';
import { showConflicts, showPlan } from './showPlan.ts';
import { say } from './wordings.ts';

/** A feature's own say on undoing a write of its own, such as a note's. It passes every other call. */
type UndoRule = (context: Context, call: JournalEntry) => Promise<void>;

export type UndoParts = { php: PhpPool; journal: Journal; recovery: Recovery; undoRules: readonly UndoRule[] };

type UndoRequest = { of: number[] | { conversation: string }; rehearse: boolean; skipConflicts: boolean };

/** Those who may not see values may undo only while they hold the commands behind the calls. */
async function requireCommands({ store, actor }: Context, commands: readonly string[]): Promise<void> {
  if (holds(actor, 'saveModules')) return;
  if (commands.length > 0) requireRight(actor, 'runTools');
  const held = await readCommands(store, holdsCommand(store, actor));
  const lacking = commands.find(
    (command) => !held.some(({ address }) => address.toLowerCase() === command.toLowerCase()),
  );
  if (lacking) throw new Refusal('denied', say.commandLost(lacking));
}

/** An undo's entry stands for the calls that it took back. */
async function requireFeatureRules(context: Context<UndoParts>, calls: readonly JournalEntry[]): Promise<void> {
  for (const call of holds(context.actor, 'saveModules') ? [] : calls.filter(({ unit }) => !unit)) {
    for (const rule of context.undoRules) await rule(context, call);
    if (call.undoes)
      await requireFeatureRules(
        context,
        await readCalls(context.store, sql`id IN (${list(call.undoes)})`, call.undoes.length),
      );
  }
}

function ledgerFor(
  { store, caller }: Context,
  calls: readonly JournalEntry[],
  { notes }: StoredRecord,
  commands: string[],
): Ledger {
  const { userId, door, client, conversation } = caller;
  const params = JSON.stringify({ calls: calls.map(({ id }) => id) });
  const start = { callerId: userId, userId, door, client, conversation, params, attachments: 0, rehearsed: false };
  const ledger = new Ledger(store, { ...start, at: Date.now(), unit: '', command: UNDO });
  Object.assign(ledger.record.notes, { scopes: notes.scopes, commands });
  return ledger;
}

/** Takes calls back as one. It is recorded like any call, and so can itself be undone. */
export async function undo(
  context: Context<UndoParts>,
  { of, rehearse, skipConflicts }: UndoRequest,
): Promise<UndoResult> {
  const { store, actor, caller, recovery } = context;
  const started = performance.now();
  await recovery.settle();
  const calls = await chooseCalls(store, actor, of);
  const ids = calls.map(({ id }) => id);
  const stored = await readRecord(store.db, ids);
  const own = calls.filter(({ unit }) => unit).map(({ unit, command }) => `${unit}.${command}`);
  const commands = [...new Set([...own, ...stored.notes.commands])];
  const tables = [...new Set(stored.parts.map(({ table }) => bareName(store, table)))];
  await requireCommands(context, commands);
  await requireFeatureRules(context, calls);
  if (skipConflicts && caller.isAgent) throw new Refusal('denied', say.onlyPersonSkips);
  if (skipConflicts) requireRight(actor, 'saveModules');
  if (!rehearse) {
    await requireAgentMayUndo(
      context,
      commands,
      calls.reduce((sum, { written }) => sum + (written ? rowCountOf(written) : 0), 0),
    );
    if (stored.notes.files.length > 0) requireLiveFolder(store);
  }
  const page = pageFor(actor);
  const ledger = rehearse ? undefined : ledgerFor(context, calls, stored, commands);
  const work = async (): Promise<UndoResult> => {
    const manager =
      ledger && tables.some((table) => isPeopleWrite(actor, table)) ? await readManager(store, actor) : undefined;
    await ledger?.open();
    const { plan, files, isWritten } = await restoreCalls(context, stored, ids, ledger, skipConflicts);
    const found = {
      calls: ids,
      conflictCount: plan.conflictCount,
      conflicts: page ? await showConflicts(store, plan) : [],
    };
    const { unrecorded } = stored.notes;
    if (!ledger || !isWritten)
      return {
        ...found,
        state: rehearse ? 'rehearsed' : 'conflicts',
        changes: await showPlan(store, plan, files, unrecorded, page),
      };
    if (manager) await requireMayChangePeople(store, manager, ledger.record);
    await writeRecordedFiles(store, ledger, files);
    const changes = await changesOf(store, ledger.record, page);
    const end = { verdict: 'done', reason: '', ms: performance.now() - started } as const;
    const { written, afterWriteError } = await keepWrites(store, ledger, end, changes, {
      async also(db) {
        if (ledger.id === undefined) return;
        await db.run(sql`UPDATE {DBNICK}_toolroom_call SET undoes = ${JSON.stringify(ids)} WHERE id = ${ledger.id}`);
        await markUndone(db, ids, ledger.id);
      },
    });
    return {
      ...found,
      state: 'done',
      changes: { ...changes, ...(unrecorded.length > 0 && { unrecorded }) },
      written,
      warning: afterWriteError,
    };
  };
  if (!ledger) return work();
  // A workspace is locked by its own person for as long as they work in it.
  return withTables(
    store,
    actor.id,
    tables.filter((table) => !isWorkspace(table)),
    () =>
      work().catch(async (error: unknown) => {
        if (ledger.id !== undefined)
          await recovery.rollBack(ledger, {
            verdict: 'crashed',
            reason: messageOf(error),
            ms: performance.now() - started,
          });
        throw error instanceof Halt
          ? new Refusal(
              error.verdict === 'no_right' ? 'denied' : 'failed',
              say.nothingUndone(wordingOf(error.cause ?? error)),
            )
          : error;
      }),
  ).finally(() => ledger.close());
}
