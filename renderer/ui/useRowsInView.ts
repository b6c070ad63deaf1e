import { defaultRangeExtractor, useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { type RefObject, useEffect, useRef } from 'react';

type RowsInView = { scroller: RefObject<HTMLDivElement | null>; rows: VirtualItem[]; height: number };

/** The rows of a long list that are worth drawing. The row at `active`, unless that is -1, is scrolled to and kept. */
export function useRowsInView(count: number, rowHeight: number, active: number): RowsInView {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    scrollPaddingEnd: 8,
    useFlushSync: false,
    // A screen reader needs the active row even when it is scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), active])]
        .filter((index) => index >= 0 && index < count)
        .sort((a, b) => a - b),
  });
  useEffect(() => {
    if (active >= 0) virtualizer.scrollToIndex(active);
  }, [active, virtualizer]);
  return { scroller, rows: virtualizer.getVirtualItems(), height: virtualizer.getTotalSize() };
}

/** How far a key moves along a list of `length` rows, if it moves at all. */
export function stepOfKey(key: string, length: number, page = 15): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: length,
    Home: -length,
  };
  return steps[key];
}
