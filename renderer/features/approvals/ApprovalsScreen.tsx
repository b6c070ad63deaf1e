import { Box, List, ListItem, ListItemButton, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { Split } from '../../ui/Split.tsx';
import { ChangeDialogs } from '../undo/ChangeDialogs.tsx';
import { describeChanges } from '../undo/describe.ts';
import { t } from './messages.ts';
import { requestsQuery } from './queries.ts';
import { RequestDetails, stateOf } from './RequestDetails.tsx';
import { titleOf, useVisibleRegistry } from './Step.tsx';

type ListProps = { label: string; requests: HeldRequest[]; chosenId?: number; onChoose(id: number): void };

function RequestList({ label, requests, chosenId, onChoose }: ListProps): ReactNode {
  const registry = useVisibleRegistry();
  if (requests.length === 0) return null;
  return (
    <>
      <Typography variant="overline" component="h2" sx={{ px: 2, pt: 1, color: 'text.secondary' }}>
        {label}
      </Typography>
      <List disablePadding aria-label={label}>
        {requests.map((request) => {
          const { id, steps, undoes, state, changes } = request;
          return (
            <ListItem key={id} disablePadding divider>
              <ListItemButton
                selected={id === chosenId}
                onClick={() => onChoose(id)}
                sx={{ display: 'block', px: 2, py: 0.75, overflowWrap: 'anywhere' }}
              >
                <Box sx={{ fontWeight: 600 }}>
                  {undoes
                    ? t('undoOf', { calls: undoes.join(', ') })
                    : steps.length === 1 && steps[0]
                      ? titleOf(registry, steps[0])
                      : t('stepCount', { count: steps.length })}
                </Box>
                <div>{state === 'waiting' ? changes && describeChanges(changes) : stateOf(request)}</div>
                <Box sx={{ typography: 'caption' }}>
                  {request.login} · {formatMoment(request.at)}
                </Box>
              </ListItemButton>
            </ListItem>
          );
        })}
      </List>
    </>
  );
}

function Requests({ requests }: { requests: HeldRequest[] }): ReactNode {
  const waiting = requests.filter(({ state }) => state === 'waiting');
  const [chosenId, setChosenId] = useState<number>();
  // Chosen once: the pane must not switch to another request just before a click on Approve.
  if (chosenId === undefined && waiting[0]) setChosenId(waiting[0].id);
  const chosen = requests.find(({ id }) => id === chosenId);
  const details = chosen ? (
    <RequestDetails key={chosen.id} request={chosen} />
  ) : (
    <EmptyState icon={Inbox} title={t(waiting.length > 0 ? 'chooseOne' : 'none')}>
      {t('noneHint')}
    </EmptyState>
  );
  if (requests.length === 0) return details;
  const lists = (
    <Box sx={{ overflow: 'auto' }}>
      <RequestList label={t('waiting')} requests={waiting} chosenId={chosenId} onChoose={setChosenId} />
      <RequestList
        label={t('decided')}
        requests={requests.filter(({ state }) => state !== 'waiting')}
        chosenId={chosenId}
        onChoose={setChosenId}
      />
    </Box>
  );
  return (
    <Split
      id="approvals"
      panes={[
        { id: 'requests', size: 280, min: 200, content: lists },
        { id: 'request', min: 400, content: details },
      ]}
    />
  );
}

export function ApprovalsScreen(): ReactNode {
  const { data, error, refetch } = useQuery(requestsQuery);
  return (
    <Screen title={t('title')} description={t('about')}>
      <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} />
      {data ? <Requests requests={data} /> : !error && <Loading />}
      <ChangeDialogs />
    </Screen>
  );
}
