<?php
// Currencies. The smallest kind of tool: its fields are the table's columns, and the library does the rest.

namespace MELBIS_AGENT_CURRENCY;

use MELBIS_INC_AGENT_TABLE as TABLE;

// A sample that Toolroom serves on this computer. A shop puts its bank's address here, and allows that host.
const FEED = 'https://samples.toolroom.invalid/rates.json';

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

function CmdRates($mUserId, $mParam)
{
    return Lacks($mUserId, 'PUT_CURRENCY') ?? TakeRates($mUserId);
}

/** The feed says how much of each currency one unit of its base buys. */
function TakeRates($mUserId)
{
    $curl = curl_init(FEED);
    curl_setopt_array($curl, [CURLOPT_RETURNTRANSFER => true, CURLOPT_FAILONERROR => true, CURLOPT_TIMEOUT => 10]);
    $rates = json_decode((string) curl_exec($curl), true)['rates'] ?? null;
    if (!is_array($rates)) {
        return ['result' => false, 'message' => 'The bank gave no rates - try later. ' . curl_error($curl)];
    }
    $rates = array_filter($rates, fn ($rate) => is_numeric($rate) && $rate > 0);
    $currencies = MELBIS()->SqlSelect(__LINE__, 'SELECT * FROM {DBNICK}_currency WHERE IFNULL(provider_id, 0) = 0 ORDER BY pos, id');
    $bases = array_filter($currencies, fn ($currency) => $currency['multiplex'] == 1 && isset($rates[$currency['skey']]));
    if (count($bases) !== 1) {
        return ['result' => false, 'message' => 'Exactly one currency that the bank knows must have the rate 1, as the base'];
    }
    $base = $rates[reset($bases)['skey']];
    $changed = [];
    foreach ($currencies as ['id' => $id, 'skey' => $code, 'multiplex' => $old, 'division' => $division]) {
        $rate = isset($rates[$code]) ? round($division ? $rates[$code] / $base : $base / $rates[$code], 4) : $old;
        if ($rate == $old) {
            continue;
        }
        $answer = BadRate(['multiplex' => $rate]) ?? TABLE\Update($mUserId, 'currency', [$id], ['multiplex' => $rate]);
        if (!$answer['result']) {
            return ['message' => "$code: $answer[message]"] + $answer;
        }
        $changed[] = ['skey' => $code, 'was' => (float) $old, 'multiplex' => $rate];
    }

    return ['result' => true, 'message' => count($changed) . ' rate(s) changed', 'tables' => ['rates' => $changed]];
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
