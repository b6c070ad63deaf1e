import { useMemo } from 'react';
import type { User } from '../../../shared/access/people.ts';
import { useNavigation } from '../navigation.ts';
import { useAccess } from './queries.ts';

export type ViewAs = { user: User; mayCall(commandId: number): boolean };

/** The employee through whose eyes the window is shown, if any. */
export function useViewAs(): ViewAs | null {
  const userId = useNavigation((state) => state.viewAsUserId);
  const access = useAccess();
  return useMemo(() => {
    const user = access.people.users.find(({ id }) => id === userId);
    return user ? { user, mayCall: (commandId) => access.mayCall(user, commandId) } : null;
  }, [access, userId]);
}
