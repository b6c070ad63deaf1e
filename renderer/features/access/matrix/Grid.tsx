import { union, without } from 'es-toolkit';
import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useState } from 'react';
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

type Props = { source: CellSource; rows: MatrixRow[]; holders: NamedHolder[]; flags: ReadonlyMap<number, Flag> };

function fold(key: string, collapse: boolean): void {
  const { collapsed } = useAccessState.getState();
  useAccessState.setState({ collapsed: collapse ? union(collapsed, [key]) : without(collapsed, key) });
}

/** Commands against groups and employees. Only the cells in view are drawn. */
export function Grid({ source, rows: unfolded, holders, flags }: Props): ReactNode {
  const collapsedKeys = useAccessState((state) => state.collapsed);
  // A search must not hide what it finds.
  const isSearching = useAccessState((state) => state.commandSearch.trim() !== '');
  const collapsed = useMemo(() => new Set(isSearching ? [] : collapsedKeys), [isSearching, collapsedKeys]);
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
    else if (key === 'Enter' && row && row.kind !== 'command') fold(row.key, !collapsed.has(row.key));
    else if (event.code === 'KeyA' && !(event.ctrlKey || event.metaKey || event.altKey) && row)
      askFirstOf(source, row).toggle?.();
    else return;
    event.preventDefault();
  };

  const columns = { holders, first: shownColumns[0]?.index ?? 0, last: shownColumns.at(-1)?.index ?? -1 };
  const isActiveDrawn =
    shownRows.some(({ index }) => index === rowAt) && shownColumns.some(({ index }) => index === columnAt);
  return (
    <>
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
                key={index}
                {...columns}
                source={source}
                row={shown}
                index={index}
                isCollapsed={collapsed.has(shown.key)}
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
