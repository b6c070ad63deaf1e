import { type CatalogNode, type Command, type Field, isTool, type Registry } from '../registry.ts';
import { groupBy } from '../tree.ts';

export type Signature = Command & { fields: Field[] };

export type Tool = CatalogNode & { commands: Signature[] };

/** Keeps each result, since one registry is checked many times while only code is typed. */
export function remembered<Input extends object, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  const results = new WeakMap<Input, Result>();
  return (input) => {
    if (!results.has(input)) results.set(input, compute(input));
    return results.get(input) as Result;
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
export const toolsOf = remembered(assembleTools);
