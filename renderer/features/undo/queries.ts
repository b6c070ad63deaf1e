import { queryOptions } from '@tanstack/react-query';
import type { Input } from '../../../shared/api/index.ts';
import { notesQueries, registryQuery } from '../../model/draft/registry.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { activityQueries, toolsQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';

export type UndoSubject = Input<'undo.run'>['of'];

export type RowAddress = Input<'undo.rowHistory'>;

export const entryQuery = (id: number) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'entry', id],
    queryFn: async () => (await call('activity.calls', { filter: { id }, limit: 1 }))[0] ?? null,
    refetchInterval: 5000,
    staleTime: 0,
  });

export const writtenQuery = (id: number, skip = 0) =>
  queryOptions({
    queryKey: ['written', id, skip],
    queryFn: ({ signal }) => call('undo.changes', { call: id, skip }, { signal }),
    gcTime: 60_000,
  });

/** Asked anew each time that the dialog opens, and never while it is open. */
export const undoPreviewQuery = (of: UndoSubject) =>
  queryOptions({
    queryKey: ['undoPreview', of],
    queryFn: ({ signal }) => call('undo.run', { of, rehearse: true }, { signal }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

export const rowHistoryQuery = (row: RowAddress) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'row', row],
    queryFn: ({ signal }) => call('undo.rowHistory', row, { signal }),
    staleTime: 0,
    gcTime: 0,
  });

export const recordedTablesQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'tables'],
  queryFn: () => call('undo.tables', {}),
  staleTime: 0,
});

export const undoCalls = callOf('undo.run');

/** A call or its undo may have edited notes, people or the registry itself. */
export function invalidateAfterWrite(): Promise<void> {
  return invalidate(activityQueries, notesQueries, peopleQuery, registryQuery, toolsQueries);
}
