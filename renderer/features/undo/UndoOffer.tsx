import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isUndoable, UndoButton, UndoneMark } from './CallMarks.tsx';
import { entryQuery } from './queries.ts';

/** Offers to undo a call that has just run, until somebody has. */
export function UndoOffer({ call }: { call: number }): ReactNode {
  const entry = useQuery(entryQuery(call)).data;
  return entry && !isUndoable(entry) ? (
    <UndoneMark entry={entry} />
  ) : (
    <UndoButton call={call} isRest={entry?.partlyUndone !== undefined} />
  );
}
