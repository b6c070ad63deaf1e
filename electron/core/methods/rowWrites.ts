import { once, range, sumBy } from 'es-toolkit';
import { messageOf } from '../../../shared/util/refusal.ts';
import type { SqlValue } from '../database/sql.ts';
import { literal } from '../sql/bind.ts';
import { STEP_ROWS } from '../sql/moduleConnection.ts';
import { quoted } from '../sql/references.ts';
import { PLACE, STATEMENT_CHARACTERS, updateJoin, valueLists } from '../sql/stage.ts';
import { columnNamed, type ShapeColumn, type TableShape } from '../sql/tableShape.ts';
import type { GivenRows } from '../sql/writeStatement.ts';
import { isTree } from '../writes/trees.ts';
import { many, misuse, named, scalar, text } from './arguments.ts';
import { inSteps, ownerColumn, updateSteps } from './blockSteps.ts';
import type { MethodGroup, ModuleCall } from './moduleCall.ts';
import { remember } from './statements.ts';

const STAGING = 'toolroom_block';
const YEAR_FIRST = /^\s*(\d{4}\D|\d{8}(\d{6})?$|0?$)/;

/** Rows with the same keys, as the shim sends them: one list of values for each name. */
type Block = { count: number; names: string[]; columns: unknown[][] };

/** One table as these methods write to it. */
class RowTable {
  readonly quoted: string;
  readonly shape: TableShape;

  constructor(shape: TableShape) {
    this.shape = shape;
    this.quoted = quoted(shape.name);
  }

  static async open(call: ModuleCall, table: unknown): Promise<RowTable> {
    const name = text(table, '$table').replaceAll('`', '').trim().replace('{DBNICK}', call.store.db.nick);
    const shape = await call.session.catalog.shapeOf({ table: name });
    if (!shape) throw misuse(`the table ${name} doesn't exist`);
    return new RowTable(shape);
  }

  columnOf(name: string): ShapeColumn | undefined {
    return columnNamed(this.shape, unquoted(name));
  }

  /** Checks a value for this column, before anything is written. */
  checker(name: string): (value: unknown) => SqlValue {
    if (!/^(date|timestamp)/.test(this.columnOf(name)?.type ?? '')) return (value) => scalar(value, name);
    return (value) => {
      // The server would read 01.03.26 as the 26th of March 2001.
      if (typeof value !== 'string' || YEAR_FIRST.test(value)) return scalar(value, name);
      throw misuse(
        `[${value.slice(0, 40)}] is not a date for [${name}]: write it as YYYY-MM-DD or YYYY-MM-DD hh:mm:ss`,
      );
    };
  }

  writer(name: string): (value: unknown) => string {
    const check = this.checker(name);
    // As text, 5 would be stored as the bits of the character "5".
    if (this.columnOf(name)?.kind === 'bit') return (value) => `CAST(${literal(check(value))} AS UNSIGNED)`;
    return (value) => literal(check(value));
  }
}

function unquoted(name: string): string {
  return name.replace(/^`(.*)`$/, '$1');
}

function column(name: string): string {
  return quoted(unquoted(name));
}

function pairs(table: RowTable, row: Record<string, unknown>, names: readonly string[]): string[] {
  return names.map((name) => `${column(name)} = ${table.writer(name)(row[name])}`);
}

function splitByKey(names: readonly string[], key: unknown): { keys: string[]; others: string[] } {
  const keys = many(key).map((column) => text(column, '$key'));
  const missing = keys.find((column) => !names.includes(column));
  if (keys.length === 0 || missing)
    throw misuse(`$key must name columns of the row${missing ? `, and the row has no [${missing}]` : ''}`);
  return { keys, others: names.filter((column) => !keys.includes(column)) };
}

/** Gives the way to write a row of a block for `VALUES`. Every value is checked first, since they go out in several statements. */
function rowWriter(table: RowTable, { names, columns }: Block): (row: number) => string {
  names.forEach((name, at) => {
    const check = table.checker(name);
    for (const value of columns[at] ?? []) check(value);
  });
  const writers = names.map((name) => table.writer(name));
  return (row) => {
    let values = '';
    for (let at = 0; at < writers.length; at++) values += `${at === 0 ? '' : ','}${writers[at]?.(columns[at]?.[row])}`;
    return values;
  };
}

function givenRows(table: string, { names, columns }: Block, rows: readonly number[]): GivenRows {
  return {
    table,
    names: names.map(unquoted),
    count: rows.length,
    at: (row, place) => scalar(columns[place]?.[rows[row] ?? 0], ''),
  };
}

/** The server counts rows from the start of one statement, and knows no column's limit in words. */
function explained(error: unknown, table: RowTable, rows: readonly number[]): unknown {
  if (!(error instanceof Error)) return error;
  const limited = table.columnOf(/^Data too long for column '(.*)'/.exec(messageOf(error))?.[1] ?? '');
  error.message = error.message.replace(/at row (\d+)$/, (_, row) => `at row ${(rows[row - 1] ?? 0) + 1}`);
  if (limited) error.message += `: it is ${limited.type.toUpperCase()}. Shorten the value`;
  return error;
}

/** The `VALUES` lists of an insert, each of whole things as far as one statement can hold them. */
async function insertLists(
  call: ModuleCall,
  table: RowTable,
  block: Block,
  orUpdate: boolean,
): Promise<Generator<[string, number[]]>> {
  const { shape } = table;
  const [rows, valuesOf] = [range(block.count), rowWriter(table, block)];
  if (shape.isTemporary || block.count === 1) return valueLists(rows, valuesOf);
  const charactersOf = (row: number): number => sumBy(block.columns, (values) => String(values[row]).length);
  const isShort = block.count <= STEP_ROWS && sumBy(rows, charactersOf) < STATEMENT_CHARACTERS;
  const owner = isShort ? undefined : await ownerColumn(call, shape);
  const owners = block.columns[block.names.findIndex((name) => owner && table.columnOf(name) === owner)];
  // New ids follow the order of the rows, and so does which of two rows with one key wins.
  const keepsOrder = orUpdate || shape.auto !== undefined || !owners;
  // An upsert that leaves the owner's column out does not tell which of its rows belong together.
  const isWhole = isTree(shape) || (orUpdate && owner && !owners);
  const steps = isWhole ? [rows] : inSteps(rows, (row) => owners?.[row], { keepsOrder, charactersOf });
  const mostCharacters = Math.max(STATEMENT_CHARACTERS, (await call.session.connect()).packetBytes / 8);
  return (function* () {
    for (const step of steps) yield* valueLists(step, valuesOf, mostCharacters);
  })();
}

async function insertBlock(call: ModuleCall, name: unknown, block: Block, orUpdate: boolean): Promise<number> {
  if (block.count === 0) return 0;
  const table = await RowTable.open(call, name);
  const names = block.names.map(column);
  const tail = orUpdate ? ` ON DUPLICATE KEY UPDATE ${names.map((name) => `${name} = VALUES(${name})`)}` : '';
  let affectedRows = 0;
  const lists = await insertLists(call, table, block, orUpdate);
  for (let batch = lists.next(); !batch.done; ) {
    const [list, rows] = batch.value;
    const nextBatch = once(() => lists.next());
    const given = { ...givenRows(table.shape.name, block, rows), meanwhile: nextBatch };
    const result = await call.session
      .send(`INSERT INTO ${table.quoted} (${names.join(', ')}) VALUES ${list}${tail}`, orUpdate ? {} : { given })
      .catch((error: unknown) => Promise.reject(explained(error, table, rows)));
    affectedRows += result.affectedRows;
    remember(call, { affectedRows, insertId: rows[0] === 0 ? result.insertId : '0' });
    batch = nextBatch();
  }
  return affectedRows;
}

/** A key as its column holds it. Undefined for NULL and for one that storing would round, which name no row. */
function exactKey(stored: ShapeColumn | undefined, value: SqlValue): string | undefined {
  if (value === null) return undefined;
  const [, scale] = /^decimal\(\d+,(\d+)/.exec(stored?.type ?? '') ?? (stored?.kind === 'integer' ? [0, 0] : []);
  const [, whole, fraction = ''] = /^\s*0*(\d+)(?:\.(\d*?)0*)?\s*$/.exec(String(value)) ?? [];
  if (scale !== undefined && whole !== undefined)
    return fraction.length > Number(scale) ? undefined : `${whole}.${fraction}`;
  if (stored?.kind === 'integer' && !Number.isInteger(Number(value)) && !Number.isNaN(Number(value))) return undefined;
  return stored?.type === 'date' && /[ T].*[1-9]/.test(String(value)) ? undefined : literal(value);
}

/** A MyISAM key holds 1000 bytes in all, and a character takes four. */
function prefixOf(stored: ShapeColumn | undefined, keyCount: number): string {
  const [isText, declared] = /char(?:\((\d+))?|binary\((\d+)|text|blob/.exec(stored?.type ?? '')?.filter(Boolean) ?? [];
  return isText ? `(${Math.min(Number(declared ?? Infinity), Math.floor(200 / keyCount))})` : '';
}

/** Only the server knows which texts are one key, as `a` and `A` usually are. Of such staged rows, the last stays. */
async function dropOverruled({ session }: ModuleCall, keys: readonly string[]): Promise<void> {
  const query = `SELECT MIN(${PLACE}) FROM ${STAGING} GROUP BY ${keys.map(column)} HAVING COUNT(*) > 1`;
  for (;;) {
    const { rows } = await session.send(query);
    if (rows.count === 0) return;
    await session.send(`DELETE FROM ${STAGING} WHERE ${PLACE} IN (${rows.toLists()})`);
  }
}

/** Goes through a temporary table of the same column types, so a bad value is refused before any row changes. */
async function updateBlock(call: ModuleCall, name: unknown, block: Block, key: unknown): Promise<number> {
  if (block.count === 0) return 0;
  const { keys, others } = splitByKey(block.names, key);
  if (others.length === 0) return 0;
  const table = await RowTable.open(call, name);
  const keyColumns = keys.map((name) => ({
    stored: table.columnOf(name),
    values: block.columns[block.names.indexOf(name)],
  }));
  // Of rows with one key the last wins, as it would in a loop of updates.
  const latest = new Map<string, number>();
  for (let row = 0; row < block.count; row++) {
    const exact = keyColumns.map(({ stored, values }) => exactKey(stored, scalar(values?.[row], '$key')));
    if (!exact.includes(undefined)) latest.set(exact.join(), row);
  }
  const valuesOf = rowWriter(table, block);
  const lists = valueLists(latest.values(), (row) => `${row},${valuesOf(row)}`);
  const index = `(${PLACE} INT NOT NULL DEFAULT 0 PRIMARY KEY, KEY (${keys.map((name) => column(name) + prefixOf(table.columnOf(name), keys.length))}))`;
  const engine = table.shape.engine === 'MyISAM' ? 'ENGINE = MyISAM' : '';
  const columns = block.names.map(column);
  const copy = (name: string): string => `${table.quoted}.${column(name)} = ${STAGING}.${column(name)}`;
  const { session } = call;
  await session.send(
    `CREATE TEMPORARY TABLE ${STAGING} ${index} ${engine} SELECT ${columns} FROM ${table.quoted} LIMIT 0`,
  );
  try {
    for (const [list, rows] of lists)
      await session
        .send(`INSERT INTO ${STAGING} (${PLACE}, ${columns}) VALUES ${list}`, {
          given: givenRows(STAGING, block, rows),
        })
        .catch((error: unknown) => Promise.reject(explained(error, table, rows)));
    const keyKinds = keyColumns.map(({ stored }) => stored?.kind);
    // The server may group long values by their start alone.
    if (keyKinds.includes('text') && !keyKinds.some((kind) => kind === 'long' || kind === 'bytes'))
      await dropOverruled(call, keys);
    const set = others.map((name) => table.columnOf(name));
    const on = keys.map(copy).join(' AND ');
    const update = { shape: table.shape, stage: STAGING, count: block.count, on, set };
    const statement = `UPDATE ${updateJoin(table.quoted, STAGING, set)} ON ${on} SET ${others.map(copy)}`;
    let affectedRows = 0;
    for (const step of await updateSteps(call, { ...update, keys: keyColumns.map(({ stored }) => stored) }))
      affectedRows += (await session.send(`${statement} WHERE ${step}`)).affectedRows;
    return remember(call, { affectedRows, insertId: '0' });
  } finally {
    await session.send(`DROP TEMPORARY TABLE ${STAGING}`);
  }
}

export const rowWriteMethods = {
  SqlInsert(call, _line, table, values) {
    const row = named(values, '$row');
    return insertBlock(
      call,
      table,
      { count: 1, names: Object.keys(row), columns: Object.values(row).map((value) => [value]) },
      false,
    );
  },
  async SqlUpdate(call, _line, name, values, key = 'id') {
    const row = named(values, '$row');
    const { keys, others } = splitByKey(Object.keys(row), key);
    if (others.length === 0) return remember(call, { affectedRows: 0, insertId: '0' });
    const table = await RowTable.open(call, name);
    const [set, where] = [pairs(table, row, others).join(', '), pairs(table, row, keys).join(' AND ')];
    const sent = call.session.send(`UPDATE ${table.quoted} SET ${set} WHERE ${where}`);
    return remember(call, await sent.catch((error: unknown) => Promise.reject(explained(error, table, []))));
  },
  async SqlDelete(call, _line, name, columnOrWhere, value) {
    if (typeof columnOrWhere === 'string' && value === undefined)
      throw misuse(`name the value that [${columnOrWhere}] must have`);
    const where = typeof columnOrWhere === 'string' ? { [columnOrWhere]: value } : named(columnOrWhere, '$where');
    if (Object.keys(where).length === 0)
      throw misuse('name a column to delete by; an empty condition would delete every row');
    const table = await RowTable.open(call, name);
    const condition = pairs(table, where, Object.keys(where)).join(' AND ');
    return remember(call, await call.session.send(`DELETE FROM ${table.quoted} WHERE ${condition}`));
  },
  SqlInsertBlock: (call, _line, table, rows) => insertBlock(call, table, rows as Block, false),
  SqlInsertUpdateBlock: (call, _line, table, rows) => insertBlock(call, table, rows as Block, true),
  SqlUpdateBlock: (call, _line, table, rows, key = 'id') => updateBlock(call, table, rows as Block, key),
} satisfies MethodGroup;
