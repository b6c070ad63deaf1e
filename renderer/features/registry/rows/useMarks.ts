import { changeKey, markOf, type RowChange, rowKey, tableRow } from '../../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../../shared/registry/registry.ts';
import { parentIn } from '../../../../shared/registry/registryEdits.ts';
import type { RegistryTable } from '../../../../shared/registry/tables.ts';
import { useDraftChanges } from '../../../model/draft/draft.ts';
import type { Mark } from '../../../model/draft/MarkIcon.tsx';
import { rememberLast, useShownRegistry } from '../../../model/draft/registry.ts';

const marksOf = rememberLast((registry: Registry, changes: RowChange[]): ReadonlyMap<string, Mark> => {
  const marks = new Map<string, Mark>(changes.map((change) => [changeKey(change), markOf(change)]));
  for (const hidden of changes.flatMap(({ replaced }) => replaced ?? [])) marks.set(changeKey(hidden), 'deleted');
  for (const change of changes) {
    // The walk stops at a marked parent, whose own walk marks the rest.
    let up = parentIn(registry, tableRow(change.replaced?.find((one) => one.before) ?? change));
    for (; up && !marks.has(rowKey(up.table, up.row.id)); up = parentIn(registry, up))
      marks.set(rowKey(up.table, up.row.id), 'inside');
  }
  return marks;
});

/** How each row differs from the saved registry. */
export function useMarks(): (table: RegistryTable, id: number) => Mark | undefined {
  const marks = marksOf(useShownRegistry(), useDraftChanges());
  return (table, id) => marks.get(rowKey(table, id));
}
