import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { sumBy, xorBy } from 'es-toolkit';
import { ChevronLeft, ChevronRight, Undo2 } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import type { Input } from '../../../shared/api/index.ts';
import type { ChangesSource } from '../../../shared/api/thingHistory.ts';
import { withoutSends } from '../../../shared/web/requests.ts';
import { type Changes, isUnchanged, PAGE_ROWS } from '../../../shared/writes/changes.ts';
import type { Thing, ThingId, ChangesView as View } from '../../../shared/writes/things.ts';
import { hasUnseenTriggers, withoutUnseenTriggers } from '../../../shared/writes/unseenTriggers.ts';
import { common } from '../../platform/common.ts';
import { formatNumber } from '../../platform/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { useSettled } from '../../ui/useSettled.ts';
import { describeChanges, describeThing, describeUnrecorded, hostsSentTo } from './describe.ts';
import { firstThings } from './firstThings.ts';
import { t } from './messages.ts';
import { Note } from './Note.tsx';
import { viewQuery } from './queries.ts';
import { FilterChip, Shape } from './Shape.tsx';
import { askToUndo, TenseContext } from './state.ts';
import { ThingItem } from './ThingItem.tsx';
import { DetailsToggle, ThingList } from './ThingRows.tsx';

const PAGE_THINGS = 25;
/** Fewer are read at a glance, without a summary or a search. */
const MANY_THINGS = 6;

type Narrowing = Pick<Input<'changes.view'>, 'column' | 'marked'>;

const keyOf = ({ table, id }: ThingId): string => `${table} ${id}`;

function Pager({ skip, found, onSkip }: { skip: number; found: number; onSkip(skip: number): void }): ReactNode {
  const end = Math.min(skip + PAGE_THINGS, found);
  return (
    <Stack direction="row" sx={{ alignItems: 'center' }}>
      <IconAction
        icon={ChevronLeft}
        label={t('previous')}
        disabled={skip === 0}
        onClick={() => onSkip(skip - PAGE_THINGS)}
      />
      <Typography variant="caption" sx={{ whiteSpace: 'nowrap' }}>
        {t('pageOf', { from: formatNumber(skip + 1), to: formatNumber(end), count: found })}
      </Typography>
      <IconAction icon={ChevronRight} label={t('next')} disabled={end === found} onClick={() => onSkip(end)} />
    </Stack>
  );
}

type MarksProps = { view: View; total: number; chosen: Narrowing['marked']; onChoose(mark: Narrowing['marked']): void };

function Marks({ view: { marked }, total, chosen, onChoose }: MarksProps): ReactNode {
  const counts = { ...marked, staying: marked.undone > 0 ? total - marked.undone : 0 };
  return (
    <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.5, '&:empty': { display: 'none' } }}>
      {(['differing', 'kept', 'undone', 'staying'] as const)
        .filter((mark) => counts[mark] > 0 || mark === chosen)
        .map((mark) => (
          <FilterChip
            key={mark}
            label={t(`marked_${mark}`, { count: counts[mark] })}
            isOn={mark === chosen}
            isAlarming={mark === 'differing' || mark === 'kept'}
            onToggle={(isOn) => onChoose(isOn ? mark : undefined)}
          />
        ))}
    </Stack>
  );
}

function PutBackBar({ call, ticked, onClear }: { call: number; ticked: Thing[]; onClear(): void }): ReactNode {
  const ask = (): void =>
    askToUndo([call], {
      only: ticked.map(({ table, id }) => ({ table, id })),
      name: ticked.length === 1 ? describeThing(ticked[0] as Thing) : undefined,
      onDone: onClear,
    });
  return (
    <Stack direction="row" sx={{ position: 'sticky', bottom: 0, gap: 1, py: 0.75, bgcolor: 'background.paper' }}>
      <Button variant="contained" startIcon={<Undo2 />} onClick={ask}>
        {t('putBackTicked', { count: ticked.length })}
      </Button>
      <Button onClick={onClear}>{common('cancel')}</Button>
    </Stack>
  );
}

type Props = {
  /** Shown until the source has answered, and where there is none. */
  changes: Changes;
  source?: ChangesSource;
  /** Changes whenever the source has something else to show. */
  version?: string | number;
  /** The call whose things can be ticked and put back. */
  undoableCall?: number;
};

/** What a rehearsal, a call, an undo or a request changes, thing by thing. Give it a new key for a new showing. */
export function ChangesView({ changes, source, version, undoableCall }: Props): ReactNode {
  const tense = useContext(TenseContext);
  const [typed, setTyped] = useState('');
  const find = useSettled(typed.trim());
  const [narrowing, setNarrowing] = useState<Narrowing>({});
  const search = JSON.stringify([find, narrowing]);
  const [page, setPage] = useState({ search, skip: 0 });
  const skip = page.search === search ? page.skip : 0;
  const [isDetailed, setDetailed] = useState(false);
  const [ticked, setTicked] = useState<Thing[]>([]);
  const query = source && viewQuery({ source, find, ...narrowing, skip, limit: PAGE_THINGS }, version);
  const {
    data: view,
    error,
    isLoading,
    refetch,
  } = useQuery({
    ...(query ?? { queryKey: ['noChangesView'], queryFn: skipToken }),
    placeholderData: keepPreviousData,
  } as ReturnType<typeof viewQuery>);

  const isRead = view !== undefined && view.rows !== 'gone';
  const counts = view && isRead ? view.counts : changes;
  const things = view && isRead ? view.things : isLoading ? [] : firstThings(changes);
  const total = view && isRead ? sumBy(view.line.things, ({ count }) => count) : things.length;
  // Things that a conflict keeps, or that no longer change, are listed besides those that do.
  const mostListed = total + (view ? view.marked.kept + view.marked.differing : 0);
  const isMany = isRead && view.rows !== 'hidden' && mostListed >= MANY_THINGS;
  const hasOnlyFirst = isRead ? view.rows === 'first' : total > 0;
  const isCut =
    hasOnlyFirst && counts.tables.some((table) => Math.max(table.added, table.changed, table.removed) > PAGE_ROWS);
  const mayTick = undoableCall !== undefined && isRead && total > 1;
  const namesTable = things.some(({ table }) => table !== things[0]?.table) || (view?.line.things.length ?? 0) > 1;
  const { unrecorded, ...recorded } = withoutUnseenTriggers(withoutSends(counts));
  const hosts = hostsSentTo(counts);
  return (
    <Stack sx={{ gap: 0.75 }}>
      {hosts && <Alert severity="warning">{t('sent', { hosts })}</Alert>}
      {unrecorded && <Alert severity="warning">{t('unrecorded', { what: describeUnrecorded(unrecorded) })}</Alert>}
      <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
        <Box sx={{ flex: 1, fontWeight: 500, overflowWrap: 'anywhere' }}>
          {!unrecorded && !hosts && isUnchanged(recorded) ? t('nothing') : describeChanges(recorded, tense)}
        </Box>
        {things.length > 0 && <DetailsToggle isOn={isDetailed} onToggle={setDetailed} />}
      </Stack>
      {isMany && view.shape.length > 0 && (
        <Shape
          shape={view.shape}
          chosen={narrowing.column}
          onChoose={(column) => setNarrowing({ ...narrowing, column })}
        />
      )}
      {isRead && total > 1 && (
        <Marks
          {...{ view, total }}
          chosen={narrowing.marked}
          onChoose={(marked) => setNarrowing({ ...narrowing, marked })}
        />
      )}
      {isMany && (
        <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.5 }}>
          <SearchField
            label={t('findInChanges')}
            value={typed}
            onChange={(text) => setTyped(text.slice(0, 200))}
            // In a dialog, Enter would agree to the whole change.
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
            sx={{ flex: '1 1 150px' }}
          />
          {(view.found > PAGE_THINGS || skip > 0) && (
            <Pager skip={skip} found={view.found} onSkip={(next) => setPage({ search, skip: next })} />
          )}
        </Stack>
      )}
      <ErrorNotice error={error} onRetry={refetch} />
      {isLoading && <Loading />}
      {things.length > 0 && (
        <ThingList>
          {things.map((thing, at) => (
            <ThingItem
              key={isRead ? keyOf(thing) : at}
              {...{ thing, isDetailed, namesTable }}
              source={isRead ? source : undefined}
              tick={
                mayTick
                  ? {
                      isOn: ticked.some((one) => keyOf(one) === keyOf(thing)),
                      onToggle: () => setTicked(xorBy(ticked, [thing], keyOf)),
                    }
                  : undefined
              }
            />
          ))}
        </ThingList>
      )}
      {isMany && view.found === 0 && <Note>{common('noChoices')}</Note>}
      {hasUnseenTriggers(counts) && <Note>{t('unseenTriggers')}</Note>}
      {isCut && <Note>{t('onlyFirst')}</Note>}
      {view?.rows === 'hidden' && <Note>{t('rowsNeedRight')}</Note>}
      {mayTick && ticked.length > 0 && <PutBackBar call={undoableCall} ticked={ticked} onClear={() => setTicked([])} />}
    </Stack>
  );
}
