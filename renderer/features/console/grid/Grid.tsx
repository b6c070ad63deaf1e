// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot place its rows and columns freely.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for all of its cells.
import { Box, type SxProps } from '@mui/material';
import { useVirtualizer } from '@tanstack/react-virtual';
import { clamp } from 'es-toolkit';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useId, useRef } from 'react';
import { copy } from '../../../ui/copy.ts';
import { mono } from '../../../ui/theme/theme.ts';
import type { Sort } from './arrange.ts';
import type { Row } from './tableRows.ts';

/** The header is row -1. */
export type Cell = { row: number; column: number };

export type GridColumn = { name: string; width: number };

type Props = {
  label: string;
  columns: GridColumn[];
  count: number;
  rowAt: (row: number) => Row;
  sort?: Sort;
  onSort: (column: string) => void;
  active?: Cell;
  onActive: (cell: Cell) => void;
  onDrawn: () => void;
};

const ROW_HEIGHT = 24;
const CELL_CHARACTERS = 200;

// Plain elements under one style: a styled component for each cell would make scrolling slow.
const gridStyle: SxProps = {
  ...mono,
  flex: 1,
  minHeight: 0,
  overflow: 'auto',
  outlineOffset: -2,
  lineHeight: `${ROW_HEIGHT - 1}px`,
  '& [role=row]': { position: 'absolute', width: 1, height: ROW_HEIGHT, borderBottom: 1, borderColor: 'divider' },
  '& [role=row]:hover': { bgcolor: 'action.hover' },
  '& [role=row].header': { position: 'sticky', top: 0, zIndex: 1, bgcolor: 'background.chrome', cursor: 'pointer' },
  '& [role=row] > *': { position: 'absolute', px: 1, overflow: 'hidden', whiteSpace: 'pre', textOverflow: 'ellipsis' },
  '& [role=columnheader]': { fontWeight: 600, '& svg': { verticalAlign: 'middle', mr: 0.5 } },
  '& .null': { color: 'text.secondary', fontStyle: 'italic' },
  '& .active': { bgcolor: 'action.selected' },
  '&:has(.active)': { outline: 0 },
  '&:focus .active': { outline: '1px solid', outlineColor: 'primary.main', outlineOffset: -1 },
};

function moved({ row, column }: Cell, event: KeyboardEvent, pageRows: number): Cell | undefined {
  const far = Number.POSITIVE_INFINITY;
  const isFar = event.ctrlKey || event.metaKey;
  const moves: Record<string, Cell> = {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    PageUp: { row: row - pageRows, column },
    PageDown: { row: row + pageRows, column },
    Home: { row: isFar ? 0 : row, column: 0 },
    End: { row: isFar ? far : row, column: far },
  };
  return moves[event.key];
}

export function Grid({ label, columns, count, rowAt, sort, onSort, active, onActive, onDrawn }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  useEffect(onDrawn);
  const getScrollElement = (): HTMLDivElement | null => scroller.current;
  const down = useVirtualizer({
    count,
    getScrollElement,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  });
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement,
    estimateSize: (index) => columns[index]?.width ?? 0,
    // A new function makes it measure the columns again.
    getItemKey: useCallback((index: number) => columns[index]?.name ?? index, [columns]),
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const cell = active ?? { row: -1, column: 0 };
    const name = columns[cell.column]?.name ?? '';
    const isCommand = event.ctrlKey || event.metaKey;
    const next = moved(cell, event, Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1);
    if (next) {
      const [row, column] = [clamp(next.row, -1, count - 1), clamp(next.column, 0, columns.length - 1)];
      onActive({ row, column });
      if (row >= 0) down.scrollToIndex(row);
      across.scrollToIndex(column);
    } else if (isCommand && event.code === 'KeyC' && getSelection()?.isCollapsed !== false)
      void copy(cell.row < 0 ? name : (rowAt(cell.row).get(name) ?? ''));
    else if (!isCommand && cell.row < 0 && (event.key === 'Enter' || event.key === ' ')) onSort(name);
    else return;
    event.preventDefault();
  };

  const shownRows = down.getVirtualItems();
  const shownColumns = across.getVirtualItems().map((item) => ({ ...item, name: columns[item.index]?.name ?? '' }));
  const isActive = (row: number, column: number): boolean => active?.row === row && active.column === column;
  const isActiveShown = [-1, ...shownRows.map(({ index }) => index)].some((row) =>
    shownColumns.some(({ index }) => isActive(row, index)),
  );
  return (
    <Box
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={count + 1}
      aria-colcount={columns.length}
      aria-activedescendant={isActiveShown ? activeId : undefined}
      onKeyDown={onKeyDown}
      sx={gridStyle}
    >
      <div
        style={{ position: 'relative', height: down.getTotalSize(), width: across.getTotalSize(), minWidth: '100%' }}
      >
        <div role="row" aria-rowindex={1} className="header">
          {shownColumns.map(({ index, name, start, size }) => {
            const direction = sort?.column === name && (sort.descending ? 'descending' : 'ascending');
            return (
              <div
                key={name}
                role="columnheader"
                id={isActive(-1, index) ? activeId : undefined}
                aria-colindex={index + 1}
                aria-sort={direction || undefined}
                className={isActive(-1, index) ? 'active' : undefined}
                style={{ left: start, width: size }}
                onClick={() => onSort(name)}
              >
                {direction && (sort?.descending ? <ArrowDown size={12} /> : <ArrowUp size={12} />)}
                {name}
              </div>
            );
          })}
        </div>
        {shownRows.map(({ index: row, start: top }) => {
          const cells = rowAt(row);
          return (
            <div key={row} role="row" aria-rowindex={row + 2} style={{ top }}>
              {shownColumns.map(({ index: column, name, start, size }) => {
                const text = cells.get(name);
                return (
                  <div
                    key={name}
                    role="gridcell"
                    id={isActive(row, column) ? activeId : undefined}
                    aria-colindex={column + 1}
                    className={`${text === null ? 'null' : ''} ${isActive(row, column) ? 'active' : ''}`}
                    style={{ left: start, width: size, height: '100%' }}
                    onClick={() => onActive({ row, column })}
                  >
                    {text === null ? 'NULL' : text?.slice(0, CELL_CHARACTERS).replace(/\r?\n/g, '↵')}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </Box>
  );
}
