import { create } from 'zustand';
import type { Gap } from '../../../shared/access/accessFlags.ts';
import type { Holder } from '../../../shared/access/people.ts';
import { navigate } from '../../model/navigation.ts';

export const HOLDER_FILTERS = ['everyone', 'groups', 'users', 'flagged'] as const;
export const COMMAND_FILTERS = ['allCommands', 'granted', 'ungranted'] as const;

export type HolderFilter = (typeof HOLDER_FILTERS)[number];
export type CommandFilter = (typeof COMMAND_FILTERS)[number];

type AccessState = {
  tab: 'commands' | 'guards' | 'hidden' | 'web' | 'people' | 'log';
  commandSearch: string;
  commandFilter: CommandFilter;
  holderSearch: string;
  holderFilter: HolderFilter;
  collapsed: string[];
  selected: Holder | null;
  adding: Holder['kind'] | null;
  /** The missing rights on catalog sections for which a dialog is open. */
  sectionsGap: Gap | null;
};

export const useAccessState = create<AccessState>(() => ({
  tab: 'commands',
  commandSearch: '',
  commandFilter: 'allCommands',
  holderSearch: '',
  holderFilter: 'everyone',
  collapsed: [],
  selected: null,
  adding: null,
  sectionsGap: null,
}));

export function showPerson({ kind, id }: Holder): void {
  useAccessState.setState({ tab: 'people', selected: { kind, id }, holderSearch: '', holderFilter: 'everyone' });
  navigate({ screen: 'access' });
}

export function startAdding(adding: Holder['kind']): void {
  useAccessState.setState({ tab: 'people', adding });
  navigate({ screen: 'access' });
}

/** Opens the matrix on every command, and on the columns that this search finds. */
export function showCommandsOf(holderSearch: string): void {
  clearFilters();
  useAccessState.setState({ tab: 'commands', holderSearch });
}

export function showFlagged(): void {
  useAccessState.setState({ tab: 'people', holderFilter: 'flagged', holderSearch: '', selected: null });
  navigate({ screen: 'access' });
}

export function clearFilters(): void {
  useAccessState.setState({
    commandSearch: '',
    commandFilter: 'allCommands',
    holderSearch: '',
    holderFilter: 'everyone',
  });
  navigate({ viewAsUserId: null });
}
