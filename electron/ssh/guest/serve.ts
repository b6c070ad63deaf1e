import type { Readable, Writable } from 'node:stream';
import { storeSettings } from '../../../shared/store/settings.ts';
import { outlivesConnection } from '../../../shared/transport/overHttp.ts';
import type { Send } from '../../../shared/transport/send.ts';
import { logError } from '../../base/log.ts';
import { directCaller, sendTo } from '../../client/direct.ts';
import { type App, openApp } from '../../core/api/app.ts';
import { parseInput } from '../../core/api/parseInput.ts';
import { toReply } from '../../core/database/toRefusal.ts';
import { keepRunning } from '../../core/schedules/runner.ts';
import { saveSettings } from '../../core/store/settings.ts';
import { type Opening, readMessages, writeMessage } from '../protocol.ts';

/** Root becomes the owner of the store's files, for good, before it touches any. */
export function becomeOwner({ uid, gid }: Pick<Opening, 'uid' | 'gid'>): void {
  if (process.getuid?.() !== 0) return;
  process.setgroups?.([gid]);
  process.setgid?.(gid);
  process.setuid?.(uid);
}

/** The API, and the few methods of a window's host that belong where the modules run. */
async function sendAs(app: App, { login, origin }: Opening): Promise<Send> {
  const { store } = app;
  const send = sendTo(app, await directCaller(app, login, origin));
  const ownMethods: Record<string, (input: unknown) => Promise<unknown>> = {
    'host.warmUp': async () => app.php.warmUp(),
    'host.settings': async () => ({ ...store.settings, isHostOverridden: store.isHostOverridden }),
    'host.saveSettings': async (settings) => {
      store.settings = await saveSettings(store.workFolder, parseInput(storeSettings, settings));
    },
  };
  return (method, input, options) => {
    const own = Object.hasOwn(ownMethods, method) && ownMethods[method];
    return own ? toReply(() => own(input)) : send(method, input, options);
  };
}

/**
 * Serves one store until the input ends or has been silent for `silenceMs`. As on a server, a write whose caller is gone
 * is finished, and other work is cancelled.
 */
export async function serveGuest(input: Readable, output: Writable, silenceMs: number): Promise<void> {
  const running = new Map<number, { method: string; stop: AbortController; done: Promise<void> }>();
  const messages = readMessages(input);
  const silence = setTimeout(() => input.destroy(), silenceMs);
  input.on('data', () => silence.refresh());
  output.on('error', () => input.destroy());
  let app: App | undefined;
  let send: Send | undefined;
  let stopSchedules: (() => Promise<void>) | undefined;
  try {
    for await (const { id, method = '', input: given, conversation, cancel } of messages) {
      if (id === undefined) continue;
      if (cancel) running.get(id)?.stop.abort();
      else if (send) {
        const stop = new AbortController();
        const done = send(method, given, {
          signal: stop.signal,
          conversation,
          onProgress: (progress) => writeMessage(output, { id, progress }),
        })
          .then((reply) => writeMessage(output, { id, reply }))
          .finally(() => running.delete(id));
        running.set(id, { method, stop, done });
      } else {
        const reply = await toReply(async () => {
          const opening = given as Opening;
          becomeOwner(opening);
          app = await openApp(opening.folder);
          send = await sendAs(app, opening);
          if (opening.origin.door === 'window') stopSchedules = keepRunning(app);
        });
        writeMessage(output, { id, reply });
      }
    }
  } catch (error) {
    if (!input.destroyed) logError(error);
  }
  clearTimeout(silence);
  for (const { method, stop } of running.values()) if (!outlivesConnection(method)) stop.abort();
  await Promise.allSettled([...running.values()].map(({ done }) => done));
  await stopSchedules?.();
  await app?.close();
}
