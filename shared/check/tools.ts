import { type CatalogNode, type Command, type Field, isTool, type Registry } from '../registry.ts';
import { groupBy } from '../tree.ts';

export type Signature = Command & { fields: Field[] };

export type Tool = CatalogNode & { commands: Signature[] };

/** Remembers the result for each registry, since one is checked many times while only code is typed. */
export function perRegistry<Result>(compute: (registry: Registry) => Result): (registry: Registry) => Result {
  const results = new WeakMap<Registry, Result>();
  return (registry) => {
    if (!results.has(registry)) results.set(registry, compute(registry));
    return results.get(registry) as Result;
  };
}

function assembleTools({ nodes, commands, fields }: Registry): Tool[] {
  const fieldsByCommand = groupBy(fields, (field) => field.commandId);
  const commandsByTool = groupBy(
    commands.map((command) => ({ ...command, fields: fieldsByCommand.get(command.id) ?? [] })),
    (command) => command.toolId,
  );
  return nodes.filter(isTool).map((node) => ({ ...node, commands: commandsByTool.get(node.id) ?? [] }));
}

/** Each tool with its commands and their fields. */
export const toolsOf = perRegistry(assembleTools);
