<?php
// Users. Shows a secret that is told once, a partial update, self-protection, and a deletion guarded by history.

namespace MELBIS_AGENT_USER;

use MELBIS_INC_AGENT_TABLE as TABLE;

const OWNER_ID = 1;
const PASSWORD_LENGTH = 12;
// No 0, O, 1, l or I: a person has to read it out.
const PASSWORD_LETTERS = 'abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789';
// Columns that name a person but are no link, so that SysDependCount does not see them.
const OTHER_HISTORY = ['user_task' => 'exec_id', 'user_file_version' => 'user_id', 'orders_version' => 'user_id'];

function CmdList($mUserId, $mParam)
{
    // The library never reads a password's hash.
    return TABLE\Read(['user', 'user_group']);
}

function CmdAdd($mUserId, $mParam)
{
    $refusal = NotAllowed($mUserId) ?? BadLogin($mParam['login'], 0) ?? BadGroup($mUserId, $mParam);
    if ($refusal) {
        return $refusal;
    }

    $password = isset(MELBIS()->SysTableColumns('user')['pass_code']) ? NewPassword() : null;
    $answer = TABLE\Add($mUserId, 'user', $mParam + ($password ? ['pass_code' => md5($password)] : []));
    if (!$answer['result']) {
        return $answer;
    }

    // Logins have no unique key, and another call may have passed the same check meanwhile. The lower id keeps it.
    $id = $answer['detail']['id'];
    if (HolderOf($mParam['login'], $id) < $id) {
        MELBIS()->SqlDelete(__LINE__, '{DBNICK}_user', 'id', $id);

        return Taken($mParam['login']);
    }

    $answer['message'] = "The user [{$mParam['login']}] is added" . ($password
        ? ". The password is $password - it is shown only this once: hand it over, and ask them to change it"
        : '. This store keeps no passwords - the owner gives them a way to sign in');

    return $answer;
}

function CmdUpdate($mUserId, $mParam)
{
    $ids = array_values(array_unique($mParam['id']));
    $refusal = NotAllowed($mUserId) ?? BadGroup($mUserId, $mParam);
    if (!empty($mParam['is_blocked'])) {
        $refusal ??= Untouchable($mUserId, $ids, 'block', 'blocked');
    }
    if ($mUserId != OWNER_ID && in_array(OWNER_ID, $ids)) {
        $refusal ??= Refuse('The owner [1] is changed only by the owner');
    }
    if (isset($mParam['login'])) {
        $refusal ??= count($ids) > 1
            ? Refuse('A login belongs to one person - name one id')
            : BadLogin($mParam['login'], $ids[0]) ?? BoundLogin($mParam['login'], $ids[0]);
    }

    return $refusal ?? TABLE\Update($mUserId, 'user', $ids, $mParam);
}

function CmdRemove($mUserId, $mParam)
{
    return NotAllowed($mUserId)
        ?? Untouchable($mUserId, $mParam['id'], 'remove', 'removed')
        ?? HasHistory($mParam['id'])
        ?? TABLE\Remove($mUserId, 'user', $mParam['id'], $mParam);
}

function Refuse($mMessage)
{
    return ['result' => false, 'message' => $mMessage];
}

/** The shop's own program asks for this operation, and a tool must not be a way round it. */
function NotAllowed($mUserId)
{
    return MELBIS()->SysOperRight($mUserId, 'PUT_USERS') ? null : Refuse('Changing people takes the operation PUT_USERS - ask the owner for it');
}

function Untouchable($mUserId, $mIds, $mVerb, $mDone)
{
    if (in_array($mUserId, $mIds)) {
        return Refuse("This session does not $mVerb itself");
    }

    return in_array(OWNER_ID, $mIds) ? Refuse("The owner [1] is not $mDone") : null;
}

/** The lowest id of another person with this login, or the largest integer. */
function HolderOf($mLogin, $mExceptId)
{
    $command = 'SELECT MIN(id) FROM {DBNICK}_user WHERE login = :LOGIN AND id <> :ID';

    return (int) MELBIS()->SqlSelectValue(__LINE__, $command, PHP_INT_MAX, ['login' => $mLogin, 'id' => $mExceptId]);
}

function Taken($mLogin)
{
    return Refuse("The login [$mLogin] is taken - CmdList shows the logins");
}

function BadLogin($mLogin, $mOwnId)
{
    if (!preg_match('/^[A-Za-z0-9_]+$/D', $mLogin)) {
        return Refuse('A login takes latin, digits, underscore');
    }

    return HolderOf($mLogin, $mOwnId) === PHP_INT_MAX ? null : Taken($mLogin);
}

/** Newer stores derive `pass_key` from the login, so a new login would lock the person out. */
function BoundLogin($mLogin, $mId)
{
    $user = UserRow($mId);
    if (empty($user['pass_key']) || $user['login'] === $mLogin) {
        return null;
    }

    return Refuse("The password of [{$user['login']}] is bound to that login - change both in the shop's own program");
}

function BadGroup($mUserId, $mParam)
{
    $id = $mParam['group_id'] ?? 0;
    if ($id === 0) {
        return null;
    }
    if (!MELBIS()->SqlSelectValue(__LINE__, 'SELECT 1 FROM {DBNICK}_user_group WHERE id = :ID', 0, ['id' => $id])) {
        return Refuse("No group [$id] - CmdList shows them in its user_group table");
    }
    $excess = ExcessOf($mUserId, $id);

    return $excess ? Refuse("The group [$id] holds [$excess[0]], which you do not - ask the owner to put people into it") : null;
}

/** The operations and commands that a group holds and this person lacks. Nobody hands those out, least of all to themselves. */
function ExcessOf($mUserId, $mGroupId)
{
    $held = MELBIS()->SysOperRight($mUserId);
    if ($held === true) {
        return [];
    }
    $command = "SELECT o.command FROM {DBNICK}_oper o JOIN {DBNICK}_oper_right r ON r.oper_id = o.id
                 WHERE r.group_id = :THEIRS AND o.command <> ''";
    $operations = array_column(MELBIS()->SqlSelect(__LINE__, $command, ['theirs' => $mGroupId]), 'command');

    $me = UserRow($mUserId);
    $command = 'SELECT c.name FROM {DBNICK}_agent_tool_command c JOIN {DBNICK}_agent_tool_right r ON r.command_id = c.id
                 GROUP BY c.id, c.name
                HAVING SUM(r.group_id <=> :THEIRS) > 0
                   AND SUM(r.user_id <=> :ME OR (r.group_id > 0 AND r.group_id IN (:MAIN, :ADDED)) IS TRUE) = 0';
    $bind = ['theirs' => $mGroupId, 'me' => $mUserId, 'main' => (int) $me['group_id'], 'added' => (int) ($me['add_group_id'] ?? 0)];
    $commands = isset($held['PUT_AGENT_OPTION']) ? [] : array_column(MELBIS()->SqlSelect(__LINE__, $command, $bind), 'name');

    return [...array_diff($operations, array_keys($held)), ...$commands];
}

function UserRow($mId)
{
    return MELBIS()->SqlSelectFlat(__LINE__, 'SELECT * FROM {DBNICK}_user WHERE id = :ID', ['id' => $mId]);
}

/** Rights and options go with a person. Anything else that names them is history, which must keep its author. */
function HasHistory($mIds)
{
    $isHistory = fn($table) => !preg_match('/_(right|key_set)$/', $table);
    $tables = array_filter(array_keys(MELBIS()->SysDependCount('user', $mIds)), $isHistory);
    $ids = implode(',', $mIds);
    foreach (OTHER_HISTORY as $table => $column) {
        $command = "SELECT 1 FROM {DBNICK}_$table WHERE $column IN ($ids) LIMIT 1";
        if (isset(MELBIS()->SysTableColumns($table)[$column]) && MELBIS()->SqlSelectValue(__LINE__, $command, 0)) {
            $tables[] = $table;
        }
    }
    if (!$tables) {
        return null;
    }

    return Refuse('A person with history is not removed, and there is some in [' . implode(', ', array_unique($tables))
        . '] - block them instead: CmdUpdate with is_blocked');
}

function NewPassword()
{
    $password = '';
    while (strlen($password) < PASSWORD_LENGTH) {
        $password .= PASSWORD_LETTERS[random_int(0, strlen(PASSWORD_LETTERS) - 1)];
    }

    return $password;
}
