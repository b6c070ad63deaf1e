import { Box, Stack, Tab, Tabs } from '@mui/material';
import { CodeXml, ListTree, PanelRightClose, PanelRightOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { AddShopTools } from '../features/archive/AddShopTools.tsx';
import { CommandsPane } from '../features/registry/commands/CommandsPane.tsx';
import { CatalogPane } from '../features/registry/tree/CatalogPane.tsx';
import { useActions } from '../model/actions.ts';
import { type Navigation, navigate, useNavigation } from '../model/navigation.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { IconAction } from '../ui/IconAction.tsx';
import { Loading } from '../ui/Loading.tsx';
import { lazyView } from '../ui/lazyView.tsx';
import { PaneHeader } from '../ui/Pane.tsx';
import { Split } from '../ui/Split.tsx';
import { t } from './messages.ts';

const ModulePane = lazyView(
  async () => (await import('../features/units/pane/ModulePane.tsx')).ModulePane,
  <Loading />,
);
const ConsolePane = lazyView(
  async () => (await import('../features/console/pane/ConsolePane.tsx')).ConsolePane,
  <Loading />,
);

function ToolTabs(): ReactNode {
  const tab = useNavigation((state) => state.tab);
  const isConsoleOpen = useNavigation((state) => state.isConsoleOpen);
  const toggle = {
    label: t(isConsoleOpen ? 'hideConsole' : 'showConsole'),
    icon: isConsoleOpen ? PanelRightClose : PanelRightOpen,
    shortcut: '$mod+KeyJ',
  };
  const toggleConsole = (): void => navigate({ isConsoleOpen: !isConsoleOpen });
  useActions([
    {
      id: 'tab.commands',
      label: t('goTo', { screen: t('commands') }),
      icon: ListTree,
      run: () => navigate({ tab: 'commands' }),
    },
    {
      id: 'tab.module',
      label: t('goTo', { screen: t('module') }),
      icon: CodeXml,
      run: () => navigate({ tab: 'module' }),
    },
    { id: 'console.toggle', ...toggle, run: toggleConsole },
  ]);
  return (
    <>
      <PaneHeader>
        <Tabs
          value={tab}
          onChange={(_event, next: Navigation['tab']) => navigate({ tab: next })}
          aria-label={t('toolViews')}
          sx={{ flex: 1, ml: -1.5 }}
        >
          <Tab value="commands" icon={<ListTree size={15} />} label={t('commands')} />
          <Tab value="module" icon={<CodeXml size={15} />} label={t('module')} />
        </Tabs>
        <IconAction {...toggle} onClick={toggleConsole} />
      </PaneHeader>
      <Stack role="tabpanel" aria-label={t(tab)} sx={{ flex: 1, minHeight: 0 }}>
        <ErrorBoundary key={tab}>{tab === 'commands' ? <CommandsPane /> : <ModulePane />}</ErrorBoundary>
      </Stack>
    </>
  );
}

export function ToolsScreen(): ReactNode {
  const isConsoleOpen = useNavigation((state) => state.isConsoleOpen);
  const catalog = (
    <Box sx={{ flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column', bgcolor: 'background.chrome' }}>
      <ErrorBoundary>
        <CatalogPane />
        <AddShopTools />
      </ErrorBoundary>
    </Box>
  );
  const consolePane = (
    <ErrorBoundary>
      <ConsolePane />
    </ErrorBoundary>
  );
  return (
    <Split
      id="tools"
      panes={[
        { id: 'catalog', size: '18%', min: 170, content: catalog },
        { id: 'tool', min: 380, content: <ToolTabs /> },
        isConsoleOpen && { id: 'console', size: '28%', min: 280, content: consolePane },
      ]}
    />
  );
}
