import { createHash } from 'node:crypto';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { columnNamed, type TableShape } from '../sql/tableShape.ts';
import type { CallRecord } from './callRecord.ts';
import { type Values, valuesOf } from './net.ts';
import { layoutOf, type Target } from './targets.ts';
import { regionQuery } from './watch.ts';

export const TREE_COLUMNS = ['id', 'tindex', 'tlevel', 'absindex'];

export function isTree(shape: TableShape): boolean {
  return shape.key.length > 0 && TREE_COLUMNS.every((name) => columnNamed(shape, name));
}

/** Reads the key and these columns of a table's rows. */
export async function readValues(
  connection: ModuleConnection,
  { shape, alias }: Pick<Target, 'shape' | 'alias'>,
  names: readonly string[],
  region = 'TRUE',
  locksRows = false,
): Promise<Values[]> {
  const layout = layoutOf(
    shape,
    shape.columns.filter(({ name }) => names.includes(name)),
  );
  return (await connection.cells(regionQuery({ ...layout, alias, region }, locksRows))).map((row) =>
    valuesOf(layout.columns, row),
  );
}

export function treeSum(nodes: Iterable<Values>): string {
  const lines = [...nodes].map((node) => TREE_COLUMNS.map((name) => node[name]).join());
  return createHash('sha256').update(lines.sort().join(';')).digest('base64');
}

/** By this sum an undo knows that nobody else has moved a node, and that the old numbers can go back as they were. */
export async function noteTree(
  connection: ModuleConnection,
  record: CallRecord,
  target: Pick<Target, 'shape' | 'alias'>,
): Promise<void> {
  const { name } = target.shape;
  if (isTree(target.shape)) record.notes.trees[name] ??= treeSum(await readValues(connection, target, TREE_COLUMNS));
}
