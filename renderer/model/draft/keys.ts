import type { KeyboardEvent } from 'react';
import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { stepDraft } from './draftState.ts';

export function isPressed(event: KeyboardEvent, shortcut = ''): boolean {
  return shortcut !== '' && parseKeybinding(shortcut).some((press) => matchKeyBindingPress(event.nativeEvent, press));
}

/** Typing here goes straight into the draft, so undo is the draft's and not the input's own. */
export function undoInDraft(event: KeyboardEvent): void {
  const isRedo = isPressed(event, '$mod+Shift+KeyZ') || isPressed(event, '$mod+KeyY');
  if (!isRedo && !isPressed(event, '$mod+KeyZ')) return;
  event.preventDefault();
  stepDraft(isRedo ? 'redo' : 'undo');
}
