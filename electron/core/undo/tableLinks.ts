import { uniqBy } from 'es-toolkit';
import { isWorkspace } from '../locks/locks.ts';
import type { ForeignKey } from '../schema/foreignKeys.ts';
import { hasColumn } from '../schema/schema.ts';
import type { TableShape } from '../sql/tableShape.ts';
import { type OwnerLink, ownerLinks } from '../writes/things.ts';
import { isTree } from '../writes/trees.ts';
import type { Restoring } from './restore.ts';
import type { Restorable } from './wayBack.ts';

export type TableLink = Pick<ForeignKey, 'parentColumns' | 'childColumns'> & {
  parent: TableShape;
  child: TableShape;
  /** Whether a row may come back without this parent, since it had none before. Undefined where that is not known. */
  mayLack: ((key: string) => boolean) | undefined;
};

/** The links that taking these parts back could break, and those by which their rows make things. */
export async function linksOf(
  { store, catalog }: Restoring,
  { parts, notes }: Pick<Restorable, 'parts' | 'notes'>,
  needsOwners: boolean,
): Promise<{ links: TableLink[]; owners: OwnerLink[] }> {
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
    if (parent && child && !child.isView && !isKnown && childColumns.every((name) => child.names.includes(name)))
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
  const resized = new Set(parts.filter(({ added, removed }) => added + removed > 0).map(({ table }) => table));
  if (resized.size === 0 && !needsOwners) return { links, owners: [] };
  const schema = await catalog.schema();
  const known = await catalog.links();
  const owners = await ownerLinks(store.db.nick, known, catalog);
  const full = (table: string): string => `${store.db.nick}_${table}`;
  for (const { parent, parentColumn, child, column } of owners)
    if (resized.has(parent)) await add(parent, [parentColumn], child, [column]);
  for (const { main, table, key } of [...known.soft, ...known.guessed])
    if (resized.has(full(main))) await add(full(main), ['id'], full(table), [key]);
  // A workspace's ids repeat between people, so its rows refer to each other only within one person's.
  for (const table of [...schema.keys()].filter((name) => isWorkspace(name) && hasColumn(schema, name, 'user_id'))) {
    for (const { name } of schema.get(table) ?? []) {
      const main = name === 'elem_id' ? table.replace('files_', '') : `u_${name.replace(/_id$/, '')}`;
      if (main !== table && name.endsWith('_id') && resized.has(full(main)))
        await add(full(main), ['user_id', 'id'], full(table), ['user_id', name]);
    }
  }
  return { links, owners };
}
