import { isEqual } from 'es-toolkit';

/** What a result rests on. `code` has the texts by file name, so that saving what was rehearsed changes nothing. */
export type Basis = { contract: string; code: Record<string, string | null | undefined>; lastWrite?: string };

/** Why a result no longer holds: its command, code or fields have changed, or a call has written to the store. */
export type Outdated = 'call' | 'store';

export function outdatedBy(then: Basis, now: Basis): Outdated | undefined {
  if (then.contract !== now.contract || !isEqual(then.code, now.code)) return 'call';
  return then.lastWrite === now.lastWrite ? undefined : 'store';
}
