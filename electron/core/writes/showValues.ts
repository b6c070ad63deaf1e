import { mapValues } from 'es-toolkit';
import { isSecretColumn } from '../../../shared/util/columnPrivacy.ts';
import { MASK, maskRow } from '../../../shared/util/secrets.ts';
import { NAMING_COLUMNS, type RowValues } from '../../../shared/writes/changes.ts';
import { raw } from '../database/sql.ts';
import { type Cell, cellsOf, hasKeys, type TypedColumn, textOfCell } from '../sql/cells.ts';
import { quoted } from '../sql/references.ts';
import type { Store } from '../store/store.ts';
import type { Values } from './net.ts';

const SHOWN_CHARACTERS = 1000;

/** A table's key and columns, which is all that showing its rows needs. */
export type RowKinds = { table: string; key: readonly string[]; columns: readonly TypedColumn[] };

function shortestFloat(cell: string): string {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(Number(cell).toPrecision(digits));
    if (Math.fround(short) === Number(cell)) return String(short);
  }
  return cell;
}

function shownCell(store: Store, kind: TypedColumn['kind'] | undefined, cell: Cell): string | null {
  if (cell === null) return null;
  if (kind === 'float') return shortestFloat(cell);
  if (kind === 'timestamp') return Number(cell) ? store.now(new Date(Number(cell) * 1000)) : '0000-00-00 00:00:00';
  const text = kind === 'bytes' ? `0x${cell}` : textOfCell(cell);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

/** `row` is the whole of it where that is known: a setting's value is secret when its name says so. */
export function shownValues(
  store: Store,
  { table, columns }: RowKinds,
  values: Values,
  row: Values = values,
): RowValues {
  const kindOf = (name: string) => columns.find((column) => column.name === name)?.kind;
  const shown = mapValues(values, (cell, name) =>
    cell && isSecretColumn(table, name) ? MASK : shownCell(store, kindOf(name), cell),
  );
  return maskRow(shown, ...NAMING_COLUMNS.map((name) => row[name] ?? ''));
}

/** Gives these rows with the columns that name them, as the table has them now. A row or a table may be gone. */
export async function withNames(
  store: Store,
  { table, key, columns }: RowKinds,
  rows: readonly Values[],
): Promise<Values[]> {
  const keyColumns = key.flatMap((name) => columns.find((column) => column.name === name) ?? []);
  if (rows.length === 0 || keyColumns.length === 0) return [...rows];
  const keyOf = (row: Values): Cell[] => key.map((name) => row[name] ?? null);
  const query = `SELECT t.*, CONCAT_WS(',', ${cellsOf('t', keyColumns)}) AS toolroom_key FROM ${quoted(table)} t WHERE ${hasKeys('t', keyColumns, rows.map(keyOf))}`;
  const found = await store.db.rows<Record<string, unknown>>(raw(query)).catch(() => []);
  const byKey = new Map(found.map((row) => [String(row.toolroom_key), row]));
  return rows.map((row) => {
    const now = byKey.get(keyOf(row).join()) ?? {};
    const names = NAMING_COLUMNS.filter((name) => typeof now[name] === 'string').map((name) => [name, now[name]]);
    return { ...Object.fromEntries(names), ...row };
  });
}
