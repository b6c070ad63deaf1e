import { Refusal } from '../../../shared/util/refusal.ts';
import { type Queryable, sql, table } from './sql.ts';
import { say } from './wordings.ts';

/** A MyISAM table that the database died in may read short without an error, and MySQL does not repair it by itself. */
export async function repairCrashed(db: Queryable, names: readonly string[]): Promise<void> {
  type Remark = { Msg_text: string };
  const isOk = (remark: Remark | undefined): boolean => remark?.Msg_text === 'OK';
  for (const name of names) {
    // A check may end in OK with only a warning about such a table.
    if ((await db.rows<Remark>(sql`CHECK TABLE ${table(name)}`)).every(isOk)) continue;
    if (isOk((await db.rows<Remark>(sql`REPAIR TABLE ${table(name)}`)).at(-1))) continue;
    throw new Refusal('failed', say.tableDamaged(name));
  }
}
