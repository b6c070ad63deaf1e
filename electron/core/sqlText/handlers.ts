import { isSqlCall, type sqlTextApi } from '../../../shared/api/sqlText.ts';
import { readLongSql } from '../activity/longSql.ts';
import { visibleCalls } from '../activity/readJournal.ts';
import { sql } from '../database/sql.ts';
import { readKept } from '../guards/requests.ts';
import type { Handlers } from '../store/context.ts';

export const sqlTextHandlers: Handlers<typeof sqlTextApi> = {
  async 'sqlText.ofCall'({ call: id }, { store, actor }) {
    const entry = await store.own.first<{ at: unknown }>(
      sql`SELECT at FROM {DBNICK}_toolroom_call WHERE ${visibleCalls(actor, { id })}`,
    );
    return entry ? readLongSql(store.own, { id, at: Number(entry.at) }) : null;
  },
  async 'sqlText.ofRequest'({ id }, { store }) {
    const { work } = (await readKept(store.own, id, 'work')) ?? {};
    if (!work || 'undo' in work || 'changeSet' in work || 'schedule' in work) return [];
    const calls = 'call' in work ? [work.call] : work.pool.steps;
    return calls.flatMap((call, at) => (isSqlCall(call) ? { step: at + 1, params: call.params } : []));
  },
};
