import mysql from 'mysql2';
import { NO_SUCH_TABLE, sqlErrorNumber } from '../database/databaseErrors.ts';
import type { Sql } from '../database/sql.ts';
import type { ModuleCall } from './moduleCall.ts';

const { TINY, SHORT, INT24, LONG, LONGLONG, NEWDECIMAL } = mysql.Types;
const EXACT_TYPES = new Set([TINY, SHORT, INT24, LONG, LONGLONG, NEWDECIMAL]);

export type ModuleRow = Record<string, unknown>;

/** Rows whose whole-number columns are numbers, since modules compare a directory's ids with `===`. */
export async function typedRows(call: ModuleCall, statement: Sql): Promise<ModuleRow[]> {
  const result = (await call.session.run(statement)).rows;
  const wholes = result.fields.filter((field) => EXACT_TYPES.has(field.columnType ?? 0) && field.decimals === 0);
  const rows: ModuleRow[] = result.toObjects();
  for (const row of rows) {
    for (const { name } of wholes)
      if (row[name] !== null && Number.isSafeInteger(Number(row[name]))) row[name] = Number(row[name]);
  }
  return rows;
}

/** Stores differ in their tables, and one that a store lacks holds nothing. */
export function noneIfAbsent(error: unknown): never[] {
  if (sqlErrorNumber(error) === NO_SUCH_TABLE) return [];
  throw error;
}
