import type { RowChange } from '../../../shared/registry/changeSet.ts';
import { persisted } from '../../platform/persisted.ts';
import { useNavigation } from '../navigation.ts';
import { type DraftStep, swapsBetween, withSwaps } from './draftSteps.ts';

type Draft = {
  rows: RowChange[];
  undo: DraftStep[];
  redo: DraftStep[];
  /** What the person wrote about these changes for the history. */
  note: string;
  /** Set once these very rows have been sent, so that a save whose answer was lost can be recognised. */
  token: string | null;
};

const EMPTY: Draft = { rows: [], undo: [], redo: [], note: '', token: null };
const KEPT_STEPS = 200;
// The whole draft is written out on every keystroke, so old steps must not make it heavy.
const KEPT_SWAPS = 10_000;
const TYPING_PAUSE_MS = 1500;

export const useDraft = persisted<Draft>('draft', EMPTY, { isShared: true });

let typing: { place: string; at: number } | undefined;
let isSavedSince = false;

/** Something that is no part of the draft was saved, so Ctrl+Z is likely meant for that. */
export function noteSavedAtOnce(): void {
  isSavedSince = true;
}

/** Whether the step is the last thing that the person did, on the screen that they see. */
export function isInSight(step: DraftStep): boolean {
  return !isSavedSince && step.screen === useNavigation.getState().screen;
}

function newest(steps: readonly DraftStep[]): DraftStep[] {
  let swaps = 0;
  const tooOld = steps.findLastIndex((step, index) => {
    swaps += step.swaps.length;
    return index < steps.length - 1 && (swaps > KEPT_SWAPS || steps.length - index > KEPT_STEPS);
  });
  return steps.slice(tooOld + 1);
}

/** Replaces the draft's changes as one step. Keystrokes in one `typingIn` place are undone together. */
export function setDraftRows(label: string, rows: RowChange[], typingIn?: string): void {
  const draft = useDraft.getState();
  const swaps = swapsBetween(rows, draft.rows);
  if (swaps.length === 0) return;
  const isSameStep = typingIn !== undefined && typing?.place === typingIn && Date.now() - typing.at < TYPING_PAUSE_MS;
  typing = typingIn === undefined ? undefined : { place: typingIn, at: Date.now() };
  isSavedSince = false;
  useDraft.setState({
    rows,
    undo: isSameStep ? draft.undo : newest([...draft.undo, { label, swaps, screen: useNavigation.getState().screen }]),
    redo: [],
    token: null,
  });
}

/** Undoes or redoes one step, and returns its label. */
export function stepDraft(direction: 'undo' | 'redo'): string | undefined {
  const draft = useDraft.getState();
  const step = draft[direction].at(-1);
  if (!step) return undefined;
  typing = undefined;
  isSavedSince = false;
  const rows = withSwaps(draft.rows, step.swaps);
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  useDraft.setState({
    rows,
    token: null,
    [direction]: draft[direction].slice(0, -1),
    [opposite]: [...draft[opposite], { ...step, swaps: swapsBetween(rows, draft.rows) }],
  });
  return step.label;
}

/** For after a save of `saved`: from then on the history takes those back. What another tab changed meanwhile stays. */
export function clearDraft(saved: readonly RowChange[] = useDraft.getState().rows): void {
  const sent = new Set(saved.map((change) => JSON.stringify(change)));
  typing = undefined;
  useDraft.setState(({ rows }) => ({ ...EMPTY, rows: rows.filter((change) => !sent.has(JSON.stringify(change))) }));
}
