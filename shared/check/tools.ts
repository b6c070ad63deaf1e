import { type CatalogNode, type Command, type Field, isTool, type Registry } from '../registry/registry.ts';
import { groupBy } from '../registry/tree.ts';
import { remembered } from '../util/remembered.ts';

export type Signature = Command & { fields: Field[] };

export type Tool = CatalogNode & { commands: Signature[] };

function assembleTools({ nodes, commands, fields }: Registry): Tool[] {
  const fieldsByCommand = groupBy(fields, (field) => field.commandId);
  const commandsByTool = groupBy(
    commands.map((command) => ({ ...command, fields: fieldsByCommand.get(command.id) ?? [] })),
    (command) => command.toolId,
  );
  return nodes.filter(isTool).map((node) => ({ ...node, commands: commandsByTool.get(node.id) ?? [] }));
}

/** Each tool with its commands and their fields. One registry is checked many times while only code is typed. */
export const toolsOf = remembered(assembleTools);
