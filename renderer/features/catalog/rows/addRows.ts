import { type AnyRow, findRow } from '../../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { type ValuesOf, valuesOf } from '../../../../shared/registry/tables.ts';
import { latinWords } from '../../../../shared/units/latinWords.ts';
import { editRows, newRowId } from '../../../model/draft/draft.ts';
import { currentRegistry, shownRegistry } from '../../../model/draft/registry.ts';
import { reveal } from '../../../model/draft/reveal.ts';
import { nameSource, type OrderedTable, type Place, placeAfter, placeRows } from '../../../model/draft/rowEdits.ts';
import { useNavigation } from '../../../model/navigation.ts';
import { t } from './messages.ts';

function addRow<Table extends OrderedTable>(
  label: string,
  table: Table,
  place: Place,
  values: Partial<ValuesOf<Table>>,
): void {
  const id = newRowId();
  editRows(label, placeRows(shownRegistry(), table, [{ ...valuesOf(table, values), id } as AnyRow], place));
  reveal(table, id, { focus: true });
}

function freeName(table: OrderedTable, parentId: number, stem: string, joint: string): string {
  return nameSource(childrenOf(shownRegistry(), table, parentId).map(({ name }) => name))(stem, joint);
}

/** A module's file name for a tool of this name, which no other tool has. */
export function unitFor(name: string, toolId?: number): string {
  const words = latinWords(name);
  const taken = shownRegistry().nodes.flatMap(({ id, unit }) => (id === toolId ? [] : unit));
  return nameSource(taken)(`shop_agent_${words.join('_').slice(0, 60)}`, '_', '.php');
}

/** Adds a tool or a folder inside the selected folder, or after the selected tool. */
export function addNode(folder: boolean): void {
  const selected = findRow(currentRegistry(), 'nodes', useNavigation.getState().toolId ?? 0);
  const place =
    selected && !selected.folder ? placeAfter(shownRegistry(), 'nodes', selected) : { parentId: selected?.id ?? 0 };
  const label = t(folder ? 'newFolder' : 'newTool');
  const name = freeName('nodes', place.parentId, label, ' ');
  addRow(label, 'nodes', place, { name, folder, unit: folder ? '' : unitFor(name) });
}

export function addCommand(toolId: number): void {
  addRow(t('newCommand'), 'commands', { parentId: toolId }, { name: freeName('commands', toolId, 'CmdNew', '') });
}

export function addField(commandId: number): void {
  const name = freeName('fields', commandId, 'field', '_');
  addRow(t('newField'), 'fields', { parentId: commandId }, { name });
}
