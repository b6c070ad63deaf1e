import { hasStorePrefix, type StoreColumn, type StoreTable } from '../store/storeTable.ts';
import { listCommand } from './listCommand.ts';
import { functionText, moduleText, type NamedCommand, unwrittenCommands } from './skeleton.ts';
import {
  APPLY_FIELD,
  columnField,
  isTree,
  isWhole,
  keyOf,
  type NewCommand,
  type NewField,
  optionalField,
  shownColumns,
  writableColumns,
} from './tableFields.ts';
import { fitsLibrary, libraryCode, plainCode } from './writingCode.ts';

export const TABLE_LIBRARY = 'melbis_inc_agent_table.php';

/** Why a table gets fewer than the four commands. */
export type TableLimit = 'counters' | 'noKey' | 'tree' | 'noNewRows';

/** Its name goes into PHP and SQL as it is. */
export function canBecomeTool(table: StoreTable): boolean {
  return (hasStorePrefix(table) ? /^\w+$/ : /^[\p{L}\p{N}_-]+$/u).test(table.name) && shownColumns(table).length > 0;
}

export function limitOf(table: StoreTable): TableLimit | null {
  const key = keyOf(table);
  if (hasStorePrefix(table) && table.name === 'generator') return 'counters';
  if (!key) return 'noKey';
  if (isTree(table)) return 'tree';
  const writable = writableColumns(table);
  const lacksValue = table.columns.some(
    (column) => column.required && !column.primary && !column.generated && !writable.includes(column),
  );
  return lacksValue || (table.newIds === null && fitsLibrary(table, key)) ? 'noNewRows' : null;
}

function keysField(key: StoreColumn, purpose: string): NewField {
  const type = isWhole(key) ? 'int/json' : 'str/json';
  return { name: key.name, descr: `The keys of the rows to ${purpose}`, type, required: true, default: '' };
}

const RELATION_FIELD = optionalField(
  'relation',
  'bool',
  'false',
  'True also empties the references to these rows from other tables',
);

/** A null counts as not sent, so emptying a column takes a field of its own. */
function clearing(table: StoreTable): { fields: NewField[]; code: string } {
  const columns = writableColumns(table);
  const names = columns.filter(({ nullable }) => nullable).map(({ name }) => name);
  if (names.length === 0 || columns.some(({ name }) => name === 'clear')) return { fields: [], code: '' };
  return {
    fields: [optionalField('clear', 'str/json', '', `The columns to empty, of: ${names.join(', ')}`)],
    code: `$nullable = [${names.map((name) => `'${name}'`).join(', ')}];
foreach ($mParam['clear'] ?? [] as $column) {
    if (!in_array($column, $nullable, true) || isset($mParam[$column])) {
        return ['result' => false, 'message' => 'The [clear] takes columns that get no new value, of: ' . implode(', ', $nullable)];
    }
    $mParam[$column] = null;
}

`,
  };
}

/** List, add, update and remove, as far as the table allows them. */
export function commandsFor(table: StoreTable): NewCommand[] {
  const { name } = table;
  const key = keyOf(table);
  const limit = limitOf(table);
  if (!key || limit === 'counters') return [listCommand(table)];
  const columns = writableColumns(table);
  const usesLibrary = fitsLibrary(table, key);
  const code = usesLibrary ? libraryCode(table) : plainCode(table, key);
  const takesKey = !usesLibrary && table.newIds !== 'autoIncrement';
  const add: NewCommand = {
    name: 'CmdAdd',
    descr: `Adds a row to ${name}, and returns its ${key.name}.`,
    fields: [
      ...(takesKey ? [columnField(key, true)] : []),
      ...columns.map((column) => columnField(column, column.required)),
    ],
    body: code.add,
  };
  const clear = clearing(table);
  const update: NewCommand = {
    name: 'CmdUpdate',
    descr: `Changes rows of ${name}. Only the fields that are named change.`,
    fields: [keysField(key, 'change'), ...columns.map((column) => columnField(column, false)), ...clear.fields],
    body: clear.code + code.update,
  };
  const remove: NewCommand = {
    name: 'CmdRemove',
    descr: `Deletes rows of ${name}. The first call tells what would go; repeat it with apply once the person agrees.`,
    fields: [keysField(key, 'delete'), APPLY_FIELD, ...(usesLibrary ? [RELATION_FIELD] : [])],
    body: code.remove,
  };
  return [
    listCommand(table),
    ...(limit === null ? [add] : []),
    ...(columns.length > 0 ? [update] : []),
    ...(limit === 'tree' ? [] : [remove]),
  ];
}

/** The module for these commands. Those that the tool had already get functions to fill in. */
export function tableModule(
  unit: string,
  commands: readonly NewCommand[],
  existing: readonly NamedCommand[] = [],
): { code: string; includes: string[] } {
  const usesLibrary = commands.some(({ body }) => body.includes('return TABLE\\'));
  const functions = commands.map(({ name, descr, body }) => functionText(name, descr, body));
  const uses = usesLibrary ? ['use MELBIS_INC_AGENT_TABLE as TABLE;\n'] : [];
  return {
    code: moduleText(unit, [...uses, ...functions, ...unwrittenCommands(existing)]),
    includes: usesLibrary ? [TABLE_LIBRARY] : [],
  };
}
