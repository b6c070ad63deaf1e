import { clamp } from 'es-toolkit';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { type AnyRow, findRow } from '../../../../shared/registry/changeSet.ts';
import { type Action, isPressed, runListKey } from '../../../model/actions.ts';
import { ActionMenu, type MenuPlace, placeOfMenu } from '../../../model/draft/ActionMenu.tsx';
import { shownRegistry } from '../../../model/draft/registry.ts';
import type { OrderedTable } from '../../../model/draft/rowEdits.ts';
import { stepOfKey } from '../../../ui/useRowsInView.ts';
import { MoveDialog } from './MoveDialog.tsx';
import { rowActions } from './rowActions.ts';

type Options = {
  table: OrderedTable;
  /** The rows on show, in order. */
  ids: readonly number[];
  parentId: number;
  activeId: number | null;
  onActivate(id: number): void;
};

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export type RowList = Options & {
  isSelected(id: number): boolean;
  /** The rows that a drag of this one carries. */
  draggedWith(id: number): number[];
  press(id: number, modifiers: Modifiers): void;
  onKeyDown(event: KeyboardEvent): void;
  /** Opens the menu on the selected rows, or on `id` if it is not among them. */
  openMenu(event: MouseEvent, id?: number): void;
  /** The menu and the dialog. Render them outside the element that takes `onKeyDown`. */
  overlays: ReactNode;
};

/** Selection, keys and the menu of a list of registry rows. */
export function useRowList(options: Options): RowList {
  const { table, ids, parentId, activeId, onActivate } = options;
  const [marked, setMarked] = useState({ ids: new Set<number>(), anchor: activeId });
  const [menuAt, setMenuAt] = useState<MenuPlace>();
  const [moving, setMoving] = useState<AnyRow[]>();
  // Whatever else changes the active row, such as the search, drops the selection.
  const isCurrent = activeId !== null && marked.ids.has(activeId);
  const selected = isCurrent ? marked.ids : new Set(activeId === null ? [] : [activeId]);
  const anchor = isCurrent ? marked.anchor : activeId;
  const selectedIds = (): number[] => ids.filter((id) => selected.has(id));

  // When the active row is deleted for good, its neighbour takes over.
  const previous = useRef({ ids, parentId });
  useEffect(() => {
    const index = activeId === null ? -1 : previous.current.ids.indexOf(activeId);
    const neighbour = ids[Math.min(index, ids.length - 1)];
    const isGone = activeId !== null && !ids.includes(activeId) && !findRow(shownRegistry(), table, activeId);
    if (isGone && neighbour !== undefined && previous.current.parentId === parentId) onActivate(neighbour);
    previous.current = { ids, parentId };
  });

  const select = (next: readonly number[], active = next.at(-1), from = next[0] ?? null): void => {
    setMarked({ ids: new Set(next), anchor: from });
    if (active !== undefined && active !== activeId) onActivate(active);
  };
  const press = (id: number, { shiftKey, ctrlKey, metaKey }: Partial<Modifiers>): void => {
    const [from, to] = [ids.indexOf(anchor ?? id), ids.indexOf(id)];
    if (shiftKey && from >= 0) select(ids.slice(Math.min(from, to), Math.max(from, to) + 1), id, anchor);
    else if (!ctrlKey && !metaKey) select([id]);
    else if (!selected.has(id)) select([...selected, id], id, id);
    else if (selected.size > 1) select(selectedIds().filter((other) => other !== id));
  };
  const actions = (): Action[] => {
    const chosen = selectedIds().flatMap((id) => findRow(shownRegistry(), table, id) ?? []);
    return rowActions({ table, chosen, parentId, select, askWhereTo: setMoving });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.altKey ? undefined : stepOfKey(event.key, ids.length);
    if (step !== undefined) {
      const index = activeId === null ? -1 : ids.indexOf(activeId);
      const next = ids[clamp(index + step, 0, ids.length - 1)];
      if (next !== undefined) press(next, { shiftKey: event.shiftKey });
    } else if (isPressed(event.nativeEvent, '$mod+KeyA')) select(ids, activeId ?? undefined);
    else if (!runListKey(actions(), event.nativeEvent)) return;
    event.preventDefault();
  };
  const openMenu = (event: MouseEvent, id?: number): void => {
    event.preventDefault();
    event.stopPropagation();
    if (id !== undefined && !selected.has(id)) select([id]);
    setMenuAt(placeOfMenu(event));
  };

  return {
    ...options,
    isSelected: (id) => selected.has(id),
    draggedWith: (id) => (selected.has(id) ? selectedIds() : [id]),
    press,
    onKeyDown,
    openMenu,
    overlays: (
      <>
        {menuAt && <ActionMenu at={menuAt} actions={actions()} onClose={() => setMenuAt(undefined)} />}
        {moving && <MoveDialog table={table} rows={moving} onClose={() => setMoving(undefined)} />}
      </>
    ),
  };
}
