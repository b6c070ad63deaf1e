<?php
// Searches that an agent writes as JSON, and their pages.
// A schema maps table => column => type, with `PK.` or `FK.` before a key's type. Its first table is the root.

namespace MELBIS_INC_AGENT_QUERY;

use MELBIS_INC_AGENT_SYSTEM as SYS;

const MAX_CONDITIONS = 20;
const MAX_LIST_VALUES = 1000;
const RANGE_ROWS = 1000;

const NUMBER_OPS = ['eq', 'in', 'between', 'ge', 'le'];
const MOMENT_OPS = ['eq', 'between', 'ge', 'le'];
const OPS = [
    'int' => NUMBER_OPS,
    'float' => NUMBER_OPS,
    'str' => ['eq', 'in', 'like'],
    'bool' => ['eq'],
    'date' => MOMENT_OPS,
    'time' => MOMENT_OPS,
    'datetime' => MOMENT_OPS,
];

/** What is wrong with a query, on its way up from any depth to SqlBuild. */
final class BadQuery extends \Exception
{
}

/** Turns `{<root table>: node}` into `where` with its `param` to bind. `leaf` counts the conditions. */
function SqlBuild($mSchema, $mQuery, $mAlias)
{
    $root = array_key_first($mSchema);
    $state = ['schema' => Present($mSchema), 'root' => $root, 'param' => [], 'leaf' => 0];
    try {
        if ($mQuery && (!is_array($mQuery) || array_keys($mQuery) !== [$root])) {
            throw new BadQuery("A query is an object such as {\"$root\": [{\"field\": \"id\", \"op\": \"eq\", \"value\": 1}]}");
        }
        $where = NodeSql($state, $mQuery ? $mQuery[$root] : [], $root, $mAlias);
    } catch (BadQuery $problem) {
        return SYS\Refuse($problem->getMessage());
    }

    return SYS\Done('The query is built', ['where' => $where, 'param' => $state['param'], 'leaf' => $state['leaf']]);
}

/** The answer of a command that tells the agent what a query may name. */
function Sign($mSchema)
{
    $rows = [];
    foreach (Present($mSchema) as $table => $columns) {
        foreach ($columns as $column => $spec) {
            $type = TypeOf($spec);
            $rows[] = ['table' => $table, 'field' => $column, 'type' => $type, 'ops' => implode(' ', OPS[$type])];
        }
    }

    return SYS\Done('The fields that a query may name', ['tables' => ['sign' => $rows]]);
}

/** How a table joins the root: [its column, the root's]. A child names the root, and the root names a directory. */
function Tie($mSchema, $mTable)
{
    $root = array_key_first($mSchema);
    $foreign = KeysOf($mSchema[$mTable], 'FK.');
    $named = "{$root}_id";
    if (IsDirectory($mSchema, $mTable)) {
        return [KeysOf($mSchema[$mTable], 'PK.')[0] ?? 'id', "{$mTable}_id"];
    }

    return [!$foreign || in_array($named, $foreign, true) ? $named : $foreign[0], KeysOf($mSchema[$root], 'PK.')[0] ?? 'id'];
}

/** Checks the fields `limit` and `offset`, and gives them back. */
function PageLimit($mParam)
{
    $limit = (int) ($mParam['limit'] ?? 100);
    $offset = (int) ($mParam['offset'] ?? 0);
    if ($limit < 1) {
        return SYS\Refuse('The [limit] is 1 or more');
    }
    if ($offset < 0) {
        return SYS\Refuse('The [offset] is 0 or more');
    }

    return SYS\Done('The page is set', ['limit' => $limit, 'offset' => $offset]);
}

/** The number of rows behind `FROM ... WHERE ...`, or of distinct values in one column. */
function TotalCount($mFrom, $mBind = [], $mColumn = '')
{
    $counted = $mColumn === '' ? '*' : "DISTINCT $mColumn";

    return (int) MELBIS()->SqlSelectValue(__LINE__, "SELECT COUNT($counted) " . FromClause($mFrom), 0, $mBind);
}

/** Keeps the ids that a one-column query selects, in its order, in a temporary table, and gives that table's name. */
function PullCreate($mSelect, $mBind = [])
{
    static $count = 0;

    $name = '{DBNICK}_tmp_pull_' . ++$count;
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE $name (
        pull_pos INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY, id BIGINT UNSIGNED NOT NULL, KEY (id))");
    MELBIS()->SqlQuery(__LINE__, "INSERT INTO $name (id) $mSelect", $mBind);

    return $name;
}

/** PullCreate for one page of the goods behind `FROM ... WHERE ...`, by id. */
function PullStore($mFrom, $mLimit, $mOffset, $mBind = [])
{
    return PullPage('store', $mFrom, $mLimit, $mOffset, $mBind);
}

function PullOrders($mFrom, $mLimit, $mOffset, $mBind = [])
{
    return PullPage('orders', $mFrom, $mLimit, $mOffset, $mBind);
}

/** Table => rows: the pulled rows of the root, and the rows of each child table that belong to them. */
function PullFull($mSchema, $mPull)
{
    $tables = [];
    foreach (Present($mSchema) as $table => $columns) {
        [$foreign, $primary] = Tie($mSchema, $table);
        $key = $table === array_key_first($mSchema) ? $primary : $foreign;
        $list = 't.`' . implode('`, t.`', array_keys($columns)) . '`';
        $order = implode('', array_map(fn($name) => ", t.$name", array_intersect(['pos', 'id'], array_keys($columns))));
        $command = "SELECT $list FROM $mPull p JOIN {DBNICK}_$table t ON t.`$key` = p.id ORDER BY p.pull_pos$order";
        if (IsDirectory($mSchema, $table)) {
            $named = "SELECT r.`$primary` FROM $mPull p JOIN {DBNICK}_" . array_key_first($mSchema) . ' r ON r.id = p.id';
            $command = "SELECT $list FROM {DBNICK}_$table t WHERE t.`$foreign` IN ($named) ORDER BY t.`$foreign`";
        }
        $tables[$table] = MELBIS()->SqlSelect(__LINE__, $command);
    }

    return $tables;
}

/**
 * Cuts the rows of a table into runs by a column of distinct whole numbers: each has SQL in `between`, and a `count`.
 * A statement holds a MyISAM table for as long as it runs, so long work goes a run at a time.
 */
function Ranges($mTable, $mColumn, $mWhere = 'TRUE', $mBind = [])
{
    $ranges = [];
    for ($last = -1, $count = RANGE_ROWS; $count === RANGE_ROWS;) {
        $run = "SELECT $mColumn AS n FROM $mTable WHERE $mColumn > $last AND $mWhere ORDER BY $mColumn LIMIT " . RANGE_ROWS;
        $found = MELBIS()->SqlSelectFlat(__LINE__, "SELECT MIN(n) AS low, MAX(n) AS high, COUNT(*) AS size FROM ($run) run", $mBind);
        [$last, $count] = [$found['high'], (int) $found['size']];
        if ($count) {
            $ranges[] = ['between' => "BETWEEN {$found['low']} AND $last", 'count' => $count];
        }
    }

    return $ranges;
}

// The rest serves the functions above.

/** A condition for the rows of one run. Given a bare EXISTS, the database may read its whole table again for each run. */
function RowByRow($mWhere)
{
    return "IF($mWhere, 1, 0)";
}

/** Such as `brand`, where the root has `brand_id`. */
function IsDirectory($mSchema, $mTable)
{
    $root = array_key_first($mSchema);

    return $mTable !== $root && isset($mSchema[$root]["{$mTable}_id"]) && !KeysOf($mSchema[$mTable], 'FK.');
}

/** The schema without the tables and columns that this store lacks. */
function Present($mSchema)
{
    $present = [];
    foreach ($mSchema as $table => $columns) {
        $present[$table] = array_intersect_key($columns, SYS\Columns($table));
    }

    return array_filter($present);
}

function TypeOf($mSpec)
{
    $type = preg_replace('/^[PF]K\./', '', $mSpec);

    return isset(OPS[$type]) ? $type : 'str';
}

function KeysOf($mColumns, $mMark)
{
    return array_keys(array_filter($mColumns, fn($spec) => str_starts_with($spec, $mMark)));
}

function FromClause($mFrom)
{
    return preg_match('/^\s*FROM\b/i', $mFrom) ? $mFrom : "FROM $mFrom";
}

function PullPage($mTable, $mFrom, $mLimit, $mOffset, $mBind)
{
    $keywords = 'WHERE|JOIN|LEFT|RIGHT|INNER|CROSS|STRAIGHT_JOIN|ON|USING';
    preg_match("/\\{DBNICK\\}_$mTable`?\\s+(?:AS\\s+)?(?!(?:$keywords)\\b)(\\w+)/i", $mFrom, $match);
    $id = ($match[1] ?? "{DBNICK}_$mTable") . '.id';

    return PullCreate("SELECT DISTINCT $id " . FromClause($mFrom) . " ORDER BY $id LIMIT " . (int) $mLimit . ' OFFSET ' . (int) $mOffset, $mBind);
}

function NodeSql(&$state, $mNode, $mTable, $mAlias)
{
    if (!is_array($mNode)) {
        throw new BadQuery('A condition is an object such as {"field": "id", "op": "eq", "value": 1}, or a list of them');
    }
    if (array_is_list($mNode)) {
        return ListSql($state, $mNode, $mTable, $mAlias, ' AND ') ?: 'TRUE';
    }
    if (array_key_exists('field', $mNode)) {
        return LeafSql($state, $mNode, $mTable, $mAlias);
    }

    $key = array_key_first($mNode);
    $inner = $mNode[$key];
    $children = $mTable === $state['root'] ? array_diff(array_keys($state['schema']), [$mTable]) : [];
    if (count($mNode) > 1 || !in_array($key, ['or', 'not', ...$children], true)) {
        $keys = implode(', ', ['or', 'not', ...$children]);
        throw new BadQuery('No condition [' . implode(', ', array_keys($mNode)) . "] here - write {field, op, value}, or one of: $keys");
    }
    if ($key === 'or') {
        if (!is_array($inner) || !$inner || !array_is_list($inner)) {
            throw new BadQuery('The [or] takes a list of conditions');
        }

        return ListSql($state, $inner, $mTable, $mAlias, ' OR ');
    }
    if ($key === 'not') {
        // Plain NOT would also drop the rows whose column is NULL.
        return '(' . NodeSql($state, $inner, $mTable, $mAlias) . ') IS NOT TRUE';
    }

    if ($inner === []) {
        CountCondition($state);
    }
    [$foreign, $primary] = Tie($state['schema'], $key);
    $where = NodeSql($state, $inner, $key, "{$mAlias}_child");

    return "EXISTS (SELECT 1 FROM {DBNICK}_$key {$mAlias}_child WHERE {$mAlias}_child.`$foreign` = $mAlias.`$primary` AND $where)";
}

function ListSql(&$state, $mNodes, $mTable, $mAlias, $mGlue)
{
    $parts = [];
    foreach ($mNodes as $node) {
        $parts[] = NodeSql($state, $node, $mTable, $mAlias);
    }

    return $parts ? '(' . implode($mGlue, $parts) . ')' : '';
}

function CountCondition(&$state)
{
    if (++$state['leaf'] > MAX_CONDITIONS) {
        throw new BadQuery('A query takes ' . MAX_CONDITIONS . ' conditions at most - put alternatives into one [in]');
    }
}

function LeafSql(&$state, $mLeaf, $mTable, $mAlias)
{
    CountCondition($state);
    $columns = $state['schema'][$mTable] ?? [];
    $field = $mLeaf['field'];
    $op = $mLeaf['op'] ?? '';
    if (!is_string($field) || !isset($columns[$field])) {
        throw new BadQuery('No field [' . Shown($field) . "] in [$mTable] - it has: " . implode(', ', array_keys($columns)));
    }
    $type = TypeOf($columns[$field]);
    if (!in_array($op, OPS[$type], true)) {
        throw new BadQuery("The field [$field] has no op [" . Shown($op) . '] - it has: ' . implode(', ', OPS[$type]));
    }

    $values = array_map(fn($value) => ValueOf($field, $type, $value), ValuesOf($op, $mLeaf['value'] ?? null));
    if ($type === 'datetime') {
        [$op, $values] = WholeDays($op, $values);
    }
    if ($op === 'like') {
        $values = ['%' . strtr($values[0], ['|' => '||', '%' => '|%', '_' => '|_']) . '%'];
    }
    $names = [];
    foreach ($values as $value) {
        $name = 'QUERY_' . count($state['param']);
        $state['param'][$name] = $value;
        $names[] = ":$name";
    }

    return "$mAlias.`$field` " . match ($op) {
        'eq' => "= $names[0]",
        'ge' => ">= $names[0]",
        'le' => "<= $names[0]",
        'like' => "LIKE $names[0] ESCAPE '|'",
        'between' => "BETWEEN $names[0] AND $names[1]",
        'in' => 'IN (' . implode(', ', $names) . ')',
    };
}

function ValuesOf($mOp, $mValue)
{
    $values = is_array($mValue) && array_is_list($mValue) ? $mValue : [$mValue];
    [$least, $most, $takes] = match ($mOp) {
        'between' => [2, 2, 'a list of two values, from and to'],
        'in' => [1, MAX_LIST_VALUES, 'a list of 1 to ' . MAX_LIST_VALUES . ' values'],
        default => [1, 1, 'one value'],
    };
    if (count($values) < $least || count($values) > $most) {
        throw new BadQuery("The op [$mOp] takes $takes");
    }

    return $values;
}

function ValueOf($mField, $mType, $mValue)
{
    $value = !is_scalar($mValue) ? null : match ($mType) {
        'str' => (string) $mValue,
        'int' => is_bool($mValue) ? null : filter_var($mValue, FILTER_VALIDATE_INT, FILTER_NULL_ON_FAILURE),
        'float' => is_numeric($mValue) ? $mValue : null,
        'bool' => $mValue === '' ? null : filter_var($mValue, FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE),
        'date' => MomentOf($mValue, ['Y-m-d']),
        'time' => MomentOf($mValue, ['H:i:s', 'H:i']),
        'datetime' => MomentOf($mValue, ['Y-m-d H:i:s', 'Y-m-d H:i', 'Y-m-d']),
    };

    return $value ?? throw new BadQuery("The field [$mField] takes a value of type $mType, and [" . Shown($mValue) . '] is not one');
}

function MomentOf($mValue, $mFormats)
{
    foreach (preg_match('/^[\d: -]+$/D', (string) $mValue) ? $mFormats : [] as $format) {
        $moment = \DateTime::createFromFormat("!$format", (string) $mValue, new \DateTimeZone('UTC'));
        // 31 February parses, as 3 March.
        if ($moment && $moment->format($format) === $mValue) {
            return $mValue;
        }
    }

    return null;
}

/** A day without a time means the whole of that day. */
function WholeDays($mOp, $mValues)
{
    $end = fn($value) => strlen($value) === 10 ? "$value 23:59:59" : $value;

    return match ($mOp) {
        'eq' => ['between', [$mValues[0], $end($mValues[0])]],
        'between' => ['between', [$mValues[0], $end($mValues[1])]],
        'le' => ['le', [$end($mValues[0])]],
        'ge' => ['ge', $mValues],
    };
}

function Shown($mValue)
{
    return mb_strimwidth(is_string($mValue) ? $mValue : json_encode($mValue), 0, 60, '...');
}
