import { type AnyRow, findRow, type RowChange } from '../../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { type ValuesOf, valuesOf } from '../../../../shared/registry/tables.ts';
import { latinWords } from '../../../../shared/units/latinWords.ts';
import { editRows } from '../../../model/draft/draft.ts';
import { t } from '../../../model/draft/messages.ts';
import { currentRegistry, shownRegistry } from '../../../model/draft/registry.ts';
import { reveal } from '../../../model/draft/reveal.ts';
import {
  newRowId,
  type OrderedTable,
  type Place,
  placeAfter,
  placeRows,
  uniqueNamer,
} from '../../../model/draft/rowEdits.ts';
import { useNavigation } from '../../../model/navigation.ts';

/** Adds a row, with the rows that `below` makes for its id, and puts the cursor in its name. */
export function addRow<Table extends OrderedTable>(
  label: string,
  table: Table,
  place: Place,
  values: Partial<ValuesOf<Table>>,
  below: (id: number) => RowChange[] = () => [],
): void {
  const row = { ...valuesOf(table, values), id: newRowId() } as AnyRow;
  editRows(label, [...placeRows(shownRegistry(), table, [row], place), ...below(row.id)]);
  reveal(table, row.id, { focus: true });
}

/** Inside the selected folder, after any other selected row, or else last at the top level. */
export function placeForNew(table: 'nodes' | 'sections', selectedId: number | null): Place {
  const selected = findRow(currentRegistry(), table, selectedId ?? 0);
  return selected && !selected.folder ? placeAfter(shownRegistry(), table, selected) : { parentId: selected?.id ?? 0 };
}

export function freeName(table: OrderedTable, parentId: number, stem: string, joint: string): string {
  return uniqueNamer(childrenOf(shownRegistry(), table, parentId).map(({ name }) => name))(stem, joint);
}

/** A module's file name for a tool of this name, which no other tool has. */
export function unitFor(name: string, toolId?: number): string {
  const words = latinWords(name);
  const taken = shownRegistry().nodes.flatMap(({ id, unit }) => (id === toolId ? [] : unit));
  return uniqueNamer(taken)(`shop_agent_${words.join('_').slice(0, 60)}`, '_', '.php');
}

export function addNode(folder: boolean): void {
  const place = placeForNew('nodes', useNavigation.getState().toolId);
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
