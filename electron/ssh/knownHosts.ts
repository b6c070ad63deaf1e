import { createHash, createHmac } from 'node:crypto';
import { appendFile, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Destination, matchesPattern, readSshFile } from './destination.ts';

export type KnownKey = { type: string; key: Buffer; isRevoked: boolean; file: string };

function namesHost(names: string, host: string): boolean {
  const [, salt, hash] = /^\|1\|(.+)\|(.+)$/.exec(names) ?? [];
  if (salt) return createHmac('sha1', Buffer.from(salt, 'base64')).update(host).digest('base64') === hash;
  const matching = names.split(',').filter((name) => matchesPattern(host, name.replace(/^!/, '')));
  return matching.length > 0 && !matching.some((name) => name.startsWith('!'));
}

/** Certificate authorities are passed over, since the library takes no host certificates. */
export async function knownKeys({ knownAs, knownHostsFiles }: Destination): Promise<KnownKey[]> {
  const keys: KnownKey[] = [];
  for (const file of knownHostsFiles) {
    for (const line of (await readSshFile(file)).split('\n')) {
      const [, revoked, names, type = '', key = ''] = /^\s*(@revoked\s+)?([^#@\s]\S*)\s+(\S+)\s+(\S+)/.exec(line) ?? [];
      if (!names || !namesHost(names, knownAs)) continue;
      keys.push({ type, key: Buffer.from(key, 'base64'), isRevoked: revoked !== undefined, file });
    }
  }
  return keys;
}

/** As `ssh-keygen -l` prints it. */
export function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}

export async function addKnownKey({ knownAs, knownHostsFiles: [file = ''] }: Destination, key: Buffer): Promise<void> {
  const type = key.toString('latin1', 4, 4 + key.readUInt32BE(0));
  const lineBreak = /[^\n]$/.test(await readSshFile(file)) ? '\n' : '';
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await appendFile(file, `${lineBreak}${knownAs} ${type} ${key.toString('base64')}\n`, { mode: 0o600 });
}
