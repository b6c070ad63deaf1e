import { mapValues } from 'es-toolkit';
import type { Difference, Property } from '../../../shared/archive/archive.ts';
import { valuesOf } from '../../../shared/registry/tables.ts';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { paced } from '../../base/paced.ts';
import { type Item, type Items, listOf, TABLE_OF } from './items.ts';

/** A difference before it has an id. `key` is its item's, its list's or its file's. */
export type KeyedDifference = Omit<Difference, 'id'> & { key: string };

type Lists = Map<string, Item[]>;

type Values = Partial<Record<Property, string>>;

function comparedValues(item: Item | undefined): Values {
  if (!item) return {};
  if (item.kind === 'folder') return { name: item.row.name, descr: item.row.descr };
  const { folder, ...values }: Record<string, unknown> = valuesOf(TABLE_OF[item.kind], item.row);
  return mapValues(values, String);
}

function differing(store: Values, archive: Values): Difference['values'] {
  const plain = (text: string | undefined): string | undefined => text && withPlainLineEnds(text);
  return (Object.keys({ ...store, ...archive }) as Property[])
    .filter((property) => store[property] !== archive[property] && plain(store[property]) !== plain(archive[property]))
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

/** The lists of siblings, by their names. */
async function listsOf(items: Items): Promise<Lists> {
  const lists: Lists = new Map();
  for await (const item of paced(items.values())) {
    const list = lists.get(listOf(item));
    if (list) list.push(item);
    else lists.set(listOf(item), [item]);
  }
  return lists;
}

/** An item that one side alone has. A tool or a command stands for all that is inside it. */
function oneSided(item: Item, lists: Lists, other: Items, change: 'add' | 'remove'): KeyedDifference[] {
  const isInside = (item.kind === 'command' || item.kind === 'field') && !other.has(item.parentKey);
  if (other.has(item.key) || isInside) return [];
  const inside = lists.get(`commands of ${item.key}`) ?? lists.get(`fields of ${item.key}`);
  const values = { ...comparedValues(item), ...(inside && { contains: names(inside) }) };
  const [store, archive] = change === 'add' ? [{}, values] : [values, {}];
  return [{ key: item.key, kind: item.kind, change, ...placeOf(item), values: differing(store, archive) }];
}

function changed(item: Item, other: Item | undefined): KeyedDifference[] {
  if (!other) return [];
  const values = differing(comparedValues(item), comparedValues(other));
  if (item.parentKey !== other.parentKey) values.push({ property: 'path', store: item.path, archive: other.path });
  return values.length === 0 ? [] : [{ key: item.key, kind: item.kind, change: 'change', ...placeOf(item), values }];
}

/** Those siblings that the other side has in the same list. */
function sharedWith(other: Items, siblings: readonly Item[] = []): Item[] {
  return siblings.filter((item) => other.get(item.key)?.parentKey === item.parentKey);
}

function reordered(key: string, items: readonly Item[], others: readonly Item[], store: Items): KeyedDifference[] {
  if (items.every((item, at) => item.key === others[at]?.key)) return [];
  const values = [{ property: 'order' as const, store: names(items), archive: names(others) }];
  return [{ key, kind: 'order', change: 'change', ...placeOf(store.get(items[0]?.parentKey ?? '')), values }];
}

export async function compareItems(store: Items, archive: Items): Promise<KeyedDifference[]> {
  const [storeLists, archiveLists] = [await listsOf(store), await listsOf(archive)];
  const found: KeyedDifference[] = [];
  for await (const item of paced(archive.values())) found.push(...oneSided(item, archiveLists, store, 'add'));
  for await (const item of paced(store.values())) found.push(...changed(item, archive.get(item.key)));
  for await (const [key, items] of paced(storeLists))
    found.push(...reordered(key, sharedWith(archive, items), sharedWith(store, archiveLists.get(key)), store));
  for await (const item of paced(store.values())) found.push(...oneSided(item, storeLists, archive, 'remove'));
  return found;
}
