<?php
namespace Toolroom;

/** The line to the host. Each write is one frame; the first read after a write waits for the host's reply. */
final class Bridge
{
    private const TEXT = JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES;
    /** JSON holds only UTF-8, so other bytes travel as an object with this one key. */
    private const BYTES = '$base64';

    public static ?array $lastLargeSelect = null;
    /** The answer refers to that select, so the host must not let a later one take its place. */
    public static bool $isSelectInAnswer = false;
    private static $line;
    private static $ending;

    public static function open(): void
    {
        self::$line = fopen('/dev/toolroom', 'r+');
        self::$ending = fopen('/dev/toolroom-ending', 'w');
        stream_set_read_buffer(self::$line, 0);
    }

    public static function ask(string $method, array $arguments = []): mixed
    {
        fwrite(self::$line, self::encode([$method, $arguments, self::$isSelectInAnswer], fn ($bytes) => [self::BYTES => base64_encode($bytes)]));
        do {
            $reply = json_decode(self::nextFrame(), true);
            if (isset($reply['error'])) throw new \RuntimeException($reply['error']);
            $value = json_decode(self::nextFrame(), true, 512, JSON_THROW_ON_ERROR);
            if (!empty($reply['hasBytes'])) $value = self::withBytes($value);
            if (!isset($reply['select'])) return $value;
            ['names' => $names, 'from' => $from] = $reply['select'];
            if ($from === 0) $rows = [];
            foreach ($value as $cells) $rows[] = array_combine($names, $cells);
        } while (!empty($reply['hasMore']));
        if ($reply['isKept']) self::$lastLargeSelect = $rows;
        return $rows;
    }

    public static function nextFrame(): string
    {
        return fread(self::$line, unpack('V', fread(self::$line, 4))[1]);
    }

    public static function finish(array $head, string ...$tables): void
    {
        fwrite(self::$ending, json_encode($head, self::TEXT | JSON_INVALID_UTF8_SUBSTITUTE));
        foreach ($tables as $table) fwrite(self::$ending, $table);
    }

    public static function forAgent(mixed $value): string
    {
        return self::encode($value, fn ($bytes) => 'base64:' . base64_encode($bytes));
    }

    private static function encode(mixed $value, callable $wrapBytes): string
    {
        $json = json_encode($value, self::TEXT);
        if ($json !== false) return $json;
        if (json_last_error() !== JSON_ERROR_UTF8) throw new \JsonException(json_last_error_msg());
        $wrap = function (mixed $item) use (&$wrap, $wrapBytes): mixed {
            if (is_array($item)) return array_map($wrap, $item);
            return is_string($item) && !mb_check_encoding($item, 'UTF-8') ? $wrapBytes($item) : $item;
        };
        return json_encode($wrap($value), self::TEXT | JSON_THROW_ON_ERROR);
    }

    private static function withBytes(mixed $value): mixed
    {
        if (!is_array($value)) return $value;
        return isset($value[self::BYTES]) ? base64_decode($value[self::BYTES]) : array_map(self::withBytes(...), $value);
    }
}
