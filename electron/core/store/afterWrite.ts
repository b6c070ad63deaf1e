import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import type { Store } from './store.ts';

const TIME_LIMIT_MS = 15_000;

/**
 * Runs the store's after-write command, which is how a storefront's cache learns of writes made here. The bare table
 * names are its last arguments, and are also in `TOOLROOM_TABLES`. Returns why it failed, if it did.
 */
export async function runAfterWrite(store: Store, changed: readonly string[]): Promise<string | undefined> {
  const command = store.settings.afterWrite?.trim();
  // A module chooses these names, so only plain words may reach a shell.
  const tables = changed.filter((table) => /^\w+$/.test(table)).join(' ');
  if (!command || !tables) return undefined;
  try {
    const running = promisify(exec)(`${command} ${tables}`, {
      cwd: store.folder,
      env: { ...process.env, TOOLROOM_TABLES: tables },
      timeout: TIME_LIMIT_MS,
      killSignal: 'SIGKILL',
      windowsHide: true,
    });
    running.child.stdin?.end();
    await running;
    return undefined;
  } catch (error) {
    // The command may hold a token, so its text and output stay in this computer's log.
    const reference = logError(`The after-write command failed: ${messageOf(error)}`);
    return `The write is done, but the store's after-write command failed, so its pages may be stale. Tell the owner to see log entry ${reference}.`;
  }
}
