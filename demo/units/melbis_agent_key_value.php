<?php
// Key values: the dictionaries of the store's settings. Shows a list within a scope, and rows that are protected.

namespace MELBIS_AGENT_KEY_VALUE;

use MELBIS_INC_AGENT_SYSTEM as SYS;
use MELBIS_INC_AGENT_TABLE as TABLE;

function CmdList($mUserId, $mParam)
{
    return TABLE\Read(['key', 'key_value']);
}

function CmdValueAdd($mUserId, $mParam)
{
    return NoDictionary($mParam['key_code']) ?? NoStyles($mParam) ?? TABLE\Add($mUserId, 'key_value', $mParam);
}

function CmdValueUpdate($mUserId, $mParam)
{
    $renaming = isset($mParam['key_name']) ? ShopsOwn($mParam['id'], 'renamed', $mParam['key_name']) : null;

    return $renaming ?? NoStyles($mParam) ?? TABLE\Update($mUserId, 'key_value', $mParam['id'], $mParam);
}

function CmdValueRemove($mUserId, $mParam)
{
    return ShopsOwn($mParam['id'], 'removed') ?? TABLE\Remove($mUserId, 'key_value', $mParam['id'], $mParam);
}

function CmdValuePos($mUserId, $mParam)
{
    return NoDictionary($mParam['key_code']) ?? TABLE\Pos($mUserId, 'key_value', ['key_code' => $mParam['key_code']], $mParam);
}

function NoDictionary($mCode)
{
    // The folders of the tree have an empty code.
    if ($mCode !== '' && SYS\TreePathFind('key', 'code', $mCode) !== '') {
        return null;
    }

    return ['result' => false, 'message' => "No dictionary [$mCode] - CmdList shows the codes in its key table"];
}

/** Older stores lack the column, and the library would pass over the field in silence. */
function NoStyles($mParam)
{
    if (!isset($mParam['format_xml']) || isset(MELBIS()->SysTableColumns('key_value')['format_xml'])) {
        return null;
    }

    return ['result' => false, 'message' => 'The values of this store have no style - leave [format_xml] out'];
}

/** The platform finds a `sys_key` value by its name, so that name must stay. */
function ShopsOwn($mIds, $mDeed, $mNewName = null)
{
    // The elements of an int/json field are whole numbers, so they are safe to write into SQL.
    $ids = implode(',', $mIds);
    $command = "SELECT key_code, key_name FROM {DBNICK}_key_value WHERE sys_key = 1 AND id IN ($ids) ORDER BY id";
    foreach (MELBIS()->SqlSelect(__LINE__, $command) as $value) {
        if ($value['key_name'] !== $mNewName) {
            $path = SYS\TreePathFind('key', 'code', $value['key_code']);

            return [
                'result' => false,
                'message' => "The value [{$value['key_name']}] is the shop's own and is not $mDeed. In the program it is $path.",
            ];
        }
    }

    return null;
}
