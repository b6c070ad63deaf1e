import { onAbort } from '../../shared/transport/onAbort.ts';
import { Refusal, type Wording } from '../../shared/util/refusal.ts';

export type SlotLimits = { size: number; maxWaiting: number; maxWaitMs: number; busyMessage: Wording | string };

/** Lets `size` takers in at once. The others wait in order, in a queue that is bounded in length and in time. */
export class Slots {
  readonly #limits: SlotLimits;
  readonly #waiting = new Set<() => void>();
  #taken = 0;

  constructor(limits: SlotLimits) {
    this.#limits = limits;
  }

  get load(): { taken: number; waiting: number } {
    return { taken: this.#taken, waiting: this.#waiting.size };
  }

  async take(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    const { size, maxWaiting, maxWaitMs, busyMessage } = this.#limits;
    if (this.#taken < size) return void this.#taken++;
    if (this.#waiting.size >= maxWaiting) throw new Refusal('busy', busyMessage);
    let timer: NodeJS.Timeout | undefined;
    let stopListening = (): void => {};
    await new Promise<void>((enter, reject) => {
      const leave = (reason: unknown): void => void (this.#waiting.delete(enter) && reject(reason));
      this.#waiting.add(enter);
      timer = setTimeout(() => leave(new Refusal('busy', busyMessage)), maxWaitMs);
      stopListening = onAbort(signal, () => leave(signal?.reason));
    }).finally(() => {
      clearTimeout(timer);
      stopListening();
    });
  }

  giveBack(): void {
    const [next] = this.#waiting;
    if (next) this.#waiting.delete(next);
    else this.#taken--;
    next?.();
  }

  async run<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    await this.take(signal);
    try {
      return await work();
    } finally {
      this.giveBack();
    }
  }
}
