<?php
// The classic stack: a fresh PHP request with opcache and PDO, five registry queries, then the same module.

final class ClassicMelbis
{
    public function __construct(public PDO $db) {}

    public function SqlSelect($line, $sql, $params = [])
    {
        $statement = $this->db->prepare(str_replace('{DBNICK}', 'ms', $sql));
        $statement->execute(array_change_key_case($params, CASE_UPPER));
        return $statement->fetchAll(PDO::FETCH_ASSOC);
    }

    public function SqlSelectFlat($line, $sql, $params = [])
    {
        return $this->SqlSelect($line, $sql, $params)[0] ?? [];
    }

    public function SqlInsertBlock($line, $table, $rows)
    {
        $columns = array_keys($rows[0]);
        $tuple = '(' . implode(',', array_fill(0, count($columns), '?')) . ')';
        foreach (array_chunk($rows, 10000) as $part) {
            $sql = 'INSERT INTO ' . str_replace('{DBNICK}', 'ms', $table) . ' (' . implode(',', $columns) . ') VALUES ';
            $this->db->prepare($sql . implode(',', array_fill(0, count($part), $tuple)))->execute(array_merge(...array_map('array_values', $part)));
        }
        return count($rows);
    }
}

function MELBIS(): ClassicMelbis
{
    static $melbis;
    return $melbis ??= new ClassicMelbis(new PDO(getenv('DSN'), getenv('DB_USER'), getenv('DB_PASSWORD')));
}

$call = json_decode(file_get_contents('php://input'), true);
$first = fn ($sql, $params) => MELBIS()->SqlSelectFlat(0, $sql, $params) ?: exit('refused');
$user = $first('SELECT id, group_id FROM ms_user WHERE login = :LOGIN AND is_blocked = 0', ['login' => $call['login']]);
$tool = $first('SELECT id, unit FROM ms_agent_tool WHERE unit = :UNIT', ['unit' => strtolower($call['unit']) . '.php']);
$command = $first('SELECT id, name FROM ms_agent_tool_command WHERE tool_id = :TOOL AND name = :NAME', ['tool' => $tool['id'], 'name' => $call['command']]);
$first('SELECT id FROM ms_agent_tool_right WHERE command_id = :COMMAND AND (user_id = :ID OR group_id = :GROUP_ID)', ['command' => $command['id']] + $user);
$params = [];
foreach (MELBIS()->SqlSelect(0, 'SELECT name, value_type FROM ms_agent_tool_param WHERE command_id = :ID', ['id' => $command['id']]) as $field) {
    $value = $call['params'][$field['name']];
    $params[$field['name']] = $field['value_type'] === 'int' ? (int) $value : $value;
}
require getenv('UNITS') . '/' . $tool['unit'];
echo json_encode(("$call[unit]\\$command[name]")($user['id'], $params), JSON_UNESCAPED_UNICODE);
