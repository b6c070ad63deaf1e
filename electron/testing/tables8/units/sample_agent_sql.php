<?php
namespace SAMPLE_AGENT_SQL;

function CmdRun($userId, $params) {
  $m = MELBIS();
  $seen = [];
  foreach ($params['sql'] as $sql) {
    if ($sql === 'crash') throw new \RuntimeException('asked to crash');
    if ($sql === 'refuse') return ['result' => false, 'message' => 'No'];
    try {
      $seen[] = str_starts_with($sql, 'SELECT') ? $m->SqlSelect(0, $sql) : [$m->SqlQuery(0, $sql), $m->SqlAffectedRows()][1];
    } catch (\Throwable $error) {
      if (!$params['catches']) throw $error;
      $seen[] = substr($error->getMessage(), 0, 14);
    }
  }
  return ['result' => true, 'detail' => ['seen' => $seen, 'id' => $m->SqlLastInsertId()]];
}
function CmdOther($userId, $params) { return CmdRun($userId, $params); }
