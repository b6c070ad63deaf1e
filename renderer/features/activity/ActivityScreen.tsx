import { Box, Button, Stack, Tab, Tabs } from '@mui/material';
import { History, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { activityQueries } from '../../model/queryGroups.ts';
import { useRight } from '../../model/session.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { IconAction } from '../../ui/IconAction.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { t as scheduleText } from '../schedules/messages.ts';
import { ScheduleList } from '../schedules/ScheduleList.tsx';
import { findThing } from '../undo/state.ts';
import { CallsTable } from './CallsTable.tsx';
import { Chart } from './Chart.tsx';
import { FilterBar } from './FilterBar.tsx';
import { FoundThings } from './FoundThings.tsx';
import { type ActivityTab, showCalls, useActivity } from './filters.ts';
import { Locks } from './Locks.tsx';
import { t as lockText } from './lockMessages.ts';
import { t } from './messages.ts';
import { RecordLimits } from './RecordLimits.tsx';
import { Refusals } from './Refusals.tsx';

export function ActivityScreen(): ReactNode {
  const { tab, choices: filters } = useActivity();
  const [maySave, maySeeRows] = [useRight('saveRegistry'), useRight('saveModules')];
  const labels: Record<ActivityTab, string> = {
    calls: t('calls'),
    refusals: t('refusals'),
    schedules: scheduleText('title'),
    locks: lockText('locks'),
  };
  const tabs = (
    <Tabs
      value={tab}
      onChange={(_event, next: ActivityTab) => useActivity.setState({ tab: next })}
      aria-label={t('title')}
      sx={{ ml: 1.5 }}
    >
      {Object.entries(labels).map(([name, label]) => (
        <Tab key={name} value={name} label={label} />
      ))}
    </Tabs>
  );
  const actions = (
    <>
      {!maySave && !maySeeRows && <Box sx={{ color: 'text.secondary' }}>{t('ownOnly')}</Box>}
      <Button variant="outlined" startIcon={<History />} onClick={() => findThing()} sx={{ flex: 'none' }}>
        {t('findThing')}
      </Button>
      <RecordLimits />
      <IconAction icon={RefreshCw} label={t('refresh')} onClick={() => invalidate(activityQueries)} />
    </>
  );
  return (
    <Screen title={t('title')} description={tabs} actions={actions}>
      <Stack role="tabpanel" aria-label={labels[tab]} sx={{ flex: 1, minHeight: 0 }}>
        {(tab === 'calls' || tab === 'refusals') && (
          <Box sx={{ borderBottom: 1, borderColor: 'divider' }}>
            <FilterBar filters={filters} />
            {filters.text && <FoundThings text={filters.text} />}
            <Box sx={{ '@media (max-height: 710px)': { height: 10, overflow: 'hidden', visibility: 'hidden' } }}>
              <Chart filters={filters} />
            </Box>
          </Box>
        )}
        {tab === 'calls' && <CallsTable key={JSON.stringify(filters)} filters={filters} />}
        {tab === 'refusals' && <Refusals filters={filters} />}
        {tab === 'schedules' && <ScheduleList onShowCall={(id) => showCalls({ id })} />}
        {tab === 'locks' && <Locks />}
      </Stack>
    </Screen>
  );
}
