import { noop } from 'es-toolkit';
import type { Effects } from '../../../shared/call/outcome.ts';
import { MIB } from '../../../shared/util/limits.ts';
import { withoutSends } from '../../../shared/web/requests.ts';
import { type Changes, isUnchanged, NO_CHANGES } from '../../../shared/writes/changes.ts';
import { withoutUnseenTriggers } from '../../../shared/writes/unseenTriggers.ts';
import { logError } from '../../base/log.ts';
import type { CallEnd } from '../activity/callRows.ts';
import type { Queryable } from '../database/sql.ts';
import { endStaleSignIns } from '../people/staleSignIns.ts';
import { readSchema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { afterWrite, type KnownSite } from '../storefront/afterWrite.ts';
import { enqueue } from '../storefront/queue.ts';
import { readSite } from '../storefront/site.ts';
import { findDangling } from './dangling.ts';
import type { Ledger } from './ledger.ts';

type RecordKeeper = {
  rollBack(ledger: Ledger, end: CallEnd): Promise<Changes | undefined>;
  prune(isDue: boolean): Promise<void>;
};

/** Work whose writes are to stay. */
export type Kept = {
  end: CallEnd;
  changes: Changes;
  /** Bare names of tables that may be stale in the shop's cache although the record has no row of them. */
  marked?: Iterable<string>;
  /** Is written in the same transaction that makes the writes final. */
  also?(db: Queryable, effects: Effects): Promise<void>;
};

export type Recorded =
  | { isKept: true; effects: Effects }
  /** `left` is what stays although it was taken back. It is undefined while the taking back must wait. */
  | { isKept: false; error: unknown; left: Changes | undefined };

/** Makes the writes final, and tells whoever must know. Once it has committed, it does not fail. */
async function keep(store: Store, ledger: Ledger, { end, changes, marked = [], also }: Kept): Promise<Effects> {
  // What has no record may have changed any table.
  const isUnknown = withoutUnseenTriggers(withoutSends(changes)).unrecorded !== undefined;
  const anyTable = isUnknown
    ? [...(await readSchema(store.db)).keys()].filter((name) => !name.startsWith('toolroom_'))
    : [];
  const tables = [...new Set([...changes.tables.map(({ table }) => table), ...marked, ...anyTable])];
  const effects = ledger.id === undefined || isUnchanged(changes) ? {} : { written: { call: ledger.id, ...changes } };
  let known: KnownSite | undefined;
  if (ledger.id !== undefined || also) {
    ledger.record.notes.dangling = await findDangling(store, ledger.record);
    const reading = readSite(store);
    const committing = ledger.commit(end, changes, async (db) => {
      const site = await reading;
      known = { ...site, isQueued: site.isWanted && (await enqueue(store, tables, db)) };
      await also?.(db, effects);
    });
    await Promise.all([committing, reading.catch(noop)]);
  }
  if (tables.includes('user')) await endStaleSignIns(store).catch(logError);
  const afterWriteError = await afterWrite(store, tables, known);
  return { ...effects, ...(afterWriteError && { afterWriteError }) };
}

/** Does work that writes into `ledger`, all or nothing: its writes are kept if it returns, and taken back if it throws. */
export async function withRecord(
  { store, recovery }: { store: Store; recovery: RecordKeeper },
  ledger: Ledger,
  work: () => Promise<Kept>,
  endOfFailure: (error: unknown) => CallEnd,
): Promise<Recorded> {
  try {
    const effects = await keep(store, ledger, await work());
    const { bytes, notes } = ledger.record;
    if (ledger.id !== undefined) await recovery.prune(bytes > MIB / 10 || notes.files.length > 0);
    return { isKept: true, effects };
  } catch (error) {
    const left = ledger.id === undefined ? NO_CHANGES : await recovery.rollBack(ledger, endOfFailure(error));
    return { isKept: false, error, left };
  } finally {
    await ledger.close();
  }
}
