<?php
// Products. Shows a paged query, rights by section, prices written in short statements, and attachments.

namespace TOOLROOM_AGENT_PRODUCT;

use TOOLROOM_INC_AGENT_FILE as FILE;
use TOOLROOM_INC_AGENT_PRICE as PRICE;
use TOOLROOM_INC_AGENT_PRICE_LIST as PRICE_LIST;
use TOOLROOM_INC_AGENT_QUERY as QUERY;
use TOOLROOM_INC_AGENT_STORE as STORE;
use TOOLROOM_INC_AGENT_SYSTEM as SYS;
use TOOLROOM_INC_AGENT_TABLE as TABLE;

// What a query may name, and what a page holds. Columns and tables that a store lacks are passed over.
const SCHEMA = [
    'store' => [
        'id' => 'PK.int',
        'code_shop' => 'str',
        'code_prov' => 'str',
        'code_made' => 'str',
        'name' => 'str',
        'intro' => 'str',
        'brand_id' => 'int',
        'provider_id' => 'int',
        'price' => 'float',
        'price_curr_id' => 'int',
        'how' => 'int',
        'status_key' => 'str',
        'no_visible' => 'bool',
        'update_time' => 'datetime',
    ],
    'brand' => ['id' => 'PK.int', 'name' => 'str'],
    'topic_store' => ['store_id' => 'FK.int', 'topic_id' => 'int'],
    'files_store' => ['id' => 'PK.int', 'elem_id' => 'FK.int', 'kind_key' => 'str', 'real_name' => 'str', 'file_size' => 'int', 'pos' => 'int'],
];

const PHOTO_TYPES = [IMAGETYPE_JPEG, IMAGETYPE_PNG, IMAGETYPE_GIF, IMAGETYPE_WEBP];
const ARTICLES = ['code_shop', 'code_prov', 'code_made'];
const MAX_PERCENT = 100000;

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

/** PHP only reads each row. SQL matches and writes them, some thousands at a time. */
function CmdPriceImport($mUserId, $mParam)
{
    if (!in_array($mParam['match_by'], ARTICLES, true)) {
        return SYS\Refuse("The [match_by] is code_shop for our article, code_prov for the supplier's, or code_made for the maker's");
    }
    if ($mParam['max_change'] <= 0 || $mParam['max_change'] > MAX_PERCENT) {
        return SYS\Refuse('The [max_change] is a percentage above 0, and ' . MAX_PERCENT . ' at most');
    }
    [$rows, $columns] = PRICE_LIST\Read($mParam['rows'], $mParam['match_by']);
    $needed = [$mParam['match_by'], ...$columns, ...(isset($mParam['provider_id']) ? ['provider_id'] : [])];
    $refusal = PRICE\BadRounding($mParam['round'] ?? 0.01) ?? Lacking($needed);

    return $refusal ?? TABLE\Locked($mUserId, 'store', function () use ($mUserId, $mParam, $rows, $columns) {
        PRICE_LIST\Plan($mUserId, $rows, $mParam);
        $applied = PRICE\Apply($columns);

        return PRICE\Answer($applied, PRICE_LIST\LeftAlone());
    });
}

function CmdReprice($mUserId, $mParam)
{
    if (!$mParam['query']) {
        return SYS\Refuse('Name the products in [query] - for all of them, say {"store": []}');
    }
    if ($mParam['percent'] <= -100 || $mParam['percent'] > MAX_PERCENT) {
        return SYS\Refuse('The [percent] is above -100, and ' . MAX_PERCENT . ' at most: 7 raises prices by 7%, and -7 lowers them');
    }
    $built = PRICE\BadRounding($mParam['round'], $mParam['ending']) ?? Lacking(['price']) ?? QUERY\SqlBuild(SCHEMA, $mParam['query'], 's');

    return !$built['result'] ? $built : TABLE\Locked($mUserId, 'store', function () use ($mUserId, $mParam, $built) {
        if (!PlanRepricing($mUserId, $mParam, $built)) {
            return SYS\Refuse('No product that you may price matches the query - try it in CmdQuery');
        }
        $applied = PRICE\Apply(['price']);
        $command = 'SELECT id, code, problem AS reason, was_price, price FROM ' . PRICE\PLAN . " WHERE problem <> '' ORDER BY id";

        return PRICE\Answer($applied, ['skipped' => MELBIS()->SqlSelect(__LINE__, $command)]);
    });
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

/** A refusal if the store has no catalog, or its products lack one of these columns. */
function Lacking($mColumns)
{
    $absent = implode(', ', array_diff($mColumns, array_keys(SYS\Columns('store'))));

    return STORE\NoCatalog() ?? ($absent === '' ? null : SYS\Refuse("This store's products have no [$absent] - leave it out"));
}

/** Fills the plan with the products that match a built query, and gives their number. */
function PlanRepricing($mUserId, $mParam, $mBuilt)
{
    PRICE\CreatePlan();
    $percent = PRICE\Decimal($mParam['percent']);
    $price = PRICE\Rounded("s.price * (100 + $percent) * 0.01", $mParam['round'], $mParam['ending']);
    [$currency, $link] = [PRICE\Column('price_curr_id'), PRICE\Column('relate_type')];
    $chosen = QUERY\RowByRow("{$mBuilt['where']} AND " . PRICE\Permitted($mUserId));
    foreach (QUERY\Ranges('{DBNICK}_store', 'id') as $range) {
        MELBIS()->SqlQuery(__LINE__, 'INSERT INTO ' . PRICE\PLAN . " (line, id, code, price, was_price, currency_id, is_linked)
            SELECT s.id, s.id, s.code_shop, $price, s.price, $currency, $link > 0 FROM {DBNICK}_store s
             WHERE s.id {$range['between']} AND $chosen", $mBuilt['param']);
    }
    PRICE\Skip('was_price <= 0', 'it has no price');
    PRICE\Skip("(price - was_price) * $percent < 0", 'rounding would move its price the other way');

    return QUERY\TotalCount('FROM ' . PRICE\PLAN);
}
