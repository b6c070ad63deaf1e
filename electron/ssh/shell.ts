import { promisify } from 'node:util';
import type { Client, ClientChannel } from 'ssh2';

const KEPT_STDERR = 1000;

/** A script prints this once it is ready for input. What comes before it, such as a login's greeting, is passed over. */
const READY = 'toolroom-is-ready';
export const sayReady = `echo ${READY}`;

/** The one way that a text gets into a script. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** `status` is null when the link dropped or a signal ended the script. */
export type Ending = { status: number | null; stdout: string; stderr: string };

export type Script = {
  channel: ClientChannel;
  /** False when the script ended before `sayReady`. From then on its output is the caller's to read. */
  isReady: Promise<boolean>;
  ended: Promise<Ending>;
};

/** The script travels as input to `sh`, so that neither the person's login shell nor a process list ever sees it. */
export async function startScript(client: Client, script: string): Promise<Script> {
  const channel = await promisify<string, ClientChannel>(client.exec.bind(client))('sh -s');
  const output: Ending = { status: null, stdout: '', stderr: '' };
  channel.stderr.setEncoding('utf8').on('data', (text: string) => {
    output.stderr = `${output.stderr}${text}`.slice(-KEPT_STDERR).trimStart();
  });
  channel.on('error', () => {}).on('exit', (status: number | null) => Object.assign(output, { status }));
  const ended = new Promise<Ending>((resolve) => channel.once('close', () => resolve(output)));
  const isReady = new Promise<boolean>((resolve) => {
    const chunks: Buffer[] = [];
    const read = (chunk: Buffer): void => {
      chunks.push(chunk);
      output.stdout = Buffer.concat(chunks).toString();
      if (!output.stdout.endsWith(`${READY}\n`)) return;
      channel.off('data', read);
      resolve(true);
    };
    channel.on('data', read);
    void ended.then(() => resolve(false));
  });
  // The braces make the shell read all of it first, and leave the rest of the input to the script's own commands.
  channel.write(`{\numask 022\n${script}\nexit\n}\n`);
  return { channel, isReady, ended };
}

export async function runScript(client: Client, script: string): Promise<Ending> {
  return (await startScript(client, script)).ended;
}
