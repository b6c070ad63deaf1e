import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { isatty } from 'node:tty';
import type { SshOptions, SshTarget } from './connect.ts';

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

/** How an SSH connection talks to a person at a terminal. */
export const inTerminal: SshOptions & Pick<SshTarget, 'ask'> = {
  ask: isatty(0) && isatty(2) ? ask : undefined,
  onProgress({ step, done }) {
    if (step === 'copy' && done === 0) console.error('Copying Toolroom to the host. The next time copies nothing.');
    if (step === 'pull') console.error('Docker on the host is downloading Node.js. That can take a few minutes.');
  },
};
