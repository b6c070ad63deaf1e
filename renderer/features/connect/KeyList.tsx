import { Box, Chip, List, ListItem, ListItemText } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PersonalKey } from '../../../shared/api/keys.ts';
import { useSession } from '../../model/session.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { t } from './messages.ts';
import { keysQuery, revokeKey } from './queries.ts';

const SEARCHED_FROM = 8;

function KeyRow({ item, onRevoke }: { item: PersonalKey; onRevoke(): void }): ReactNode {
  const { name, login, scope, hint, issuer, issuedAt, usedAt } = item;
  const title = (
    <>
      {login} · {name}{' '}
      <Box component="span" sx={{ ...mono, color: 'text.secondary' }}>
        {hint && `…${hint}`}
      </Box>{' '}
      <Chip component="span" variant="outlined" label={t(`scope.${scope}`)} title={t(`scopeHint.${scope}`)} />
    </>
  );
  const use = usedAt ? t('used', { time: usedAt.slice(0, 16) }) : t('neverUsed');
  return (
    <ListItem
      divider
      secondaryAction={<IconAction icon={Trash2} label={t('revokeKey', { name })} onClick={onRevoke} />}
    >
      <ListItemText
        primary={title}
        secondary={`${t('issuedBy', { day: issuedAt.slice(0, 10), issuer })} · ${use}`}
        slotProps={{ secondary: { variant: 'caption' } }}
        sx={{ overflowWrap: 'anywhere' }}
      />
    </ListItem>
  );
}

export function KeyList({ onIssue }: { onIssue(): void }): ReactNode {
  const { store } = useSession();
  const [search, setSearch] = useState('');
  const keys = useQuery(keysQuery);
  const revoking = useMutation({
    async mutationFn({ id, name, login }: PersonalKey) {
      const question = { title: t('revokeTitle', { name }), body: t('revokeBody', { login }) };
      if (await confirm({ ...question, confirmLabel: t('revoke'), danger: true })) await revokeKey({ id });
    },
    onSettled: () => invalidate(keysQuery),
  });
  const all = keys.data ?? [];
  const sought = search.trim().toLowerCase();
  const shown = all.filter(({ login, name, hint }) => `${login} ${name} ${hint}`.toLowerCase().includes(sought));

  return (
    <Pane
      title={t('keys')}
      actions={<IconAction icon={Plus} label={t('newKey')} disabled={!store.hasState} onClick={onIssue} />}
    >
      <ErrorNotice error={keys.error} onRetry={keys.refetch} />
      {keys.isPending && <Loading />}
      {keys.data?.length === 0 && (
        <EmptyState icon={KeyRound} title={t('noKeys')}>
          {t('noKeysHint')}
        </EmptyState>
      )}
      {(all.length >= SEARCHED_FROM || search !== '') && (
        <Box sx={{ p: 1 }}>
          <SearchField value={search} onChange={setSearch} label={t('findKey')} />
        </Box>
      )}
      {shown.length > 0 && (
        <List disablePadding aria-label={t('keys')}>
          {shown.map((item) => (
            <KeyRow key={item.id} item={item} onRevoke={() => revoking.mutate(item)} />
          ))}
        </List>
      )}
    </Pane>
  );
}
