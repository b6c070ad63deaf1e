import { memoize } from 'es-toolkit';
import { Folder, Library, SquareTerminal, TextCursorInput, Wrench } from 'lucide-react';
import { type AnyRow, byId, parentOf, rowKey, rowsOf } from '../../../shared/registry/changeSet.ts';
import { pathsOf, type Registry } from '../../../shared/registry/registry.ts';
import type { Choice } from '../../ui/choices.ts';
import type { OrderedTable } from './rowEdits.ts';

const ICONS = { sections: Library, nodes: Wrench, commands: SquareTerminal, fields: TextCursorInput };

export function choicesOf(
  registry: Registry,
  table: OrderedTable,
  choose: (id: number) => void,
  isOffered: (row: AnyRow) => boolean = () => true,
): Choice[] {
  const paths = pathsOf((table === 'sections' && registry.sections) || registry.nodes);
  const commands = byId(registry.commands);
  const placeUnder = memoize((parentId: number): string => {
    if (table !== 'fields') return paths.get(parentId) ?? '';
    const command = commands.get(parentId);
    return command ? `${paths.get(command.toolId) ?? ''} -> ${command.name}` : '';
  });
  const placeOf = (row: AnyRow): string => {
    const place = placeUnder(parentOf(table, row));
    return row.unit ? [place, row.unit].filter(Boolean).join(' · ') : place;
  };
  return rowsOf(registry, table)
    .filter(isOffered)
    .map((row) => ({
      key: rowKey(table, row.id),
      label: row.name ?? '',
      place: placeOf(row),
      details: String(row.descr),
      icon: row.folder ? Folder : ICONS[table],
      run: () => choose(row.id),
    }));
}
