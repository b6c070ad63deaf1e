import { holds, requireRight } from '../../../shared/access/rights.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { readCalls } from '../activity/readJournal.ts';
import { list, sql } from '../database/sql.ts';
import { readCommands } from '../guards/guards.ts';
import { holdsCommand } from '../people/actor.ts';
import type { Context } from '../store/context.ts';
import { say } from './wordings.ts';

/** Each is a feature's own say on undoing a write of its own, such as a note's, and passes every other call. */
export type UndoRules = { undoRules: readonly ((context: Context, call: JournalEntry) => Promise<void>)[] };

/** An undo's entry stands for the calls that it took back. */
async function requireFeatureRules(context: Context<UndoRules>, calls: readonly JournalEntry[]): Promise<void> {
  for (const call of calls.filter(({ unit }) => !unit)) {
    for (const rule of context.undoRules) await rule(context, call);
    if (call.undoes)
      await requireFeatureRules(
        context,
        await readCalls(context.store, sql`id IN (${list(call.undoes)})`, call.undoes.length),
      );
  }
}

/** Those who may not see values may undo only while they hold the commands behind the calls. */
export async function requireMayUndo(
  context: Context<UndoRules>,
  calls: readonly JournalEntry[],
  addresses: readonly string[],
): Promise<void> {
  const { store, actor } = context;
  if (holds(actor, 'saveModules')) return;
  const commands = addresses.filter((address) => address !== SQL_EXECUTE);
  if (commands.length < addresses.length) requireRight(actor, 'executeSql');
  if (commands.length > 0) requireRight(actor, 'runTools');
  const held = await readCommands(store, holdsCommand(store, actor));
  const lacking = commands.find(
    (command) => !held.some(({ address }) => address.toLowerCase() === command.toLowerCase()),
  );
  if (lacking) throw new Refusal('denied', say.commandLost(lacking));
  await requireFeatureRules(context, calls);
}
