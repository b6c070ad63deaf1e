import { type IpcMainEvent, type IpcMainInvokeEvent, ipcMain, type WebContents } from 'electron';
import type { Send } from '../../shared/transport/send.ts';
import type { Reply } from '../../shared/util/refusal.ts';
import { channels } from './channels.ts';
import { isOwnPage } from './page.ts';

function isFromWindow({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.parent === null && isOwnPage(senderFrame.url);
}

/** Answers the preload's bridge. Refusals go back as data, since a thrown error would keep only its message. */
export function answerWindow(contents: WebContents, send: Send): void {
  const running = new Map<unknown, AbortController>();
  ipcMain.handle(channels.send, async (event, id: unknown, method: unknown, input: unknown): Promise<Reply> => {
    if (!isFromWindow(event) || typeof method !== 'string') {
      return { ok: false, error: { code: 'denied', message: "Only Toolroom's own window may ask this." } };
    }
    const stop = new AbortController();
    running.set(id, stop);
    const reply = await send(method, input, {
      signal: stop.signal,
      onProgress(progress) {
        if (!contents.isDestroyed()) contents.send(channels.progress, id, progress);
      },
    });
    running.delete(id);
    return reply;
  });
  ipcMain.on(channels.cancel, (event, id: unknown) => {
    if (isFromWindow(event)) running.get(id)?.abort();
  });
  // After a reload nobody is waiting for the answers.
  contents.on('did-start-navigation', ({ isSameDocument }) => {
    if (!isSameDocument) for (const stop of running.values()) stop.abort();
  });
}
