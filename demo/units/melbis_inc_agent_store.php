<?php
// The goods. A person's right on them comes from the sections they hang in: `$mPlace` is descr, price, place or browse.

namespace MELBIS_INC_AGENT_STORE;

use MELBIS_INC_AGENT_QUERY as QUERY;
use MELBIS_INC_AGENT_SYSTEM as SYS;
use MELBIS_INC_AGENT_TABLE as TABLE;

/** A page of the permitted goods in the sections `topic_id`; with `topic_sub`, in those under them too. */
function Topic($mUserId, $mPlace, $mSchema, $mParam)
{
    $topics = SYS\Ids($mParam['topic_id'] ?? []);
    $refusal = NoCatalog() ?? ($topics ? TABLE\Absent('topic', $topics) : SYS\Refuse('Name the sections in [topic_id]'));
    if ($refusal) {
        return $refusal;
    }
    $chosen = SYS\IdList(empty($mParam['topic_sub']) ? $topics : TABLE\Branches('topic', $topics));

    return Page($mSchema, $mParam, Permitted($mUserId, $mPlace, 's.id', "ts.topic_id IN ($chosen)"), []);
}

/** A page of the permitted goods that match the field `query`. */
function Query($mUserId, $mPlace, $mSchema, $mParam)
{
    $built = NoCatalog() ?? QUERY\SqlBuild($mSchema, $mParam['query'] ?? [], 's');
    if (!$built['result']) {
        return $built;
    }

    return Page($mSchema, $mParam, Permitted($mUserId, $mPlace, 's.id') . " AND {$built['where']}", $built['param']);
}

/** Gives the goods back as `ids` if every one of them is permitted. */
function Allowed($mUserId, $mIds, $mPlace)
{
    return Admit($mUserId, 'store', 'id', $mIds, $mPlace, 'goods');
}

/** The same for the rows of a table that hangs on goods, such as store_info or files_store. */
function SlaveAllowed($mUserId, $mTable, $mIds, $mPlace)
{
    $table = SYS\BareName($mTable);

    return Admit($mUserId, $table, isset(SYS\Columns($table)['store_id']) ? 'store_id' : 'elem_id', $mIds, $mPlace, "rows of $table");
}

/** Hangs the goods at the end of a section, but for those already in it. The caller holds topic_store. */
function LinkTopic($mTopicId, $mIds)
{
    $topicId = (int) $mTopicId;
    $command = "SELECT store_id FROM {DBNICK}_topic_store WHERE topic_id = $topicId AND store_id IN (" . SYS\IdList($mIds) . ')';
    $fresh = array_values(array_diff(SYS\Ids($mIds), array_column(MELBIS()->SqlSelect(__LINE__, $command), 'store_id')));
    $columns = SYS\Columns('topic_store');
    $rows = array_map(
        fn($id, $goods) => array_intersect_key(['id' => $id, 'topic_id' => $topicId, 'store_id' => $goods, 'pos' => $id], $columns),
        MELBIS()->SqlGenIdBlock('topic_store', count($fresh)),
        $fresh
    );
    MELBIS()->SqlInsertBlock(__LINE__, '{DBNICK}_topic_store', $rows);

    return SYS\Done(count($rows) . " goods hung in the section [$topicId]", ['detail' => ['linked' => count($rows)]]);
}

/** Fills what the row of new goods leaves out: they start hidden and out of stock, dated now. */
function DefaultFill($mRow)
{
    $now = MELBIS()->DateTime();
    $defaults = ['no_visible' => 1, 'status_key' => 'kAbsent']
        + array_fill_keys(['kind_key', 'state_key', 'templ_key'], 'kDefault')
        + array_fill_keys(['create_time', 'update_time', 'exist_time', 'edit_time'], $now);

    return $mRow + array_intersect_key($defaults, SYS\Columns('store'));
}

// The rest serves the functions above.

function NoCatalog($mMore = [])
{
    $absent = array_filter(['store', 'topic', 'topic_store', ...$mMore], fn($table) => !SYS\Columns($table));

    return $absent ? TABLE\NoTable(implode(', ', array_unique($absent))) : null;
}

/** SQL that is true where the goods `$mGoodsId` hang in a permitted section. */
function Permitted($mUserId, $mPlace, $mGoodsId, $mOnly = 'TRUE')
{
    $open = SYS\RightTable('topic', $mUserId, $mPlace);

    return "EXISTS (SELECT 1 FROM {DBNICK}_topic_store ts JOIN $open ot ON ot.id = ts.topic_id WHERE ts.store_id = $mGoodsId AND $mOnly)";
}

function Page($mSchema, $mParam, $mWhere, $mBind)
{
    $page = QUERY\PageLimit($mParam);
    if (!$page['result']) {
        return $page;
    }
    $from = "FROM {DBNICK}_store s WHERE $mWhere";
    $found = QUERY\TotalCount($from, $mBind);
    $tables = QUERY\PullFull($mSchema, QUERY\PullStore($from, $page['limit'], $page['offset'], $mBind));
    $shown = max(0, min($page['limit'], $found - $page['offset']));
    $next = $page['offset'] + $shown;
    $message = "$shown of $found goods" . ($next < $found ? " - the next page is at offset $next" : '');

    return SYS\Done($message, ['detail' => ['found' => $found], 'tables' => $tables]);
}

function Admit($mUserId, $mTable, $mGoodsKey, $mIds, $mPlace, $mCalled)
{
    $refusal = NoCatalog([$mTable]);
    if ($refusal) {
        return $refusal;
    }
    $permitted = Permitted($mUserId, $mPlace, "t.$mGoodsKey");
    $foreign = SYS\Missing($mIds, "SELECT t.id FROM {DBNICK}_$mTable t WHERE t.id IN (" . SYS\IdList($mIds) . ") AND $permitted");
    if ($foreign !== '') {
        return SYS\Refuse("No $mCalled [$foreign] in the sections where you hold the right [$mPlace] - check the ids, or ask the owner for that right");
    }

    return SYS\Done("The $mCalled are yours", ['ids' => SYS\Ids($mIds)]);
}
