import { draggable, dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { combine } from '@atlaskit/pragmatic-drag-and-drop/utils/combine';
import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { type AnyRow, findRow, parentOf } from '../../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { isTree, TABLES } from '../../../../shared/registry/tables.ts';
import { readOnlyReason } from '../../../model/draft/readOnly.ts';
import { currentRegistry, shownRegistry } from '../../../model/draft/registry.ts';
import { reveal } from '../../../model/draft/reveal.ts';
import { canHold, type OrderedTable, type Place, placeAfter } from '../../../model/draft/rowEdits.ts';
import { currentSession } from '../../../model/session.ts';
import { liveRows, moveRows } from './rowActions.ts';
import type { RowList } from './useRowList.tsx';

type Dragged = { table: OrderedTable; rows: AnyRow[] };

export type DropZone = 'before' | 'after' | 'inside';

/** Where rows would land that are dropped at `height`, from 0 at the target row's top to 1 at its bottom. */
function dropPlace(dragged: Dragged, table: OrderedTable, id: number, height: number): [DropZone, Place] | undefined {
  const registry = shownRegistry();
  const target = findRow(registry, table, id);
  if (!target) return undefined;
  const isSibling = dragged.table === table;
  if (!isSibling && TABLES[dragged.table].parent.table !== table) return undefined;
  const isBranch = isTree(table) && (target.folder || childrenOf(registry, table, id).length > 0);
  const found = (zone: DropZone, place: Place): [DropZone, Place] | undefined =>
    canHold(currentRegistry(), place.parentId, dragged.table, dragged.rows) ? [zone, place] : undefined;
  if (!isSibling || (isBranch && height > 0.25 && height < 0.75)) return found('inside', { parentId: id });
  return height < 0.5
    ? found('before', { parentId: parentOf(table, target), beforeId: id })
    : found('after', placeAfter(registry, table, target));
}

/** Lets a row be dragged, by `handle` if it has one, and dropped on. Returns where a drop would land on it now. */
export function useRowDrag(
  list: RowList,
  id: number,
  row: RefObject<HTMLElement | null>,
  handle = row,
): DropZone | undefined {
  const { table } = list;
  const [zone, setZone] = useState<DropZone>();
  const carried = useEffectEvent(() => liveRows(table, list.draggedWith(id)));
  useEffect(() => {
    const element = row.current;
    if (!element || !handle.current) return;
    const dropPlaceAt = (data: object, { clientY }: { clientY: number }): ReturnType<typeof dropPlace> => {
      const { top, height } = element.getBoundingClientRect();
      return dropPlace(data as Dragged, table, id, (clientY - top) / height);
    };
    return combine(
      draggable({
        element: handle.current,
        canDrag: () => !readOnlyReason(currentSession()) && carried().length > 0,
        getInitialData: (): Dragged => ({ table, rows: carried() }),
      }),
      dropTargetForElements({
        element,
        canDrop: ({ source, input }) => dropPlaceAt(source.data, input) !== undefined,
        onDrag: ({ source, location }) => setZone(dropPlaceAt(source.data, location.current.input)?.[0]),
        onDragLeave: () => setZone(undefined),
        onDrop({ source, location }) {
          setZone(undefined);
          const dragged = source.data as Dragged;
          const place = dropPlaceAt(dragged, location.current.input)?.[1];
          if (!place) return;
          moveRows(dragged.table, dragged.rows, place);
          if (dragged.table !== table && dragged.rows[0]) reveal(dragged.table, dragged.rows[0].id);
        },
      }),
    );
  }, [table, id, row, handle]);
  return zone;
}

/** Styles for the `data-drop` attribute, which a row sets to its zone. */
export const dropStyles = {
  '&[data-drop="before"]': { boxShadow: 'inset 0 2px 0 var(--mui-palette-primary-main)' },
  '&[data-drop="after"]': { boxShadow: 'inset 0 -2px 0 var(--mui-palette-primary-main)' },
  '&[data-drop="inside"]': { boxShadow: 'inset 0 0 0 2px var(--mui-palette-primary-main)' },
} as const;
