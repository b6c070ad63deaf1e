import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { Stage } from '../sql/stage.ts';
import type { UniqueKey } from '../sql/tableShape.ts';
import { idOf } from '../writes/net.ts';
import { layoutOf } from '../writes/targets.ts';
import { isAddition, isRemoval, type Reversal, type TablePlan, type UndoPlan } from './plan.ts';

function sets({ now, wanted }: Reversal, unique: UniqueKey): boolean {
  return now !== null && unique.some(({ column }) => wanted?.[column.name] !== undefined);
}

/** Blocks each row whose unique value another row has taken, unless that row gives it up in the same undo. */
export async function planKeys(connection: ModuleConnection, plan: UndoPlan, table: TablePlan): Promise<void> {
  const { shape } = table;
  const { columns, keyLength } = layoutOf(shape);
  table.displaced.clear();
  // Whole numbers have no other spelling, so such a key was checked when the rows were read.
  for (const unique of shape.uniques.filter((_, at) => at > 0 || shape.key.some(({ kind }) => kind !== 'integer'))) {
    const own = unique.map(({ column }) => column);
    const leaving = new Map<string, boolean>();
    for (const reversal of table.eachReversal())
      if (isRemoval(reversal) || (!reversal.copies && sets(reversal, unique)))
        leaving.set(reversal.id, isRemoval(reversal));
    for (const reversals of table.reversals()) {
      const claiming = reversals.filter(
        (reversal) => isAddition(reversal) || (!reversal.copies && sets(reversal, unique)),
      );
      if (claiming.length === 0) continue;
      await using stage = await Stage.create(connection, { shape, alias: shape.name }, own);
      await stage.add(
        own,
        claiming.map(({ now, wanted }) => own.map(({ name }) => ({ ...now, ...wanted })[name] ?? null)),
      );
      for (const [place, ...row] of await stage.collisions(unique, columns)) {
        const [reversal, holder] = [claiming[Number(place) - 1] as Reversal, idOf(row, keyLength)];
        if (holder === reversal.id) continue;
        if (!leaving.has(holder)) plan.block(table, reversal, 'taken');
        else if (!leaving.get(holder) && !isAddition(reversal)) table.displaced.add(holder);
      }
    }
  }
}
