import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { escapeRegExp } from 'es-toolkit';
import SSHConfig from 'ssh-config';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';
import { say } from './wordings.ts';

const MAX_INCLUDE_DEPTH = 8;
const USUAL_USER = 'root';
const USUAL_KEYS = ['~/.ssh/id_ed25519', '~/.ssh/id_ecdsa', '~/.ssh/id_rsa'];
const WINDOWS_AGENT = '\\\\.\\pipe\\openssh-ssh-agent';
const ADDRESS = /^(?:ssh:\/\/)?(?:(\w[\w.@-]*)@)?(?:\[([\da-f:]+)\]|([\p{L}\w][\p{L}\w.-]*))(?::(\d{1,5}))?\/?$/iu;

/** An address, completed from `~/.ssh/config`. */
export type Destination = {
  host: string;
  port: number;
  user: string;
  /** Its name in `known_hosts`. */
  knownAs: string;
  /** A new host's key is added to the first. */
  knownHostsFiles: string[];
  keyFiles: string[];
  /** The agent's keys are offered only where `keyFiles` names them. */
  identitiesOnly: boolean;
  agent: string | undefined;
  /** The address of the host to go through. */
  jump: string | undefined;
};

/** A pattern of OpenSSH's files, with `*` and `?`. */
export function matchesPattern(text: string, pattern: string): boolean {
  return new RegExp(`^${escapeRegExp(pattern).replaceAll('\\*', '.*').replaceAll('\\?', '.')}$`, 'i').test(text);
}

export function expandHome(path: string): string {
  return path.replace(/^(~|%d)(?=$|[/\\])/, () => homedir());
}

/** A file that is not there is empty. */
export async function readSshFile(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? '' : Promise.reject(error),
  );
  return text.replace(/^\uFEFF/, '');
}

async function filesMatching(pattern: string): Promise<string[]> {
  const path = resolve(homedir(), '.ssh', expandHome(pattern));
  const names = await readdir(dirname(path)).catch(() => []);
  return names.sort().flatMap((name) => (matchesPattern(name, basename(path)) ? join(dirname(path), name) : []));
}

/** The parser's `Match` knows `HostName` and `User` only in this letter case, and takes a `!` only before a pattern. */
function respell(line: string): string {
  if (/^\s*match[\s=]/i.test(line)) {
    return line.replace(
      /!(host|originalhost|user|localuser)[\s=]+"?([^\s"]+)"?/gi,
      (_all, name: string, list: string) => `${name} *,!${list.replaceAll(',', ',!')}`,
    );
  }
  return line.replace(/^\s*hostname(?=[\s=])/i, 'HostName').replace(/^\s*user(?=[\s=])/i, 'User');
}

/** The parser leaves `Include` to its caller. */
async function readConfig(path: string, depth = 0): Promise<string> {
  const lines: string[] = [];
  let section = 'Host *';
  for (const line of (await readSshFile(path)).split(/\r?\n/).map(respell)) {
    if (/^\s*(host|match)[\s=]/i.test(line)) section = line;
    const included = depth < MAX_INCLUDE_DEPTH && /^\s*include[\s=]+(.+)/i.exec(line)?.[1];
    for (const [bare, quoted] of included ? included.matchAll(/"([^"]+)"|\S+/g) : []) {
      for (const file of await filesMatching(quoted ?? bare)) lines.push(await readConfig(file, depth + 1), section);
    }
    if (!included) lines.push(line);
  }
  return lines.join('\n');
}

async function optionsFor(alias: string, user: string | undefined): Promise<(name: string) => string[]> {
  const file = join(homedir(), '.ssh', 'config');
  try {
    const config = SSHConfig.parse(await readConfig(file));
    const compute = (User?: string) => config.compute({ Host: alias, User }, { ignoreCase: true });
    const asTyped = compute(user);
    const options = asTyped.user ? asTyped : compute(USUAL_USER);
    return (name) => [options[name] ?? []].flat().filter((value) => value !== 'none');
  } catch (error) {
    throw new Refusal('no_connection', say.badConfig(file, messageOf(error)));
  }
}

/** Reads `[USER@]HOST[:PORT]`. The user is root unless named, as on a stock host. */
export async function destinationOf(address: string): Promise<Destination> {
  const [, namedUser, ipv6, alias = ipv6, namedPort] = ADDRESS.exec(address.trim()) ?? [];
  if (!alias || Number(namedPort) > 65_535) throw new Refusal('no_connection', say.badAddress);
  const option = await optionsFor(alias, namedUser);
  if (option('proxycommand').length > 0) throw new Refusal('no_connection', say.proxyCommand(alias));
  const host = (option('hostname')[0] ?? '%h').replaceAll('%h', alias).toLowerCase();
  const port = Number(namedPort ?? option('port')[0] ?? 22);
  const [user = USUAL_USER] = option('user');
  const tokens: Record<string, string> = { h: host, n: alias, p: String(port), r: user, '%': '%' };
  const paths = (name: string, usual: string[]): string[] =>
    (option(name).length > 0 ? option(name) : usual).map((path) =>
      expandHome(path).replace(/%(.)/g, (token, letter: string) => tokens[letter] ?? token),
    );
  const usualAgent = process.env.SSH_AUTH_SOCK || (process.platform === 'win32' ? WINDOWS_AGENT : '');
  const [agent] = paths('identityagent', [usualAgent]);
  return {
    host,
    port,
    user,
    knownAs: option('hostkeyalias')[0] ?? (port === 22 ? host : `[${host}]:${port}`),
    knownHostsFiles: [
      ...paths('userknownhostsfile', ['~/.ssh/known_hosts']),
      ...paths('globalknownhostsfile', ['/etc/ssh/ssh_known_hosts']),
    ],
    keyFiles: paths('identityfile', USUAL_KEYS),
    identitiesOnly: /^(yes|true)$/i.test(option('identitiesonly')[0] ?? ''),
    agent: (agent === 'SSH_AUTH_SOCK' ? usualAgent : agent) || undefined,
    jump: option('proxyjump')[0],
  };
}
