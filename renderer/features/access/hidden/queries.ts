import { queryOptions } from '@tanstack/react-query';
import { noteSavedAtOnce } from '../../../model/draft/draftState.ts';
import { call } from '../../../platform/api.ts';
import { notify, notifyError } from '../../../platform/notify.tsx';
import { invalidate } from '../../../platform/queryClient.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { type ColumnRow, isHidden } from './columnRows.ts';
import { t } from './messages.ts';

export const privacyQuery = queryOptions({
  queryKey: ['privacy'],
  queryFn: () => call('queries.privacy', {}),
  staleTime: 0,
});

/** What an agent has read cannot be taken back, so opening personal data asks first. */
export async function toggleHidden(row: ColumnRow): Promise<void> {
  const { name, table, column = '', why } = row;
  const question = { title: t('openTitle', { name }), body: t('openBody'), confirmLabel: t('open'), danger: true };
  if (why === 'personal' && !(await confirm(question))) return;
  const hides = !isHidden(row);
  noteSavedAtOnce();
  await call('queries.setHidden', { table, column, isHidden: hides }).then(
    () => notify(t(hides ? 'nowHidden' : 'nowOpen', { name })),
    notifyError,
  );
  await invalidate(privacyQuery);
}
