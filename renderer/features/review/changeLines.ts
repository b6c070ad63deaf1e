import { sumBy } from 'es-toolkit';
import type { People } from '../../../shared/access/people.ts';
import {
  type AnyRow,
  changedKeys,
  changeKey,
  findRow,
  markOf,
  parentKey,
  parentRef,
  type RowChange,
  rowKey,
  rowOf,
  type TableRow,
  tableRow,
} from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import {
  isRights,
  isTree,
  REGISTRY_TABLES,
  type RegistryTable,
  TABLES,
  type ValueKey,
} from '../../../shared/registry/tables.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { SECTION_FLAGS } from '../../../shared/repository/flags.ts';
import { kindLabel, ownerLabel, valueLabel } from '../../model/draft/labels.ts';
import { common } from '../../platform/common.ts';
import { textsOf } from '../undo/values.ts';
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

/** The changes to one tool, folder or section, or to one owner's notes. */
export type ChangeGroup = { key: string; title: string; lines: ChangeLine[] };

/** What it takes to name the rows and the people that changes refer to. */
export type Names = { find(table: RegistryTable, id: number): AnyRow | undefined; people?: People };

/** Finds a row among the changes, or else in the first of `around` that has it. */
export function namesFor(rows: readonly RowChange[], around: readonly Partial<Registry>[], people?: People): Names {
  const changed = new Map(rows.map((change) => [changeKey(change), rowOf(change)]));
  return {
    find: (table, id) => changed.get(rowKey(table, id)) ?? around.map((one) => findRow(one, table, id)).find(Boolean),
    people,
  };
}

function parentRow({ find }: Names, child: TableRow): TableRow | undefined {
  const parent = parentRef(child);
  const row = parent && find(parent.table, parent.id);
  return row && { table: parent.table, row };
}

function holderName({ people }: Names, { userId, groupId }: AnyRow): string {
  return ownerLabel(Number(userId) || -Number(groupId), people);
}

/** A row's name after those of its tool and command, such as `Bins › CmdAdd › size`. */
export function fullName(names: Names, one: TableRow): string {
  const parent = isTree(one.table) ? undefined : parentRow(names, one);
  const own = isRights(one.table) ? holderName(names, one.row) : one.row.name;
  return [parent && fullName(names, parent), own].filter(Boolean).join(' › ');
}

export function labelIn(table: RegistryTable, key: string): string {
  return valueLabel(key === TABLES[table].parent.key ? 'path' : (key as ValueKey));
}

export function valueText(names: Names, { table, row }: TableRow, key: string): string {
  const value = row[key];
  if (typeof value === 'boolean') return common(value ? 'yes' : 'no');
  if (key === 'kind') return kindLabel(String(value));
  if (key === 'ownerId') return ownerLabel(Number(value), names.people);
  if (key !== TABLES[table].parent.key) return String(value ?? '');
  const parent = parentRow(names, { table, row });
  return parent ? fullName(names, parent) : t(parentRef({ table, row }) ? 'gone' : 'topLevel');
}

/** A note's text is read without its formatting, unless that is all that changed. */
function valueTexts(names: Names, table: RegistryTable, key: string, rows: readonly AnyRow[]): string[] {
  const texts = rows.map((row) => valueText(names, { table, row }, key));
  if (table !== 'notes' || key !== 'body') return texts;
  return textsOf(
    key,
    texts.map((text) => ({ text })),
  );
}

/** What is worth saying of a new row beside its name and its kind. */
function statedValues(names: Names, { table, row }: TableRow): ValueLine[] {
  const keys = Object.entries(TABLES[table].values).flatMap(([key, { blank }]) =>
    key === 'type' || (row[key] !== blank && key !== 'name' && key !== 'folder') ? key : [],
  );
  return [...(isTree(table) && row.parentId ? ['parentId'] : []), ...keys].map((key) => ({
    label: labelIn(table, key),
    after: valueTexts(names, table, key, [row])[0] ?? '',
  }));
}

function valueLines(names: Names, { table, before, after }: RowChange): ValueLine[] {
  if (!after) return [];
  if (!before) return statedValues(names, { table, row: after });
  const keys = changedKeys(before, after);
  return keys.flatMap((key): ValueLine[] => {
    const [was, is = ''] = valueTexts(names, table, key, [before, after]);
    if (key !== 'pos') return [{ label: labelIn(table, key), before: was, after: is }];
    return keys.includes(TABLES[table].parent.key) ? [] : [{ label: valueLabel('order'), after: t('reordered') }];
  });
}

const KINDS = { nodes: 'tool', commands: 'command', fields: 'field', sections: 'section', notes: 'note' } as const;

function rowLine(names: Names, change: RowChange, folded: readonly RowChange[]): ChangeLine {
  const { table, row } = tableRow(change);
  const mark = markOf(change);
  const command = parentRow(names, { table, row })?.row.name ?? t('gone');
  const inner = folded.map((one) => {
    const values = one.after ? statedValues(names, { table: one.table, row: { ...one.after, descr: '' } }) : [];
    const details = values.map(({ label, after }) => `${label}: ${after}`).join('; ');
    return details ? `${rowOf(one).name} (${details})` : rowOf(one).name;
  });
  const contents = { label: valueLabel('contains'), after: inner.join(change.after ? '\n' : ', ') };
  const kind = row.folder ? 'folder' : KINDS[table as keyof typeof KINDS];
  return {
    key: changeKey(change),
    mark,
    text: t(`${mark}_${kind}`, { name: row.name ?? '', command }),
    values: [...valueLines(names, change), ...(inner.length > 0 ? [contents] : [])],
    rows: [{ table, row }],
  };
}

/** The commands or the flags that a change of rights gives, or takes away. */
function rightsIn(names: Names, change: RowChange, mark: 'added' | 'deleted'): string[] {
  if (change.table !== 'sectionRights')
    return markOf(change) === mark ? [parentRow(names, tableRow(change))?.row.name ?? t('gone')] : [];
  const [from, to] = mark === 'added' ? [change.before, change.after] : [change.after, change.before];
  return SECTION_FLAGS.filter((flag) => to?.[flag] && !from?.[flag]).map(valueLabel);
}

/** For each holder, one line for what they gain and one for what they lose. */
function rightsLines(names: Names, changes: readonly RowChange[]): ChangeLine[] {
  return [...groupBy(changes, (one) => `${rowOf(one).userId} ${rowOf(one).groupId}`)].flatMap(([key, own]) =>
    (['added', 'deleted'] as const).flatMap((mark) => {
      const batch = own.filter((one) => rightsIn(names, one, mark).length > 0);
      if (!batch[0]) return [];
      const commands = batch.flatMap((one) => rightsIn(names, one, mark)).join(', ');
      const text = t(mark === 'added' ? 'granted' : 'revoked', {
        holder: holderName(names, rowOf(batch[0])),
        commands,
      });
      return { key: `${changeKey(batch[0])} ${mark} ${key}`, mark, text, values: [], rows: batch.map(tableRow) };
    }),
  );
}

function groupOf(names: Names, one: TableRow | undefined): Omit<ChangeGroup, 'lines'> {
  if (!one) return { key: '', title: t('withoutTool') };
  const { table, row } = one;
  if (table === 'notes')
    return { key: `notes of ${row.ownerId}`, title: t('notesOf', { owner: valueText(names, one, 'ownerId') }) };
  if (!isTree(table)) return groupOf(names, parentRow(names, one));
  const name = row.name ?? '';
  return { key: rowKey(table, row.id), title: table === 'nodes' ? name : t('sectionTitle', { name }) };
}

/** The changes in words, by tool. What is deleted with its parent, and a new command's fields, join the parent's line. */
export function describeChanges(rows: readonly RowChange[], names: Names): ChangeGroup[] {
  const marks = new Map(rows.map((change) => [changeKey(change), markOf(change)]));
  const isFolded = (change: RowChange): boolean =>
    !isTree(change.table) &&
    marks.get(parentKey(change)) === markOf(change) &&
    (!change.after || (!change.before && change.table === 'fields'));
  const folded = groupBy(
    rows.filter((change) => isFolded(change) && !isRights(change.table)),
    parentKey,
  );
  const ordered = REGISTRY_TABLES.flatMap((table) => rows.filter((one) => one.table === table && !isFolded(one)));
  return [...groupBy(ordered, (change) => groupOf(names, tableRow(change)).key).values()].map((changes) => ({
    ...groupOf(names, changes[0] && tableRow(changes[0])),
    lines: [
      ...changes
        .filter(({ table }) => !isRights(table))
        .map((change) => rowLine(names, change, folded.get(changeKey(change)) ?? [])),
      ...rightsLines(
        names,
        changes.filter(({ table }) => isRights(table)),
      ),
    ],
  }));
}

export function countLines(groups: readonly ChangeGroup[]): number {
  return sumBy(groups, ({ lines }) => lines.length);
}

/** What the history calls a save whose author wrote no note. */
export function summarize(groups: readonly ChangeGroup[]): string {
  const [first] = groups.flatMap(({ lines }) => lines);
  const count = countLines(groups) - 1;
  return count > 0 ? t('andMore', { first: first?.text ?? '', count }) : (first?.text ?? '');
}

/** The lines, other than this one, whose changes are not in `next` as they are in `rows`. */
export function otherLinesAltered(
  groups: readonly ChangeGroup[],
  own: ChangeLine,
  rows: readonly RowChange[],
  next: readonly RowChange[],
): ChangeLine[] {
  const kept = new Set(next.map(rowOf));
  const altered = new Set(rows.map(rowOf).filter((row) => !kept.has(row)));
  return groups
    .flatMap(({ lines }) => lines)
    .filter((line) => line !== own && line.rows.some(({ row }) => altered.has(row)));
}
