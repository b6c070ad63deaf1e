import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import { useNavigation } from '../../model/navigation.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useRight, useSession } from '../../model/session.ts';
import { persisted } from '../../platform/persisted.ts';

export type ConsoleTab = 'call' | 'sql' | 'history' | 'saved';
export type AnswerTab = 'agent' | 'rows' | 'changes' | 'web' | 'sql' | 'printed';

type ConsoleState = {
  tab: ConsoleTab;
  showsJson: boolean;
  indentsAnswer: boolean;
  /** Null until the person picks a part of the answer. */
  answerTab: AnswerTab | null;
  /** The table last looked at, which is shown of any answer that has one of this name. */
  answerTable?: string;
  /** Null for the person at the keyboard. It counts only under the "View as" that it was chosen under. */
  asUserId: number | null;
  underViewAs: number | null;
};

export const useConsole = persisted<ConsoleState>('console', {
  tab: 'call',
  showsJson: false,
  indentsAnswer: false,
  answerTab: null,
  asUserId: null,
  underViewAs: null,
});

/** Only in memory, since SQL may hold a secret. Recent keeps what was sent, masked. */
export const useSql = create(() => ({ text: '', big: false }));

export function callAs(asUserId: number | null): void {
  useConsole.setState({ asUserId, underViewAs: useNavigation.getState().viewAsUserId });
}

/** Whom calls are made as, or undefined for the person at the keyboard. "View as" an employee also calls as them. */
export function useChosenEmployee(): number | undefined {
  const viewAs = useNavigation((state) => state.viewAsUserId);
  const chosen = useConsole(({ asUserId, underViewAs }) => (underViewAs === viewAs ? asUserId : viewAs));
  const { actor } = useSession();
  const exists = useQuery(peopleQuery).data?.users.some(({ id }) => id === chosen) ?? true;
  return useRight('saveModules') && exists && chosen !== null && chosen !== actor.id ? chosen : undefined;
}
