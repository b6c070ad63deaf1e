import { Box, Button, Stack, Table, TableCell, TableHead, TableRow } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { xor } from 'es-toolkit';
import { Activity, ChevronLeft, ChevronRight, History, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { useSession } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Split } from '../../ui/Split.tsx';
import { isUndoable } from '../undo/CallMarks.tsx';
import { askToUndo } from '../undo/state.ts';
import { CallDetails } from './CallDetails.tsx';
import { byConversation, CallRows } from './CallRows.tsx';
import { clearFilters, type Filters, hasFilters } from './filters.ts';
import { t } from './messages.ts';
import { callsQuery, PAGE_ROWS } from './queries.ts';
import { WHOLE_SHOP } from './thingChoices.ts';
import { useFoundThings } from './useFoundThings.ts';

/** Wide columns are hidden while a call's pane is open, which shows their content. */
const COLUMNS = [
  { name: 'when', width: 132 },
  { name: 'employee', width: '13%', isWide: true },
  { name: 'command', width: '21%', isWide: true },
  { name: 'what' },
  { name: 'outcome', width: 190 },
] as const;

const tableStyle = {
  tableLayout: 'fixed',
  fontVariantNumeric: 'tabular-nums',
  '& td, & th': { whiteSpace: 'nowrap', overflow: 'hidden', textOverflow: 'ellipsis' },
  '& td': { height: 30, py: 0 },
  '& td:first-of-type': { px: 1, textOverflow: 'clip' },
  '& small': { font: 'inherit', color: 'text.secondary' },
  '& tbody tr:has(td)': { cursor: 'pointer' },
  '& tbody tr.Mui-selected:hover': { bgcolor: 'action.selected' },
  '& [data-conversation] tr > :first-of-type': { boxShadow: 'inset 3px 0 var(--mui-palette-primary-main)' },
};

function NoCalls({ filters }: { filters: Filters }): ReactNode {
  const { hasState } = useSession().store;
  const found = useFoundThings(filters.text ?? '').choices;
  if (found?.some(({ key }) => key !== WHOLE_SHOP))
    return (
      <EmptyState icon={History} title={t('history')}>
        {t('onlyInHistory')}
      </EmptyState>
    );
  if (hasFilters(filters))
    return <EmptyState title={t('noneMatch')} action={<Button onClick={clearFilters}>{t('clearFilters')}</Button>} />;
  return (
    <EmptyState icon={Activity} title={t('noCalls')}>
      {t(hasState ? 'noCallsHint' : 'noJournal')}
    </EmptyState>
  );
}

/** Give it a new key for new filters, so that it returns to the first page. */
export function CallsTable({ filters }: { filters: Filters }): ReactNode {
  const [pageEnds, setPageEnds] = useState<Pick<JournalEntry, 'at' | 'id'>[]>([]);
  // Null once the person has closed the pane.
  const [choice, setChoice] = useState<JournalEntry | null>();
  const [ticks, setTicks] = useState<number[]>([]);
  const { data, error, isPlaceholderData, refetch } = useQuery(callsQuery(filters, pageEnds.at(-1)));
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  if (data.length === 0 && pageEnds.length === 0) return <NoCalls filters={filters} />;
  const page = data.slice(0, PAGE_ROWS);
  const last = data.length > PAGE_ROWS && !isPlaceholderData ? page.at(-1) : undefined;
  const chosen = choice === undefined ? page.find(({ id }) => id === filters.id) : (choice ?? undefined);
  const columns = COLUMNS.filter((column) => !(chosen && 'isWide' in column));
  const ticked = ticks.filter((id) => !page.some((entry) => entry.id === id && !isUndoable(entry)));
  const table = (
    <>
      <Box key={pageEnds.length} sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
        <Table
          stickyHeader
          aria-label={t('calls')}
          sx={[tableStyle, chosen !== undefined && { '& [data-wide]': { display: 'none' } }]}
        >
          <TableHead>
            <TableRow>
              <TableCell aria-label={t('select')} sx={{ width: 40 }} />
              {columns.map((column) => (
                <TableCell key={column.name} sx={'width' in column ? { width: column.width } : undefined}>
                  {t(column.name)}
                </TableCell>
              ))}
            </TableRow>
          </TableHead>
          {byConversation(page).map((entries) => (
            <CallRows
              key={entries[0]?.conversation || entries[0]?.id}
              entries={entries}
              columns={columns.length + 1}
              chosenId={chosen?.id}
              ticked={ticked}
              onChoose={setChoice}
              onTick={(id) => setTicks(xor(ticked, [id]))}
            />
          ))}
        </Table>
      </Box>
      {ticked.length > 0 && (
        <Stack direction="row" sx={{ gap: 1, px: 2, py: 0.75, borderTop: 1, borderColor: 'divider' }}>
          <Button
            variant="contained"
            startIcon={<Undo2 />}
            onClick={() => askToUndo(ticked, { onDone: () => setTicks([]) })}
          >
            {t('undoTicked', { count: ticked.length })}
          </Button>
          <Button onClick={() => setTicks([])}>{common('cancel')}</Button>
        </Stack>
      )}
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
  const details = chosen && <CallDetails key={chosen.id} chosen={chosen} onChoose={setChoice} />;
  return (
    <Split
      id="activity"
      panes={[
        { id: 'calls', min: 400, content: table },
        Boolean(details) && { id: 'call', size: '38%', min: 300, content: details },
      ]}
    />
  );
}
