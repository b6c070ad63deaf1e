import { identifier, list, type SqlValue, sql, table as storeTable } from '../database/sql.ts';
import { takeIds } from '../schema/ids.ts';
import { orderList, shiftInList } from '../schema/positions.ts';
import { readSchema } from '../schema/schema.ts';
import { type Scope, StoredTree } from '../schema/trees.ts';
import { bareTable, columnValues, idList, misuse, truthy, whole } from './arguments.ts';
import type { MethodGroup, ModuleCall } from './moduleCall.ts';

/** An undo must know which columns pick one tree or list, to keep it valid. */
function scopeOf(call: ModuleCall, table: unknown, scope: unknown): Scope {
  const values = columnValues(scope, '$scope');
  call.session.noteScope(bareTable(table), Object.keys(values));
  return values;
}

function treeOf(call: ModuleCall, table: unknown, scope: unknown): StoredTree {
  return new StoredTree(call.session, bareTable(table), scopeOf(call, table, scope));
}

async function copyRights(call: ModuleCall, tree: string, parentId: number, id: number): Promise<number> {
  const rights = `${tree}_right`;
  const columns = (await readSchema(call.store.db, [rights]))
    .get(rights)
    ?.filter(({ autoIncrement, generated }) => !autoIncrement && !generated)
    .map((column) => column.name);
  if (!columns || parentId === 0) return 0;
  // `self_key_right` calls it `key_id`, and `web_outside_right` may call it `outside_id`.
  const words = tree.split('_');
  const key = words.map((_, from) => `${words.slice(from).join('_')}_id`).find((name) => columns.includes(name));
  if (!key) throw misuse(`${rights} has no column ${tree}_id that names its node`);
  const rows = await call.session.rows<Record<string, SqlValue>>(
    sql`SELECT * FROM ${storeTable(rights)} WHERE ${identifier(key)} = ${parentId}`,
  );
  if (rows.length === 0) return 0;
  const firstId = columns.includes('id') ? await takeIds(call.session, rights, rows.length) : 0;
  const copies = rows.map((row, at) => {
    const copy: Record<string, SqlValue> = { ...row, id: firstId + at, [key]: id };
    return sql`(${list(columns.map((column) => copy[column] ?? null))})`;
  });
  return (
    await call.session.run(
      sql`INSERT INTO ${storeTable(rights)} (${list(columns.map(identifier))}) VALUES ${list(copies)}`,
    )
  ).affectedRows;
}

export const treeMethods = {
  SysTreeAdd: (call, table, parentId, scope) => treeOf(call, table, scope).add(whole(parentId, '$parentId')),
  SysTreeRightCopy: (call, table, parentId, id) =>
    copyRights(call, bareTable(table), whole(parentId, '$parentId'), whole(id, '$id')),
  SysTreeMove: (call, table, id, parentId, scope) =>
    treeOf(call, table, scope).move(whole(id, '$id'), whole(parentId, '$parentId')),
  SysTreeShift: (call, table, id, down, scope) => treeOf(call, table, scope).shift(whole(id, '$id'), truthy(down)),
  SysTreeDelete: (call, table, id, scope) => treeOf(call, table, scope).delete(whole(id, '$id')),
  SysTreeRepair: (call, table, scope) => treeOf(call, table, scope).repair(),
  SysPosOrder: (call, table, ids, scope) =>
    orderList(call.session, bareTable(table), idList(ids), scopeOf(call, table, scope)),
  SysPosShift: (call, table, id, down, scope) =>
    shiftInList(call.session, bareTable(table), String(id), truthy(down), scopeOf(call, table, scope)),
} satisfies MethodGroup;
