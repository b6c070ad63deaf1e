import { useNavigation } from '../../model/navigation.ts';
import { persisted } from '../../platform/persisted.ts';

export type ConsoleTab = 'call' | 'history' | 'saved';
export type AnswerTab = 'agent' | 'rows' | 'changes' | 'sql' | 'printed';

type ConsoleState = {
  tab: ConsoleTab;
  showsJson: boolean;
  indentsAnswer: boolean;
  /** Null until the person picks a part of the answer. */
  answerTab: AnswerTab | null;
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

export function callAs(asUserId: number | null): void {
  useConsole.setState({ asUserId, underViewAs: useNavigation.getState().viewAsUserId });
}

/** Whoever looks at the store through an employee's eyes expects to call as that employee. */
export function useCallAs(): number | null {
  const viewAs = useNavigation((state) => state.viewAsUserId);
  return useConsole(({ asUserId, underViewAs }) => (underViewAs === viewAs ? asUserId : viewAs));
}
