import type { StoreTable } from '../store/storeTable.ts';
import { functionText, moduleText, type NamedCommand, unwrittenCommands } from './skeleton.ts';
import {
  APPLY_FIELD,
  columnField,
  isTree,
  type NewField,
  optionalField,
  shownColumns,
  writableColumns,
} from './tableFields.ts';

export const TABLE_LIBRARY = 'melbis_inc_agent_table.php';

export type NewCommand = { name: string; descr: string; fields: NewField[]; body: string };

/** Why a table gets fewer than the four commands. */
export type TableLimit = 'noId' | 'tree' | 'noNewRows';

const PAGE_ROWS = 100;
const LONGEST_PAGE = 10_000;

export function canBecomeTool(table: StoreTable): boolean {
  return /^\w+$/.test(table.name) && shownColumns(table).length > 0;
}

export function limitOf(table: StoreTable): TableLimit | null {
  const [key, ...otherKeys] = table.columns.filter((column) => column.primary);
  if (key?.name !== 'id' || !/^\w*int\b/.test(key.type) || otherKeys.length > 0) return 'noId';
  if (isTree(table)) return 'tree';
  const writable = writableColumns(table);
  const lacksValue = table.columns.some(
    (column) => column.required && !column.primary && !column.generated && !writable.includes(column),
  );
  return table.newIds === null || lacksValue ? 'noNewRows' : null;
}

function idsField(purpose: string): NewField {
  return { name: 'id', descr: `The ids of the rows to ${purpose}`, type: 'int/json', required: true, default: '' };
}

function listCommand(table: StoreTable): NewCommand {
  const shown = shownColumns(table);
  const keys = shown.filter((column) => column.primary);
  const quoted = (columns: typeof shown): string[] => columns.map(({ name }) => `\`${name}\``);
  const selected = quoted(shown)
    .join(', ')
    .replace(/(.{70,}?,) /g, '$1\n                   ');
  return {
    name: 'CmdList',
    descr: `Lists the rows of ${table.name}, a page at a time. detail.found is the number of all rows.`,
    fields: [
      optionalField('limit', 'int', `${PAGE_ROWS}`, `How many rows, up to ${LONGEST_PAGE}`),
      optionalField('offset', 'int', '0', 'How many rows to skip'),
    ],
    body: `if ($mParam['limit'] < 1 || $mParam['limit'] > ${LONGEST_PAGE} || $mParam['offset'] < 0) {
    return ['result' => false, 'message' => 'The limit is from 1 to ${LONGEST_PAGE}, and the offset is 0 or more'];
}

$command = 'SELECT ${selected}
              FROM {DBNICK}_${table.name}
          ORDER BY ${quoted(keys.length > 0 ? keys : shown).join(', ')}
             LIMIT :LIMIT OFFSET :OFFSET';
$rows = MELBIS()->SqlSelect(__LINE__, $command, ['limit' => $mParam['limit'], 'offset' => $mParam['offset']]);
$found = MELBIS()->SqlSelectValue(__LINE__, 'SELECT COUNT(*) FROM {DBNICK}_${table.name}', 0);

return [
    'result'  => true,
    'message' => 'The rows of ${table.name}',
    'detail'  => ['found' => (int) $found],
    'tables'  => ['${table.name}' => $rows]
];`,
  };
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
  const limit = limitOf(table);
  const columns = writableColumns(table);
  const add: NewCommand = {
    name: 'CmdAdd',
    descr: `Adds a row to ${name}, and returns its id.`,
    fields: columns.map((column) => columnField(column, column.required)),
    body: `return TABLE\\Add($mUserId, '${name}', $mParam${table.newIds === 'autoIncrement' ? ', false' : ''});`,
  };
  const clear = clearing(table);
  const update: NewCommand = {
    name: 'CmdUpdate',
    descr: `Changes rows of ${name}. Only the fields that are named change.`,
    fields: [idsField('change'), ...columns.map((column) => columnField(column, false)), ...clear.fields],
    body: `${clear.code}return TABLE\\Update($mUserId, '${name}', $mParam['id'], $mParam);`,
  };
  const remove: NewCommand = {
    name: 'CmdRemove',
    descr: `Deletes rows of ${name}. The first call tells what would go; repeat it with apply once the person agrees.`,
    fields: [idsField('delete'), APPLY_FIELD, RELATION_FIELD],
    body: `return TABLE\\Remove($mUserId, '${name}', $mParam['id'], $mParam);`,
  };
  return [
    listCommand(table),
    ...(limit === null ? [add] : []),
    ...(limit !== 'noId' && columns.length > 0 ? [update] : []),
    ...(limit === null || limit === 'noNewRows' ? [remove] : []),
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
