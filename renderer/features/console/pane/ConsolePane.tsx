import { Stack, Tab, Tabs } from '@mui/material';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../../../model/actions.ts';
import { PaneHeader } from '../../../ui/Pane.tsx';
import { ChangeDialogs } from '../../undo/ChangeDialogs.tsx';
import { REHEARSE_KEYS } from '../answer/CallButtons.tsx';
import { RunDialog } from '../answer/RunDialog.tsx';
import { t } from '../messages.ts';
import { SavedCalls } from '../saved/SavedCalls.tsx';
import { testSavedCalls } from '../saved/testRun.ts';
import { type ConsoleTab, useConsole } from '../state.ts';
import { CallPanel } from './CallPanel.tsx';
import { HistoryList } from './HistoryList.tsx';

const PANELS: Record<ConsoleTab, () => ReactNode> = { call: CallPanel, history: HistoryList, saved: SavedCalls };

export function ConsolePane(): ReactNode {
  const tab = useConsole((state) => state.tab);
  const rehearseSaved = (): Promise<void> => {
    useConsole.setState({ tab: 'saved' });
    return testSavedCalls(true);
  };
  const shortcut = tab === 'saved' ? REHEARSE_KEYS : undefined;
  useActions([{ id: 'console.testAll', label: t('rehearseSaved'), icon: ListChecks, shortcut, run: rehearseSaved }]);
  const Panel = PANELS[tab];
  return (
    <Stack component="section" aria-label={t('call')} sx={{ height: 1, minHeight: 0 }}>
      <PaneHeader>
        <Tabs
          value={tab}
          onChange={(_event, next: ConsoleTab) => useConsole.setState({ tab: next })}
          aria-label={t('call')}
          sx={{ ml: -1.5 }}
        >
          {(['call', 'history', 'saved'] as const).map((name) => (
            <Tab key={name} value={name} label={t(name)} />
          ))}
        </Tabs>
      </PaneHeader>
      <Stack role="tabpanel" aria-label={t(tab)} sx={{ flex: 1, minHeight: 0 }}>
        <Panel />
      </Stack>
      <RunDialog />
      <ChangeDialogs />
    </Stack>
  );
}
