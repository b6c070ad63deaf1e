import type { Difference, Property } from '../../../shared/archive/archive.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { type Item, type Items, listOf } from './items.ts';

/** A difference before it has an id. `key` is its item's, its list's or its file's. */
export type Finding = Omit<Difference, 'id'> & { key: string };

type Values = Partial<Record<Property, string>>;

function valuesOf(item: Item | undefined): Values {
  if (!item) return {};
  const { name, descr } = item.row;
  if (item.kind === 'tool') return { name, unit: item.unit, descr };
  if (item.kind !== 'field') return { name, descr };
  return { name, type: item.row.type, required: String(item.row.required), default: item.row.default, descr };
}

function differing(store: Values, archive: Values): Difference['values'] {
  return (Object.keys({ ...store, ...archive }) as Property[])
    .filter((property) => store[property] !== archive[property])
    .map((property) => ({ property, store: store[property] ?? null, archive: archive[property] ?? null }));
}

function placeOf(item: Item | undefined): Pick<Difference, 'unit' | 'path' | 'command' | 'field'> {
  return {
    unit: item?.unit ?? '',
    path: item?.path ?? '',
    ...(item && 'command' in item && { command: item.command }),
    ...(item?.kind === 'field' && { field: item.row.name }),
  };
}

function names(items: readonly Item[]): string {
  return items.map(({ row }) => row.name).join('\n');
}

/** What one side alone has. A tool or a command stands for all that is inside it. */
function oneSided(own: Items, other: Items, change: 'add' | 'remove'): Finding[] {
  const lists = groupBy(own.values(), listOf);
  return [...own.values()].flatMap((item) => {
    const isInside = (item.kind === 'command' || item.kind === 'field') && !other.has(item.parentKey);
    if (other.has(item.key) || isInside) return [];
    const inside = lists.get(`commands of ${item.key}`) ?? lists.get(`fields of ${item.key}`);
    const values = { ...valuesOf(item), ...(inside && { contains: names(inside) }) };
    const [store, archive] = change === 'add' ? [{}, values] : [values, {}];
    return [{ key: item.key, kind: item.kind, change, ...placeOf(item), values: differing(store, archive) }];
  });
}

function changed(store: Items, archive: Items): Finding[] {
  return [...store.values()].flatMap((item) => {
    const other = archive.get(item.key);
    if (!other) return [];
    const values = differing(valuesOf(item), valuesOf(other));
    if (item.parentKey !== other.parentKey) values.push({ property: 'path', store: item.path, archive: other.path });
    return values.length === 0 ? [] : [{ key: item.key, kind: item.kind, change: 'change', ...placeOf(item), values }];
  });
}

/** The lists of siblings, each with only those that the other side has in the same list. */
function sharedLists(own: Items, other: Items): Map<string, Item[]> {
  return groupBy(
    [...own.values()].filter((item) => other.get(item.key)?.parentKey === item.parentKey),
    listOf,
  );
}

function reordered(store: Items, archive: Items): Finding[] {
  const archiveLists = sharedLists(archive, store);
  return [...sharedLists(store, archive)].flatMap(([key, items]) => {
    const others = archiveLists.get(key) ?? [];
    if (items.every((item, at) => item.key === others[at]?.key)) return [];
    const values = [{ property: 'order' as const, store: names(items), archive: names(others) }];
    return [{ key, kind: 'order', change: 'change', ...placeOf(store.get(items[0]?.parentKey ?? '')), values }];
  });
}

export function compareItems(store: Items, archive: Items): Finding[] {
  return [
    ...oneSided(archive, store, 'add'),
    ...changed(store, archive),
    ...reordered(store, archive),
    ...oneSided(store, archive, 'remove'),
  ];
}
