import { Button, Chip, ListItemText, MenuItem, MenuList, Stack, Tab, Tabs } from '@mui/material';
import { useInfiniteQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { Split } from '../../ui/Split.tsx';
import { EntryDetail } from './EntryDetail.tsx';
import { GuardLog } from './GuardLog.tsx';
import { t } from './messages.ts';
import { entriesQuery } from './queries.ts';

function Saves(): ReactNode {
  const { data, error, refetch, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery(entriesQuery);
  const [chosenId, setChosenId] = useState<number>();
  const entries = data?.pages.flatMap((page) => page.entries) ?? [];
  const chosen = entries.find(({ id }) => id === chosenId) ?? entries[0];

  const list = (
    <Stack sx={{ flex: 1, p: 0.5, overflow: 'auto', bgcolor: 'background.chrome' }}>
      <MenuList role="listbox" aria-label={t('saves')} disablePadding>
        {entries.map((entry) => (
          <MenuItem
            key={entry.id}
            role="option"
            title={entry.summary}
            selected={entry === chosen}
            aria-selected={entry === chosen}
            onClick={() => setChosenId(entry.id)}
            onFocus={() => setChosenId(entry.id)}
          >
            <ListItemText
              primary={entry.summary || t('noNote')}
              secondary={`${entry.savedAt.slice(0, 16)} · ${entry.author}`}
              slotProps={{
                primary: { noWrap: true },
                secondary: { noWrap: true, variant: 'caption', component: 'div' },
              }}
            />
            {entry.revertedBy !== null && <Chip variant="outlined" label={t('wasReverted')} />}
          </MenuItem>
        ))}
      </MenuList>
      {hasNextPage && (
        <Button loading={isFetchingNextPage} onClick={() => fetchNextPage()}>
          {t('older')}
        </Button>
      )}
    </Stack>
  );

  return (
    <>
      <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} />
      {!data && !error && <Loading />}
      {data && !chosen && (
        <EmptyState icon={History} title={t('empty')}>
          {t('emptyHint')}
        </EmptyState>
      )}
      {chosen && (
        <Split
          id="history"
          panes={[
            { id: 'list', size: 360, min: 220, content: list },
            { id: 'detail', min: 320, content: <EntryDetail key={chosen.id} entry={chosen} /> },
          ]}
        />
      )}
    </>
  );
}

export function HistoryScreen(): ReactNode {
  const [tab, setTab] = useState<'saves' | 'guards'>('saves');
  const tabs = (
    <Tabs value={tab} onChange={(_event, next) => setTab(next)} sx={{ flex: 'none' }}>
      <Tab value="saves" label={t('saves')} />
      <Tab value="guards" label={t('guards')} />
    </Tabs>
  );
  return (
    <Screen title={t('title')} description={tab === 'saves' && t('description')} actions={tabs}>
      {tab === 'saves' ? <Saves /> : <GuardLog />}
    </Screen>
  );
}
