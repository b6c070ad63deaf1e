import { setTimeout as sleep } from 'node:timers/promises';
import { noop } from 'es-toolkit';
import { messageOf } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { openApp } from '../../core/api/app.ts';
import { afterGrace, forgetRunner, LOOK_EVERY_MS, runDue } from '../../core/schedules/runner.ts';

/**
 * Runs a store's schedules until it is told to stop. The store is opened anew for each look, so that a changed
 * `config.json`, new settings and a database that starts later than this process all need no restart.
 */
export async function keepSchedules(folder: string, closing: AbortSignal): Promise<void> {
  const signal = afterGrace(closing);
  let lastFailure = '';
  for (let isLast = false; !isLast; ) {
    isLast = closing.aborted;
    try {
      const app = await openApp(folder);
      const work = isLast ? forgetRunner(app.store, 'host') : runDue({ ...app, signal }, { kind: 'host', closing });
      await work.finally(app.close);
      lastFailure = '';
    } catch (error) {
      if (messageOf(error) !== lastFailure) logError(error);
      lastFailure = messageOf(error);
    }
    await sleep(LOOK_EVERY_MS, undefined, { signal: closing }).catch(noop);
  }
}
