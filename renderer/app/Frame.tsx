import { Box, Stack } from '@mui/material';
import { type ReactNode, useEffect } from 'react';
import { ViewAsPicker } from '../features/access/ViewAsPicker.tsx';
import { ChangeDialogs } from '../features/activity/ChangeDialogs.tsx';
import { LocksStatus } from '../features/activity/LocksStatus.tsx';
import { SearchButton } from '../features/palette/SearchButton.tsx';
import { DraftStatus } from '../features/review/DraftStatus.tsx';
import { StorefrontStatus } from '../features/settings/StorefrontStatus.tsx';
import { useStoreSettingsDialog } from '../features/settings/storeSettings.ts';
import { ProblemsStatus } from '../features/units/problems/ProblemsStatus.tsx';
import { runShortcut } from '../model/actions.ts';
import { useRight, useSession } from '../model/session.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { lazyView } from '../ui/lazyView.tsx';
import { ConnectionBanner, ConnectionStatus } from './Connection.tsx';
import { HostBanner, HostStatus } from './HostProblems.tsx';
import { PauseBanner, PauseSwitch } from './Pause.tsx';
import { Rail } from './Rail.tsx';
import { SchedulesBanner } from './SchedulesBanner.tsx';
import { StoreMenu } from './StoreMenu.tsx';
import { useScreens } from './screens.tsx';

const StoreSettingsDialog = lazyView(
  async () => (await import('../features/settings/StoreSettingsDialog.tsx')).StoreSettingsDialog,
);

const bar = { flex: 'none', alignItems: 'center', bgcolor: 'background.chrome', borderColor: 'divider' };

function TopBar(): ReactNode {
  const mayView = useRight('viewRegistry');
  return (
    <Stack
      component="header"
      direction="row"
      sx={{ ...bar, height: 42, pl: 1.5, pr: 1, gap: 1.5, borderBottomStyle: 'solid', borderBottomWidth: 1 }}
    >
      <Box sx={{ flex: '1 1 0', minWidth: 120 }}>
        <StoreMenu />
      </Box>
      {mayView && (
        <ErrorBoundary fallback={null}>
          <SearchButton />
          <Stack direction="row" sx={{ flex: '1 1 0', gap: 1, alignItems: 'center', justifyContent: 'flex-end' }}>
            <ViewAsPicker />
            <DraftStatus />
          </Stack>
        </ErrorBoundary>
      )}
    </Stack>
  );
}

function StatusBar(): ReactNode {
  const { build } = useSession();
  const mayView = useRight('viewRegistry');
  return (
    <Stack
      component="footer"
      direction="row"
      sx={{ ...bar, height: 25, px: 0.5, fontSize: 12, borderTopStyle: 'solid', borderTopWidth: 1 }}
    >
      <ConnectionStatus />
      <HostStatus />
      <StorefrontStatus />
      {mayView && (
        <ErrorBoundary fallback={null}>
          <ProblemsStatus />
          <LocksStatus />
        </ErrorBoundary>
      )}
      <Box sx={{ flex: 1 }} />
      <PauseSwitch />
      <Box sx={{ display: { xs: 'none', lg: 'block' }, px: 1, color: 'text.secondary', whiteSpace: 'nowrap' }}>
        Toolroom {build}
      </Box>
    </Stack>
  );
}

function CurrentScreen(): ReactNode {
  const { name, View } = useScreens().current;
  return (
    <ErrorBoundary key={name}>
      <View />
    </ErrorBoundary>
  );
}

/** The window on an open store. */
export function Frame(): ReactNode {
  const { store } = useSession();
  const showsSettings = useStoreSettingsDialog((state) => state.isOpen);
  useEffect(() => {
    document.title = `${store.name} – Toolroom`;
    addEventListener('keydown', runShortcut);
    return () => removeEventListener('keydown', runShortcut);
  }, [store.name]);
  return (
    <Stack sx={{ height: '100%' }}>
      <TopBar />
      <ConnectionBanner />
      <HostBanner />
      <PauseBanner />
      <ErrorBoundary fallback={null}>
        <SchedulesBanner />
      </ErrorBoundary>
      <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
        <Rail />
        <Stack component="main" sx={{ flex: 1, minWidth: 0 }}>
          <CurrentScreen />
        </Stack>
      </Stack>
      <StatusBar />
      <ErrorBoundary fallback={null}>{showsSettings && <StoreSettingsDialog />}</ErrorBoundary>
      <ErrorBoundary fallback={null}>
        <ChangeDialogs />
      </ErrorBoundary>
    </Stack>
  );
}
