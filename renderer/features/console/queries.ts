import { queryOptions } from '@tanstack/react-query';
import { pollUnlessRefused } from '../../model/people/queries.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { call, callOf } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { invalidateAfterWrite } from '../undo/queries.ts';

export const runTool = callOf('tools.run');

export const lastWriteQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'lastWrite'],
  queryFn: () => call('activity.lastWrite', {}),
  refetchInterval: pollUnlessRefused,
  staleTime: 0,
});

export function invalidateAfterCall(rehearsed: boolean): Promise<void> {
  return rehearsed ? invalidate(activityQueries) : invalidateAfterWrite();
}
