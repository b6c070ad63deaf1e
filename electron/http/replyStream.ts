import { encodeFrame, FRAMES_TYPE, type Frame } from '../../shared/transport/frames.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import type { Refusal, RefusalCode, Reply } from '../../shared/util/refusal.ts';
import { toRefusal } from '../core/database/toRefusal.ts';

const HEARTBEAT_MS = 5000;

// The last header keeps nginx from holding progress frames back.
const headers = { 'Content-Type': FRAMES_TYPE, 'Cache-Control': 'no-store', 'X-Accel-Buffering': 'no' };

const STATUSES: Partial<Record<RefusalCode, number>> = {
  signed_out: 401,
  denied: 403,
  conflict: 409,
  too_large: 413,
  busy: 429,
  internal: 500,
  no_connection: 503,
};

export function statusOf({ code }: Refusal): number {
  return STATUSES[code] ?? 400;
}

/** Turns a request away before any method runs. */
export function refusalResponse(refusal: Refusal): Response {
  const body = encodeFrame({ reply: { ok: false, error: refusal.toJSON() } });
  return new Response(body, { status: statusOf(refusal), headers });
}

/** Streams a method's progress and reply. The work's signal aborts when the caller leaves. */
export function streamReply(request: Request, work: (options: SendOptions) => Promise<Reply>): Response {
  const left = new AbortController();
  onAbort(request.signal, () => left.abort());
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const write = (frame: Frame): void => {
        if (!left.signal.aborted) stream.enqueue(encodeFrame(frame));
      };
      const heartbeat = setInterval(() => write({}), HEARTBEAT_MS);
      void work({ signal: left.signal, onProgress: (progress) => write({ progress }) })
        .then((reply) => write({ reply }))
        .catch((error: unknown) => write({ reply: { ok: false, error: toRefusal(error).toJSON() } }))
        .finally(() => {
          clearInterval(heartbeat);
          if (!left.signal.aborted) stream.close();
        });
    },
    cancel: () => left.abort(),
  });
  return new Response(body, { headers });
}
