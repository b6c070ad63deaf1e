import { queryOptions } from '@tanstack/react-query';
import { pick } from 'es-toolkit';
import { SQL_SELECT } from '../../../shared/api/queries.ts';
import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import type { SendOptions } from '../../../shared/transport/send.ts';
import { pollUnlessRefused } from '../../model/people/queries.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { call } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { invalidateAfterWrite } from '../undo/queries.ts';

/** A call with no unit is a pool of SQL steps. */
export function runTool(request: CallRequest, options: SendOptions): Promise<Outcome> {
  if (request.unit !== '') return call('tools.run', request, options);
  const pool = pick(request, ['params', 'rehearse', 'asUserId', 'inspect', 'keepsPrediction', 'asPredicted']);
  return call(request.command === SQL_SELECT ? 'queries.select' : 'queries.execute', pool, options);
}

export const lastWriteQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'lastWrite'],
  queryFn: () => call('activity.lastWrite', {}),
  refetchInterval: pollUnlessRefused,
  staleTime: 0,
});

export function invalidateAfterCall(rehearsed: boolean): Promise<void> {
  return rehearsed ? invalidate(activityQueries) : invalidateAfterWrite();
}
