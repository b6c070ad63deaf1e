/** The methods of `MELBIS()`: parameters, and what each gives. The runtime must implement exactly these. */
export const melbisMethods = {
  SqlSelect: ['$line, $sql, $params = []', 'A list of rows. Values are strings or null.'],
  SqlSelectFlat: ['$line, $sql, $params = []', 'The first row, or [].'],
  SqlSelectValue: [
    '$line, $sql, $default = null, $params = []',
    'The first column, or $default. With a list as $default, that many columns.',
  ],
  SqlSelectStatic: ['$line, $sql, $params = []', 'As SqlSelect. Nothing is cached between calls.'],
  SqlSelectStaticFlat: ['$line, $sql, $params = []', 'As SqlSelectFlat. Nothing is cached between calls.'],
  SqlSelectStaticValue: [
    '$line, $sql, $default = null, $params = []',
    'As SqlSelectValue. Nothing is cached between calls.',
  ],
  SqlQuery: ['$line, $sql, $params = []', 'Runs any one statement, and gives the rows affected.'],
  SqlInsert: ['$line, $table, $row', 'Adds a row, and gives the rows affected.'],
  SqlUpdate: [
    '$line, $table, $row, $key',
    'Updates the rows that match the $key columns of $row, and gives the rows changed.',
  ],
  SqlDelete: ['$line, $table, $columnOrWhere, $value = null', 'Deletes by one column and value, or by a map of them.'],
  SqlInsertBlock: ['$line, $table, $rows', 'Adds many rows with the same keys, and gives their count.'],
  SqlUpdateBlock: ['$line, $table, $rows, $key', 'Updates many rows at once, and gives the rows changed.'],
  SqlInsertUpdateBlock: [
    '$line, $table, $rows',
    'Adds rows, updating those whose unique key exists, and gives their count.',
  ],
  SqlLastInsertId: ['', "The AUTO_INCREMENT id of the module's last insert."],
  SqlAffectedRows: ['', "The rows affected by the module's last write."],
  SqlGenId: ['$table, $userId = 0', "The next id from the bare table's counter."],
  SqlGenIdBlock: ['$table, $count, $userId = 0', 'A list of the next $count ids.'],
  SqlBegin: ['$line', 'Starts a transaction.'],
  SqlCommit: ['$line', 'Commits the transaction.'],
  SqlRollback: ['$line', 'Rolls the transaction back.'],
  SqlTableChange: [
    '$line, $tables, $check = true',
    'Marks tables as changed; with $check, only if the last write hit rows. A timestamp, or false.',
  ],
  SqlTableLock: [
    '$line, $tables, $userId = 0, $tries = 10, $pauseMs = 500',
    'Takes all of the tables or none. True or false.',
  ],
  SqlTableUnlock: [
    '$line, $tables, $userId = 0',
    "Frees tables that this call took, or the user's own u_* tables, and gives their count.",
  ],
  SqlTableHeld: ['$line, $tables, $userId = 0', 'True if the user holds all of the tables outside a window.'],
  DateTime: [
    "$when = 'now', $format = 'Y-m-d H:i:s'",
    "A moment in the store's time zone. Takes texts such as '-1 day'.",
  ],
  SysTableColumns: ['$table', 'Column name to type, or [] when there is no such table.'],
  SysOperRight: [
    "$userId, $command = ''",
    'Whether the user holds an operation. Without one: true for the owner, else operation to id.',
  ],
  SysOrderRight: ['$userId, $valueId = 0', 'True for a holder of PUT_ORDER_OPTION. For anyone else it ends the call.'],
  SysSelfKeyRight: [
    "$userId, $code = ''",
    'Whether a user setting is open to the user. Without one: true for a holder of PUT_KEY_VALUE, else code to id.',
  ],
  SysSelfKeyValues: ['', 'The rows of self_key_value.'],
  SysSelfKeyModify: ['$userId, $code, $value', 'Writes a user setting. ACCEPT, ABSENT, DENIED or BUSY.'],
  SysOperations: ['', 'The rows of oper in tree order.'],
  SysUsers: ['', 'The rows of user by id, without passwords.'],
  SysCurrencies: ['', 'The rows of currency by id, in order.'],
  SysKeyValues: ['$code', 'A dictionary of key_value: name to text.'],
  SysFileEntities: ['', 'The tables that take attachments.'],
  SysTreeAdd: ['$table, $parentId = 0, $scope = []', 'Adds a bare node as the last child. Its id, or 0.'],
  SysTreeRightCopy: ['$table, $parentId, $id', "Copies the parent's rows of <table>_right, and gives their count."],
  SysTreeMove: ['$table, $id, $parentId = 0, $scope = []', 'Makes a branch the last child. False into its own branch.'],
  SysTreeShift: ['$table, $id, $down = false, $scope = []', 'Swaps a branch with its neighbour. False at the edge.'],
  SysTreeDelete: ['$table, $id, $scope = []', 'Removes a branch, and gives its count of rows.'],
  SysTreeRepair: ['$table, $scope = []', 'Drops unreachable nodes and renumbers. Gives gone and moved.'],
  SysPosOrder: ['$table, $ids, $scope = []', 'Puts $ids first, numbers pos from 1, and gives the rows rewritten.'],
  SysPosShift: ['$table, $id, $down = false, $scope = []', 'Swaps a row with its neighbour. False at the edge.'],
  SysDepends: ['$table', 'The hard links to the table: main, table, key, nullable.'],
  SysDependAdd: ['$main, $table, $key, $nullable = false', 'Declares a hard link for the rest of this call.'],
  SysDependCount: ['$table, $ids', 'Before a delete: table to the count of rows that would go too.'],
  SysDependSweep: [
    '$table, $tries = 10, $pauseMs = 500',
    'After a delete: removes orphans down the chain. For each link: main, table, key, gone, busy.',
  ],
  SysRelates: ['$table', 'The soft links to the table: main, table, key, nullable.'],
  SysRelateCount: ['$table, $ids', 'Before a delete: table to the count of references that would be left.'],
  SysRelateSweep: [
    '$table, $tries = 10, $pauseMs = 500',
    'After a delete: sets dangling soft links to NULL. For each link: main, table, key, cleared, busy.',
  ],
} as const satisfies Record<string, readonly [parameters: string, summary: string]>;

export type MelbisMethod = keyof typeof melbisMethods;

/** Methods of Melbis Shop that crash here, saying so by name. */
export const unsupportedMethods: readonly string[] = [
  'SysUserEventAdd',
  'SysUserEventList',
  'SysUserEventLoad',
  'SysUserEventLast',
  'SysUserEventState',
];
