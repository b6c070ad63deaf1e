import type { PoolRequest } from '../../../shared/api/tools.ts';
import { countsOf, type Written } from '../../../shared/writes/changes.ts';
import { insertCalls } from '../activity/callRows.ts';
import { raw, sql } from '../database/sql.ts';
import { readRecord } from '../writes/storedRecord.ts';
import { changesOf } from '../writes/summary.ts';
import type { EngineContext } from './context.ts';
import { poolStart } from './runLive.ts';
import { endOf, type Step } from './runStep.ts';
import type { Ran } from './runSteps.ts';

/** Gives the steps of a plain pool, which have a record each, one entry by which they are shown and undone together. */
export async function enterPlainPool(
  context: EngineContext,
  pool: PoolRequest,
  { steps, stopped }: Ran,
  startedAt: number,
): Promise<Written | undefined> {
  const { store } = context;
  const written = steps.flatMap(({ outcome }) => outcome.written ?? []);
  if (written.length < 2) return written[0] && countsOf(written[0]);
  const ids = written.map(({ call }) => call);
  const counts = await changesOf(store, await readRecord(store.db, ids), undefined);
  const end = { ...endOf(steps.at(-1) as Step), ...(stopped && { verdict: 'timed_out' as const }) };
  return store.db.transaction(async (db) => {
    const call = await insertCalls(db, [{ ...poolStart(context, pool), ...end, ms: Date.now() - startedAt }]);
    await db.run(sql`
      UPDATE {DBNICK}_toolroom_call SET steps = ${JSON.stringify(ids)}, written = ${JSON.stringify(counts)}, is_unread = 1
      WHERE id = ${call}`);
    await db.run(
      sql`UPDATE {DBNICK}_toolroom_call SET pool_id = ${raw(String(call))} WHERE id IN (${raw(ids.join())})`,
    );
    return { call, ...counts };
  });
}
