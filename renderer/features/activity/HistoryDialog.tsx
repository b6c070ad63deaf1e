import { Box, Button, Chip, Dialog, DialogActions, DialogContent, DialogTitle, Link, Stack } from '@mui/material';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ThingHistoryEntry } from '../../../shared/api/thingHistory.ts';
import type { Thing, ThingId } from '../../../shared/writes/things.ts';
import { common } from '../../platform/common.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { commandOf, whoOf } from '../undo/CallMarks.tsx';
import { describeThing } from '../undo/describe.ts';
import { t as changesText } from '../undo/messages.ts';
import { Note } from '../undo/Note.tsx';
import { askToUndo } from '../undo/state.ts';
import { DetailsToggle, KindMark, ThingList, ThingRows } from '../undo/ThingRows.tsx';
import { showCalls } from './filters.ts';
import { t } from './messages.ts';
import { historyQuery } from './queries.ts';
import { factsOf } from './thingChoices.ts';

const linkStyle = { font: 'inherit', verticalAlign: 'baseline', textAlign: 'left', minHeight: 24 };

function PutBack({ entry: { call, putBack }, thing }: { entry: ThingHistoryEntry; thing: Thing }): ReactNode {
  if (putBack === 'undone') return <Chip icon={<Undo2 size={12} />} label={changesText('isUndone')} />;
  if (putBack === 'notYours') return <Note>{t('notYours')}</Note>;
  const ask = (): void =>
    askToUndo([call.id], { only: [{ table: thing.table, id: thing.id }], name: describeThing(thing) });
  return (
    <>
      <Button variant="outlined" startIcon={<Undo2 />} onClick={ask}>
        {t('putBackAsks')}
      </Button>
      {putBack === 'changedSince' && <Note>{t('changedSince')}</Note>}
    </>
  );
}

function Entry({
  entry,
  thing,
  isDetailed,
}: {
  entry: ThingHistoryEntry;
  thing: Thing;
  isDetailed: boolean;
}): ReactNode {
  const { call, change } = entry;
  const { conversation } = call;
  return (
    <li>
      <div>
        <Link component="button" title={t('showCall')} onClick={() => showCalls({ id: call.id })} sx={linkStyle}>
          {formatMoment(call.at)}
        </Link>{' '}
        <b>{whoOf(call)}</b> <KindMark kind={change.kind} />
        <br />
        <small>{[call.door === 'mcp' ? call.client || t('mcp') : t(call.door), commandOf(call)].join(' · ')}</small>{' '}
        {conversation && (
          <Link
            component="button"
            title={t('showConversation')}
            onClick={() => showCalls({ conversation })}
            sx={linkStyle}
          >
            {call.topic || t('showConversation')}
          </Link>
        )}
      </div>
      <ThingRows thing={change} source={{ call: call.id }} isDetailed={isDetailed} />
      <Stack
        component="span"
        sx={{ flex: '0 0 150px', alignItems: 'end', alignSelf: 'start', textAlign: 'end', py: 0.25 }}
      >
        <PutBack entry={entry} thing={thing} />
      </Stack>
    </li>
  );
}

/** Who changed one thing, when and from what, with a way to put each change back. */
export function HistoryDialog({ thing: id, onClose }: { thing: ThingId; onClose(): void }): ReactNode {
  const { data, error, refetch, hasNextPage, isFetchingNextPage, fetchNextPage } = useInfiniteQuery(historyQuery(id));
  const [isDetailed, setDetailed] = useState(false);
  const { thing, unreadCalls = 0 } = data?.pages[0] ?? {};
  const entries = data?.pages.flatMap((page) => page.entries) ?? [];
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle sx={{ overflowWrap: 'anywhere' }}>
        {thing ? `${t('historyOf')} ${describeThing(thing)}` : t('history')}
      </DialogTitle>
      <DialogContent sx={{ display: 'flex', flexDirection: 'column', gap: 1 }}>
        <ErrorNotice error={error} onRetry={refetch} />
        {!thing && !error && <Loading />}
        {thing && (
          <>
            <Stack direction="row" sx={{ alignItems: 'center' }}>
              <Box sx={{ flex: 1, color: 'text.secondary' }}>{factsOf(thing).join(' · ')}</Box>
              {entries.length > 0 && <DetailsToggle isOn={isDetailed} onToggle={setDetailed} />}
            </Stack>
            <ThingList aria-label={t('history')}>
              {entries.map((entry) => (
                <Entry key={entry.call.id} {...{ entry, thing, isDetailed }} />
              ))}
            </ThingList>
            {entries.length === 0 && unreadCalls === 0 && <div>{t('noEntries')}</div>}
            {hasNextPage && (
              <Button loading={isFetchingNextPage} onClick={() => fetchNextPage()}>
                {t('older')}
              </Button>
            )}
            <Note>{t(unreadCalls > 0 ? 'stillReading' : 'onlyToolroom')}</Note>
          </>
        )}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" autoFocus onClick={onClose}>
          {common('close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
