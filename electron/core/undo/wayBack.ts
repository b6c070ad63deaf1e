import { join } from 'node:path';
import { sumBy } from 'es-toolkit';
import { Refusal } from '../../../shared/util/refusal.ts';
import { paced } from '../../base/paced.ts';
import { sha256 } from '../../base/sha256.ts';
import type { Queryable } from '../database/sql.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { TableShape } from '../sql/tableShape.ts';
import { readBlob } from '../store/blobs.ts';
import type { Store } from '../store/store.ts';
import type { FileChange, Notes } from '../writes/callRecord.ts';
import { type FileWrite, FOLDER, netFiles, stateOf } from '../writes/files.ts';
import { netChanges } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { blobOwner } from '../writes/retention.ts';
import { rowName, Things } from '../writes/things.ts';
import { Backlog } from './backlog.ts';
import { Conflicts } from './plan.ts';
import type { Restoring } from './restore.ts';
import { type RestoreStep, StepSorter, type ThingBatch } from './steps.ts';
import { linksOf, type TableLink } from './tableLinks.ts';
import { say } from './wordings.ts';

export type Restorable = {
  parts: readonly PartHandle[];
  notes: Notes;
  /** The calls failed, and the database may have rolled some of their writes back by itself. */
  isRollback: boolean;
  /** The things to take back, each named by the row that heads it. Without this, all of them. */
  only?: readonly { table: string; id: string }[];
};

/** A record, sorted by things. What the rows hold now is looked at later, step by step. */
export type WayBack = Pick<Restorable, 'notes' | 'isRollback'> & {
  links: TableLink[];
  steps: RestoreStep[];
  files: (FileChange & { thing: string })[];
  /** The thing of each removed row that others may refer to, by the row's table and its key in lower case. */
  removedParents: Map<string, string>;
  conflicts: Conflicts;
};

export async function readWayBack(session: Restoring, { only, isRollback, ...record }: Restorable): Promise<WayBack> {
  const { connection, catalog } = session;
  const { parts, notes } = record;
  const changedFiles = netFiles(notes.files);
  const rows = sumBy(parts, ({ added, changed, removed }) => added + changed + removed);
  const { links, owners } = await linksOf(session, record, rows + changedFiles.length > 1 || only !== undefined);
  const paths = changedFiles.filter((file) => !isFolder(file)).map(({ path }) => path);
  const things = new Things(connection, catalog, owners, paths);
  const [backlog, loads, shapes] = [new Backlog(), [] as (() => ThingBatch)[], new Set<TableShape>()];
  for await (const batch of netChanges(parts, BATCH_ROWS)) {
    const names = await things.add(batch);
    const changes = batch.changes.map((change, at) => ({ ...change, thing: names[at] ?? '' }));
    loads.push(backlog.keep({ ...batch, changes }, changes.length));
    const shape = await catalog.shapeOf(batch);
    if (shape) shapes.add(shape);
  }
  const conflicts = new Conflicts();
  const removedParents = new Map<string, string>();
  const chosen = only && new Set(only.map(({ table, id }) => things.of(rowName(table, id))));
  const isChosen = ({ thing }: { thing: string }): boolean => chosen?.has(thing) !== false;
  async function* batches(): AsyncGenerator<ThingBatch> {
    for await (const load of paced(loads)) {
      const batch = load();
      const isParent = links.some(({ parent }) => parent.name === batch.table);
      for (const change of batch.changes) {
        change.thing = things.of(change.thing);
        if (!isParent || change.after) continue;
        const key = batch.key.map((name) => change.before?.[name]).join();
        removedParents.set(rowName(batch.table, key.toLowerCase()), change.thing);
        if (!isChosen(change)) conflicts.keptThings.add(change.thing);
      }
      yield { ...batch, changes: batch.changes.filter(isChosen) };
    }
  }
  const sorter = new StepSorter();
  for await (const batch of batches()) sorter.count(batch);
  const steps = await sorter.steps(batches(), [...shapes], { links, owners }, notes);
  const files = changedFiles.map((file) => ({ ...file, thing: things.of(rowName('', file.path)) })).filter(isChosen);
  return { notes, isRollback, links, steps, files, removedParents, conflicts };
}

function isFolder({ before, after }: FileChange): boolean {
  return before === FOLDER || after === FOLDER;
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
export function fileWrites(db: Queryable, { files, conflicts }: WayBack, callIds: readonly number[]): FileWrite[] {
  return files
    .filter(({ thing }) => !conflicts.keptThings.has(thing))
    .map(({ path, before, after }) => ({
      path,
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
