import { type RefObject, useEffect } from 'react';
import { create } from 'zustand';
import { type AnyRow, findRow, rowKey } from '../../../shared/registry/changeSet.ts';
import { ancestorsOf } from '../../../shared/registry/registryEdits.ts';
import { type RegistryTable, TABLES } from '../../../shared/registry/tables.ts';
import { persisted } from '../../platform/persisted.ts';
import { navigate, useNavigation } from '../navigation.ts';
import { shownRegistry } from './registry.ts';

/** The id of the list entry that gathers rows whose parent is gone. No stored row has it. */
export const ORPHANS = 0;

const useFocusRequest = create<{ key: string | null }>(() => ({ key: null }));

/** Counts the rows revealed, so that a list can drop a filter that hides one. */
export const useRevealCount = create(() => 0);

/** What Memory and Repository have open. `ownerId` is as a note's. */
type Selection = { sectionId: number | null; ownerId: number; noteId: number | null };

export const useSelection = persisted<Selection>('selection', { sectionId: null, ownerId: 0, noteId: null });

function markRevealed(table: RegistryTable, id: number, focus: boolean): void {
  useRevealCount.setState((count) => count + 1);
  if (focus) useFocusRequest.setState({ key: rowKey(table, id) });
}

/** Opens a row's screen on it. With `focus`, the cursor goes into its name. */
export function reveal(table: RegistryTable, id: number, { focus = false } = {}): void {
  const registry = shownRegistry();
  const row = findRow(registry, table, id);
  if (!row) return;
  const line = [{ table, row }, ...ancestorsOf(registry, { table, row })];
  const nearest = (wanted: RegistryTable): number => line.find((one) => one.table === wanted)?.row.id ?? ORPHANS;
  if (TABLES[table].family === 'repository') {
    useSelection.setState({ sectionId: nearest('sections') });
    navigate({ screen: 'repository' });
  } else {
    const commandId = table === 'nodes' ? null : nearest('commands');
    navigate({ screen: 'tools', tab: 'commands', toolId: nearest('nodes'), commandId });
  }
  markRevealed(table, id, focus);
}

/** The same for a note, which the registry does not hold. */
export function revealNote({ id, ownerId }: AnyRow, { focus = false } = {}): void {
  useSelection.setState({ ownerId: Number(ownerId), noteId: id });
  navigate({ screen: 'memory' });
  markRevealed('notes', id, focus);
}

/** Keeps new rows open under the ids that a save gave them. */
export function followNewIds(newIds: Readonly<Record<string, number>>): void {
  const savedId = (table: RegistryTable, id: number | null): number | null => newIds[rowKey(table, id ?? 0)] ?? id;
  const [{ toolId, commandId }, { sectionId, noteId }] = [useNavigation.getState(), useSelection.getState()];
  navigate({ toolId: savedId('nodes', toolId), commandId: savedId('commands', commandId) });
  useSelection.setState({ sectionId: savedId('sections', sectionId), noteId: savedId('notes', noteId) });
}

/** Gives a row's name input the cursor when `reveal` asks for it. */
export function useRevealedFocus(table: RegistryTable, id: number, input: RefObject<HTMLInputElement | null>): void {
  const isWanted = useFocusRequest(({ key }) => key === rowKey(table, id));
  useEffect(() => {
    if (!isWanted) return;
    input.current?.focus();
    input.current?.select();
    useFocusRequest.setState({ key: null });
  }, [isWanted, input]);
}
