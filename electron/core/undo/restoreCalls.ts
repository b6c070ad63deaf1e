import { Refusal } from '../../../shared/util/refusal.ts';
import type { PhpPool } from '../php/pool.ts';
import { Halt } from '../sql/session.ts';
import type { Context } from '../store/context.ts';
import type { ThingFile } from '../things/groupByThings.ts';
import { CallRecord, NOTES } from '../writes/callRecord.ts';
import type { FileWrite } from '../writes/files.ts';
import type { Ledger } from '../writes/ledger.ts';
import type { StoredRecord } from '../writes/storedRecord.ts';
import { applyPlan } from './applyPlan.ts';
import { recordTransaction } from './commitMark.ts';
import { noteTriggers } from './noteTriggers.ts';
import { UndoPlan } from './plan.ts';
import { countPriorReferrers } from './planLinks.ts';
import { planSteps, type Restoring, restoring, takeStep } from './restore.ts';
import { checkFiles, fileWrites, type Restorable, readWayBack, type WayBack } from './wayBack.ts';
import { say } from './wordings.ts';

/** `plan` has the conflicts and, unless it `isWritten`, the rows that would go back. The files are still to be written. */
type Restored = { plan: UndoPlan; way: WayBack; files: (FileWrite & ThingFile)[]; isWritten: boolean };

/** `beforeStep` throws to stop the undo, while no table is locked. */
export type UndoWriting = { ledger: Ledger; beforeStep(): Promise<void> };

/** Takes the steps, and stops before the first for which `mayWrite` is false. Gives how many it took. */
async function takeSteps(
  session: Restoring,
  way: WayBack,
  { ledger, beforeStep }: UndoWriting,
  mayWrite: () => boolean,
  signal: AbortSignal | undefined,
): Promise<number> {
  const { connection, catalog } = session;
  const { record } = ledger;
  for (const [at, step] of way.steps.entries()) {
    await beforeStep();
    await takeStep(session, way, step, async ({ plan, links, locksRows }) => {
      if (!mayWrite()) return;
      for (const link of links)
        Object.assign(record.notes.priorReferrers, await countPriorReferrers(connection, plan, link));
      // A transaction's writes do not last until its commit, so they are recorded in one go just before it.
      const written = locksRows ? new CallRecord(undefined, { lastSeq: NOTES, notes: record.notes }) : record;
      await applyPlan({ connection, record: written, shapeOf: catalog.shapeOf, locksRows }, plan, { signal });
      if (locksRows) await recordTransaction(session, ledger, written);
    });
    if (!mayWrite()) return at;
  }
  return way.steps.length;
}

/** Plans the way back and, given `writing`, takes it. `skipConflicts` may list the only conflicts that may be skipped. */
export function restoreCalls(
  { store, php, signal }: Context<{ php: PhpPool }>,
  stored: StoredRecord & Pick<Restorable, 'only' | 'wholeParts'>,
  ids: number[],
  writing: UndoWriting | undefined,
  skipConflicts: boolean | readonly string[],
): Promise<Restored> {
  return restoring(store, php.connections, async (session) => {
    await noteTriggers(session.catalog, stored);
    const way = await readWayBack(session, { ...stored, isRollback: false, isShown: !writing });
    const seen = new Set(typeof skipConflicts === 'boolean' ? [] : skipConflicts);
    const mayWrite = (): boolean => skipConflicts === true || way.conflicts.ids.every((id) => seen.has(id));
    const result = (plan: UndoPlan, isWritten: boolean): Restored => ({
      plan,
      way,
      files: fileWrites(store.db, way, ids),
      isWritten,
    });
    await checkFiles(store, way);
    const isLong = way.steps.length > 1;
    // A conflict in the last step must be known before the first is written. This look takes no lock.
    if (!writing || (isLong && skipConflicts !== true)) {
      const plan = await planSteps(session, way, way.steps);
      if (!writing || !mayWrite()) return result(plan, false);
    }
    const taken = await takeSteps(session, way, writing, mayWrite, signal);
    if (taken === 0) return result(await planSteps(session, way, way.steps), false);
    if (isLong) await checkFiles(store, way);
    if (mayWrite()) return result(new UndoPlan(way.conflicts), true);
    // Whoever holds the ledger rolls back the steps that were taken.
    throw new Halt('crashed', say.changedMeanwhile.en, new Refusal('conflict', say.changedMeanwhile));
  });
}
