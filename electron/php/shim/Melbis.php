<?php
namespace Toolroom {
    /** What MELBIS() returns. The host does the work; only what depends on PHP's own types and dates is here. */
    final class Melbis
    {
        /** Where a method takes a list whose order counts. The host would sort an array with integer keys by them. */
        private const ORDERED = ['sysposorder' => 1, 'sqlinsertblock' => 2, 'sqlupdateblock' => 2, 'sqlinsertupdateblock' => 2];

        public function __call(string $method, array $arguments): mixed
        {
            if (!array_is_list($arguments)) throw new \ArgumentCountError("MELBIS()->$method takes its arguments by position, not by name");
            $at = self::ORDERED[strtolower($method)] ?? -1;
            if (is_array($arguments[$at] ?? null)) $arguments[$at] = array_values($arguments[$at]);
            return Bridge::ask($method, $arguments);
        }

        public function SqlSelectValue(mixed $line, string $sql, mixed $default = null, mixed $params = []): mixed
        {
            $row = Bridge::ask('SqlSelectValue', [$line, $sql, $params]);
            if (!is_array($default)) return $row[0] ?? $default;
            $values = array_values($default);
            foreach ($values as $at => $value) $values[$at] = $row[$at] ?? $value;
            return $values;
        }

        public function SqlSelectStaticValue(mixed ...$arguments): mixed
        {
            return $this->SqlSelectValue(...$arguments);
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
