import { queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { Access, userHolder } from '../../../shared/access/access.ts';
import type { Gap } from '../../../shared/access/accessFlags.ts';
import type { CatalogRight } from '../../../shared/access/catalogRights.ts';
import type { GrantedId } from '../../../shared/access/grants.ts';
import { type Holder, nameOfUser, type People, type User } from '../../../shared/access/people.ts';
import { rights } from '../../../shared/access/rights.ts';
import type { Input } from '../../../shared/api/index.ts';
import { noteSavedAtOnce } from '../../model/draft/draftState.ts';
import { notesQueries } from '../../model/draft/registry.ts';
import { guardsQuery } from '../../model/people/guards.ts';
import { peopleQuery, pollUnlessRefused } from '../../model/people/queries.ts';
import { NAMED_RIGHTS, nameOfCatalogRight, nameOfRight, namesOfOperations } from '../../model/people/rightNames.ts';
import { toolsQueries } from '../../model/queryGroups.ts';
import { currentSession, sessionQuery } from '../../model/session.ts';
import { call, callOf } from '../../platform/api.ts';
import { notify, notifyError } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { confirm } from '../../ui/confirm.tsx';
import { type NamedHolder, nameOfHolder } from './holders.ts';
import { t } from './messages.ts';

const POWERFUL_OPERATIONS: readonly string[] = [
  ...rights.saveRegistry,
  ...rights.saveModules,
  ...rights.managePeople,
  ...rights.selectSql,
  ...rights.executeSql,
];

export function refreshPeople(): Promise<void> {
  return invalidate(peopleQuery, sessionQuery, toolsQueries, notesQueries);
}

/** Unlike grants of commands, these changes are saved at once. */
async function saveNow(write: Promise<unknown>, done: string): Promise<void> {
  noteSavedAtOnce();
  await write.then(() => notify(done), notifyError);
  await refreshPeople();
}

export async function giveRights(people: People, gaps: readonly Gap[]): Promise<void> {
  const valuesOf = (some: readonly Gap[]) => ({
    name: some.map(({ holder }) => nameOfHolder(people, holder)).join(', '),
    rights: namesOfOperations([...new Set(some.flatMap(({ operations }) => operations))], people.operations),
  });
  const wide = gaps
    .map(({ holder, operations }) => ({
      holder,
      operations: operations.filter((one) => POWERFUL_OPERATIONS.includes(one)),
    }))
    .filter(({ operations }) => operations.length > 0);
  const question = { title: t('giveQuestion', valuesOf(wide)), body: t('farReaching'), confirmLabel: t('give') };
  if (wide.length > 0 && !(await confirm({ ...question, danger: true }))) return;
  const write = async (): Promise<void> => {
    for (const { holder, operations } of gaps)
      await call('people.setOperations', { holder: { kind: holder.kind, id: holder.id }, operations, granted: true });
  };
  await saveNow(write(), gaps.map((gap) => t('given', valuesOf([gap]))).join('\n'));
}

/** Asks before a change that takes one of Toolroom's rights from the very person who makes it. */
export async function confirmOwnLoss(before: People, after: People): Promise<boolean> {
  const self = userHolder(currentSession().actor.id);
  const [had, has] = [new Access(before, []), new Access(after, [])];
  const lost = NAMED_RIGHTS.filter((right) => had.hasRight(self, right) && !has.hasRight(self, right));
  const body = t('ownLoss', { rights: lost.map(nameOfRight).join('\n') });
  return lost.length === 0 || confirm({ title: t('ownLossQuestion'), body, confirmLabel: t('giveUp'), danger: true });
}

export async function takeRight(people: People, { kind, id }: Holder, operation: string): Promise<void> {
  const column = kind === 'user' ? 'userIds' : 'groupIds';
  const operations = people.operations.map((row) =>
    row.command === operation ? { ...row, [column]: row[column].filter((other) => other !== id) } : row,
  );
  if (!(await confirmOwnLoss(people, { ...people, operations }))) return;
  await saveNow(
    call('people.setOperations', { holder: { kind, id }, operations: [operation], granted: false }),
    t('taken', { name: nameOfHolder(people, { kind, id }), rights: namesOfOperations([operation], operations) }),
  );
}

/** For a group, the question names each member: one of them may have been blocked for good. */
export async function setBlocked(
  holder: { name: string; isGroup: boolean },
  members: readonly User[],
  blocked: boolean,
): Promise<void> {
  const users = members.filter((user) => user.blocked !== blocked);
  const names = holder.isGroup ? users.map((user) => `• ${nameOfUser(user)} (${user.login})`) : [];
  const question = {
    title: t(blocked ? 'blockQuestion' : 'unblockQuestion', { name: holder.name }),
    body: [t(blocked ? 'blockHint' : 'unblockHint'), ...names].join('\n'),
    confirmLabel: t(blocked ? 'block' : 'unblock'),
  };
  if ((blocked || holder.isGroup) && !(await confirm({ ...question, danger: true }))) return;
  await saveNow(
    call('people.setBlocked', { userIds: users.map(({ id }) => id), blocked }),
    t(blocked ? 'nowBlocked' : 'nowUnblocked', { name: users.map(nameOfUser).join(', ') }),
  );
}

export const catalogQuery = ({ kind, id }: Holder) =>
  queryOptions({
    queryKey: [...peopleQuery.queryKey, 'catalog', kind, id],
    queryFn: () => call('people.catalog', { holder: { kind, id } }),
    refetchInterval: pollUnlessRefused,
  });

export function setCatalogRight(
  { kind, id, name }: NamedHolder,
  right: CatalogRight,
  sectionIds: number[],
  granted: boolean,
): Promise<void> {
  return saveNow(
    call('people.setCatalogRight', { holder: { kind, id }, right, sectionIds, granted }),
    t(granted ? 'sectionsGiven' : 'sectionsTaken', {
      name,
      right: nameOfCatalogRight(right),
      count: sectionIds.length,
    }),
  );
}

export const peopleLogQuery = queryOptions({
  queryKey: [...peopleQuery.queryKey, 'log'],
  queryFn: () => call('people.log', {}),
  refetchInterval: pollUnlessRefused,
});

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

/** The ids of the commands that are marked "ask first". */
export function useAskFirst(): ReadonlySet<GrantedId> {
  const marked = useQuery(guardsQuery).data?.askFirst;
  return useMemo(() => new Set(marked), [marked]);
}

/** Guards are no part of the draft: they hold from this moment. */
export async function setGuards(change: Input<'guards.set'>, done: string): Promise<void> {
  noteSavedAtOnce();
  await call('guards.set', change).then(() => notify(done), notifyError);
  await invalidate(guardsQuery);
}

export function setAskFirst(commandIds: number[], asks: boolean): Promise<void> {
  const done = t(asks ? 'nowAsks' : 'noLongerAsks', { count: commandIds.length });
  return setGuards(asks ? { ask: commandIds } : { noAsk: commandIds }, done);
}

export const seenByQuery = (userId: number) =>
  queryOptions({
    queryKey: [...notesQueries.queryKey, 'seenBy', userId],
    queryFn: () => call('memory.seenBy', { userId }),
    // It also depends on the person's groups and rights.
    refetchInterval: 5000,
    gcTime: 0,
  });
