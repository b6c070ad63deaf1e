import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLI } from './runCli.ts';

/** Runs the built `toolroom serve` on a free port of loopback. */
export async function spawnServer(folder: string, args: string[] = [], cli = CLI) {
  const child = spawn(process.execPath, [cli, '--store', folder, 'serve', '--port', '0', ...args]);
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(`toolroom serve ended: ${stderr}`))),
  ]);
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0] as number | null;
  };
  return { url: url as string, stop, [Symbol.asyncDispose]: async () => void (await stop()) };
}
