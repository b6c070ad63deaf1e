import type { WorkerSetup } from './protocol.ts';

/** Each is replaced by a function that says why it is not there. */
const FORBIDDEN: Readonly<Record<string, readonly string[]>> = {
  'a module cannot start other programs': [
    'exec',
    'shell_exec',
    'system',
    'passthru',
    'popen',
    'proc_open',
    'mail',
    'mb_send_mail',
    'dl',
    'post_message_to_js',
  ],
  'a module reaches the network only with curl or file_get_contents': [
    'fsockopen',
    'pfsockopen',
    'stream_socket_client',
    'stream_socket_server',
    'curl_pause',
    'curl_upkeep',
    'get_headers',
    'gethostbyname',
    'gethostbynamel',
    'gethostbyaddr',
    'mysqli_connect',
    'mysqli_real_connect',
  ],
  'a module cannot make links': ['symlink', 'link'],
};

/** `curl_NAME` is replaced by the shim's `Curl::NAME`. */
const CURL = `init copy_handle reset close setopt setopt_array exec getinfo errno error escape unescape multi_add_handle
  multi_remove_handle multi_exec multi_select multi_info_read multi_getcontent`.split(/\s+/);

export function phpIni(): string {
  const settings = {
    disable_functions: [
      ...Object.values(FORBIDDEN).flat(),
      'set_time_limit',
      ...CURL.map((name) => `curl_${name}`),
    ].join(','),
    disable_classes: 'CurlHandle',
    // Only the shim's streams lead anywhere, since PHP gets no socket.
    allow_url_fopen: 1,
    error_reporting: 32767,
    display_errors: 0,
    html_errors: 0,
    log_errors: 1,
    max_execution_time: 0,
    max_input_time: -1,
    output_buffering: 0,
    sys_temp_dir: '/tmp',
    'zend.exception_ignore_args': 1,
    'opcache.enable': 1,
    'opcache.enable_cli': 1,
    'opcache.jit': 0,
    'opcache.file_cache': '/shim/opcache',
    'opcache.file_cache_only': 1,
    'opcache.file_cache_consistency_checks': 0,
    'opcache.file_update_protection': 0,
    'opcache.revalidate_freq': 0,
  };
  return Object.entries(settings)
    .map(([name, value]) => `${name} = "${value}"`)
    .join('\n');
}

function phpLiteral(value: string | number | boolean): string {
  return typeof value === 'string' ? `'${value.replace(/[\\']/g, '\\$&')}'` : String(value);
}

/** PHP that runs before every module: the store's settings and constants, and stand-ins for the functions that are switched off. */
export function prelude({ constants, memoryLimitMb, timeZone }: WorkerSetup): string {
  const standIns = Object.entries(FORBIDDEN).flatMap(([reason, names]) =>
    names.map((name) => `function ${name}() { throw new Error('${name}() is not available: ${reason}'); }`),
  );
  const curl = CURL.map((name) => {
    const given = /^multi_(exec|info_read)$/.test(name) ? '$multi_handle, &$count = null' : '...$given';
    return `function curl_${name}(${given}) { require_once '/shim/Curl.php'; return Toolroom\\Curl::${name}(${given.replace(/&| = null/g, '')}); }`;
  });
  const definitions = Object.entries(constants).map(
    ([name, value]) => `defined(${phpLiteral(name)}) || define(${phpLiteral(name)}, ${phpLiteral(value)});`,
  );
  const settings = `ini_set('memory_limit', '${memoryLimitMb}M'); ini_set('date.timezone', ${phpLiteral(timeZone)});`;
  // The host keeps the time limit.
  return ['<?php', settings, ...standIns, ...curl, 'function set_time_limit() { return true; }', ...definitions].join(
    '\n',
  );
}
