<?php
namespace Toolroom;

/**
 * Has the host make a request and follow its redirects. `headers` are lines. The answer has `answers`, each with its
 * `status` and `head`, the last one's `body`, and a `failure` if the network failed.
 */
function askWeb(array $request): array
{
    // JSON holds only UTF-8, and a header may hold any bytes.
    $request['headers'] = array_map(
        fn ($line) => array_map(fn ($part) => mb_convert_encoding(trim($part), 'UTF-8', 'ISO-8859-1'), explode(':', $line, 2) + ['', '']),
        array_values($request['headers']),
    );
    $request['url'] = preg_replace_callback('/[\x80-\xff]+/', fn ($bytes) => rawurlencode($bytes[0]), $request['url']);
    $request['body'] = isset($request['body']) ? base64_encode($request['body']) : null;
    $reply = Bridge::ask('web', [$request]);
    foreach ($reply['answers'] as $at => $answer) $reply['answers'][$at]['head'] = mb_convert_encoding($answer['head'], 'ISO-8859-1', 'UTF-8');
    return ['body' => base64_decode($reply['body'])] + $reply;
}

/** The value of the last line with this name. */
function headerIn(array $lines, string $name): ?string
{
    $found = preg_grep("/^$name\s*[:;]/i", $lines);
    return $found ? trim(substr(end($found), strlen($name) + 1)) : null;
}

/** A warning reaches agents and the journal, and the rest of an address may hold a key. */
function withHostsOnly(string $warning): string
{
    return preg_replace('~(https?://)(?:[^\s/?#]*@)?([^\s/?#]+)(?:[/?#]\S*?(?=[)"]?:?(?:\s|$)))?~i', '$1$2', $warning) ?? '';
}

/** Stands in for PHP's own `http://` and `https://` streams. */
final class HttpStream implements \IteratorAggregate
{
    public const NOT_OPENED = '"Toolroom\HttpStream::stream_open" call failed';
    private const OPTIONS = [
        'http' => ['method', 'header', 'user_agent', 'content', 'timeout', 'ignore_errors', 'follow_location', 'max_redirects', 'protocol_version'],
        'ssl' => ['verify_peer', 'verify_peer_name', 'allow_self_signed', 'cafile', 'SNI_enabled', 'disable_compression'],
    ];

    /** The `$http_response_header` of each caller, by the depth of its call. */
    private static array $variables = [];
    public $context;
    private array $lines = [];
    private string $body = '';
    private int $position = 0;

    public static function register(): void
    {
        foreach (['http', 'https'] as $scheme) {
            if (in_array($scheme, stream_get_wrappers())) stream_wrapper_unregister($scheme);
            stream_wrapper_register($scheme, self::class, STREAM_IS_URL);
        }
    }

    /** Only PHP's own stream can set a variable of its caller, so source that reads it is made to hand it over here. */
    public static function bind(&$variable): null
    {
        self::$variables[count(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS))] = &$variable;
        return null;
    }

    public function stream_open(string $url, string $mode): bool
    {
        $trace = debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS);
        $options = stream_context_get_options($this->context ?? stream_context_get_default());
        $problem = strpbrk($mode, 'awx+') ? 'HTTP wrapper does not support writeable connections' : $this->fetch($url, $options);
        $depth = count($trace) - 1;
        if ($this->lines) self::$variables[$depth] = $this->lines;
        unset(self::$variables[$depth]);
        $host = withHostsOnly(preg_replace('/\s/', '', $url));
        if ($problem) trigger_error(($trace[1]['function'] ?? 'fopen') . "($host): Failed to open stream: $problem", E_USER_WARNING);
        return !$problem;
    }

    public function stream_read(int $count): string
    {
        $piece = substr($this->body, $this->position, $count);
        $this->position += strlen($piece);
        return $piece;
    }

    public function stream_eof(): bool
    {
        return $this->position >= strlen($this->body);
    }

    /** `getimagesize` and its kin skip ahead. */
    public function stream_seek(int $offset, int $whence): bool
    {
        $this->position = max(0, $offset + ($whence === SEEK_END ? strlen($this->body) : 0));
        return true;
    }

    public function stream_tell(): int
    {
        return $this->position;
    }

    public function stream_stat(): array
    {
        return [];
    }

    public function stream_set_option(): bool
    {
        return false;
    }

    /** No address exists for `file_exists`, but libxml opens only what it can stat. */
    public function url_stat(): array|false
    {
        return preg_match('/^(file|is_|l?stat)/', debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 2)[1]['function'] ?? '') ? false : [];
    }

    /** The headers, as the `wrapper_data` of `stream_get_meta_data`. */
    public function getIterator(): \Iterator
    {
        return new \ArrayIterator($this->lines);
    }

    /** Gives what went wrong, if anything did. */
    private function fetch(string $url, array $options): ?string
    {
        foreach (array_intersect_key($options, self::OPTIONS + ['socket' => []]) as $group => $given) {
            foreach (array_diff(array_keys(array_filter($given)), self::OPTIONS[$group] ?? []) as $name) {
                throw new \ValueError("the stream option $group.$name is not supported in Toolroom");
            }
        }
        [$http, $ssl] = [$options['http'] ?? [], $options['ssl'] ?? []];
        if (!empty($ssl['allow_self_signed']) && ($ssl['verify_peer'] ?? true)) {
            throw new \ValueError('the stream option ssl.allow_self_signed is not supported in Toolroom: give the certificate as ssl.cafile');
        }
        $follows = (bool) ($http['follow_location'] ?? true);
        $timeout = max(0, 1000 * (float) ($http['timeout'] ?? ini_get('default_socket_timeout')));
        $body = ($http['content'] ?? '') === '' ? null : (string) $http['content'];
        $method = $http['method'] ?? 'GET';
        $reply = askWeb([
            'method' => $method,
            'url' => $url,
            'headers' => self::headersOf($http, $body),
            'body' => $body ?? (in_array($method, ['POST', 'PUT', 'PATCH']) ? '' : null),
            'connectMs' => $timeout,
            'idleMs' => $timeout,
            'redirects' => $follows ? (int) ($http['max_redirects'] ?? 20) - 1 : 0,
            'trustsAnyCertificate' => !($ssl['verify_peer'] ?? true),
            'trustsAnyName' => !($ssl['verify_peer_name'] ?? true),
        ] + (isset($ssl['cafile']) ? ['authority' => file_get_contents($ssl['cafile'])] : []));
        // PHP's own stream takes this header away once it has joined the chunks.
        $this->lines = array_values(preg_grep('/^transfer-encoding: *chunked/i', array_merge(...array_column($reply['answers'], 'head')), PREG_GREP_INVERT));
        $this->body = $reply['body'];
        if (isset($reply['failure'])) return "HTTP request failed! {$reply['failure']['message']}";
        $last = end($reply['answers']);
        if (!empty($http['ignore_errors'])) return null;
        if ($follows && isset($reply['next'])) return 'Redirection limit reached, aborting';
        return $last['status'] >= 400 ? "HTTP request failed! {$last['head'][0]}\r\n" : null;
    }

    private static function headersOf(array $http, ?string $body): array
    {
        $lines = preg_split('/\r?\n/', implode("\n", (array) ($http['header'] ?? [])), flags: PREG_SPLIT_NO_EMPTY);
        $defaults = [
            'User-Agent' => $http['user_agent'] ?? ini_get('user_agent'),
            'Content-Type' => $body === null ? '' : 'application/x-www-form-urlencoded',
        ];
        foreach (array_filter($defaults) as $name => $value) if (headerIn($lines, $name) === null) $lines[] = "$name: $value";
        return $lines;
    }
}
