// The PHP of the commands that add, change and delete a table's rows.
import { hasStorePrefix, type StoreColumn, type StoreTable } from '../store/storeTable.ts';
import { isWhole, sqlNameOf, wrapped, writableColumns } from './tableFields.ts';

type WritingCode = { add: string; update: string; remove: string };

/** The table library knows only tables with the store's prefix and a whole-number `id`. */
export function fitsLibrary(table: StoreTable, key: StoreColumn): boolean {
  return hasStorePrefix(table) && key.name === 'id' && isWhole(key);
}

export function libraryCode({ name, newIds }: StoreTable): WritingCode {
  return {
    add: `return TABLE\\Add($mUserId, '${name}', $mParam${newIds === 'autoIncrement' ? ', false' : ''});`,
    update: `return TABLE\\Update($mUserId, '${name}', $mParam['id'], $mParam);`,
    remove: `return TABLE\\Remove($mUserId, '${name}', $mParam['id'], $mParam);`,
  };
}

export function plainCode(table: StoreTable, { name: key }: StoreColumn): WritingCode {
  const { name } = table;
  const from = sqlNameOf(table);
  const isNumbered = table.newIds === 'autoIncrement';
  const columns = writableColumns(table).map((column) => column.name);
  const rowOf = (names: string[]): string =>
    `$columns = [${wrapped(
      names.map((column) => `'${column}'`),
      12,
    )}];
$row = array_intersect_key($mParam, array_flip($columns));`;
  const findKeys = `$keys = [];
foreach ($mParam['${key}'] as $key) {
    $found = MELBIS()->SqlSelectValue(__LINE__, 'SELECT \`${key}\` FROM ${from} WHERE \`${key}\` = :KEY', null, ['key' => $key]);
    if ($found === null) {
        return ['result' => false, 'message' => "No row [$key] in ${name} - CmdList shows the keys"];
    }
    $keys[$found] = $key;
}
if (!$keys) {
    return ['result' => false, 'message' => 'Name at least one [${key}]'];
}`;
  const added = isNumbered ? '(int) MELBIS()->SqlLastInsertId()' : `$mParam['${key}']`;
  return {
    add: `${rowOf(isNumbered ? columns : [key, ...columns])}
MELBIS()->SqlInsert(__LINE__, '${from}', $row${isNumbered ? ` ?: ['${key}' => null]` : ''});

return ['result' => true, 'message' => 'The row of ${name} is added', 'detail' => ['${key}' => ${added}]];`,
    update: `${rowOf(columns)}
if (!$row) {
    return ['result' => false, 'message' => 'Nothing was named to change'];
}
${findKeys}
foreach ($keys as $key) {
    MELBIS()->SqlUpdate(__LINE__, '${from}', ['${key}' => $key] + $row, '${key}');
}

return ['result' => true, 'message' => 'The rows of ${name} are changed'];`,
    remove: `${findKeys}
if (!$mParam['apply']) {
    return ['result' => false, 'message' => 'Deleting ' . count($keys) . ' row(s) of ${name}. '
        . 'Rows of other tables that refer to them stay, unless a foreign key removes them. Say apply'];
}
foreach ($keys as $key) {
    MELBIS()->SqlDelete(__LINE__, '${from}', '${key}', $key);
}

return ['result' => true, 'message' => count($keys) . ' row(s) of ${name} gone'];`,
  };
}
