import { union } from 'es-toolkit';
import type { CatalogNode, Command } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import type { StoreTable } from '../../../shared/store/storeTable.ts';
import { commandsFor, tableModule } from '../../../shared/templates/fromTable.ts';
import { FIRST_COMMAND, moduleText, skeletonModule } from '../../../shared/templates/skeleton.ts';
import type { NewCommand } from '../../../shared/templates/tableFields.ts';
import { editManifest } from '../../../shared/units/editManifest.ts';
import { manifestNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import { phpKey } from '../../../shared/units/outline.ts';
import { editRegistry } from '../../model/draft/draft.ts';
import { currentRegistry } from '../../model/draft/registry.ts';
import { openModule } from '../../model/units/openModule.ts';
import { addCommand } from './addRows.ts';
import { changeFile } from './editUnit.ts';
import { t } from './messages.ts';
import { addTableLibrary } from './queries.ts';

function commandsOf(tool: CatalogNode): readonly Command[] {
  return childrenOf(currentRegistry(), 'commands', tool.id);
}

/** Puts a new unit into the editor, unsaved. A manifest that is already there keeps what it has. */
async function draftUnit(unit: string, code: string, description: string, includes: string[] = []): Promise<void> {
  const name = manifestNameOf(unit);
  await changeFile(name, (text) => {
    const kept = parseManifest(text, name);
    return editManifest(text, name, {
      description: kept.description || description,
      includes: union(kept.includes, includes),
    });
  });
  await changeFile(unit, () => code);
  openModule(unit);
}

export function startLibrary(unit: string): Promise<void> {
  return draftUnit(unit, moduleText(unit, []), '');
}

export async function startFromSkeleton(tool: CatalogNode, mayEditRegistry: boolean): Promise<void> {
  const commands = commandsOf(tool);
  await draftUnit(tool.unit, skeletonModule(tool.unit, commands), tool.name);
  if (commands.length === 0 && mayEditRegistry)
    editRegistry(t('fromSkeleton'), (registry) => addCommand(registry, tool.id, FIRST_COMMAND));
}

/** A command that the tool has already keeps its own fields, which a generated function would not fit. */
export function newCommandsFor(tool: CatalogNode, table: StoreTable): NewCommand[] {
  const taken = new Set(commandsOf(tool).map(({ name }) => phpKey(name)));
  return commandsFor(table).filter(({ name }) => !taken.has(phpKey(name)));
}

export async function startFromTable(tool: CatalogNode, table: StoreTable): Promise<void> {
  const commands = newCommandsFor(tool, table);
  const { code, includes } = tableModule(tool.unit, commands, commandsOf(tool));
  if (includes.length > 0) await addTableLibrary();
  await draftUnit(tool.unit, code, tool.name, includes);
  editRegistry(t('fromTable'), (registry) => {
    const node = registry.nodes.find(({ id }) => id === tool.id);
    if (node?.descr.trim() === '') node.descr = `Works with the rows of the table ${table.name}.`;
    for (const command of commands) addCommand(registry, tool.id, command);
  });
}
