import { join } from 'node:path';
import { sumBy } from 'es-toolkit';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import type { Queryable } from '../database/sql.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { TableShape } from '../sql/tableShape.ts';
import { readBlob } from '../store/blobs.ts';
import type { Store } from '../store/store.ts';
import { type Grouped, groupByThings, isFolder, type ThingBatch, type ThingFile } from '../things/groupByThings.ts';
import type { Notes } from '../writes/callRecord.ts';
import { type FileWrite, netFiles, stateOf } from '../writes/files.ts';
import { netChanges } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { blobOwner } from '../writes/retention.ts';
import { rowName } from '../writes/things.ts';
import { readAllMoves, renumberedBack } from './allMoves.ts';
import { Conflicts, type Move } from './plan.ts';
import type { Restoring } from './restore.ts';
import { type RestoreStep, StepSorter } from './steps.ts';
import { linksOf, type TableLink } from './tableLinks.ts';
import { say } from './wordings.ts';

export type Restorable = {
  parts: readonly PartHandle[];
  /** For an undo of some things: the parts with all of their rows, even those that are back already. */
  wholeParts?: readonly PartHandle[];
  notes: Notes;
  /** The calls failed, and the database may have rolled some of their writes back by itself. */
  isRollback: boolean;
  /** Rows and files, by `rowName`, whose things are to go back. Without this, all things do. */
  only?: ReadonlySet<string>;
  /** Its things will be shown, so even a lone row must be known by the thing that it hangs on. */
  isShown?: boolean;
};

/** A record, sorted by things. What the rows hold now is looked at later, step by step. */
export type WayBack = Pick<Restorable, 'notes' | 'isRollback'> & {
  links: TableLink[];
  steps: RestoreStep[];
  files: ThingFile[];
  /** The thing of each removed row that others may refer to, by the row's table and its key in lower case. */
  removedParents: Map<string, string>;
  /** For an undo of some things: every move in a tree or a list, by `rowName`. A place is known only by its neighbours. */
  allMoves: Map<string, Move>;
  conflicts: Conflicts;
  /** How many things the record has, and how many of them are to go back. */
  thingCounts: { all: number; chosen: number };
  /** Those of the chosen things that conflicts keep. */
  keptThings(): Set<string>;
  /** For each row and file, by `rowName`: whether it is back once the undo has `written` these parts. */
  fates(written: readonly PartHandle[]): Promise<Map<string, boolean>>;
};

async function* rowsIn({ batches, files }: Grouped): AsyncGenerator<[row: string, thing: string][]> {
  for await (const { table, changes } of batches()) yield changes.map(({ id, thing }) => [rowName(table, id), thing]);
  yield files.filter((file) => !isFolder(file)).map(({ path, thing }) => [rowName('', path), thing]);
}

export async function readWayBack(
  session: Restoring,
  { only, isRollback, isShown, ...record }: Restorable,
): Promise<WayBack> {
  const { parts, notes } = record;
  const changedFiles = netFiles(notes.files);
  const size = sumBy(parts, ({ added, changed, removed }) => added + changed + removed) + changedFiles.length;
  const { links, owners } = await linksOf(session, record, size > 1 || Boolean(only ?? isShown));
  const grouped = await groupByThings({ ...session, owners }, netChanges(parts, BATCH_ROWS), changedFiles);
  const [all, picked] = [new Set<string>(), new Set<string>()];
  for await (const rows of rowsIn(grouped))
    for (const [row, thing] of rows) {
      all.add(thing);
      if (only?.has(row)) picked.add(thing);
    }
  const conflicts = new Conflicts();
  const [removedParents, shapes] = [new Map<string, string>(), new Set<TableShape>()];
  const isChosen = (thing: string): boolean => !only || picked.has(thing);
  async function* batches(): AsyncGenerator<ThingBatch> {
    for await (const batch of grouped.batches()) {
      const shape = await session.catalog.shapeOf(batch);
      if (shape) shapes.add(shape);
      const isParent = links.some(({ parent }) => parent.name === batch.table);
      for (const change of batch.changes) {
        if (!isParent || change.after) continue;
        const key = batch.key.map((name) => change.before?.[name]).join();
        removedParents.set(rowName(batch.table, key.toLowerCase()), change.thing);
        if (!isChosen(change.thing)) conflicts.keptThings.add(change.thing);
      }
      yield { ...batch, changes: batch.changes.filter(({ thing }) => isChosen(thing)) };
    }
  }
  const allMoves = await readAllMoves(session, record);
  const sorter = new StepSorter();
  for await (const batch of batches()) sorter.count(batch);
  return {
    notes,
    isRollback,
    links,
    steps: await sorter.steps(batches(), [...shapes], { links, owners }, notes),
    files: grouped.files.filter(({ thing }) => isChosen(thing)),
    removedParents,
    allMoves,
    conflicts,
    thingCounts: { all: all.size, chosen: only ? picked.size : all.size },
    keptThings: () => new Set([...conflicts.keptThings].filter(isChosen)),
    async fates(written) {
      const fates = new Map<string, boolean>();
      for await (const rows of rowsIn(grouped))
        for (const [row, thing] of rows) fates.set(row, isChosen(thing) && !conflicts.keptThings.has(thing));
      if (allMoves.size > 0) for await (const row of renumberedBack(grouped, written)) fates.set(row, true);
      return fates;
    },
  };
}

/** Looks at the files as they are now. A changed one keeps its thing, so this comes before the rows are planned. */
export async function checkFiles({ filesFolder }: Store, way: WayBack): Promise<void> {
  const due: WayBack['files'] = [];
  for (const file of way.files) {
    const { path, before, after, thing } = file;
    const now = await stateOf(join(filesFolder, path));
    if (now === before || (now !== after && isFolder(file))) continue;
    due.push(file);
    if (now !== after)
      way.conflicts.add(path, { kind: now ? 'changed' : 'removed', table: '', row: { name: path } }, thing);
  }
  way.files = due;
}

/** The writes that take back the files of all things that no conflict keeps. Old contents lie with the records of `callIds`. */
export function fileWrites(
  db: Queryable,
  { files, conflicts }: WayBack,
  callIds: readonly number[],
): (FileWrite & ThingFile)[] {
  return files
    .filter(({ thing }) => !conflicts.keptThings.has(thing))
    .map(({ path, before, after, thing }) => ({
      path,
      thing,
      before: after,
      after: before,
      async content() {
        for (const id of callIds) {
          const kept = await readBlob(db, blobOwner(id), before ?? '');
          if (kept && sha256(kept) === before) return kept;
        }
        throw new Refusal('failed', say.contentLost(path));
      },
    }));
}
