import { useMemo } from 'react';
import {
  addressOf,
  type CatalogNode,
  type Command,
  type Field,
  isTool,
  type Registry,
} from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { valuesOf } from '../../../shared/registry/tables.ts';

export type Address = { unit: string; command: string };

/** A command of the saved registry, which is the only one that can be called. */
export type CallTarget = Address & { toolId: number; commandId: number; descr: string; fields: readonly Field[] };

/** Forms and answers are kept by address, as the engine reads it, so that they outlive the registry's ids. */
export function keyOf({ unit, command }: Address): string {
  return `${addressOf(unit)}.${command.toLowerCase()}`;
}

function toTarget(registry: Registry, tool: CatalogNode, command: Command): CallTarget {
  return {
    unit: addressOf(tool.unit),
    command: command.name,
    toolId: tool.id,
    commandId: command.id,
    descr: command.descr,
    fields: childrenOf(registry, 'fields', command.id),
  };
}

export function findTool(registry: Registry, unit: string): CatalogNode | undefined {
  return registry.nodes.find((node) => isTool(node) && addressOf(node.unit) === addressOf(unit));
}

export function findCallTarget(registry: Registry, address: Address): CallTarget | undefined {
  const tool = findTool(registry, address.unit);
  const name = address.command.toLowerCase();
  const command = registry.commands.find((one) => one.toolId === tool?.id && one.name.toLowerCase() === name);
  return tool && command && toTarget(registry, tool, command);
}

export function useCallTarget(registry: Registry, commandId: number | undefined): CallTarget | undefined {
  return useMemo(() => {
    const command = registry.commands.find(({ id }) => id === commandId);
    const tool = registry.nodes.find(({ id }) => id === command?.toolId);
    return command && tool && isTool(tool) ? toTarget(registry, tool, command) : undefined;
  }, [registry, commandId]);
}

/** All that decides how a call of the command is answered, for telling whether a draft has changed any of it. */
export function callContract(registry: Registry, commandId: number): string {
  const command = registry.commands.find(({ id }) => id === commandId);
  return JSON.stringify([
    registry.nodes.find(({ id }) => id === command?.toolId)?.unit,
    command?.name,
    childrenOf(registry, 'fields', commandId).map((field) => valuesOf('fields', field)),
    childrenOf(registry, 'grants', commandId)
      .map((grant) => `${grant.userId}/${grant.groupId}`)
      .toSorted(),
  ]);
}
