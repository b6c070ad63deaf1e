<?php
// What every tool may need: rights on objects, locks, and the links between tables.

namespace MELBIS_INC_AGENT_SYSTEM;

// Kind of object => place => the flags of <kind>_right that may stand for it, in either version of the tables.
const RIGHT_FLAGS = [
    'topic' => [
        'descr' => ['for_descr', 'for_frame'],
        'price' => ['for_price'],
        'place' => ['for_place', 'for_ctrl'],
        'browse' => ['for_browse'],
    ],
    'info' => ['info' => ['for_info'], 'value' => ['for_value']],
];

// The operation whose holder needs no rows in <kind>_right.
const RIGHT_MASTERS = ['topic' => 'PUT_TOPIC_RIGHT', 'info' => 'PUT_INFO_RIGHT'];

// Short pauses, because most locks last a few milliseconds. Five seconds in all.
const LOCK_TRIES = 100;
const LOCK_PAUSE_MS = 50;

const NAMED_IDS = 20;

/** The name of a temporary table whose `id` column holds the objects open to this person. */
function RightTable($mKind, $mUserId, $mPlace = '')
{
    static $made = [];

    if (!isset(RIGHT_FLAGS[$mKind])) {
        throw new \InvalidArgumentException("Rights on [$mKind] are not supported - the kinds are topic and info");
    }
    if ($mPlace !== '' && !isset(RIGHT_FLAGS[$mKind][$mPlace])) {
        $places = implode(', ', array_keys(RIGHT_FLAGS[$mKind]));
        throw new \InvalidArgumentException("A $mKind has no right [$mPlace] - it has: $places");
    }

    $userId = (int) $mUserId;
    $name = "{DBNICK}_tmp_right_{$mKind}_{$mPlace}_$userId";
    if (!isset($made[$name])) {
        MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE $name (id INT UNSIGNED NOT NULL PRIMARY KEY)");
        $select = RightSelect($mKind, $userId, $mPlace);
        if ($select !== '') {
            MELBIS()->SqlQuery(__LINE__, "INSERT INTO $name (id) $select");
        }
        $made[$name] = true;
    }

    return $name;
}

/** Whether one object is open to this person. */
function RightOne($mKind, $mUserId, $mPlace, $mId)
{
    $open = RightTable($mKind, $mUserId, $mPlace);

    return (bool) MELBIS()->SqlSelectValue(__LINE__, "SELECT 1 FROM $open WHERE id = :ID", 0, ['id' => (int) $mId]);
}

/** Takes all of the tables or none. */
function TablesLock($mTables, $mUserId = 0)
{
    if (MELBIS()->SqlTableLock(__LINE__, FullNames($mTables), $mUserId, LOCK_TRIES, LOCK_PAUSE_MS)) {
        return Done('The tables are taken');
    }

    return Refuse('The [' . implode(', ', BareNames($mTables)) . '] tables are busy - try again in a minute');
}

/** Marks the tables as changed, which expires the storefront's caches, and frees them. */
function TablesUnlock($mTables, $mUserId = 0)
{
    MELBIS()->SqlTableChange(__LINE__, FullNames($mTables), false);
    MELBIS()->SqlTableUnlock(__LINE__, FullNames($mTables), $mUserId);

    return Done('The tables are free');
}

/** Before a deletion: the rows that would go with these. */
function DependCount($mTable, $mIds)
{
    $counts = MELBIS()->SysDependCount(BareName($mTable), Ids($mIds));

    return ['count' => array_sum($counts), 'said' => $counts ? ', and with them ' . CountsSaid($counts) : ''];
}

/** After a deletion, with no lock held: removes the orphans. Gives table => count, or 'busy'. */
function DependSweep($mTable)
{
    return SweepMap(MELBIS()->SysDependSweep(BareName($mTable), LOCK_TRIES, LOCK_PAUSE_MS), 'gone');
}

function DependSaid($mSwept)
{
    return $mSwept ? '. Swept with them - ' . SweepSaid($mSwept) : '';
}

/** Before a deletion: the references to these rows that would stay. */
function RelateCount($mTable, $mIds)
{
    $counts = MELBIS()->SysRelateCount(BareName($mTable), Ids($mIds));
    $said = $counts ? '. References left standing - ' . CountsSaid($counts) . '; the relation flag clears them' : '';

    return ['count' => array_sum($counts), 'said' => $said];
}

/** After a deletion, with no lock held: empties the references to rows that are gone. */
function RelateSweep($mTable)
{
    return SweepMap(MELBIS()->SysRelateSweep(BareName($mTable), LOCK_TRIES, LOCK_PAUSE_MS), 'cleared');
}

function RelateSaid($mCleared)
{
    return $mCleared ? '. References cleared - ' . SweepSaid($mCleared) : '';
}

/** A node's names from the top, as `A -> B`, or '' if there is no such node. */
function TreePath($mTable, $mId)
{
    $table = BareName($mTable);
    $names = [];
    $id = Columns($table) ? (int) $mId : 0;
    // Keyed by id, so that a damaged tree with a cycle still ends.
    while ($id > 0 && !isset($names[$id])) {
        $node = MELBIS()->SqlSelectFlat(__LINE__, "SELECT name, tindex FROM {DBNICK}_$table WHERE id = :ID", ['id' => $id]);
        if (!$node) {
            break;
        }
        $names[$id] = $node['name'];
        $id = (int) $node['tindex'];
    }

    return implode(' -> ', array_reverse($names));
}

/** The path of the first node whose column holds this value. */
function TreePathFind($mTable, $mColumn, $mValue)
{
    $table = BareName($mTable);
    if (!isset(Columns($table)[$mColumn])) {
        return '';
    }
    $command = "SELECT id FROM {DBNICK}_$table WHERE `$mColumn` = :VALUE ORDER BY absindex LIMIT 1";

    return TreePath($table, MELBIS()->SqlSelectValue(__LINE__, $command, 0, ['value' => $mValue]));
}

// The rest serves these five libraries. A store that has its own copies lacks it, so tools do not call it.

function Done($mMessage, $mMore = [])
{
    return ['result' => true, 'message' => $mMessage] + $mMore;
}

function Refuse($mMessage)
{
    return ['result' => false, 'message' => $mMessage];
}

/** A table's name without `{DBNICK}_`, safe to write into SQL. */
function BareName($mTable)
{
    $name = str_replace('{DBNICK}_', '', $mTable);
    if (!preg_match('/^\w+$/D', $name)) {
        throw new \InvalidArgumentException("[$mTable] is not the name of a table");
    }

    return $name;
}

function BareNames($mTables)
{
    return array_values(array_unique(array_map(BareName(...), (array) $mTables)));
}

function FullNames($mTables)
{
    return array_map(fn($name) => "{DBNICK}_$name", BareNames($mTables));
}

/** Column => type. Empty for a table that this store lacks. */
function Columns($mTable)
{
    static $known = [];

    return $known[$mTable] ??= MELBIS()->SysTableColumns(BareName($mTable));
}

/** One id or many as a list of distinct integers. */
function Ids($mIds)
{
    return array_values(array_unique(array_map('intval', (array) $mIds)));
}

/** The inside of `IN (...)`. It matches nothing for no ids. */
function IdList($mIds)
{
    return implode(',', Ids($mIds)) ?: 'NULL';
}

/** Those of the ids that the query's `id` column lacks, as text for a refusal, or '' if it has them all. */
function Missing($mIds, $mSelect, $mBind = [])
{
    $missing = array_diff(Ids($mIds), array_column(MELBIS()->SqlSelect(__LINE__, $mSelect, $mBind), 'id'));
    $more = count($missing) - NAMED_IDS;

    return implode(', ', array_slice($missing, 0, NAMED_IDS)) . ($more > 0 ? " and $more more" : '');
}

function RightSelect($mKind, $mUserId, $mPlace)
{
    if (!Columns($mKind)) {
        return '';
    }
    if ($mUserId === 1 || MELBIS()->SysOperRight($mUserId, RIGHT_MASTERS[$mKind])) {
        return "SELECT id FROM {DBNICK}_$mKind";
    }

    $columns = Columns("{$mKind}_right");
    $flag = current(array_intersect(RIGHT_FLAGS[$mKind][$mPlace] ?? [], array_keys($columns)));
    // Where browsing has no flag of its own, any row of rights gives it.
    if (!$columns || (!$flag && $mPlace !== '' && $mPlace !== 'browse')) {
        return '';
    }
    $groups = isset(Columns('user')['add_group_id']) ? 'u.group_id, u.add_group_id' : 'u.group_id';

    return "SELECT DISTINCT o.id
              FROM {DBNICK}_$mKind o
              JOIN {DBNICK}_{$mKind}_right r ON r.{$mKind}_id = o.id
              JOIN {DBNICK}_user u ON u.id = $mUserId
             WHERE (r.user_id = u.id OR (r.group_id > 0 AND r.group_id IN ($groups)))" . ($flag ? " AND r.$flag = 1" : '');
}

function CountsSaid($mCounts)
{
    return implode(', ', array_map(fn($table, $count) => "$count $table", array_keys($mCounts), $mCounts));
}

function SweepMap($mLinks, $mCountKey)
{
    $map = [];
    foreach ($mLinks as $link) {
        $before = $map[$link['table']] ?? 0;
        $map[$link['table']] = $link['busy'] || $before === 'busy' ? 'busy' : $before + $link[$mCountKey];
    }

    return array_filter($map);
}

function SweepSaid($mMap)
{
    return implode(', ', array_map(fn($table, $count) => "$table: $count", array_keys($mMap), $mMap));
}
