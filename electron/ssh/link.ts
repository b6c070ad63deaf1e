import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from 'ssh2';
import type { Progress } from '../../shared/api/method.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import type { Send } from '../../shared/transport/send.ts';
import { Refusal, type Reply, type Wording } from '../../shared/util/refusal.ts';
import { logError } from '../base/log.ts';
import { readMessages, writeMessage } from './protocol.ts';
import type { Script } from './shell.ts';

const HEARTBEAT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 5000;

/** The API of one run of Toolroom on the host. */
export type Link = { send: Send; ended: Promise<unknown>; close(): Promise<void> };

/** `explain` words the end of the link for a request that it cut off. Nothing is retried: a write may have gone through. */
export function linkOver(
  client: Client,
  { channel, ended }: Script,
  explain: (method: string, stderr: string) => Wording,
): Link {
  const waiting = new Map<
    number,
    { method: string; answer(reply: Reply): void; onProgress?(progress: Progress): void }
  >();
  let lastId = 0;
  const heartbeat = setInterval(() => writeMessage(channel, {}), HEARTBEAT_MS).unref();

  async function listen(): Promise<string> {
    const answers = channel.pipe(new PassThrough());
    try {
      for await (const { id = 0, progress, reply } of readMessages(answers)) {
        if (progress) waiting.get(id)?.onProgress?.(progress);
        if (reply) waiting.get(id)?.answer(reply);
      }
    } catch (error) {
      logError(error);
      channel.unpipe().resume().close();
    }
    const { stderr } = await ended;
    clearInterval(heartbeat);
    client.destroy();
    return stderr.trim();
  }
  let finalStderr: string | undefined;
  const lost = (method: string): Reply => ({
    ok: false,
    error: new Refusal('no_connection', explain(method, finalStderr ?? '')).toJSON(),
  });
  const gone = listen().then((stderr) => {
    finalStderr = stderr;
    for (const { method, answer } of waiting.values()) answer(lost(method));
  });

  return {
    ended: gone,
    async send(method, input, { signal, onProgress, conversation } = {}) {
      if (finalStderr !== undefined) return lost(method);
      const id = ++lastId;
      writeMessage(channel, { id, method, input, conversation });
      const stopListening = onAbort(signal, () => writeMessage(channel, { id, cancel: true }));
      const reply = await new Promise<Reply>((answer) => waiting.set(id, { method, answer, onProgress }));
      waiting.delete(id);
      stopListening();
      return reply;
    },
    async close() {
      channel.end();
      await Promise.race([gone, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
      client.destroy();
    },
  };
}
