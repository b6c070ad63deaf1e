import { Alert, Tab, Tabs } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Library } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { findRow } from '../../../shared/registry/changeSet.ts';
import type { RowOf } from '../../../shared/registry/tables.ts';
import { registryQuery, useRegistry, useShownRegistry } from '../../model/draft/registry.ts';
import { ORPHANS, useSelection } from '../../model/draft/reveal.ts';
import { useSession } from '../../model/session.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { Split } from '../../ui/Split.tsx';
import { t } from './messages.ts';
import { countsQuery } from './queries.ts';
import { SectionCard } from './SectionCard.tsx';
import { SectionTree } from './SectionTree.tsx';
import { Topics } from './Topics.tsx';

function SectionPane({ section, topics }: { section: RowOf<'sections'>; topics: number }): ReactNode {
  const [tab, setTab] = useState(topics > 0 ? 'topics' : 'settings');
  const card = <SectionCard section={section} topics={topics} />;
  const isDeleted = !findRow(useRegistry(), 'sections', section.id);
  if (isDeleted || section.id < 0 || (section.folder && topics === 0)) return card;
  return (
    <>
      <Tabs
        value={tab}
        onChange={(_event, next) => setTab(next)}
        sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
      >
        <Tab value="topics" label={t('topics')} />
        <Tab value="settings" label={t('settings')} />
      </Tabs>
      {tab === 'topics' ? <Topics sectionId={section.id} /> : card}
    </>
  );
}

function Sections(): ReactNode {
  const [registry, counts] = [useQuery(registryQuery), useQuery(countsQuery)];
  const { sections = [] } = useShownRegistry();
  const chosenId = useSelection((state) => state.sectionId);
  const failed = [registry, counts].find(({ error, data }) => error && !data);
  if (failed) return <ErrorNotice error={failed.error} onRetry={failed.refetch} sx={{ m: 2 }} />;
  if (!registry.data || !counts.data) return <Loading />;

  const hasOrphans = Boolean(counts.data[ORPHANS]);
  const section =
    chosenId === ORPHANS && hasOrphans ? undefined : (sections.find(({ id }) => id === chosenId) ?? sections[0]);
  const detail = (): ReactNode => {
    if (section) return <SectionPane key={section.id} section={section} topics={counts.data[section.id] ?? 0} />;
    if (!hasOrphans)
      return (
        <EmptyState icon={Library} title={t('noSections')}>
          {t('noSectionsHint')}
        </EmptyState>
      );
    return (
      <>
        <Alert severity="info" sx={{ m: 1, flex: 'none' }}>
          {t('leftBehindHint')}
        </Alert>
        <Topics sectionId={ORPHANS} />
      </>
    );
  };
  return (
    <Split
      id="repository"
      panes={[
        {
          id: 'tree',
          size: 220,
          min: 170,
          content: <SectionTree activeId={section?.id ?? (hasOrphans ? ORPHANS : null)} hasOrphans={hasOrphans} />,
        },
        { id: 'detail', min: 500, content: detail() },
      ]}
    />
  );
}

export function RepositoryScreen(): ReactNode {
  const { memory, repository } = useSession().store.tables;
  return (
    <Screen title={t('title')} description={t('description')}>
      {repository ? (
        <Sections />
      ) : (
        <EmptyState icon={Library} title={t(memory === 'none' ? 'needsInit' : 'needsNewer')} />
      )}
    </Screen>
  );
}
