import { listedCommand } from '../../../../shared/call/listedCommand.ts';
import type { Command, Registry } from '../../../../shared/registry/registry.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';

/** The text that an agent gets of a command. */
export function commandText(registry: Registry, command: Command): string {
  return JSON.stringify(listedCommand({ ...command, may: true }, childrenOf(registry, 'fields', command.id)));
}
