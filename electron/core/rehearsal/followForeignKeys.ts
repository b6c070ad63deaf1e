import { uniqBy } from 'es-toolkit';
import type { ForeignKey } from '../schema/foreignKeys.ts';
import { type Cell, hasKeys, type TypedColumn } from '../sql/cells.ts';
import { BATCH_ROWS, type StatementResult } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { Halt } from '../sql/session.ts';
import type { WriteStatement } from '../sql/writeStatement.ts';
import { type ChangeBatch, netChanges, type Values } from '../writes/net.ts';
import type { PartHandle } from '../writes/parts.ts';
import { Obstacle } from './obstacle.ts';

/** Rehearses one more statement, which sees the earlier ones' rows. */
type Send = (sql: string) => Promise<StatementResult>;

/** The values that these rows have in a key's columns, and those columns under the other table's names. */
function keysIn(batch: ChangeBatch, rows: readonly Values[], own: readonly string[], other: readonly string[]) {
  if (rows.some((row) => own.some((name) => !(name in row))))
    throw new Obstacle(`it changes a part of a foreign key of ${batch.table}`);
  const cells = rows.map((row): Cell[] => own.map((name) => row[name] ?? null));
  const columns = own.map(
    (name, at): TypedColumn => ({
      ...(batch.columns.find((column) => column.name === name) as TypedColumn),
      name: other[at] ?? '',
    }),
  );
  return {
    keys: uniqBy(
      cells.filter((key) => !key.includes(null)),
      (key) => JSON.stringify(key),
    ),
    columns,
  };
}

function refuse(write: WriteStatement, why: string): never {
  if (write.tokens.slice(0, 3).some(({ text }) => text.toUpperCase() === 'IGNORE'))
    throw new Obstacle('it writes with IGNORE past a foreign key');
  throw new Halt('module_refused', `A foreign key would refuse this: ${why}`);
}

async function requireParents(write: WriteStatement, batch: ChangeBatch, key: ForeignKey, send: Send): Promise<void> {
  const written = batch.changes.flatMap(({ before, after }) =>
    after && key.childColumns.some((name) => before?.[name] !== after[name]) ? [after] : [],
  );
  const { keys, columns } = keysIn(batch, written, key.childColumns, key.parentColumns);
  if (keys.length === 0) return;
  const { rows } = await send(
    `SELECT DISTINCT ${key.parentColumns.map(quoted)} FROM ${quoted(key.parent)} WHERE ${hasKeys(key.parent, columns, keys)}`,
  );
  if (rows.count >= keys.length) return;
  // Two texts may be one key to the server.
  if (rows.count > 0 && columns.some(({ kind }) => kind !== 'integer'))
    throw new Obstacle(`it cannot be told whether ${key.parent} has every row that ${key.child} would refer to`);
  refuse(write, `${key.child}.${key.childColumns} would name a row that ${key.parent} does not have`);
}

async function passOn(write: WriteStatement, batch: ChangeBatch, key: ForeignKey, send: Send): Promise<void> {
  const gone = batch.changes.flatMap(({ before, after }) =>
    before && (!after || key.parentColumns.some((name) => before[name] !== after[name])) ? [before] : [],
  );
  const { keys, columns } = keysIn(batch, gone, key.parentColumns, key.childColumns);
  if (keys.length === 0) return;
  const [child, referring] = [quoted(key.child), hasKeys(key.child, columns, keys)];
  if ((await send(`SELECT 1 FROM ${child} WHERE ${referring} LIMIT 1`)).rows.count === 0) return;
  const rule = write.verb === 'delete' ? key.onDelete : key.onUpdate;
  if (write.verb !== 'delete' && /CASCADE|SET/.test(rule))
    throw new Obstacle(`it renumbers rows of ${key.parent} that ${key.child} refers to`);
  if (rule === 'CASCADE') await send(`DELETE FROM ${child} WHERE ${referring}`);
  else if (rule === 'SET NULL')
    await send(`UPDATE ${child} SET ${key.childColumns.map((name) => `${quoted(name)} = NULL`)} WHERE ${referring}`);
  else refuse(write, `rows of ${key.child} still refer to a row of ${key.parent}`);
}

/** These remove a parent's rows even where they put the same back, which no part shows. */
export function requireFollowable(write: WriteStatement, table: string, keys: readonly ForeignKey[]): void {
  const child = keys.find(({ parent }) => parent === table)?.child;
  if (child && (write.verb === 'truncate' || (write.verb === 'insert' && write.replaces)))
    throw new Obstacle(`it empties or replaces rows of ${table}, which ${child} refers to by a foreign key`);
}

/** A copy has no foreign keys, so their checks and cascades are played after each statement, from the parts that it wrote. */
export async function followForeignKeys(
  write: WriteStatement,
  parts: readonly PartHandle[],
  keys: readonly ForeignKey[],
  send: Send,
): Promise<void> {
  const linked = parts.filter(({ table }) => keys.some(({ parent, child }) => table === parent || table === child));
  if (linked.length === 0 || (await send('SELECT @@foreign_key_checks')).rows.first[0] === '0') return;
  for await (const batch of netChanges(linked, BATCH_ROWS))
    for (const key of keys) {
      if (key.child === batch.table) await requireParents(write, batch, key, send);
      if (key.parent === batch.table) await passOn(write, batch, key, send);
    }
}
