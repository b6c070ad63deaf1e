import { noop } from 'es-toolkit';
import type { Effects } from '../../../shared/call/outcome.ts';
import { type Changes, isUnchanged } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
import type { CallEnd } from '../activity/callRows.ts';
import type { Queryable } from '../database/sql.ts';
import { endStaleSignIns } from '../people/staleSignIns.ts';
import type { Store } from '../store/store.ts';
import { afterWrite, type KnownSite } from '../storefront/afterWrite.ts';
import { enqueue } from '../storefront/queue.ts';
import { readSite } from '../storefront/site.ts';
import { findDangling } from './dangling.ts';
import type { Ledger } from './ledger.ts';

export type Keeping = {
  /** Bare names of tables that may be stale in the shop's cache although the record has no row of them. */
  marked?: Iterable<string>;
  /** Is written in the same transaction that makes the call final. */
  also?(db: Queryable): Promise<void>;
};

/** Makes a call's writes final, and tells whoever must know. Once it has committed, it does not fail. */
export async function keepWrites(
  store: Store,
  ledger: Ledger,
  end: CallEnd,
  changes: Changes,
  { marked = [], also }: Keeping,
): Promise<Effects> {
  const tables = [...new Set([...changes.tables.map(({ table }) => table), ...marked])];
  let known: KnownSite | undefined;
  if (ledger.id !== undefined || also) {
    ledger.record.notes.dangling = await findDangling(store, ledger.record);
    const reading = readSite(store);
    const committing = ledger.commit(end, changes, async (db) => {
      const site = await reading;
      known = { ...site, isQueued: site.isWanted && (await enqueue(store, tables, db)) };
      await also?.(db);
    });
    await Promise.all([committing, reading.catch(noop)]);
  }
  if (tables.includes('user')) await endStaleSignIns(store).catch(logError);
  const afterWriteError = await afterWrite(store, tables, known);
  const isWritten = ledger.id !== undefined && !isUnchanged(changes);
  return {
    ...(isWritten && { written: { call: ledger.id ?? 0, ...changes } }),
    ...(afterWriteError && { afterWriteError }),
  };
}
