<?php
// A supplier's price list: its rows are read, matched with products by an article, and put into the plan.

namespace TOOLROOM_INC_AGENT_PRICE_LIST;

use TOOLROOM_INC_AGENT_PRICE as PRICE;
use TOOLROOM_INC_AGENT_QUERY as QUERY;

const ROWS = '{DBNICK}_tmp_price_list';
const CODE_LENGTH = 255;
const SHARED_CODE = 'several products have this code';
// The currencies that a file can name.
const CURRENCIES = 'UAH|RUB|USD|EUR|GBP|PLN|KZT';
// Key => what it looks like, and the problem of a row in which it does not.
const FIGURES = [
    'price' => ['/^\d{1,8}(\.\d+)?$/D', 'price is not a number such as 12.50'],
    'pprice' => ['/^\d{1,8}(\.\d+)?$/D', 'pprice is not a number such as 12.50'],
    'how' => ['/^\d{1,9}(\.0+)?$/D', 'how is not a whole number of 0 or more'],
];

/** The engine does not look inside the rows of a jsonl field. Gives them in one shape, and the figures that they name. */
function Read($mRows, $mMatchBy)
{
    $rows = [];
    $named = [];
    $firstLines = [];
    foreach (array_values($mRows) as $index => $given) {
        $given = (array) $given;
        $code = $given['code'] ?? $given[$mMatchBy] ?? '';
        $code = is_string($code) || is_int($code) ? trim(str_replace("\u{A0}", ' ', (string) $code)) : '';
        $row = ['line' => $index + 1, 'code' => $code, 'price' => null, 'pprice' => null, 'how' => null, 'problem' => ''];
        $figures = array_intersect_key($given, FIGURES);
        foreach ($figures as $key => $value) {
            $text = is_array($value) || is_bool($value) ? '' : trim((string) $value);
            if (preg_match(FIGURES[$key][0], $text)) {
                $row[$key] = $text;
                $named[$key] = true;
            } else {
                $row['problem'] = FIGURES[$key][1];
            }
        }
        if ($code === '' || mb_strlen($code) > CODE_LENGTH) {
            $row['code'] = '';
            $row['problem'] = 'code is not a text of 1 to ' . CODE_LENGTH . ' characters';
        } elseif (count($given) > count($figures) + 1) {
            $row['problem'] = 'a row holds only code, price, pprice and how';
        } elseif (!$figures) {
            $row['problem'] = 'the row has no price, pprice or how';
        }
        $row['first_line'] = $firstLines[$row['code']] ?? 0;
        $firstLines[$row['code']] ??= $row['line'];
        $rows[] = $row;
    }

    return [$rows, array_keys(array_intersect_key(FIGURES, $named))];
}

/** Fills the plan from the rows that Read gave. */
function Plan($mUserId, $mRows, $mParam)
{
    [$list, $plan, $article] = [ROWS, PRICE\PLAN, $mParam['match_by']];
    // Selected from the store, the code gets the collation that it will be compared in.
    // Six places keep every real fraction of a cent, and drop the noise of a spreadsheet's 19.900000000000002.
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE $list (line INT NOT NULL DEFAULT 0 PRIMARY KEY,
            price DECIMAL(16,6), pprice DECIMAL(16,6), how DECIMAL(9,0), problem VARCHAR(100) NOT NULL DEFAULT '',
            first_line INT, id BIGINT UNSIGNED, is_shared TINYINT NOT NULL DEFAULT 0)
        SELECT RPAD($article, " . CODE_LENGTH . ", ' ') AS code FROM {DBNICK}_store LIMIT 0");
    MELBIS()->SqlInsertBlock(__LINE__, $list, $mRows);
    if (!isset($mParam['round'])) {
        MELBIS()->SqlQuery(__LINE__, "UPDATE $list SET problem = 'a price has a fraction of a cent - say round 0.01 to round it'
                                       WHERE problem = '' AND (price <> ROUND(price, 2) OR pprice <> ROUND(pprice, 2))");
    }

    PRICE\CreatePlan();
    $price = PRICE\Rounded('MIN(l.price)', $mParam['round'] ?? 0.01);
    $shared = 'COUNT(*) > 1 OR MAX(l.is_shared)';
    // A code that several products have gets no figures: they may be those of a section that this person cannot see.
    $now = array_map(fn($name) => "IF($shared, NULL, MIN(" . PRICE\Column($name) . '))', ['price', 'pprice', 'how', 'price_curr_id', 'relate_type']);
    $supplier = isset($mParam['provider_id']) ? 'AND s.provider_id = ' . (int) $mParam['provider_id'] : '';
    $permitted = PRICE\Permitted($mUserId);
    $problem = 'l.problem';
    foreach (PRICE\PRICES as $column) {
        $others = implode(',', OtherCurrencies($mParam["{$column}_currency"] ?? ''));
        if ($others !== '') {
            $problem = "IF(l.$column IS NOT NULL AND IFNULL(" . PRICE\Column("{$column}_curr_id") . ", 0) IN ($others),
                           'the product has its $column in another currency than the list', $problem)";
        }
    }
    $fill = fn($range, $join, $having) => MELBIS()->SqlQuery(__LINE__, "
        INSERT INTO $plan (line, id, code, price, pprice, how, was_price, was_pprice, was_how, currency_id, is_linked, problem)
        SELECT l.line, MIN(s.id), MIN(l.code), $price, ROUND(MIN(l.pprice), 2), MIN(l.how), $now[0], $now[1], $now[2], $now[3], $now[4] > 0,
               IF($shared, '" . SHARED_CODE . "', MIN($problem))
          FROM $list l JOIN {DBNICK}_store s ON $join
         WHERE l.line {$range['between']} AND l.code <> ''
         GROUP BY l.line $having");
    foreach (QUERY\Ranges($list, 'line') as $range) {
        // A namesake counts in any section: the row may be meant for the product that this person cannot reach.
        $fill($range, "l.first_line = 0 AND s.$article = l.code $supplier", "HAVING MAX($permitted)");
    }
    // Each code is looked up once, since thousands of rows and of products may share a placeholder such as "-".
    MELBIS()->SqlQuery(__LINE__, "UPDATE $list l STRAIGHT_JOIN $plan p ON p.line = l.first_line
        SET l.id = p.id, l.is_shared = p.problem = '" . SHARED_CODE . "' WHERE l.first_line > 0");
    foreach (MELBIS()->SqlAffectedRows() ? QUERY\Ranges($list, 'line', 'id IS NOT NULL') : [] as $range) {
        $fill($range, 's.id = l.id', '');
    }
    SkipRepeats();
    $most = PRICE\Decimal($mParam['max_change']);
    foreach (PRICE\PRICES as $column) {
        PRICE\Skip(
            "$column > 0 AND was_$column > 0 AND ABS($column - was_$column) * 100 > was_$column * $most",
            "$column would move by more than max_change, " . (float) $most . '%'
        );
    }
}

/** The ids of the store's currencies that are known not to be this one. 0 stands for the base currency. */
function OtherCurrencies($mCode)
{
    $currencies = $mCode === '' ? [] : MELBIS()->SysCurrencies();
    $bears = fn($codes) => fn($currency) => preg_match("/(?<![A-Z])($codes)(?![A-Z])/", "{$currency['skey']} {$currency['name']}");
    $own = array_filter($currencies, $bears(preg_quote(strtoupper(trim($mCode)), '/')));
    // A currency that bears no code may be this one, unless another is.
    $others = $own ? array_diff_key($currencies, $own) : array_filter($currencies, $bears(CURRENCIES));
    $base = array_search(1, array_column($currencies, 'rate', 'id'));
    $ids = array_map('intval', array_column($others, 'id'));

    return in_array($base, $ids, true) ? [0, ...$ids] : $ids;
}

/** Of rows that say the same of one product, the first is taken. Of rows that differ, none is. */
function SkipRepeats()
{
    $plan = PRICE\PLAN;
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE {DBNICK}_tmp_price_repeat (KEY (id))
        SELECT id, MIN(line) AS first_line,
               COUNT(DISTINCT IFNULL(price, -1), IFNULL(pprice, -1), IFNULL(how, -1), problem <> '') > 1 AS differs
          FROM $plan GROUP BY id HAVING COUNT(*) > 1");
    MELBIS()->SqlQuery(__LINE__, "UPDATE $plan p JOIN {DBNICK}_tmp_price_repeat r ON r.id = p.id
           SET p.problem = IF(r.differs, 'the code is in the list more than once, with different figures', 'it repeats an earlier row')
         WHERE p.problem = '' AND (r.differs OR p.line > r.first_line)");
}

/** The tables of the rows that were not written. */
function LeftAlone()
{
    $from = 'FROM ' . ROWS . ' l LEFT JOIN ' . PRICE\PLAN . ' p ON p.line = l.line';

    return [
        'unmatched' => MELBIS()->SqlSelect(__LINE__, "SELECT l.line AS `row`, l.code $from WHERE p.line IS NULL AND l.problem = '' ORDER BY l.line"),
        'skipped' => MELBIS()->SqlSelect(__LINE__, "SELECT l.line AS `row`, l.code, COALESCE(p.problem, l.problem) AS reason, p.was_price, p.price
                                                    $from WHERE COALESCE(p.problem, l.problem) <> '' ORDER BY l.line"),
    ];
}
