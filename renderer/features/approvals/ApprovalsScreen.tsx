import { Box, List, ListItem, ListItemButton, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { sizeOf } from '../../../shared/writes/changes.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { Split } from '../../ui/Split.tsx';
import { titleOfProposal } from '../proposals/ProposalView.tsx';
import { t as scheduleText } from '../schedules/messages.ts';
import { stateOf } from '../undo/CallMarks.tsx';
import { describeLine } from '../undo/describe.ts';
import { viewQuery } from '../undo/queries.ts';
import { useChosenRequest } from '../undo/state.ts';
import { t } from './messages.ts';
import { requestsQuery } from './queries.ts';
import { RequestDetails } from './RequestDetails.tsx';
import { titleOf, useVisibleRegistry } from './Step.tsx';

/** Up to this many rows may be one thing, which the list then names. */
const FEW_ROWS = 20;

function RequestLine({ id, revision, changes }: HeldRequest): ReactNode {
  const enabled = changes !== undefined && sizeOf(changes) <= FEW_ROWS;
  const view = useQuery({ ...viewQuery({ source: { request: id }, limit: 1 }, revision), enabled }).data;
  return changes && describeLine(view?.line, changes, 'will_');
}

function titleOfRequest(
  registry: Registry | undefined,
  { proposal, schedule, undoes, onlyThings, steps }: HeldRequest,
): string {
  if (proposal) return titleOfProposal(proposal);
  if (schedule) return scheduleText('asked', { name: schedule.name });
  if (undoes) return t(onlyThings ? 'undoOfSome' : 'undoOf', { calls: undoes.join(', ') });
  return steps.length === 1 && steps[0] ? titleOf(registry, steps[0]) : t('stepCount', { count: steps.length });
}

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
          const { id, state } = request;
          return (
            <ListItem key={id} disablePadding divider>
              <ListItemButton
                selected={id === chosenId}
                onClick={() => onChoose(id)}
                sx={{ display: 'block', px: 2, py: 0.75, overflowWrap: 'anywhere' }}
              >
                <Box sx={{ fontWeight: 600 }}>{titleOfRequest(registry, request)}</Box>
                <div>{state === 'waiting' ? <RequestLine {...request} /> : stateOf(request)}</div>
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

function setChosenId(id: number | undefined): void {
  useChosenRequest.setState({ id });
}

function Requests({ requests }: { requests: HeldRequest[] }): ReactNode {
  const waiting = requests.filter(({ state }) => state === 'waiting');
  const chosenId = useChosenRequest(({ id }) => id);
  const firstId = waiting[0]?.id;
  // Chosen once: the pane must not switch to another request just before a click on Approve.
  useEffect(() => {
    if (chosenId === undefined && firstId !== undefined) setChosenId(firstId);
  }, [chosenId, firstId]);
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
  useEffect(() => () => setChosenId(undefined), []);
  return (
    <Screen title={t('title')} description={t('about')}>
      <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} />
      {data ? <Requests requests={data} /> : !error && <Loading />}
    </Screen>
  );
}
