import { Autocomplete, Button, Stack, TextField, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { mapValues, union } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { common } from '../../platform/common.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { commandOf, UndoneMark, whoOf } from './CallMarks.tsx';
import { Note } from './ChangesView.tsx';
import { describeKey } from './describe.ts';
import { t } from './messages.ts';
import { type RowAddress, recordedTablesQuery, rowHistoryQuery } from './queries.ts';
import { RowList, RowValuesView } from './RowValuesView.tsx';
import { tableWord } from './shopWords.ts';

function Events({ row }: { row: RowAddress }): ReactNode {
  const { data, error, refetch } = useQuery(rowHistoryQuery(row));
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} /> : <Loading />;
  return (
    <div>
      <Typography component="h3" sx={{ fontWeight: 600, mb: 0.5 }}>
        {data.name} {describeKey(row.key)}
      </Typography>
      <RowList aria-label={t('rowHistory')}>
        {data.events.map(({ call, ...values }) => (
          <li key={call.id}>
            <div>
              {formatMoment(call.at)} · <b>{whoOf(call)}</b>
              <br />
              <small>{[call.door === 'mcp' && call.client, commandOf(call)].filter(Boolean).join(' · ')}</small>{' '}
              <UndoneMark entry={call} />
            </div>
            <div>
              {!(values.before && values.after) && <b>{t(values.after ? 'rowAdded' : 'rowRemoved')}</b>}
              <RowValuesView {...values} skipped={Object.keys(row.key)} />
            </div>
          </li>
        ))}
      </RowList>
      <Note>{t(data.hasMore ? 'latestOnly' : data.events.length > 0 ? 'onlyToolroom' : 'noEvents')}</Note>
    </div>
  );
}

/** Who changed one row, when, and from what. */
export function RowHistoryDialog({ start, onClose }: { start: Partial<RowAddress>; onClose(): void }): ReactNode {
  const tables = useQuery(recordedTablesQuery);
  const [row, setRow] = useState<RowAddress>({ table: '', key: {}, ...start });
  const [asked, setAsked] = useState(start.table ? row : undefined);
  const keyed = tables.data?.filter(({ key }) => key.length > 0) ?? [];
  const columns = Object.keys(row.key);
  const isWhole = columns.length > 0 && Object.values(row.key).every((value) => value.trim() !== '');
  const chooseTable = (table: string | null): void => {
    const key = keyed.find((one) => one.table === table)?.key ?? [];
    setRow({ table: table ?? '', key: Object.fromEntries(key.map((column) => [column, ''])) });
    setAsked(undefined);
  };
  return (
    <FormDialog
      title={t('rowHistory')}
      actions={
        <Button variant="outlined" onClick={onClose}>
          {common('close')}
        </Button>
      }
      onSubmit={() => isWhole && setAsked({ ...row, key: mapValues(row.key, (value) => value.trim()) })}
      onClose={onClose}
    >
      <Stack direction="row" sx={{ gap: 1, alignItems: 'flex-end' }}>
        <Autocomplete
          autoHighlight
          options={union(
            keyed.map(({ table }) => table),
            row.table ? [row.table] : [],
          )}
          value={row.table || null}
          onChange={(_event, table) => chooseTable(table)}
          getOptionLabel={(table) => (tableWord(table) === table ? table : `${tableWord(table)} (${table})`)}
          noOptionsText={t('noTables')}
          renderInput={(params) => <TextField {...params} autoFocus={!start.table} label={t('table')} />}
          sx={{ flex: 2 }}
        />
        {columns.map((column) => (
          <TextField
            key={column}
            label={column === 'id' ? t('rowNumber') : column}
            value={row.key[column]}
            onChange={(event) => setRow({ ...row, key: { ...row.key, [column]: event.target.value } })}
            sx={{ flex: 1 }}
          />
        ))}
        <Button type="submit" variant="contained" disabled={!isWhole}>
          {t('show')}
        </Button>
      </Stack>
      <ErrorNotice error={tables.error} onRetry={tables.refetch} />
      {asked && <Events row={asked} />}
    </FormDialog>
  );
}
