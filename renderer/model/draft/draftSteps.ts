import { pick } from 'es-toolkit';
import {
  type AnyRow,
  changedKeys,
  changeKey,
  changeOf,
  type RowChange,
  setValues,
} from '../../../shared/registry/changeSet.ts';
import { grantIdentity } from '../../../shared/registry/registryEdits.ts';

/** One undo or redo: the changes to put in place, by row, where null takes a row's change away. */
export type Step = { label: string; swaps: [key: string, change: RowChange | null][] };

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
  const isVoid = second.after ? changedKeys(before, second.after).length === 0 : !before;
  return isVoid ? null : changeOf(second.table, before, second.after);
}

/** The draft's changes with these edits made on top. */
export function withEdits(rows: readonly RowChange[], edits: readonly RowChange[]): RowChange[] {
  const changes = new Map(rows.map((change) => [changeKey(change), change]));
  const revoked = new Map<string, string>();
  for (const [key, change] of changes)
    if (change.table === 'grants' && change.before && !change.after) revoked.set(grantIdentity(change.before), key);
  for (const edit of edits) {
    // Granting again what the draft revokes is no change at all.
    const regranted = edit.table === 'grants' && !edit.before && edit.after && revoked.get(grantIdentity(edit.after));
    const key = regranted || changeKey(edit);
    const composed = regranted ? null : compose(changes.get(key), edit);
    if (composed) changes.set(key, composed);
    else changes.delete(key);
  }
  return [...changes.values()];
}

/** The swaps that turn one draft into another. */
export function swapsBetween(from: readonly RowChange[], to: readonly RowChange[]): Step['swaps'] {
  const left = new Map(from.map((change) => [changeKey(change), change]));
  const swaps: Step['swaps'] = [];
  for (const change of to) {
    const key = changeKey(change);
    if (left.get(key) !== change) swaps.push([key, change]);
    left.delete(key);
  }
  for (const key of left.keys()) swaps.push([key, null]);
  return swaps;
}

export function withSwaps(rows: readonly RowChange[], swaps: Step['swaps']): RowChange[] {
  const changes = new Map<string, RowChange | null>([...rows.map((one) => [changeKey(one), one] as const), ...swaps]);
  return [...changes.values()].filter((change) => change !== null);
}
