import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { clamp } from 'es-toolkit';
import { type CSSProperties, type KeyboardEvent, type RefObject, useRef } from 'react';
import { stepOfKey } from './useRowsInView.ts';

export type Cell = { row: number; column: number };

/** `fixed` is the size of the header or name column that stays in place. */
type Axis = Pick<Parameters<typeof useVirtualizer>[0], 'count' | 'estimateSize' | 'getItemKey' | 'overscan'> & {
  fixed: number;
};

type Options = {
  rows: Axis;
  columns: Axis;
  /** A tree pages, and goes Home and End, as a list does. A table's cursor also enters its header, which is row -1. */
  kind: 'tree' | 'table';
  onMove(cell: Cell): void;
};

type Grid = {
  scroller: RefObject<HTMLDivElement | null>;
  canvas: CSSProperties;
  shownRows: VirtualItem[];
  shownColumns: VirtualItem[];
  moveTo(cell: Cell): void;
  /** False for a key that moves nothing. */
  moveByKey(event: KeyboardEvent, from: Cell): boolean;
};

/** The cells of a large grid that are in view, and the keys that move among them. */
export function useGrid({ rows, columns, kind, onMove }: Options): Grid {
  const scroller = useRef<HTMLDivElement>(null);
  const shared = { getScrollElement: () => scroller.current, useFlushSync: kind === 'table' };
  const along = ({ fixed, ...axis }: Axis) => ({ ...shared, ...axis, paddingStart: fixed, scrollPaddingStart: fixed });
  const down = useVirtualizer(along(rows));
  const across = useVirtualizer({ ...along(columns), horizontal: true });
  const moveTo = (cell: Cell): void => {
    const row = clamp(cell.row, kind === 'table' ? -1 : 0, rows.count - 1);
    const column = clamp(cell.column, 0, columns.count - 1);
    onMove({ row, column });
    if (row >= 0) down.scrollToIndex(row);
    across.scrollToIndex(column);
  };
  const cellAfter = ({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent, { row, column }: Cell): Cell | null => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') return { row, column: column + (key === 'ArrowLeft' ? -1 : 1) };
    if (kind === 'table' && (key === 'Home' || key === 'End')) {
      const edge = key === 'Home' ? 0 : Number.POSITIVE_INFINITY;
      return { row: ctrlKey || metaKey ? edge : row, column: edge };
    }
    const page = kind === 'table' ? Math.floor(currentTarget.clientHeight / rows.estimateSize(0)) - 1 : undefined;
    const step = stepOfKey(key, rows.count, page);
    return step === undefined ? null : { row: row + step, column };
  };
  return {
    scroller,
    canvas: { position: 'relative', height: down.getTotalSize(), width: across.getTotalSize(), minWidth: '100%' },
    shownRows: down.getVirtualItems(),
    shownColumns: across.getVirtualItems(),
    moveTo,
    moveByKey(event, from) {
      const next = cellAfter(event, from);
      if (!next) return false;
      moveTo(next);
      event.preventDefault();
      return true;
    },
  };
}
