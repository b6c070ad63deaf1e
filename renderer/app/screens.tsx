import { Activity, Archive, History, type LucideIcon, Plug, ShieldCheck, Wrench } from 'lucide-react';
import type { ComponentType } from 'react';
import { type Actor, holds, type Right } from '../../shared/access/rights.ts';
import type { ScreenName } from '../model/navigation.ts';
import { Loading } from '../ui/Loading.tsx';
import { lazyView } from '../ui/lazyView.tsx';
import { ToolsScreen } from './ToolsScreen.tsx';

export type ScreenSpec = {
  name: ScreenName;
  icon: LucideIcon;
  /** Any one of them opens the screen. Everyone sees a screen that lists none. */
  rights: Right[];
  View: ComponentType;
};

export const screens: ScreenSpec[] = [
  { name: 'tools', icon: Wrench, rights: ['viewRegistry'], View: ToolsScreen },
  {
    name: 'access',
    icon: ShieldCheck,
    rights: ['viewRegistry', 'managePeople'],
    View: lazyView(async () => (await import('../features/access/AccessScreen.tsx')).AccessScreen, <Loading />),
  },
  {
    name: 'activity',
    icon: Activity,
    rights: [],
    View: lazyView(async () => (await import('../features/activity/ActivityScreen.tsx')).ActivityScreen, <Loading />),
  },
  {
    name: 'history',
    icon: History,
    rights: ['viewRegistry'],
    View: lazyView(async () => (await import('../features/history/HistoryScreen.tsx')).HistoryScreen, <Loading />),
  },
  {
    name: 'backup',
    icon: Archive,
    rights: ['exportTools', 'saveRegistry'],
    View: lazyView(async () => (await import('../features/backup/BackupScreen.tsx')).BackupScreen, <Loading />),
  },
  {
    name: 'connect',
    icon: Plug,
    rights: [],
    View: lazyView(async () => (await import('../features/connect/ConnectScreen.tsx')).ConnectScreen, <Loading />),
  },
];

export function mayOpen(actor: Actor, { rights }: ScreenSpec): boolean {
  return rights.length === 0 || rights.some((right) => holds(actor, right));
}
