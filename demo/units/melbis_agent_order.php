<?php
// Orders. Shows the store's directories, rights by option, sums in several currencies, and versions instead of edits.

namespace MELBIS_AGENT_ORDER;

use MELBIS_INC_AGENT_STORE as STORE;

const MAX_PAGE = 500;
const MAX_AMOUNT = 100000;
// What a column of sums can hold.
const MAX_TOTAL = 99999999.99;
// `source_num`: an option changes the sum of the goods, or the total after that.
const SOURCES = [1, 2];
const SNAPSHOTS = ['orders_client_field', 'orders_store', 'orders_store_option', 'orders_option'];

function CmdList($mUserId, $mParam)
{
    $options = MELBIS()->SysOrderOptionValues();
    $tables = [
        'option' => MELBIS()->SysPickFlat($options),
        'value' => MELBIS()->SysPickBranch($options, 'value'),
        'field' => MELBIS()->SysPickFlat(MELBIS()->SysFieldValues()),
    ];

    return ['result' => true, 'message' => "An order's options with their values, and a buyer's fields", 'tables' => $tables];
}

function CmdFind($mUserId, $mParam)
{
    $named = NamedValues($mParam['options'] ?? []);
    if (is_string($named)) {
        return Refuse($named);
    }
    if ($mParam['limit'] < 1 || $mParam['limit'] > MAX_PAGE || $mParam['offset'] < 0) {
        return Refuse('The [limit] is 1 to ' . MAX_PAGE . ', and the [offset] is 0 or more');
    }
    $where = [OpenTo($mUserId), ...array_map(fn($value) => StandsAt([$value['id']]), $named)];
    if (isset($mParam['since'])) {
        $where[] = 'o.date_time >= :SINCE';
    }
    if (isset($mParam['text'])) {
        $where[] = '(INSTR(o.code, :TEXT) OR EXISTS (
            SELECT 1 FROM {DBNICK}_orders_client_field f WHERE f.version_id = o.version_id AND INSTR(f.value_txt, :TEXT)))';
    }
    $command = "SELECT o.id, o.code, o.date_time, v.total_sum,
                       (SELECT GROUP_CONCAT(p.value_name ORDER BY p.option_pos SEPARATOR ', ')
                          FROM {DBNICK}_orders_option p WHERE p.version_id = o.version_id) AS options
                  FROM {DBNICK}_orders o JOIN {DBNICK}_orders_version v ON v.id = o.version_id
                 WHERE " . implode(' AND ', $where);
    $bind = ['since' => $mParam['since'] ?? '', 'text' => $mParam['text'] ?? ''];
    $page = MELBIS()->SqlSelectPage(__LINE__, $command, ['o.id' => 'desc'], $mParam['offset'], $mParam['limit'], $bind);

    return ['result' => true, 'message' => "{$page['total']} order(s) found", 'detail' => ['found' => $page['total']], 'tables' => ['orders' => $page['rows']]];
}

function CmdRead($mUserId, $mParam)
{
    $order = OpenOrder($mUserId, $mParam['id']);
    if (!$order) {
        return NoOrder($mParam['id']);
    }
    $command = 'SELECT * FROM {DBNICK}_orders_version WHERE order_id = :ID ORDER BY id';
    $tables = array_filter(Snapshots($order['version_id'])) + ['orders_version' => MELBIS()->SqlSelect(__LINE__, $command, ['id' => $order['id']])];

    return ['result' => true, 'message' => "The order [{$order['code']}]", 'detail' => $order, 'tables' => $tables];
}

/** A new order meets no right on its options: it can only begin at the values that are not `after_create`. */
function CmdCreate($mUserId, $mParam)
{
    [$named, $buyer, $lines] = [NamedValues($mParam['options'] ?? []), Buyer($mParam['buyer']), Lines($mUserId, $mParam['lines'])];
    foreach ([$named, $buyer, $lines] as $part) {
        if (is_string($part)) {
            return Refuse($part);
        }
    }
    $options = [];
    foreach (MELBIS()->SysOrderOptionValues() as $option) {
        $value = $named[$option['id']] ?? array_column($option['value'], null, 'use_default')[1] ?? [];
        if (!empty($value['after_create'])) {
            return Refuse("A new order cannot be [{$value['name']}] - create it, and then use CmdState");
        }
        $options[] = OptionRow($option, $value);
    }
    $total = Total($lines, $options);
    $refusal = Blocked($options) ?? ($total < 0 || $total > MAX_TOTAL ? Refuse("The total $total is out of range - split the order") : null);
    if ($refusal) {
        return $refusal;
    }

    $now = MELBIS()->DateTime();
    $clientId = MELBIS()->SqlGenId('client');
    MELBIS()->SqlInsert(__LINE__, '{DBNICK}_client', ['id' => $clientId, 'reg_date' => $now, 'last_date' => $now]);
    foreach ($buyer as $field) {
        $row = ['id' => MELBIS()->SqlGenId('client_field'), 'client_id' => $clientId, 'field_id' => $field['field_id'], 'value_txt' => $field['value_txt']];
        MELBIS()->SqlInsert(__LINE__, '{DBNICK}_client_field', $row);
    }
    $id = MELBIS()->SqlGenId('orders');
    $version = ['order_id' => $id, 'user_id' => $mUserId, 'client_id' => $clientId, 'total_sum' => $total];
    $versionId = AddVersion($version, ['orders_client_field' => $buyer, 'orders_store' => $lines, 'orders_option' => $options]);
    // Last, so that nobody sees an order that is half written.
    MELBIS()->SqlInsert(__LINE__, '{DBNICK}_orders', ['id' => $id, 'code' => "$id", 'version_id' => $versionId, 'date_time' => $now]);
    if (MELBIS()->SysTableColumns('user_event')) {
        $event = ['order_id' => $id];
        isset(MELBIS()->SysTableColumns('user_event')['for_users'])
            ? MELBIS()->SysUserEventAdd($mUserId, null, 'kNewOrder', 'ALONE', $event)
            : MELBIS()->SysUserEventAdd('kNewOrder', $event);
    }

    return ['result' => true, 'message' => "The order [$id] is created", 'detail' => ['id' => $id, 'total_sum' => $total]];
}

function CmdState($mUserId, $mParam)
{
    $order = OpenOrder($mUserId, $mParam['id']);
    $named = NamedValues($mParam['options']);
    if (!$order || is_string($named)) {
        return $order ? Refuse($named) : NoOrder($mParam['id']);
    }
    $rows = Snapshots($order['version_id']);
    $before = $after = array_column($rows['orders_option'], null, 'option_id');
    foreach (MELBIS()->SysOrderOptionValues() as $option) {
        [$was, $value] = [$before[$option['id']] ?? [], $named[$option['id']] ?? null];
        if (!$value || $value['id'] == ($was['value_id'] ?? 0)) {
            continue;
        }
        $refusal = Forbidden($mUserId, $option, $was, $value);
        if ($refusal) {
            return $refusal;
        }
        $after[$option['id']] = OptionRow($option, $value) + $was;
    }
    if ($after === $before) {
        return ['result' => true, 'message' => "The order [{$order['code']}] is so already"];
    }
    $refusal = Blocked($after);
    if ($refusal) {
        return $refusal;
    }

    $version = ['order_id' => $order['id'], 'user_id' => $mUserId, 'client_id' => $order['client_id'], 'total_sum' => $order['total_sum']];
    $versionId = AddVersion($version, ['orders_option' => $after] + $rows);
    // No lock: the order moves to the new version only if nobody has saved another meanwhile.
    $command = 'UPDATE {DBNICK}_orders SET version_id = :NEW WHERE id = :ID AND version_id = :OLD';
    MELBIS()->SqlQuery(__LINE__, $command, ['new' => $versionId, 'id' => $order['id'], 'old' => $order['version_id']]);
    if (!MELBIS()->SqlTableChange(__LINE__, '{DBNICK}_orders')) {
        foreach (array_keys($rows) as $table) {
            MELBIS()->SqlDelete(__LINE__, "{DBNICK}_$table", 'version_id', $versionId);
        }
        MELBIS()->SqlDelete(__LINE__, '{DBNICK}_orders_version', 'id', $versionId);

        return Refuse('Someone has just saved this order - read it again, and then repeat');
    }

    return ['result' => true, 'message' => "The order [{$order['code']}] is changed", 'detail' => ['version_id' => $versionId]];
}

function Refuse($mMessage)
{
    return ['result' => false, 'message' => $mMessage];
}

function NoOrder($mId)
{
    return Refuse("No order [$mId] is open to you - CmdFind shows those that are");
}

/** A condition on the order `o`. */
function StandsAt($mValueIds)
{
    $ids = implode(',', $mValueIds) ?: 'NULL';

    return "EXISTS (SELECT 1 FROM {DBNICK}_orders_option s WHERE s.version_id = o.version_id AND s.value_id IN ($ids))";
}

/** One granted value among an order's is enough to see it. */
function OpenTo($mUserId)
{
    $held = MELBIS()->SysOrderRight($mUserId);

    return $held === true ? 'TRUE' : StandsAt($held);
}

function OpenOrder($mUserId, $mId)
{
    $command = 'SELECT o.id, o.code, o.date_time, o.version_id, v.client_id, v.total_sum
                  FROM {DBNICK}_orders o JOIN {DBNICK}_orders_version v ON v.id = o.version_id
                 WHERE o.id = :ID AND ' . OpenTo($mUserId);

    return MELBIS()->SqlSelectFlat(__LINE__, $command, ['id' => $mId]);
}

/** Table => the rows of one version. */
function Snapshots($mVersionId)
{
    $rows = [];
    foreach (array_filter(SNAPSHOTS, fn($table) => MELBIS()->SysTableColumns($table)) as $table) {
        $rows[$table] = MELBIS()->SqlSelect(__LINE__, "SELECT * FROM {DBNICK}_$table WHERE version_id = :ID ORDER BY id", ['id' => $mVersionId]);
    }

    return $rows;
}

/** Writes a version with its rows, and gives its id. Columns that this store lacks are passed over. */
function AddVersion($mVersion, $mRows)
{
    $id = MELBIS()->SqlGenId('orders_version');
    MELBIS()->SqlInsert(__LINE__, '{DBNICK}_orders_version', ['id' => $id, 'date_time' => MELBIS()->DateTime()] + $mVersion);
    $lineIds = [];
    foreach (array_intersect(SNAPSHOTS, array_keys($mRows)) as $table) {
        $columns = array_diff_key(MELBIS()->SysTableColumns($table), ['id' => 0]);
        foreach ($mRows[$table] as $row) {
            // A line's own options follow it to its copy.
            $links = ['version_id' => $id, 'order_store_id' => $lineIds[$row['order_store_id'] ?? 0] ?? null];
            MELBIS()->SqlInsert(__LINE__, "{DBNICK}_$table", array_intersect_key($links + $row, $columns));
            if ($table === 'orders_store' && isset($row['id'])) {
                $lineIds[$row['id']] = MELBIS()->SqlLastInsertId();
            }
        }
    }

    return $id;
}

/** A sum in the base currency. No currency is the base one. */
function InBase($mSum, $mCurrencyId)
{
    return $mSum * (array_column(MELBIS()->SysCurrencies(), 'rate', 'id')[$mCurrencyId ?? 0] ?? 1);
}

/** A snapshot names each column after its source: `name` of an option becomes `option_name`. */
function Prefixed($mPrefix, $mRow)
{
    return array_combine(array_map(fn($column) => "{$mPrefix}_$column", array_keys($mRow)), $mRow);
}

function OptionRow($mOption, $mValue)
{
    $sum = round(InBase($mValue['modify_sum'] ?? 0, $mValue['sum_curr_id'] ?? 0), 4);

    return ['value_modify_sum' => $sum] + Prefixed('option', $mOption) + Prefixed('value', $mValue);
}

/** Option id => the value that `{"STATE": "NEW"}` names, or the text of a refusal. */
function NamedValues($mNames)
{
    $options = array_column(MELBIS()->SysOrderOptionValues(), null, 'skey');
    $named = [];
    foreach ((array) $mNames as $skey => $name) {
        $value = is_scalar($name) ? array_column($options[$skey]['value'] ?? [], null, 'skey')["$name"] ?? null : null;
        if (!$value) {
            return "No such value of an option [$skey] - name both by their skey in CmdList, such as {\"STATE\": \"NEW\"}";
        }
        $named[$value['option_id']] = $value;
    }

    return $named;
}

/** The rows of the buyer's snapshot, or the text of a refusal. */
function Buyer($mTexts)
{
    $fields = MELBIS()->SysPickFlat(MELBIS()->SysFieldValues(), 'skey');
    $rows = [];
    foreach ((array) $mTexts as $skey => $text) {
        if (!isset($fields[$skey]) || !is_string($text)) {
            return "The buyer has no text field [$skey] - the fields are: " . implode(', ', array_filter(array_keys($fields)));
        }
        $rows[] = ['value_txt' => $text] + Prefixed('field', $fields[$skey]);
    }

    return $rows ?: 'Name at least one field of the [buyer]';
}

/** The rows of the lines' snapshot, or the text of a refusal. */
function Lines($mUserId, $mLines)
{
    $isLine = fn($line) => is_int($line['store_id'] ?? null) && is_int($line['amount'] ?? null) && $line['amount'] > 0 && $line['amount'] <= MAX_AMOUNT;
    if (!is_array($mLines) || !$mLines || array_filter($mLines, fn($line) => !$isLine($line))) {
        return 'The [lines] are a list such as [{"store_id": 10, "amount": 2}], with amounts of 1 to ' . MAX_AMOUNT;
    }
    $allowed = STORE\Allowed($mUserId, array_column($mLines, 'store_id'), 'browse');
    if (!$allowed['result']) {
        return $allowed['message'];
    }
    $command = 'SELECT * FROM {DBNICK}_store WHERE id IN (' . implode(',', $allowed['ids']) . ')';
    $rows = [];
    foreach ($mLines as $line) {
        $product = MELBIS()->SqlSelectEnumFlat(__LINE__, $command, 'id', $line['store_id']);
        $price = round(InBase($product['price'], $product['price_curr_id']), 2);
        $rows[] = ['store_price' => $price, 'out_price' => $price, 'amount' => $line['amount'], 'pos' => count($rows) + 1] + Prefixed('store', $product);
    }

    return $rows;
}

function Total($mLines, $mOptions)
{
    $total = array_sum(array_map(fn($line) => $line['out_price'] * $line['amount'], $mLines));
    foreach (SOURCES as $source) {
        foreach (array_filter($mOptions, fn($row) => ($row['value_source_num'] ?? 0) === $source) as $row) {
            $sum = $row['value_modify_sum'];
            $total = match ($row['value_oper_num']) {
                1 => $total + $sum,
                2 => $total * $sum,
                3 => $total - $sum,
                4 => $total / ($sum ?: 1),
                default => $total,
            };
        }
    }

    return round($total, 2);
}

/** Two values that may not stand together stop everyone. */
function Blocked($mOptions)
{
    $ids = array_filter(array_column($mOptions, 'value_id'));
    foreach (MELBIS()->SysOrderOptionBlocks() as $block) {
        if (in_array($block['value1_id'], $ids) && in_array($block['value2_id'], $ids)) {
            return Refuse($block['message']);
        }
    }

    return null;
}

function Forbidden($mUserId, $mOption, $mWas, $mValue)
{
    if (!MELBIS()->SysOrderOptionRight($mUserId, $mOption['id'])) {
        return Refuse("The option [{$mOption['name']}] is not yours to change - ask the owner for that right");
    }
    if ($mValue['source_num'] || !empty($mWas['value_source_num'])) {
        return Refuse("The option [{$mOption['name']}] changes the total - change it in the shop's own program");
    }
    $user = array_column(MELBIS()->SysUsers(), null, 'id')[$mUserId];
    $groups = $user['group'] ?? array_filter([$user['group_id']]);
    $binds = fn($holder) => $holder['user_id'] === $mUserId || in_array($holder['group_id'], $groups, true);
    $limits = MELBIS()->SysOperRight($mUserId, 'PUT_ORDER_OPTION') ? [] : MELBIS()->SysOrderOptionLimits();
    foreach ($limits as $limit) {
        $isThisChange = $limit['was_value_id'] == ($mWas['value_id'] ?? 0) && $limit['set_value_id'] === $mValue['id'];
        if ($isThisChange && array_filter($limit['right'], $binds)) {
            return Refuse($limit['message']);
        }
    }

    return null;
}
