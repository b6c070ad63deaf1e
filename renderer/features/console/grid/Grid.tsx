// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot place its rows and columns freely.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for all of its cells.

import { Box, type SxProps } from '@mui/material';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useId } from 'react';
import { copy } from '../../../ui/copy.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { type Cell, useGrid } from '../../../ui/useGrid.ts';
import type { Sort } from './arrange.ts';
import type { Row } from './tableRows.ts';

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

export function Grid({ label, columns, count, rowAt, sort, onSort, active, onActive, onDrawn }: Props): ReactNode {
  const activeId = useId();
  useEffect(onDrawn);
  // A new function makes the grid measure the columns again.
  const getItemKey = useCallback((index: number) => columns[index]?.name ?? index, [columns]);
  const { scroller, canvas, shownRows, moveByKey, ...grid } = useGrid({
    kind: 'table',
    rows: { count, estimateSize: () => ROW_HEIGHT, fixed: ROW_HEIGHT, overscan: 4 },
    columns: { count: columns.length, estimateSize: (index) => columns[index]?.width ?? 0, fixed: 0, getItemKey },
    onMove: onActive,
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const cell = active ?? { row: -1, column: 0 };
    const name = columns[cell.column]?.name ?? '';
    const isCommand = event.ctrlKey || event.metaKey;
    if (moveByKey(event, cell)) return;
    if (isCommand && event.code === 'KeyC' && getSelection()?.isCollapsed !== false)
      void copy(cell.row < 0 ? name : (rowAt(cell.row).get(name) ?? ''));
    else if (!isCommand && cell.row < 0 && (event.key === 'Enter' || event.key === ' ')) onSort(name);
    else return;
    event.preventDefault();
  };

  const shownColumns = grid.shownColumns.map((item) => ({ ...item, name: columns[item.index]?.name ?? '' }));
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
      <div style={canvas}>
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
