import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { GrantedId } from '../../../shared/access/grants.ts';
import type { Input } from '../../../shared/api/index.ts';
import { guardsQuery } from '../../model/people/guards.ts';
import { call } from '../../platform/api.ts';
import { notify, notifyError } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { t } from './messages.ts';

/** The ids of the commands that are marked "ask first". */
export function useAskFirst(): ReadonlySet<GrantedId> {
  const marked = useQuery(guardsQuery).data?.askFirst;
  return useMemo(() => new Set(marked), [marked]);
}

/** Guards are no part of the draft: they hold from this moment. */
export async function setGuards(change: Input<'guards.set'>, done: string): Promise<void> {
  await call('guards.set', change).then(() => notify(done), notifyError);
  await invalidate(guardsQuery);
}

export function setAskFirst(commandIds: number[], asks: boolean): Promise<void> {
  const done = t(asks ? 'nowAsks' : 'noLongerAsks', { count: commandIds.length });
  return setGuards(asks ? { ask: commandIds } : { noAsk: commandIds }, done);
}
