import type { StoreTable } from '../store/storeTable.ts';
import { type NewCommand, optionalField, shownColumns, sqlNameOf, wrapped } from './tableFields.ts';

const PAGE_ROWS = 100;
const LONGEST_PAGE = 10_000;

export function listCommand(table: StoreTable): NewCommand {
  const shown = shownColumns(table);
  const keys = shown.filter((column) => column.primary);
  const order = (keys.length > 0 ? keys : shown).map(({ name }) => `\`${name}\``).join(', ');
  const first = shown[0]?.name;
  const from = sqlNameOf(table);
  const columns = wrapped(
    shown.map(({ name }) => `'${name}'`),
    12,
  );
  return {
    name: 'CmdList',
    descr: `Lists the rows of ${table.name}, a page at a time. detail.found is the number of all rows that pass the filter.`,
    fields: [
      optionalField(
        'filter',
        'json',
        '',
        `Conditions that must all hold, such as [["${first}", "=", 7]]. The signs are =, !=, <, <=, >, >=, like, and in with a list`,
      ),
      optionalField('sort', 'str', '', 'The column to sort by'),
      optionalField('descending', 'bool', 'false', 'True puts the largest values of that column first'),
      optionalField('limit', 'int', `${PAGE_ROWS}`, `How many rows, up to ${LONGEST_PAGE}`),
      optionalField('offset', 'int', '0', 'How many rows to skip'),
    ],
    body: `$columns = [${columns}];
$signs = ['=' => '%s <=> %s', '!=' => 'NOT (%s <=> %s)', '<' => '%s < %s', '<=' => '%s <= %s', '>' => '%s > %s',
          '>=' => '%s >= %s', 'like' => '%s LIKE %s', 'in' => '%s IN (%s)'];
if ($mParam['limit'] < 1 || $mParam['limit'] > ${LONGEST_PAGE} || $mParam['offset'] < 0) {
    return ['result' => false, 'message' => 'The limit is from 1 to ${LONGEST_PAGE}, and the offset is 0 or more'];
}
$sort = $mParam['sort'] ?? '${(keys[0] ?? shown[0])?.name}';
if (!in_array($sort, $columns, true)) {
    return ['result' => false, 'message' => 'The [sort] takes one of: ' . implode(', ', $columns)];
}

$where = 'TRUE';
$bind = [];
foreach ((array) ($mParam['filter'] ?? []) as $condition) {
    [$column, $sign, $value] = (array) $condition + [null, null, []];
    $values = $sign === 'in' ? (array) $value : [$value];
    if (!in_array($column, $columns, true) || !in_array($sign, array_keys($signs), true) || !$values || array_filter($values, 'is_array')) {
        return ['result' => false, 'message' => 'The [filter] is a list of [column, sign, value]. The signs are '
            . implode(', ', array_keys($signs)) . '. The columns are ' . implode(', ', $columns)];
    }
    $marks = [];
    foreach ($values as $one) {
        $marks[] = ':V' . count($bind);
        // As text, because the number 0 would equal every word.
        $bind['V' . count($bind)] = $one === null ? null : (string) (is_bool($one) ? (int) $one : $one);
    }
    $where .= ' AND ' . sprintf($signs[$sign], "\`$column\`", implode(', ', $marks));
}

$command = 'SELECT \`' . implode('\`, \`', $columns) . '\`
              FROM ${from}
             WHERE ' . $where . '
          ORDER BY \`' . $sort . ($mParam['descending'] ? '\` DESC' : '\`') . ', ${order}
             LIMIT :LIMIT OFFSET :OFFSET';
$rows = MELBIS()->SqlSelect(__LINE__, $command, $bind + ['limit' => $mParam['limit'], 'offset' => $mParam['offset']]);
$found = MELBIS()->SqlSelectValue(__LINE__, 'SELECT COUNT(*) FROM ${from} WHERE ' . $where, 0, $bind);

return [
    'result'  => true,
    'message' => 'The rows of ${table.name}',
    'detail'  => ['found' => (int) $found],
    'tables'  => ['${table.name.replace(/\W/g, '_')}' => $rows]
];`,
  };
}
