import { queryOptions } from '@tanstack/react-query';
import type { Holder } from '../../../shared/access/people.ts';
import { rights } from '../../../shared/access/rights.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { toolsQueries } from '../../model/queryGroups.ts';
import { sessionQuery } from '../../model/session.ts';
import { call, callOf } from '../../platform/api.ts';
import { notify, notifyError } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { t } from './messages.ts';

const FAR_REACHING: readonly string[] = [...rights.saveRegistry, ...rights.saveModules, ...rights.managePeople];

export function refreshPeople(): Promise<void> {
  return invalidate(peopleQuery, sessionQuery, toolsQueries);
}

/** Unlike grants of commands, these changes are saved at once. */
async function saveNow(write: Promise<unknown>, done: string): Promise<void> {
  await write.then(() => notify(done), notifyError);
  await refreshPeople();
}

export async function setOperations(
  { kind, id, name }: Holder & { name: string },
  operations: string[],
  granted: boolean,
): Promise<void> {
  const values = { name, operations: operations.join(', ') };
  if (granted && operations.some((operation) => FAR_REACHING.includes(operation))) {
    const question = { title: t('giveQuestion', values), body: t('farReaching'), confirmLabel: t('give', values) };
    if (!(await confirm({ ...question, danger: true }))) return;
  }
  const write = call('people.setOperations', { holder: { kind, id }, operations, granted });
  await saveNow(write, t(granted ? 'given' : 'taken', values));
}

export async function setBlocked(name: string, userIds: number[], blocked: boolean): Promise<void> {
  const question = {
    title: t('blockQuestion', { name }),
    body: t('blockHint'),
    confirmLabel: t('block'),
    danger: true,
  };
  if (blocked && !(await confirm(question))) return;
  await saveNow(call('people.setBlocked', { userIds, blocked }), t(blocked ? 'nowBlocked' : 'nowUnblocked', { name }));
}

export const listAsQuery = (userId: number, unit: string) =>
  queryOptions({
    queryKey: [...toolsQueries.queryKey, 'listAs', userId, unit],
    queryFn: () => call('tools.listAs', { userId, unit: unit || undefined }),
    gcTime: 0,
  });

export const newPassword = callOf('people.newPassword');
export const addGroup = callOf('people.addGroup');
export const updateGroup = callOf('people.updateGroup');
export const addUser = callOf('people.addUser');
export const updateUser = callOf('people.updateUser');
