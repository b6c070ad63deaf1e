import { Box, Link, List, ListItem, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JournalEntry, RefusalGroup } from '../../../shared/api/activity.ts';
import { useRight } from '../../model/session.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import { VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { commandOf, whoOf } from '../undo/CallMarks.tsx';
import { Reason } from '../undo/Reason.tsx';
import { CallActions } from './CallActions.tsx';
import { type Filters, setFilters, useActivity } from './filters.ts';
import { t } from './messages.ts';
import { refusalsQuery } from './queries.ts';

function showGroup({ verdict, unit, command, userId }: JournalEntry): void {
  const isPersonal = verdict === 'no_right' || verdict === 'not_granted';
  setFilters({ outcome: verdict, ...(verdict !== 'no_right' && { unit, command }), ...(isPersonal && { userId }) });
  useActivity.setState({ tab: 'calls' });
}

function RefusalRow({ count, latest }: RefusalGroup): ReactNode {
  const mayAct = useRight('viewRegistry');
  return (
    <ListItem divider sx={{ px: 2, py: 1, gap: 2, contentVisibility: 'auto', containIntrinsicHeight: 'auto 60px' }}>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Stack direction="row" sx={{ flexWrap: 'wrap', alignItems: 'center', columnGap: 1.5 }}>
          <VerdictMark verdict={latest.verdict} />
          {latest.verdict !== 'no_right' && (
            <Typography sx={mono}>
              <b>{commandOf(latest)}</b> {latest.unit}
            </Typography>
          )}
          <Link component="button" onClick={() => showGroup(latest)} sx={{ font: 'inherit', minHeight: 24 }}>
            {t('callCount', { count })}
          </Link>
          <Typography variant="caption" sx={{ color: 'text.secondary' }}>
            {t('latest', { who: whoOf(latest), when: formatMoment(latest.at) })}
          </Typography>
        </Stack>
        <Reason verdict={latest.verdict} text={latest.reason} />
      </Box>
      {mayAct && (
        <Stack direction="row" sx={{ alignItems: 'center', gap: 0.75 }}>
          <CallActions entry={latest} />
        </Stack>
      )}
    </ListItem>
  );
}

export function Refusals({ filters }: { filters: Filters }): ReactNode {
  const { data, error, refetch } = useQuery(refusalsQuery(filters));
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  if (data.length === 0)
    return (
      <EmptyState icon={CircleCheck} title={t('noRefusals')}>
        {t('noRefusalsHint')}
      </EmptyState>
    );
  return (
    <List disablePadding aria-label={t('refusals')} sx={{ overflow: 'auto' }}>
      {data.map((group) => (
        <RefusalRow key={group.latest.id} {...group} />
      ))}
    </List>
  );
}
