import { Button, Stack, Tab, Tabs, useMediaQuery } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { flagsOf } from '../../../../shared/access/accessFlags.ts';
import { registryQuery, useRegistry } from '../../../model/draft/registry.ts';
import { peopleQuery, useAccess, useNeeds } from '../../../model/people/queries.ts';
import { useRight } from '../../../model/session.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { Screen } from '../../../ui/Screen.tsx';
import { HostsTab } from '../../web/HostsTab.tsx';
import { GuardsTab } from '../guards/GuardsTab.tsx';
import { HiddenTab } from '../hidden/HiddenTab.tsx';
import { filterHolders, holdersOf } from '../holders.ts';
import { MatrixTab } from '../matrix/MatrixTab.tsx';
import { t } from '../messages.ts';
import { PeopleLog } from '../people/PeopleLog.tsx';
import { PeopleTab } from '../people/PeopleTab.tsx';
import { showFlagged, useAccessState } from '../state.ts';

export function AccessScreen(): ReactNode {
  const mayView = useRight('viewRegistry');
  const queries = [useQuery(peopleQuery), useQuery({ ...registryQuery, enabled: mayView })];
  const chosenTab = useAccessState((state) => state.tab);
  const holderSearch = useAccessState((state) => state.holderSearch);
  const holderFilter = useAccessState((state) => state.holderFilter);
  const mayManage = useRight('managePeople');
  // The tabs need the room.
  const isNarrow = useMediaQuery('(max-width: 1100px)');
  const access = useAccess();
  const { needs, error: needsError } = useNeeds(useRegistry());
  const flags = useMemo(() => flagsOf(access, needs), [access, needs]);
  const everyone = useMemo(() => holdersOf(access.people), [access.people]);
  const holders = useMemo(
    () => filterHolders(everyone, holderSearch, holderFilter, flags),
    [everyone, holderSearch, holderFilter, flags],
  );

  const tab = { commands: mayView, guards: mayView, hidden: mayView, web: mayView, people: true, log: mayManage }[
    chosenTab
  ]
    ? chosenTab
    : 'people';
  const unready = queries.find(({ data, isEnabled }) => isEnabled && !data);
  const tabs = (
    <Tabs value={tab} onChange={(_event, value) => useAccessState.setState({ tab: value })} sx={{ ml: 1.5 }}>
      {mayView && <Tab value="commands" label={t('tab.commands')} />}
      <Tab value="people" label={t('tab.people')} />
      {mayView && <Tab value="guards" label={t('tab.guards')} />}
      {mayView && <Tab value="hidden" label={t('tab.hidden')} />}
      {mayView && <Tab value="web" label={t('tab.web')} />}
      {mayManage && <Tab value="log" label={t('tab.log')} />}
    </Tabs>
  );
  const needAttention = t('needAttention', { count: flags.size });
  const attention = flags.size > 0 && (
    <Button
      color="warning"
      startIcon={<TriangleAlert />}
      onClick={showFlagged}
      aria-label={needAttention}
      title={needAttention}
    >
      {isNarrow ? flags.size : needAttention}
    </Button>
  );
  return (
    <Screen title={t('title')} description={tabs} actions={attention}>
      {unready?.error && <ErrorNotice error={unready.error} onRetry={unready.refetch} sx={{ m: 2 }} />}
      {unready && !unready.error && <Loading />}
      {!unready && (
        <Stack sx={{ flex: 1, minHeight: 0 }}>
          <ErrorNotice error={needsError} />
          {tab === 'commands' && <MatrixTab holders={holders} flags={flags} needs={needs} />}
          {tab === 'people' && <PeopleTab everyone={everyone} holders={holders} flags={flags} needs={needs} />}
          {tab === 'guards' && <GuardsTab />}
          {tab === 'hidden' && <HiddenTab />}
          {tab === 'web' && <HostsTab />}
          {tab === 'log' && <PeopleLog />}
        </Stack>
      )}
    </Screen>
  );
}
