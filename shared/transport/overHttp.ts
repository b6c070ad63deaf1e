import type { Door } from '../api/index.ts';
import { messageOf, type RefusalCode, type Reply } from '../refusal.ts';
import { decodeFrames, FRAMES_TYPE, pack, REQUEST_TYPE } from './frames.ts';
import type { Send } from './send.ts';

export type Endpoint = {
  /** Ends with a slash. */
  url: string;
  token: string | null;
  door: Door;
  client: string;
};

function refused(code: RefusalCode, message: string): Reply {
  return { ok: false, error: { code, message } };
}

function foreignAnswer(url: string, status: number): Reply {
  if (status === 413) return refused('too_large', `A proxy at ${url} refused the request's size. Raise its limit.`);
  return refused(
    'no_connection',
    `${url} answered with HTTP ${status}, and not as a Toolroom server. Check the address and that the server is running.`,
  );
}

/** Failures that are certain to have come before the request left. Only Node tells them apart. */
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL|TLS|SIGNATURE/;

/** What the window asks by itself, where a warning about a half-made change would only alarm. */
const ROUTINE = /(session\.get|host\.(state|saveEntry))$/;

function lostConnection(url: string, method: string, error: unknown): Reply {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  const reason = messageOf(cause).trim() || code;
  return refused(
    'no_connection',
    NEVER_SENT.test(code) || ROUTINE.test(method)
      ? `Toolroom cannot reach ${url} (${reason}). Check the address and that the server is running.`
      : `The connection to ${url} was lost (${reason}). If this was a change, check whether it was made before repeating it.`,
  );
}

/** The API over `fetch`, for the browser and Node alike. Nothing is retried: a write may have gone through. */
export function overHttp({ url, token, door, client }: Endpoint): Send {
  return async (method, input, { signal, onProgress } = {}) => {
    try {
      const response = await fetch(`${url}api/${method}`, {
        method: 'POST',
        headers: {
          'Content-Type': REQUEST_TYPE,
          'Toolroom-Door': door,
          'Toolroom-Client': encodeURIComponent(client),
          'Toolroom-Request': crypto.randomUUID(),
          ...(token && { Authorization: `Bearer ${encodeURIComponent(token)}` }),
        },
        body: pack(input),
        // A redirect would take a password or an attachment somewhere that the person did not name.
        redirect: 'manual',
        signal,
      });
      if (!response.body || response.headers.get('Content-Type') !== FRAMES_TYPE) {
        await response.body?.cancel();
        return foreignAnswer(url, response.status);
      }
      let reply: Reply | undefined;
      for await (const frame of decodeFrames(response.body)) {
        if (frame.progress) onProgress?.(frame.progress);
        reply ??= frame.reply;
      }
      return reply ?? lostConnection(url, method, 'the answer was cut short');
    } catch (error) {
      return signal?.aborted ? refused('cancelled', 'Cancelled.') : lostConnection(url, method, error);
    }
  };
}
