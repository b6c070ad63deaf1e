import { queryOptions, useQuery } from '@tanstack/react-query';
import { registryQuery } from '../../model/draft/registry.ts';
import { activityQueries } from '../../model/queryGroups.ts';
import { call } from '../../platform/api.ts';
import type { KnownCall } from './impact.ts';
import { t } from './messages.ts';

export const lockQuery = queryOptions({
  queryKey: [...registryQuery.queryKey, 'lock'],
  queryFn: () => call('registry.lock', {}),
});

/** Who holds the registry's tables and since when, in words. Null while they are free. */
export function useLockText(everyMs: number): string | null {
  const { data: lock } = useQuery({ ...lockQuery, refetchInterval: everyMs, staleTime: 0 });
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
