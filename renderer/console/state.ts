import { useNavigation } from '../shell/navigation.ts';
import { persisted } from '../ui/persisted.ts';

export type ConsoleTab = 'call' | 'history' | 'saved';
export type AnswerTab = 'agent' | 'rows' | 'changes' | 'sql' | 'printed';

type ConsoleState = {
  tab: ConsoleTab;
  showsJson: boolean;
  answerTab: AnswerTab;
  /** Null for the person at the keyboard. */
  asUserId: number | null;
};

export const useConsole = persisted<ConsoleState>('console', {
  tab: 'call',
  showsJson: false,
  answerTab: 'agent',
  asUserId: null,
});

// Whoever looks at the store through an employee's eyes expects to call as that employee.
useNavigation.subscribe(({ viewAsUserId }, before) => {
  if (viewAsUserId !== before.viewAsUserId) useConsole.setState({ asUserId: viewAsUserId });
});
