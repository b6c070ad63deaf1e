import { Box, CircularProgress, Typography } from '@mui/material';
import { clamp } from 'es-toolkit';
import { Copy, Download, FileSpreadsheet } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { saveFile } from '../../../platform/files.ts';
import { formatNumber } from '../../../platform/format.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { copy } from '../../../ui/copy.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import type { Cell } from '../../../ui/useGrid.ts';
import { t as formText } from '../form/messages.ts';
import type { Arrangement, Sort } from './arrange.ts';
import { Grid, type GridColumn } from './Grid.tsx';
import { t } from './messages.ts';
import { type Row, TableRows } from './tableRows.ts';
import { useArrangement } from './useArrangement.ts';

const SAMPLED_ROWS = 20;
const CHARACTER_WIDTH = 7.4;
const VALUE_CHARACTERS = 5000;
/** A browser cannot scroll through many more. The rest are reached by the filter, the order and the CSV. */
const MOST_SHOWN_ROWS = 1_000_000;

/** A table keeps its filter and order while another tab or table is shown. */
const arrangements = new WeakMap<AnswerTable, Arrangement>();

function sizeColumns(rows: TableRows, names: readonly string[]): GridColumn[] {
  const sample = Array.from({ length: Math.min(rows.count, SAMPLED_ROWS) }, (_, index) => rows.shownAt(index));
  return [...new Set([...rows.columns, ...names])].map((name) => {
    const longest = Math.max(name.length, ...sample.map((row) => row.get(name)?.length ?? 0));
    // With room for the sort arrow, and for numbers that grow further down.
    return { name, width: Math.ceil(clamp(longest + 3, 8, 44) * CHARACTER_WIDTH) + 16 };
  });
}

function nextSort(sort: Sort | undefined, column: string): Sort | undefined {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? undefined : { column, descending: true };
}

/** One table of an answer. Give it a new key for a new table. */
export function TableView({ table }: { table: AnswerTable }): ReactNode {
  const rows = useMemo(() => new TableRows(table), [table]);
  const [arrangement, setArrangement] = useState(arrangements.get(table) ?? { filter: '' });
  useEffect(() => void arrangements.set(table, arrangement), [table, arrangement]);
  const [active, setActive] = useState<Cell>();
  const { arranged, isBusy, toCsv, toXlsx } = useArrangement(table, arrangement);
  const [columns, setColumns] = useState(() => sizeColumns(rows, []));
  // A row further down may bring a column of its own.
  const addNewColumns = (): void => {
    const known = arranged?.columns ?? [];
    if (Math.max(rows.columns.size, known.length) > columns.length) setColumns(sizeColumns(rows, known));
  };
  const count = arranged?.order.length ?? rows.count;
  const rowAt = (row: number): Row => rows.shownAt(arranged?.order[row] ?? row);
  const value =
    active && active.row >= 0 && active.row < count && rowAt(active.row).get(columns[active.column]?.name ?? '');
  const saveCsv = async (): Promise<unknown> => saveFile(`${table.name}.csv`, await toCsv(','));
  const saveXlsx = async (): Promise<unknown> => {
    const workbook = await toXlsx();
    return workbook ? saveFile(`${table.name}.xlsx`, workbook) : notifyError(new Refusal('too_large', t('notForXlsx')));
  };
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', flex: 1, minHeight: 0 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, px: 1.5, py: 0.5 }}>
        <Box sx={{ flex: 1, minWidth: 80, maxWidth: 320, mr: 'auto' }}>
          <SearchField
            fullWidth
            label={t('filter')}
            value={arrangement.filter}
            onChange={(filter) => setArrangement({ ...arrangement, filter })}
          />
        </Box>
        {isBusy && <CircularProgress size={14} aria-label={t('arranging')} />}
        <Typography variant="caption" role="status" noWrap sx={{ color: 'text.secondary', px: 0.5, flexShrink: 0 }}>
          {Math.min(count, MOST_SHOWN_ROWS) < rows.count
            ? t('partOf', { shown: formatNumber(Math.min(count, MOST_SHOWN_ROWS)), all: formatNumber(rows.count) })
            : formText('rowCount', { count })}
        </Typography>
        <IconAction icon={Copy} label={t('copyRows')} onClick={() => toCsv('\t').then(copy).catch(notifyError)} />
        <IconAction icon={Download} label={t('saveCsv')} onClick={() => saveCsv().catch(notifyError)} />
        <IconAction icon={FileSpreadsheet} label={t('saveXlsx')} onClick={() => saveXlsx().catch(notifyError)} />
      </Box>
      {rows.count > 0 && (
        <Grid
          label={table.name}
          columns={columns}
          count={Math.min(count, MOST_SHOWN_ROWS)}
          rowAt={rowAt}
          sort={arrangement.sort}
          onSort={(column) => setArrangement({ ...arrangement, sort: nextSort(arrangement.sort, column) })}
          active={active && active.row < count ? active : undefined}
          onActive={setActive}
          onDrawn={addNewColumns}
        />
      )}
      {value && (
        <Box
          role="note"
          tabIndex={0}
          aria-label={t('cellValue')}
          sx={{
            ...mono,
            maxHeight: 72,
            overflow: 'auto',
            px: 1,
            py: 0.5,
            borderTop: 1,
            borderColor: 'divider',
            whiteSpace: 'pre-wrap',
            overflowWrap: 'anywhere',
          }}
        >
          {value.length > VALUE_CHARACTERS ? `${value.slice(0, VALUE_CHARACTERS)}…` : value}
        </Box>
      )}
    </Box>
  );
}
