import { Activity, Archive, History, type LucideIcon, Plug, ShieldCheck, Wrench } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import { type Actor, holds, type Right } from '../../shared/rights.ts';
import type { ScreenName } from './navigation.ts';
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
    View: lazy(async () => ({ default: (await import('../access/AccessScreen.tsx')).AccessScreen })),
  },
  {
    name: 'activity',
    icon: Activity,
    rights: [],
    View: lazy(async () => ({ default: (await import('../activity/ActivityScreen.tsx')).ActivityScreen })),
  },
  {
    name: 'history',
    icon: History,
    rights: ['viewRegistry'],
    View: lazy(async () => ({ default: (await import('../history/HistoryScreen.tsx')).HistoryScreen })),
  },
  {
    name: 'backup',
    icon: Archive,
    rights: ['exportTools', 'saveRegistry'],
    View: lazy(async () => ({ default: (await import('../backup/BackupScreen.tsx')).BackupScreen })),
  },
  {
    name: 'connect',
    icon: Plug,
    rights: [],
    View: lazy(async () => ({ default: (await import('../connect/ConnectScreen.tsx')).ConnectScreen })),
  },
];

export function mayOpen(actor: Actor, { rights }: ScreenSpec): boolean {
  return rights.length === 0 || rights.some((right) => holds(actor, right));
}
