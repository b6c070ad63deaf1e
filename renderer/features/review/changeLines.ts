import { nameOfGroup, nameOfUser, type People } from '../../../shared/access/people.ts';
import type { HistoryDetail } from '../../../shared/api/registry.ts';
import {
  type AnyRow,
  byId,
  changedKeys,
  changeKey,
  PARENTS,
  parentKey,
  parentOf,
  REGISTRY_TABLES,
  type RegistryTable,
  type RowChange,
  rowKey,
  rowOf,
  type Value,
} from '../../../shared/registry/changeSet.ts';
import type { Grant } from '../../../shared/registry/registry.ts';
import type { TableRow } from '../../../shared/registry/registryEdits.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { t } from './messages.ts';

/** A value before and after. `before` is undefined for one that is only stated. */
export type ValueLine = { label: string; before?: string; after: string };

export type ChangeLine = {
  key: string;
  mark: 'added' | 'changed' | 'deleted';
  text: string;
  values: ValueLine[];
  /** The rows that the line speaks of. */
  rows: TableRow[];
};

/** The changes to one tool or folder. */
export type ChangeGroup = { nodeId: number; title: string; lines: ChangeLine[] };

/** Finds a row among the changes or around them. */
export type RowFinder = (table: RegistryTable, id: number) => AnyRow | undefined;

export function rowFinder(rows: readonly RowChange[], owners: HistoryDetail['owners']): RowFinder {
  const changed = new Map(rows.map((change) => [changeKey(change), rowOf(change)]));
  return (table, id) =>
    changed.get(rowKey(table, id)) ??
    (table === 'nodes' || table === 'commands' ? byId<AnyRow>(owners[table]).get(id) : undefined);
}

function parentRow(find: RowFinder, { table, row }: TableRow): TableRow | undefined {
  const parent = find(PARENTS[table].table, parentOf(table, row));
  return parent && { table: PARENTS[table].table, row: parent };
}

/** A row's name after those of its tool and command, such as `Bins › CmdAdd › size`. */
export function fullName(find: RowFinder, one: TableRow): string {
  const parent = one.table === 'nodes' ? undefined : parentRow(find, one);
  return [parent && fullName(find, parent), one.row.name].filter(Boolean).join(' › ');
}

type ValueKey = 'name' | 'descr' | 'unit' | 'folder' | 'type' | 'required' | 'default';

export function valueLabel(table: RegistryTable, key: string): string {
  return t(key === PARENTS[table].key ? 'value_place' : `value_${key as ValueKey}`);
}

export function valueText(find: RowFinder, table: RegistryTable, key: string, value: Value | undefined): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (key !== PARENTS[table].key) return String(value ?? '');
  const parent = find(PARENTS[table].table, Number(value));
  if (parent) return fullName(find, { table: PARENTS[table].table, row: parent });
  return t(table === 'nodes' && value === 0 ? 'topLevel' : 'gone');
}

function valueLines(find: RowFinder, { table, before, after }: RowChange): ValueLine[] {
  if (!after) return [];
  const text = (row: AnyRow, key: string): string => valueText(find, table, key, row[key]);
  if (!before) {
    const stated = ['parentId', 'unit', 'type', 'required', 'default', 'descr'].filter((key) => (after as AnyRow)[key]);
    return stated.map((key) => ({ label: valueLabel(table, key), after: text(after, key) }));
  }
  const keys = changedKeys(before, after);
  return keys.flatMap((key): ValueLine[] => {
    if (key !== 'pos') return [{ label: valueLabel(table, key), before: text(before, key), after: text(after, key) }];
    return keys.includes(PARENTS[table].key) ? [] : [{ label: t('value_order'), after: t('reordered') }];
  });
}

function holderName({ userId, groupId }: Grant, people: People | undefined): string {
  const user = people && byId(people.users).get(userId ?? 0);
  const group = people && byId(people.groups).get(groupId ?? 0);
  if (userId !== null) return user ? nameOfUser(user) : t('userNumber', { id: userId });
  return t('groupNamed', { name: group ? nameOfGroup(group) : `#${groupId}` });
}

function markOf({ before, after }: RowChange): ChangeLine['mark'] {
  return !before ? 'added' : after ? 'changed' : 'deleted';
}

function tableRow(change: RowChange): TableRow {
  return { table: change.table, row: rowOf(change) };
}

function rowLine(find: RowFinder, change: RowChange, folded: readonly RowChange[]): ChangeLine {
  const { table, row } = tableRow(change);
  const kind = table === 'nodes' ? (row.folder ? 'folder' : 'tool') : table === 'commands' ? 'command' : 'field';
  const mark = markOf(change);
  const command = table === 'fields' ? (parentRow(find, { table, row })?.row.name ?? t('gone')) : '';
  const names = folded.map(rowOf).map(({ name, type }) => (type ? `${name} (${type})` : name));
  const inner = { label: t(table === 'nodes' ? 'value_commands' : 'value_fields'), after: names.join(', ') };
  return {
    key: changeKey(change),
    mark,
    text: t(`${mark}_${kind}`, { name: row.name ?? '', command }),
    values: [...valueLines(find, change), ...(names.length > 0 ? [inner] : [])],
    rows: [{ table, row }],
  };
}

/** One line for each holder's new grants in a tool, and one for those taken away. */
function grantLines(find: RowFinder, changes: readonly RowChange[], people: People | undefined): ChangeLine[] {
  const batches = groupBy(changes, (one) => `${markOf(one)} ${rowOf(one).userId} ${rowOf(one).groupId}`);
  return [...batches.values()].map((batch) => {
    const first = batch[0] as RowChange;
    const commands = batch.map((one) => parentRow(find, tableRow(one))?.row.name ?? t('gone')).join(', ');
    const text = t(first.after ? 'granted' : 'revoked', {
      holder: holderName(rowOf(first) as Grant, people),
      commands,
    });
    return { key: changeKey(first), mark: markOf(first), text, values: [], rows: batch.map(tableRow) };
  });
}

/** The changes in words, by tool. What is deleted with its parent, and a new command's fields, join the parent's line. */
export function describeChanges(rows: readonly RowChange[], find: RowFinder, people?: People): ChangeGroup[] {
  const marks = new Map(rows.map((change) => [changeKey(change), markOf(change)]));
  const isFolded = (change: RowChange): boolean =>
    change.table !== 'nodes' &&
    marks.get(parentKey(change)) === markOf(change) &&
    (!change.after || (!change.before && change.table === 'fields'));
  const folded = groupBy(
    rows.filter((change) => isFolded(change) && change.table !== 'grants'),
    parentKey,
  );
  const nodeOf = (one: TableRow | undefined): number =>
    !one ? 0 : one.table === 'nodes' ? one.row.id : nodeOf(parentRow(find, one));
  const ordered = REGISTRY_TABLES.flatMap((table) => rows.filter((one) => one.table === table && !isFolded(one)));
  return [...groupBy(ordered, (change) => nodeOf(tableRow(change)))].map(([nodeId, changes]) => ({
    nodeId,
    title: find('nodes', nodeId)?.name ?? t('withoutTool'),
    lines: [
      ...changes
        .filter(({ table }) => table !== 'grants')
        .map((change) => rowLine(find, change, folded.get(changeKey(change)) ?? [])),
      ...grantLines(
        find,
        changes.filter(({ table }) => table === 'grants'),
        people,
      ),
    ],
  }));
}

export function countLines(groups: readonly ChangeGroup[]): number {
  return groups.reduce((sum, { lines }) => sum + lines.length, 0);
}

/** What the history calls a save whose author wrote no note. */
export function summarize(groups: readonly ChangeGroup[]): string {
  const [first] = groups.flatMap(({ lines }) => lines);
  const count = countLines(groups) - 1;
  return count > 0 ? t('andMore', { first: first?.text ?? '', count }) : (first?.text ?? '');
}
