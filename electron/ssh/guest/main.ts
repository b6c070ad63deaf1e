// The process that runs on a store's host, with the SSH channel as its input and output.
import { interruption } from '../../base/interruption.ts';
import { serveGuest } from './serve.ts';

/** The host's sshd may take hours to notice that a link has gone dead. */
const SILENCE_MS = 60_000;

interruption().addEventListener('abort', () => process.stdin.destroy());
process.stderr.on('error', () => {});
void serveGuest(process.stdin, process.stdout, SILENCE_MS).then(() => {
  process.stdout.write('', () => process.exit());
  setTimeout(() => process.exit(), 1000);
});
