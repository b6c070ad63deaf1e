import { Box, Stack } from '@mui/material';
import { Lock } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { rights } from '../../shared/access/rights.ts';
import { ViewAsPicker } from '../features/access/ViewAsPicker.tsx';
import { LocksStatus } from '../features/activity/LocksStatus.tsx';
import { ProblemsStatus } from '../features/module/problems/ProblemsStatus.tsx';
import { SearchButton } from '../features/palette/SearchButton.tsx';
import { DraftStatus } from '../features/review/DraftStatus.tsx';
import { useStoreSettingsDialog } from '../features/settings/storeSettings.ts';
import { runShortcut } from '../model/actions.ts';
import { useNavigation } from '../model/navigation.ts';
import { useRight, useSession } from '../model/session.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { lazyView } from '../ui/lazyView.tsx';
import { ConnectionBanner, ConnectionStatus } from './Connection.tsx';
import { t } from './messages.ts';
import { Rail } from './Rail.tsx';
import { StoreMenu } from './StoreMenu.tsx';
import { mayOpen, screens } from './screens.tsx';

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
      {mayView && (
        <ErrorBoundary fallback={null}>
          <ProblemsStatus />
          <LocksStatus />
        </ErrorBoundary>
      )}
      <Box sx={{ ml: 'auto', px: 1, color: 'text.secondary' }}>Toolroom {build}</Box>
    </Stack>
  );
}

function CurrentScreen(): ReactNode {
  const { actor } = useSession();
  const name = useNavigation((state) => state.screen);
  const screen = screens.find((each) => each.name === name);
  if (screen && mayOpen(actor, screen)) {
    return (
      <ErrorBoundary key={name}>
        <screen.View />
      </ErrorBoundary>
    );
  }
  return (
    <EmptyState icon={Lock} title={t('noRight')}>
      {t('noRightHint', { operation: rights[screen?.rights[0] ?? 'viewRegistry'][0] })}
    </EmptyState>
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
      <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
        <Rail />
        <Stack component="main" sx={{ flex: 1, minWidth: 0 }}>
          <CurrentScreen />
        </Stack>
      </Stack>
      <StatusBar />
      <ErrorBoundary fallback={null}>{showsSettings && <StoreSettingsDialog />}</ErrorBoundary>
    </Stack>
  );
}
