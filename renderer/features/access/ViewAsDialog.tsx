import {
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
  Tab,
  Tabs,
  Typography,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Ban, Eye } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { userHolder } from '../../../shared/access/access.ts';
import { isCatalogRight } from '../../../shared/access/catalogRights.ts';
import { nameOfUser, type User } from '../../../shared/access/people.ts';
import { addressOf, isTool } from '../../../shared/registry/registry.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { useSavedRegistry } from '../../model/draft/registry.ts';
import { navigate } from '../../model/navigation.ts';
import { useAccess } from '../../model/people/queries.ts';
import { nameOfOperation } from '../../model/people/rightNames.ts';
import { useViewAs } from '../../model/people/viewAs.ts';
import { common } from '../../platform/common.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { HolderPicker } from './HolderPicker.tsx';
import { holdersOf } from './holders.ts';
import { t } from './messages.ts';
import { NotesSeenBy } from './NotesSeenBy.tsx';
import { listAsQuery } from './queries.ts';
import { ToolbarSelect } from './ToolbarSelect.tsx';
import { ViewAsCommands } from './ViewAsCommands.tsx';

function Rights({ user }: { user: User }): ReactNode {
  const access = useAccess();
  const { operations, catalogRights = [] } = access.people;
  const held = [...new Set([...operations, ...catalogRights].map(({ command }) => command))].filter(
    (command) => !user.blocked && access.hasOperation(userHolder(user.id), command),
  );
  if (held.length === 0) return <EmptyState icon={Ban} title={t('noRights')} />;
  return (
    <Box component="ul" aria-label={t('operations')} tabIndex={0} sx={{ m: 0, pl: 2.5, overflow: 'auto' }}>
      {held.map((command) => {
        const name = nameOfOperation(command, operations);
        return (
          <li key={command}>
            {name}{' '}
            <Box component="span" sx={{ ...mono, color: 'text.secondary' }}>
              {!isCatalogRight(command) && !name.includes(command) && command}
            </Box>
          </li>
        );
      })}
    </Box>
  );
}

function ToolList({ userId }: { userId: number }): ReactNode {
  const [unit, setUnit] = useState('');
  const addresses = new Set(useSavedRegistry().nodes.flatMap((node) => (isTool(node) ? addressOf(node.unit) : [])));
  const { data, error, isPending } = useQuery(listAsQuery(userId, unit));
  return (
    <>
      <Stack direction="row" sx={{ gap: 2, alignItems: 'center' }}>
        <Typography variant="subtitle2" component="h3" sx={{ flex: 1 }}>
          {t('toolList')}
        </Typography>
        <ToolbarSelect
          label={t('tool')}
          value={unit}
          options={['', ...addresses]}
          nameOf={(address) => address || t('allTools')}
          onChange={setUnit}
        />
      </Stack>
      <ErrorNotice error={error} />
      {isPending && <Loading />}
      {data && <CodeBlock text={data} label={t('toolList')} />}
    </>
  );
}

const TABS = ['commands', 'notes', 'rights', 'agentText'] as const;

export function ViewAsDialog({ onClose }: { onClose(): void }): ReactNode {
  const user = useViewAs()?.user;
  const { people } = useAccess();
  const hasDraft = useDraftChanges().length > 0;
  const [tab, setTab] = useState<(typeof TABS)[number]>('commands');
  const stop = (): void => {
    navigate({ viewAsUserId: null });
    onClose();
  };
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>{user ? t('viewingAs', { name: nameOfUser(user) }) : t('viewAs')}</DialogTitle>
      <DialogContent sx={{ display: 'flex', flexDirection: 'column', gap: 1, height: 520 }}>
        <HolderPicker
          label={t('chooseEmployee')}
          autoFocus={!user}
          holders={holdersOf(people).filter(({ kind }) => kind === 'user')}
          onPick={({ id }) => navigate({ viewAsUserId: id })}
        />
        {user ? (
          <>
            <Tabs value={tab} onChange={(_event, value) => setTab(value)} sx={{ flex: 'none' }}>
              {TABS.map((name) => (
                <Tab key={name} value={name} label={t(`tab.${name}`)} />
              ))}
            </Tabs>
            {hasDraft && tab !== 'rights' && (
              <Typography variant="caption">{t(tab === 'commands' ? 'withDraft' : 'savedOnly')}</Typography>
            )}
            {tab === 'commands' && <ViewAsCommands user={user} />}
            {tab === 'notes' && <NotesSeenBy userId={user.id} />}
            {tab === 'rights' && <Rights user={user} />}
            {tab === 'agentText' && <ToolList userId={user.id} />}
          </>
        ) : (
          <EmptyState icon={Eye} title={t('viewAsTitle')}>
            {t('viewAsHint')}
          </EmptyState>
        )}
      </DialogContent>
      <DialogActions>
        {user && (
          <Button variant="outlined" onClick={stop}>
            {t('stopViewing')}
          </Button>
        )}
        <Button variant="contained" onClick={onClose}>
          {user ? t('keepViewing') : common('close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
