<?php
// Orders. Shows the store's directories, rights by option, sums in several currencies, and versions instead of edits.

namespace TOOLROOM_AGENT_ORDER;

use TOOLROOM_INC_AGENT_SALES as SALES;
use TOOLROOM_INC_AGENT_STORE as STORE;

const MAX_PAGE = 500;
const MAX_CHOICES = 50;
const MAX_AMOUNT = 100000;
// What a column of sums can hold.
const MAX_TOTAL = 99999999.99;
// `source_num`: an option changes the sum of the goods, or the total after that.
const SOURCES = [1, 2];
const PRICES = ['pprice', 'rprice', 'price', 'price2', 'price3'];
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
        $row = ['id' => MELBIS()->SqlGenId('client_field'), 'client_id' => $clientId] + $field;
        MELBIS()->SqlInsert(__LINE__, '{DBNICK}_client_field', array_intersect_key($row, MELBIS()->SysTableColumns('client_field')));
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
        return ['result' => true, 'message' => "The order [{$order['code']}] is already as asked"];
    }
    $refusal = Blocked($after);
    if ($refusal) {
        return $refusal;
    }

    return SaveVersion($mUserId, $order, ['orders_option' => $after] + $rows);
}

/** Only this order changes. The buyer's own card, and their other orders, stay as they are. */
function CmdBuyer($mUserId, $mParam)
{
    $order = OpenOrder($mUserId, $mParam['id']);
    $buyer = Buyer($mParam['buyer']);
    if (!$order || is_string($buyer)) {
        return $order ? Refuse($buyer) : NoOrder($mParam['id']);
    }
    $rows = Snapshots($order['version_id']);
    $fields = $rows['orders_client_field'];
    foreach ($buyer as $field) {
        $at = array_search($field['field_id'], array_column($fields, 'field_id'));
        if ($at === false) {
            $fields[] = $field;
        } elseif ($fields[$at]['value_txt'] !== $field['value_txt']) {
            $fields[$at] = $field + $fields[$at];
        }
    }
    if ($fields === $rows['orders_client_field']) {
        return ['result' => true, 'message' => "The order [{$order['code']}] is already as asked"];
    }

    return SaveVersion($mUserId, $order, ['orders_client_field' => $fields] + $rows);
}

function CmdSales($mUserId, $mParam)
{
    ['from' => $from, 'to' => $to, 'by' => $by, 'sort' => $sort, 'limit' => $limit] = $mParam;
    $named = NamedValues($mParam['options'] ?? []);
    $without = $mParam['without'] ?? [];
    $unknown = array_diff($without, array_column(MELBIS()->SysPickBranch(MELBIS()->SysOrderOptionValues(), 'value'), 'id'));
    $problem = match (true) {
        is_string($named) => $named,
        (bool) $unknown => 'No value of an option has the id [' . reset($unknown) . '] - CmdList shows them',
        $from > $to => 'The day [from] is after the day [to]',
        !in_array($by, ['product', 'brand', 'day'], true) => 'The [by] is product, brand or day',
        !in_array($sort, ['sum', 'amount'], true) => 'The [sort] is sum or amount',
        $limit < 1 || $limit > MAX_PAGE => 'The [limit] is 1 to ' . MAX_PAGE,
        default => null,
    };
    $refusal = $problem ? Refuse($problem) : STORE\NoCatalog(['orders', 'brand']);
    if ($refusal) {
        return $refusal;
    }
    $where = [OpenTo($mUserId), 'NOT ' . StandsAt($without), ...array_map(fn($value) => StandsAt([$value['id']]), $named)];
    $totals = SALES\Gather(implode(' AND ', $where), ['from' => "$from 00:00:00", 'to' => "$to 23:59:59"]);
    // One row more tells whether there are others.
    $rows = match ($by) {
        'product' => SALES\ByProduct($mUserId, $sort, $limit + 1),
        'brand' => SALES\ByBrand($mUserId, $sort, $limit + 1),
        'day' => SALES\ByDay($limit + 1),
    };
    $detail = ['orders' => (int) $totals['orders'], 'amount' => (int) $totals['amount'], 'sum' => $totals['sum'] ?? '0.00'];
    $message = "{$detail['orders']} order(s) open to you hold goods for {$detail['sum']}"
        . (count($rows) > $limit ? ". The table has only the first $limit rows" : '')
        . ($rows ? '. If the table states shows cancelled orders, name those ids in [without]' : '');

    return ['result' => true, 'message' => $message, 'detail' => $detail, 'tables' => ['sales' => array_slice($rows, 0, $limit), 'states' => SALES\States()]];
}

/** Makes these rows the order's next version, and gives the answer. */
function SaveVersion($mUserId, $mOrder, $mRows)
{
    $version = ['order_id' => $mOrder['id'], 'user_id' => $mUserId, 'client_id' => $mOrder['client_id'], 'total_sum' => $mOrder['total_sum']];
    $versionId = AddVersion($version, $mRows);
    // No lock: the order moves to the new version only if nobody has saved another meanwhile.
    $command = 'UPDATE {DBNICK}_orders SET version_id = :NEW WHERE id = :ID AND version_id = :OLD';
    MELBIS()->SqlQuery(__LINE__, $command, ['new' => $versionId, 'id' => $mOrder['id'], 'old' => $mOrder['version_id']]);
    if (!MELBIS()->SqlTableChange(__LINE__, '{DBNICK}_orders')) {
        foreach (array_keys($mRows) as $table) {
            MELBIS()->SqlDelete(__LINE__, "{DBNICK}_$table", 'version_id', $versionId);
        }
        MELBIS()->SqlDelete(__LINE__, '{DBNICK}_orders_version', 'id', $versionId);

        return Refuse('Someone has just saved this order - read it again, and then repeat');
    }

    return ['result' => true, 'message' => "The order [{$mOrder['code']}] is changed", 'detail' => ['version_id' => $versionId]];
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

/** The rows that a text names: by skey, or else by name, since a shop need not fill in its skeys. */
function Called($mRows, $mText)
{
    $by = fn($column) => array_values(array_filter($mRows, fn($row) => $row[$column] !== '' && mb_strtolower($row[$column]) === mb_strtolower($mText)));

    return $by('skey') ?: $by('name');
}

function Choices($mRows)
{
    return implode(', ', array_map(fn($row) => $row['skey'] ?: $row['name'], array_slice($mRows, 0, MAX_CHOICES))) . (count($mRows) > MAX_CHOICES ? ' and more' : '');
}

/** The rows of the buyer's snapshot, or the text of a refusal. */
function Buyer($mTexts)
{
    $fields = array_filter(MELBIS()->SysFieldValues(), fn($field) => empty($field['folder']) && empty($field['order_skip']));
    $rows = [];
    foreach ((array) $mTexts as $name => $text) {
        $called = Called($fields, "$name");
        if (count($called) > 1) {
            return "Several fields of the buyer are called [$name] - ask the owner to give each its own skey";
        }
        if (!$called || !is_string($text)) {
            return "The buyer has no text field [$name] - the fields are: " . Choices($fields);
        }
        $field = $called[0];
        $isListed = !empty($field['fixed_set']) && $text !== '';
        $values = $isListed ? Called($field['value'], $text) : [];
        if ($isListed && count($values) !== 1) {
            return "The field [{$field['name']}] takes one of: " . Choices($field['value']);
        }
        $value = ($values[0] ?? []) + ['id' => null, 'skey' => '', 'code' => '', 'kind_key' => '', 'name' => $text];
        $rows[$field['id']] = ['value_txt' => $value['name']] + Prefixed('value', $value) + Prefixed('field', $field);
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
        foreach (array_intersect(PRICES, array_keys($product)) as $column) {
            $product[$column] = round(InBase($product[$column], $product["{$column}_curr_id"] ?? 0), 2);
        }
        $rows[] = ['out_price' => $product['price'], 'amount' => $line['amount'], 'pos' => count($rows) + 1] + Prefixed('store', $product);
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
