<?php
// Changes many prices at once. A command fills the plan, which has a line for each product, and Apply writes it.

namespace TOOLROOM_INC_AGENT_PRICE;

use TOOLROOM_INC_AGENT_QUERY as QUERY;
use TOOLROOM_INC_AGENT_STORE as STORE;
use TOOLROOM_INC_AGENT_SYSTEM as SYS;

const PLAN = '{DBNICK}_tmp_price_plan';
const PRICES = ['price', 'pprice'];
// What a column of prices can hold.
const MAX_PRICE = '99999999.99';
const SHOWN_MOVES = 10;

/** A line with a `problem` is not written. A figure that is NULL stays as it is. */
function CreatePlan()
{
    MELBIS()->SqlQuery(__LINE__, 'CREATE TEMPORARY TABLE ' . PLAN . " (
        line BIGINT UNSIGNED NOT NULL PRIMARY KEY, id BIGINT UNSIGNED NOT NULL, code VARCHAR(255) CHARACTER SET utf8mb4,
        price DECIMAL(16,2), pprice DECIMAL(16,2), how INT, was_price DECIMAL(16,2), was_pprice DECIMAL(16,2), was_how INT,
        currency_id BIGINT, is_linked TINYINT, problem VARCHAR(100) NOT NULL DEFAULT '', KEY (id))");
}

/** SQL for a column of the product `s`, or NULL in a store that lacks it. */
function Column($mName)
{
    return isset(SYS\Columns('store')[$mName]) ? "s.$mName" : 'NULL';
}

/** SQL that is true where this person may price the product `s`. */
function Permitted($mUserId)
{
    return STORE\Permitted($mUserId, 'price', 's.id');
}

/** A number as an SQL decimal, so that no sum passes through a float. */
function Decimal($mNumber)
{
    return sprintf('%.4F', $mNumber);
}

/** A refusal, or null. Only even steps pass: whoever sends 0.99 means an ending. */
function BadRounding($mStep, $mEnding = 0)
{
    if (!preg_match('/^(1|2|5|25)0{0,6}00$/D', ltrim(str_replace('.', '', Decimal($mStep)), '0'))) {
        return SYS\Refuse('The [round] is a step such as 0.01, 0.05, 0.5, 1 or 10');
    }
    if ($mEnding < 0 || $mEnding >= $mStep || !str_ends_with(Decimal($mEnding), '00')) {
        return SYS\Refuse('The [ending] is whole cents, and less than [round] - for prices such as 19.99, say round 1 and ending 0.99');
    }

    return null;
}

/** SQL for the nearest price that is a number of steps and the ending. A half goes up. */
function Rounded($mSql, $mStep, $mEnding = 0)
{
    [$step, $ending] = [Decimal($mStep), Decimal($mEnding)];

    return "ROUND(($mSql - $ending) / $step) * $step + $ending";
}

/** Gives the lines that meet a condition their problem, unless they have one. */
function Skip($mWhere, $mProblem)
{
    MELBIS()->SqlQuery(__LINE__, 'UPDATE ' . PLAN . " SET problem = :PROBLEM WHERE problem = '' AND ($mWhere)", ['problem' => $mProblem]);
}

/** Writes these columns of the plan, and gives the answer. The caller holds the lock on the products. */
function Apply($mColumns)
{
    $prices = array_intersect(PRICES, $mColumns);
    foreach ($prices as $column) {
        Skip("$column <= 0 OR $column > " . MAX_PRICE, "the new $column would be 0, or more than the store can hold");
    }
    $differs = implode(' OR ', array_map(fn($column) => "p.$column <> p.was_$column", $mColumns)) ?: 'FALSE';
    $due = "p.problem = '' AND ($differs)";
    foreach (QUERY\Ranges(PLAN . ' p', 'p.id', $due) as $range) {
        WriteRange($mColumns, $due, $range);
    }

    $plan = PLAN;
    // No currency is the base one.
    $base = (int) array_search(1, array_column(MELBIS()->SysCurrencies(), 'rate', 'id'));
    $totals = MELBIS()->SqlSelectFlat(__LINE__, "
        SELECT COUNT(*) AS changed, SUM(is_linked) AS linked, COUNT(DISTINCT IF(currency_id > 0, currency_id, $base)) AS currencies
          FROM $plan p WHERE $due");
    $changed = (int) $totals['changed'];
    $detail = ['changed' => $changed, 'same' => QUERY\TotalCount("FROM $plan WHERE problem = ''") - $changed];
    $notes = $prices ? array_filter([
        $totals['currencies'] > 1 ? ". They are priced in {$totals['currencies']} currencies, and each keeps its own" : '',
        $totals['linked'] ? ". In {$totals['linked']} of them other prices follow by a percentage, and those are not recounted" : '',
    ]) : [];

    return ['detail' => $detail, 'notes' => implode('', $notes), 'largest' => $prices ? LargestMoves(reset($prices), $due) : []];
}

/** One statement sets all the columns of its products, so that a shopper never sees one half changed. */
function WriteRange($mColumns, $mDue, $mRange)
{
    $plan = PLAN;
    $prices = array_intersect(PRICES, $mColumns);
    $sets = array_map(fn($column) => "s.$column = COALESCE(p.$column, s.$column)", $prices);
    if (in_array('how', $mColumns, true)) {
        // What was sold since the plan read the stock comes off the new figure too.
        $sets[] = 's.how = IF(p.how <> p.was_how, GREATEST(p.how + s.how - p.was_how, 0), s.how)';
    }
    if (Column('update_time') !== 'NULL') {
        $sets[] = "s.update_time = '" . MELBIS()->DateTime() . "'";
    }
    $where = "p.id {$mRange['between']} AND $mDue";
    $untouched = array_map(fn($column) => " AND (p.$column IS NULL OR s.$column IN (p.was_$column, p.$column))", $prices);
    MELBIS()->SqlQuery(__LINE__, "UPDATE {DBNICK}_store s JOIN $plan p ON p.id = s.id SET " . implode(', ', $sets) . "
                                   WHERE s.id {$mRange['between']} AND $where" . implode('', $untouched));
    if (MELBIS()->SqlAffectedRows() < $mRange['count']) {
        $missed = implode('', array_map(fn($column) => " OR s.$column <> p.$column", $prices));
        $command = "SELECT p.line FROM $plan p LEFT JOIN {DBNICK}_store s ON s.id = p.id WHERE $where AND (s.id IS NULL$missed)";
        $lines = SYS\IdList(array_column(MELBIS()->SqlSelect(__LINE__, $command), 'line'));
        Skip("line IN ($lines)", 'someone else changed its price or removed it meanwhile');
    }
}

function LargestMoves($mColumn, $mDue)
{
    return MELBIS()->SqlSelect(__LINE__, "SELECT id, code, was_$mColumn, $mColumn FROM " . PLAN . " p
                                           WHERE $mDue AND $mColumn <> was_$mColumn
                                           ORDER BY ABS($mColumn - was_$mColumn) / GREATEST(was_$mColumn, 0.01) DESC, id LIMIT " . SHOWN_MOVES);
}

/** What Apply gave as a command's answer. `$mLeft` maps a table's name to the rows that were left alone. */
function Answer($mApplied, $mLeft)
{
    $detail = $mApplied['detail'] + array_map('count', $mLeft);
    $counts = array_map(fn($name) => ", {$detail[$name]} $name", array_keys(array_filter($mLeft)));
    $message = "{$detail['changed']} product(s) changed, {$detail['same']} already as asked" . implode('', $counts) . $mApplied['notes'];

    return SYS\Done($message, ['detail' => $detail, 'tables' => array_filter($mLeft + ['largest_moves' => $mApplied['largest']])]);
}
