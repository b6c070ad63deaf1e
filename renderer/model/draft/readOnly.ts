import { holds, rights } from '../../../shared/access/rights.ts';
import type { Session } from '../../../shared/api/session.ts';
import { useSession } from '../session.ts';
import { t } from './messages.ts';

/** Why this person cannot change the registry now, or null where they can. */
export function readOnlyReason({ actor, store }: Session): string | null {
  if (!store.hasState) return t('readOnlyLogin');
  if (holds(actor, 'saveRegistry')) return null;
  const [operation] = rights.saveRegistry;
  const hours = actor.closedHours[operation];
  return hours ? t('readOnlyHours', { hours }) : t('readOnlyRight');
}

export function useReadOnlyReason(): string | null {
  return readOnlyReason(useSession());
}
