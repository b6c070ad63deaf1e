import { memoize, once } from 'es-toolkit';
import { Folder, type LucideIcon, SquareTerminal, TextCursorInput, Wrench } from 'lucide-react';
import { type AnyRow, byId, parentOf, rowKey, rowsOf } from '../../../shared/registry/changeSet.ts';
import { pathsOf, type Registry } from '../../../shared/registry/registry.ts';
import type { OrderedTable } from '../../model/draft/rowEdits.ts';

/** `place` says where it is, and is searched too. */
export type Choice = {
  key: string;
  label: string;
  place?: string;
  icon?: LucideIcon;
  shortcut?: string;
  run(): unknown;
};

const ICONS = { nodes: Wrench, commands: SquareTerminal, fields: TextCursorInput };

export function choicesOf(
  registry: Registry,
  table: OrderedTable,
  choose: (id: number) => void,
  isOffered: (row: AnyRow) => boolean = () => true,
): Choice[] {
  const paths = pathsOf(registry.nodes);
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
      icon: row.folder ? Folder : ICONS[table],
      run: () => choose(row.id),
    }));
}

export type Finder = (query: string, limit: number) => Choice[];

/**
 * Finds the choices that hold every word of a query. Those whose label is a word come first, then those whose label
 * starts with one, holds one, and the rest; within each, the choices keep their order.
 */
export function finderOf(choices: readonly Choice[]): Finder {
  // On the first letter typed, so that the box opens at once.
  const index = once(() =>
    choices.map((choice) => ({ choice, label: choice.label.toLowerCase(), place: choice.place?.toLowerCase() ?? '' })),
  );
  return (query, limit) => {
    const phrase = query.trim().toLowerCase();
    if (phrase === '') return choices.slice(0, limit);
    const words = phrase.split(/\s+/);
    const ranks: Choice[][] = [[], [], [], []];
    for (const { choice, label, place } of index()) {
      if (!words.every((word) => label.includes(word) || place.includes(word))) continue;
      const isWhole = label === phrase || words.includes(label);
      const isStart = words.some((word) => label.startsWith(word));
      const rank = ranks[isWhole ? 0 : isStart ? 1 : words.some((word) => label.includes(word)) ? 2 : 3];
      if (rank && rank.length < limit) rank.push(choice);
    }
    return ranks.flat().slice(0, limit);
  };
}
