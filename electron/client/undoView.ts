import type { UndoResult } from '../../shared/api/undo.ts';
import { changesView, effectsView, TRIGGERS_DOUBT } from '../../shared/call/agentView.ts';
import { sendsOf, withoutSends } from '../../shared/web/requests.ts';
import { isUnchanged } from '../../shared/writes/changes.ts';
import { conflictForAgent } from '../../shared/writes/forAgent.ts';
import { hasUnseenTriggers, withoutUnseenTriggers } from '../../shared/writes/unseenTriggers.ts';

const SHOWN_CONFLICTS = 10;

export function undoMessage({ state, conflictCount, changes, waiting, things, callsNotKept }: UndoResult): string {
  if (waiting) return `${waiting.message}.`;
  if (state === 'conflicts') return `Nothing was undone: ${conflictCount} change(s) conflict with later work.`;
  const left = [
    conflictCount > 0 && ` ${conflictCount} change(s) conflict with later work, and stay as they are.`,
    things?.unchosen && ` ${things.unchosen} other thing(s) stay, and can be undone later.`,
    callsNotKept && ` ${callsNotKept} call(s) stay, since their rows are no longer kept.`,
  ]
    .filter(Boolean)
    .join('');
  const sends = sendsOf(changes);
  const sent = sends.length > 0 ? ` What was sent cannot be taken back: ${sends.join(', ')}.` : '';
  if (state === 'rehearsed') return `This was a rehearsal: nothing was written.${left}${sent}`;
  const { unrecorded, ...recorded } = withoutUnseenTriggers(withoutSends(changes));
  const doubt = hasUnseenTriggers(changes) ? ` ${TRIGGERS_DOUBT}` : '';
  const unknown = (unrecorded ? ` What has no record stays as it is: ${unrecorded.join(', ')}.` : '') + sent;
  if (!isUnchanged(recorded)) return `${left || unknown ? 'Undone in part.' : 'Undone.'}${left}${unknown}${doubt}`;
  if (conflictCount === 0 && things?.unchosen) return 'Nothing was undone. The chosen things are already as they were.';
  return `Nothing was undone.${left + unknown || ' All that the call wrote is already as it was before.'}`;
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
    ...(state === 'rehearsed' && { rehearsed: changesView(withoutSends(changes)) }),
    ...(conflictCount > 0 && {
      conflicts: { count: conflictCount, head: conflicts.slice(0, SHOWN_CONFLICTS).map(conflictForAgent) },
    }),
  };
}
