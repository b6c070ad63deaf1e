type Group = Record<string, readonly [parameters: string, summary: string]>;

const reading = {
  SqlSelect: ['$line, $sql, $params = []', 'A list of rows. Values are strings or null.'],
  SqlSelectFlat: ['$line, $sql, $params = []', 'The first row, or [].'],
  SqlSelectValue: [
    '$line, $sql, $default = null, $params = []',
    'The first column of the first row, or $default if there is no row. If $default is a list, gives that many columns.',
  ],
  SqlSelectStatic: ['$line, $sql, $params = []', 'The same as SqlSelect. Nothing is cached.'],
  SqlSelectStaticFlat: ['$line, $sql, $params = []', 'The same as SqlSelectFlat. Nothing is cached.'],
  SqlSelectStaticValue: [
    '$line, $sql, $default = null, $params = []',
    'The same as SqlSelectValue. Nothing is cached.',
  ],
  SqlSelectLimit: [
    '$line, $sql, $offset, $limit, $params = []',
    'A page, with the keys total, offset, limit and rows. It reads every row to cut that page.',
  ],
  SqlSelectPage: [
    '$line, $sql, $order, $offset, $limit, $params = []',
    'The same page, but sorted and cut by the database. $order maps selected columns to asc or desc.',
  ],
  SqlSelectEnum: [
    '$line, $sql, $key, $value, $params = []',
    'The rows whose column $key is $value. The statement runs only once in a call, however often you ask.',
  ],
  SqlSelectEnumFlat: ['$line, $sql, $key, $value, $params = []', 'The first row of SqlSelectEnum, or [].'],
  SqlSelectEnumValue: [
    '$line, $sql, $default, $key, $value, $params = []',
    'The first column of the first row of SqlSelectEnum, as SqlSelectValue gives it.',
  ],
  EnumSet: ['$name, $ids', 'Adds a set of ids to those kept under $name, for EnumGet.'],
  EnumGet: ['$name, $id', 'The ids of the set that holds $id, joined by commas. If no set holds it, $id alone.'],
  SqlNumRows: ['$result', "The count of rows in SqlQuery's result."],
  SqlFetchHash: ['$result', 'The next row by column name, or null.'],
  SqlFetchRow: ['$result', 'The next row by position, or null.'],
  SqlDataSeek: ['$result, $position', 'Moves to a row, counted from 0. False if there is none.'],
} as const satisfies Group;

const writing = {
  SqlQuery: [
    '$line, $sql, $params = []',
    'Runs any one statement. A write gives the rows affected, and a read a result to fetch from.',
  ],
  SqlInsert: ['$line, $table, $row', 'Adds a row, and gives the rows affected.'],
  SqlUpdate: [
    '$line, $table, $row, $key',
    'Updates the rows that match the $key columns of $row, and gives the rows changed.',
  ],
  SqlDelete: ['$line, $table, $columnOrWhere, $value = null', 'Deletes by one column and value, or by a map of them.'],
  SqlInsertBlock: [
    '$line, $table, $rows',
    'Adds many rows with the same keys, and gives their count. It works in steps of about 1,000 rows, and the shop goes on between them.',
  ],
  SqlUpdateBlock: [
    '$line, $table, $rows, $key',
    'Updates many rows in steps of about 1,000, and gives the rows changed. Of rows with one key, the last wins.',
  ],
  SqlInsertUpdateBlock: [
    '$line, $table, $rows',
    'Adds rows in steps, updating those whose unique key exists. Counts 1 for a new row and 2 for a changed one.',
  ],
  SqlLastInsertId: ['$id = null', "The AUTO_INCREMENT id of the module's last insert. $id sets it."],
  SqlAffectedRows: ['', "The rows affected by the module's last write."],
  SqlGenId: ['$table, $userId = 0', "The next id from the table's counter. Name the table without its prefix."],
  SqlGenIdBlock: ['$table, $count, $userId = 0', 'A list of the next $count ids.'],
  SqlBegin: ['$line', 'Starts a transaction. Fails inside another.'],
  SqlCommit: ['$line', 'Commits the transaction.'],
  SqlRollback: ['$line', 'Rolls the transaction back.'],
  SqlTransactionActive: ['', 'True between SqlBegin and its end.'],
  SqlTableOptimize: [
    '$line, $tables = false',
    "Optimizes and analyzes tables, by default those with free space. Gives a map of table to the server's report.",
  ],
} as const satisfies Group;

const locks = {
  SqlTableChange: [
    '$line, $tables, $check = true',
    'Marks tables as changed, for the storefront cache. With $check, it does so only if the last write affected rows. Gives a timestamp, or false.',
  ],
  SqlTableLock: [
    '$line, $tables, $userId = 0, $tries = 10, $pauseMs = 500',
    'Locks all of the tables or none, and gives true if it locked them.',
  ],
  SqlTableUnlock: [
    '$line, $tables, $userId = 0',
    "Unlocks tables that this call locked, or the user's own u_* tables, and gives their count.",
  ],
  SqlTableHeld: [
    '$line, $tables, $userId = 0',
    'True if the user has locked all of the tables, not counting locks held by a window of the shop program.',
  ],
} as const satisfies Group;

const directories = {
  SysCurrencies: ['', 'Currencies. A sum times its rate is in the base currency.'],
  SysUsers: [
    '',
    'Users, without passwords. A user in no group has the group id 0. In a store where a user can have two groups, the key group lists them.',
  ],
  SysUserGroups: ['', 'Groups of users, each with the ids of its users.'],
  SysOperations: ['', 'The tree of operations.'],
  SysFieldValues: ['', "The tree of a buyer's fields, each with its value list."],
  SysOrderOptionValues: ['', 'The options of an order, each with its value list.'],
  SysOrderStoreOptionValues: ['', "The options of an order's line, each with its value list."],
  SysOrderOptionBlocks: ['', "Pairs of an order's values that may not be combined."],
  SysOrderStoreOptionBlocks: ['', "Pairs of a line's values that may not be combined."],
  SysOrderOptionLimits: [
    '',
    'Forbidden changes of an option, each with the people and groups that it applies to, under the key right.',
  ],
  SysParamValues: ['', "Products' parameters, each with its value list."],
  SysWebKeyValues: ['', 'The tree of web keys, each with its value list.'],
  SysWebInKeys: ['', 'The rows of web_inside.'],
  SysWebOutKeys: ['', 'The tree web_outside.'],
  SysClientGroups: ['', 'Groups of clients.'],
  SysLanguages: ['', 'Languages.'],
  SysProviderGroups: ['', 'Groups of suppliers, each with its provider list, and each of those with its stock list.'],
  SysDiscGroups: ['', 'Discount groups, each with its rate list.'],
  SysTaxGroups: ['', 'Tax groups, each with its rate list.'],
  SysTaxAreaRules: [
    '',
    'The tree of tax areas, each with its rule list, and each of those with its rate as a list of one.',
  ],
  SysSelfKeyValues: ['', "The store's own settings."],
  SysEntityKeyValues: ['$entity', 'The tree of the options of brand, topic and the like, each with its value list.'],
  SysEntityValues: [
    '$entity, $id = 0',
    "A map of an element's option codes to their values. Without $id, a map of element id to such maps.",
  ],
  SysKeyValues: ["$code = ''", 'A dictionary as a map of name to text. Without $code, a map of code to such maps.'],
  SysTableSkey: ['$table', "A map of a table's skey to id."],
  SysPickBranch: [
    "$set, $path, $key = '', $default = []",
    "A directory's nested rows at a path such as provider/stock: a list, or a map by the column $key.",
  ],
  SysPickFlat: [
    "$set, $key = '', $default = []",
    "A directory's top rows without their nested lists: a list, or a map by the column $key.",
  ],
} as const satisfies Group;

const rights = {
  SysOperRight: ["$userId, $command = ''", 'Whether the user holds an operation.'],
  SysSelfKeyRight: ["$userId, $code = ''", 'Whether a setting is open to the user. PUT_KEY_VALUE opens all.'],
  SysOrderRight: [
    '$userId, $valueId = 0',
    'Whether orders that have this option value are open to the user. PUT_ORDER_OPTION opens all.',
  ],
  SysOrderOptionRight: [
    '$userId, $optionId = 0',
    "Whether the user may change an order's option. PUT_ORDER_OPTION opens all.",
  ],
  SysOrderStoreOptionRight: [
    '$userId, $optionId = 0',
    "Whether the user may change a line's option. PUT_ORDER_OPTION opens all.",
  ],
  SysTopicRight: [
    "$userId, $topicId = 0, $for = 'frame'",
    'Whether the user has a right on a section. $for is frame, price, ctrl or browse. PUT_TOPIC_RIGHT opens all.',
  ],
  SysInfoRight: [
    "$userId, $infoId = 0, $for = 'info'",
    'Whether the user has a right on an attribute. $for is info or value. PUT_INFO_RIGHT opens all.',
  ],
  SysWebKeyRight: [
    "$userId, $skey = '', $for = 'read'",
    'Whether the user has a right on a web key. $for is read, write or remove. PUT_OUTSIDE_RIGHT opens all.',
  ],
  SysWebInRight: [
    "$userId, $skey = ''",
    'Whether a module of web_inside is open to the user. PUT_OUTSIDE_RIGHT opens all.',
  ],
  SysWebOutRight: [
    "$userId, $skey = ''",
    'Whether a module of web_outside is open to the user. PUT_OUTSIDE_RIGHT opens all.',
  ],
} as const satisfies Group;

const trees = {
  SysTreeAdd: [
    '$table, $parentId = 0, $scope = []',
    'Adds an empty node as the last child. Gives its id, or 0 if it cannot.',
  ],
  SysTreeRightCopy: ['$table, $parentId, $id', "Copies the parent's rows of <table>_right, and gives their count."],
  SysTreeMove: [
    '$table, $id, $parentId = 0, $scope = []',
    'Moves a branch to be the last child of $parentId. False if that parent is inside the branch.',
  ],
  SysTreeShift: [
    '$table, $id, $down = false, $scope = []',
    'Swaps a branch with its neighbour. False if there is no neighbour on that side.',
  ],
  SysTreeDelete: ['$table, $id, $scope = []', 'Removes a branch, and gives its count of rows.'],
  SysTreeRepair: [
    '$table, $scope = []',
    'Drops unreachable nodes and renumbers. Gives their counts under the keys gone and moved.',
  ],
  SysPosOrder: ['$table, $ids, $scope = []', 'Puts $ids first, numbers pos from 1, and gives the rows rewritten.'],
  SysPosShift: [
    '$table, $id, $down = false, $scope = []',
    'Swaps a row with its neighbour. False if there is no neighbour on that side.',
  ],
} as const satisfies Group;

const links = {
  SysDepends: ['$table', 'The hard links to the table, each with the keys main, table, key and nullable.'],
  SysDependAdd: [
    '$main, $table, $key, $nullable = false',
    'Declares a hard link for the rest of this call. False if it is declared already.',
  ],
  SysDependCount: [
    '$table, $ids',
    'Call it before a delete. Gives a map of table to the count of rows that would be deleted too.',
  ],
  SysDependSweep: [
    '$table, $tries = 10, $pauseMs = 500',
    'Call it after a delete. Removes the rows that lost their parent, and theirs in turn. Gives main, table, key, gone and busy for each link.',
  ],
  SysRelates: ['$table', 'The soft links to the table, each with the keys main, table and key.'],
  SysRelateCount: [
    '$table, $ids',
    'Call it before a delete. Gives a map of table to the count of rows that would still refer to these rows, or to those deleted with them.',
  ],
  SysRelateSweep: [
    '$table, $tries = 10, $pauseMs = 500',
    'Call it after a delete. Clears the soft links to rows that are gone, here and in dependent tables. Gives main, table, key, cleared and busy for each link.',
  ],
  SysFileEntities: ['', 'The tables that take attachments.'],
} as const satisfies Group;

const events = {
  SysUserEventAdd: [
    "$authorId, $princId, $key, $state = 'ALONE', $data = [], $users = [], $groups = []",
    'Adds an event, and gives its id. Also takes the older ($key, $data, $state, $users, $groups, $proxyId).',
  ],
  SysUserEventList: ["$fromId = 0, $key = '', $state = '', $limit = 100", 'The events after $fromId, oldest first.'],
  SysUserEventLoad: ['$id', 'One event, or [].'],
  SysUserEventLast: ["$key = '', $state = '', $before = ''", 'The latest event, or the latest before a time, or [].'],
  SysUserEventState: [
    "$id, $state, $from = ''",
    "Sets an event's state. Gives ACCEPT, ABSENT if there is no such event, or TAKEN if its state is no longer $from.",
  ],
  SysUserEventClear: ['$before, $states = []', 'Deletes the events older than a time, and gives their count.'],
} as const satisfies Group;

const modules = {
  UnitName: ['', "The running module's name, without .php."],
  UnitFunc: ['$name, ...$arguments', 'Calls a function of the running module.'],
  UnitRun: [
    '$unit, $function, ...$arguments',
    'Loads a module and calls a fully named function as that module. No grant or field is checked.',
  ],
  UnitInc: ['$unit', 'Loads a library with its includes, once.'],
  UnitExists: ['$unit, $entryOnly = false', 'Whether there is such a module, or such an entry point.'],
  UnitParam: ['', 'A map of each loaded module to the list of its declared parameters.'],
  Halt: ["$file, $error, $info = ''", 'Fails with that error.'],
  Stop: ['', 'Does nothing, because a tool holds no cache lock.'],
  DebugState: ['', 'Always false.'],
} as const satisfies Group;

const store = {
  DateTime: [
    "$when = 'now', $format = 'Y-m-d H:i:s'",
    "A moment in the store's time zone. Takes texts such as '-1 day'.",
  ],
  RunTime: ['$start = null', 'The time in seconds, or the seconds since $start.'],
  FilePath: [
    "$uploadTime, $name = ''",
    "A file's path from the site's root, by its upload_time. With null, the template's folder.",
  ],
  SysTableColumns: ['$table', 'A map of column name to type, or [] when there is no such table.'],
  SysSelfKeyModify: [
    '$userId, $code, $value, $tries = 10, $pauseMs = 500',
    'Writes a setting. Gives ACCEPT, ABSENT, DENIED or BUSY.',
  ],
  DefineSelfConst: ['', 'Defines each setting as a constant.'],
  SysUserLoginCheck: ['$login, $md5', "The id of the active user with that password's hash, or 0."],
  SysUserSignCheck: [
    '$login, $stamp, $sign',
    'The id of the active user who signed this GMT time within 10 minutes, or 0.',
  ],
  CacheBaseClear: ['', "Marks every table as changed, which expires the storefront's pages."],
  CacheStaticClear: ['', 'The same as CacheBaseClear.'],
  CacheTrickClear: ['', 'Does nothing, because only the web server can reach that cache.'],
  CacheSmartReset: ['$unit = false', 'Does nothing, like CacheTrickClear.'],
  CacheClearAuto: ['', 'Does nothing, like CacheTrickClear.'],
  UnitCacheReset: ['', "Does nothing, because a tool's output is never cached."],
  CacheBaseSize: ['', 'Always 0, because only the web server can measure that cache.'],
  CacheTrickSize: ['', 'Always 0, like CacheBaseSize.'],
} as const satisfies Group;

/** The methods of `MELBIS()` under the headings of docs/methods.md, which is generated from this. */
export const methodGroups = {
  Reading: reading,
  Writing: writing,
  Locks: locks,
  Directories: directories,
  Rights: rights,
  'Trees and ordered lists': trees,
  Links: links,
  Events: events,
  Modules: modules,
  'The store': store,
};

/** Each method's parameters, and what it gives. The runtime must implement exactly these. */
export const melbisMethods = {
  ...reading,
  ...writing,
  ...locks,
  ...directories,
  ...rights,
  ...trees,
  ...links,
  ...events,
  ...modules,
  ...store,
};

export type MelbisMethod = keyof typeof melbisMethods;

/** The families that only a storefront's pages need. */
export const STOREFRONT_ONLY =
  /^((Tpl|Global|Session|Cron|Log|Visitor)\w*|Define(Callback|SelfVars|Session)|Run|Publish|Fetch|Report)$/i;
