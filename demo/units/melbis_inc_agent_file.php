<?php
// The files of elements: rows of files_<entity>, each with a file under files/. A guard gives true or a refusal.

namespace MELBIS_INC_AGENT_FILE;

use MELBIS_INC_AGENT_STORE as STORE;
use MELBIS_INC_AGENT_SYSTEM as SYS;

/** The bare name of the entity's file table. */
function Home($mEntity)
{
    return SYS\BareName("files_$mEntity");
}

/** Guard: elements of this kind have files. */
function EntityOne($mEntity)
{
    $entities = MELBIS()->SysFileEntities();

    return in_array($mEntity, $entities, true) ?: SYS\Refuse("Unknown element entity: $mEntity - the store has: " . implode(', ', $entities));
}

/** Guard: the element exists, and this person may describe it. Only goods, sections and attributes have such rights. */
function RightElem($mUserId, $mEntity, $mElemId)
{
    $known = EntityOne($mEntity);
    if ($known !== true) {
        return $known;
    }
    $id = (int) $mElemId;
    $element = MELBIS()->SqlSelectFlat(__LINE__, "SELECT * FROM {DBNICK}_$mEntity WHERE id = :ID", ['id' => $id]);
    if (!$element) {
        return SYS\Refuse("Element not found: $mEntity id $id");
    }
    $isOpen = match ($mEntity) {
        'store' => STORE\Allowed($mUserId, $id, 'descr')['result'],
        'topic' => SYS\RightOne('topic', $mUserId, 'descr', $id),
        'info' => SYS\RightOne('info', $mUserId, 'info', $id),
        'info_value' => SYS\RightOne('info', $mUserId, 'value', $element['info_id']),
        default => true,
    };

    return $isOpen ?: SYS\Refuse("The $mEntity [$id] is not yours to describe - ask the owner for that right");
}

/** Guard: the entity's files can be written. Those of a personal workspace cannot. */
function Held($mUserId, $mEntity)
{
    return !str_starts_with($mEntity, 'u_') ?: SYS\Refuse("The workspace [$mEntity] is not written here - work on the store's own elements");
}

/** The file rows of the elements, in the order that a page shows them. */
function FileAll($mEntity, $mElemIds, $mUserId = 0)
{
    return FilesWhere($mEntity, 'elem_id IN (' . SYS\IdList($mElemIds) . ')');
}

/** One file row, or []. */
function FileOne($mEntity, $mId, $mUserId = 0)
{
    return FilesWhere($mEntity, 'id = ' . (int) $mId)[0] ?? [];
}

/** Takes back an attachment that the command does not keep: its row, and its file at the path `$mDisk`. */
function FileDrop($mEntity, $mId, $mDisk, $mUserId = 0)
{
    MELBIS()->SqlDelete(__LINE__, '{DBNICK}_' . Home($mEntity), 'id', (int) $mId);
    if (is_file($mDisk)) {
        unlink($mDisk);
    }

    return SYS\Done('The file is gone');
}

/** Flags the changed rows of a workspace. The store's own elements have no such flag, so only the guard is left. */
function Touched($mUserId, $mEntity, $mElemIds)
{
    return Held($mUserId, $mEntity);
}

function FilesWhere($mEntity, $mWhere)
{
    $home = Home($mEntity);

    return SYS\Columns($home) ? MELBIS()->SqlSelect(__LINE__, "SELECT * FROM {DBNICK}_$home WHERE $mWhere ORDER BY elem_id, kind_key, pos, id") : [];
}
