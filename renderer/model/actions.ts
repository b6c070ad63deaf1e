import type { LucideIcon } from 'lucide-react';
import { useEffect, useId, useRef } from 'react';
import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { create } from 'zustand';
import { dismissError, runOrNotify } from '../platform/notify.tsx';

export type Action = {
  id: string;
  label: string;
  icon?: LucideIcon;
  /** In tinykeys' notation. Name keys by code (`$mod+KeyS`), which holds in a Cyrillic layout too. */
  shortcut?: string;
  disabled?: boolean;
  run(): unknown;
};

/** Each mounted component's actions, by the component's id. */
const useOffered = create<Record<string, Action[]>>(() => ({}));

function enabled(offered: Record<string, Action[]>): Action[] {
  return Object.values(offered).flatMap((actions) => actions.filter((action) => !action.disabled));
}

/** Offers actions to Ctrl+K and binds their shortcuts while the component is mounted. The list need not be memoised. */
export function useActions(actions: Action[]): void {
  const owner = useId();
  const latest = useRef(actions);
  useEffect(() => {
    latest.current = actions;
  });
  const signature = JSON.stringify(actions.map(({ id, label, shortcut, disabled }) => [id, label, shortcut, disabled]));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the signature stands for the list, which is new on every render
  useEffect(() => {
    const offered = latest.current.map((action, index) => ({ ...action, run: () => latest.current[index]?.run() }));
    useOffered.setState({ [owner]: offered });
    return () => useOffered.setState(({ [owner]: _withdrawn, ...others }) => others, true);
  }, [owner, signature]);
}

export function useAllActions(): Action[] {
  return enabled(useOffered());
}

export async function runAction(id: string): Promise<void> {
  const action = enabled(useOffered.getState()).findLast((each) => each.id === id);
  dismissError();
  if (action) await runOrNotify(action.run);
}

export function isPressed(event: KeyboardEvent, shortcut: string | undefined): boolean {
  return !!shortcut && parseKeybinding(shortcut).some((press) => matchKeyBindingPress(event, press));
}

/** Runs the one of a list's own actions whose shortcut was pressed. False if the key is none of theirs. */
export function runListKey(actions: readonly Action[], event: KeyboardEvent): boolean {
  // A Mac's keyboard has no Delete key of its own.
  const isDelete = isPressed(event, '$mod+Backspace');
  const action = actions.find(({ shortcut }) => (isDelete ? shortcut === 'Delete' : isPressed(event, shortcut)));
  if (action && !action.disabled) void runOrNotify(action.run);
  return action !== undefined;
}

export function runShortcut(event: KeyboardEvent): void {
  // A dialog owns the keyboard, and so does an editor that has used the key.
  if (event.defaultPrevented || (event.target instanceof Element && event.target.closest('.MuiModal-root'))) return;
  const action = enabled(useOffered.getState()).findLast(({ shortcut }) => isPressed(event, shortcut));
  if (!action) return;
  const isTyping = event.target instanceof Element && event.target.matches('textarea, input:not([type="checkbox"])');
  if (isTyping && /Key[ACVXYZ]$|^(Delete|Backspace)$/.test(action.shortcut ?? '')) return;
  event.preventDefault();
  void runAction(action.id);
}
