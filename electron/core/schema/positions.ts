import { chunk } from 'es-toolkit';
import { Refusal } from '../../../shared/util/refusal.ts';
import { list, matching, type Queryable, sql, table } from '../database/sql.ts';
import type { Scope } from './trees.ts';

/** A CASE is searched from its top for every row, so it is kept short. */
const ROWS_PER_STATEMENT = 300;

type Placed = { id: string; pos: number };

async function readList(db: Queryable, name: string, scope: Scope): Promise<Placed[]> {
  const rows = await db.rows<Record<string, unknown>>(
    sql`SELECT id, pos FROM ${table(name)} WHERE ${matching(scope)} ORDER BY pos, id`,
  );
  return rows.map((row) => ({ id: String(row.id), pos: Number(row.pos) }));
}

async function renumber(db: Queryable, name: string, scope: Scope, rows: readonly Placed[]): Promise<number> {
  const moved = rows.flatMap(({ id, pos }, at) => (pos === at + 1 ? [] : { id, pos: at + 1 }));
  for (const part of chunk(moved, ROWS_PER_STATEMENT)) {
    await db.run(sql`
      UPDATE ${table(name)} SET pos = CASE ${list(
        part.map(({ id, pos }) => sql`WHEN id = ${id} THEN ${pos}`),
        ' ',
      )} END
      WHERE id IN (${list(part.map(({ id }) => id))}) AND ${matching(scope)}`);
  }
  return moved.length;
}

/** Puts `ids` first and numbers the list from 1. Returns how many rows were rewritten. */
export async function orderList(db: Queryable, name: string, ids: readonly string[], scope: Scope): Promise<number> {
  const rest = new Map((await readList(db, name, scope)).map((row) => [row.id, row]));
  const front = [...new Set(ids)].map((id) => {
    const row = rest.get(id);
    if (!row) throw new Refusal('not_found', `No row [${id}] in this list of ${name}`);
    rest.delete(id);
    return row;
  });
  return renumber(db, name, scope, [...front, ...rest.values()]);
}

/** Swaps a row with its neighbour. False at the edge. */
export async function shiftInList(
  db: Queryable,
  name: string,
  id: string,
  down: boolean,
  scope: Scope,
): Promise<boolean> {
  const rows = await readList(db, name, scope);
  const from = rows.findIndex((row) => row.id === id);
  const to = from + (down ? 1 : -1);
  const [row, neighbour] = [rows[from], rows[to]];
  if (!row || !neighbour) return false;
  await renumber(db, name, scope, rows.with(from, neighbour).with(to, row));
  return true;
}
