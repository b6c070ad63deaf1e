import type { PhpPool } from '../php/pool.ts';
import type { Context } from '../store/context.ts';
import type { Ledger } from '../writes/ledger.ts';
import type { StoredRecord } from '../writes/storedRecord.ts';
import { applyPlan } from './applyPlan.ts';
import { countPriorReferrers } from './planLinks.ts';
import { linksOf, lockTables, planFiles, planRestore, restoring } from './restore.ts';

/** Plans the way back and, given a ledger, takes it, all while no other writer reaches the tables. */
export function restoreCalls(
  context: Context<{ php: PhpPool }>,
  stored: StoredRecord,
  ids: number[],
  ledger: Ledger | undefined,
  skipConflicts: boolean,
) {
  const { store, php, signal } = context;
  const { parts, notes } = stored;
  return restoring(store, php.connections, async (session) => {
    const { connection, catalog } = session;
    const links = await linksOf(session, stored, true);
    if (ledger)
      await lockTables(
        session,
        parts.map(({ table }) => table),
        links,
      );
    const plan = await planRestore(session, stored, links, false);
    const files = await planFiles(store, store.db, plan, notes, ids);
    const isWritten = ledger !== undefined && (plan.conflictCount === 0 || skipConflicts);
    if (!isWritten) return { plan, files, isWritten };
    const { record } = ledger;
    for (const link of links)
      Object.assign(record.notes.priorReferrers, Object.fromEntries(await countPriorReferrers(connection, plan, link)));
    await applyPlan({ connection, record, shapeOf: catalog.shapeOf }, plan, signal);
    return { plan, files, isWritten };
  });
}
