import type { FileChange } from '../../../shared/registry/changeSet.ts';
import { logError } from '../../base/log.ts';
import type { HeldConnection } from '../database/database.ts';
import { lacksPrivilege } from '../database/databaseErrors.ts';
import { withNamedLock } from '../database/namedLock.ts';
import { repairCrashed } from '../database/repair.ts';
import { type Sql, sql } from '../database/sql.ts';
import { releaseAbandonedLocks } from '../locks/locks.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import { afterWrite, queueStale } from '../storefront/afterWrite.ts';
import { readUnitContent, writeUnitContent } from '../unitFiles/unitFiles.ts';
import { readByIds } from './readAround.ts';
import { tablesOf, undoingWrites, writeRows } from './rowWrites.ts';
import { unpackRecord } from './saveRecord.ts';
import { say } from './wordings.ts';

/** Runs `work` as the only writer of the registry and its modules. Whoever gets the lock knows that an unfinished save is dead. */
export function withSaveLock<T>(store: Store, work: (connection: HeldConnection) => Promise<T>): Promise<T> {
  return withNamedLock(store.db, { name: 'save', waitSeconds: 30, busyMessage: say.saveUnderWay }, work);
}

function isUnfinished(store: Store): Sql {
  return isLiveFolder(store) ? sql`state IN ('writing', 'files')` : sql`state = 'writing'`;
}

/** An expression that is true while a save is under way or was cut off, for readers to add to a query of their own. */
export function hasUnfinishedSave(store: Store): Sql {
  return store.own.exists(sql`SELECT 1 FROM {DBNICK}_toolroom_change_set WHERE ${isUnfinished(store)}`);
}

/** False where this process cannot write them, so that they wait for one that can. */
async function undoFiles(store: Store, userId: number, files: readonly FileChange[]): Promise<boolean> {
  if (!isLiveFolder(store)) return files.length === 0;
  try {
    for (const { name, before, after } of files) {
      if ((await readUnitContent(store, name)) === after) await writeUnitContent(store, { id: userId }, name, before);
    }
    return true;
  } catch (error) {
    logError(error);
    return false;
  }
}

/**
 * Undoes every save that was cut off. Its author never saw it succeed and still has the draft, so completing it would
 * have them save the same rows twice. The caller holds the save lock.
 */
export async function undoUnfinishedSaves(store: Store, connection: HeldConnection): Promise<void> {
  const unfinished = await store.own.rows<{ id: number; state: string; userId: number; record: Buffer }>(sql`
    SELECT id, state, user_id AS userId, record FROM {DBNICK}_toolroom_change_set
    WHERE ${isUnfinished(store)} ORDER BY id DESC`);
  for (const { id, state, userId, record } of unfinished) {
    const { writes, files } = await unpackRecord(record);
    await repairCrashed(connection, tablesOf(writes));
    const stored = await readByIds(store, writes);
    const undoing = state === 'writing' ? undoingWrites(stored, writes) : [];
    await writeRows(connection, stored, undoing);
    await queueStale(store, tablesOf(undoing));
    const outcome = (await undoFiles(store, userId, files)) ? 'undone' : 'files';
    await connection.run(sql`UPDATE {DBNICK}_toolroom_change_set SET state = ${outcome} WHERE id = ${id}`);
    await afterWrite(store, tablesOf(undoing));
  }
  if (unfinished.length > 0) await releaseAbandonedLocks(store);
}

/** Runs `read` while no save is under way, after undoing any that was cut off. */
function whileSettled<T>(store: Store, read: () => Promise<T>): Promise<T> {
  return withSaveLock(store, async (connection) => {
    await undoUnfinishedSaves(store, connection).catch((error: unknown) => {
      // A login that may not write still browses.
      if (!lacksPrivilege(error)) throw error;
    });
    return read();
  });
}

/** Waits for a save that is under way, and undoes one that was cut off. */
export async function settleSaves(store: Store): Promise<void> {
  await whileSettled(store, async () => {});
}

/** The number of the last save that began, or undefined while one is unfinished. */
async function lastSave(store: Store): Promise<number | undefined> {
  const row = await store.own.first<{ id: number | null; unfinished: unknown }>(
    sql`SELECT MAX(id) AS id, ${hasUnfinishedSave(store)} AS unfinished FROM {DBNICK}_toolroom_change_set`,
  );
  return Number(row?.unfinished) ? undefined : Number(row?.id ?? 0);
}

/** Gives what `read` finds wholly before or wholly after any save. It takes no lock unless a save comes in its way. */
export async function readBetweenSaves<T>(store: Store, read: () => Promise<T>): Promise<T> {
  const last = await lastSave(store);
  if (last !== undefined) {
    const result = await read();
    if ((await lastSave(store)) === last) return result;
  }
  return whileSettled(store, read);
}
