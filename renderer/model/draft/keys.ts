import type { KeyboardEvent } from 'react';
import { notify } from '../../platform/notify.tsx';
import { isPressed } from '../actions.ts';
import { isInSight, stepDraft, useDraft } from './draftState.ts';
import { t } from './messages.ts';

/** A key does not change what is out of sight: it names that step, and offers a button. */
export function stepByKey(direction: 'undo' | 'redo', showsDraft = true): void {
  const step = useDraft.getState()[direction].at(-1);
  if (!step) return;
  const run = (): unknown => stepDraft(direction);
  if (showsDraft && isInSight(step)) run();
  else notify(t(`ask_${direction}`, { step: step.label }), { tone: 'info', action: { label: t(direction), run } });
}

/** Typing here goes straight into the draft, so undo is the draft's and not the input's own. */
export function undoInDraft({ nativeEvent: event }: KeyboardEvent): void {
  const isRedo = isPressed(event, '$mod+Shift+KeyZ') || isPressed(event, '$mod+KeyY');
  if (!isRedo && !isPressed(event, '$mod+KeyZ')) return;
  event.preventDefault();
  stepByKey(isRedo ? 'redo' : 'undo');
}
