import { groupBy } from '../../../shared/registry/tree.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { Grouped } from '../things/groupByThings.ts';
import { netChanges, netOf, type RowChange, type Values } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { rowName } from '../writes/things.ts';
import type { Move } from './plan.ts';
import { moveIn, placeColumn } from './planValues.ts';
import type { Restoring } from './restore.ts';
import type { Restorable } from './wayBack.ts';

/** Part by part, since a row that ended at the number it began with may still have passed a neighbour. */
async function* changesIn(parts: readonly PartHandle[]): AsyncGenerator<RowChange> {
  for (const part of parts) for await (const { changes } of netOf([part])) yield* changes;
}

/** Every move that the calls made in a tree or a list, by `rowName`, with its fate if this undo leaves it out. */
export async function readAllMoves(
  { catalog }: Restoring,
  { parts, wholeParts = [], notes }: Pick<Restorable, 'parts' | 'wholeParts' | 'notes'>,
): Promise<Map<string, Move>> {
  const moves = new Map<string, Move>();
  for (const [table, whole] of groupBy(wholeParts, (part) => part.table)) {
    const shape = await catalog.shapeOf({ table });
    const place = shape && placeColumn(shape, notes);
    if (!place) continue;
    const [inForce, added] = [new Set<string>(), new Set<string>()];
    for await (const { id } of changesIn(parts.filter((part) => part.table === table))) inForce.add(id);
    for await (const change of changesIn(whole)) {
      const [name, move] = [rowName(table, change.id), moveIn(change, place)];
      if (!change.before) added.add(change.id);
      if (!move || added.has(change.id)) continue;
      const { before } = moves.get(name) ?? move;
      const stays = inForce.has(change.id) || before === move.after;
      moves.set(name, { before, after: move.after, fate: stays ? 'stays' : 'isBack' });
    }
  }
  return moves;
}

/** The rows that an undo has `written` back to what they were, chosen or not, as a moved node's neighbours are with it. */
export async function* renumberedBack(grouped: Grouped, written: readonly PartHandle[]): AsyncGenerator<string> {
  const left = new Map<string, Values | null>();
  for await (const { table, changes } of netChanges(written, BATCH_ROWS))
    for (const { id, before, after } of changes) if (before) left.set(rowName(table, id), after);
  for await (const { table, changes } of grouped.batches())
    for (const { id, before, after, copies } of changes) {
      const now = left.get(rowName(table, id));
      if (now && before && after && !copies && Object.keys(before).every((name) => now[name] === before[name]))
        yield rowName(table, id);
    }
}
