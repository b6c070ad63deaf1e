import { noop } from 'es-toolkit';
import { type Door, specOf } from '../api/index.ts';
import { messageOf, Refusal, type RefusalCode, type Reply, type Wording } from '../util/refusal.ts';
import { decodeFrames, FRAMES_TYPE, pack, REQUEST_TYPE } from './frames.ts';
import { onAbort } from './onAbort.ts';
import type { Send, SendOptions } from './send.ts';
import { say } from './wordings.ts';

export type Endpoint = {
  /** Ends with a slash. */
  url: string;
  token: string | null;
  door: Door;
  client: string;
};

export const CANCEL_METHOD = 'request.cancel';
const CANCEL_TIMEOUT_MS = 5000;
/** A server at work sends an empty frame every five seconds. */
const SILENCE_MS = 25_000;
const PROBE_EVERY_MS = 8000;
const SLOW_UPLOAD_BYTES = 64 * 1024;

/**
 * A network that fails must not stop a write halfway. So a server finishes one whose caller is
 * gone, unless the caller sent `CANCEL_METHOD` first.
 */
export function outlivesConnection(method: string): boolean {
  return specOf(method)?.writes !== undefined;
}

function refused(code: RefusalCode, text: Wording | string): Reply {
  return { ok: false, error: new Refusal(code, text).toJSON() };
}

function notToolroomAnswer(url: string, status: number): Reply {
  if (status === 413) return refused('too_large', say.proxyLimit(url));
  return refused('no_connection', say.notToolroom(url, status));
}

/** Failures that are certain to have come before the request left. Only Node tells them apart. */
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT/;
const BAD_TLS = /CERT|SSL|TLS|SIGNATURE/;

/** What the window asks by itself, where a warning about a half-made change would only alarm. */
const ROUTINE = /(session\.get|host\.(state|saveEntry))$/;

function lostConnection(url: string, method: string, error: unknown): Reply {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  const reason = messageOf(cause).trim() || code;
  if (BAD_TLS.test(code)) {
    return refused('no_connection', say.tlsFailed(url, reason));
  }
  return refused(
    'no_connection',
    NEVER_SENT.test(code) || ROUTINE.test(method) ? say.unreachable(url, reason) : say.lost(url, reason),
  );
}

/** Aborts its signal when nothing has been heard for too long. */
function watchSilence(): { signal: AbortSignal; heard(): void; stop(): void } {
  const silent = new AbortController();
  const start = () => setTimeout(() => silent.abort(), SILENCE_MS);
  let timer: ReturnType<typeof start> | undefined = start();
  return {
    signal: silent.signal,
    heard() {
      clearTimeout(timer);
      timer &&= start();
    },
    stop() {
      clearTimeout(timer);
      timer = undefined;
    },
  };
}

async function exchange(
  { url, token, door, client }: Endpoint,
  { id, method, input }: { id: string; method: string; input: unknown },
  { signal, onProgress, conversation = '' }: SendOptions,
): Promise<Reply> {
  const silence = watchSilence();
  const ended = signal ? AbortSignal.any([signal, silence.signal]) : silence.signal;
  let probing: ReturnType<typeof setInterval> | undefined;
  try {
    const body = pack(input);
    // No frame comes while a large body is on its way, so the server is asked beside it.
    const probe = (): Promise<unknown> =>
      fetch(`${url}health`, { redirect: 'manual', signal: ended }).then(({ ok }) => ok && silence.heard(), noop);
    if (body.length > SLOW_UPLOAD_BYTES) probing = setInterval(probe, PROBE_EVERY_MS);
    const response = await fetch(`${url}api/${method}`, {
      method: 'POST',
      headers: {
        'Content-Type': REQUEST_TYPE,
        'Toolroom-Door': door,
        'Toolroom-Client': encodeURIComponent(client),
        'Toolroom-Conversation': encodeURIComponent(conversation),
        'Toolroom-Request': id,
        ...(token && { Authorization: `Bearer ${encodeURIComponent(token)}` }),
      },
      body,
      // A redirect would take a password or an attachment somewhere that the person did not name.
      redirect: 'manual',
      signal: ended,
    });
    clearInterval(probing);
    silence.heard();
    if (!response.body || response.headers.get('Content-Type') !== FRAMES_TYPE) {
      await response.body?.cancel();
      return notToolroomAnswer(url, response.status);
    }
    let reply: Reply | undefined;
    for await (const frame of decodeFrames(response.body, silence.heard)) {
      if (frame.progress) onProgress?.(frame.progress);
      reply ??= frame.reply;
    }
    return reply ?? lostConnection(url, method, 'the answer was cut short');
  } catch (error) {
    if (signal?.aborted) return refused('cancelled', 'Cancelled.');
    return lostConnection(url, method, ended.aborted ? `it was silent for ${SILENCE_MS / 1000} seconds` : error);
  } finally {
    clearInterval(probing);
    silence.stop();
  }
}

/** The API over `fetch`, for the browser and Node alike. Nothing is retried: a write may have gone through. */
export function overHttp(endpoint: Endpoint): Send {
  const send: Send = async (method, input, options = {}) => {
    const request = { id: crypto.randomUUID(), method, input };
    if (!outlivesConnection(method) || options.signal?.aborted) return exchange(endpoint, request, options);
    const hangUp = new AbortController();
    let isUnheard = false;
    const stopListening = onAbort(options.signal, async () => {
      isUnheard = !(await send(CANCEL_METHOD, request.id, { signal: AbortSignal.timeout(CANCEL_TIMEOUT_MS) })).ok;
      hangUp.abort();
    });
    const reply = await exchange(endpoint, request, { ...options, signal: hangUp.signal });
    stopListening();
    return isUnheard ? lostConnection(endpoint.url, method, 'it did not hear the cancel') : reply;
  };
  return send;
}
