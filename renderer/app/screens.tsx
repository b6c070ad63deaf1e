import {
  Activity,
  Archive,
  History,
  Inbox,
  Library,
  type LucideIcon,
  Plug,
  ShieldCheck,
  StickyNote,
  Wrench,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { holds, type Right } from '../../shared/access/rights.ts';
import { type ScreenName, useNavigation } from '../model/navigation.ts';
import { useSession } from '../model/session.ts';
import { Loading } from '../ui/Loading.tsx';
import { lazyView } from '../ui/lazyView.tsx';
import { ToolsScreen } from './ToolsScreen.tsx';

type ScreenSpec = {
  name: ScreenName;
  icon: LucideIcon;
  /** Any one of them opens the screen. Everyone sees a screen that lists none. */
  rights: Right[];
  View: ComponentType;
};

function lazyScreen(
  name: ScreenName,
  icon: LucideIcon,
  rights: Right[],
  load: () => Promise<ComponentType>,
): ScreenSpec {
  return { name, icon, rights, View: lazyView(load, <Loading />) };
}

const screens: ScreenSpec[] = [
  { name: 'tools', icon: Wrench, rights: ['viewRegistry'], View: ToolsScreen },
  lazyScreen(
    'access',
    ShieldCheck,
    ['viewRegistry', 'managePeople'],
    async () => (await import('../features/access/screen/AccessScreen.tsx')).AccessScreen,
  ),
  lazyScreen(
    'activity',
    Activity,
    [],
    async () => (await import('../features/activity/ActivityScreen.tsx')).ActivityScreen,
  ),
  lazyScreen(
    'approvals',
    Inbox,
    ['saveRegistry'],
    async () => (await import('../features/approvals/ApprovalsScreen.tsx')).ApprovalsScreen,
  ),
  lazyScreen(
    'history',
    History,
    ['viewRegistry'],
    async () => (await import('../features/history/HistoryScreen.tsx')).HistoryScreen,
  ),
  lazyScreen(
    'memory',
    StickyNote,
    ['viewRegistry'],
    async () => (await import('../features/memory/MemoryScreen.tsx')).MemoryScreen,
  ),
  lazyScreen(
    'repository',
    Library,
    ['viewRegistry'],
    async () => (await import('../features/repository/RepositoryScreen.tsx')).RepositoryScreen,
  ),
  lazyScreen(
    'backup',
    Archive,
    ['compareArchives'],
    async () => (await import('../features/archive/BackupScreen.tsx')).BackupScreen,
  ),
  lazyScreen('connect', Plug, [], async () => (await import('../features/connect/ConnectScreen.tsx')).ConnectScreen),
];

/** The screens that the person may use, and the one on show: the first of them, unless they chose another. */
export function useScreens(): { allowed: ScreenSpec[]; current: ScreenSpec } {
  const { actor } = useSession();
  const chosen = useNavigation((state) => state.screen);
  const allowed = screens.filter(({ rights }) => rights.length === 0 || rights.some((right) => holds(actor, right)));
  return { allowed, current: allowed.find(({ name }) => name === chosen) ?? (allowed[0] as ScreenSpec) };
}
