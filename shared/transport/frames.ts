import { decode, encode } from '@msgpack/msgpack';
import type { Progress } from '../api/method.ts';
import type { Reply } from '../util/refusal.ts';

export const REQUEST_TYPE = 'application/vnd.msgpack';
export const FRAMES_TYPE = 'application/vnd.toolroom.frames';

const LENGTH_BYTES = 4;

/** A response is any number of progress frames and empty ones, which keep proxies from timing out, then the reply. */
export type Frame = { progress?: Progress; reply?: Reply };

export function pack(value: unknown): Uint8Array<ArrayBuffer> {
  return encode(value, { ignoreUndefined: true, maxDepth: 1024 });
}

export function unpack(bytes: Uint8Array): unknown {
  // The decoder allocates an array at its declared length, which cannot honestly exceed the message's own.
  return decode(bytes, { maxArrayLength: bytes.length });
}

/** Frames carry their length, since MessagePack's own stream decoder recopies a large value at every chunk. */
export function encodeFrame(frame: Frame): Uint8Array<ArrayBuffer> {
  const payload = pack(frame);
  const bytes = new Uint8Array(LENGTH_BYTES + payload.length);
  new DataView(bytes.buffer).setUint32(0, payload.length);
  bytes.set(payload, LENGTH_BYTES);
  return bytes;
}

export async function* decodeFrames(stream: ReadableStream<Uint8Array>, onBytes?: () => void): AsyncGenerator<Frame> {
  const reader = stream.getReader();
  let unread: Uint8Array = new Uint8Array(0);

  async function take(count: number): Promise<Uint8Array | undefined> {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (unread.length === 0) {
        const { value } = await reader.read();
        if (!value) return undefined;
        onBytes?.();
        unread = value;
      }
      const part = unread.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      unread = unread.subarray(part.length);
    }
    return bytes;
  }

  for (;;) {
    const length = await take(LENGTH_BYTES);
    const payload = length && (await take(new DataView(length.buffer).getUint32(0)));
    if (!payload) return;
    yield unpack(payload) as Frame;
  }
}
