import { Stack, Tab, Tabs } from '@mui/material';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../../../model/actions.ts';
import { useRight } from '../../../model/session.ts';
import { PaneHeader } from '../../../ui/Pane.tsx';
import { REHEARSE_KEYS } from '../answer/CallButtons.tsx';
import { RunDialog } from '../answer/RunDialog.tsx';
import { t } from '../messages.ts';
import { SavedCalls } from '../saved/SavedCalls.tsx';
import { testSavedCalls } from '../saved/testRun.ts';
import { type ConsoleTab, useConsole } from '../state.ts';
import { CallPanel } from './CallPanel.tsx';
import { HistoryList } from './HistoryList.tsx';
import { SqlPanel } from './SqlPanel.tsx';

const PANELS: Record<ConsoleTab, () => ReactNode> = {
  call: CallPanel,
  sql: SqlPanel,
  history: HistoryList,
  saved: SavedCalls,
};

export function ConsolePane(): ReactNode {
  const hasSql = [useRight('selectSql'), useRight('executeSql')].includes(true);
  const tabs = (Object.keys(PANELS) as ConsoleTab[]).filter((name) => name !== 'sql' || hasSql);
  const tab = useConsole((state) => (tabs.includes(state.tab) ? state.tab : 'call'));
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
          variant="scrollable"
          scrollButtons={false}
          sx={{ ml: -0.75, flex: '0 1 340px', containerType: 'inline-size' }}
        >
          {tabs.map((name) => (
            <Tab
              key={name}
              value={name}
              label={t(name)}
              sx={{ px: 0.625, minWidth: 0, flex: '1 0 auto', '@container (max-width: 300px)': { fontSize: 12 } }}
            />
          ))}
        </Tabs>
      </PaneHeader>
      <Stack role="tabpanel" aria-label={t(tab)} sx={{ flex: 1, minHeight: 0 }}>
        <Panel />
      </Stack>
      <RunDialog />
    </Stack>
  );
}
