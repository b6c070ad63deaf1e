import { type RefObject, useEffect } from 'react';
import { create } from 'zustand';
import { findRow, type RegistryTable, rowKey } from '../../../shared/registry/changeSet.ts';
import { ancestorsOf } from '../../../shared/registry/registryEdits.ts';
import { navigate } from '../navigation.ts';
import { shownRegistry } from './registry.ts';

/** The id of the list entry that gathers rows whose parent is gone. No stored row has it. */
export const ORPHANS = 0;

const useWanted = create<{ key: string | null }>(() => ({ key: null }));

/** Counts the rows revealed, so that a list can drop a filter that hides one. */
export const useRevealCount = create(() => 0);

/** Opens the Tools screen on a row. With `focus`, the cursor goes into its name. */
export function reveal(table: RegistryTable, id: number, { focus = false } = {}): void {
  const registry = shownRegistry();
  const row = findRow(registry, table, id);
  if (!row) return;
  const line = [{ table, row }, ...ancestorsOf(registry, { table, row })];
  const nearest = (wanted: RegistryTable): number => line.find((one) => one.table === wanted)?.row.id ?? ORPHANS;
  const commandId = table === 'nodes' ? null : nearest('commands');
  navigate({ screen: 'tools', tab: 'commands', toolId: nearest('nodes'), commandId });
  useRevealCount.setState((count) => count + 1);
  if (focus) useWanted.setState({ key: rowKey(table, id) });
}

/** Gives a row's name input the cursor when `reveal` asks for it. */
export function useRevealedFocus(table: RegistryTable, id: number, input: RefObject<HTMLInputElement | null>): void {
  const isWanted = useWanted(({ key }) => key === rowKey(table, id));
  useEffect(() => {
    if (!isWanted) return;
    input.current?.focus();
    input.current?.select();
    useWanted.setState({ key: null });
  }, [isWanted, input]);
}
