<?php
// One request serves one call. It starts while idle, and waits in Bridge::ask() for its work.
namespace Toolroom;

require __DIR__ . '/Bridge.php';
require __DIR__ . '/Results.php';
require __DIR__ . '/Units.php';
require __DIR__ . '/Melbis.php';
require __DIR__ . '/Web.php';
require __DIR__ . '/prelude.php';

function haltOnWarning(int $level, string $message, string $file, int $line): bool
{
    // The stream has given the real reason just before.
    if (str_ends_with($message, HttpStream::NOT_OPENED)) return true;
    if (!(error_reporting() & $level)) return false;
    if ($level & (E_DEPRECATED | E_USER_DEPRECATED | E_NOTICE | E_USER_NOTICE)) {
        echo "Notice: $message in ", basename($file), ":$line\n";
        return true;
    }
    throw new \ErrorException(withHostsOnly($message), 0, $level, $file, $line);
}

/** The shop's Composer packages. They are its storefront's too, so one that cannot load here must not stop every tool. */
function loadPackages(): void
{
    try {
        load('/store/vendor/autoload.php');
    } catch (\Throwable $error) {
        echo "Notice: vendor/autoload.php failed: {$error->getMessage()}\n";
    }
}

function paramsOf(array $job): array
{
    $params = $job['fields'];
    if (!$job['structures']) return $params;
    $sent = json_decode(Bridge::nextFrame(), true, 512, JSON_THROW_ON_ERROR);
    foreach ($job['structures'] as $name) $params[$name] = $sent[$name];
    return $params;
}

function rowsFrame(string $name, mixed $rows): string
{
    if ($rows instanceof \Traversable) $rows = iterator_to_array($rows, false);
    if (!is_array($rows)) throw new \UnexpectedValueException("the table [$name] of the answer is not a list of rows");
    // The host still has the text of the last large select, so rows that went untouched are not encoded again.
    if ($rows && $rows === Bridge::$lastLargeSelect) {
        Bridge::$isSelectInAnswer = true;
        return '=';
    }
    if (array_is_list($rows)) return Bridge::forAgent($rows);
    return Bridge::forAgent(is_array(reset($rows)) ? array_values($rows) : [$rows]);
}

function answer(mixed $answer): array
{
    if (!is_array($answer) || !isset($answer['result'])) return [['kind' => 'no_result']];
    $tables = $answer['tables'] ?? [];
    $message = $answer['message'] ?? '';
    $detail = $answer['detail'] ?? [];
    $extra = array_diff_key($answer, array_flip(['result', 'message', 'detail', 'tables', 'files']));
    $head = [
        'kind' => 'answer',
        'result' => (bool) $answer['result'],
        'message' => is_scalar($message) ? (string) $message : Bridge::forAgent($message),
        'detail' => $detail === [] ? '{}' : Bridge::forAgent($detail),
        'files' => isset($answer['files']) ? Bridge::forAgent($answer['files']) : null,
        'extra' => array_map(fn ($key) => [(string) $key, Bridge::forAgent($extra[$key])], array_keys($extra)),
        'tables' => array_map('strval', array_keys($tables)),
    ];
    return [$head, ...array_map(rowsFrame(...), $head['tables'], array_values($tables))];
}

function failure(\Throwable $error): array
{
    $stack = [];
    $place = ['file' => $error->getFile(), 'line' => $error->getLine()];
    foreach ($error->getTrace() as $frame) {
        $stack[] = $place + ['function' => $frame['function']];
        $place = ['file' => $frame['file'] ?? '', 'line' => $frame['line'] ?? 0];
    }
    return [['kind' => 'failed', 'message' => $error->getMessage() ?: $error::class, 'stack' => $stack]];
}

function serve(array $job): array
{
    try {
        if (isset($job['lint'])) {
            opcache_compile_file("/store/units/$job[lint]");
            return [['kind' => 'no_result']];
        }
        foreach ($job['constants'] as $name => $value) defined((string) $name) || define((string) $name, $value);
        $params = paramsOf($job);
        if ($job['hasPackages']) loadPackages();
        set_error_handler(haltOnWarning(...));
        Melbis::loadUnits($job['units']);
        if (!function_exists($job['function'])) return [['kind' => 'no_function']];
        return answer($job['function']($job['userId'], $params, $job['agentId'] ?? $job['userId'], $job['princId'] ?? null));
    } catch (\Throwable $error) {
        return failure($error);
    }
}

Bridge::open();
HttpStream::register();
// The paths that PHP has resolved are state of an earlier call too.
clearstatcache(true);
realpath('/store/units');
ini_set('open_basedir', '/store/:/tmp/:/shim/Curl.php:/shim/CurlRequest.php');
Bridge::finish(...serve(Bridge::ask('job')));
