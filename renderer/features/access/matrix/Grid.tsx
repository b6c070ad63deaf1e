import type { VirtualItem } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import type { Flag } from '../../../../shared/access/accessFlags.ts';
import { useGrid } from '../../../ui/useGrid.ts';
import { type MatrixRow, withoutCollapsed } from '../commandRows.ts';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { useAccessState } from '../state.ts';
import { CellDetails } from './CellDetails.tsx';
import { askFirstOf, type CellSource, cellOf } from './cells.ts';
import { cellId, GridRow, HeadRow } from './GridRow.tsx';
import { ASK_WIDTH, COLUMN_WIDTH, GridFrame, HEADER_HEIGHT, NAMES_WIDTH, ROW_HEIGHT } from './gridStyle.ts';
import { markShapes } from './marks.tsx';

type Props = { source: CellSource; rows: MatrixRow[]; holders: NamedHolder[]; flags: ReadonlyMap<number, Flag> };

function fold(id: number, collapse: boolean): void {
  useAccessState.setState(({ collapsed }) => ({
    collapsed: [...collapsed.filter((other) => other !== id), ...(collapse ? [id] : [])],
  }));
}

/**
 * What to take from an index to get its key. After a leap the elements on show are filled anew, which is far cheaper
 * than making others; after a short scroll they keep their content.
 */
function useKeyShift(shown: readonly VirtualItem[]): number {
  const first = shown[0]?.index ?? 0;
  const last = useRef({ first, shift: 0 });
  const moved = first - last.current.first;
  last.current = { first, shift: last.current.shift + (Math.abs(moved) > shown.length / 2 ? moved : 0) };
  return last.current.shift;
}

/** Commands against groups and employees. Only the cells in view are drawn. */
export function Grid({ source, rows: unfolded, holders, flags }: Props): ReactNode {
  const collapsedIds = useAccessState((state) => state.collapsed);
  // A search must not hide what it finds.
  const isSearching = useAccessState((state) => state.commandSearch.trim() !== '');
  const collapsed = useMemo(() => new Set(isSearching ? [] : collapsedIds), [isSearching, collapsedIds]);
  const rows = useMemo(() => withoutCollapsed(unfolded, collapsed), [unfolded, collapsed]);
  const [selected, setSelected] = useState<{ rowKey: string; holderKey: string }>();
  const select = useCallback((rowKey: string, holderKey: string) => setSelected({ rowKey, holderKey }), []);
  const rowAt = useMemo(() => rows.findIndex(({ key }) => key === selected?.rowKey), [rows, selected]);
  const columnAt = holders.findIndex(({ key }) => key === selected?.holderKey);
  const [row, holder] = [rows[rowAt], holders[columnAt]];

  const { scroller, canvas, shownRows, shownColumns, moveTo, moveByKey } = useGrid({
    kind: 'tree',
    rows: { count: rows.length, estimateSize: () => ROW_HEIGHT, fixed: HEADER_HEIGHT, overscan: 2 },
    columns: { count: holders.length, estimateSize: () => COLUMN_WIDTH, fixed: NAMES_WIDTH + ASK_WIDTH, overscan: 0 },
    onMove: (cell) => select(rows[cell.row]?.key ?? '', holders[cell.column]?.key ?? ''),
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (moveByKey(event, { row: rowAt, column: columnAt })) return;
    if (key === ' ' && row && holder) cellOf(source, row, holder).toggle?.();
    else if (key === 'Enter' && row && row.kind !== 'command') fold(row.id, !collapsed.has(row.id));
    else if (event.code === 'KeyA' && !(event.ctrlKey || event.metaKey || event.altKey) && row)
      askFirstOf(source, row).toggle?.();
    else return;
    event.preventDefault();
  };

  const [rowShift, columnShift] = [useKeyShift(shownRows), useKeyShift(shownColumns)];
  const columns = { holders, first: shownColumns[0]?.index ?? 0, last: shownColumns.at(-1)?.index ?? -1 };
  const isActiveDrawn =
    shownRows.some(({ index }) => index === rowAt) && shownColumns.some(({ index }) => index === columnAt);
  return (
    <>
      {markShapes}
      <GridFrame
        ref={scroller}
        role="treegrid"
        tabIndex={0}
        aria-label={t('matrix')}
        aria-rowcount={rows.length + 1}
        aria-colcount={holders.length + 2}
        aria-activedescendant={row && holder && isActiveDrawn ? cellId(row, holder) : undefined}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => target.matches(':focus-visible') && !(row && holder) && moveTo({ row: 0, column: 0 })}
      >
        <div style={canvas}>
          <HeadRow {...columns} people={source.access.people} flags={flags} />
          {shownRows.map(({ index }) => {
            const shown = rows[index] as MatrixRow;
            return (
              <GridRow
                key={index - rowShift}
                columnShift={columnShift}
                {...columns}
                source={source}
                row={shown}
                index={index}
                isCollapsed={collapsed.has(shown.id)}
                activeHolder={index === rowAt ? holder?.key : undefined}
                onSelect={select}
                onFold={fold}
              />
            );
          })}
        </div>
      </GridFrame>
      <CellDetails source={source} row={row} holder={holder} />
    </>
  );
}
