import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Rehearsal, RehearsedTable, RowValues } from '../../../../shared/call/outcome.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { t } from './messages.ts';

const KINDS = ['added', 'changed', 'removed'] as const;
const TONES = { added: 'success.main', changed: 'warning.main', removed: 'error.main' };
const VALUE_CHARACTERS = 300;

/** The tables in which a rehearsal found any difference. */
export function changesOrNone(rehearsal: Rehearsal | undefined): RehearsedTable[] {
  return rehearsal?.tables.filter((table) => KINDS.some((kind) => table[kind] > 0)) ?? [];
}

function countsOf(table: RehearsedTable): string {
  return KINDS.flatMap((kind) => (table[kind] > 0 ? t(kind, { count: table[kind] }) : [])).join(', ');
}

export function ChangeCounts({ rehearsal }: { rehearsal: Rehearsal }): ReactNode {
  const { written, removed } = rehearsal.files;
  const changes = [
    ...changesOrNone(rehearsal).map((table) => `${table.table} (${countsOf(table)})`),
    ...(written > 0 ? [t('filesWritten', { count: written })] : []),
    ...(removed > 0 ? [t('filesRemoved', { count: removed })] : []),
  ];
  return <div>{changes.length > 0 ? t('wouldChange', { changes: changes.join('; ') }) : t('wouldChangeNothing')}</div>;
}

function shown(value: string | null | undefined): ReactNode {
  if (value === null || value === undefined) return <i>NULL</i>;
  if (value === '') return <i>""</i>;
  return value.length > VALUE_CHARACTERS ? `${value.slice(0, VALUE_CHARACTERS)}…` : value;
}

const tableStyle = {
  ...mono,
  borderCollapse: 'collapse',
  '& td, & th': { px: 1, py: 0.25, border: 1, borderColor: 'divider', textAlign: 'left', verticalAlign: 'top' },
  '& th': { bgcolor: 'background.chrome', fontWeight: 600 },
  '& td > div': { width: 'max-content', maxWidth: 280, overflowWrap: 'anywhere' },
  '& del': { color: 'error.main' },
  '& ins': { color: 'success.main', textDecoration: 'none' },
  '& i': { opacity: 0.9 },
};

type Versions = { before: RowValues; after: RowValues };

/** Of changed rows, only the first column, which mostly names the row, and the columns that differ. */
function RowsTable({ label, rows, isChange }: { label: string; rows: Versions[]; isChange: boolean }): ReactNode {
  const columns = Object.keys(rows[0]?.after ?? {}).filter(
    (name, index) => !isChange || index === 0 || rows.some(({ before, after }) => before[name] !== after[name]),
  );
  return (
    <Box tabIndex={0} role="region" aria-label={label} sx={{ overflowX: 'auto', contentVisibility: 'auto' }}>
      <Box component="table" sx={tableStyle}>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ before, after }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the rows never change, and a table may have no key.
            <tr key={index}>
              {columns.map((name) => (
                <td key={name}>
                  {before[name] === after[name] ? (
                    <div>{shown(after[name])}</div>
                  ) : (
                    <div>
                      <del>{shown(before[name])}</del> → <ins>{shown(after[name])}</ins>
                    </div>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Box>
    </Box>
  );
}

function RowsOfKind({ table, kind }: { table: RehearsedTable; kind: (typeof KINDS)[number] }): ReactNode {
  const rows =
    (kind === 'changed' ? table.rows?.changed : table.rows?.[kind].map((row) => ({ before: row, after: row }))) ?? [];
  const label = t(kind, { count: table[kind] });
  return (
    <Box sx={{ px: 1.5, pt: 1 }}>
      <Typography variant="caption" component="h3" sx={{ mb: 0.5 }}>
        <Box component="b" sx={mono}>
          {table.table}
        </Box>{' '}
        <Box component="span" sx={{ color: TONES[kind] }}>
          {label}
        </Box>
        {rows.length > 0 && rows.length < table[kind] && ` · ${t('firstShown', { count: rows.length })}`}
      </Typography>
      {rows.length > 0 && <RowsTable label={`${table.table}: ${label}`} rows={rows} isChange={kind === 'changed'} />}
    </Box>
  );
}

export function ChangedRows({ tables }: { tables: RehearsedTable[] }): ReactNode {
  return (
    <Box sx={{ pb: 1.5 }}>
      {tables.flatMap((table) =>
        KINDS.filter((kind) => table[kind] > 0).map((kind) => (
          <RowsOfKind key={`${table.table} ${kind}`} table={table} kind={kind} />
        )),
      )}
      {tables.some(({ rows }) => !rows) && (
        <Typography variant="caption" component="p" sx={{ px: 1.5, pt: 1, color: 'text.secondary' }}>
          {t('rowsNeedRight')}
        </Typography>
      )}
    </Box>
  );
}
