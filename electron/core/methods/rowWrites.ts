import { setImmediate } from 'node:timers/promises';
import { range } from 'es-toolkit';
import { messageOf } from '../../../shared/util/refusal.ts';
import { literal, render } from '../sql/bind.ts';
import { BIT_TYPE } from '../sql/resultRows.ts';
import { identifier } from '../store/sql.ts';
import { many, misuse, named, scalar, text } from './arguments.ts';
import type { MethodGroup, ModuleCall } from './moduleCall.ts';
import { remember } from './statements.ts';

/** Well under the smallest `max_allowed_packet` in use. */
const STATEMENT_CHARACTERS = 250_000;
const STAGING = '`toolroom_block`';
const BLOB_FLAG = 16;

type Row = Record<string, unknown>;

/** Rows with the same keys, as the shim sends them: one list of values for each name. */
type Block = { count: number; names: string[]; columns: unknown[][] };

type ValueList = { sql: string; rows: number };

/** One table as these methods write to it. */
type Target = {
  table: string;
  column(name: string): string;
  value(name: string, value: unknown): string;
  isIndexable(name: string): boolean;
};

async function targetOf(call: ModuleCall, table: unknown): Promise<Target> {
  const name = text(table, '$table').replaceAll('`', '').trim();
  const quote = (word: string): string => render(identifier(word), call.store.db.nick);
  const fields = await call.fieldsOf(name);
  const having = (test: (field: (typeof fields)[number]) => boolean): Set<string> =>
    new Set(fields.filter(test).map((field) => field.name.toLowerCase()));
  const bits = having((field) => field.columnType === BIT_TYPE);
  const blobs = having((field) => (Number(field.flags) & BLOB_FLAG) !== 0);
  return {
    table: quote(name),
    column: (column) => quote(column.replace(/^`(.*)`$/, '$1')),
    value(column, value) {
      const bound = literal(scalar(value, column));
      // As text, 5 would be stored as the bits of the character "5".
      return bits.size > 0 && bits.has(column.toLowerCase()) ? `CAST(${bound} AS UNSIGNED)` : bound;
    },
    isIndexable: (column) => !blobs.has(column.toLowerCase()),
  };
}

function pairs(target: Target, row: Row, columns: readonly string[]): string[] {
  return columns.map((column) => `${target.column(column)} = ${target.value(column, row[column])}`);
}

function splitByKey(names: readonly string[], key: unknown): { keys: string[]; others: string[] } {
  const keys = many(key).map((column) => text(column, '$key'));
  const missing = keys.find((column) => !names.includes(column));
  if (keys.length === 0 || missing)
    throw misuse(`$key must name columns of the row${missing ? `, and the row has no [${missing}]` : ''}`);
  return { keys, others: names.filter((column) => !keys.includes(column)) };
}

/** Run before anything is written, since a block goes out in several statements. */
function requireScalars({ names, columns }: Block): void {
  names.forEach((name, at) => {
    for (const value of columns[at] ?? []) scalar(value, name);
  });
}

/** The `VALUES` lists of these rows of a block, each short enough for one statement. */
function* valueListsOf(target: Target, { names, columns }: Block, rows: Iterable<number>): Generator<ValueList> {
  let list: ValueList = { sql: '', rows: 0 };
  for (const row of rows) {
    list.sql += list.rows++ === 0 ? '(' : ',(';
    for (let at = 0; at < names.length; at++)
      list.sql += `${at === 0 ? '' : ','}${target.value(names[at] as string, columns[at]?.[row])}`;
    list.sql += ')';
    if (list.sql.length < STATEMENT_CHARACTERS) continue;
    yield list;
    list = { sql: '', rows: 0 };
  }
  if (list.rows > 0) yield list;
}

/** Sends the lists in turn, and writes each next one while the database is busy with the last. */
async function sendEach(lists: Iterator<ValueList>, send: (list: ValueList) => Promise<unknown>): Promise<void> {
  for (let next = lists.next(); !next.done; )
    [next] = await Promise.all([setImmediate().then(() => lists.next()), send(next.value)]);
}

/** Counts a MyISAM table's rows, which it keeps at hand. Undefined for a table that undoes a failed statement itself. */
async function countIfPartial(call: ModuleCall, target: Target): Promise<number | undefined> {
  const connection = await call.session.connect();
  const { rows } = await connection.send(`SHOW CREATE TABLE ${target.table}`);
  if (!/\) ENGINE=(MyISAM|MEMORY|Aria)\b/.test(rows.first)) return undefined;
  return Number(JSON.parse((await connection.send(`SELECT COUNT(*) FROM ${target.table}`)).rows.firstValues)[0]);
}

async function insertBlock(call: ModuleCall, table: unknown, block: Block, orUpdate: boolean): Promise<number> {
  if (block.count === 0) return 0;
  const target = await targetOf(call, table);
  requireScalars(block);
  const names = block.names.map(target.column);
  const tail = orUpdate ? ` ON DUPLICATE KEY UPDATE ${names.map((name) => `${name} = VALUES(${name})`)}` : '';
  const before = await countIfPartial(call, target);
  let written = 0;
  let affectedRows = 0;
  try {
    await sendEach(valueListsOf(target, block, range(block.count)), async ({ sql, rows }) => {
      const result = await call.session.send(`INSERT INTO ${target.table} (${names}) VALUES ${sql}${tail}`);
      affectedRows += result.affectedRows;
      remember(call, { affectedRows, insertId: written === 0 ? result.insertId : '0' });
      written += rows;
    });
    return written;
  } catch (error) {
    if (before !== undefined) {
      const failedRow = /at row (\d+)$/.exec(messageOf(error))?.[1];
      written = failedRow
        ? written + Number(failedRow) - 1
        : Math.max(written, ((await countIfPartial(call, target)) ?? before) - before);
    }
    throw misuse(`${messageOf(error)}; ${written} of the block's ${block.count} rows were written before it`);
  }
}

/** Goes through a temporary table of the same column types, so a bad value is refused before any row changes. */
async function updateBlock(call: ModuleCall, table: unknown, block: Block, key: unknown): Promise<number> {
  if (block.count === 0) return 0;
  const { keys, others } = splitByKey(block.names, key);
  if (others.length === 0) return 0;
  const target = await targetOf(call, table);
  requireScalars(block);
  const columns = block.names;
  const keyColumns = keys.map((name) => block.columns[columns.indexOf(name)]);
  // Of rows with one key the last wins, as it would in a loop of updates.
  const latest = new Map(
    range(block.count).map((row) => [keyColumns.map((column) => literal(scalar(column?.[row], '$key'))).join(), row]),
  );
  const index = keys.every(target.isIndexable) ? `(KEY (${keys.map(target.column)}))` : '';
  const copy = (column: string): string => `t.${target.column(column)} = b.${target.column(column)}`;
  const { session } = call;
  await session.send(
    `CREATE TEMPORARY TABLE ${STAGING} ${index} SELECT ${columns.map(target.column)} FROM ${target.table} LIMIT 0`,
  );
  try {
    await sendEach(valueListsOf(target, block, latest.values()), ({ sql }) =>
      session.send(`INSERT INTO ${STAGING} (${columns.map(target.column)}) VALUES ${sql}`),
    );
    return remember(
      call,
      await session.send(
        `UPDATE ${STAGING} b JOIN ${target.table} t ON ${keys.map(copy).join(' AND ')} SET ${others.map(copy)}`,
      ),
    );
  } finally {
    await session.send(`DROP TEMPORARY TABLE ${STAGING}`);
  }
}

export const rowWriteMethods = {
  async SqlInsert(call, _line, table, values) {
    const target = await targetOf(call, table);
    const row = named(values, '$row');
    const columns = Object.keys(row);
    return remember(
      call,
      await call.session.send(
        `INSERT INTO ${target.table} (${columns.map(target.column).join(', ')}) VALUES (${columns.map((column) => target.value(column, row[column]))})`,
      ),
    );
  },
  async SqlUpdate(call, _line, table, values, key = 'id') {
    const row = named(values, '$row');
    const { keys, others } = splitByKey(Object.keys(row), key);
    if (others.length === 0) return remember(call, { affectedRows: 0, insertId: '0' });
    const target = await targetOf(call, table);
    const [set, where] = [pairs(target, row, others).join(', '), pairs(target, row, keys).join(' AND ')];
    return remember(call, await call.session.send(`UPDATE ${target.table} SET ${set} WHERE ${where}`));
  },
  async SqlDelete(call, _line, table, columnOrWhere, value) {
    if (typeof columnOrWhere === 'string' && value === undefined)
      throw misuse(`name the value that [${columnOrWhere}] must have`);
    const where = typeof columnOrWhere === 'string' ? { [columnOrWhere]: value } : named(columnOrWhere, '$where');
    if (Object.keys(where).length === 0)
      throw misuse('name a column to delete by; an empty condition would delete every row');
    const target = await targetOf(call, table);
    return remember(
      call,
      await call.session.send(
        `DELETE FROM ${target.table} WHERE ${pairs(target, where, Object.keys(where)).join(' AND ')}`,
      ),
    );
  },
  SqlInsertBlock: (call, _line, table, rows) => insertBlock(call, table, rows as Block, false),
  SqlInsertUpdateBlock: (call, _line, table, rows) => insertBlock(call, table, rows as Block, true),
  SqlUpdateBlock: (call, _line, table, rows, key = 'id') => updateBlock(call, table, rows as Block, key),
} satisfies MethodGroup;
