import { createContext } from 'react';
import { create } from 'zustand';
import type { Input } from '../../../shared/api/index.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { navigate } from '../../model/navigation.ts';
import type { Tense } from './describe.ts';

/** `name` is that of the one thing in `only`. */
export type UndoQuestion = Pick<Input<'undo.run'>, 'of' | 'only'> & { name?: string; onDone?(): void };

type Dialogs = {
  undo?: UndoQuestion;
  history?: ThingId;
  /** The text that the search for a thing starts with. */
  finding?: string;
};

/** An undo and a thing's history lead to each other, so either may lie over the other. */
export const useChangeDialogs = create<Dialogs>(() => ({}));

/** How the changes that are shown inside are told. */
export const TenseContext = createContext<Tense>('');

/** The request that is open in Waiting. */
export const useChosenRequest = create<{ id?: number }>(() => ({}));

export function askToUndo(of: UndoQuestion['of'], rest?: Omit<UndoQuestion, 'of'>): void {
  useChangeDialogs.setState({ undo: { of, ...rest } });
}

export function showHistory({ table, id }: ThingId): void {
  useChangeDialogs.setState({ history: { table, id } });
}

export function findThing(finding = ''): void {
  useChangeDialogs.setState({ finding });
}

export function closeChangeDialogs(): void {
  useChangeDialogs.setState({}, true);
}

export function showRequest(id: number): void {
  useChosenRequest.setState({ id });
  navigate({ screen: 'approvals' });
}
