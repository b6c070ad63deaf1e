import { type Changes, isUnchanged, NO_CHANGES } from '../../../shared/writes/changes.ts';
import { type CallEnd, endCall } from '../activity/callRows.ts';
import type { HeldConnection } from '../database/database.ts';
import { repairCrashed } from '../database/repair.ts';
import { sql } from '../database/sql.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import { bareName } from '../sql/tableNames.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import { afterWrite } from '../storefront/afterWrite.ts';
import { CallRecord } from '../writes/callRecord.ts';
import { writeFiles } from '../writes/files.ts';
import { dropRecord } from '../writes/retention.ts';
import { readPartBody, readRecord, writeParts } from '../writes/storedRecord.ts';
import { changesOf } from '../writes/summary.ts';
import { applyPlan } from './applyPlan.ts';
import { linksOf, lockTables, planFiles, planRestore, restoring } from './restore.ts';
import { settlePending } from './settlePending.ts';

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

/**
 * Takes back an unfinished call, whose lock `db` holds. The way back is added to the call's own record, so that being
 * cut off again loses nothing. Gives what stays: that which others have built on, and that which has no record.
 */
export async function takeBack(
  store: Store,
  spares: SpareConnections,
  db: HeldConnection,
  id: number,
  end?: CallEnd,
): Promise<Changes> {
  const call = await db.first<{ at: string; params: string }>(
    sql`SELECT at, params FROM {DBNICK}_toolroom_call WHERE id = ${id} AND holder IS NOT NULL`,
  );
  if (!call) return NO_CHANGES;
  const found = await readRecord(db, [id]);
  const { notes } = found;
  const tables = [...new Set([...found.parts, ...found.pending].map(({ table }) => table))];
  const record = new CallRecord(
    { write: (parts) => writeParts(db, id, parts), read: (seq) => readPartBody(db, id, seq) },
    found,
  );
  await repairAfterRestart(store, db, Number(call.at), tables);
  const plan = await restoring(store, spares, async (session) => {
    for (const { seq } of found.pending) await settlePending(session, record, seq);
    await record.flush();
    const { parts } = await readRecord(db, [id]);
    // Within the moments of a failure, a row that seems to refer to an added one did so before the call.
    const links = await linksOf(session, { parts, notes }, end === undefined);
    await lockTables(session, tables, links);
    const planned = await planRestore(session, { parts, notes }, links, true);
    await applyPlan({ connection: session.connection, record, shapeOf: session.catalog.shapeOf }, planned);
    return planned;
  }).finally(() => record.flush());
  if (notes.files.length > 0 && !isLiveFolder(store)) {
    // The files wait for a process that has the live folder.
    await db.run(sql`UPDATE {DBNICK}_toolroom_call SET verdict = 'interrupted' WHERE id = ${id}`);
    return NO_CHANGES;
  }
  await writeFiles(store, await planFiles(store, db, plan, notes, [id]));
  const parts = plan.conflictCount > 0 ? (await readRecord(db, [id])).parts : [];
  const left = await changesOf(store, { parts, notes: { ...notes, files: [] } }, undefined);
  await afterWrite(
    store,
    tables.map((table) => bareName(store, table)),
  );
  const [{ bytes = 0 } = {}] = await db.rows<{ bytes: number }>(
    sql`SELECT SUM(LENGTH(body)) AS bytes FROM {DBNICK}_toolroom_part WHERE call_id = ${id}`,
  );
  await endCall(
    db,
    id,
    call,
    end ?? INTERRUPTED,
    isUnchanged(left) ? undefined : { counts: left, bytes: Number(bytes) },
  );
  if (left.tables.length === 0) await dropRecord(db, id);
  return left;
}
