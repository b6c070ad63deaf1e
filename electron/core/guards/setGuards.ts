import type { z } from 'zod';
import type { GuardEvent, guardsApi } from '../../../shared/api/guards.ts';
import { didYouMean } from '../../../shared/util/nearest.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { Context } from '../store/context.ts';
import { writeOption } from '../store/options.ts';
import { type NamedCommand, readCommands, readGuards } from './guards.ts';
import { say } from './wordings.ts';

type GuardChanges = z.output<(typeof guardsApi)['guards.set']['input']>;

/** "Agent" is whoever comes over MCP, whatever their key. */
export function requirePerson({ caller }: Context): void {
  if (caller.isAgent) throw new Refusal('denied', say.onlyPerson);
}

function named(commands: readonly NamedCommand[], wanted: readonly (number | string)[] = []): NamedCommand[] {
  return wanted.flatMap((one) => {
    const address = String(one)
      .trim()
      .replace(/\.php\./i, '.')
      .toLowerCase();
    const found = commands.filter((command) => command.id === one || command.address.toLowerCase() === address);
    if (found.length > 0) return found;
    const nearest = didYouMean(
      String(one),
      commands.map((command) => command.address),
    );
    throw new Refusal('not_found', say.noCommand(String(one), nearest));
  });
}

/** Each change and its line in the log are written together. */
export async function setGuards(context: Context, { ask, noAsk, maxRows, isPaused }: GuardChanges): Promise<void> {
  const { store, actor } = context;
  requirePerson(context);
  const [before, commands] = await Promise.all([readGuards(store), ask || noAsk ? readCommands(store, sql`TRUE`) : []]);
  const [marked, unmarked] = [named(commands, ask), named(commands, noAsk)];
  await store.db.transaction(async (db) => {
    const log = (action: GuardEvent['action'], subject = '') =>
      db.run(
        sql`INSERT INTO {DBNICK}_toolroom_guard_log (at, author, action, subject) VALUES (${Date.now()}, ${actor.login}, ${action}, ${subject})`,
      );
    for (const { id, address } of marked)
      if ((await db.run(sql`INSERT IGNORE INTO {DBNICK}_toolroom_ask_first VALUES (${id})`)).affectedRows > 0)
        await log('ask', address);
    for (const { id, address } of unmarked)
      if ((await db.run(sql`DELETE FROM {DBNICK}_toolroom_ask_first WHERE command_id = ${id}`)).affectedRows > 0)
        await log('noAsk', address);
    if (maxRows !== undefined && maxRows !== before.maxRows) {
      await writeOption(db, 'maxRows', maxRows);
      await (maxRows === null ? log('noMaxRows') : log('maxRows', String(maxRows)));
    }
    if (isPaused !== undefined && isPaused !== before.isPaused) {
      await writeOption(db, 'isPaused', isPaused);
      await log(isPaused ? 'pause' : 'resume');
    }
  });
}
