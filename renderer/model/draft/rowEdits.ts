import {
  type AnyRow,
  changeOf,
  findRow,
  parentKey,
  parentOf,
  type RowChange,
  rowKey,
  type TableRow,
} from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { ancestorsOf, childrenOf, descendantsOf } from '../../../shared/registry/registryEdits.ts';
import { isRights, isTree, type RegistryTable, TABLES } from '../../../shared/registry/tables.ts';

export type OrderedTable = Exclude<RegistryTable, 'grants' | 'sectionRights' | 'notes'>;

/** A spot among a parent's children: before this one, or last. */
export type Place = { parentId: number; beforeId?: number };

let lastRowId = 0;

/** An id for an unsaved row. It counts down from the clock, so that it differs from those of a draft kept from before. */
export function newRowId(): number {
  lastRowId = Math.min(lastRowId - 1, -Date.now() * 1000);
  return lastRowId;
}

const NARROWEST_GAP = 1e-6;

/**
 * Puts new or existing rows at a place. They get positions between their neighbours', so that a move is one change and
 * not one for each sibling; a row that returns to where it is `saved` gets its own position back.
 */
export function placeRows(
  registry: Registry,
  table: RegistryTable,
  rows: readonly AnyRow[],
  { parentId, beforeId }: Place,
  saved?: Registry,
): RowChange[] {
  const ids = new Set(rows.map(({ id }) => id));
  const siblings: readonly AnyRow[] = childrenOf(registry, table, parentId);
  const found = siblings.findIndex(({ id }) => id === beforeId);
  const index = found < 0 ? siblings.length : found;
  const above = siblings.slice(0, index).filter(({ id }) => !ids.has(id));
  const below = siblings.slice(index).filter(({ id }) => !ids.has(id));
  const put = (row: AnyRow, pos: number): RowChange =>
    changeOf(table, findRow(registry, table, row.id) ?? null, { ...row, [TABLES[table].parent.key]: parentId, pos });

  const [floor = Number.NEGATIVE_INFINITY, ceiling = Number.POSITIVE_INFINITY] = [above.at(-1)?.pos, below[0]?.pos];
  if (ceiling - floor < NARROWEST_GAP) return [...above, ...rows, ...below].map((row, at) => put(row, at + 1));

  let last = floor;
  return rows.map((row, at) => {
    const home = saved && findRow(saved, table, row.id);
    const homePos = home && parentOf(table, home) === parentId ? (home.pos as number) : Number.NaN;
    const low = Number.isFinite(last) ? last : Math.min(0, ceiling - 1);
    if (last < homePos && homePos < ceiling) last = homePos;
    else last = below.length === 0 ? Math.floor(low) + 1 : low + (ceiling - low) / (rows.length - at + 1);
    return put(row, last);
  });
}

/** The place one step up or down for rows of one parent. Undefined at the end of the list. */
export function placeOneStep(
  registry: Registry,
  table: RegistryTable,
  rows: readonly AnyRow[],
  step: -1 | 1,
): Place | undefined {
  const [first] = rows;
  if (!first || rows.some((row) => parentOf(table, row) !== parentOf(table, first))) return undefined;
  const parentId = parentOf(table, first);
  const ids = childrenOf(registry, table, parentId).map(({ id }) => id);
  const passed = ids.indexOf((step < 0 ? first : (rows.at(-1) ?? first)).id) + step;
  return ids[passed] === undefined ? undefined : { parentId, beforeId: ids[step < 0 ? passed : passed + 1] };
}

export function placeAfter(registry: Registry, table: RegistryTable, row: AnyRow): Place {
  const parentId = parentOf(table, row);
  const siblings = childrenOf(registry, table, parentId);
  return { parentId, beforeId: siblings[siblings.findIndex(({ id }) => id === row.id) + 1]?.id };
}

/** Leaves out the rows that lie inside another of them, since those go wherever that one goes. */
export function topmost(registry: Registry, table: OrderedTable, rows: readonly AnyRow[]): AnyRow[] {
  const keys = new Set(rows.map(({ id }) => rowKey(table, id)));
  return rows.filter(
    (row) => !ancestorsOf(registry, { table, row }).some((up) => keys.has(rowKey(up.table, up.row.id))),
  );
}

/** Whether these rows may have this parent: a folder takes no commands, and no node goes inside itself. */
export function canHold(registry: Registry, parentId: number, table: OrderedTable, rows: readonly AnyRow[]): boolean {
  const parent = findRow(registry, TABLES[table].parent.table ?? table, parentId);
  if (!isTree(table)) return parent !== undefined && !parent.folder;
  if (!parent) return parentId === 0;
  const line = new Set(
    [parent, ...ancestorsOf(registry, { table, row: parent }).map(({ row }) => row)].map(({ id }) => id),
  );
  return !rows.some(({ id }) => line.has(id));
}

/** Hands out names that differ from the taken ones, and from each other, in more than letter case. */
export function uniqueNamer(taken: readonly string[]): (stem: string, joint?: string, end?: string) => string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  return (stem, joint = '', end = '') => {
    let name = `${stem}${end}`;
    for (let number = 2; used.has(name.toLowerCase()); number++) name = `${stem}${joint}${number}${end}`;
    used.add(name.toLowerCase());
    return name;
  };
}

/** Rows with all that is under them but their grants: a copy is granted to nobody. */
export type Clip = { table: OrderedTable; rows: readonly AnyRow[]; below: readonly TableRow[] };

export function clipOf(registry: Registry, table: OrderedTable, chosen: readonly AnyRow[]): Clip {
  const rows = topmost(registry, table, chosen);
  const roots = rows.map((row) => ({ table, row }));
  return { table, rows, below: descendantsOf(registry, roots).filter((one) => !isRights(one.table)) };
}

const NAME_JOINTS = { nodes: ' ', sections: ' ', commands: '', fields: '_' };

/** Copies of a clip's rows at a place, renamed where their names or modules are taken. The top rows come first. */
export function pasteClip(registry: Registry, { table, rows, below }: Clip, place: Place): RowChange[] {
  const freeName = uniqueNamer(childrenOf(registry, table, place.parentId).map(({ name }) => name));
  const freeUnit = uniqueNamer(registry.nodes.map(({ unit }) => unit));
  const newIds = new Map<string, number>();
  const copyOf = (from: RegistryTable, row: AnyRow): AnyRow => {
    const copy: AnyRow = { ...row, id: newRowId() };
    newIds.set(rowKey(from, row.id), copy.id);
    if (row.unit) copy.unit = freeUnit(String(row.unit).replace(/\.php$/i, ''), '_', '.php');
    return copy;
  };
  const tops = rows.map((row) => ({ ...copyOf(table, row), name: freeName(row.name ?? '', NAME_JOINTS[table]) }));
  const inner = below.map(({ table: from, row }) => {
    const parentId = newIds.get(parentKey(changeOf(from, null, row)));
    return changeOf(from, null, { ...copyOf(from, row), [TABLES[from].parent.key]: parentId });
  });
  return [...placeRows(registry, table, tops, place), ...inner];
}
