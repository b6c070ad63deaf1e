import { pick } from 'es-toolkit';
import {
  type AnyRow,
  changedKeys,
  changeKey,
  changeOf,
  parentKey,
  type RowChange,
  setValues,
} from '../../../shared/registry/changeSet.ts';
import type { Grant, Registry } from '../../../shared/registry/registry.ts';
import { childrenOf, grantIdentity } from '../../../shared/registry/registryEdits.ts';
import { withoutMoveInto } from '../../../shared/registry/takeBack.ts';
import { groupBy } from '../../../shared/registry/tree.ts';

/** One undo or redo: the changes to put in place, by row, where null takes a row's change away. `screen` is where it was made. */
export type DraftStep = { label: string; swaps: [key: string, change: RowChange | null][]; screen?: string };

/** One change of a row followed by another, as one. Null where they cancel out. */
function compose(first: RowChange | undefined, second: RowChange): RowChange | null {
  if (first && !first.after && second.before) return first;
  // A value keeps the `before` of its first edit, since conflicts are judged by what the person saw then.
  const before: AnyRow | null = !first
    ? second.before
    : first.before && {
        ...(second.before ?? first.before),
        ...pick(first.before as AnyRow, Object.keys(setValues(first))),
        id: first.before.id,
      };
  const cancelsOut = second.after ? changedKeys(before, second.after).length === 0 : !before;
  return cancelsOut ? null : changeOf(second.table, before, second.after);
}

/**
 * Records on each new deletion the edits that it replaces, so that restoring the row brings them back. An unsaved row
 * has no deletion of its own, so it is recorded on the nearest saved row above it.
 */
function rememberDeleted(
  earlier: ReadonlyMap<string, RowChange>,
  changes: Map<string, RowChange>,
  edits: readonly RowChange[],
): void {
  const deleted = new Map(edits.filter(({ after }) => !after).map((edit) => [changeKey(edit), edit]));
  const isUnsaved = (key: string): boolean => earlier.get(key)?.before === null;
  const replaced = new Map<string, RowChange[]>();
  const neverSaved = new Set<string>();
  for (const key of deleted.keys()) {
    const change = earlier.get(key);
    if (!change?.after) continue;
    let savedAbove = deleted.get(key);
    for (let steps = deleted.size; savedAbove && isUnsaved(changeKey(savedAbove)); steps--)
      savedAbove = steps > 0 ? deleted.get(parentKey(savedAbove)) : undefined;
    if (savedAbove) replaced.set(changeKey(savedAbove), [...(replaced.get(changeKey(savedAbove)) ?? []), change]);
    else neverSaved.add(key);
  }
  for (const [key, edit] of deleted) {
    const deletion = changes.get(key);
    if (!deletion || deletion === earlier.get(key)) continue;
    const isChosen = !deleted.has(parentKey(edit)) || neverSaved.has(parentKey(edit));
    changes.set(key, {
      ...deletion,
      ...(isChosen && { isChosen }),
      ...(replaced.has(key) && { replaced: replaced.get(key) }),
    });
  }
  for (const [key, change] of earlier) {
    // What was deleted before its parent does not return with it.
    const lastSeen = change.replaced?.find(({ before }) => before) ?? change;
    if (!change.after && deleted.has(parentKey(lastSeen))) changes.set(key, { ...change, isChosen: true });
  }
  if (neverSaved.size === 0) return;
  for (const [key, change] of changes)
    if (change.replaced) changes.set(key, withoutMoveInto(change, neverSaved)[0] ?? change);
}

/** The draft's changes with these edits made on top. */
export function withEdits(saved: Registry, rows: readonly RowChange[], edits: readonly RowChange[]): RowChange[] {
  const earlier = new Map(rows.map((change) => [changeKey(change), change]));
  const changes = new Map(earlier);
  const revoked = groupBy(
    rows,
    ({ table, before, after }) => table === 'grants' && before && !after && grantIdentity(before),
  );
  const isStored = (grant: Grant): boolean =>
    childrenOf(saved, 'grants', grant.commandId).some((one) => grantIdentity(one) === grantIdentity(grant));
  for (const edit of edits) {
    const granted = edit.table === 'grants' && !edit.before ? edit.after : null;
    const revocations = (granted && revoked.get(grantIdentity(granted))) ?? [];
    for (const change of revocations) changes.delete(changeKey(change));
    // Granting again what the draft revokes is no change at all, unless a colleague has revoked it too.
    if (granted && revocations.length > 0 && isStored(granted)) continue;
    const composed = compose(changes.get(changeKey(edit)), edit);
    if (composed) changes.set(changeKey(edit), composed);
    else changes.delete(changeKey(edit));
  }
  rememberDeleted(earlier, changes, edits);
  return [...changes.values()];
}

/** The swaps that turn one draft into another. */
export function swapsBetween(from: readonly RowChange[], to: readonly RowChange[]): DraftStep['swaps'] {
  const left = new Map(from.map((change) => [changeKey(change), change]));
  const swaps: DraftStep['swaps'] = [];
  for (const change of to) {
    const key = changeKey(change);
    if (left.get(key) !== change) swaps.push([key, change]);
    left.delete(key);
  }
  for (const key of left.keys()) swaps.push([key, null]);
  return swaps;
}

export function withSwaps(rows: readonly RowChange[], swaps: DraftStep['swaps']): RowChange[] {
  const changes = new Map<string, RowChange | null>([...rows.map((one) => [changeKey(one), one] as const), ...swaps]);
  return [...changes.values()].filter((change) => change !== null);
}

/** The changes as the store takes them. */
export function toSend(rows: readonly RowChange[]): RowChange[] {
  return rows.map(({ table, before, after }) => changeOf(table, before, after));
}
