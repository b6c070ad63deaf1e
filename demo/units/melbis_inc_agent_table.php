<?php
// Whole commands for any table: the fields of a call are its columns. Each writer checks, locks, writes and unlocks.

namespace MELBIS_INC_AGENT_TABLE;

use MELBIS_INC_AGENT_SYSTEM as SYS;

const SECRET_COLUMNS = ['pass_code' => 0, 'pass_key' => 0];
const TREE_COLUMNS = ['tindex' => 0, 'tlevel' => 0, 'absindex' => 0];
const INTEGER_BITS = ['tinyint' => 8, 'smallint' => 16, 'mediumint' => 24, 'int' => 32, 'bigint' => 64];
const TEXT_BYTES = ['tinytext' => 255, 'text' => 65535, 'mediumtext' => 16777215];

/** Whole tables, each in its own order. Those that the store lacks are named in `detail.absent`. */
function Read($mTables, $mUserId = 0)
{
    $tables = [];
    $absent = [];
    foreach (SYS\BareNames($mTables) as $table) {
        $columns = array_keys(array_diff_key(SYS\Columns($table), SECRET_COLUMNS));
        if (!$columns) {
            $absent[] = $table;
            continue;
        }
        $order = implode(', ', array_intersect(['absindex', 'pos', 'id'], $columns)) ?: '1';
        $own = IsWorkspace($table) ? 'WHERE user_id = ' . (int) $mUserId : '';
        $list = '`' . implode('`, `', $columns) . '`';
        $tables[$table] = MELBIS()->SqlSelect(__LINE__, "SELECT $list FROM {DBNICK}_$table $own ORDER BY $order");
    }
    if (!$tables) {
        return NoTable(implode(', ', $absent));
    }

    return SYS\Done('The tables asked for', ['detail' => $absent ? ['absent' => $absent] : [], 'tables' => $tables]);
}

/** Adds a row. Without `$mUseGen` the table numbers it itself. */
function Add($mUserId, $mTable, $mParam, $mUseGen = true)
{
    $table = SYS\BareName($mTable);
    $row = RowOf($table, $mParam);

    return Unwritable($table, $row) ?? Locked($mUserId, $table, function () use ($table, $row, $mUseGen) {
        return Taken($table, [$row]) ?? SYS\Done("The row of $table is added", ['detail' => ['id' => Insert($table, [$row], $mUseGen)[0]]]);
    });
}

/** Adds the same row for each owner in `$mIds`, whose id goes into the column `$mKey`. */
function AddBlock($mUserId, $mTable, $mKey, $mIds, $mParam, $mUseGen = true)
{
    $table = SYS\BareName($mTable);
    $shared = array_diff_key(RowOf($table, $mParam), [$mKey => 0]);
    $rows = array_map(fn($owner) => [$mKey => $owner] + $shared, SYS\Ids($mIds));
    if (!$rows) {
        return SYS\Refuse("Name at least one [$mKey]");
    }

    return Unwritable($table, $shared) ?? Locked($mUserId, $table, function () use ($table, $rows, $mUseGen) {
        $refusal = Taken($table, $rows);
        if ($refusal) {
            return $refusal;
        }
        $ids = Insert($table, $rows, $mUseGen);

        return SYS\Done("The rows of $table are set", ['detail' => count($ids) === 1 ? ['id' => $ids[0]] : ['ids' => $ids]]);
    });
}

/** Writes the named fields into each row, and leaves the other columns as they are. */
function Update($mUserId, $mTable, $mIds, $mParam)
{
    $table = SYS\BareName($mTable);
    $row = RowOf($table, $mParam);
    if (!$row && SYS\Columns($table)) {
        return SYS\Refuse('Nothing was named to change');
    }

    return Unwritable($table, $row) ?? Absent($table, $mIds) ?? Locked($mUserId, $table, function () use ($table, $row, $mIds) {
        $refusal = WouldRepeat($table, $mIds, $row);
        if ($refusal) {
            return $refusal;
        }
        [$terms, $bind] = Terms($row, '=');
        $command = "UPDATE {DBNICK}_$table SET " . implode(', ', $terms) . ' WHERE id IN (' . SYS\IdList($mIds) . ')';
        MELBIS()->SqlQuery(__LINE__, $command, $bind);

        return SYS\Done("The rows of $table are changed");
    });
}

/** Says what would go, and deletes it on a second call with `apply`. With `relation`, references to it are emptied. */
function Remove($mUserId, $mTable, $mIds, $mParam = [])
{
    $table = SYS\BareName($mTable);

    return Unwritable($table) ?? Absent($table, $mIds) ?? Demolish($mUserId, $table, SYS\Ids($mIds), $mParam, function () use ($table, $mIds) {
        MELBIS()->SqlQuery(__LINE__, "DELETE FROM {DBNICK}_$table WHERE id IN (" . SYS\IdList($mIds) . ')');

        return MELBIS()->SqlAffectedRows();
    });
}

/** Orders the list that `$mScope` picks, as the fields `type` and `data` say. */
function Pos($mUserId, $mTable, $mScope, $mParam)
{
    $table = SYS\BareName($mTable);
    $refusal = Unwritable($table) ?? NoColumn($table, 'id') ?? NoColumn($table, 'pos');
    if ($refusal) {
        return $refusal;
    }
    $ids = ListIds($table, $mScope, 'pos');
    $data = $mParam['data'] ?? [];
    if (!$ids) {
        return SYS\Refuse('Nothing to put in order');
    }

    $order = match (strtoupper($mParam['type'] ?? '')) {
        'POS' => OrderFront($ids, $data),
        'MOVE' => OrderMoved($ids, $data),
        'SORT' => OrderSorted($table, $mScope, $data),
        default => SYS\Refuse('The type is POS, MOVE or SORT'),
    };
    if (!$order['result']) {
        return $order;
    }

    return Locked($mUserId, $table, function () use ($table, $order, $mScope) {
        return SYS\Done((int) MELBIS()->SysPosOrder($table, $order['ids'], $mScope) . " row(s) of $table moved");
    });
}

/** Sets an option on each of the owners `$mIds`, which are rows of the table `$mFamily`. */
function KeySetAdd($mUserId, $mFamily, $mIds, $mParam)
{
    $family = SYS\BareName($mFamily);

    return Unwritable($family) ?? Absent($family, $mIds) ?? AddBlock($mUserId, "{$family}_key_set", "{$family}_id", $mIds, $mParam);
}

function KeySetUpdate($mUserId, $mFamily, $mIds, $mParam)
{
    return Update($mUserId, "{$mFamily}_key_set", $mIds, $mParam);
}

function KeySetRemove($mUserId, $mFamily, $mIds)
{
    return Remove($mUserId, "{$mFamily}_key_set", $mIds, ['apply' => true]);
}

/** Adds a node as the last child of `parent_id`, with the parent's rights. */
function TreeAdd($mUserId, $mTable, $mParam, $mScope = [])
{
    $table = SYS\BareName($mTable);
    $parent = (int) ($mParam['parent_id'] ?? 0);
    $row = array_diff_key(RowOf($table, $mParam), TREE_COLUMNS, $mScope);
    $tables = $parent > 0 && SYS\Columns("{$table}_right") ? [$table, "{$table}_right"] : [$table];
    $refusal = Unwritable($table, $row) ?? AbsentParent($table, $parent, $mScope);

    return $refusal ?? Locked($mUserId, $tables, function () use ($table, $parent, $row, $mScope) {
        $refusal = Taken($table, [$row + $mScope + ['tindex' => $parent]]);
        if ($refusal) {
            return $refusal;
        }
        $id = MELBIS()->SysTreeAdd($table, $parent, $mScope);
        if (!$id) {
            return SYS\Refuse("The parent [$parent] is gone - read the tree again");
        }
        if ($row) {
            MELBIS()->SqlUpdate(__LINE__, "{DBNICK}_$table", ['id' => $id] + $row, 'id');
        }
        if ($parent > 0) {
            MELBIS()->SysTreeRightCopy($table, $parent, $id);
        }

        return SYS\Done("The row of $table is added", ['detail' => ['id' => $id]]);
    });
}

/** Moves the node `id`, with its branch, under `parent_id`. 0 is the top. */
function TreeMove($mUserId, $mTable, $mParam, $mScope = [])
{
    $table = SYS\BareName($mTable);
    $id = (int) ($mParam['id'] ?? 0);
    $parent = (int) ($mParam['parent_id'] ?? 0);
    $refusal = Unwritable($table) ?? Absent($table, $id, $mScope) ?? AbsentParent($table, $parent, $mScope);

    return $refusal ?? Locked($mUserId, $table, function () use ($table, $id, $parent, $mScope) {
        return MELBIS()->SysTreeMove($table, $id, $parent, $mScope)
            ? SYS\Done("The row of $table is moved")
            : SYS\Refuse("The row [$id] cannot move into its own branch - name another parent_id");
    });
}

/** Moves the node `id` among its siblings by `inc` places: down if positive, up if negative. */
function TreeShift($mUserId, $mTable, $mParam, $mScope = [])
{
    $table = SYS\BareName($mTable);
    $id = (int) ($mParam['id'] ?? 0);
    $inc = (int) ($mParam['inc'] ?? 0);
    if ($inc === 0) {
        return SYS\Refuse('The [inc] is the number of places: positive moves down, negative up');
    }

    return Unwritable($table) ?? Absent($table, $id, $mScope) ?? Locked($mUserId, $table, function () use ($table, $id, $inc, $mScope) {
        $steps = 0;
        while ($steps < abs($inc) && MELBIS()->SysTreeShift($table, $id, $inc > 0, $mScope)) {
            $steps++;
        }

        return SYS\Done("The row of $table is moved by $steps place(s)");
    });
}

/** As Remove, for nodes with their branches. */
function TreeRemove($mUserId, $mTable, $mIds, $mParam = [], $mScope = [])
{
    $table = SYS\BareName($mTable);
    $refusal = Unwritable($table) ?? Absent($table, $mIds, $mScope);

    return $refusal ?? Demolish($mUserId, $table, Branches($table, $mIds, $mScope), $mParam, function () use ($table, $mIds, $mScope) {
        return array_sum(array_map(fn($id) => MELBIS()->SysTreeDelete($table, $id, $mScope), SYS\Ids($mIds)));
    });
}

/** The tables of a query schema, named as the locks take them. */
function Names($mSchema, $mPrefix = '')
{
    return array_map(fn($table) => "{DBNICK}_$mPrefix$table", array_keys($mSchema));
}

function Hold($mUserId, $mTables)
{
    return SYS\TablesLock($mTables, $mUserId);
}

function Release($mUserId, $mTables)
{
    return SYS\TablesUnlock($mTables, $mUserId);
}

// The rest serves the functions above. A check gives a refusal, or null when all is well.

function Locked($mUserId, $mTables, $mWrite)
{
    $hold = Hold($mUserId, $mTables);
    if (!$hold['result']) {
        return $hold;
    }
    try {
        return $mWrite();
    } finally {
        Release($mUserId, $mTables);
    }
}

function IsWorkspace($mTable)
{
    return str_starts_with($mTable, 'u_');
}

/** The fields that are columns. A command passes all of its fields, `apply` and `id` among them. */
function RowOf($mTable, $mParam)
{
    return array_diff_key(array_intersect_key($mParam, SYS\Columns($mTable)), ['id' => 0]);
}

function NoTable($mTable)
{
    return SYS\Refuse("This store has no table [$mTable] - ask the owner");
}

function NoColumn($mTable, $mColumn)
{
    $columns = array_diff_key(SYS\Columns($mTable), SECRET_COLUMNS);

    return isset($columns[$mColumn]) ? null : SYS\Refuse("No column [$mColumn] in [$mTable] - it has: " . implode(', ', array_keys($columns)));
}

function Unwritable($mTable, $mRow = [])
{
    $columns = SYS\Columns($mTable);
    if (!$columns) {
        return NoTable($mTable);
    }
    // Ids repeat between the people of a workspace, so a write by id would reach somebody else's rows.
    if (IsWorkspace($mTable)) {
        return SYS\Refuse("The workspace table [$mTable] is not written here - work on the store's own table");
    }
    $problems = [];
    foreach ($mRow as $column => $value) {
        $problem = Misfit($columns[$column], $value);
        if ($problem) {
            $problems[] = "The [$column] $problem";
        }
    }

    return $problems ? SYS\Refuse(implode('. ', $problems)) : null;
}

/** Why the column would cut, round or reject the value. In words an agent corrects it; an SQL error is a crash. */
function Misfit($mType, $mValue)
{
    preg_match('/^(\w+)(?:\((\d+)(?:,(\d+))?\))?/', $mType, $match);
    [, $base, $size, $scale] = $match + ['', '', 0, 0];
    $base = strtolower($base);
    if (is_array($mValue)) {
        return 'takes one value, not a list';
    }
    if ($mValue === null) {
        return null;
    }
    $text = (string) (is_bool($mValue) ? (int) $mValue : $mValue);

    return match (true) {
        $base === 'enum', $base === 'set' => NotAChoice($mType, $base === 'set', $text),
        $base === 'json' => json_decode($text) === null && trim($text) !== 'null' ? 'takes JSON text, and this is not whole JSON' : null,
        $base === 'year' => preg_match('/^\d+$/', $text) && $text >= 1901 && $text <= 2155 ? null : "takes a year from 1901 to 2155, and [$text] is not one",
        isset(TEXT_BYTES[$base]) && strlen($text) > TEXT_BYTES[$base] => 'takes ' . TEXT_BYTES[$base] . ' bytes at most, and this has ' . strlen($text),
        str_ends_with($base, 'char') && $size && mb_strlen($text) > $size => "takes $size characters at most, and this has " . mb_strlen($text),
        isset(INTEGER_BITS[$base]), in_array($base, ['decimal', 'float', 'double'], true) => NumberMisfit($base, $size, $scale, stripos($mType, 'unsigned') !== false, $text),
        default => null,
    };
}

/** `$mType` is such as `enum('s','m')`. A set takes any number of its choices, with commas between. */
function NotAChoice($mType, $mIsSet, $mText)
{
    $choices = str_getcsv(substr($mType, strpos($mType, '(') + 1, -1), ',', "'", '');
    $given = $mIsSet ? array_diff(explode(',', $mText), ['']) : [$mText];
    $unknown = array_udiff($given, $choices, fn($one, $other) => strcmp(mb_strtolower($one), mb_strtolower($other)));

    return $unknown ? 'takes ' . ($mIsSet ? 'any' : 'one') . ' of ' . implode(', ', $choices) . ', and [' . reset($unknown) . '] is not one' : null;
}

function NumberMisfit($mBase, $mSize, $mScale, $mIsUnsigned, $mValue)
{
    if (!is_numeric($mValue)) {
        return "takes a number such as 12 or 12.5, and [$mValue] is not one";
    }
    if ($mIsUnsigned && $mValue < 0) {
        return "takes no negative number, and [$mValue] is one";
    }
    if ($mBase === 'decimal' ? !$mSize : !isset(INTEGER_BITS[$mBase])) {
        return null;
    }
    $ceiling = $mBase === 'decimal' ? 10 ** ($mSize - $mScale) : 2 ** (INTEGER_BITS[$mBase] - ($mIsUnsigned ? 0 : 1));
    if ($mValue >= $ceiling || $mValue < -$ceiling) {
        return "takes a number below $ceiling in size, and [$mValue] is not one";
    }

    return abs(round((float) $mValue, (int) $mScale) - $mValue) > 1e-9 * max(1, abs($mValue) / 1e6)
        ? "keeps $mScale decimal place(s), and [$mValue] has more - round it"
        : null;
}

/** The unique keys that do not hold `id`. Each maps its columns to the length that is compared, or to null for all of it. */
function UniqueKeys($mTable)
{
    $keys = [];
    foreach (MELBIS()->SqlSelect(__LINE__, "SHOW INDEX FROM {DBNICK}_$mTable") as $part) {
        if (!$part['Non_unique']) {
            $keys[$part['Key_name']][$part['Column_name'] ?? ''] = $part['Sub_part'];
        }
    }

    // A part with no column is an expression, which only the database can work out.
    return array_filter($keys, fn($key) => !array_intersect_key($key, ['id' => 0, '' => 0]));
}

function KeyPart($mSql, $mLength)
{
    return $mLength ? "LEFT($mSql, " . (int) $mLength . ')' : $mSql;
}

/** The condition for the rows that have these values in a unique key, and the values to bind. */
function KeyWhere($mKey, $mValues)
{
    $terms = [];
    $bind = [];
    foreach ($mValues as $column => $value) {
        $name = 'V' . count($bind);
        $terms[] = KeyPart("`$column`", $mKey[$column]) . ' = ' . KeyPart(":$name", $mKey[$column]);
        $bind[$name] = is_bool($value) ? (int) $value : (is_null($value) ? null : (string) $value);
    }

    return [implode(' AND ', $terms), $bind];
}

function Repeated($mTable, $mKey)
{
    $columns = implode('] with [', array_keys($mKey));

    return SYS\Refuse("No two rows of [$mTable] may have the same [$columns], and two would - give another value");
}

/** Checks new rows against the unique keys. It counts only while the table is locked. */
function Taken($mTable, $mRows)
{
    $keys = UniqueKeys($mTable);
    $defaults = $keys ? array_column(MELBIS()->SqlSelect(__LINE__, "SHOW COLUMNS FROM {DBNICK}_$mTable"), 'Default', 'Field') : [];
    // A default that is an expression has no value yet, and null equals nothing.
    $defaults = array_map(fn($value) => preg_match('/\(|^current_/i', $value ?? '') ? null : $value, ['pos' => null] + $defaults);
    foreach ($keys as $key) {
        $earlier = [];
        foreach ($mRows as $row) {
            [$where, $bind] = KeyWhere($key, array_intersect_key($row + $defaults, $key));
            $repeats = isset($earlier[serialize($bind)]) && !in_array(null, $bind, true);
            if ($repeats || MELBIS()->SqlSelect(__LINE__, "SELECT 1 FROM {DBNICK}_$mTable WHERE $where LIMIT 1", $bind)) {
                return Repeated($mTable, $key);
            }
            $earlier[serialize($bind)] = true;
        }
    }

    return null;
}

/** The same for writing `$mRow` into these rows. MyISAM would keep those that it changed before the first repeat. */
function WouldRepeat($mTable, $mIds, $mRow)
{
    foreach (UniqueKeys($mTable) as $key) {
        $named = array_intersect_key($mRow, $key);
        if (!$named || in_array(null, $named, true)) {
            continue;
        }
        // All of these rows would share the named values, so the rest of the key must tell them apart.
        [$where, $bind] = KeyWhere($key, $named);
        $rest = array_map(fn($column) => KeyPart("`$column`", $key[$column]), array_keys(array_diff_key($key, $named)));
        $groups = $rest ? 'AND ' . implode(' IS NOT NULL AND ', $rest) . ' IS NOT NULL GROUP BY ' . implode(', ', $rest) : '';
        $command = "SELECT COUNT(*) AS same FROM {DBNICK}_$mTable WHERE (id IN (" . SYS\IdList($mIds) . ") OR $where) $groups HAVING same > 1 LIMIT 1";
        if (MELBIS()->SqlSelect(__LINE__, $command, $bind)) {
            return Repeated($mTable, $key);
        }
    }

    return null;
}

/** `column <operator> :PLACEHOLDER` for each entry, and the values to bind. */
function Terms($mValues, $mOperator)
{
    $terms = [];
    $bind = [];
    foreach ($mValues as $column => $value) {
        $name = 'V' . count($bind);
        $terms[] = '`' . str_replace('`', '``', $column) . "` $mOperator :$name";
        $bind[$name] = $value;
    }

    return [$terms, $bind];
}

function ScopeWhere($mScope)
{
    [$terms, $bind] = Terms($mScope, '<=>');

    return [implode(' AND ', $terms) ?: 'TRUE', $bind];
}

function Absent($mTable, $mIds, $mScope = [])
{
    if (!SYS\Ids($mIds)) {
        return SYS\Refuse('Name at least one [id]');
    }
    if (!isset(SYS\Columns($mTable)['id'])) {
        return NoColumn($mTable, 'id');
    }
    [$where, $bind] = ScopeWhere($mScope);
    $missing = SYS\Missing($mIds, "SELECT id FROM {DBNICK}_$mTable WHERE $where AND id IN (" . SYS\IdList($mIds) . ')', $bind);

    return $missing === '' ? null : SYS\Refuse("No row [$missing] in [$mTable] - the tool's list command shows the ids");
}

function AbsentParent($mTable, $mParent, $mScope)
{
    return $mParent === 0 ? null : Absent($mTable, $mParent, $mScope);
}

/** Inserts the rows and gives their ids. A row with no `pos` goes last. */
function Insert($mTable, $mRows, $mUseGen)
{
    $needsPos = isset(SYS\Columns($mTable)['pos']) && !isset($mRows[0]['pos']);
    if ($mUseGen) {
        $ids = MELBIS()->SqlGenIdBlock($mTable, count($mRows));
        $numbered = array_map(fn($id, $row) => ['id' => $id] + ($needsPos ? ['pos' => $id] : []) + $row, $ids, $mRows);
        MELBIS()->SqlInsertBlock(__LINE__, "{DBNICK}_$mTable", $numbered);

        return SYS\Ids($ids);
    }

    $ids = [];
    foreach ($mRows as $row) {
        MELBIS()->SqlInsert(__LINE__, "{DBNICK}_$mTable", $row ?: ['id' => null]);
        $ids[] = (int) MELBIS()->SqlLastInsertId();
    }
    if ($needsPos) {
        MELBIS()->SqlQuery(__LINE__, "UPDATE {DBNICK}_$mTable SET pos = id WHERE id IN (" . SYS\IdList($ids) . ')');
    }

    return $ids;
}

/** The two calls of a deletion. `$mDelete` removes the rows and gives their number. */
function Demolish($mUserId, $mTable, $mIds, $mParam, $mDelete)
{
    $clearsReferences = !empty($mParam['relation']);
    $references = SYS\RelateCount($mTable, $mIds);
    if (empty($mParam['apply'])) {
        $depend = SYS\DependCount($mTable, $mIds)['said'];
        $relate = $clearsReferences && $references['count'] ? ". References to be cleared - {$references['count']}" : $references['said'];

        return SYS\Refuse('Deleting ' . count($mIds) . " row(s) of $mTable$depend$relate. Say apply");
    }

    $answer = Locked($mUserId, $mTable, fn() => SYS\Done($mDelete() . " row(s) of $mTable gone"));
    if ($answer['result']) {
        // A sweep takes its own locks, so it runs after ours is released.
        $answer['message'] .= SYS\DependSaid(SYS\DependSweep($mTable));
        $answer['message'] .= $clearsReferences ? SYS\RelateSaid(SYS\RelateSweep($mTable)) : $references['said'];
    }

    return $answer;
}

/** The nodes with everything under them. */
function Branches($mTable, $mIds, $mScope = [])
{
    [$where, $bind] = ScopeWhere($mScope);
    $found = array_flip(SYS\Ids($mIds));
    // In tree order a parent comes before its children, so one pass is enough.
    foreach (MELBIS()->SqlSelect(__LINE__, "SELECT id, tindex FROM {DBNICK}_$mTable WHERE $where ORDER BY absindex", $bind) as $node) {
        if (isset($found[$node['tindex']])) {
            $found[$node['id']] = true;
        }
    }

    return array_keys($found);
}

function ListIds($mTable, $mScope, $mOrder)
{
    [$where, $bind] = ScopeWhere($mScope);

    return SYS\Ids(array_column(MELBIS()->SqlSelect(__LINE__, "SELECT id FROM {DBNICK}_$mTable WHERE $where ORDER BY $mOrder, id", $bind), 'id'));
}

/** Checks that `data` lists rows of this list, each with a whole number under every one of the keys. */
function Malformed($mIds, $mData, $mKeys, $mExample)
{
    $isWhole = fn($entry) => is_array($entry) && !array_filter($mKeys, fn($key) => filter_var($entry[$key] ?? '', FILTER_VALIDATE_INT) === false);
    if (!$mData || !array_is_list($mData) || count(array_filter($mData, $isWhole)) < count($mData)) {
        return SYS\Refuse("The [data] of this type is a list such as $mExample");
    }
    $foreign = array_diff(array_column($mData, 'id'), $mIds);

    return $foreign ? SYS\Refuse('No row [' . reset($foreign) . '] in this list') : null;
}

function OrderFront($mIds, $mData)
{
    return Malformed($mIds, $mData, ['id'], '[{"id": 7}, {"id": 3}]') ?? ['result' => true, 'ids' => SYS\Ids(array_column($mData, 'id'))];
}

function OrderMoved($mIds, $mData)
{
    $refusal = Malformed($mIds, $mData, ['id', 'inc'], '[{"id": 7, "inc": -1}]');
    if ($refusal) {
        return $refusal;
    }
    foreach ($mData as $move) {
        $from = array_search((int) $move['id'], $mIds, true);
        $moved = array_splice($mIds, $from, 1);
        array_splice($mIds, (int) max(0, min(count($mIds), $from + (int) $move['inc'])), 0, $moved);
    }

    return ['result' => true, 'ids' => $mIds];
}

function OrderSorted($mTable, $mScope, $mData)
{
    $field = $mData['field'] ?? null;
    $direction = $mData['direction'] ?? 'ASC';
    if (!is_string($field) || !is_string($direction) || !in_array(strtoupper($direction), ['ASC', 'DESC'], true)) {
        return SYS\Refuse('The [data] of this type is an object such as {"field": "name", "direction": "ASC"}');
    }

    return NoColumn($mTable, $field) ?? ['result' => true, 'ids' => ListIds($mTable, $mScope, "`$field` $direction")];
}
