import { receiveMessageOnPort } from 'node:worker_threads';
import type { Device } from './emscripten.ts';
import type { FolderAccess, FromWorker, ToWorker, WorkerLine } from './protocol.ts';

/** The worker's end of the shim's line to the host. It blocks, because PHP cannot be suspended inside a callback. */
export class Bridge implements Device {
  /** Null until this request's job has come. */
  access: FolderAccess | null = null;
  readonly #line: WorkerLine;
  #unread: Uint8Array[] = [];
  #hasMore = false;

  constructor(line: WorkerLine) {
    this.#line = line;
  }

  startRequest(): void {
    this.access = null;
  }

  post(message: FromWorker, transfer: ArrayBufferLike[] = []): void {
    // PHP may have failed halfway through a reply, and the rest must not pass for the next one.
    while (this.#hasMore) this.#takeReply();
    this.#line.port.postMessage(message, transfer as ArrayBuffer[]);
  }

  write(bytes: Uint8Array): void {
    // A request's first question asks for its job, which the host sends unasked.
    if (this.access) {
      const json = bytes.slice();
      this.post({ type: 'ask', json }, [json.buffer]);
    }
    this.#takeReply();
  }

  read(into: Uint8Array): number {
    if (this.#unread.length === 0 && this.#hasMore) this.#takeReply();
    const next = this.#unread.shift();
    if (!next) return 0;
    const count = Math.min(next.length, into.length);
    into.set(next.subarray(0, count));
    if (count < next.length) this.#unread.unshift(next.subarray(count));
    return count;
  }

  #takeReply(): void {
    const { head, frames, access } = this.#receive();
    this.access ??= access ?? null;
    this.#hasMore = head.hasMore ?? false;
    const encoded = [JSON.stringify(head), ...frames].map((frame) =>
      typeof frame === 'string' ? Buffer.from(frame) : frame,
    );
    this.#unread = encoded.flatMap((frame) => [new Uint8Array(Uint32Array.of(frame.length).buffer), frame]);
  }

  #receive(): ToWorker {
    const { port, doorbell } = this.#line;
    for (;;) {
      Atomics.store(doorbell, 0, 0);
      const received = receiveMessageOnPort(port);
      if (received) return received.message;
      Atomics.wait(doorbell, 0, 0);
    }
  }
}
