<?php
// Totals of what was sold. Each order counts once, as its current version has it.

namespace TOOLROOM_INC_AGENT_SALES;

use TOOLROOM_INC_AGENT_QUERY as QUERY;
use TOOLROOM_INC_AGENT_STORE as STORE;
use TOOLROOM_INC_AGENT_SYSTEM as SYS;

const SOLD = '{DBNICK}_tmp_sold';
const STATES = '{DBNICK}_tmp_sold_states';
const TOTALS = 'COUNT(DISTINCT order_id) AS orders, SUM(amount) AS amount, SUM(line_sum) AS `sum`';

/** Copies the lines and options of the orders `o` that meet a condition, so that adding up holds none of the shop's tables. */
function Gather($mWhere, $mBind)
{
    [$sold, $states] = [SOLD, STATES];
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE $sold (
        line_id BIGINT, order_id BIGINT, day DATE, store_id BIGINT, brand_id BIGINT, amount INT, line_sum DECIMAL(22,2))");
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE $states (value_id BIGINT, orders INT)");
    $brandThen = isset(SYS\Columns('orders_store')['store_brand_id']) ? 'l.store_brand_id' : '0';
    foreach (QUERY\Ranges('{DBNICK}_orders o', 'o.id', 'o.date_time BETWEEN :FROM AND :TO', $mBind) as $range) {
        $where = "o.id {$range['between']} AND o.date_time BETWEEN :FROM AND :TO AND " . QUERY\RowByRow($mWhere);
        MELBIS()->SqlQuery(__LINE__, "INSERT INTO $sold
            SELECT l.id, o.id, DATE(o.date_time), l.store_id, COALESCE(IF(g.id IS NULL, $brandThen, g.brand_id), 0), l.amount, l.out_price * l.amount
              FROM {DBNICK}_orders o JOIN {DBNICK}_orders_store l ON l.version_id = o.version_id
              LEFT JOIN {DBNICK}_store g ON g.id = l.store_id
             WHERE $where", $mBind);
        MELBIS()->SqlQuery(__LINE__, "INSERT INTO $states
            SELECT p.value_id, COUNT(*) FROM {DBNICK}_orders o JOIN {DBNICK}_orders_option p ON p.version_id = o.version_id
             WHERE $where GROUP BY p.value_id", $mBind);
    }

    return MELBIS()->SqlSelectFlat(__LINE__, 'SELECT ' . TOTALS . " FROM $sold");
}

/** The values that the counted orders stand at. Only the shop knows which of them means "cancelled". */
function States()
{
    return MELBIS()->SqlSelect(__LINE__, 'SELECT v.id, p.name AS `option`, v.name AS value, SUM(t.orders) AS orders
          FROM ' . STATES . ' t JOIN {DBNICK}_order_option_value v ON v.id = t.value_id JOIN {DBNICK}_order_option p ON p.id = v.option_id
         GROUP BY v.id, p.name, v.name, p.pos, v.pos ORDER BY p.pos, v.pos, v.id');
}

/** A product that has been removed keeps the name that it was sold under. */
function ByProduct($mUserId, $mSort, $mLimit)
{
    $open = STORE\Permitted($mUserId, 'browse', 's.id');

    return MELBIS()->SqlSelect(__LINE__, "
        SELECT t.store_id AS id, l.store_code_shop AS code, l.store_name AS name, t.orders, t.amount, t.`sum`, IF($open, s.how, NULL) AS stock
          FROM (SELECT store_id, MAX(line_id) AS line_id, " . TOTALS . ' FROM ' . SOLD . "
                 GROUP BY store_id, IF(store_id > 0, 0, line_id) ORDER BY `$mSort` DESC, store_id LIMIT $mLimit) t
          JOIN {DBNICK}_orders_store l ON l.id = t.line_id
          LEFT JOIN {DBNICK}_store s ON s.id = t.store_id
         ORDER BY t.`$mSort` DESC, t.store_id");
}

/** The stock is that of all the brand's products, sold or not. */
function ByBrand($mUserId, $mSort, $mLimit)
{
    $open = QUERY\RowByRow(STORE\Permitted($mUserId, 'browse', 's.id'));
    MELBIS()->SqlQuery(__LINE__, 'CREATE TEMPORARY TABLE {DBNICK}_tmp_sold_stock (brand_id BIGINT, how BIGINT, KEY (brand_id))');
    foreach (QUERY\Ranges('{DBNICK}_store', 'id') as $range) {
        MELBIS()->SqlQuery(__LINE__, "INSERT INTO {DBNICK}_tmp_sold_stock
            SELECT COALESCE(s.brand_id, 0), SUM(s.how) FROM {DBNICK}_store s WHERE s.id {$range['between']} AND $open GROUP BY s.brand_id");
    }

    return MELBIS()->SqlSelect(__LINE__, '
        SELECT b.id, b.name, t.orders, t.amount, t.`sum`, (SELECT SUM(k.how) FROM {DBNICK}_tmp_sold_stock k WHERE k.brand_id = t.brand_id) AS stock
          FROM (SELECT brand_id, ' . TOTALS . ' FROM ' . SOLD . " GROUP BY brand_id) t
          LEFT JOIN {DBNICK}_brand b ON b.id = t.brand_id
         ORDER BY t.`$mSort` DESC, t.brand_id LIMIT $mLimit");
}

function ByDay($mLimit)
{
    return MELBIS()->SqlSelect(__LINE__, 'SELECT day, ' . TOTALS . ' FROM ' . SOLD . " GROUP BY day ORDER BY day LIMIT $mLimit");
}
