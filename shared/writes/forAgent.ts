// What an agent may see of recorded rows. Each result is built from named parts, so that whatever else a person is shown
// stays out. Applying a function twice changes nothing.
import { mapValues, pickBy } from 'es-toolkit';
import { isPersonalColumn, isPersonTable, isSecretColumn } from '../util/columnPrivacy.ts';
import { MASK } from '../util/secrets.ts';
import type { ChangedRow, Changes, Conflict, RowValues, TableChanges } from './changes.ts';

const THING_NAMES = ['name', 'title'];
/** A conflict does not have its row's columns, so only a table that is known to hold no people gives a name. */
const THING_TABLE = /^(?:store|topic|brand|currency|info|info_value|param|param_value|key_value|agent_\w+)$/;

function keyOf(table: string, key: readonly string[], row: RowValues): RowValues {
  const isHidden = (column: string): boolean =>
    isSecretColumn(table, column) || isPersonalColumn(table, column, Object.keys(row));
  return Object.fromEntries(key.map((column) => [column, isHidden(column) ? MASK : (row[column] ?? null)]));
}

function keyAndName(table: string, key: readonly string[], row: RowValues): RowValues {
  const names = isPersonTable(table, Object.keys(row)) ? [] : THING_NAMES;
  return { ...keyOf(table, key, row), ...pickBy(row, (_value, column) => names.includes(column)) } as RowValues;
}

function keyAndChanges(table: string, key: readonly string[], { before, after }: ChangedRow): ChangedRow {
  // Two different secrets are the same once they are masked.
  const differs = (value: unknown, column: string): boolean => before[column] !== after[column] || value === MASK;
  const seen = (row: RowValues): RowValues => ({
    ...keyOf(table, key, row),
    ...mapValues(pickBy(row, differs) as RowValues, (value, column) =>
      value && isSecretColumn(table, column) ? MASK : value,
    ),
  });
  return { before: seen(before), after: seen(after) };
}

function tableForAgent({ table, added, changed, removed, rows }: TableChanges): TableChanges {
  const seen = rows && {
    key: rows.key,
    added: rows.added.map((row) => keyAndName(table, rows.key, row)),
    changed: rows.changed.map((row) => keyAndChanges(table, rows.key, row)),
    removed: rows.removed.map((row) => keyAndName(table, rows.key, row)),
  };
  return { table, added, changed, removed, ...(seen && { rows: seen }) };
}

/** Keys and changed values. Of an added or a removed row, its key and its name, unless that is a person's. */
export function changesForAgent<T extends Changes>(changes: T): T {
  const { written, removed } = changes.files;
  return { ...changes, tables: changes.tables.map(tableForAgent), files: { written, removed } };
}

/** A table without a key gives its whole row as one, and what is there now is someone else's work. */
export function conflictForAgent({ kind, table, key, name, other, values }: Conflict): Conflict {
  const ids = Object.keys(key).filter((column) => Object.keys(key).length === 1 || /(?:^|_)id$/i.test(column));
  const isPrivate = (column: string): boolean =>
    isSecretColumn(table, column) || isPersonalColumn(table, column) || isPersonTable(table);
  return {
    kind,
    table,
    key: table ? keyOf(table, ids, key) : key,
    name: !table || THING_TABLE.test(table) ? name : undefined,
    other,
    values: values?.map(({ column, before, after, now }) => ({
      column,
      before,
      after,
      now: now && isPrivate(column) ? MASK : now,
    })),
  };
}
