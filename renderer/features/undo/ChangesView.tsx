// biome-ignore-all lint/suspicious/noArrayIndexKey: recorded rows never change, and a table may have no key.
import { Alert, Box, Link, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { mapValues, pick } from 'es-toolkit';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type ChangedRow,
  type Changes,
  isUnchanged,
  nameOf,
  PAGE_ROWS,
  type RowValues,
  type TableChanges,
} from '../../../shared/writes/changes.ts';
import { useRight } from '../../model/session.ts';
import { formatList, formatNumber } from '../../platform/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { describeKey, FILE_KINDS, KINDS, type Kind } from './describe.ts';
import { t } from './messages.ts';
import { writtenQuery } from './queries.ts';
import { RowList, RowValuesView } from './RowValuesView.tsx';
import { tableWord } from './shopWords.ts';
import { showRowHistory } from './state.ts';

/** It divides `PAGE_ROWS`, so that a page on screen never lies in two of the store's. */
const SHOWN_ROWS = 20;
const TONES = { added: 'success.main', written: 'success.main', changed: 'warning.main', removed: 'error.main' };

/** A row's name and key, which lead to its history. */
export function RowName({ table, name, rowKey }: { table: string; name?: string; rowKey: RowValues }): ReactNode {
  const hasHistory = useRight('saveModules') && Object.keys(rowKey).length > 0;
  const label = (
    <>
      {name} <small style={{ display: 'inline-block' }}>{describeKey(rowKey)}</small>
    </>
  );
  if (!hasHistory) return label;
  return (
    <Link
      component="button"
      type="button"
      color="inherit"
      underline="hover"
      title={t('rowHistory')}
      onClick={() => showRowHistory({ table, key: mapValues(rowKey, (value) => value ?? '') })}
      sx={{ font: 'inherit', fontWeight: 500, textAlign: 'left', display: 'block', minHeight: 24 }}
    >
      {label}
    </Link>
  );
}

function rowItems({ table, rows }: TableChanges, kind: Kind): ReactNode[] {
  if (!rows) return [];
  const versions: Partial<ChangedRow>[] =
    kind === 'changed'
      ? // A renamed row goes by the name that people knew.
        rows.changed.map((row) => ({ ...row, name: row.before.name || row.name }))
      : rows[kind].map((row) => ({ [kind === 'added' ? 'after' : 'before']: row, name: nameOf(row) }));
  return versions.map((row, at) => {
    const values = row.after ?? row.before ?? {};
    const naming =
      kind === 'changed'
        ? []
        : Object.keys(values).filter((column) => column.endsWith('name') && values[column] === row.name);
    return (
      <li key={at}>
        {(row.name || rows.key.length > 0) && (
          <div>
            <RowName table={table} name={row.name} rowKey={pick(values, rows.key)} />
          </div>
        )}
        <RowValuesView {...row} skipped={[...rows.key, ...naming]} />
      </li>
    );
  });
}

type SectionProps = {
  subject: string;
  code?: string;
  kind: keyof typeof TONES;
  count: number;
  changes: Changes;
  call?: number;
  itemsOf(changes: Changes): ReactNode[];
};

/** The rows or files of one kind. Those past the first `PAGE_ROWS` are read from the call's record, if it has one. */
function Section({ subject, code, kind, count, changes, call, itemsOf }: SectionProps): ReactNode {
  const [start, setStart] = useState(0);
  const skip = start - (start % PAGE_ROWS);
  const later = useQuery({ ...writtenQuery(call ?? 0, skip), enabled: skip > 0 });
  const first = itemsOf(changes);
  const loaded = skip === 0 ? first : later.data && itemsOf(later.data);
  const items = loaded?.slice(start - skip, start - skip + SHOWN_ROWS) ?? [];
  const reachable = call !== undefined && first.length > 0 ? count : first.length;
  const end = Math.min(start + SHOWN_ROWS, reachable);
  const counted = t(kind, { count });
  return (
    <Box component="section" aria-label={`${subject}: ${counted}`}>
      <Stack direction="row" sx={{ alignItems: 'center', flexWrap: 'wrap', minHeight: 28 }}>
        <Typography component="h3" sx={{ mr: 'auto', overflowWrap: 'anywhere' }}>
          <b title={code}>{subject}</b>{' '}
          <Box component="span" sx={{ color: TONES[kind] }}>
            {counted}
          </Box>
        </Typography>
        {reachable > SHOWN_ROWS && (
          <>
            <IconAction
              icon={ChevronLeft}
              label={t('previousRows')}
              disabled={start === 0}
              onClick={() => setStart(start - SHOWN_ROWS)}
            />
            <Typography variant="caption">
              {formatNumber(start + 1)}–{formatNumber(end)}
            </Typography>
            <IconAction
              icon={ChevronRight}
              label={t('nextRows')}
              disabled={end === reachable}
              onClick={() => setStart(end)}
            />
          </>
        )}
      </Stack>
      <ErrorNotice error={later.error} onRetry={later.refetch} />
      {items.length > 0 && <RowList>{items}</RowList>}
      {reachable > 0 && reachable < count && <Note>{t('firstShown', { count: reachable })}</Note>}
    </Box>
  );
}

export function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Typography variant="caption" component="p" sx={{ color: 'text.secondary' }}>
      {children}
    </Typography>
  );
}

/** What a rehearsal, a call, an undo or a request changes. Give it a new key for new changes. */
export function ChangesView({ changes, call }: { changes: Changes; call?: number }): ReactNode {
  const { tables, files, unrecorded } = changes;
  const maySeeRows = useRight('saveModules');
  if (isUnchanged(changes)) return <Note>{t('nothing')}</Note>;
  return (
    <Stack sx={{ gap: 1 }}>
      {unrecorded && <Alert severity="warning">{t('unrecorded', { what: formatList(unrecorded) })}</Alert>}
      {tables.flatMap(({ table, ...counts }) =>
        KINDS.filter((kind) => counts[kind] > 0).map((kind) => (
          <Section
            key={`${table} ${kind}`}
            {...{ kind, changes, call }}
            subject={tableWord(table)}
            code={table}
            count={counts[kind]}
            itemsOf={(page) => page.tables.flatMap((one) => (one.table === table ? rowItems(one, kind) : []))}
          />
        )),
      )}
      {FILE_KINDS.filter((kind) => files[kind] > 0).map((kind) => (
        <Section
          key={kind}
          {...{ kind, changes, call }}
          subject={t('files')}
          count={files[kind]}
          itemsOf={(page) => page.files.paths?.[kind].map((path) => <li key={path}>{path}</li>) ?? []}
        />
      ))}
      {!maySeeRows && <Note>{t('rowsNeedRight')}</Note>}
    </Stack>
  );
}
