import type { UndoResult } from '../../shared/api/undo.ts';
import { changesView, effectsView } from '../../shared/call/agentView.ts';
import { conflictForAgent } from '../../shared/writes/forAgent.ts';

const SHOWN_CONFLICTS = 10;

export function undoMessage({ state, conflictCount, waiting }: UndoResult): string {
  if (waiting) return `${waiting.message}.`;
  if (state === 'conflicts') return `Nothing was undone: ${conflictCount} change(s) conflict with later work.`;
  const left = conflictCount > 0 ? ` ${conflictCount} change(s) conflict with later work, and stay as they are.` : '';
  return (state === 'done' ? 'Undone.' : 'This was a rehearsal: nothing was written.') + left;
}

/** The answer of `tool_undo` and of `toolroom undo --json`. */
export function undoView(undo: UndoResult): object {
  const { state, calls, changes, conflictCount, conflicts, written, waiting, warning } = undo;
  const next = state === 'conflicts' ? ' A person decides that in Toolroom, under Activity.' : '';
  return {
    result: state === 'done' || state === 'rehearsed',
    message: undoMessage(undo) + next,
    calls,
    ...effectsView({ written, waiting, afterWriteError: warning }),
    ...(state === 'rehearsed' && { rehearsed: changesView(changes) }),
    ...(conflictCount > 0 && {
      conflicts: { count: conflictCount, head: conflicts.slice(0, SHOWN_CONFLICTS).map(conflictForAgent) },
    }),
  };
}
