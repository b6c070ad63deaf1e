import type { KeyboardEvent } from 'react';
import { isPressed } from '../actions.ts';
import { stepDraft } from './draftState.ts';

/** Typing here goes straight into the draft, so undo is the draft's and not the input's own. */
export function undoInDraft({ nativeEvent: event }: KeyboardEvent): void {
  const isRedo = isPressed(event, '$mod+Shift+KeyZ') || isPressed(event, '$mod+KeyY');
  if (!isRedo && !isPressed(event, '$mod+KeyZ')) return;
  event.preventDefault();
  stepDraft(isRedo ? 'redo' : 'undo');
}
