import { Box, Button, List, ListItem, ListItemButton, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { peopleQuery } from '../../../model/people/queries.ts';
import { formatMoment } from '../../../ui/calls/format.ts';
import { RehearsedMark, VerdictMark } from '../../../ui/calls/VerdictMark.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { useBasisOf } from '../basis.ts';
import { t } from '../messages.ts';
import { openInConsole } from '../openInConsole.ts';
import { outdatedBy } from '../outdated.ts';
import { clearHistory, type Run, useExchanges, useHistory } from '../runs.ts';

async function reopen(run: Run): Promise<void> {
  const request = useExchanges.getState().kept.find(({ id }) => id === run.id)?.request;
  useExchanges.setState({ chosenId: run.id });
  const kept = request ?? {
    ...run,
    params: run.params ?? '{}',
    notKept: run.params ? run.fileNames : [t('allFields')],
  };
  await openInConsole({ ...kept, asUserId: run.asUserId ?? null });
}

export function HistoryList(): ReactNode {
  const runs = useHistory((history) => history.runs);
  const users = useQuery(peopleQuery).data?.users;
  const kept = useExchanges((state) => state.kept);
  const basisOf = useBasisOf(kept.map(({ request }) => request));
  // What a rehearsal rested on goes with its answer, and without that it cannot be vouched for.
  const isOld = (run: Run): boolean => {
    const exchange = kept.find(({ id }) => id === run.id);
    return run.rehearsed && (!exchange || ('basis' in exchange && Boolean(outdatedBy(exchange.basis, basisOf(run)))));
  };
  if (runs.length === 0)
    return (
      <EmptyState icon={History} title={t('noHistory')}>
        {t('noHistoryHint')}
      </EmptyState>
    );
  return (
    <Box sx={{ overflow: 'auto' }}>
      <List disablePadding aria-label={t('history')}>
        {runs.map((run) => (
          <ListItem key={run.id} disablePadding divider>
            <ListItemButton onClick={() => reopen(run)} sx={{ display: 'block', px: 1.5, minWidth: 0 }}>
              <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
                <Typography noWrap sx={{ ...mono, fontWeight: 600, flex: 1 }}>
                  {run.command}
                </Typography>
                {run.rehearsed && <RehearsedMark />}
                {isOld(run) ? (
                  <Box component="span" sx={{ color: 'text.secondary' }}>
                    {t('old')}
                  </Box>
                ) : (
                  <VerdictMark verdict={run.verdict} />
                )}
              </Box>
              <Typography variant="caption" component="p" noWrap sx={{ color: 'text.secondary' }}>
                {[formatMoment(run.at), users?.find(({ id }) => id === run.asUserId)?.login, run.unit]
                  .filter(Boolean)
                  .join(' · ')}
              </Typography>
              <Typography noWrap sx={{ ...mono, color: 'text.secondary' }}>
                {run.params?.slice(0, 200) ?? '{…}'}
              </Typography>
            </ListItemButton>
          </ListItem>
        ))}
      </List>
      <Button onClick={clearHistory} sx={{ m: 1 }}>
        {t('clearHistory')}
      </Button>
    </Box>
  );
}
