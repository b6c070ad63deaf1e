import { useQuery } from '@tanstack/react-query';
import { call } from '../../platform/api.ts';
import { t } from './messages.ts';

export const LOCK_KEY = ['registry', 'lock'];

/** Who holds the registry's tables and since when, in words. Null while they are free. */
export function useLockText(everyMs: number): string | null {
  const { data: lock } = useQuery({
    queryKey: LOCK_KEY,
    queryFn: () => call('registry.lock', {}),
    refetchInterval: everyMs,
    staleTime: 0,
  });
  return lock ? t('locked', { login: lock.login, since: lock.since }) : null;
}
