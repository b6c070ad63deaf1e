import { Checkbox, FormControlLabel, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { Tick } from '../../../ui/theme/Tick.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../../ui/VirtualList.tsx';
import { type ColumnRow, columnRows, isHidden, mayChange } from './columnRows.ts';
import { t } from './messages.ts';
import { privacyQuery, toggleHidden } from './queries.ts';

function Column({ row, onToggle }: { row: ColumnRow; onToggle?(): void }): ReactNode {
  const why = row.why && t(`why.${row.why}`);
  return (
    <>
      <Tick checked={isHidden(row)} onClick={onToggle} />
      <Clipped title={row.table} style={{ ...mono, flex: '0 0 30%' }}>
        {row.table}
      </Clipped>{' '}
      <Clipped title={row.column} style={{ ...(row.column && mono), flex: '0 0 22%' }}>
        {row.column ?? t('wholeTable')}
      </Clipped>{' '}
      <Clipped title={why} sx={{ fontSize: 12, color: row.why === 'opened' ? 'warning.main' : 'text.secondary' }}>
        {why}
      </Clipped>
    </>
  );
}

export function HiddenTab(): ReactNode {
  const { data: tables, error, refetch } = useQuery(privacyQuery);
  const readOnlyReason = useReadOnlyReason();
  const [search, setSearch] = useState('');
  const [wantsOpen, setWantsOpen] = useState(false);
  // An unticked row stays, or the next click would open its neighbour.
  const [toggled, setToggled] = useState<string[]>([]);
  const rows = useMemo(() => columnRows(tables ?? []), [tables]);
  if (!tables) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const showsOpen = wantsOpen || words.length > 0;
  const listed = rows.filter(
    ({ name, why }) =>
      (showsOpen || why || toggled.includes(name)) && words.every((word) => name.toLowerCase().includes(word)),
  );
  const togglerOf = (row: ColumnRow): (() => void) | undefined => {
    if (readOnlyReason || !mayChange(row)) return undefined;
    return () => {
      setToggled([...toggled, row.name]);
      void toggleHidden(row);
    };
  };
  return (
    <Stack sx={{ flex: 1, minHeight: 0, maxWidth: 960, p: 2, gap: 1.25 }}>
      <Typography>{t('hint')}</Typography>
      <Typography sx={{ color: 'text.secondary' }}>{readOnlyReason ?? t('guessed')}</Typography>
      <Stack direction="row" sx={{ gap: 2, alignItems: 'center' }}>
        <SearchField label={t('find')} value={search} onChange={setSearch} sx={{ flex: '0 1 300px' }} />
        <FormControlLabel
          label={t('showOpen')}
          disabled={words.length > 0}
          control={<Checkbox checked={showsOpen} onChange={(_event, checked) => setWantsOpen(checked)} />}
        />
      </Stack>
      <Stack sx={{ flex: 1, minHeight: 120, border: 1, borderColor: 'divider', borderRadius: 1 }}>
        {listed.length === 0 ? (
          <EmptyState icon={SearchX} title={t('noMatch')} />
        ) : (
          <VirtualList label={t('list')} items={listed} isChecked={isHidden} onToggle={(row) => togglerOf(row)?.()}>
            {(row) => <Column row={row} onToggle={togglerOf(row)} />}
          </VirtualList>
        )}
      </Stack>
    </Stack>
  );
}
