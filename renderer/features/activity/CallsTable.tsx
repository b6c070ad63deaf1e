import { Box, Button, ButtonBase, Stack, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Activity, ChevronLeft, ChevronRight } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { useSession } from '../../model/session.ts';
import { entityOf, formatMoment, formatMs } from '../../ui/calls/format.ts';
import { RehearsedMark, VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Split } from '../../ui/Split.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { CallDetails, doorOf, whoOf } from './CallDetails.tsx';
import { clearChoices, type Filters, isNarrowed } from './filters.ts';
import { t } from './messages.ts';
import { callsQuery, PAGE_ROWS } from './queries.ts';

const COLUMNS = [
  ['when', 136],
  ['employee', '10%'],
  ['door', '14%'],
  ['command', '20%'],
  ['fields', undefined],
  ['outcome', 236],
  ['took', 76],
] as const;

const tableStyle = {
  tableLayout: 'fixed',
  minWidth: 800,
  fontVariantNumeric: 'tabular-nums',
  '& td, & th': { whiteSpace: 'nowrap', overflow: 'hidden', textOverflow: 'ellipsis' },
  '& td': { height: 30, py: 0 },
  '& tr > :first-of-type': { pl: 2 },
  '& tbody tr': { cursor: 'pointer' },
  '& tbody tr.Mui-selected:hover': { bgcolor: 'action.selected' },
};

/** The pane of the chosen call shows its fields, and leaves their column only a sliver. */
const withoutFields = {
  [`& tr > :nth-of-type(${COLUMNS.findIndex(([name]) => name === 'fields') + 1})`]: { display: 'none' },
};

type RowProps = { entry: JournalEntry; isChosen: boolean; onChoose: (entry: JournalEntry) => void };

const CallRow = memo(function CallRow({ entry, isChosen, onChoose }: RowProps): ReactNode {
  return (
    <TableRow hover selected={isChosen} onClick={() => onChoose(entry)}>
      <TableCell>
        <ButtonBase aria-expanded={isChosen} sx={{ font: 'inherit', height: 26 }}>
          {formatMoment(entry.at)}
        </ButtonBase>
      </TableCell>
      <TableCell>{whoOf(entry)}</TableCell>
      <TableCell>{doorOf(entry)}</TableCell>
      <TableCell title={entry.unit} sx={mono}>
        {entry.command}{' '}
        <Box component="span" sx={{ color: 'text.secondary' }}>
          {entityOf(entry.unit)}
        </Box>
      </TableCell>
      <TableCell sx={{ ...mono, color: 'text.secondary' }}>
        {entry.params !== '{}' && entry.params.slice(0, 200)}
      </TableCell>
      <TableCell>
        <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
          <VerdictMark verdict={entry.verdict} />
          {entry.rehearsed && <RehearsedMark />}
        </Stack>
      </TableCell>
      <TableCell align="right">{formatMs(entry.ms)}</TableCell>
    </TableRow>
  );
});

function NoCalls({ choices }: { choices: Filters }): ReactNode {
  const { hasState } = useSession().store;
  if (isNarrowed(choices))
    return <EmptyState title={t('noneMatch')} action={<Button onClick={clearChoices}>{t('clearFilters')}</Button>} />;
  return (
    <EmptyState icon={Activity} title={t('noCalls')}>
      {t(hasState ? 'noCallsHint' : 'noJournal')}
    </EmptyState>
  );
}

/** Give it a new key for new choices, so that it returns to the first page. */
export function CallsTable({ choices }: { choices: Filters }): ReactNode {
  const [pageEnds, setPageEnds] = useState<Pick<JournalEntry, 'at' | 'id'>[]>([]);
  const [chosen, setChosen] = useState<JournalEntry>();
  const { data, error, isPlaceholderData, refetch } = useQuery(callsQuery(choices, pageEnds.at(-1)));
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  if (data.length === 0 && pageEnds.length === 0) return <NoCalls choices={choices} />;
  const page = data.slice(0, PAGE_ROWS);
  const last = data.length > PAGE_ROWS && !isPlaceholderData ? page.at(-1) : undefined;
  const table = (
    <>
      <Box key={pageEnds.length} sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
        <Table stickyHeader aria-label={t('calls')} sx={[tableStyle, chosen !== undefined && withoutFields]}>
          <TableHead>
            <TableRow>
              {COLUMNS.map(([name, width]) => (
                <TableCell key={name} align={name === 'took' ? 'right' : 'left'} sx={{ width }}>
                  {t(name)}
                </TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {page.map((entry) => (
              <CallRow key={entry.id} entry={entry} isChosen={entry.id === chosen?.id} onChoose={setChosen} />
            ))}
          </TableBody>
        </Table>
      </Box>
      {(data.length > PAGE_ROWS || pageEnds.length > 0) && (
        <Stack
          direction="row"
          sx={{ justifyContent: 'center', alignItems: 'center', gap: 1, py: 0.5, borderTop: 1, borderColor: 'divider' }}
        >
          <Button
            startIcon={<ChevronLeft />}
            disabled={pageEnds.length === 0}
            onClick={() => setPageEnds(pageEnds.slice(0, -1))}
          >
            {t('newer')}
          </Button>
          <span>{t('page', { page: pageEnds.length + 1 })}</span>
          <Button
            endIcon={<ChevronRight />}
            disabled={data.length <= PAGE_ROWS}
            onClick={() => last && setPageEnds([...pageEnds, { at: last.at, id: last.id }])}
          >
            {t('older')}
          </Button>
        </Stack>
      )}
    </>
  );
  const details = chosen && <CallDetails entry={chosen} onClose={() => setChosen(undefined)} />;
  return (
    <Split
      id="activity"
      panes={[
        { id: 'calls', min: 400, content: table },
        Boolean(details) && { id: 'call', size: '30%', min: 260, content: details },
      ]}
    />
  );
}
