<?php
namespace Toolroom;

require __DIR__ . '/CurlRequest.php';

/** The state of one curl handle. Each public static method stands in for the `curl_` function of its name. */
final class Curl
{
    /** The options that are carried out. */
    private const SUPPORTED = 'URL PORT CUSTOMREQUEST HTTPGET POST NOBODY PUT UPLOAD POSTFIELDS INFILE INFILESIZE READFUNCTION
        HTTPHEADER USERAGENT REFERER COOKIE RANGE ENCODING USERPWD USERNAME PASSWORD UNRESTRICTED_AUTH
        FOLLOWLOCATION MAXREDIRS POSTREDIR TIMEOUT TIMEOUT_MS CONNECTTIMEOUT CONNECTTIMEOUT_MS SSL_VERIFYPEER SSL_VERIFYHOST CAINFO IPRESOLVE
        RETURNTRANSFER HEADER FILE WRITEHEADER HEADERFUNCTION WRITEFUNCTION FAILONERROR PRIVATE';
    /** These tune a connection, or ask for what is so anyway: each request has a connection of its own. */
    private const SATISFIED = 'BINARYTRANSFER SAFE_UPLOAD NOSIGNAL FRESH_CONNECT FORBID_REUSE TCP_NODELAY TCP_KEEPALIVE BUFFERSIZE DNS_CACHE_TIMEOUT';
    /** Samples often set these. Toolroom keeps no trace of a request's headers, and adds no Referer to a redirect. */
    private const IGNORED = [CURLOPT_VERBOSE, CURLOPT_STDERR, CURLINFO_HEADER_OUT, CURLOPT_AUTOREFERER];
    /** The options that are supported with just these values. */
    private const ONLY = [
        CURLOPT_HTTPAUTH => [CURLAUTH_BASIC],
        // curl, too, falls back from HTTP/2 to 1.1.
        CURLOPT_HTTP_VERSION => [CURL_HTTP_VERSION_NONE, CURL_HTTP_VERSION_1_1, CURL_HTTP_VERSION_2_0, CURL_HTTP_VERSION_2TLS],
        CURLOPT_SSLVERSION => [CURL_SSLVERSION_DEFAULT, CURL_SSLVERSION_TLSv1, CURL_SSLVERSION_TLSv1_2],
        CURLOPT_PROTOCOLS => [CURLPROTO_HTTP | CURLPROTO_HTTPS],
        CURLOPT_REDIR_PROTOCOLS => [CURLPROTO_HTTP | CURLPROTO_HTTPS],
        CURLOPT_NOPROGRESS => [true],
        CURLOPT_PROXY => [''],
    ];
    private const ERRORS = [
        'scheme' => 1, 'url' => 3, 'name' => 6, 'connect' => 7, 'cut' => 18, 'time' => 28, 'tls' => 35, 'empty' => 52, 'certificate' => 60, 'encoding' => 61,
    ];
    private const NO_INFO = [
        'url' => '', 'content_type' => null, 'http_code' => 0, 'header_size' => 0, 'redirect_count' => 0, 'total_time' => 0.0,
        'size_upload' => 0.0, 'size_download' => 0.0, 'download_content_length' => -1.0, 'redirect_url' => '', 'primary_ip' => '',
    ];
    private const INFO = [
        CURLINFO_EFFECTIVE_URL => 'url', CURLINFO_CONTENT_TYPE => 'content_type', CURLINFO_HTTP_CODE => 'http_code',
        CURLINFO_HEADER_SIZE => 'header_size', CURLINFO_REDIRECT_COUNT => 'redirect_count', CURLINFO_TOTAL_TIME => 'total_time',
        CURLINFO_SIZE_UPLOAD => 'size_upload', CURLINFO_SIZE_DOWNLOAD => 'size_download', CURLINFO_REDIRECT_URL => 'redirect_url',
        CURLINFO_CONTENT_LENGTH_DOWNLOAD => 'download_content_length', CURLINFO_PRIMARY_IP => 'primary_ip',
    ];
    private const PIECE_BYTES = 16384;

    private static \WeakMap $states;
    /** For each multi handle: the handles that wait to run, and those that have ended and were not yet reported. */
    private static \WeakMap $queues;
    private array $options = [];
    /** GET, HEAD, POST or PUT: the last option that implies one wins. */
    private string $mode = 'GET';
    /** The option that says where the body goes, if it is not printed. */
    private ?int $sink = null;
    private array $info = self::NO_INFO;
    private int $errno = 0;
    private string $error = '';
    private string $content = '';

    public static function init(?string $url = null): \CurlHandle
    {
        // The class is switched off in php.ini, which lets `new` make an empty one, with a warning.
        set_error_handler(fn () => true);
        $handle = new \CurlHandle();
        restore_error_handler();
        self::$states ??= new \WeakMap();
        self::$states[$handle] = new self();
        if ($url !== null) self::setopt($handle, CURLOPT_URL, $url);
        return $handle;
    }

    public static function copy_handle(\CurlHandle $handle): \CurlHandle
    {
        $copy = self::init();
        self::$states[$copy] = clone self::$states[$handle];
        return $copy;
    }

    public static function reset(\CurlHandle $handle): void
    {
        self::$states[$handle] = new self();
    }

    public static function close(\CurlHandle $handle): void
    {
    }

    public static function setopt(\CurlHandle $handle, int $option, mixed $value): bool
    {
        static $known;
        $known ??= [...self::IGNORED, ...array_map(fn ($name) => constant("CURLOPT_$name"), preg_split('/\s+/', self::SUPPORTED . ' ' . self::SATISFIED))];
        // Null only takes an option away.
        if ($value !== null && !in_array($option, $known) && !in_array($value, self::ONLY[$option] ?? [])) {
            $what = self::nameOf($option, 'CURLOPT_') . (isset(self::ONLY[$option]) ? ' with this value' : '');
            throw new \ValueError("curl_setopt(): $what is not supported in Toolroom");
        }
        $state = self::$states[$handle];
        $state->options[$option] = $value;
        // Seconds and milliseconds are one setting.
        if ($option === CURLOPT_TIMEOUT) $state->options[CURLOPT_TIMEOUT_MS] = 1000 * (int) $value;
        if ($option === CURLOPT_CONNECTTIMEOUT) $state->options[CURLOPT_CONNECTTIMEOUT_MS] = 1000 * (int) $value;
        if (in_array($option, [CURLOPT_RETURNTRANSFER, CURLOPT_FILE, CURLOPT_WRITEFUNCTION])) $state->sink = $value ? $option : null;
        $state->mode = match ($option) {
            CURLOPT_POSTFIELDS => $state->mode === 'HEAD' ? 'HEAD' : 'POST',
            CURLOPT_POST => $value ? 'POST' : 'GET',
            CURLOPT_PUT, CURLOPT_UPLOAD => $value ? 'PUT' : 'GET',
            CURLOPT_HTTPGET => $value ? 'GET' : $state->mode,
            CURLOPT_NOBODY => $value ? 'HEAD' : ($state->mode === 'HEAD' ? 'GET' : $state->mode),
            default => $state->mode,
        };
        return true;
    }

    public static function setopt_array(\CurlHandle $handle, array $options): bool
    {
        foreach ($options as $option => $value) self::setopt($handle, $option, $value);
        return true;
    }

    public static function exec(\CurlHandle $handle): string|bool
    {
        $state = self::$states[$handle];
        $state->perform($handle);
        return $state->errno ? false : ($state->sink === CURLOPT_RETURNTRANSFER ? $state->content : true);
    }

    public static function getinfo(\CurlHandle $handle, ?int $option = null): mixed
    {
        $state = self::$states[$handle];
        $info = ['url' => $state->info['url'] ?: (string) ($state->options[CURLOPT_URL] ?? '')] + $state->info;
        if ($option === null) return $info;
        if ($option === CURLINFO_PRIVATE) return $state->options[CURLOPT_PRIVATE] ?? false;
        if ($option === CURLINFO_HEADER_OUT) return false;
        $key = self::INFO[$option] ?? throw new \ValueError('curl_getinfo(): ' . self::nameOf($option, 'CURLINFO_') . ' is not supported in Toolroom');
        return $info[$key] === null || ($key === 'redirect_url' && $info[$key] === '') ? false : $info[$key];
    }

    public static function errno(\CurlHandle $handle): int
    {
        return self::$states[$handle]->errno;
    }

    public static function error(\CurlHandle $handle): string
    {
        return self::$states[$handle]->error;
    }

    public static function escape(\CurlHandle $handle, string $string): string
    {
        return rawurlencode($string);
    }

    public static function unescape(\CurlHandle $handle, string $string): string
    {
        return rawurldecode($string);
    }

    public static function multi_add_handle(\CurlMultiHandle $multi_handle, \CurlHandle $handle): int
    {
        self::queueOf($multi_handle)->waiting[spl_object_id($handle)] = $handle;
        return CURLM_OK;
    }

    public static function multi_remove_handle(\CurlMultiHandle $multi_handle, \CurlHandle $handle): int
    {
        $queue = self::queueOf($multi_handle);
        unset($queue->waiting[spl_object_id($handle)], $queue->ended[spl_object_id($handle)]);
        return CURLM_OK;
    }

    /** The requests are made one after another. */
    public static function multi_exec(\CurlMultiHandle $multi_handle, &$still_running): int
    {
        $queue = self::queueOf($multi_handle);
        while ($handle = reset($queue->waiting)) {
            unset($queue->waiting[spl_object_id($handle)]);
            self::exec($handle);
            $queue->ended[spl_object_id($handle)] = $handle;
        }
        $still_running = 0;
        return CURLM_OK;
    }

    public static function multi_select(\CurlMultiHandle $multi_handle, float $timeout = 1.0): int
    {
        return 0;
    }

    public static function multi_info_read(\CurlMultiHandle $multi_handle, &$queued_messages = null): array|false
    {
        $queue = self::queueOf($multi_handle);
        $handle = reset($queue->ended);
        if (!$handle) return false;
        unset($queue->ended[spl_object_id($handle)]);
        $queued_messages = count($queue->ended);
        return ['msg' => CURLMSG_DONE, 'result' => self::errno($handle), 'handle' => $handle];
    }

    public static function multi_getcontent(\CurlHandle $handle): ?string
    {
        $state = self::$states[$handle];
        return $state->sink === CURLOPT_RETURNTRANSFER ? $state->content : null;
    }

    private static function queueOf(\CurlMultiHandle $multi): object
    {
        self::$queues ??= new \WeakMap();
        return self::$queues[$multi] ??= (object) ['waiting' => [], 'ended' => []];
    }

    private static function nameOf(int $number, string $prefix): string
    {
        $names = array_keys(get_defined_constants(true)['curl'], $number, true);
        return current(preg_grep("/^$prefix/", $names)) ?: current(preg_grep('/^CURLINFO_/', $names)) ?: "the option $number";
    }

    private function perform(\CurlHandle $handle): void
    {
        [$this->errno, $this->error, $this->content] = [0, '', ''];
        $started = microtime(true);
        try {
            $request = (new CurlRequest($handle, $this->options, $this->mode))->toArray();
        } catch (UnreadFile $error) {
            [$this->errno, $this->error, $this->info] = [CURLE_READ_ERROR, $error->getMessage(), self::NO_INFO];
            return;
        }
        $reply = askWeb($request);
        $failure = $reply['failure'] ?? null;
        $last = $failure ? null : end($reply['answers']);
        $lines = array_merge(...array_map(fn ($answer) => [...$answer['head'], ''], $reply['answers']));
        $this->info = [
            'url' => preg_replace('~^\w+://[^/?#]+$~', '$0/', $reply['url']),
            'content_type' => headerIn($last['head'] ?? [], 'Content-Type'),
            'http_code' => end($reply['answers'])['status'] ?? 0,
            'header_size' => strlen(implode('', $lines)) + 2 * count($lines),
            'redirect_count' => count($reply['answers']) - ($last ? 1 : 0),
            'total_time' => microtime(true) - $started,
            'size_upload' => (float) ($last ? strlen($request['body'] ?? '') : 0),
            'size_download' => (float) ($last['bytes'] ?? 0),
            'download_content_length' => (float) (headerIn($last['head'] ?? [], 'Content-Length') ?? -1),
            'redirect_url' => $reply['next'] ?? '',
            'primary_ip' => $last['address'] ?? '',
        ];
        [$this->errno, $this->error] = match (true) {
            !$this->passHead($handle, $lines) => [CURLE_WRITE_ERROR, 'Failed writing header'],
            $failure !== null => [self::ERRORS[$failure['kind']], $failure['message']],
            isset($reply['next']) && !empty($this->options[CURLOPT_FOLLOWLOCATION])
                => [CURLE_TOO_MANY_REDIRECTS, "Maximum ({$this->info['redirect_count']}) redirects followed"],
            $last['status'] >= 400 && !empty($this->options[CURLOPT_FAILONERROR])
                => [CURLE_HTTP_RETURNED_ERROR, "The requested URL returned error: $last[status]"],
            !$this->write($handle, $reply['body']) => [CURLE_WRITE_ERROR, 'Failure writing output to destination'],
            default => [0, ''],
        };
    }

    private function passHead(\CurlHandle $handle, array $lines): bool
    {
        foreach ($lines as $line) {
            $line .= "\r\n";
            $callback = $this->options[CURLOPT_HEADERFUNCTION] ?? null;
            if ($callback && (int) $callback($handle, $line) !== strlen($line)) return false;
            if (!$callback && isset($this->options[CURLOPT_WRITEHEADER])) fwrite($this->options[CURLOPT_WRITEHEADER], $line);
            if (!empty($this->options[CURLOPT_HEADER]) && !$this->write($handle, $line)) return false;
        }
        return true;
    }

    private function write(\CurlHandle $handle, string $bytes): bool
    {
        if ($this->sink === CURLOPT_RETURNTRANSFER) $this->content .= $bytes;
        elseif ($this->sink === CURLOPT_FILE) fwrite($this->options[CURLOPT_FILE], $bytes);
        elseif ($this->sink === null) echo $bytes;
        else foreach (str_split($bytes, self::PIECE_BYTES) as $piece) {
            if ((int) $this->options[CURLOPT_WRITEFUNCTION]($handle, $piece) !== strlen($piece)) return false;
        }
        return true;
    }
}
