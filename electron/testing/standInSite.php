<?php
// A storefront for tests, run by `php -S` in a store's folder. As in Melbis, a table's mark and the cached rows live in
// APCu, and `?mod=` runs an entry module. Any other request shows a price.

final class Engine
{
    private mysqli $db;

    public function __construct(private array $config)
    {
        [$host, $place] = explode(':', $config['MELBIS_DB_HOST_NAME'], 2) + [1 => '3306'];
        $this->db = new mysqli($host, $config['MELBIS_DB_USER_NAME'], $config['MELBIS_DB_USER_PASS'], $config['MELBIS_DB_NAME'],
            is_numeric($place) ? (int) $place : null, is_numeric($place) ? null : $place);
    }

    public function SqlQuery(int $line, string $sql, array $params = []): mysqli_result|bool
    {
        preg_match_all('/:([A-Z_]+)/', $sql, $names);
        $values = array_map(fn ($name) => array_change_key_case($params, CASE_UPPER)[$name], $names[1]);
        return $this->db->execute_query(str_replace('{DBNICK}', $this->config['MELBIS_DB_NICK'], preg_replace('/:[A-Z_]+/', '?', $sql)), $values);
    }

    public function SqlSelect(int $line, string $sql): array
    {
        return $this->SqlQuery($line, $sql)->fetch_all(MYSQLI_ASSOC);
    }

    public function SqlSelectStatic(int $line, string $sql): array
    {
        preg_match_all('/\{DBNICK\}_\w+/', $sql, $tables);
        $key = $sql . implode(',', array_map('apcu_fetch', $tables[0]));
        return apcu_entry($key, fn () => $this->SqlSelect($line, $sql));
    }

    public function SqlTableChange(int $line, string $table, bool $check = true): void
    {
        $this->SqlQuery($line, "SELECT 1 FROM `$table` LIMIT 0");
        if (!$check) apcu_store($table, hrtime(true));
    }
}

function MELBIS(): Engine
{
    static $engine;
    return $engine ??= new Engine(json_decode(file_get_contents('config.json'), true));
}

function page(): string
{
    if (is_file('broken')) throw new Exception('Broken on purpose');
    if (isset($_GET['blocked'])) return json_encode(MELBIS()->SqlSelectStatic(__LINE__, 'SELECT login FROM {DBNICK}_user WHERE is_blocked'));
    if (!isset($_GET['mod'])) return MELBIS()->SqlSelectStatic(__LINE__, 'SELECT price FROM {DBNICK}_store WHERE id = 1')[0]['price'];
    $name = basename($_GET['mod']);
    if (json_decode(file_get_contents("units/$name.json"), true)['entry_point'] !== '1') throw new Exception('No entry point');
    require "units/$name.php";
    return (strtoupper($name) . '\Main')([]);
}

set_error_handler(fn ($level, $message) => throw new ErrorException($message));
try {
    echo page();
} catch (Throwable $error) {
    http_response_code(500);
    echo "System error: {$error->getMessage()}";
}
