import { persisted } from '../platform/persisted.ts';

export type ScreenName =
  'tools' | 'access' | 'activity' | 'history' | 'backup' | 'connect' | 'approvals' | 'memory' | 'repository';

export type Navigation = {
  screen: ScreenName;
  toolId: number | null;
  commandId: number | null;
  tab: 'commands' | 'module';
  viewAsUserId: number | null;
  isConsoleOpen: boolean;
};

export const useNavigation = persisted<Navigation>('navigation', {
  screen: 'tools',
  toolId: null,
  commandId: null,
  tab: 'commands',
  viewAsUserId: null,
  isConsoleOpen: true,
});

export function navigate(to: Partial<Navigation>): void {
  useNavigation.setState(to);
}
