<?php
// Currencies. The smallest kind of tool: its fields are the table's columns, and the library does the rest.

namespace MELBIS_AGENT_CURRENCY;

use MELBIS_INC_AGENT_TABLE as TABLE;

function CmdList($mUserId, $mParam)
{
    return Lacks($mUserId, 'GET_CURRENCY') ?? TABLE\Read(['currency']);
}

function CmdAdd($mUserId, $mParam)
{
    return Lacks($mUserId, 'PUT_CURRENCY') ?? BadRate($mParam) ?? TABLE\Add($mUserId, 'currency', $mParam);
}

function CmdUpdate($mUserId, $mParam)
{
    return Lacks($mUserId, 'PUT_CURRENCY') ?? BadRate($mParam) ?? TABLE\Update($mUserId, 'currency', $mParam['id'], $mParam);
}

function CmdRemove($mUserId, $mParam)
{
    return Lacks($mUserId, 'PUT_CURRENCY') ?? TABLE\Remove($mUserId, 'currency', $mParam['id'], $mParam);
}

function CmdPos($mUserId, $mParam)
{
    return Lacks($mUserId, 'PUT_CURRENCY') ?? TABLE\Pos($mUserId, 'currency', [], $mParam);
}

/** The shop's own program asks for these operations, and a tool must not be a way round them. */
function Lacks($mUserId, $mOperation)
{
    if (MELBIS()->SysOperRight($mUserId, $mOperation)) {
        return null;
    }

    return ['result' => false, 'message' => "This takes the operation $mOperation - ask the owner for it"];
}

/** The engine has checked the field's type. What a sensible value is, only the module knows. */
function BadRate($mParam)
{
    if (($mParam['multiplex'] ?? 1) > 0) {
        return null;
    }

    return ['result' => false, 'message' => 'The [multiplex] is a rate above zero'];
}
