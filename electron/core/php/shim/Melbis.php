<?php
namespace Toolroom {
    /** What MELBIS() returns. The host does the work; only what depends on PHP's own types and dates is here. */
    final class Melbis
    {
        use Results, Units;

        public function __call(string $method, array $arguments): mixed
        {
            if (!array_is_list($arguments)) throw new \ArgumentCountError("MELBIS()->$method takes its arguments by position, not by name");
            $name = strtolower($method);
            // The host would sort an array with integer keys by them.
            if ($name === 'sysposorder' && is_array($arguments[1] ?? null)) $arguments[1] = array_values($arguments[1]);
            if (in_array($name, ['sqlinsertblock', 'sqlupdateblock', 'sqlinsertupdateblock'], true)) {
                $arguments = array_pad($arguments, 3, null);
                $arguments[2] = self::byColumn($method, $arguments[2] ?: []);
            }
            return Bridge::ask($method, $arguments);
        }

        /** A block as a list for each column, which is half the text and gives the host no row to build. */
        private static function byColumn(string $method, mixed $rows): array
        {
            $rows = is_array($rows) ? array_values($rows) : [$rows];
            $names = array_keys(is_array($rows[0] ?? null) ? $rows[0] : []);
            $columns = array_map(fn ($name) => array_column($rows, $name), $names);
            $isComplete = !array_filter($columns, fn ($column) => count($column) !== count($rows));
            foreach ($rows as $at => $row) {
                if (!is_array($row)) throw new \RuntimeException("$method: each row must be an array keyed by names");
                if (count($row) === count($names) && ($isComplete || !array_diff_key($row, $rows[0]))) continue;
                throw new \RuntimeException("$method: row " . ($at + 1) . ' of the block has other keys than row 1, so nothing was written');
            }
            return ['count' => count($rows), 'names' => array_map('strval', $names), 'columns' => $columns];
        }

        /** The older form begins with the event's key, and the newer one with its author's id. */
        public function SysUserEventAdd(mixed $first, mixed ...$rest): int
        {
            $rest = array_pad($rest, 6, null);
            $author = null;
            if (is_string($first) && !is_numeric($first)) [$key, [$data, $state, $users, $groups, $principal]] = [$first, $rest];
            else [$author, [$principal, $key, $state, $data, $users, $groups]] = [$first, $rest];
            $json = json_encode($data ?? [], JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR);
            return Bridge::ask('SysUserEventAdd', [$author, $principal, $key, $state, $json, $users, $groups]);
        }

        public function DefineSelfConst(): void
        {
            foreach (Bridge::ask('SysSelfKeyValues') as ['code' => $code, 'value_txt' => $value]) {
                if ($code !== '' && !defined($code)) define($code, $value);
            }
        }

        public function Halt(mixed $file, mixed $error, mixed $info = ''): never
        {
            throw new \RuntimeException($error . ($info ? ': ' . print_r($info, true) : ''));
        }

        public function RunTime(mixed $start = null): float
        {
            return microtime(true) - (float) $start;
        }

        public function FilePath(?string $uploadTime, ?string $name = ''): string
        {
            if ($uploadTime === null) return 'templates/' . MELBIS_TEMPLATE . "/$name";
            // In UTC, which has no hour that a change of the clocks skips.
            return 'files/' . (new \DateTimeImmutable($uploadTime, new \DateTimeZone('UTC')))->format('Y/m_d/H_i/') . $name;
        }

        public function DateTime(mixed $when = 'now', mixed $format = null): string
        {
            $moment = new \DateTimeImmutable(is_int($when) ? "@$when" : (string) $when);
            return $moment->setTimezone(new \DateTimeZone(date_default_timezone_get()))->format($format ?: 'Y-m-d H:i:s');
        }
    }
}

namespace {
    function MELBIS(): Toolroom\Melbis
    {
        static $melbis = new Toolroom\Melbis();
        return $melbis;
    }
}
