import { Readable, type Writable } from 'node:stream';
import { decodeFrames, encodeFrame, type Frame } from '../../shared/transport/frames.ts';
import type { Origin } from '../client/client.ts';

/** The first request. */
export const OPEN_METHOD = 'guest.open';
export type Opening = { folder: string; login?: string; origin: Origin; uid: number; gid: number };

/** The server's frames, numbered so that many requests share one channel. An empty one says that the caller is there. */
export type Message = Frame & { id?: number; method?: string; input?: unknown; conversation?: string; cancel?: true };

export function writeMessage(stream: Writable, message: Message): void {
  if (stream.writable) stream.write(encodeFrame(message));
}

export function readMessages(stream: Readable): AsyncGenerator<Message> {
  return decodeFrames(Readable.toWeb(stream) as ReadableStream<Uint8Array>);
}
