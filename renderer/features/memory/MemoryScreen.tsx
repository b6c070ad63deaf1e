import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { orderBy } from 'es-toolkit';
import { Bot, StickyNote } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react';
import type { People } from '../../../shared/access/people.ts';
import { byCategory, type NoteHead } from '../../../shared/api/memory.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import { holdsWords, shownText } from '../../../shared/registry/noteSearch.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { useRevealCount, useSelection } from '../../model/draft/reveal.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import { formatNumber } from '../../platform/format.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Split } from '../../ui/Split.tsx';
import { t } from './messages.ts';
import { NoteCard } from './NoteCard.tsx';
import { NotesPane } from './NotesPane.tsx';
import { useShownHeads } from './notes.ts';
import { OwnerList } from './OwnerList.tsx';
import { ownersOf } from './owners.ts';
import { headsQuery, searchQuery } from './queries.ts';

/** The store searches the saved notes, and the draft's are searched here. Undefined until the store has answered. */
function useFound(heads: readonly NoteHead[], search: string): NoteHead[] | undefined {
  const { data: saved } = useQuery(searchQuery(search));
  const rows = useDraftChanges();
  return useMemo(() => {
    if (search === '' || !saved) return undefined;
    const drafted = rows.flatMap((change) =>
      change.table === 'notes' && change.after && holdsWords(shownText(change.after), search) ? change.after.id : [],
    );
    return [...new Set([...saved, ...drafted])].flatMap((id) => byId(heads).get(id) ?? []);
  }, [heads, search, saved, rows]);
}

function Notes({ people, search, clearSearch }: { people: People; search: string; clearSearch(): void }): ReactNode {
  const heads = useShownHeads();
  const { ownerId, noteId } = useSelection();
  const withGroups = useSession().store.tables.memory === 'full';
  const byOwner = useMemo(() => groupBy(heads, (note) => note.ownerId), [heads]);
  const owners = useMemo(() => ownersOf(people, withGroups, byOwner.keys()), [people, withGroups, byOwner]);
  const [showsAgents, setShowsAgents] = useState(false);
  const byAgents = useMemo(
    () =>
      orderBy(
        heads.filter(({ savedBy }) => savedBy),
        [({ savedBy }) => savedBy?.at],
        ['desc'],
      ),
    [heads],
  );
  const found = useFound(heads, search) ?? (showsAgents ? byAgents : undefined);
  const revealCount = useRevealCount();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list gives way to a note that is chosen elsewhere
  useEffect(() => setShowsAgents(false), [revealCount]);
  const notes = useMemo(() => found ?? (byOwner.get(ownerId) ?? []).toSorted(byCategory), [found, byOwner, ownerId]);
  const note = notes.find(({ id }) => id === noteId) ?? notes[0];
  // Keeps the first note on show when an edit of its category moves it down the list. Not during a search, which
  // would replace a note that was just chosen elsewhere.
  useEffect(() => {
    if (!found && note && note.id !== noteId) useSelection.setState({ noteId: note.id });
  }, [found, note, noteId]);
  const choose = (id: number): void => {
    clearSearch();
    setShowsAgents(false);
    useSelection.setState({ ownerId: id, noteId: null });
  };
  const shownOwner = found ? undefined : ownerId;
  const card = note ? (
    <NoteCard key={note.id} head={note} />
  ) : (
    <EmptyState icon={StickyNote} title={t('whatNoteIs')}>
      {t('whatNoteIsHint')}
    </EmptyState>
  );
  return (
    <Split
      id="memory"
      panes={[
        {
          id: 'owners',
          size: 200,
          min: 140,
          content: (
            <OwnerList
              owners={owners}
              activeId={shownOwner}
              countOf={(id) => byOwner.get(id)?.length ?? 0}
              onActivate={choose}
              footer={
                <Button
                  aria-pressed={showsAgents && search === ''}
                  color={showsAgents && search === '' ? 'primary' : 'inherit'}
                  startIcon={<Bot />}
                  onClick={() => {
                    clearSearch();
                    setShowsAgents(true);
                  }}
                  sx={{ m: 0.5, justifyContent: 'start', textAlign: 'start', whiteSpace: 'normal' }}
                >
                  {t('savedByAgents')} · {formatNumber(byAgents.length)}
                </Button>
              }
            />
          ),
        },
        {
          id: 'notes',
          size: '30%',
          min: 200,
          content: <NotesPane notes={notes} note={note} owners={owners} ownerId={shownOwner} />,
        },
        { id: 'card', min: 320, content: card },
      ]}
    />
  );
}

export function MemoryScreen(): ReactNode {
  const { memory } = useSession().store.tables;
  const heads = useQuery({ ...headsQuery, enabled: memory !== 'none' });
  const people = useQuery(peopleQuery);
  const [search, setSearch] = useState('');
  const words = useDeferredValue(search.trim().slice(0, 200));
  const found = useQuery(searchQuery(words));
  const revealCount = useRevealCount();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a search gives way to a note that is chosen elsewhere
  useEffect(() => setSearch(''), [revealCount]);
  if (memory === 'none')
    return (
      <Screen title={t('title')}>
        <EmptyState icon={StickyNote} title={t('noTable')}>
          {t('noTableHint')}
        </EmptyState>
      </Screen>
    );
  const failed = [heads, people, found].find(({ error, data }) => error && !data);
  return (
    <Screen
      title={t('title')}
      description={t(memory === 'full' ? 'description' : 'needsNewer')}
      actions={
        <SearchField value={search} onChange={setSearch} label={t('search')} sx={{ width: 220, flex: 'none' }} />
      }
    >
      <ErrorNotice error={failed?.error} onRetry={failed?.refetch} sx={{ m: 2 }} />
      {heads.data && people.data ? (
        <Notes people={people.data} search={words} clearSearch={() => setSearch('')} />
      ) : (
        !failed && <Loading />
      )}
    </Screen>
  );
}
