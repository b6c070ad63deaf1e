import { receiveMessageOnPort } from 'node:worker_threads';
import type { Device } from './emscripten.ts';
import type { FolderAccess, FromWorker, ToWorker, WorkerLine } from './protocol.ts';

/** The worker's end of the shim's line to the host. It blocks, because PHP cannot be suspended inside a callback. */
export class Bridge implements Device {
  /** Null until this request's job has come. */
  access: FolderAccess | null = null;
  readonly #line: WorkerLine;
  #unread: Uint8Array[] = [];

  constructor(line: WorkerLine) {
    this.#line = line;
  }

  startRequest(): void {
    this.access = null;
  }

  post(message: FromWorker, transfer: ArrayBufferLike[] = []): void {
    this.#line.port.postMessage(message, transfer as ArrayBuffer[]);
  }

  write(bytes: Uint8Array): void {
    // A request's first question asks for its job, which the host sends unasked.
    if (this.access) {
      const json = bytes.slice();
      this.post({ type: 'ask', json }, [json.buffer]);
    }
    const { head, frames, access } = this.#receive();
    this.access ??= access ?? null;
    const encoded = [JSON.stringify(head), ...frames].map((frame) =>
      typeof frame === 'string' ? Buffer.from(frame) : frame,
    );
    this.#unread = encoded.flatMap((frame) => [new Uint8Array(Uint32Array.of(frame.length).buffer), frame]);
  }

  read(into: Uint8Array): number {
    const next = this.#unread.shift();
    if (!next) return 0;
    const count = Math.min(next.length, into.length);
    into.set(next.subarray(0, count));
    if (count < next.length) this.#unread.unshift(next.subarray(count));
    return count;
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
