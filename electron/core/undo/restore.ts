import { join } from 'node:path';
import { uniqBy } from 'es-toolkit';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import type { Queryable } from '../database/sql.ts';
import { isWorkspace } from '../locks/locks.ts';
import { readLinks } from '../schema/links.ts';
import { hasColumn, readSchema } from '../schema/schema.ts';
import { Catalog } from '../sql/catalog.ts';
import { BATCH_ROWS, type ModuleConnection } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import type { SpareConnections } from '../sql/spareConnections.ts';
import { readBlob } from '../store/blobs.ts';
import type { Store } from '../store/store.ts';
import type { Notes } from '../writes/callRecord.ts';
import { type FileWrite, FOLDER, netFiles, stateOf } from '../writes/files.ts';
import { netChanges } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { blobOwner } from '../writes/retention.ts';
import { isTree } from '../writes/trees.ts';
import { UndoPlan } from './plan.ts';
import { planKeys } from './planKeys.ts';
import { planOrphaned, planReferred, type TableLink } from './planLinks.ts';
import { planOrder } from './planOrder.ts';
import { planValues } from './planValues.ts';
import { say } from './wordings.ts';

/** Values go back exactly: an id of 0 and a zero date are kept, and nothing cascades a second time. */
const EXACT_SESSION = `SET SESSION sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES', foreign_key_checks = 0, sql_safe_updates = 0, autocommit = 1, lock_wait_timeout = 30`;

export type Restoring = { store: Store; connection: ModuleConnection; catalog: Catalog };

type Restorable = { parts: readonly PartHandle[]; notes: Notes };

/** Runs `work` on a connection of its own. Its table locks end with it. */
export async function restoring<T>(
  store: Store,
  spares: SpareConnections,
  work: (session: Restoring) => Promise<T>,
): Promise<T> {
  const connection = await spares.take();
  try {
    await connection.send(EXACT_SESSION);
    const result = await work({ store, connection, catalog: new Catalog(store, async () => connection) });
    await connection.send('UNLOCK TABLES');
    void spares.giveBack(connection);
    return result;
  } catch (error) {
    await connection.kill();
    throw error;
  }
}

/** The links that an undo of these parts could break. Unless `isStrict`, only those that the database itself enforces. */
export async function linksOf(
  { store, catalog }: Restoring,
  { parts, notes }: Restorable,
  isStrict: boolean,
): Promise<TableLink[]> {
  const { shapeOf } = catalog;
  const links: TableLink[] = [];
  const add = async (
    parentName: string,
    parentColumns: string[],
    childName: string,
    childColumns: string[],
    mayLack?: TableLink['mayLack'],
  ) => {
    const [parent, child] = [await shapeOf({ table: parentName }), await shapeOf({ table: childName })];
    const isKnown = links.some((link) => link.child === child && link.childColumns.join() === childColumns.join());
    if (parent && child && !child.isView && !isKnown)
      links.push({ parent, parentColumns, child, childColumns, mayLack });
  };
  for (const table of new Set(parts.map((part) => part.table))) {
    const shape = await shapeOf({ table });
    if (shape?.key.length === 1 && isTree(shape)) await add(table, ['id'], table, ['tindex']);
    for (const key of shape?.engine === 'InnoDB' ? await catalog.foreignKeys() : [])
      if (key.parent === table || key.child === table)
        await add(key.parent, key.parentColumns, key.child, key.childColumns, () => false);
  }
  for (const { parent, child, column } of uniqBy(notes.dangling, ({ child, column }) => `${child}.${column}`)) {
    const ofColumn = notes.dangling.filter((other) => other.child === child && other.column === column);
    const absent = new Set(ofColumn.flatMap(({ ids }) => ids));
    await add(parent, ['id'], child, [column], (id) => Number(id) <= 0 || absent.has(id));
  }
  const grown = new Set(parts.filter(({ added, removed }) => added + removed > 0).map(({ table }) => table));
  if (!isStrict || grown.size === 0) return links;
  const schema = await readSchema(store.db);
  const { hard, soft, guessed } = await readLinks(store, schema);
  const full = (table: string): string => `${store.db.nick}_${table}`;
  for (const { main, table, key } of [...hard, ...soft, ...guessed])
    if (grown.has(full(main))) await add(full(main), ['id'], full(table), [key]);
  // A workspace's ids repeat between people, so its rows refer to each other only within one person's.
  for (const table of [...schema.keys()].filter((name) => isWorkspace(name) && hasColumn(schema, name, 'user_id'))) {
    for (const { name } of schema.get(table) ?? []) {
      const main = name === 'elem_id' ? table.replace('files_', '') : `u_${name.replace(/_id$/, '')}`;
      if (main !== table && name.endsWith('_id') && grown.has(full(main)))
        await add(full(main), ['user_id', 'id'], full(table), ['user_id', name]);
    }
  }
  return links;
}

/** Keeps every other writer out, from the first look at the rows until they are back. */
export async function lockTables(
  { connection, catalog }: Restoring,
  tables: readonly string[],
  links: readonly TableLink[] = [],
): Promise<void> {
  const locks = new Map(
    links.flatMap(({ parent, child }) => [parent, child].map(({ name }): [string, string] => [name, 'READ'])),
  );
  for (const table of tables) if (await catalog.shapeOf({ table })) locks.set(table, 'WRITE');
  if (locks.size > 0)
    await connection.send(`LOCK TABLES ${[...locks].map(([name, mode]) => `${quoted(name)} ${mode}`)}`);
}

/** Works out the way back from a record, by the rows as they are now. It writes nothing. */
export async function planRestore(
  { connection, catalog }: Restoring,
  { parts, notes }: Restorable,
  links: readonly TableLink[],
  isRollback: boolean,
): Promise<UndoPlan> {
  const plan = new UndoPlan();
  for await (const batch of netChanges(parts, BATCH_ROWS))
    await planValues({ connection, plan, notes, isRollback }, await catalog.shapeOf(batch), batch);
  const blockedCount = (): number => [...plan.tables.values()].reduce((sum, { blocked }) => sum + blocked.size, 0);
  // A row that has to stay may stand in the way of another.
  for (let known = -1; known < blockedCount(); ) {
    known = blockedCount();
    for (const link of links) {
      await planReferred(connection, plan, link, notes.priorReferrers);
      await planOrphaned(connection, plan, link);
    }
    for (const table of plan.tables.values()) {
      await planKeys(connection, plan, table);
      await planOrder(connection, plan, table, notes);
    }
  }
  return plan;
}

/** The same for its files, whose old content lies with the records of `callIds`. */
export async function planFiles(
  store: Store,
  db: Queryable,
  plan: UndoPlan,
  notes: Notes,
  callIds: readonly number[],
): Promise<FileWrite[]> {
  const writes: FileWrite[] = [];
  for (const { path, before, after } of netFiles(notes.files)) {
    const now = await stateOf(join(store.filesFolder, path));
    const content = async (): Promise<Uint8Array> => {
      for (const id of callIds) {
        const kept = await readBlob(db, blobOwner(id), before ?? '');
        if (kept && sha256(kept) === before) return kept;
      }
      throw new Refusal('failed', say.contentLost(path));
    };
    if (now === before) continue;
    if (now === after) writes.push({ path, before: now, after: before, content });
    else if (before !== FOLDER && after !== FOLDER)
      plan.addConflict(path, { kind: now ? 'changed' : 'removed', table: '', row: { name: path } });
  }
  return writes;
}
