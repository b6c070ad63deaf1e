import { queryOptions } from '@tanstack/react-query';
import type { Input } from '../../../shared/api/index.ts';
import { notesQueries, registryQuery } from '../../model/draft/registry.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { activityQueries, toolsQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';

export const entryQuery = (id: number) =>
  queryOptions({
    queryKey: [...activityQueries.queryKey, 'entry', id],
    queryFn: async () => (await call('activity.calls', { filter: { id }, limit: 1 }))[0] ?? null,
    refetchInterval: 5000,
    staleTime: 0,
  });

/** `version` tells showings of one source apart. Only a call's view follows later writes: the others are what is agreed to. */
export const viewQuery = (input: Input<'changes.view'>, version?: string | number) =>
  queryOptions({
    queryKey: [...('call' in input.source ? activityQueries.queryKey : []), 'changesView', input, version],
    queryFn: ({ signal }) => call('changes.view', input, { signal }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

/** Asked anew each time that the dialog opens, and never while it is open. */
export const undoPreviewQuery = (undo: Pick<Input<'undo.run'>, 'of' | 'only'>) =>
  queryOptions({
    queryKey: ['undoPreview', undo],
    queryFn: ({ signal }) => call('undo.run', { ...undo, rehearse: true }, { signal }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

/** The journal's entry has only the start of a long SQL call. */
export const callSqlQuery = (id: number) =>
  queryOptions({
    queryKey: ['callSql', id],
    queryFn: ({ signal }) => call('sqlText.ofCall', { call: id }, { signal }),
    gcTime: 0,
  });

export const undoCalls = callOf('undo.run');

/** A call or its undo may have edited notes, people or the registry itself. */
export function invalidateAfterWrite(): Promise<void> {
  return invalidate(activityQueries, notesQueries, peopleQuery, registryQuery, toolsQueries);
}
