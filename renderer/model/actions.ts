import type { LucideIcon } from 'lucide-react';
import { useEffect, useId, useRef } from 'react';
import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { create } from 'zustand';
import { dismissError, notifyError } from '../platform/notify.tsx';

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
  const outline = JSON.stringify(actions.map(({ id, label, shortcut, disabled }) => [id, label, shortcut, disabled]));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the outline stands for the list, which is new on every render
  useEffect(() => {
    const offered = latest.current.map((action, index) => ({ ...action, run: () => latest.current[index]?.run() }));
    useOffered.setState({ [owner]: offered });
    return () => useOffered.setState(({ [owner]: _withdrawn, ...others }) => others, true);
  }, [owner, outline]);
}

export function useAllActions(): Action[] {
  return enabled(useOffered());
}

export async function runAction(id: string): Promise<void> {
  const action = enabled(useOffered.getState()).findLast((each) => each.id === id);
  dismissError();
  try {
    await action?.run();
  } catch (error) {
    notifyError(error);
  }
}

export function runShortcut(event: KeyboardEvent): void {
  // A dialog owns the keyboard, and so does an editor that has used the key.
  if (event.defaultPrevented || (event.target instanceof Element && event.target.closest('.MuiModal-root'))) return;
  const action = enabled(useOffered.getState()).findLast(
    ({ shortcut }) => shortcut && parseKeybinding(shortcut).some((press) => matchKeyBindingPress(event, press)),
  );
  if (!action) return;
  const isTyping = event.target instanceof Element && event.target.matches('textarea, input:not([type="checkbox"])');
  if (isTyping && /Key[ACVXYZ]$|^(Delete|Backspace)$/.test(action.shortcut ?? '')) return;
  event.preventDefault();
  void runAction(action.id);
}
