import { Box, ButtonBase, CircularProgress, List, ListItem, ListItemButton, Stack, Typography } from '@mui/material';
import { useMutation, useSuspenseQuery } from '@tanstack/react-query';
import {
  ChevronRight,
  DatabaseZap,
  FlaskConical,
  FolderOpen,
  type LucideIcon,
  Server,
  SquareTerminal,
  X,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecentStore, Target } from '../../../shared/api/host.ts';
import { toError } from '../../../shared/util/refusal.ts';
import { forgetRecent, hostStateQuery, isCancel, openRecent, openStore } from '../../model/hostState.ts';
import { common } from '../../platform/common.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import logo from '../../ui/logo.svg';
import { AppearanceMenu } from '../settings/AppearanceMenu.tsx';
import { DatabaseDialog } from './DatabaseDialog.tsx';
import { FolderDialog } from './FolderDialog.tsx';
import { t } from './messages.ts';
import { ServerDialog } from './ServerDialog.tsx';
import { SshDialog } from './SshDialog.tsx';
import { StoreLabel } from './StoreLabel.tsx';

type WayInProps = { icon: LucideIcon; title: string; hint: string; isBusy?: boolean; onClick(): void };

function WayIn({ icon: Icon, title, hint, isBusy, onClick }: WayInProps): ReactNode {
  return (
    <ButtonBase
      onClick={onClick}
      sx={{
        gap: 1.5,
        p: 1.5,
        font: 'inherit',
        textAlign: 'left',
        border: 1,
        borderColor: 'divider',
        borderRadius: 1.5,
        bgcolor: 'background.paper',
        '&:hover': { borderColor: 'primary.main' },
      }}
    >
      <Box sx={{ display: 'flex', p: 1.25, borderRadius: 1.25, color: 'primary.main', bgcolor: 'action.selected' }}>
        <Icon size={20} />
      </Box>
      <Box sx={{ flex: 1 }}>
        <Box sx={{ typography: 'subtitle1' }}>{title}</Box>
        <Box sx={{ color: 'text.secondary' }}>{hint}</Box>
      </Box>
      {isBusy ? <CircularProgress size={16} aria-label={common('loading')} /> : <ChevronRight />}
    </ButtonBase>
  );
}

type RecentsProps = { recents: RecentStore[]; busyPlace?: string; onOpen(recent: RecentStore): void };

function Recents({ recents, busyPlace, onOpen }: RecentsProps): ReactNode {
  const forget = useMutation({
    mutationFn: (place: string) => forgetRecent({ place }),
    onSuccess: () => invalidate(hostStateQuery),
  });
  return (
    <Box>
      <Typography variant="overline" component="h2" color="textSecondary">
        {t('recent')}
      </Typography>
      <List aria-label={t('recent')} sx={{ py: 0.5 }}>
        {recents.map((recent) => (
          <ListItem
            key={recent.place}
            disablePadding
            secondaryAction={
              busyPlace === recent.place ? (
                <CircularProgress size={16} aria-label={common('loading')} />
              ) : (
                <IconAction
                  icon={X}
                  edge="end"
                  label={t('forget', { name: recent.name })}
                  onClick={() => forget.mutate(recent.place)}
                />
              )
            }
          >
            <ListItemButton onClick={() => onOpen(recent)} sx={{ gap: 1.5, pl: 1.5, borderRadius: 1, minWidth: 0 }}>
              <StoreLabel recent={recent} />
            </ListItemButton>
          </ListItem>
        ))}
      </List>
    </Box>
  );
}

type Form = { target: Target; error?: Error };

/** The first screen: the ways into a store, and the stores opened before. */
export function StartScreen({ initialForm }: { initialForm?: Form }): ReactNode {
  const { recents, problem, version } = useSuspenseQuery(hostStateQuery).data;
  const [form, setForm] = useState(initialForm);
  const [isAdding, setAdding] = useState(false);
  const open = useMutation({
    mutationFn: (recent: RecentStore | 'demo') =>
      recent === 'demo' ? openStore({ target: { kind: 'demo' } }) : openRecent(recent.place),
    onError(error, recent) {
      if (isCancel(error)) return;
      // Its form is where a changed address or password is put right.
      if (recent !== 'demo' && recent.target.kind !== 'demo') setForm({ target: recent.target, error });
    },
  });
  const opening = open.isPending || open.isSuccess ? open.variables : undefined;
  const closeForm = (): void => setForm(undefined);
  return (
    <Stack sx={{ height: '100%', overflow: 'auto', bgcolor: 'background.chrome' }}>
      <Stack
        component="main"
        inert={opening !== undefined}
        sx={{ m: 'auto', p: 3, gap: 3, width: '100%', maxWidth: 680 }}
      >
        <Stack direction="row" sx={{ gap: 2, alignItems: 'center' }}>
          <Box component="img" src={logo} alt="" sx={{ width: 52, height: 52 }} />
          <Box>
            <Typography variant="h4" component="h1">
              Toolroom
            </Typography>
            <Typography color="textSecondary">{t('tagline')}</Typography>
          </Box>
        </Stack>
        {!form && !isCancel(open.error) && (
          <ErrorNotice error={open.isIdle ? problem && toError(problem) : open.error} />
        )}
        <Stack spacing={1}>
          <WayIn
            icon={FlaskConical}
            title={t('demo')}
            hint={t(opening === 'demo' ? 'demoStarting' : 'demoHint')}
            isBusy={opening === 'demo'}
            onClick={() => open.mutate('demo')}
          />
          <WayIn
            icon={SquareTerminal}
            title={t('ssh')}
            hint={t('sshHint')}
            onClick={() => setForm({ target: { kind: 'ssh', address: '', auth: 'password' } })}
          />
          <WayIn
            icon={FolderOpen}
            title={t('folder')}
            hint={t('folderHint')}
            onClick={() => setForm({ target: { kind: 'folder', folder: '' } })}
          />
          <WayIn
            icon={Server}
            title={t('server')}
            hint={t('serverHint')}
            onClick={() => setForm({ target: { kind: 'server', url: '' } })}
          />
          <WayIn icon={DatabaseZap} title={t('anyShop')} hint={t('anyShopHint')} onClick={() => setAdding(true)} />
        </Stack>
        {recents.length > 0 && (
          <Recents
            recents={recents}
            busyPlace={typeof opening === 'object' ? opening.place : undefined}
            onOpen={(recent) => (recent.needsSecret ? setForm({ target: recent.target }) : open.mutate(recent))}
          />
        )}
      </Stack>
      <Stack component="footer" direction="row" sx={{ p: 1.5, alignItems: 'center', justifyContent: 'space-between' }}>
        <AppearanceMenu />
        <Typography variant="caption" color="textSecondary">
          {t('independent', { version })}
        </Typography>
      </Stack>
      {isAdding && <DatabaseDialog onClose={() => setAdding(false)} />}
      {form?.target.kind === 'folder' && <FolderDialog initial={form.target} error={form.error} onClose={closeForm} />}
      {form?.target.kind === 'ssh' && <SshDialog initial={form.target} error={form.error} onClose={closeForm} />}
      {form?.target.kind === 'server' && <ServerDialog initial={form.target} error={form.error} onClose={closeForm} />}
    </Stack>
  );
}
