import { type Changes, isUnchanged, NO_CHANGES } from '../../../shared/writes/changes.ts';
import { type CallEnd, endCall } from '../activity/callRows.ts';
import type { HeldConnection } from '../database/database.ts';
import { repairCrashed } from '../database/repair.ts';
import { sql } from '../database/sql.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import { bareName } from '../sql/tableNames.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import { afterWrite } from '../storefront/afterWrite.ts';
import { CallRecord, type PartSink } from '../writes/callRecord.ts';
import { writeFiles } from '../writes/files.ts';
import { isOutOfSpace } from '../writes/outOfSpace.ts';
import { blobOwner, dropRecord } from '../writes/retention.ts';
import { readPartBody, readRecord, writeParts } from '../writes/storedRecord.ts';
import { Summary } from '../writes/summary.ts';
import { rowName } from '../writes/things.ts';
import { applyPlan } from './applyPlan.ts';
import { withoutUncommitted } from './commitMark.ts';
import { noteTriggers } from './noteTriggers.ts';
import type { UndoPlan } from './plan.ts';
import { restoring, takeStep } from './restore.ts';
import { settlePending } from './settlePending.ts';
import type { RestoreStep } from './steps.ts';
import { checkFiles, fileWrites, readWayBack, type WayBack } from './wayBack.ts';

const INTERRUPTED: CallEnd = { verdict: 'interrupted', reason: '', ms: 0 };

/** A MyISAM table that the database died in may read short without an error. */
async function repairAfterRestart(
  store: Store,
  db: HeldConnection,
  since: number,
  tables: readonly string[],
): Promise<void> {
  const uptime = await db.first<{ Value: string }>(sql`SHOW GLOBAL STATUS LIKE 'Uptime'`);
  const prefixed = tables.filter((table) => bareName(store, table) !== table);
  if (Date.now() - Number(uptime?.Value) * 1000 > since)
    await repairCrashed(
      db,
      prefixed.map((table) => bareName(store, table)),
    );
}

/** Where the way back is recorded: with the call's own record or, when the disk has no room, in memory. */
function sinkFor(db: HeldConnection, id: number, isShortOfSpace: boolean): PartSink {
  const unstored = new Map<number, Buffer>();
  return {
    async write(parts) {
      if (!isShortOfSpace) return writeParts(db, id, parts);
      for (const { seq, body } of parts) unstored.set(seq, body);
    },
    read: async (seq) => unstored.get(seq) ?? readPartBody(db, id, seq),
  };
}

/** Adds to `stayed` the call's changes that this step has left in place. */
function countStayed(stayed: Summary, step: RestoreStep, { conflicts, alreadyBack }: UndoPlan): void {
  for (const batch of conflicts.count > 0 ? step.batches() : []) {
    const changes = batch.changes.flatMap((change) => {
      const { id, thing, before } = change;
      if (conflicts.keptThings.has(thing)) return alreadyBack.has(rowName(batch.table, id)) ? [] : change;
      // A removed row that has returned, but with a value that the call had a part in.
      return conflicts.has(batch.table, id) ? { ...change, after: before } : [];
    });
    stayed.add({ ...batch, changes });
  }
}

/** The way back is added to the call's own record, so that being cut off again loses nothing. */
async function restoreRows(
  store: Store,
  spares: SpareConnections,
  db: HeldConnection,
  { id, at, isLate }: { id: number; at: number; isLate: boolean },
  isShortOfSpace: boolean,
): Promise<{ way: WayBack; stayed: Summary; tables: string[] }> {
  const stored = await readRecord(db, [id]);
  const tables = [...new Set([...stored.parts, ...stored.pending].map(({ table }) => table))];
  let record: CallRecord | undefined;
  await repairAfterRestart(store, db, at, tables);
  return restoring(store, spares, async (session) => {
    const { connection, catalog } = session;
    const found = await withoutUncommitted(session, db, id, stored);
    record = new CallRecord(sinkFor(db, id, isShortOfSpace), found);
    for (const { seq, table } of found.pending)
      if (seq < (found.notes.unsentFrom ?? Infinity)) await settlePending(session, record, seq, isLate);
      else await record.settle({ table, columns: [], keyLength: 0, pairs: [] }, seq);
    record.notes.unsentFrom = undefined;
    await record.flush();
    const parts = isShortOfSpace ? [...found.parts, ...record.parts] : (await readRecord(db, [id])).parts;
    await noteTriggers(catalog, { parts, notes: found.notes });
    const way = await readWayBack(session, { parts, notes: found.notes, isRollback: true });
    if (isLiveFolder(store)) await checkFiles(store, way);
    const stayed = new Summary(undefined);
    for (const step of way.steps) {
      let written: CallRecord = record;
      const plan = await takeStep(session, way, step, ({ plan, locksRows }) => {
        // A transaction is recorded once it is committed, or a cut would leave its rows on record as taken back.
        if (locksRows) written = new CallRecord();
        return applyPlan({ connection, record: written, shapeOf: catalog.shapeOf, locksRows }, plan, {
          isShortOfSpace,
        });
      });
      if (written !== record) await record.append(written);
      countStayed(stayed, step, plan);
    }
    return { way, stayed, tables };
  }).finally(() => record?.flush());
}

/** For a call that has ended already: by another process's recovery, or by a commit whose reply was lost. */
async function stayedOfEnded(db: HeldConnection, id: number): Promise<Changes> {
  const call = await db.first<{ written: string | null }>(
    sql`SELECT written FROM {DBNICK}_toolroom_call WHERE id = ${id}`,
  );
  return call?.written ? JSON.parse(call.written) : NO_CHANGES;
}

/**
 * Takes back an unfinished call, whose lock `db` holds. Gives what stays: the things that others have worked on since,
 * and what has no record. Undefined while its files wait for a process that has the live folder.
 */
export async function takeBack(
  store: Store,
  spares: SpareConnections,
  db: HeldConnection,
  id: number,
  end?: CallEnd,
): Promise<Changes | undefined> {
  const call = await db.first<{ at: string; params: string }>(
    sql`SELECT at, params FROM {DBNICK}_toolroom_call WHERE id = ${id} AND holder IS NOT NULL`,
  );
  if (!call) return stayedOfEnded(db, id);
  const restore = (isShortOfSpace: boolean) =>
    restoreRows(store, spares, db, { id, at: Number(call.at), isLate: end === undefined }, isShortOfSpace);
  const { way, stayed, tables } = await restore(false).catch((error: unknown) => {
    if (isOutOfSpace(error)) return restore(true);
    throw error;
  });
  const { notes, conflicts } = way;
  if (notes.files.length > 0 && !isLiveFolder(store)) {
    await db.run(sql`UPDATE {DBNICK}_toolroom_call SET verdict = 'interrupted' WHERE id = ${id}`);
    return undefined;
  }
  await writeFiles(store, fileWrites(db, way, [id]));
  const keptFiles = way.files.filter(({ thing }) => conflicts.keptThings.has(thing));
  const left = await stayed.changes(store, keptFiles, notes.unrecorded);
  await afterWrite(
    store,
    tables.map((table) => bareName(store, table)),
  );
  const [{ bytes = 0 } = {}] = await db.rows<{ bytes: number }>(
    sql`SELECT SUM(LENGTH(body)) + (SELECT IFNULL(SUM(LENGTH(b.bytes)), 0) FROM {DBNICK}_toolroom_blob b WHERE owner = ${blobOwner(id)}) AS bytes
      FROM {DBNICK}_toolroom_part WHERE call_id = ${id}`,
  );
  await endCall(
    db,
    id,
    call,
    end ?? INTERRUPTED,
    isUnchanged(left) ? undefined : { counts: left, bytes: Number(bytes) },
  );
  if (left.tables.length + keptFiles.length === 0) await dropRecord(db, id);
  return left;
}
