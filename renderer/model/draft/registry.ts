import { queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { applyChanges, type RowChange, rowOf } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { REGISTRY_TABLES } from '../../../shared/registry/tables.ts';
import { withoutDeletions } from '../../../shared/registry/takeBack.ts';
import { call } from '../../platform/api.ts';
import { queryClient } from '../../platform/queryClient.ts';
import { useDraft } from './draftState.ts';

const NOT_LOADED: Registry = { nodes: [], commands: [], fields: [], grants: [] };

export const registryQuery = queryOptions({
  queryKey: ['registry'],
  queryFn: () => call('registry.get', {}),
  gcTime: Number.POSITIVE_INFINITY,
  // Rows come and go as lists scroll, and each would ask again.
  refetchOnMount: false,
  retryOnMount: false,
});

export const notesQueries = { queryKey: ['notes'] } as const;

export const wholeNotesQuery = (ids: number[]) =>
  queryOptions({
    queryKey: [...notesQueries.queryKey, ids],
    queryFn: () => call('registry.notes', { ids }),
    staleTime: 0,
  });

/** The store's side of these changes: the registry, and the notes that they touch. Undefined until those are read. */
export function useStoredFor(rows: readonly RowChange[]): Registry | undefined {
  const saved = useSavedRegistry();
  const changed = rows.filter(({ table }) => table === 'notes');
  const { data: notes } = useQuery({
    ...wholeNotesQuery(changed.map((one) => rowOf(one).id)),
    enabled: changed.length > 0,
    gcTime: 0,
  });
  const withNotes = useMemo(() => notes && { ...saved, notes }, [saved, notes]);
  return changed.length > 0 ? withNotes : saved;
}

/** Remembers the last answer, so that every component that asks shares one. */
export function rememberLast<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || args.some((arg, index) => arg !== last?.args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** Lays changes over the saved registry. A table stays the same array until it differs, which spares a fifth of a keystroke. */
function overlay(applied: (rows: RowChange[]) => RowChange[]): (saved: Registry, rows: RowChange[]) => Registry {
  let last = { saved: NOT_LOADED, rows: [] as RowChange[], result: NOT_LOADED };
  return rememberLast((saved, all) => {
    const rows = applied(all);
    const stale = REGISTRY_TABLES.filter((table) => {
      const [then = [], now = []] = [last.rows, rows].map((list) => list.filter((change) => change.table === table));
      return (
        saved[table] !== last.saved[table] || then.length !== now.length || now.some((one, at) => one !== then[at])
      );
    });
    const fresh = applyChanges(
      saved,
      rows.filter(({ table }) => stale.includes(table)),
    );
    const tables = Object.fromEntries(stale.map((table) => [table, fresh[table]]));
    last = { saved, rows, result: stale.length > 0 ? { ...last.result, ...tables } : last.result };
    return last.result;
  });
}

const withDraft = overlay((rows) => rows);
const withDraftButDeletions = overlay(withoutDeletions);

export function savedRegistry(): Registry {
  return queryClient.getQueryData(registryQuery.queryKey) ?? NOT_LOADED;
}

export function currentRegistry(): Registry {
  return withDraft(savedRegistry(), useDraft.getState().rows);
}

export function shownRegistry(): Registry {
  return withDraftButDeletions(savedRegistry(), useDraft.getState().rows);
}

/** The registry as the store has it; empty until it is loaded. */
export function useSavedRegistry(): Registry {
  return useQuery(registryQuery).data ?? NOT_LOADED;
}

/** The registry as it will be once the draft is saved. */
export function useRegistry(): Registry {
  const rows = useDraft((draft) => draft.rows);
  return withDraft(useSavedRegistry(), rows);
}

/** The same with the rows that the draft deletes, which the lists show struck through. */
export function useShownRegistry(): Registry {
  const rows = useDraft((draft) => draft.rows);
  return withDraftButDeletions(useSavedRegistry(), rows);
}
