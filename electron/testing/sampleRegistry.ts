import { produce } from 'immer';
import { diffRegistry } from '../../shared/registry/changeSet.ts';
import type { CatalogNode, Command, Field, Registry } from '../../shared/registry/registry.ts';
import { valuesOf } from '../../shared/registry/tables.ts';
import type { TestStore } from './testStore.ts';

export function sampleNode(id: number, name: string, values: Partial<CatalogNode> = {}): CatalogNode {
  const unit = values.folder ? '' : `shop_agent_${name.toLowerCase()}.php`;
  return { id, parentId: 0, pos: Math.abs(id), name, descr: '', folder: false, unit, ...values };
}

export function sampleCommand(id: number, toolId: number, name: string, values: Partial<Command> = {}): Command {
  return { id, toolId, pos: Math.abs(id), name, descr: '', ...values };
}

export function sampleField(id: number, commandId: number, name: string, values: Partial<Field> = {}): Field {
  return { id, commandId, pos: Math.abs(id), ...valuesOf('fields', { name }), ...values };
}

/** Stock holds Bins and Shelves; Orders stands at the top. In an empty store the ids come out as 1, 2, 3… */
export function addSampleRows({ nodes, commands, fields, grants }: Registry): void {
  nodes.push(
    sampleNode(-1, 'Stock', { folder: true }),
    sampleNode(-2, 'Bins', { parentId: -1, descr: 'The bins of the warehouse.' }),
    sampleNode(-3, 'Shelves', { parentId: -1 }),
    sampleNode(-4, 'Orders'),
  );
  commands.push(sampleCommand(-1, -2, 'CmdList'), sampleCommand(-2, -2, 'CmdAdd'), sampleCommand(-3, -4, 'CmdList'));
  fields.push(
    sampleField(-1, -2, 'name', { required: true }),
    sampleField(-2, -2, 'size', { type: 'int', default: '5' }),
    sampleField(-3, -3, 'since', { type: 'date' }),
  );
  grants.push({ id: -1, commandId: -2, userId: null, groupId: 1 });
}

export function changesBy(registry: Registry, recipe: (registry: Registry) => void) {
  return diffRegistry(
    registry,
    produce(registry, (draft) => void recipe(draft)),
  );
}

/** Saves what `recipe` does to `base`, which is the store's registry unless an older one is given. */
export async function saveEdit(shop: TestStore, recipe: (registry: Registry) => void, base?: Registry) {
  const rows = changesBy(base ?? (await shop.owner.call('registry.get', {})), recipe);
  return shop.owner.call('registry.save', { summary: 'Sample edit', rows });
}

/** Every column of every row of the four tables. */
export function dumpRegistry(shop: TestStore) {
  const tables = ['agent_tool', 'agent_tool_command', 'agent_tool_param', 'agent_tool_right'];
  return Promise.all(tables.map((name) => shop.rows(`SELECT * FROM ms_${name} ORDER BY id`)));
}
