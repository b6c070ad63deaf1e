// The process that runs on a store's host, with the SSH channel as its input and output. Given a store's folder
// and its owner's ids, it is that store's keeper instead.
import { interruption } from '../../base/interruption.ts';
import { keepSchedules } from './keep.ts';
import { becomeOwner, serveGuest } from './serve.ts';

/** The host's sshd may take hours to notice that a link has gone dead. */
const SILENCE_MS = 60_000;

function work([folder, uid, gid]: string[]): Promise<void> {
  if (folder === undefined) {
    interruption().addEventListener('abort', () => process.stdin.destroy());
    return serveGuest(process.stdin, process.stdout, SILENCE_MS);
  }
  becomeOwner({ uid: Number(uid), gid: Number(gid) });
  return keepSchedules(folder, interruption());
}

process.stderr.on('error', () => {});
void work(process.argv.slice(2)).then(() => {
  process.stdout.write('', () => process.exit());
  setTimeout(() => process.exit(), 1000);
});
