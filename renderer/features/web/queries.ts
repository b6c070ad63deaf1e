import { queryOptions } from '@tanstack/react-query';
import type { AllowedHost } from '../../../shared/web/hosts.ts';
import { noteSavedAtOnce } from '../../model/draft/draftState.ts';
import { pollUnlessRefused } from '../../model/people/queries.ts';
import { historyQueries } from '../../model/queryGroups.ts';
import { call } from '../../platform/api.ts';
import { notify } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { t } from './messages.ts';

type Line = Pick<AllowedHost, 'unit' | 'host'>;

export const allowedHostsQuery = queryOptions({
  queryKey: ['allowedHosts'],
  queryFn: () => call('web.list', {}),
  refetchInterval: pollUnlessRefused,
});

async function saved(change: Promise<unknown>): Promise<void> {
  noteSavedAtOnce();
  await change.finally(() => Promise.all([invalidate(allowedHostsQuery), invalidate(historyQueries)]));
}

export function saveHost(line: AllowedHost): Promise<void> {
  return saved(call('web.allow', line));
}

/** For an offer beside a finding or a refusal. What has left the shop cannot be called back, so it asks first. */
export async function offerHost({ unit, host }: Line): Promise<void> {
  const question = { title: t('allowTitle', { host }), body: t('allowBody', { unit }), confirmLabel: t('allow') };
  if (!(await confirm(question))) return;
  await saveHost({ unit, host, maySend: false });
  notify(t('nowAllowed', { host }));
}

export async function removeHost({ unit, host }: Line): Promise<void> {
  await saved(call('web.deny', { unit, host }));
  notify(t('nowRemoved', { host }));
}
