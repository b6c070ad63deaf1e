<?php
// Products. Shows a paged query, rights by section, a stream of rows written in blocks, and attachments.

namespace MELBIS_AGENT_PRODUCT;

use MELBIS_INC_AGENT_FILE as FILE;
use MELBIS_INC_AGENT_QUERY as QUERY;
use MELBIS_INC_AGENT_STORE as STORE;
use MELBIS_INC_AGENT_SYSTEM as SYS;
use MELBIS_INC_AGENT_TABLE as TABLE;

// What a query may name, and what a page holds. Columns and tables that a store lacks are passed over.
const SCHEMA = [
    'store' => [
        'id' => 'PK.int',
        'code_shop' => 'str',
        'name' => 'str',
        'intro' => 'str',
        'brand_id' => 'int',
        'price' => 'float',
        'price_curr_id' => 'int',
        'how' => 'int',
        'status_key' => 'str',
        'no_visible' => 'bool',
        'update_time' => 'datetime',
    ],
    'topic_store' => ['store_id' => 'FK.int', 'topic_id' => 'int'],
    'files_store' => ['id' => 'PK.int', 'elem_id' => 'FK.int', 'kind_key' => 'str', 'real_name' => 'str', 'file_size' => 'int', 'pos' => 'int'],
];

const PHOTO_TYPES = [IMAGETYPE_JPEG, IMAGETYPE_PNG, IMAGETYPE_GIF, IMAGETYPE_WEBP];
const CODE_LENGTH = 100;

function CmdSign($mUserId, $mParam)
{
    return QUERY\Sign(SCHEMA);
}

function CmdQuery($mUserId, $mParam)
{
    return STORE\Query($mUserId, 'browse', SCHEMA, $mParam);
}

function CmdTopicList($mUserId, $mParam)
{
    $open = SYS\RightTable('topic', $mUserId, 'browse');
    $command = "SELECT t.id, t.tindex AS parent_id, t.name FROM {DBNICK}_topic t JOIN $open o ON o.id = t.id ORDER BY t.absindex";

    return ['result' => true, 'message' => 'The sections open to you', 'tables' => ['topic' => MELBIS()->SqlSelect(__LINE__, $command)]];
}

function CmdUpdate($mUserId, $mParam)
{
    $allowed = STORE\Allowed($mUserId, $mParam['id'], 'descr');
    if (!$allowed['result']) {
        return $allowed;
    }
    // With nothing but `id` named there is nothing to date, and the library refuses.
    $stamp = count($mParam) > 1 ? ['update_time' => MELBIS()->DateTime()] : [];

    return TABLE\Update($mUserId, 'store', $allowed['ids'], $mParam + $stamp);
}

function CmdRemove($mUserId, $mParam)
{
    $allowed = STORE\Allowed($mUserId, $mParam['id'], 'place');

    return $allowed['result'] ? TABLE\Remove($mUserId, 'store', $allowed['ids'], $mParam) : $allowed;
}

/** PHP only reads each row. Matching and writing take a few statements, however long the list is. */
function CmdPriceImport($mUserId, $mParam)
{
    [$prices, $errors] = ReadPrices($mParam['rows']);
    $plan = PlanPrices($mUserId, $prices);
    $errors = array_merge($errors, MELBIS()->SqlSelect(__LINE__, "SELECT line, code_shop, problem FROM $plan WHERE problem <> ''"));
    $errors = array_column($errors, null, 'line');
    ksort($errors);
    $report = $errors ? ['tables' => ['errors' => array_values($errors)]] : [];
    if ($errors && !$mParam['skip_errors']) {
        $message = count($errors) . ' row(s) cannot be imported, and nothing is written - correct those in the errors table, or say skip_errors';

        return ['result' => false, 'message' => $message] + $report;
    }
    $matched = QUERY\TotalCount("FROM $plan WHERE problem = ''");
    $stamp = isset(MELBIS()->SysTableColumns('store')['update_time']) ? ", s.update_time = '" . MELBIS()->DateTime() . "'" : '';

    // Everything is read and checked by now: the table is held for one statement.
    $lock = SYS\TablesLock(['{DBNICK}_store'], $mUserId);
    if (!$lock['result']) {
        return $lock;
    }
    MELBIS()->SqlQuery(__LINE__, "UPDATE {DBNICK}_store s JOIN $plan p ON p.store_id = s.id
                                     SET s.price = p.price$stamp
                                   WHERE p.problem = '' AND s.price <> p.price");
    $changed = (int) MELBIS()->SqlAffectedRows();
    SYS\TablesUnlock(['{DBNICK}_store'], $mUserId);

    $detail = ['changed' => $changed, 'same' => $matched - $changed, 'skipped' => count($mParam['rows']) - $matched];

    return ['result' => true, 'message' => "$changed price(s) changed", 'detail' => $detail] + $report;
}

/** The engine has stored the attachments already. Those of a call that does not name them in `files`, it removes. */
function CmdPhotoAdd($mUserId, $mParam)
{
    foreach ($mParam['files'] as $file) {
        if ($file['entity'] !== 'store') {
            return ['result' => false, 'message' => "The entity of a product's photo is store, not [{$file['entity']}]"];
        }
        $right = FILE\RightElem($mUserId, 'store', $file['elem_id']);
        if ($right !== true) {
            return $right;
        }
        // The @ is for a file too short to have a header: any warning would end the call.
        if (!in_array(@getimagesize($file['disk'])[2] ?? null, PHOTO_TYPES, true)) {
            return ['result' => false, 'message' => "The file [{$file['real_name']}] is not a JPEG, PNG, GIF or WebP picture"];
        }
    }
    $ids = array_column($mParam['files'], 'id');

    return ['result' => true, 'message' => count($ids) . ' photo(s) added', 'files' => $ids];
}

function CmdPhotoRemove($mUserId, $mParam)
{
    $allowed = STORE\SlaveAllowed($mUserId, 'files_store', $mParam['id'], 'descr');

    return $allowed['result'] ? TABLE\Remove($mUserId, 'files_store', $allowed['ids'], $mParam) : $allowed;
}

/** The engine does not look inside the rows of a jsonl field. Gives the well-formed ones, and the errors. */
function ReadPrices($mRows)
{
    $prices = [];
    $errors = [];
    foreach ($mRows as $index => $row) {
        $code = $row['code_shop'] ?? '';
        $code = is_string($code) || is_int($code) ? trim((string) $code) : '';
        $price = $row['price'] ?? '';
        $problem = match (true) {
            $code === '' || mb_strlen($code) > CODE_LENGTH => 'code_shop is a text of 1 to ' . CODE_LENGTH . ' characters',
            !is_numeric($price) || !preg_match('/^\d{1,8}(\.\d\d?0*)?$/D', (string) $price) => 'price is a number such as 12.50',
            count($row) > 2 => 'a row holds only code_shop and price',
            default => '',
        };
        if ($problem === '') {
            $prices[] = ['line' => $index + 1, 'code_shop' => $code, 'price' => (string) $price];
        } else {
            $errors[] = ['line' => (string) ($index + 1), 'code_shop' => $code, 'problem' => $problem];
        }
    }

    return [$prices, $errors];
}

/** The name of a temporary table with a row for each code: its product and price, or its problem. */
function PlanPrices($mUserId, $mPrices)
{
    $open = SYS\RightTable('topic', $mUserId, 'price');
    // Selected from the store, the code gets the collation that it will be compared in.
    MELBIS()->SqlQuery(__LINE__, 'CREATE TEMPORARY TABLE {DBNICK}_tmp_price_list (
                                      line INT NOT NULL DEFAULT 0 PRIMARY KEY, price DECIMAL(10,2) NOT NULL DEFAULT 0, KEY (code_shop))
                                  SELECT RPAD(code_shop, ' . CODE_LENGTH . ", ' ') AS code_shop FROM {DBNICK}_store LIMIT 0");
    MELBIS()->SqlInsertBlock(__LINE__, '{DBNICK}_tmp_price_list', $mPrices);
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE {DBNICK}_tmp_price_found (KEY (line))
        SELECT l.line, s.id
          FROM {DBNICK}_tmp_price_list l
          JOIN {DBNICK}_store s ON s.code_shop = l.code_shop
         WHERE EXISTS (SELECT 1 FROM {DBNICK}_topic_store ts JOIN $open o ON o.id = ts.topic_id WHERE ts.store_id = s.id)");
    MELBIS()->SqlQuery(__LINE__, "CREATE TEMPORARY TABLE {DBNICK}_tmp_price_plan (KEY (store_id))
        SELECT MAX(l.line) AS line, l.code_shop, MIN(f.id) AS store_id, MIN(l.price) AS price,
               CASE WHEN MIN(f.id) IS NULL THEN 'no product with this code in the sections that you may price'
                    WHEN MIN(f.id) < MAX(f.id) THEN 'several products have this code'
                    WHEN MIN(l.line) < MAX(l.line) THEN 'the code is in the list more than once'
                    ELSE '' END AS problem
          FROM {DBNICK}_tmp_price_list l
          LEFT JOIN {DBNICK}_tmp_price_found f ON f.line = l.line
         GROUP BY l.code_shop");

    return '{DBNICK}_tmp_price_plan';
}
