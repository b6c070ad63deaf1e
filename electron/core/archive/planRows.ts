import { byId } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { KeyedDifference } from './compareItems.ts';
import { type Item, type Items, isNode, listOf } from './items.ts';
import { say } from './wordings.ts';

type ItemsBySide = { store: Items; archive: Items };

/** The store's items with the chosen differences applied. A row that the store has keeps its id, and so its grants. */
function mergeItems({ store, archive }: ItemsBySide, chosen: readonly KeyedDifference[]): Items {
  const keysTo = (change: KeyedDifference['change']): Set<string> =>
    new Set(chosen.filter((one) => one.change === change && one.kind !== 'order').map(({ key }) => key));
  const [added, changed, removed] = [keysTo('add'), keysTo('change'), keysTo('remove')];
  const merged = new Map(store);

  const bringFolders = (child: Item): void => {
    const parent = archive.get(child.parentKey);
    if (!parent || merged.has(parent.key)) return;
    if (parent.kind === 'tool') throw new Refusal('invalid', say.underTool(child.path, parent.path));
    bringFolders(parent);
    merged.set(parent.key, parent);
  };
  for (const item of archive.values()) {
    const own = store.get(item.key);
    if (!isNode(item) && added.has(item.parentKey)) added.add(item.key);
    if (!added.has(item.key) && !changed.has(item.key)) continue;
    bringFolders(item);
    merged.set(item.key, own ? ({ ...item, row: { ...item.row, id: own.row.id, pos: own.row.pos } } as Item) : item);
  }

  for (const key of removed) merged.delete(key);
  for (const item of merged.values()) {
    if (item.parentKey === '' || merged.has(item.parentKey)) continue;
    if (isNode(item)) {
      throw new Refusal('invalid', say.stillHolds(store.get(item.parentKey)?.path, item.row.name));
    }
    merged.delete(item.key);
  }
  return merged;
}

/** Rows that stay keep the store's order, or with `reorder` take the archive's. A new row follows the one that it follows there. */
function arrange(
  staying: readonly string[],
  members: Set<string>,
  inArchive: readonly string[],
  reorder: boolean,
): string[] {
  const stays = new Set(staying);
  const first: string[] = [];
  const followers = new Map<string, string[]>();
  let run = first;
  for (const key of inArchive) {
    if (stays.has(key)) {
      run = [];
      followers.set(key, run);
    } else if (members.has(key)) run.push(key);
  }
  const shared = [...followers.keys()];
  let next = 0;
  const ordered = reorder ? staying.map((key) => (followers.has(key) ? (shared[next++] ?? key) : key)) : staying;
  return [...first, ...ordered.flatMap((key) => [key, ...(followers.get(key) ?? [])])];
}

/** New positions, for the lists that gain a member or change their order. */
function positions({ store, archive }: ItemsBySide, merged: Items, reordered: Set<string>): Map<string, number> {
  const storeLists = groupBy(store.values(), listOf);
  const archiveLists = groupBy(archive.values(), listOf);
  const keysOf = (items: readonly Item[] = []): string[] => items.map(({ key }) => key);
  const placed = new Map<string, number>();
  for (const [list, items] of groupBy(merged.values(), listOf)) {
    const members = new Set(keysOf(items));
    const staying = keysOf(storeLists.get(list)).filter((key) => members.has(key));
    if (staying.length === members.size && !reordered.has(list)) continue;
    const stays = new Set(staying);
    let last = 0;
    for (const key of arrange(staying, members, keysOf(archiveLists.get(list)), reordered.has(list))) {
      // Fractions leave the rows that stay as they are, where their order allows it.
      last = Math.max(last + 1 / (members.size + 1), (stays.has(key) && store.get(key)?.row.pos) || 0);
      placed.set(key, last);
    }
  }
  return placed;
}

/**
 * An archive has no ids, so a command that was renamed or moved differs as one removed and one added. The added one
 * takes over the id, and with it the guard: by its name, or else by its description. Grants do not follow a guess.
 */
function inheritIds(merged: Items, store: Items): Set<number> {
  const commandsOnlyIn = (own: Items, other: Items): Item[] =>
    [...own.values()].filter(({ kind, key }) => kind === 'command' && !other.has(key));
  const [removed, added] = [commandsOnlyIn(store, merged), new Set(commandsOnlyIn(merged, store))];
  const inherited = new Set<number>();
  const matchKeys: ((row: Item['row']) => string)[] = [
    ({ name, descr }) => `${name.toLowerCase()} ${descr}`,
    ({ descr }) => descr,
    ({ name }) => name.toLowerCase(),
  ];
  for (const matchKey of matchKeys) {
    const free = groupBy(
      removed.filter(({ row }) => !inherited.has(row.id)),
      ({ row }) => matchKey(row),
    );
    for (const item of added) {
      const id = matchKey(item.row) && free.get(matchKey(item.row))?.shift()?.row.id;
      if (!id) continue;
      merged.set(item.key, { ...item, row: { ...item.row, id } } as Item);
      inherited.add(id);
      added.delete(item);
    }
  }
  return inherited;
}

/** The registry as it is after the chosen differences are transferred. */
export function registryAfter(registry: Registry, sides: ItemsBySide, chosen: readonly KeyedDifference[]): Registry {
  const merged = mergeItems(sides, chosen);
  const inherited = inheritIds(merged, sides.store);
  const placed = positions(sides, merged, new Set(chosen.filter(({ kind }) => kind === 'order').map(({ key }) => key)));
  const nodes = new Map(byId(registry.nodes));
  const commands = new Map(byId(registry.commands));
  const fields = new Map(byId(registry.fields));

  for (const item of sides.store.values()) {
    if (!merged.has(item.key)) (isNode(item) ? nodes : item.kind === 'command' ? commands : fields).delete(item.row.id);
  }
  for (const item of merged.values()) {
    const parentId = merged.get(item.parentKey)?.row.id ?? 0;
    const pos = placed.get(item.key) ?? item.row.pos;
    if (isNode(item)) nodes.set(item.row.id, { ...item.row, pos, parentId });
    else if (item.kind === 'command') commands.set(item.row.id, { ...item.row, pos, toolId: parentId });
    else fields.set(item.row.id, { ...item.row, pos, commandId: parentId });
  }
  const grants = registry.grants.filter(({ commandId }) => !inherited.has(commandId));
  return { grants, nodes: [...nodes.values()], commands: [...commands.values()], fields: [...fields.values()] };
}
