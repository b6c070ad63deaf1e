import {
  addressOf,
  type CatalogNode,
  type Command,
  type Field,
  isTool,
  type Registry,
  UNIT_FILE,
} from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { paced } from '../../base/paced.ts';

type ItemBase = {
  /** The same in every store, since an archive has no ids. */
  key: string;
  /** Empty at the top of the catalog. */
  parentKey: string;
  unit: string;
  path: string;
};

/** `folder` is any node without an address of its own. */
export type NodeItem = ItemBase & { kind: 'folder' | 'tool'; row: CatalogNode };
type CommandItem = ItemBase & { kind: 'command'; row: Command; command: string };
type FieldItem = ItemBase & { kind: 'field'; row: Field; command: string };

export type Item = NodeItem | CommandItem | FieldItem;

/** A registry's rows by key, parents first and siblings in order. */
export type Items = Map<string, Item>;

export const TABLE_OF = { folder: 'nodes', tool: 'nodes', command: 'commands', field: 'fields' } as const;

export function isNode(item: Item): item is NodeItem {
  return item.kind === 'folder' || item.kind === 'tool';
}

/** Names the list of siblings that an item stands in. A tool has two: its commands and its child nodes. */
export function listOf(item: Item): string {
  return `${isNode(item) ? 'node' : item.kind}s of ${item.parentKey}`;
}

/** A tool is known by its module, and all else by its name under its parent; namesakes are told apart by order. */
export async function itemsOf(registry: Registry): Promise<Items> {
  const items: Items = new Map();
  const namesakes = new Map<string, number>();
  const keyUnder = (parentKey: string, kind: Item['kind'], name: string): string => {
    const key = `${parentKey}/${kind}${JSON.stringify(name)}`;
    const count = (namesakes.get(key) ?? 0) + 1;
    namesakes.set(key, count);
    return `${key}${count}`;
  };
  const nodes = new Map<number, NodeItem>();

  for await (const row of paced(registry.nodes)) {
    const parent = nodes.get(row.parentId);
    const parentKey = parent?.key ?? '';
    const path = parent ? `${parent.path} -> ${row.name}` : row.name;
    const toolKey = row.unit.toLowerCase();
    const node: NodeItem =
      isTool(row) && UNIT_FILE.test(row.unit) && !items.has(toolKey)
        ? { kind: 'tool', key: toolKey, parentKey, unit: row.unit, path, row }
        : { kind: 'folder', key: keyUnder(parentKey, 'folder', row.name), parentKey, unit: '', path, row };
    nodes.set(row.id, node);
    items.set(node.key, node);
    if (node.kind === 'folder') continue;

    for (const command of childrenOf(registry, 'commands', row.id)) {
      const place = { unit: row.unit, path, command: command.name };
      const commandKey = keyUnder(toolKey, 'command', command.name.toLowerCase());
      items.set(commandKey, { ...place, kind: 'command', key: commandKey, parentKey: toolKey, row: command });
      for (const field of childrenOf(registry, 'fields', command.id)) {
        const key = keyUnder(commandKey, 'field', field.name);
        items.set(key, { ...place, kind: 'field', key, parentKey: commandKey, row: field });
      }
    }
  }
  return items;
}

export function nodeItemsOf(registry: Registry): Promise<Items> {
  return itemsOf({ ...registry, commands: [], fields: [] });
}

/** By its module's file name or its address, in any letter case. */
export function toolNamed(items: Items, unit: string): Item | undefined {
  return items.get(`${addressOf(unit).toLowerCase()}.php`);
}
