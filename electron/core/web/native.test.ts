import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { expect, test } from 'vitest';
import { wordsOf } from '../../testing/sandbox.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { startWebMock } from '../../testing/webMock.ts';

const hasNativeCurl = spawnSync('php', ['-r', 'exit(extension_loaded("curl") ? 0 : 1);']).status === 0;

const HELPERS = String.raw`
function c($url, array $options = []) {
  $curl = curl_init($url);
  curl_setopt_array($curl, $options + [CURLOPT_RETURNTRANSFER => true]);
  $body = curl_exec($curl);
  $info = curl_errno($curl) ? [] : array_intersect_key(curl_getinfo($curl), array_flip(['url', 'content_type', 'redirect_count', 'redirect_url']));
  ksort($info);
  return [$body, curl_errno($curl), curl_error($curl) !== '', curl_getinfo($curl, CURLINFO_RESPONSE_CODE), $info];
}
function typed(CurlHandle $curl) { return $curl instanceof CurlHandle; }
function options(array $http) { file_get_contents(upload()); return stream_context_create(['http' => $http]); }
function f($url, array $http = []) {
  $body = @file_get_contents($url, false, options($http));
  return [$body, $http_response_header ?? null, 'file_get_contents() stays as it is in a text'];
}
function upload() { file_put_contents($path = sys_get_temp_dir() . '/toolroom-upload.txt', "a\0\xff"); return $path; }`;

/** PHP expressions. `$u` and `$other` are two services, and `$closed` is a port with none. */
const CASES = String.raw`
c("$u/a/b?x=1&y[]='{2}'")
c("$u")
c(substr("$u/bare", 7))
c("$u/", [CURLOPT_HTTPHEADER => ['X-One: 1', 'X-One: 2', 'Accept:', 'X-Empty;', "X-Name: caf\xe9"], CURLOPT_USERAGENT => 'me', CURLOPT_REFERER => 'there', CURLOPT_COOKIE => 'a=1', CURLOPT_RANGE => '0-5'])
c("$u/", [CURLOPT_POST => true, CURLOPT_POSTFIELDS => http_build_query(['a' => 'ї ї', 'b' => [1, 2]])])
c("$u/", [CURLOPT_POSTFIELDS => '{"a":1}', CURLOPT_HTTPHEADER => ['Content-Type: application/json', 'Content-Length: 7']])
c("$u/", [CURLOPT_POSTFIELDS => ''])
c("$u/", [CURLOPT_POSTFIELDS => 'a', CURLOPT_HTTPGET => true])
c("$u/", [CURLOPT_POSTFIELDS => ['a' => 1, 'l' => ['x', 'y'], 'f' => new CURLFile(upload(), 'text/csv', 'p.csv'), 'g' => new CURLFile(upload(), '', 'q.bin'), 's' => new CURLStringFile('x', 's.txt')]])
array_map(fn ($verb) => c("$u/", [CURLOPT_CUSTOMREQUEST => $verb, CURLOPT_POSTFIELDS => 'x']), ['PUT', 'PATCH', 'DELETE', 'GET'])
c("$u/", [CURLOPT_CUSTOMREQUEST => 'DELETE'])
c("$u/", [CURLOPT_PUT => true, CURLOPT_INFILE => fopen(upload(), 'r'), CURLOPT_INFILESIZE => 3])
c("$u/status?is=200", [CURLOPT_NOBODY => true, CURLOPT_HEADER => true])
c("$u/", [CURLOPT_USERPWD => 'me:pa:ss', CURLOPT_HTTPAUTH => CURLAUTH_BASIC])
c(str_replace('//', '//me:p%40ss@', "$u/"))[0]
c("$u/", [CURLOPT_POSTFIELDS => 'a', CURLOPT_IPRESOLVE => CURL_IPRESOLVE_V4, CURLOPT_AUTOREFERER => true, CURLINFO_HEADER_OUT => true])
c("$u/status?is=404")
c("$u/status?is=500", [CURLOPT_FAILONERROR => true])
c("$u/go?to=/there")
c("$u/go?to=/bytes", [CURLOPT_FOLLOWLOCATION => true, CURLOPT_HEADER => true])
array_map(fn ($by) => c("$u/go?to=/there&by=$by", [CURLOPT_FOLLOWLOCATION => true, CURLOPT_POSTFIELDS => 'a=1']), [301, 302, 303, 307, 308])
c("$u/go?to=/there", [CURLOPT_FOLLOWLOCATION => true, CURLOPT_POSTFIELDS => 'a=1', CURLOPT_POSTREDIR => 7])
c("$u/go?to=$other/", [CURLOPT_FOLLOWLOCATION => true, CURLOPT_USERPWD => 'me:pass', CURLOPT_HTTPHEADER => ['Cookie: a=1', 'X-Kept: 1']])
c("$u/go", [CURLOPT_FOLLOWLOCATION => true, CURLOPT_MAXREDIRS => 2])
array_map(fn ($by) => c("$u/packed?by=$by", [CURLOPT_ENCODING => '']), ['gzip', 'deflate', 'br'])
c("$u/packed?by=gzip")
c("$u/silent", [CURLOPT_TIMEOUT_MS => 200])
c("$u/drop")
array_slice(c("$u/short"), 0, 3)
c($closed)
c("$u/a b")
c('nothing://x')
(function () use ($u) { $lines = []; $body = ''; return [c("$u/bytes", [CURLOPT_HEADERFUNCTION => function ($curl, $line) use (&$lines) { $lines[] = $line; return strlen($line); }]), $lines]; })()
(function () use ($u) { $curl = curl_init("$u/bytes"); curl_setopt($curl, CURLOPT_WRITEFUNCTION, function ($curl, $piece) use (&$body) { $body .= $piece; return strlen($piece); }); return [curl_exec($curl), $body, typed($curl), curl_getinfo($curl, CURLINFO_HEADER_SIZE), curl_getinfo($curl, CURLINFO_SIZE_DOWNLOAD), curl_getinfo($curl, CURLINFO_CONTENT_TYPE)]; })()
(function () use ($u) { $curl = curl_init("$u/bytes"); curl_setopt($curl, CURLOPT_WRITEFUNCTION, fn () => 0); return [curl_exec($curl), curl_errno($curl)]; })()
(function () use ($u) { $curl = curl_init("$u/xml"); curl_setopt($curl, CURLOPT_FILE, $file = fopen('php://memory', 'w+')); return [curl_exec($curl), stream_get_contents($file, -1, 0)]; })()
(function () use ($u) { $curl = curl_init("$u/xml"); ob_start(); $copy = curl_copy_handle($curl); curl_reset($curl); return [curl_exec($copy), ob_get_clean(), curl_exec($curl), curl_errno($curl), curl_escape($curl, 'a b~ї')]; })()
(function () use ($u, $closed) { $multi = curl_multi_init(); foreach (["$u/xml", $closed] as $url) { curl_setopt($all[] = curl_init($url), CURLOPT_RETURNTRANSFER, true); curl_multi_add_handle($multi, end($all)); } do { curl_multi_exec($multi, $running); curl_multi_select($multi, 0.01); } while ($running); while ($done = curl_multi_info_read($multi)) $results[] = $done['result']; sort($results); return [$results, array_map('curl_multi_getcontent', $all), curl_multi_close($multi)]; })()
f("$u/a?b=1")
f("$u/bytes")
f("$u/", ['method' => 'POST', 'header' => "Content-Type: application/json\r\nX-A: 1\r\n", 'content' => '{}', 'user_agent' => 'me'])[0]
f("$u/", ['method' => 'PUT', 'header' => ['Content-Type: text/plain', 'X-A: 1'], 'content' => 'x'])[0]
f("$u/status?is=404")
str_replace('/status?is=404', '', error_get_last()['message'])
f("$u/status?is=422", ['ignore_errors' => true])
f("$u/go?to=/xml")
f("$u/go?to=/xml", ['follow_location' => 0])
f("$u/go?to=/there", ['method' => 'POST', 'content' => 'a=1', 'header' => 'Content-Type: text/plain'])[0]
f("$u/go", ['max_redirects' => 3])
f("$u/silent", ['timeout' => 0.2])[0]
f($closed)
[file("$u/xml"), fgets(fopen("$u/xml", 'r')), file_exists("$u/xml"), copy("$u/xml", upload()), @getimagesize("$u/xml")]
$hasXml ? (string) simplexml_load_file("$u/xml")->rate : 0`
  .trim()
  .split('\n');

test.skipIf(!hasNativeCurl)('curl and streams give what native PHP gives, and send what it sends', async () => {
  await using shop = await startTestStore();
  using mock = await startWebMock();
  using other = await startWebMock();
  const closed = `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
  const hasXml = spawnSync('php', ['-r', 'exit(extension_loaded("simplexml") ? 0 : 1);']).status === 0;
  const code = `${HELPERS}
    function cases() {
      [$u, $other, $closed, $hasXml] = ['${mock.url}', '${other.url}', 'http://${closed}/', ${hasXml}];
      return array_map(fn ($value) => bin2hex(var_export($value, true)), [${CASES.join(',\n')}]);
    }`;
  await shop.addTool('sample_web', {
    commands: { CmdRun: {} },
    php: `use CurlHandle, CURLFile, CURLStringFile; ${code} function CmdRun() { return ['result' => true, 'message' => json_encode(cases())]; }`,
  });
  for (const host of [mock.host, other.host, closed]) await shop.owner.call('web.allow', { unit: 'sample_web', host });
  const byCase = (json: string) => {
    expect(json).toMatch(/^\["/);
    return Object.fromEntries(
      JSON.parse(json).map((hex, at) => [CASES[at], Buffer.from(hex, 'hex').toString('latin1')]),
    );
  };

  // With no proxy in its environment, native curl goes to the mocks directly.
  const native = await promisify(execFile)('php', ['-r', `${code} echo json_encode(cases());`], {
    env: { PATH: process.env.PATH, TMPDIR: shop.folder },
  });
  const nativeSends = mock.sends().length;
  const ours = await shop.run('SAMPLE_WEB', 'CmdRun');

  expect(byCase(wordsOf(ours))).toEqual(byCase(native.stdout));
  expect(mock.sends()).toHaveLength(2 * nativeSends);
});
