import { Box, MenuItem, Stack, Tab, Tabs, TextField, Typography } from '@mui/material';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecordHead, Topic } from '../../../shared/api/repository.ts';
import { useRight } from '../../model/session.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { CodeEditor } from '../../ui/monaco/CodeEditor.tsx';
import { DiffView } from '../../ui/monaco/DiffView.tsx';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { t } from './messages.ts';
import { MoreButton, rowsIn } from './pages.tsx';
import { recordQuery, recordsQuery } from './queries.ts';

const ROW_HEIGHT = 28;
const ROWS_IN_VIEW = 4;

/** A record's text, or what changed between it and another, from the older to the newer. */
function RecordText({ record, others }: { record: RecordHead; others: RecordHead[] }): ReactNode {
  const [part, setPart] = useState<'body' | 'appendix'>('body');
  const [chosenId, setOtherId] = useState(0);
  const otherId = others.find(({ id }) => id === chosenId)?.id ?? 0;
  const own = useQuery(recordQuery(record.id));
  const other = useQuery({ ...recordQuery(otherId), enabled: otherId !== 0 });
  const [text, otherText] = [own.data?.[part], other.data?.[part]];
  const error = own.error ?? other.error;
  const view = (): ReactNode => {
    if (text === undefined || (otherId !== 0 && otherText === undefined)) return !error && <Loading />;
    if (otherText === undefined)
      return <CodeEditor key={`${record.id} ${part}`} readOnly value={text} language="plaintext" label={t(part)} />;
    const [before, after] = otherId < record.id ? [otherText, text] : [text, otherText];
    return <DiffView before={before} after={after} language="plaintext" label={t(part)} />;
  };
  return (
    <>
      <Stack
        direction="row"
        sx={{ pr: 1, gap: 1, alignItems: 'center', py: 0.25, borderTop: 1, borderBottom: 1, borderColor: 'divider' }}
      >
        <Tabs value={part} onChange={(_event, next) => setPart(next)} sx={{ flex: 'none', mr: 'auto' }}>
          <Tab value="body" label={t('body')} />
          <Tab value="appendix" label={t('appendix')} />
        </Tabs>
        <Typography noWrap sx={{ flex: 'none', color: 'text.secondary' }}>
          {t('compareWith')}
        </Typography>
        <TextField
          select
          value={otherId}
          onChange={({ target }) => setOtherId(Number(target.value))}
          slotProps={{ select: { SelectDisplayProps: { 'aria-label': t('compareWith') } } }}
          sx={{ width: 170 }}
        >
          <MenuItem value={0}>—</MenuItem>
          {others.map(({ id, date_time: time, comment }) => (
            <MenuItem key={id} value={id}>
              {[`#${id}`, time, comment.slice(0, 60)].filter(Boolean).join(' · ')}
            </MenuItem>
          ))}
        </TextField>
      </Stack>
      <ErrorNotice error={error} sx={{ m: 1 }} />
      <Box sx={{ flex: 1, minHeight: 0 }}>{view()}</Box>
    </>
  );
}

export function Records({ topic }: { topic: Topic }): ReactNode {
  const mayView = useRight('viewRecords');
  const query = useInfiniteQuery({ ...recordsQuery(topic.id), enabled: mayView });
  const [chosenId, setChosenId] = useState<number>();
  const records = rowsIn(query);
  const record = records.find(({ id }) => id === chosenId) ?? records[0];
  // The newest is chosen once, or a record that an agent adds would take the place of the one being read.
  if (record && record.id !== chosenId) setChosenId(record.id);
  const about = [topic.descr, topic.params].filter(Boolean).join(' · ');
  return (
    <>
      <Box sx={{ px: 1.5, py: 1 }}>
        <Typography variant="subtitle2" component="h3" noWrap title={topic.name}>
          {topic.name}
        </Typography>
        <Typography
          variant="caption"
          component="p"
          title={about}
          sx={{ color: 'text.secondary', maxHeight: 54, overflow: 'hidden', overflowWrap: 'anywhere' }}
        >
          {about}
        </Typography>
      </Box>
      <ErrorNotice error={query.error} onRetry={query.refetch} sx={{ m: 1 }} />
      {!mayView && <EmptyState icon={Lock} title={t('needsRecordRight')} />}
      {query.isLoading && <Loading />}
      {query.data && !record && <EmptyState title={t('noRecords')} />}
      {record && (
        <>
          <Stack sx={{ flex: 'none', height: Math.min(records.length, ROWS_IN_VIEW + 0.5) * ROW_HEIGHT }}>
            <VirtualList
              label={t('records')}
              items={records}
              rowHeight={ROW_HEIGHT}
              active={records.indexOf(record)}
              onActivate={({ id }) => setChosenId(id)}
            >
              {({ id, date_time: time, user, author, comment }) => {
                const who = [user, author].filter(Boolean).join(' · ');
                return (
                  <>
                    <Box component="span" sx={{ fontSize: 12, color: 'text.secondary' }}>
                      #{id} · {time}
                    </Box>
                    <Clipped title={comment} sx={{ flex: 1 }}>
                      {comment}
                    </Clipped>
                    <Clipped title={who} sx={{ maxWidth: '35%', fontSize: 12, color: 'text.secondary' }}>
                      {who}
                    </Clipped>
                  </>
                );
              }}
            </VirtualList>
          </Stack>
          <MoreButton query={query} />
          <RecordText record={record} others={records.filter((one) => one !== record)} />
        </>
      )}
    </>
  );
}
