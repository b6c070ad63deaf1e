import type { z } from 'zod';
import type { Actor } from '../../../shared/access/rights.ts';
import type { GuardEvent, guardsApi } from '../../../shared/api/guards.ts';
import { didYouMean } from '../../../shared/util/nearest.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { type Queryable, sql } from '../database/sql.ts';
import type { Context } from '../store/context.ts';
import { writeOption } from '../store/options.ts';
import { type NamedCommand, readCommands, readGuards, SQL_COMMAND } from './guards.ts';
import { say } from './wordings.ts';

type GuardChanges = z.output<(typeof guardsApi)['guards.set']['input']>;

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

export async function logGuardChange(
  db: Queryable,
  actor: Actor,
  action: GuardEvent['action'],
  subject = '',
): Promise<void> {
  await db.run(
    sql`INSERT INTO {DBNICK}_toolroom_guard_log (at, author, action, subject) VALUES (${Date.now()}, ${actor.login}, ${action}, ${subject})`,
  );
}

/** Each change and its line in the log are written together. */
export async function setGuards(context: Context, { ask, noAsk, maxRows, isPaused }: GuardChanges): Promise<void> {
  const { store, actor } = context;
  requirePerson(context);
  const [before, commands] = await Promise.all([readGuards(store), ask || noAsk ? readCommands(store, sql`TRUE`) : []]);
  const [marked, unmarked] = [named([SQL_COMMAND, ...commands], ask), named([SQL_COMMAND, ...commands], noAsk)];
  await store.db.transaction(async (db) => {
    const log = (action: GuardEvent['action'], subject?: string) => logGuardChange(db, actor, action, subject);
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
