import { chunk } from 'es-toolkit';
import { identifier, list, type Queryable, type SqlValue, sql, table } from '../../electron/core/database/sql.ts';
import { takeIds } from '../../electron/core/schema/ids.ts';
import { layOut } from '../../shared/registry/tree.ts';

export type Row = Record<string, SqlValue>;

const ROWS_PER_STATEMENT = 500;

/** Inserts rows that all have the same columns. */
export async function insertRows(db: Queryable, name: string, rows: readonly Row[]): Promise<void> {
  const columns = list(Object.keys(rows[0] ?? {}).map(identifier));
  for (const block of chunk(rows, ROWS_PER_STATEMENT)) {
    const values = list(block.map((row) => sql`(${list(Object.values(row))})`));
    await db.run(sql`INSERT INTO ${table(name)} (${columns}) VALUES ${values}`);
  }
}

/** Adds a row for each item under the table's next ids, and returns the items with those ids. */
export async function addRows<Item>(
  db: Queryable,
  name: string,
  items: readonly Item[],
  toRow: (item: Item, id: number) => Row,
): Promise<{ item: Item; id: number }[]> {
  const firstId = await takeIds(db, name, items.length);
  const added = items.map((item, at) => ({ item, id: firstId + at }));
  await insertRows(
    db,
    name,
    added.map(({ item, id }) => ({ id, ...toRow(item, id) })),
  );
  return added;
}

/** Adds nested nodes after those that the tree already has. */
export async function addTree<Node extends { children?: readonly Node[] }>(
  db: Queryable,
  name: string,
  roots: readonly Node[],
  toRow: (node: Node) => Row,
): Promise<{ item: Node; id: number }[]> {
  const flatten = (nodes: readonly Node[], parent?: Node): { item: Node; parent?: Node }[] =>
    nodes.flatMap((item) => [{ item, parent }, ...flatten(item.children ?? [], item)]);
  const nodes = flatten(roots);
  const firstId = await takeIds(db, name, nodes.length);
  const ids = new Map(nodes.map(({ item }, at) => [item, firstId + at]));
  const links = nodes.map(({ item, parent }, at) => ({
    item,
    id: firstId + at,
    parentId: (parent && ids.get(parent)) ?? 0,
  }));
  const [existing] = await db.rows<{ count: string }>(sql`SELECT COUNT(*) AS count FROM ${table(name)}`);
  const rows = layOut(links).map(({ node, level, index }) => ({
    id: node.id,
    tindex: node.parentId,
    tlevel: level,
    absindex: Number(existing?.count) + index,
    ...toRow(node.item),
  }));
  await insertRows(db, name, rows);
  return links;
}
