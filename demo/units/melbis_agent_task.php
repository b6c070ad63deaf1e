<?php
// Scheduler. Shows commands divided by right, and one privacy formula in every query.
// It takes no locks: only a task's holder or author moves it, and a move names the holder that it expects.

namespace MELBIS_AGENT_TASK;

// A private task is seen by its author, its holder and the owner.
const VISIBLE = '(t.privy = 0 OR t.user_id = :ME OR t.exec_id = :ME OR :ME = 1)';

// States that only their own command writes, because each is granted apart.
const STATE_COMMANDS = [
    'kNew' => 'CmdAdd',
    'kComment' => 'CmdNoteAdd',
    'kTrans' => 'CmdPass',
    'kExplain' => 'CmdPass',
    'kDone' => 'CmdDone',
    'kClose' => 'CmdClose',
];

const NAME_LENGTH = 255;

function CmdList($mUserId, $mParam)
{
    return ['result' => true, 'message' => 'The open tasks', 'tables' => ['user_task' => Tasks($mUserId, "t.state_key <> 'kClose'")]];
}

function CmdListClosed($mUserId, $mParam)
{
    $tasks = Tasks($mUserId, "t.state_key = 'kClose' AND :PERSON IN (t.user_id, t.exec_id)", ['person' => $mParam['user_id']]);

    return ['result' => true, 'message' => 'The closed tasks', 'tables' => ['user_task' => $tasks]];
}

function CmdAdd($mUserId, $mParam)
{
    $refusal = BadName($mParam['name']) ?? NoPerson($mParam['exec_id']) ?? NoWord('TASK_KIND_KEY', $mParam['kind_key']);
    if (isset($mParam['begin_time'], $mParam['end_time']) && $mParam['end_time'] < $mParam['begin_time']) {
        $refusal ??= Refuse('The [end_time] is before the [begin_time]');
    }
    if ($refusal) {
        return $refusal;
    }

    $columns = MELBIS()->SysTableColumns('user_task');
    $task = ['user_id' => $mUserId, 'state_key' => 'kNew', 'date_time' => MELBIS()->DateTime()] + $mParam;
    MELBIS()->SqlInsert(__LINE__, '{DBNICK}_user_task', array_intersect_key($task, $columns));
    $task['id'] = (int) MELBIS()->SqlLastInsertId();

    // An older store has no columns for the term, so there it goes into the first note.
    $lines = [$mParam['content'] ?? ''];
    foreach (['begin_time' => 'Begins', 'end_time' => 'Due'] as $field => $label) {
        if (isset($task[$field]) && !isset($columns[$field])) {
            $lines[] = "$label: $task[$field]";
        }
    }
    AddNote($mUserId, $task, 'kNew', ltrim(implode("\n", $lines), "\n"));

    return ['result' => true, 'message' => 'The task is added', 'detail' => ['id' => $task['id']]];
}

function CmdState($mUserId, $mParam)
{
    $state = $mParam['state_key'];
    if (isset(STATE_COMMANDS[$state])) {
        return Refuse("The state [$state] is written by " . STATE_COMMANDS[$state]);
    }
    $task = Task($mUserId, $mParam['task_id']);
    $changes = array_intersect_key($mParam, ['state_key' => 0, 'kind_key' => 0, 'privy' => 0]);

    return NotHeld($mUserId, $task, $mParam['task_id'])
        ?? NoWord('TASK_STATE_KEY', $state)
        ?? (isset($mParam['kind_key']) ? NoWord('TASK_KIND_KEY', $mParam['kind_key']) : null)
        ?? Move($mUserId, $task, $changes, $mParam['content'] ?? '');
}

function CmdPass($mUserId, $mParam)
{
    if (!in_array($mParam['state_key'], ['kTrans', 'kExplain'], true)) {
        return Refuse('A task is passed with kTrans, to have it done, or with kExplain, to have it explained');
    }
    $task = Task($mUserId, $mParam['task_id']);

    return NotHeld($mUserId, $task, $mParam['task_id'])
        ?? ($mParam['exec_id'] == $mUserId ? Refuse('A task is not passed to oneself - CmdState changes its state') : null)
        ?? NoPerson($mParam['exec_id'])
        ?? Move($mUserId, $task, ['exec_id' => $mParam['exec_id'], 'state_key' => $mParam['state_key']], $mParam['content'] ?? '');
}

function CmdDone($mUserId, $mParam)
{
    $task = Task($mUserId, $mParam['task_id']);

    return NotHeld($mUserId, $task, $mParam['task_id'])
        ?? Move($mUserId, $task, ['exec_id' => $task['user_id'], 'state_key' => 'kDone'], $mParam['content'] ?? '');
}

function CmdClose($mUserId, $mParam)
{
    $task = Task($mUserId, $mParam['task_id']);

    return NotOpen($task, $mParam['task_id'])
        ?? ($task['user_id'] == $mUserId ? null : Refuse("The task [{$task['id']}] is closed by its author [{$task['user_id']}]"))
        ?? Move($mUserId, $task, ['state_key' => 'kClose'], $mParam['content'] ?? '');
}

function CmdNoteList($mUserId, $mParam)
{
    $ids = implode(',', $mParam['task_id']);
    $unseen = array_diff($mParam['task_id'], array_column(Tasks($mUserId, "t.id IN ($ids)"), 'id'));
    if ($unseen) {
        return NotYours(implode(', ', $unseen));
    }
    $notes = MELBIS()->SqlSelect(__LINE__, "SELECT * FROM {DBNICK}_user_task_note WHERE task_id IN ($ids) ORDER BY task_id, id");

    return ['result' => true, 'message' => 'The notes of the tasks', 'tables' => ['user_task_note' => $notes]];
}

function CmdNoteAdd($mUserId, $mParam)
{
    $task = Task($mUserId, $mParam['task_id']);
    if (!$task) {
        return NotYours($mParam['task_id']);
    }
    if (trim($mParam['content']) === '') {
        return Refuse('The [content] is empty - write the comment');
    }

    return ['result' => true, 'message' => 'The note is added', 'detail' => ['id' => AddNote($mUserId, $task, 'kComment', $mParam['content'])]];
}

/** Every read of tasks goes through here, so none can forget the formula. */
function Tasks($mUserId, $mWhere, $mBind = [])
{
    $command = 'SELECT t.* FROM {DBNICK}_user_task t WHERE ' . VISIBLE . " AND $mWhere ORDER BY t.id";

    return MELBIS()->SqlSelect(__LINE__, $command, ['me' => $mUserId] + $mBind);
}

function Task($mUserId, $mTaskId)
{
    return Tasks($mUserId, 't.id = :ID', ['id' => $mTaskId])[0] ?? [];
}

function Move($mUserId, $mTask, $mChanges, $mContent)
{
    $set = implode(', ', array_map(fn($column) => "$column = :NEW_$column", array_keys($mChanges)));
    $bind = array_combine(array_map(fn($column) => "new_$column", array_keys($mChanges)), $mChanges);
    $command = "UPDATE {DBNICK}_user_task SET $set WHERE id = :ID AND exec_id <=> :HOLDER AND state_key <> 'kClose'";
    MELBIS()->SqlQuery(__LINE__, $command, ['id' => $mTask['id'], 'holder' => $mTask['exec_id']] + $bind);
    // No rows are affected either when the task was moved meanwhile, or when it already stood that way.
    if (!MELBIS()->SqlAffectedRows() && Task($mUserId, $mTask['id']) !== $mTask) {
        return Refuse("The task [{$mTask['id']}] has just been moved - read it again with CmdList");
    }
    MELBIS()->SqlTableChange(__LINE__, ['{DBNICK}_user_task'], false);
    $noteId = AddNote($mUserId, $mChanges + $mTask, $mChanges['state_key'], $mContent);

    return ['result' => true, 'message' => "The task [{$mTask['id']}] is now {$mChanges['state_key']}", 'detail' => ['id' => $noteId]];
}

function AddNote($mUserId, $mTask, $mState, $mContent)
{
    MELBIS()->SqlInsert(__LINE__, '{DBNICK}_user_task_note', [
        'task_id' => $mTask['id'],
        'user_id' => $mUserId,
        'kind_key' => $mTask['kind_key'],
        'state_key' => $mState,
        'content' => $mContent,
        'date_time' => MELBIS()->DateTime(),
    ]);

    return (int) MELBIS()->SqlLastInsertId();
}

// Each check below gives a refusal, or null when all is well.

function Refuse($mMessage)
{
    return ['result' => false, 'message' => $mMessage];
}

/** The same words for a private task as for a missing one, so that its existence stays private too. */
function NotYours($mIds)
{
    return Refuse("No tasks [$mIds] of yours - CmdList shows the open ones");
}

function NotOpen($mTask, $mTaskId)
{
    if (!$mTask) {
        return NotYours($mTaskId);
    }

    return $mTask['state_key'] === 'kClose' ? Refuse("The task [$mTaskId] is closed - CmdAdd starts a new one") : null;
}

function NotHeld($mUserId, $mTask, $mTaskId)
{
    $refusal = NotOpen($mTask, $mTaskId);
    if ($refusal || $mTask['exec_id'] == $mUserId) {
        return $refusal;
    }

    return Refuse("The task [$mTaskId] is in the hands of [{$mTask['exec_id']}], who alone moves it; a comment is CmdNoteAdd");
}

function BadName($mName)
{
    $fits = trim($mName) !== '' && mb_strlen($mName) <= NAME_LENGTH;

    return $fits ? null : Refuse('The [name] takes 1 to ' . NAME_LENGTH . ' characters - the details go into [content]');
}

function NoPerson($mId)
{
    $command = 'SELECT 1 FROM {DBNICK}_user WHERE id = :ID AND is_blocked = 0';

    return MELBIS()->SqlSelectValue(__LINE__, $command, 0, ['id' => $mId]) ? null : Refuse("No working user [$mId] - the Users tool lists them");
}

function NoWord($mDictionary, $mWord)
{
    $words = array_keys(MELBIS()->SysKeyValues($mDictionary));

    return in_array($mWord, $words, true) ? null : Refuse("No value [$mWord] in $mDictionary - it has: " . implode(', ', $words));
}
