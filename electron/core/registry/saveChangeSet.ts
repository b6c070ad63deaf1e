import { type Actor, requireRight } from '../../../shared/access/rights.ts';
import { MAX_SUMMARY, type SaveResult } from '../../../shared/api/registry.ts';
import {
  type ChangeSet,
  changeKey,
  findRow,
  invert,
  type RowChange,
  rowOf,
} from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { ownersOf } from '../../../shared/registry/registryEdits.ts';
import type { ProblemCode } from '../../../shared/registry/saveProblems.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { messageOf, Refusal, wordingOf } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import type { HeldConnection } from '../database/database.ts';
import { explainDatabaseError, sqlErrorNumber } from '../database/databaseErrors.ts';
import { sql } from '../database/sql.ts';
import { withTables } from '../locks/withTables.ts';
import { takeNewIds } from '../schema/newIds.ts';
import { rowMisfit } from '../schema/schema.ts';
import { requireLiveFolder, requireState, type Store } from '../store/store.ts';
import { afterWrite, queueStale } from '../storefront/afterWrite.ts';
import { writeUnitContent } from '../unitFiles/unitFiles.ts';
import { checkFiles, checkRows, checkShape } from './checkChanges.ts';
import { wasSaved } from './history.ts';
import { fitNoteColumns } from './noteColumns.ts';
import { markPersonSave } from './noteMarks.ts';
import { asStored, planSave, withConsistentGrants, withIds } from './planSave.ts';
import { readAround } from './readAround.ts';
import { undoUnfinishedSaves, withSaveLock } from './recovery.ts';
import { tablesToLock } from './registryLock.ts';
import { type RowWrite, tablesOf, writeRows } from './rowWrites.ts';
import { packRecord, type SaveRecord } from './saveRecord.ts';
import { toRegistry } from './storedRows.ts';
import { say } from './wordings.ts';

const DUPLICATE_KEY = 1062;
/** The one unique key beside the ids is that of 6.5.0's notes, on their author and name. */
const DUPLICATE_NOTE = /'\d+-(.*)' for key/s;

export type SaveRequest = Partial<ChangeSet> & {
  summary: string;
  token?: string;
  /** Faults that do not stop this save. */
  tolerated?: readonly ProblemCode[];
  /** The save that these changes revert. */
  reverted?: { id: number; record: SaveRecord };
};

async function numberNewRows(store: Store, rows: readonly RowChange[]): Promise<SaveResult['newIds']> {
  const newIds: SaveResult['newIds'] = {};
  const unsaved = rows.filter((change) => !change.before && rowOf(change).id < 0);
  await Promise.all(
    [...groupBy(unsaved, (change) => change.table)].map(async ([name, added]) => {
      const first = await takeNewIds(store, TABLES[name].name, added.length);
      for (const [at, change] of added.entries()) newIds[changeKey(change)] = first + at;
    }),
  );
  return newIds;
}

/** Neighbours that made room for the reverted save go back too, unless they have moved since. */
function shiftsBack(current: Registry, shifts: readonly RowChange[]): RowChange[] {
  return invert(shifts.filter((shift) => findRow(current, shift.table, rowOf(shift).id)?.pos === rowOf(shift).pos));
}

async function insertRecord(
  store: Store,
  connection: HeldConnection,
  actor: Actor,
  { summary, token, reverted }: SaveRequest,
  record: SaveRecord,
): Promise<number> {
  const author = actor.name ? `${actor.name} (${actor.login})` : actor.login;
  const shortSummary = [...summary.slice(0, 2 * MAX_SUMMARY)].slice(0, MAX_SUMMARY).join('');
  const { insertId } = await connection.run(sql`
    INSERT INTO {DBNICK}_toolroom_change_set
      (state, user_id, author, saved_at, summary, row_count, file_count, reverts, token, record)
    VALUES ('writing', ${actor.id}, ${author}, ${store.now()}, ${shortSummary}, ${record.rows.length},
      ${record.files.length}, ${reverted?.id ?? null}, ${token ?? null}, ${await packRecord(record)})`);
  return Number(insertId);
}

/** The store's own columns may be narrower, or of an older character set, than the checks assume. */
function requireWritesFit({ coreSchema }: Store, writes: readonly RowWrite[]): void {
  for (const { table, before, after } of writes) {
    const problem = rowMisfit(coreSchema, TABLES[table].name, after ?? {});
    const name = String(after?.name ?? before?.name).slice(0, 60);
    if (problem) throw new Refusal('invalid', say.doesNotFit(name, problem));
  }
}

type Written = SaveResult & { writes: RowWrite[] };

const NOTHING: Written = { id: null, newIds: {}, written: [], writes: [] };

async function write(store: Store, connection: HeldConnection, actor: Actor, request: SaveRequest): Promise<Written> {
  const earlier = request.reverted?.record;
  const asked = (request.rows ?? []).map(asStored);
  const stored = await readAround(store, [...asked, ...(earlier?.shifts ?? [])]);
  const current = toRegistry(stored);
  checkRows(current, asked, invert(earlier?.rows ?? []), request.tolerated);
  const files = await checkFiles(store, request.files ?? []);

  const rows = withConsistentGrants(current, asked);
  const newIds = await numberNewRows(store, rows);
  const plan = planSave(
    stored,
    current,
    {
      rows: withIds(rows, newIds),
      shifts: shiftsBack(current, earlier?.shifts ?? []),
      removed: earlier?.writes.filter(({ after }) => !after) ?? [],
    },
    (name, columns, isNew) =>
      name === 'notes' ? fitNoteColumns(store, columns, isNew ? actor.id : undefined) : columns,
  );
  if (plan.writes.length + files.length === 0) return NOTHING;
  requireWritesFit(store, plan.writes);

  const id = await insertRecord(store, connection, actor, request, {
    ...plan,
    files,
    owners: ownersOf(current, plan.rows),
  });
  try {
    for (const { name, after } of files) await writeUnitContent(store, actor, name, after);
    await writeRows(connection, stored, plan.writes);
    if (!earlier) await markPersonSave(store, connection, actor.id, plan.rows);
    await queueStale(store, tablesOf(plan.writes));
    await connection.run(sql`UPDATE {DBNICK}_toolroom_change_set SET state = 'saved' WHERE id = ${id}`);
  } catch (error) {
    // Where this fails too, the record stays unfinished and the next reader undoes it.
    await undoUnfinishedSaves(store, connection).catch(logError);
    const takenName = sqlErrorNumber(error) === DUPLICATE_KEY && DUPLICATE_NOTE.exec(messageOf(error))?.[1];
    if (takenName) throw new Refusal('invalid', say.nameTaken(takenName));
    const refusal = explainDatabaseError(error);
    throw refusal?.code === 'invalid' ? new Refusal('invalid', say.nothingSaved(wordingOf(refusal))) : error;
  }
  return { id, newIds, written: [...plan.shifts, ...plan.rows], writes: plan.writes };
}

/**
 * The one way to change the registry: all of the rows and files, or none. MyISAM has no transactions, so the changes
 * are recorded first, and a save that is cut off is undone from its record.
 */
export async function saveChangeSet(store: Store, actor: Actor, request: SaveRequest): Promise<SaveResult> {
  const { rows = [], files = [], token } = request;
  requireRight(actor, 'saveRegistry');
  requireState(store);
  if (files.length > 0) {
    requireRight(actor, 'saveModules');
    requireLiveFolder(store);
  }
  checkShape(store, { rows, files });
  const { writes, ...result } = await withSaveLock(store, async (connection) => {
    const [, isRepeat] = await Promise.all([undoUnfinishedSaves(store, connection), token && wasSaved(store, token)]);
    if (isRepeat) return NOTHING;
    return withTables(store, actor.id, tablesToLock(rows.map((change) => change.table)), () =>
      write(store, connection, actor, request),
    );
  });
  return { ...result, afterWriteError: await afterWrite(store, tablesOf(writes)) };
}
