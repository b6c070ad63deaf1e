import { paced } from '../../base/paced.ts';
import { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import type { Store } from '../store/store.ts';
import { Backlog } from '../writes/backlog.ts';
import type { FileChange } from '../writes/callRecord.ts';
import { FOLDER } from '../writes/files.ts';
import type { ChangeBatch, RowChange } from '../writes/net.ts';
import { type OwnerLink, ownerLinks, rowName, Things } from '../writes/things.ts';
import { Names } from './names.ts';

export type ThingChange = RowChange & { thing: string };

export type ThingBatch = Omit<ChangeBatch, 'changes'> & { changes: ThingChange[] };

export type ThingFile = FileChange & { thing: string };

/** Changes, each with the name of its thing. The batches can be gone through many times, and take little memory. */
export type Grouped = { batches(): AsyncIterable<ThingBatch>; files: ThingFile[] };

/** `giveWay` is awaited before each batch, by work that can wait for other work. */
export type Grouping = {
  connection: ModuleConnection;
  catalog: Catalog;
  owners: readonly OwnerLink[];
  giveWay?(): Promise<void>;
};

export function isFolder({ before, after }: FileChange): boolean {
  return before === FOLDER || after === FOLDER;
}

export async function groupByThings(
  { connection, catalog, owners, giveWay }: Grouping,
  source: AsyncIterable<ChangeBatch> | Iterable<ChangeBatch>,
  files: readonly FileChange[],
): Promise<Grouped & { things: Things }> {
  const paths = files.filter((file) => !isFolder(file)).map(({ path }) => path);
  const things = new Things(connection, catalog, owners, paths);
  const backlog = new Backlog();
  const loads: (() => ThingBatch)[] = [];
  for await (const batch of source) {
    await giveWay?.();
    const names = await things.add(batch);
    const changes = batch.changes.map((change, at) => ({ ...change, thing: names[at] ?? '' }));
    loads.push(backlog.keep({ ...batch, changes }, changes.length));
  }
  return {
    things,
    files: files.map((file) => ({ ...file, thing: things.of(rowName('', file.path)) })),
    async *batches() {
      for await (const load of paced(loads)) {
        await giveWay?.();
        const batch = load();
        for (const change of batch.changes) change.thing = things.of(change.thing);
        yield batch;
      }
    },
  };
}

/** Runs `work` with what it takes to group changes and to name their things. It only reads. */
export async function withGrouping<T>(
  store: Store,
  spares: SpareConnections,
  work: (grouping: Grouping, names: Names) => Promise<T>,
): Promise<T> {
  const connection = await spares.take();
  try {
    const catalog = new Catalog(store, async () => connection);
    const owners = await ownerLinks(store.db.nick, await catalog.links(), catalog);
    return await work({ connection, catalog, owners }, await Names.read(store));
  } finally {
    await spares.giveBack(connection);
  }
}
