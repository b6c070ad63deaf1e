import { byId } from '../../../../shared/registry/changeSet.ts';
import type { Command, Field, Registry } from '../../../../shared/registry/registry.ts';

export function orphanCommands({ nodes, commands }: Registry): Command[] {
  const known = byId(nodes);
  return commands.filter(({ toolId }) => !known.has(toolId));
}

export function orphanFields({ commands, fields }: Registry): Field[] {
  const known = byId(commands);
  return fields.filter(({ commandId }) => !known.has(commandId));
}
