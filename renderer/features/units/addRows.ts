import type { Registry } from '../../../shared/registry/registry.ts';
import { valuesOf } from '../../../shared/registry/tables.ts';
import type { NewField } from '../../../shared/templates/tableFields.ts';
import { newRowId } from '../../model/draft/rowEdits.ts';

function nextPos(siblings: readonly { pos: number }[]): number {
  return Math.max(0, ...siblings.map(({ pos }) => pos)) + 1;
}

/** Appends fields to a command, inside a recipe of `editRegistry`. */
export function addFields(registry: Registry, commandId: number, fields: readonly NewField[]): void {
  const first = nextPos(registry.fields.filter((field) => field.commandId === commandId));
  registry.fields.push(
    ...fields.map((field, index) => ({ ...valuesOf('fields', field), id: newRowId(), commandId, pos: first + index })),
  );
}

/** Appends a command to a tool, inside a recipe of `editRegistry`. */
export function addCommand(
  registry: Registry,
  toolId: number,
  { name, descr = '', fields = [] }: { name: string; descr?: string; fields?: readonly NewField[] },
): void {
  const id = newRowId();
  const pos = nextPos(registry.commands.filter((command) => command.toolId === toolId));
  registry.commands.push({ id, toolId, pos, name, descr });
  addFields(registry, id, fields);
}
