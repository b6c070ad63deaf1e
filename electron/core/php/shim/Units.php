<?php
namespace Toolroom;

// A function of its own, so that a unit's top-level code sees none of the shim's variables.
function load(): void
{
    require_once func_get_arg(0);
}

/** The methods that load and call other modules. Names here are without `.php`. */
trait Units
{
    private static string $running = '';
    private static array $loaded = [];

    /** Loads a call's files, which the host has put in order, the module last. */
    public static function loadUnits(array $files): void
    {
        $names = array_map(fn ($file) => substr($file, 0, -4), $files);
        self::$running = end($names);
        self::$loaded = array_fill_keys($names, true);
        foreach ($files as $file) load("/store/units/$file");
    }

    public function UnitName(): string
    {
        return self::$running;
    }

    public function UnitExists(string $unit, mixed $entryOnly = false): bool
    {
        $name = self::stem($unit);
        if (!preg_match('/^[\w.-]+$/D', $name) || !is_file("/store/units/$name.php")) return false;
        $manifest = $entryOnly ? self::manifest($name) : null;
        return !$entryOnly || !empty($manifest['entry_point'] ?? $manifest['ajax_load'] ?? 0);
    }

    public function UnitInc(string $unit): void
    {
        $name = self::stem($unit);
        if (isset(self::$loaded[$name])) return;
        if (!$this->UnitExists($name)) throw new \RuntimeException("Module not found! [units/$name.php]");
        self::$loaded[$name] = true;
        $includes = self::manifest($name)['includes'] ?? [];
        foreach (is_array($includes) ? $includes : explode('|', $includes) as $entry) {
            [$file, $state] = array_map('trim', explode('=', "$entry="));
            if ($file !== '' && $state !== '0') $this->UnitInc($file);
        }
        load("/store/units/$name.php");
    }

    public function UnitRun(string $unit, string $function, mixed ...$arguments): mixed
    {
        $caller = self::$running;
        self::$running = self::stem($unit);
        try {
            $this->UnitInc($unit);
            if (!function_exists($function)) throw new \RuntimeException("UnitRun: $unit has no function $function");
            return $function(...$arguments);
        } finally {
            self::$running = $caller;
        }
    }

    public function UnitFunc(string $name, mixed ...$arguments): mixed
    {
        $module = strtoupper(self::$running);
        foreach (["$module\\$name", "{$module}_$name"] as $function) {
            if (function_exists($function)) return $function(...$arguments);
        }
        throw new \RuntimeException("UnitFunc: there is neither $module\\$name nor {$module}_$name");
    }

    public function UnitParam(): array
    {
        $declared = [];
        foreach (array_keys(self::$loaded) as $name) {
            $manifest = self::manifest($name);
            $declared[$name] = preg_split('/\s*,\s*/', trim($manifest['parameters'] ?? $manifest['param_info'] ?? ''), -1, PREG_SPLIT_NO_EMPTY);
        }
        return $declared;
    }

    private static function stem(string $unit): string
    {
        return preg_replace('/\.php$/iD', '', $unit);
    }

    private static function manifest(string $name): array
    {
        $file = "/store/units/$name.json";
        $text = is_file($file) ? trim(file_get_contents($file), "\xEF\xBB\xBF \t\r\n") : '';
        $manifest = json_decode($text ?: '{}', true);
        return is_array($manifest) ? $manifest : throw new \RuntimeException("units/$name.json is not whole json. Repair the manifest.");
    }
}
