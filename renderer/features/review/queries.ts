import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Input } from '../../../shared/api/index.ts';
import type { RowChange } from '../../../shared/registry/changeSet.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { activityQueries, historyQueries } from '../../model/queryGroups.ts';
import { call } from '../../platform/api.ts';
import type { KnownCall } from './impact.ts';
import { t } from './messages.ts';

export const deletedQuery = (rows: Input<'history.deleted'>['rows']) =>
  queryOptions({
    queryKey: [...historyQueries.queryKey, 'deleted', rows],
    queryFn: () => call('history.deleted', { rows }),
    gcTime: 0,
  });

/** Who holds a table that these changes need, and since when, in words. Null while all are free. */
export function useLockText(rows: readonly RowChange[], everyMs: number): string | null {
  const tables = [...new Set(rows.map(({ table }) => table))].sort();
  const { data: lock } = useQuery({
    queryKey: [...registryQuery.queryKey, 'lock', tables],
    queryFn: () => call('registry.lock', { tables }),
    refetchInterval: everyMs,
    staleTime: 0,
  });
  return lock ? t('locked', { login: lock.login, since: lock.since }) : null;
}

const RECENT_DAYS = 30;
const RECENT_CALLS = 2000;

async function recentCalls(): Promise<KnownCall[]> {
  const filter = { verdicts: ['done'], since: Date.now() - RECENT_DAYS * 86_400_000 };
  const entries = await call('activity.calls', { filter, limit: RECENT_CALLS });
  return entries.map(({ unit, command, login, params, isCut, attachments }) => ({
    unit,
    command,
    login,
    params: isCut ? null : params,
    hasFiles: attachments > 0,
  }));
}

export const recentCallsQuery = queryOptions({
  queryKey: [...activityQueries.queryKey, 'forImpact'],
  queryFn: recentCalls,
  staleTime: 0,
});
