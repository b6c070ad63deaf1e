import { Refusal } from '../../../shared/util/refusal.ts';
import type { EngineContext } from '../engine/context.ts';
import { Halt } from '../sql/session.ts';
import { kindOf } from '../sql/statementKind.ts';
import type { Store } from '../store/store.ts';
import { readChoices } from './hiddenColumns.ts';
import { requireNoHiddenColumn, type Screening, screenRead, screenWrite } from './screenSql.ts';

async function screen(screening: Screening, sql: string): Promise<string> {
  switch (kindOf(sql).kind) {
    case 'read':
    case 'show':
      return (await screenRead(screening, sql)).sql;
    case 'write':
      return screenWrite(screening, sql);
    // A rehearsal plays these itself, and refuses what would reach a real table.
    default:
      return requireNoHiddenColumn(screening, sql);
  }
}

/** For the rehearsal of code that nobody has reviewed: its SQL keeps to the same hidden columns as an agent's own. */
export async function screenUntrusted(store: Store): Promise<EngineContext['untrusted']> {
  const chosen = await readChoices(store);
  return (catalog, sql) =>
    screen({ store, catalog, choices: async () => chosen, isRehearsal: true }, sql).catch((error: unknown) => {
      const isRefused = error instanceof Refusal && error.code === 'denied';
      throw isRefused
        ? new Halt(
            'not_rehearsable',
            `code that nobody has reviewed is tried under the rules for SQL. ${error.message}`,
          )
        : error;
    });
}
