import { Alert, Autocomplete, Box, TextField, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode, useState } from 'react';
import type { CatalogNode } from '../../../../shared/registry/registry.ts';
import type { StoreTable } from '../../../../shared/store/storeTable.ts';
import { canBecomeTool, commandsFor, limitOf, TABLE_LIBRARY } from '../../../../shared/templates/fromTable.ts';
import { shownColumns } from '../../../../shared/templates/tableFields.ts';
import { storeTablesQuery, useUnitNames } from '../../../model/units/queries.ts';
import { common } from '../../../platform/common.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { t } from '../messages.ts';
import { newCommandsFor, startFromTable } from '../startUnit.ts';

function Preview({ tool, table }: { tool: CatalogNode; table: StoreTable }): ReactNode {
  const commands = newCommandsFor(tool, table);
  const limit = limitOf(table);
  const shown = shownColumns(table);
  const hidden = table.columns.filter((column) => !shown.includes(column)).map(({ name }) => name);
  const notes = [
    limit && t(limit),
    hidden.length > 0 && t('columnsLeftOut', { columns: hidden.join(', ') }),
    commands.length < commandsFor(table).length && t('commandsKept'),
    useUnitNames()?.includes(TABLE_LIBRARY) === false && t('noTableLibrary', { file: TABLE_LIBRARY }),
  ].filter(Boolean);
  return (
    <>
      <Box component="dl" sx={{ ...mono, m: 0, display: 'grid', gridTemplateColumns: 'auto 1fr', gap: '6px 16px' }}>
        {commands.map(({ name, fields }) => (
          <Fragment key={name}>
            <Box component="dt" sx={{ fontWeight: 600 }}>
              {name}
            </Box>
            <Box component="dd" sx={{ m: 0, color: 'text.secondary' }}>
              {fields.map((field) => field.name).join(', ')}
            </Box>
          </Fragment>
        ))}
      </Box>
      {notes.length > 0 && <Alert severity="info">{notes.join(' ')}</Alert>}
    </>
  );
}

export function FromTableDialog({ tool, onClose }: { tool: CatalogNode; onClose(): void }): ReactNode {
  const tables = useQuery({ ...storeTablesQuery, staleTime: 0 });
  const [table, setTable] = useState<StoreTable | null>(null);
  const starting = useMutation({
    mutationFn: (chosen: StoreTable) => startFromTable(tool, chosen),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={t('fromTable')}
      submit={{ children: t('create'), disabled: !table, loading: starting.isPending }}
      onClose={onClose}
      onSubmit={() => table && starting.mutate(table)}
    >
      <Typography sx={{ color: 'text.secondary' }}>{t('fromTableHint')}</Typography>
      <ErrorNotice error={tables.error} onRetry={tables.refetch} />
      <Autocomplete
        autoHighlight
        options={tables.data?.filter(canBecomeTool) ?? []}
        value={table}
        onChange={(_event, chosen) => setTable(chosen)}
        getOptionLabel={({ fullName }) => fullName}
        isOptionEqualToValue={(one, other) => one.fullName === other.fullName}
        loading={tables.isPending}
        loadingText={common('loading')}
        noOptionsText={t('noSuchTable')}
        clearText={common('clear')}
        closeText={common('close')}
        openText={t('showTables')}
        renderInput={(params) => <TextField {...params} autoFocus label={t('table')} />}
      />
      {table && <Preview tool={tool} table={table} />}
    </FormDialog>
  );
}
