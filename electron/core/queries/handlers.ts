import type { z } from 'zod';
import { type queriesApi, SQL_EXECUTE, SQL_SELECT } from '../../../shared/api/queries.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { suggestedFor } from '../../../shared/store/hiddenNames.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import { logGuardChange, requirePerson } from '../guards/setGuards.ts';
import type { Admission, Context, Handlers } from '../store/context.ts';
import { requireState } from '../store/store.ts';
import { admitCaller, type CallParts, runRequest } from '../tools/handlers.ts';
import { describeTable, listPrivacy, listTables } from './describeTables.ts';

type PoolRequest = z.output<(typeof queriesApi)['queries.select']['input']>;

function run(command: string, request: PoolRequest, context: Context<CallParts>): Promise<Outcome> {
  const call = { ...request, unit: '', command, files: [], debug: false, unsaved: {} };
  const reading = command === SQL_SELECT && { readOnly: true, rehearse: false };
  return context.php.admit(() => runRequest({ ...call, ...reading }, context), context.signal);
}

function admitting(command: string): Admission<CallParts> {
  return (input, context, check) => admitCaller({ ...(input as object), unit: '', command }, context, check);
}

export const queriesAdmissions = { 'queries.select': admitting(SQL_SELECT), 'queries.execute': admitting(SQL_EXECUTE) };

export const queriesHandlers: Handlers<typeof queriesApi, CallParts> = {
  'queries.tables': ({ name }, context) =>
    context.php.admit(() => (name ? describeTable(context, name) : listTables(context)), context.signal),
  'queries.select': (request, context) => run(SQL_SELECT, request, context),
  'queries.execute': (request, context) => run(SQL_EXECUTE, request, context),
  'queries.privacy': (_input, context) => context.php.admit(() => listPrivacy(context), context.signal),
  async 'queries.setHidden'({ table, column, isHidden }, context) {
    const { store } = context;
    requirePerson(context);
    requireState(store);
    const suggested = suggestedFor(table, column);
    if (!isHidden && suggested && suggested !== 'personal')
      throw new Refusal('denied', {
        en: `${table}.${column} may hold secrets, so it stays hidden. A command of your own can return what is safe in it.`,
        ru: `В ${table}.${column} могут быть секреты, поэтому столбец остаётся скрытым. Безопасную часть может вернуть ваша собственная команда.`,
        uk: `У ${table}.${column} можуть бути секрети, тому стовпець лишається прихованим. Безпечну частину може повернути ваша власна команда.`,
      });
    await store.db.transaction(async (db) => {
      await db.run(
        sql`REPLACE INTO {DBNICK}_toolroom_hidden (table_name, column_name, is_hidden) VALUES (${table}, ${column}, ${isHidden})`,
      );
      await logGuardChange(db, context.actor, isHidden ? 'hideColumn' : 'openColumn', `${table}.${column}`);
    });
    return null;
  },
};
