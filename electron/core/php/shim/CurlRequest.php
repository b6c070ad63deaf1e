<?php
namespace Toolroom;

final class UnreadFile extends \Exception
{
}

/** The request that a handle's options come to. */
final class CurlRequest
{
    /** Set when the body is a form with parts. */
    private ?string $boundary = null;

    public function __construct(private \CurlHandle $handle, private array $options, private string $mode)
    {
    }

    public function toArray(): array
    {
        $options = $this->options;
        $body = $this->body();
        $most = (int) ($options[CURLOPT_MAXREDIRS] ?? 20);
        $kept = $this->mode === 'PUT' ? CURL_REDIR_POST_301 | CURL_REDIR_POST_302 : (int) ($options[CURLOPT_POSTREDIR] ?? 0);
        $family = [CURL_IPRESOLVE_V4 => 4, CURL_IPRESOLVE_V6 => 6][(int) ($options[CURLOPT_IPRESOLVE] ?? 0)] ?? null;
        return [
            'method' => (string) ($options[CURLOPT_CUSTOMREQUEST] ?? '') ?: $this->mode,
            'url' => $this->url(),
            'headers' => $this->headers(),
            'body' => $body,
            'timeoutMs' => max(0, (int) ($options[CURLOPT_TIMEOUT_MS] ?? 0)),
            'connectMs' => max(0, (int) ($options[CURLOPT_CONNECTTIMEOUT_MS] ?? 0)),
            'decompresses' => isset($options[CURLOPT_ENCODING]),
            'trustsAnyCertificate' => !($options[CURLOPT_SSL_VERIFYPEER] ?? true),
            'trustsAnyName' => !($options[CURLOPT_SSL_VERIFYHOST] ?? true),
            'redirects' => empty($options[CURLOPT_FOLLOWLOCATION]) ? 0 : ($most < 0 ? 1000 : $most),
            'keepsBodyOn' => array_keys(array_filter([301 => $kept & 1, 302 => $kept & 2, 303 => $kept & 4])),
            'keepsMethod' => !empty($options[CURLOPT_CUSTOMREQUEST]),
            'keepsSecrets' => !empty($options[CURLOPT_UNRESTRICTED_AUTH]),
        ] + ($family ? ['family' => $family] : []) + (empty($options[CURLOPT_CAINFO]) ? [] : ['authority' => file_get_contents($options[CURLOPT_CAINFO])]);
    }

    private function url(): string
    {
        $url = (string) ($this->options[CURLOPT_URL] ?? '');
        if (!preg_match('~^[a-z][a-z\d+.-]*://~i', $url)) $url = "http://$url";
        $port = (int) ($this->options[CURLOPT_PORT] ?? 0);
        return $port ? preg_replace('~^(\w+://[^/?#]*?)(:\d*)?(?=[/?#]|$)~', "\$1:$port", $url) : $url;
    }

    /** A line of the module's own replaces curl's. `Name:` only takes it away, and `Name;` sends it empty. */
    private function headers(): array
    {
        $options = $this->options;
        $user = $options[CURLOPT_USERPWD] ?? (isset($options[CURLOPT_USERNAME]) ? $options[CURLOPT_USERNAME] . ':' . ($options[CURLOPT_PASSWORD] ?? '') : null);
        $usual = [
            'Authorization' => $user ? 'Basic ' . base64_encode(str_contains($user, ':') ? $user : "$user:") : null,
            'Range' => isset($options[CURLOPT_RANGE]) ? 'bytes=' . $options[CURLOPT_RANGE] : null,
            'User-Agent' => $options[CURLOPT_USERAGENT] ?? null,
            'Accept' => '*/*',
            'Accept-Encoding' => isset($options[CURLOPT_ENCODING]) ? ($options[CURLOPT_ENCODING] ?: 'deflate, gzip, br') : null,
            'Referer' => $options[CURLOPT_REFERER] ?? null,
            'Cookie' => $options[CURLOPT_COOKIE] ?? null,
            'Content-Type' => $this->mode !== 'POST' ? null : ($this->boundary ? 'multipart/form-data' : 'application/x-www-form-urlencoded'),
        ];
        $own = array_map('strval', $options[CURLOPT_HTTPHEADER] ?? []);
        $lines = preg_replace('/^([^:]+);$/', '$1:', preg_grep('/^[^:]+(:\s*\S|;$)/', $own));
        foreach (array_filter($usual) as $name => $value) if (headerIn($own, $name) === null) $lines[] = "$name: $value";
        return $this->boundary ? preg_replace('/^content-type:.*/i', "\$0; boundary=$this->boundary", $lines) : $lines;
    }

    private function body(): ?string
    {
        if ($this->mode === 'GET' || $this->mode === 'HEAD') return null;
        $fields = $this->mode === 'POST' ? $this->options[CURLOPT_POSTFIELDS] ?? null : null;
        if ($fields === null) return $this->uploaded();
        if (!is_array($fields) && !is_object($fields)) return (string) $fields;
        $parts = [];
        foreach ((array) $fields as $name => $values) foreach (is_array($values) ? $values : [$values] as $value) $parts[] = self::part((string) $name, $value);
        if (!$parts) return '';
        // The same form has the same bytes each time, so that a held call's send is recognized.
        $this->boundary = str_repeat('-', 24) . substr(sha1(implode('', $parts)), 0, 16);
        return implode('', array_map(fn ($part) => "--$this->boundary\r\n$part\r\n", $parts)) . "--$this->boundary--\r\n";
    }

    private function uploaded(): string
    {
        [$file, $read] = [$this->options[CURLOPT_INFILE] ?? null, $this->options[CURLOPT_READFUNCTION] ?? null];
        $size = (int) ($this->options[CURLOPT_INFILESIZE] ?? -1);
        $body = '';
        while (($file || $read) && ($size < 0 || strlen($body) < $size)) {
            $piece = (string) ($read ? $read($this->handle, $file, 65536) : fread($file, 65536));
            if ($piece === '') break;
            $body .= $piece;
        }
        return $size < 0 ? $body : substr($body, 0, $size);
    }

    private static function part(string $name, mixed $value): string
    {
        $quoted = fn (string $text) => '"' . strtr($text, ['"' => '%22', "\r" => '%0D', "\n" => '%0A']) . '"';
        $head = 'Content-Disposition: form-data; name=' . $quoted($name);
        if ($value instanceof \CURLStringFile) [$file, $content] = [$value->postname, $value->data];
        elseif ($value instanceof \CURLFile) [$file, $content] = [$value->postname ?: basename($value->name), @file_get_contents($value->name)];
        else return "$head\r\n\r\n$value";
        if ($content === false) throw new UnreadFile('Failed to open/read local data from file/application');
        return "$head; filename={$quoted($file)}\r\nContent-Type: " . ($value->mime ?: 'application/octet-stream') . "\r\n\r\n$content";
    }
}
