import { useMemo } from 'react';
import { mayCall } from '../../../shared/access/accessFlags.ts';
import type { User } from '../../../shared/access/people.ts';
import { useRegistry } from '../draft/registry.ts';
import { useNavigation } from '../navigation.ts';
import { useAccess, useNeeds } from './queries.ts';

export type ViewAs = { user: User; mayCall(commandId: number): boolean };

const NO_TOOLS: never[] = [];

/** The employee whom the window is shown as, if any. */
export function useViewAs(): ViewAs | null {
  const userId = useNavigation((state) => state.viewAsUserId);
  const access = useAccess();
  const { needs } = useNeeds(useRegistry(), userId === null ? NO_TOOLS : undefined);
  return useMemo(() => {
    const user = access.people.users.find(({ id }) => id === userId);
    return user ? { user, mayCall: (commandId) => mayCall(access, needs, user, commandId) } : null;
  }, [access, needs, userId]);
}
