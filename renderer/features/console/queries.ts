import { queryOptions } from '@tanstack/react-query';
import type { CallRequest } from '../../../shared/api/tools.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { invalidateAfterWrite } from '../undo/queries.ts';

export const runTool = callOf('tools.run');

/** Rehearses the call once for each `id`, since an earlier rehearsal may have met other code or rows. */
export const predictionQuery = (id: string, request: CallRequest) =>
  queryOptions({
    queryKey: ['prediction', id],
    queryFn: ({ signal }) => runTool({ ...request, rehearse: true, inspect: false }, { signal }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

export function invalidateAfterCall(rehearsed: boolean): Promise<void> {
  return rehearsed ? invalidate(activityQueries) : invalidateAfterWrite();
}
