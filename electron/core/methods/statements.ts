import { takeIds } from '../schema/ids.ts';
import { bindNamed } from '../sql/bind.ts';
import type { StatementResult } from '../sql/moduleConnection.ts';
import type { OnPart, ResultRows } from '../sql/resultRows.ts';
import { bareTable, misuse, named, scalar, text, whole } from './arguments.ts';
import { type MethodGroup, type MethodHandler, type ModuleCall, ReadyJson } from './moduleCall.ts';

const MAX_ID_BLOCK = 5_000_000;

export function remember(call: ModuleCall, result: Pick<StatementResult, 'affectedRows' | 'insertId'>): number {
  call.affectedRows = result.affectedRows;
  if (result.insertId !== '0') call.lastInsertId = result.insertId;
  return result.affectedRows;
}

export async function send(call: ModuleCall, sql: unknown, params: unknown, onPart?: OnPart): Promise<StatementResult> {
  const entries = Object.entries(Array.isArray(params) ? params : named(params, '$params'));
  const values = new Map(entries.map(([name, value]) => [name.replace(/^:/, '').toUpperCase(), value]));
  const statement = text(sql, '$sql').replaceAll('{DBNICK}', call.store.db.nick);
  return call.session.send(
    bindNamed(statement, (name) => (values.has(name) ? scalar(values.get(name), name) : undefined)),
    { onPart },
  );
}

function selecting(answer: (rows: ResultRows) => ReadyJson): MethodHandler {
  return async (call, _line, sql, params) => answer((await send(call, sql, params)).rows);
}

function fixed(statement: string): MethodHandler {
  return async (call) => Boolean(await call.session.send(statement));
}

/** Of columns that share a name the last one wins, as in PHP. */
export function namedRow({ names }: ResultRows, cells: readonly unknown[]): Map<unknown, unknown> {
  return new Map(cells.map((cell, column) => [names[column], cell]));
}

async function nextIds(call: ModuleCall, table: unknown, count: number, userId: unknown): Promise<number[]> {
  if (count < 1) return [];
  if (count > MAX_ID_BLOCK) throw misuse(`a block holds ${MAX_ID_BLOCK} ids at most`);
  const first = await takeIds(call.session, bareTable(table), count, whole(userId, '$userId'));
  return Array.from({ length: count }, (_, at) => first + at);
}

const selectRows: MethodHandler = async (call, _line, sql, params) => (await send(call, sql, params, call.onPart)).rows;
const selectRow = selecting((rows) => ReadyJson.of(namedRow(rows, rows.first), rows.hasBytes));

export const statementMethods = {
  SqlSelect: selectRows,
  SqlSelectStatic: selectRows,
  SqlSelectFlat: selectRow,
  SqlSelectStaticFlat: selectRow,
  // The shim fills in the defaults, which keep their PHP types that way.
  SqlSelectValue: selecting((rows) => ReadyJson.of(rows.first, rows.hasBytes)),
  async SqlQuery(call, _line, sql, params) {
    const result = await send(call, sql, params);
    const affectedRows = remember(call, result);
    const { names, hasBytes } = result.rows;
    if (names.length === 0) return affectedRows;
    return new ReadyJson(`[${JSON.stringify(names)},${result.rows.toJson()}]`, hasBytes);
  },
  SqlLastInsertId(call, id) {
    if (id !== undefined && id !== null && id !== false) call.lastInsertId = String(whole(id, '$id'));
    return new ReadyJson(call.lastInsertId);
  },
  SqlAffectedRows: (call) => call.affectedRows,
  SqlGenId: async (call, table, userId) => (await nextIds(call, table, 1, userId))[0],
  SqlGenIdBlock: (call, table, count, userId) => nextIds(call, table, whole(count, '$count'), userId),
  async SqlBegin(call) {
    if (call.session.hasBegun) throw misuse('a transaction is open already - commit it or roll it back first');
    return Boolean(await call.session.send('START TRANSACTION'));
  },
  SqlCommit: fixed('COMMIT'),
  SqlRollback: fixed('ROLLBACK'),
  SqlTransactionActive: (call) => call.session.hasBegun,
} satisfies MethodGroup;
