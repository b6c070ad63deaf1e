import { Stack } from '@mui/material';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { type ReactNode, useDeferredValue, useState } from 'react';
import { useRight } from '../../model/session.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Split } from '../../ui/Split.tsx';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { t } from './messages.ts';
import { MoreButton, rowsIn } from './pages.tsx';
import { topicsQuery } from './queries.ts';
import { Records } from './Records.tsx';

export function Topics({ sectionId }: { sectionId: number }): ReactNode {
  const [find, setFind] = useState('');
  const [chosenId, setChosenId] = useState<number>();
  const mayView = useRight('viewTopics');
  const query = useInfiniteQuery({
    ...topicsQuery(sectionId, useDeferredValue(find.trim().slice(0, 200))),
    enabled: mayView,
  });
  const topics = rowsIn(query);
  const topic = topics.find(({ id }) => id === chosenId) ?? topics[0];
  // The order changes as agents write, and the topic that is being read must stay.
  if (topic && topic.id !== chosenId) setChosenId(topic.id);
  if (!mayView) return <EmptyState icon={Lock} title={t('needsTopicRight')} />;
  const list = (
    <>
      <SearchField value={find} onChange={setFind} label={t('findTopic')} sx={{ m: 1, flex: 'none' }} />
      <ErrorNotice error={query.error} onRetry={query.refetch} sx={{ m: 1 }} />
      {query.isPending && <Loading />}
      {query.data && !topic && <EmptyState title={t('noTopics')} />}
      {topic && (
        <VirtualList
          label={t('topics')}
          items={topics}
          rowHeight={46}
          active={topics.indexOf(topic)}
          onActivate={({ id }) => setChosenId(id)}
        >
          {({ name, records, last_time: time }) => (
            <Stack sx={{ minWidth: 0 }}>
              <Clipped title={name}>{name}</Clipped>
              <Clipped sx={{ fontSize: 12, color: 'text.secondary' }}>
                {[t('recordCount', { count: records }), time.slice(0, 16)].filter(Boolean).join(' · ')}
              </Clipped>
            </Stack>
          )}
        </VirtualList>
      )}
      <MoreButton query={query} />
    </>
  );
  return (
    <Split
      id="topics"
      panes={[
        { id: 'list', size: '32%', min: 180, content: list },
        { id: 'records', min: 320, content: topic && <Records key={topic.id} topic={topic} /> },
      ]}
    />
  );
}
