import { Box, Button, Divider, Menu, MenuItem, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { ChevronDown, FolderOpen, LogOut, Settings, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { maySetUp, showStoreSettings } from '../features/settings/storeSettings.ts';
import { StoreLabel } from '../features/start/StoreLabel.tsx';
import { type Action, runAction, useActions } from '../model/actions.ts';
import { hostStateQuery, leaveStore, openRecent, uninstall } from '../model/hostState.ts';
import { useSession } from '../model/session.ts';
import { hostKind } from '../platform/api.ts';
import { notifyError } from '../platform/notify.tsx';
import { confirm } from '../ui/confirm.tsx';
import logo from '../ui/logo.svg';
import { t } from './messages.ts';

async function askToUninstall(): Promise<void> {
  const question = { title: t('uninstallTitle'), body: t('uninstallHint'), confirmLabel: t('remove'), danger: true };
  if (await confirm(question)) await uninstall();
}

export function StoreMenu(): ReactNode {
  const session = useSession();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const state = useQuery({ ...hostStateQuery, enabled: hostKind !== 'server' }).data;
  const place = state?.opened?.place;
  const others = state?.recents.filter((recent) => recent.place !== place && !recent.needsSecret) ?? [];
  const settings = { id: 'store.settings', label: t('storeSettings'), icon: Settings, shortcut: '$mod+Comma' };
  const actions: Action[] = [
    ...(maySetUp(session) ? [{ ...settings, run: showStoreSettings }] : []),
    hostKind === 'server'
      ? { id: 'store.leave', label: t('signOut'), icon: LogOut, run: leaveStore }
      : { id: 'store.leave', label: t('switchStore'), icon: FolderOpen, run: leaveStore },
    ...(state?.opened?.kind === 'ssh'
      ? [{ id: 'store.uninstall', label: t('uninstall'), icon: Trash2, run: askToUninstall }]
      : []),
  ];
  useActions(actions);
  return (
    <>
      <Button
        color="inherit"
        aria-label={t('storeMenu', { name: session.store.name })}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ gap: 1, maxWidth: '100%' }}
      >
        <Box component="img" src={logo} alt="" sx={{ width: 20, height: 20 }} />
        <Typography variant="subtitle2" component="span" noWrap>
          {session.store.name}
        </Typography>
        <ChevronDown size={14} />
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)} onClick={() => setAnchor(null)}>
        {actions.map(({ id, label, icon: Icon }) => (
          <MenuItem key={id} onClick={() => runAction(id)}>
            {Icon && <Icon />}
            {label}
          </MenuItem>
        ))}
        {others.length > 0 && <Divider />}
        {others.map((recent) => (
          <MenuItem
            key={recent.place}
            onClick={() => openRecent(recent.place).catch(notifyError)}
            sx={{ maxWidth: 380 }}
          >
            <StoreLabel recent={recent} />
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
