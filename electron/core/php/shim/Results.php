<?php
namespace Toolroom;

/** What SqlQuery gives for a statement that returns rows. */
final class Result
{
    public int $next = 0;

    /** Each row is a list of cells, since columns may share a name. */
    public function __construct(public readonly array $names, public readonly array $rows)
    {
    }
}

/** The methods that work on rows which PHP already holds. */
trait Results
{
    private array $enumRows = [];
    private array $enumIndexes = [];
    private array $idSets = [];

    public function SqlQuery(mixed $line, mixed $sql, mixed $params = []): int|Result
    {
        $result = Bridge::ask('SqlQuery', [$line, $sql, $params]);
        return is_array($result) ? new Result(...$result) : $result;
    }

    public function SqlNumRows(Result $result): int
    {
        return count($result->rows);
    }

    public function SqlFetchHash(Result $result): ?array
    {
        $cells = $this->SqlFetchRow($result);
        return $cells === null ? null : array_combine($result->names, $cells);
    }

    public function SqlFetchRow(Result $result): ?array
    {
        return $result->rows[$result->next++] ?? null;
    }

    public function SqlDataSeek(Result $result, int $position): bool
    {
        if (!isset($result->rows[$position])) return false;
        $result->next = $position;
        return true;
    }

    public function SqlSelectValue(mixed $line, string $sql, mixed $default = null, mixed $params = []): mixed
    {
        return self::valueOf(Bridge::ask('SqlSelectValue', [$line, $sql, $params]), $default);
    }

    public function SqlSelectStaticValue(mixed ...$arguments): mixed
    {
        return $this->SqlSelectValue(...$arguments);
    }

    public function SqlSelectLimit(mixed $line, string $sql, mixed $offset, mixed $limit, mixed $params = []): array
    {
        [$offset, $limit] = [(int) $offset, (int) $limit];
        if (min($offset, $limit) < 0) throw new \RuntimeException('SqlSelectLimit: $offset and $limit cannot be below 0');
        $rows = Bridge::ask('SqlSelect', [$line, $sql, $params]);
        return ['total' => count($rows), 'offset' => $offset, 'limit' => $limit, 'rows' => array_slice($rows, $offset, $limit)];
    }

    public function SqlSelectEnum(mixed $line, string $sql, string $key, mixed $value, mixed $params = []): array
    {
        $statement = $sql . serialize($params ?: []);
        if (!isset($this->enumIndexes[$statement][$key])) {
            $rows = $this->enumRows[$statement] ??= Bridge::ask('SqlSelect', [$line, $sql, $params]);
            if ($rows && !array_key_exists($key, $rows[0])) throw new \RuntimeException("SqlSelectEnum: the statement selects no column [$key]");
            $index = [];
            foreach ($rows as $row) $index[(string) $row[$key]][] = $row;
            $this->enumIndexes[$statement][$key] = $index;
        }
        return $this->enumIndexes[$statement][$key][(string) $value] ?? [];
    }

    public function SqlSelectEnumFlat(mixed ...$arguments): array
    {
        return $this->SqlSelectEnum(...$arguments)[0] ?? [];
    }

    public function SqlSelectEnumValue(mixed $line, string $sql, mixed $default, mixed ...$rest): mixed
    {
        return self::valueOf(array_values($this->SqlSelectEnumFlat($line, $sql, ...$rest)), $default);
    }

    public function EnumSet(string $name, mixed $ids): void
    {
        $ids = array_unique(array_map('intval', (array) $ids));
        $joined = implode(',', $ids);
        foreach ($ids as $id) $this->idSets[$name][$id] ??= $joined;
    }

    public function EnumGet(string $name, mixed $id): string
    {
        return $this->idSets[$name][(int) $id] ?? (string) (int) $id;
    }

    public function SysPickBranch(array $set, string $path, string $key = '', mixed $default = []): mixed
    {
        foreach (explode('/', trim($path, '/')) as $step) {
            if (self::lacks($set, $step)) return $default;
            $set = array_merge(...array_map(array_values(...), array_column($set, $step)));
        }
        return self::keyed($set, $key, $default);
    }

    public function SysPickFlat(array $set, string $key = '', mixed $default = []): mixed
    {
        $flat = array_map(fn ($row) => array_filter($row, fn ($value) => !is_array($value)), array_values($set));
        return self::keyed($flat, $key, $default);
    }

    private static function keyed(array $rows, string $key, mixed $default): mixed
    {
        if (!$rows || ($key !== '' && self::lacks($rows, $key))) return $default;
        return $key === '' ? $rows : array_column($rows, null, $key);
    }

    private static function lacks(array $rows, string $key): bool
    {
        $row = (array) reset($rows);
        if (!$rows || array_key_exists($key, $row)) return false;
        echo "Notice: the rows have no key [$key], but only: ", implode(', ', array_keys($row)), "\n";
        return true;
    }

    private static function valueOf(array $row, mixed $default): mixed
    {
        if (!is_array($default)) return $row[0] ?? $default;
        $values = array_values($default);
        foreach ($values as $at => $value) $values[$at] = $row[$at] ?? $value;
        return $values;
    }
}
