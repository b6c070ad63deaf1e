import { create } from 'zustand';
import type { RowAddress, UndoSubject } from './queries.ts';

/** What `ChangeDialogs` shows. A row's history may lie over an undo, and starts empty when no row is named. */
export const useChangeDialogs = create<{ undo?: UndoSubject; row?: Partial<RowAddress> }>(() => ({}));

export function askToUndo(undo: UndoSubject): void {
  useChangeDialogs.setState({ undo });
}

export function showRowHistory(row: Partial<RowAddress> = {}): void {
  useChangeDialogs.setState({ row });
}
