import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Target } from '../../shared/api/host.ts';
import type { SshProgress } from '../../shared/api/ssh.ts';
import type { Client, Origin } from '../client/client.ts';
import { connectOverSsh, type SshTarget } from './connect.ts';

export type SshFlags = { ssh: string; sshKey?: string; store?: string; as?: string };

async function prompt(question: string, isSecret: boolean): Promise<string> {
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  const left = new AbortController();
  reader.once('close', () => left.abort());
  if (isSecret) process.stderr.write(`${question} `);
  try {
    return await reader.question(`${question} `, { signal: left.signal });
  } finally {
    reader.close();
    if (isSecret) process.stderr.write('\n');
  }
}

const ask: SshTarget['ask'] = {
  trust: async (question) => /^y(es)?$/i.test((await prompt(`${question}\nTrust it? (yes/no)`, false)).trim()),
  secret: (question) => prompt(question, true),
};

/** Secrets come from the environment or from the person, never from the command line. */
export function sshTargetOf({ ssh, sshKey, store, as }: SshFlags): SshTarget {
  const secret = process.env.TOOLROOM_SSH_PASSWORD || undefined;
  return {
    address: ssh,
    folder: store,
    login: as,
    ...(sshKey ? { keyFile: sshKey, passphrase: secret } : { password: secret }),
    fingerprint: process.env.TOOLROOM_SSH_FINGERPRINT,
    ask: process.stdin.isTTY && process.stderr.isTTY ? ask : undefined,
  };
}

/** The same, for `toolroom open`. */
export function windowTargetOf(flags: SshFlags): Target {
  const { password, passphrase, ask: _ask, ...rest } = sshTargetOf(flags);
  return {
    kind: 'ssh',
    ...rest,
    auth: rest.keyFile ? 'key' : password ? 'password' : 'agent',
    secret: password ?? passphrase,
  };
}

export function connectFromTerminal(flags: SshFlags, origin: Origin): Promise<Client> {
  const onProgress = ({ step, done }: SshProgress): void => {
    if (step === 'copy' && done === 0) console.error('Copying Toolroom to the host. The next time copies nothing.');
  };
  return connectOverSsh(sshTargetOf(flags), origin, { onProgress });
}
